use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::blocks::Blocks;
use crate::gates::Gates;
use crate::{Angle, Error, Family, Position, Screw, Span, Table, Turn};

/// A table as it was made: exactly, or with some slack. Clones are cheap.
///
/// It is also the puzzle's state space, for any strategy of [`puzzle_graph`]:
///
/// ```
/// use cross_crown::{Puzzle, Table};
/// use puzzle_graph::Search;
///
/// let table = Table::named("cross-crown")?;
/// let loose = Puzzle::with_slack(table.clone(), 1.into())?;
/// let report = Search::new(&loose, table.start()).bidirectional(table.goal())?;
/// assert_eq!(report.solution().unwrap().cost(), 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    table: Arc<Table>,
    slack: Angle,
    pub(crate) gates: Arc<Gates>,
    /// Made by the first dense search.
    pub(crate) blocks: OnceLock<Arc<Blocks>>,
    /// Found when it is first asked for.
    family: OnceLock<Option<Family>>,
}

/// How far the cross can turn at one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Range {
    /// Where it stops anticlockwise.
    pub low: Stop,
    /// Where it stops clockwise.
    pub high: Stop,
}

/// One end of a [`Range`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stop {
    /// The last angle that the cross can reach.
    pub angle: Angle,
    /// The screw that stops it there; of several, the first from `A`.
    pub screw: Screw,
}

impl Range {
    /// The end that turning this way leads to.
    pub fn end(self, turn: Turn) -> Stop {
        match turn {
            Turn::Clockwise => self.high,
            Turn::Anticlockwise => self.low,
        }
    }

    /// Whether the cross can stand at `angle`.
    pub fn contains(self, angle: Angle) -> bool {
        (self.low.angle..=self.high.angle).contains(&angle)
    }
}

impl Puzzle {
    /// The puzzle made exactly to its table. Takes O(c log c) time for c cells.
    pub fn new(table: Table) -> Self {
        Self::build(Arc::new(table), Angle::ZERO)
    }

    /// A loose copy, in which the cross can overrun either end of any arc by `slack`, while the
    /// cuts keep their angles.
    ///
    /// # Errors
    /// [`Error::NegativeSlack`].
    pub fn with_slack(table: Table, slack: Angle) -> Result<Self, Error> {
        if slack < Angle::ZERO {
            return Err(Error::NegativeSlack(slack));
        }
        Ok(Self::build(Arc::new(table), slack))
    }

    #[cfg(feature = "codes")]
    pub(crate) fn loosened(&self, slack: Angle) -> Self {
        Self::build(Arc::clone(&self.table), slack)
    }

    fn build(table: Arc<Table>, slack: Angle) -> Self {
        let gates = Arc::new(Gates::new(&table, slack));
        Self { table, slack, gates, blocks: OnceLock::new(), family: OnceLock::new() }
    }

    /// The table that it was made to.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// How far the cross can overrun an arc.
    pub fn slack(&self) -> Angle {
        self.slack
    }

    /// The family whose generated table, or its mirror image, has this puzzle's moves.
    ///
    /// Only the order of the angles counts, so a table in real degrees is recognised, and so is a
    /// copy with too little slack to matter. Where both families fit it is [`Family::Pure`]. The
    /// first call takes time linear in the cells.
    pub fn family(&self) -> Option<Family> {
        let fits = |&family: &Family| {
            let levels: Vec<_> = self.table().level_counts().collect();
            [false, true].into_iter().any(|mirrored| self.gates.are_of(family, &levels, mirrored))
        };
        *self.family.get_or_init(|| [Family::Pure, Family::Nested].into_iter().find(fits))
    }

    /// Whether every screw is outermost.
    #[inline]
    pub fn is_goal(&self, position: &Position) -> bool {
        position.levels().iter().eq(self.table.outermost())
    }

    /// The moves that would remain if no screw ever blocked another: a consistent estimate for A\*.
    #[inline]
    pub fn estimate(&self, position: &Position) -> u64 {
        let levels = position.levels().iter().zip(self.table.outermost());
        levels.map(|(&level, last)| u64::from(last.saturating_sub(level))).sum()
    }

    /// How far the cross can turn at `position`. Takes time linear in the screws.
    ///
    /// # Errors
    /// [`Error::WrongScrewCount`] or [`Error::NoSuchLevel`] if the position is not of this table,
    /// and [`Error::ImpossiblePosition`] if its arcs leave the cross nowhere to stand.
    pub fn range(&self, position: &Position) -> Result<Range, Error> {
        self.table.check_fit(position)?;
        let range = self.stops(position);
        if range.low.angle > range.high.angle {
            let (low, high) = (range.high.screw, range.low.screw);
            return Err(Error::ImpossiblePosition { position: position.clone(), low, high });
        }
        Ok(range)
    }

    /// The range of a position of this table; its ends are crossed if the position cannot exist.
    pub(crate) fn stops(&self, position: &Position) -> Range {
        let ranges = self.arcs_at(position).map(|(screw, arc)| Range {
            low: Stop { angle: arc.low.minus(self.slack), screw },
            high: Stop { angle: arc.high.plus(self.slack), screw },
        });
        let meet = |a: Range, b: Range| Range {
            low: if b.low.angle > a.low.angle { b.low } else { a.low },
            high: if b.high.angle < a.high.angle { b.high } else { a.high },
        };
        ranges.reduce(meet).expect("a table has a screw")
    }

    pub(crate) fn arcs_at(&self, position: &Position) -> impl Iterator<Item = (Screw, Span)> {
        let levels = self.table.screws().zip(position.levels());
        levels.map(|(screw, &level)| (screw, self.table.slot(screw)[usize::from(level)]))
    }
}

impl From<Table> for Puzzle {
    fn from(table: Table) -> Self {
        Self::new(table)
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        (&self.table, self.slack) == (&other.table, other.slack)
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.table, self.slack).hash(state);
    }
}
