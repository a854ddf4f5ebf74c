use puzzle_graph::{Budget, Meter, Reason};

use super::block::{self, Draft};
use super::part::{Part, Walk};
use crate::Move;
use crate::solve::short::beam::{self, Effort, Problem};
use crate::solve::short::move_memory::claim_moves;

/// A solution in legs. Searches for shorter ones wait until it is whole, so that they cannot
/// spend the limits that its other legs need.
pub(super) struct Route<'a> {
    budget: &'a Budget,
    pub(super) meter: Meter,
    /// The most cells that a beam is to take over from a draft.
    beam_cells: usize,
    legs: Vec<Vec<Move>>,
    /// The legs that a beam may replace, each with the puzzle that it solves.
    endings: Vec<(usize, Part)>,
}

impl<'a> Route<'a> {
    pub(super) fn new(budget: &'a Budget, has_beams: bool) -> Self {
        let beam_cells = if has_beams { beam::MAX_CELLS } else { 0 };
        Self { budget, meter: budget.meter(), beam_cells, legs: Vec::new(), endings: Vec::new() }
    }

    pub(super) fn add(&mut self, moves: Vec<Move>) -> Result<(), Reason> {
        claim_moves(&mut self.meter, moves.len() as u64)?;
        self.legs.push(moves);
        self.meter.tick()
    }

    /// Adds the moves that solve a block.
    pub(super) fn add_block(&mut self, part: Part) -> Result<(), Reason> {
        let Draft { opening, ending, closing, rest } =
            block::solve(part, self.beam_cells, self.budget)?;
        self.add(opening)?;
        self.endings.extend(rest.map(|rest| (self.legs.len(), rest)));
        self.add(ending)?;
        self.add(closing)
    }

    /// All the moves, and the meter that holds their memory. Each ending gets its share of the
    /// nodes, by its share of their moves.
    pub(super) fn finish(mut self, effort: Effort, bound: usize) -> (Vec<Move>, Meter) {
        let effort = effort.with_best(self.legs.iter().map(Vec::len).sum());
        let searched: usize = self.endings.iter().map(|&(leg, _)| self.legs[leg].len()).sum();
        for (leg, part) in self.endings {
            let leg = &mut self.legs[leg];
            let effort = effort.share(leg.len() as f64 / searched as f64);
            // A limit ends the search, and leaves the best so far.
            if improve(leg, part, effort, bound, self.budget).is_err() {
                break;
            }
        }
        (self.legs.concat(), self.meter)
    }
}

/// Replaces `best` by any shorter solution of `part` that a staged beam finds. Where a beam
/// stalls, the outer cells are retired and another takes over.
fn improve(
    best: &mut Vec<Move>,
    mut part: Part,
    mut effort: Effort,
    bound: usize,
    budget: &Budget,
) -> Result<(), Reason> {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    loop {
        let homes = part.tokens.iter().map(|&home| (home != Part::ROOT).then_some(home)).collect();
        let bound = bound.min(best.len()).saturating_sub(before.len() + after.len());
        let problem = Problem { board: &part.board, homes, bound };
        let moves = beam::search(&problem, &mut effort, budget.meter())?;
        let walk: Walk = moves.iter().map(|step| step.from).collect();
        before.extend(part.moves(part.blank, &walk));
        part.follow(&walk);

        let keep = part.tokens.len() * 3 / 5;
        let Draft { opening, ending, closing, rest } = block::solve(part, keep, budget)?;
        before.extend(opening);
        after.splice(..0, closing);
        if before.len() + ending.len() + after.len() < best.len() {
            *best = [&before[..], &ending, &after].concat();
        }
        let Some(rest) = rest.filter(|_| !effort.is_spent()) else { return Ok(()) };
        part = rest;
    }
}
