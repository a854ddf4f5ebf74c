use crate::{Angle, Puzzle, Screw};

/// A cut that only slack lets a screw pass, while another screw is in a certain arc.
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

impl Puzzle {
    /// Each pair of a cut and another screw's arc that should block it, but with this slack does
    /// not: the places to tighten in a design. They come by screw and level.
    ///
    /// Whether a solution gains by one is for [`Puzzle::solve`] to say, whose
    /// [steps](crate::Step::slack) tell the slack that they use. Listing them all takes time
    /// quadratic in the cells, and no memory.
    pub fn shortcuts(&self) -> impl Iterator<Item = Shortcut> {
        let table = self.table();
        table.cuts().flat_map(move |(screw, level, cut)| {
            let arcs = table.arcs().filter(move |&(blocker, _, _)| blocker != screw);
            arcs.filter_map(move |(blocker, blocker_level, arc)| {
                let (angle, slack) = (cut.angle, arc.distance(cut.angle));
                (Angle::ZERO < slack && slack <= self.slack()).then_some(Shortcut {
                    screw,
                    level,
                    angle,
                    blocker,
                    blocker_level,
                    slack,
                })
            })
        })
    }
}
