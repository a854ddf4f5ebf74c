//! The Chinese rings, whose positions form one path in the order of the reflected binary code.
//!
//! A position is written with a 1 for each ring on the bar. Ring 0, the last in text, always moves.
//! Any other moves when the ring to its right is on and all beyond that one are off.
//!
//! ```
//! use gray_nary::rings::{Position, Rings};
//! use puzzle_graph::Search;
//!
//! let position: Position = "1011001".parse()?;
//! assert_eq!(position.distance(), 110);
//! assert_eq!(position.next_move(), Some(1));
//!
//! let rings = Rings::new(7)?;
//! let report = Search::new(&rings, rings.all_on()).bfs(|&at| at == rings.all_off())?;
//! assert_eq!(report.solution().unwrap().cost(), 85);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use core::fmt;
use core::str::FromStr;

use puzzle_graph::{Consistent, EstimateFn, Heuristic, Ranked, Reversible, Space, Trail};

use crate::word::PerDigit;
use crate::{Error, text};

/// The puzzle with some number of rings, as a space to search. A move is a ring's number.
/// As text it is the number of rings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rings(u8);

impl Rings {
    /// The most rings. For more, rank the position in a binary [`Code`](crate::Code).
    pub const MAX: usize = 128;

    /// The puzzle with this many rings.
    ///
    /// # Errors
    /// [`Error::TooManyRings`].
    pub fn new(rings: usize) -> Result<Self, Error> {
        if rings > Self::MAX {
            return Err(Error::TooManyRings { limit: Self::MAX });
        }
        Ok(Self(rings as u8))
    }

    /// The number of rings.
    pub fn rings(self) -> usize {
        self.0.into()
    }

    /// The usual start.
    pub fn all_on(self) -> Position {
        let on = u128::MAX.unbounded_shr(u128::BITS - u32::from(self.0));
        Position { on, puzzle: self }
    }

    /// The goal.
    pub fn all_off(self) -> Position {
        Position { on: 0, puzzle: self }
    }

    /// The exact moves to `target`, as a heuristic that declares itself consistent.
    pub fn heuristic(self, target: Position) -> impl Heuristic<Self, Memo = u128> + Copy {
        let target = target.distance();
        Consistent(EstimateFn(move |at: &Position| at.distance().abs_diff(target)))
    }
}

/// Which rings are on the bar. All its methods take constant time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    on: u128,
    puzzle: Rings,
}

impl Position {
    /// The puzzle that this is a position of.
    pub fn puzzle(self) -> Rings {
        self.puzzle
    }

    /// Whether this ring exists and is on the bar.
    pub fn is_on(self, ring: usize) -> bool {
        ring < self.puzzle.rings() && self.on >> ring & 1 == 1
    }

    /// The rings that can move: at most two.
    pub fn moves(self) -> impl Iterator<Item = usize> {
        [0, self.second_mover()].into_iter().filter(move |&ring| ring < self.puzzle.rings())
    }

    /// The position after taking a ring off or putting it on.
    ///
    /// # Errors
    /// [`Error::IllegalMove`].
    pub fn moved(self, ring: usize) -> Result<Self, Error> {
        let legal = self.moves().any(|free| free == ring);
        if legal { Ok(self.toggled(ring)) } else { Err(Error::IllegalMove(ring)) }
    }

    /// The fewest moves that take every ring off: the position's rank in the binary code.
    pub fn distance(self) -> u128 {
        [1, 2, 4, 8, 16, 32, 64].into_iter().fold(self.on, |rank, shift| rank ^ rank >> shift)
    }

    /// The ring to move first on the shortest way to all off, or `None` if they are.
    pub fn next_move(self) -> Option<usize> {
        let odd_rank = self.on.count_ones() % 2 == 1;
        (self.on != 0).then(|| if odd_rank { 0 } else { self.second_mover() })
    }

    /// The ring left of the last one that is on. It may not exist.
    fn second_mover(self) -> usize {
        self.on.trailing_zeros() as usize + 1
    }

    fn toggled(self, ring: usize) -> Self {
        Self { on: self.on ^ 1 << ring, ..self }
    }
}

impl Space for Rings {
    type State = Position;
    type Move = usize;
    type Cost = u128;

    // The positions form a path, so the move straight back is the only way to a cycle.
    const CHECK_CYCLES: bool = false;

    fn moves(&self, position: &Position) -> impl Iterator<Item = usize> {
        position.moves()
    }

    fn apply(&self, position: &Position, ring: usize) -> Position {
        position.toggled(ring)
    }

    fn cost(&self, _: &Position, _: &usize) -> u128 {
        1
    }

    fn contains(&self, position: &Position) -> bool {
        position.puzzle == *self
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn pruned_moves(
        &self,
        position: &Position,
        last: Trail,
    ) -> impl Iterator<Item = (usize, Trail)> {
        let with_trail = |ring| (ring, Trail(ring as u32 + 1));
        position.moves().map(with_trail).filter(move |&(_, trail)| trail != last)
    }
}

impl Reversible for Rings {
    fn predecessors(&self, position: &Position) -> impl Iterator<Item = Position> {
        position.moves().map(|ring| position.toggled(ring))
    }
}

/// A position's number is its rings read as bits, not its distance.
impl Ranked for Rings {
    fn count(&self) -> u128 {
        self.all_on().on.saturating_add(1)
    }

    fn rank(&self, position: &Position) -> u64 {
        position.on as u64
    }

    fn unrank(&self, rank: u64) -> Position {
        Position { on: u128::from(rank) & self.all_on().on, puzzle: *self }
    }
}

impl fmt::Display for Rings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Rings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(text.trim().parse().map_err(|_| Error::InvalidNumber(text.into()))?)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = (0..self.puzzle.rings()).map(|ring| u32::from(self.is_on(ring)));
        text::write_digits(f, &digits.collect::<PerDigit>(), "")
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text::single_digits(text)?;
        let goal = Rings::new(digits.len())?.all_off();
        digits.into_iter().enumerate().try_fold(goal, |position, (digit, value)| match value {
            0 => Ok(position),
            1 => Ok(position.toggled(digit)),
            _ => Err(Error::DigitOutOfRange { digit, value, radix: 2 }),
        })
    }
}
