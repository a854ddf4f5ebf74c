//! The puzzle as it is made: what the clearance lets the pins do.
//!
//! A pin's centre can stray half the clearance `c` from the middle of its slot, and as much from
//! the middle of its channel. So at radius `r` the cross overruns an arc by `asin(c / r)`.
//!
//! A cut has a *window* of angles too. On the side of its arcs, the pin has to pass the outer
//! corner of the wall between them. At radius `R` that corner is `asin(w / 2R)` from a cut of width
//! `w`, and the pin, pressed to the far side of its channel, needs `asin((w/2 - c) / R)` of that.
//!
//! A pin that stands within a cut allows no angle that it would not allow at the level inside. So
//! nothing is gained by stopping half-way, and whole moves are all that there is to search.

use num_bigint::BigUint;
use puzzle_graph::{Limits, Outcome, Search, Space};

use super::Disc;
use super::layout::Layout;
use crate::{Angle, Direction, Error, Move, Position, Screw, Shortcut, Span, Table, Turn};

/// Angles for the cross, from screw `A` on and from level 0.
#[derive(Clone, Debug)]
pub(super) struct Play {
    /// Where a pin can stand at each level.
    arcs: Vec<Vec<Span>>,
    /// Where it can pass from each level to the next.
    windows: Vec<Vec<Span>>,
}

/// In radians.
pub(super) fn overrun(layout: &Layout, level: usize) -> f64 {
    (layout.dimensions.clearance / layout.radius(level)).asin()
}

/// How long before a cut its window opens, in radians. The arc outside it is at `level`, and
/// `length` radians long.
fn lead(layout: &Layout, level: usize, length: f64) -> f64 {
    let (radius, half) = (layout.radius(level), layout.dimensions.slot_width() / 2.0);
    // The wall of a very short arc is the rounding at its other end.
    let corner = if length >= (half / (radius - half)).asin() {
        radius - half
    } else {
        let across = half - radius * length.sin();
        half.hypot(radius * length.cos() - (half * half - across * across).max(0.0).sqrt())
    };
    (half / corner).asin() - ((half - layout.dimensions.clearance) / corner).asin()
}

fn degrees(radians: f64) -> Angle {
    Angle::decimal((radians.to_degrees() * 1e12).round() as i128, 12)
}

fn meets(a: Span, b: Span) -> bool {
    a.low <= b.high && b.low <= a.high
}

impl Play {
    pub(super) fn new(table: &Table, layout: &Layout) -> Self {
        let mut arcs = vec![Vec::new(); table.screw_count()];
        let mut windows = arcs.clone();
        for (screw, level, arc) in table.arcs() {
            let slack = degrees(overrun(layout, level));
            let loose = Span { low: arc.low.minus(slack), high: arc.high.plus(slack) };
            arcs[screw.index()].push(loose);
            if let Some(cut) = table.cut(screw, level, Direction::In) {
                let lead = degrees(lead(layout, level, arc.width().to_f64().to_radians()));
                windows[screw.index()].push(match cut.turn {
                    Turn::Clockwise => Span { low: cut.angle.minus(lead).max(loose.low), ..loose },
                    Turn::Anticlockwise => {
                        Span { high: cut.angle.plus(lead).min(loose.high), ..loose }
                    }
                });
            }
        }
        Self { arcs, windows }
    }
}

impl Disc {
    /// Each pair of a cut and another screw's arc that should block it, but with this play does
    /// not. They come by screw and level, and their angles are degrees.
    pub fn shortcuts(&self) -> impl Iterator<Item = Shortcut> {
        self.table().cuts().flat_map(move |(screw, level, cut)| {
            let window = self.play.windows[screw.index()][level];
            self.table().arcs().filter_map(move |(blocker, blocker_level, arc)| {
                let (angle, slack) = (cut.angle, arc.distance(cut.angle));
                let is_open = meets(window, self.play.arcs[blocker.index()][blocker_level]);
                let shortcut = Shortcut { screw, level, angle, blocker, blocker_level, slack };
                (is_open && blocker != screw && slack > Angle::ZERO).then_some(shortcut)
            })
        })
    }

    /// The moves of a shortest solution with this much play, or `None` if it is proven that there
    /// is none. Without [shortcuts](Disc::shortcuts) this costs a [hint](crate::Puzzle::hint), and
    /// with them an A\* search within the `limits`.
    ///
    /// # Errors
    /// [`Error::GaveUp`].
    pub fn length(&self, limits: &Limits) -> Result<Option<BigUint>, Error> {
        let (exact, start) = (&self.exact, self.table().start());
        if self.shortcuts().next().is_none() {
            return Ok(exact.hint(&start, limits)?.map(|hint| hint.remaining().clone()));
        }
        let search = Search::new(self, start).limits(limits.clone());
        let report = search.astar(|at| exact.is_goal(at), |at| exact.estimate(at))?;
        match report.outcome() {
            Outcome::GaveUp(stop) => {
                Err(Error::GaveUp { reason: stop.reason, stats: report.stats() })
            }
            _ => Ok(report.solution().map(|path| path.cost().into())),
        }
    }
}

/// Every move costs one, and can be undone. A position that cannot exist has no moves.
impl Space for Disc {
    type State = Position;
    type Move = Move;
    type Cost = u64;

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        let levels = position.levels().iter().copied().map(usize::from);
        let arcs = self.play.arcs.iter().zip(levels.clone()).map(|(slot, level)| slot[level]);
        let range = arcs.reduce(|a, b| Span { low: a.low.max(b.low), high: a.high.min(b.high) });
        let range = range.filter(|range| range.low <= range.high);
        (0..).zip(levels).zip(&self.play.windows).flat_map(move |((screw, level), windows)| {
            let ways = [(Direction::Out, Some(level)), (Direction::In, level.checked_sub(1))];
            ways.into_iter().filter_map(move |(direction, inner)| {
                let step = Move::new(Screw::new(screw), direction);
                meets(*windows.get(inner?)?, range?).then_some(step)
            })
        })
    }

    fn apply(&self, position: &Position, step: Move) -> Position {
        self.exact.apply(position, step)
    }

    fn cost(&self, _: &Position, _: &Move) -> u64 {
        1
    }

    fn contains(&self, position: &Position) -> bool {
        self.exact.contains(position)
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}
