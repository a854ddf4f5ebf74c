//! The least slack that shortens a solution.

use puzzle_graph::Budget;

use crate::gates::cut_angles;
use crate::{Angle, Error, Puzzle, Table, Turn};

impl Puzzle {
    /// The tolerance of an exact puzzle whose shortest solution has `length` moves.
    ///
    /// More slack never lengthens a solution, and changes the moves only at an *opening*: the
    /// distance from some arc to some cut. So this bisects the openings. It doubles from the
    /// least, as the answer is seldom far from it and tight copies are the cheapest to search.
    pub(super) fn tolerance(&self, length: u64, budget: &Budget) -> Result<Option<Angle>, Error> {
        let table = self.table();
        if length == self.estimate(&table.start()) {
            return Ok(None);
        }
        let cuts = cut_angles(table);
        let after = |slack| openings(table, &cuts, slack).filter_map(|(_, next)| next).min();
        let up_to = |slack| openings(table, &cuts, slack).map(|(last, _)| last).max();
        // With every cut open the screws go straight out, which is shorter.
        let everything = table.extent().high.minus(table.extent().low);
        let (mut least, mut most) = (after(Angle::ZERO), up_to(everything));
        let mut stride = Angle::ZERO;
        while let Some((low, high)) = least.zip(most).filter(|(low, high)| low < high) {
            budget.check().map_err(Error::gave_up)?;
            let slack = low.plus(stride).min(low.midpoint(high));
            if self.loosened(slack).survey(length - 1, budget)?.length.is_some() {
                most = up_to(slack);
            } else {
                least = after(slack);
                stride = slack;
            }
        }
        Ok(most)
    }
}

/// For each end of each arc: the greatest opening that `slack` covers, and the least beyond it.
fn openings(
    table: &Table,
    cuts: &[Angle],
    slack: Angle,
) -> impl Iterator<Item = (Angle, Option<Angle>)> {
    table.arcs().flat_map(move |(_, _, arc)| {
        let start = cuts.partition_point(|&cut| cut < arc.low.minus(slack));
        let end = cuts.partition_point(|&cut| cut <= arc.high.plus(slack));
        let distance = |cut: Option<&Angle>| cut.map(|&cut| arc.distance(cut));
        let covered = &cuts[start..end];
        [(covered.first(), cuts[..start].last()), (covered.last(), cuts.get(end))]
            .map(|(inside, outside)| (distance(inside).unwrap_or_default(), distance(outside)))
    })
}

impl Table {
    /// The tolerance of a table of a known family. Its solution passes every position, so any new
    /// move is a shortcut, and the first is between the two screws whose cuts are closest.
    pub(super) fn closest_cuts(&self) -> Option<Angle> {
        let closest = |end: Turn| {
            let on_this_side = self.cuts().filter(|(_, _, cut)| cut.turn == end);
            let mut cuts: Vec<_> = on_this_side.map(|(screw, _, cut)| (cut.angle, screw)).collect();
            cuts.sort_unstable();
            let of_two_screws = cuts.windows(2).filter(|pair| pair[0].1 != pair[1].1);
            of_two_screws.map(|pair| pair[1].0.minus(pair[0].0)).min()
        };
        [Turn::Clockwise, Turn::Anticlockwise].into_iter().filter_map(closest).min()
    }
}
