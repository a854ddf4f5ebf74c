use std::fmt;

use crate::{Angle, Cut, Puzzle, Screw, Span};

/// A cut that only slack lets a screw pass, while another screw is in a certain arc. It prints
/// as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shortcut {
    /// The screw that slips through.
    pub screw: Screw,
    /// The level inside the cut; the next is outside it.
    pub level: usize,
    /// The angle of the cut.
    pub angle: Angle,
    /// The screw that should have stopped the cross.
    pub blocker: Screw,
    /// That screw's level.
    pub blocker_level: usize,
    /// The least slack that lets the cross overrun that arc so far.
    pub slack: Angle,
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { screw, level, angle, blocker, blocker_level, slack } = self;
        write!(
            f,
            "{screw} slips between levels {level} and {}, at {angle}, though {blocker} \
             at level {blocker_level} should block it: that needs slack {slack}",
            level + 1
        )
    }
}

impl Puzzle {
    /// Each pair of a cut and another screw's arc that should block it, but with this slack does
    /// not: the places to tighten in a design. They come by screw and level.
    ///
    /// Whether a solution gains by one is for [`Puzzle::solve`] to say, whose
    /// [steps](crate::Step::slack) tell the slack that they use. For *n* cells and *k* shortcuts
    /// it takes O((*n* + *k*) log *n*) time, and more only where a screw's own arcs lie within the
    /// slack of its cuts.
    ///
    /// ```
    /// use cross_crown::{Puzzle, Table};
    ///
    /// let loose = |slack: &str| Puzzle::with_slack(Table::named("cross-crown")?, slack.parse()?);
    /// assert_eq!(loose("0.9")?.shortcuts().count(), 0);
    /// assert!(loose("1")?.shortcuts().all(|shortcut| shortcut.slack == 1.into()));
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    pub fn shortcuts(&self) -> impl Iterator<Item = Shortcut> {
        let mut by_high: Vec<_> = self.table().arcs().collect();
        let mut by_low = by_high.clone();
        by_high.sort_unstable_by_key(|(_, _, arc)| arc.high());
        by_low.sort_unstable_by_key(|(_, _, arc)| arc.low());
        self.table().cuts().flat_map(move |(screw, level, Cut { angle, .. })| {
            let below =
                by_high[..by_high.partition_point(|(_, _, arc)| arc.high() < angle)].iter().rev();
            let above = by_low[by_low.partition_point(|(_, _, arc)| arc.low() <= angle)..].iter();
            let is_near = |(_, _, arc): &&(Screw, usize, Span)| arc.distance(angle) <= self.slack();
            let near = below.take_while(is_near).chain(above.take_while(is_near));
            let mut shortcuts: Vec<_> = near
                .filter(|&&(blocker, _, _)| blocker != screw)
                .map(|&(blocker, blocker_level, arc)| Shortcut {
                    screw,
                    level,
                    angle,
                    blocker,
                    blocker_level,
                    slack: arc.distance(angle),
                })
                .collect();
            shortcuts.sort_unstable_by_key(|shortcut| (shortcut.blocker, shortcut.blocker_level));
            shortcuts
        })
    }
}
