use gray_nary::{Change, Code, Kind};
use num_bigint::BigUint;
use puzzle_graph::{Limits, Space};

use crate::{Direction, Error, Family, Move, Position, Puzzle, Screw, Step};

/// The first step of a shortest solution, and how far there is to go.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    onward: Option<(Step, Position)>,
    remaining: BigUint,
}

impl Hint {
    /// Which way to turn and which screw to move: `None` at the goal. The turn supposes that the
    /// cross is as far as it goes from the side of the cut. Without slack that is the way from
    /// every angle but the cut's own.
    pub fn step(&self) -> Option<Step> {
        self.onward.as_ref().map(|&(step, _)| step)
    }

    /// The position after that step: `None` at the goal.
    pub fn next(&self) -> Option<&Position> {
        self.onward.as_ref().map(|(_, next)| next)
    }

    /// The moves to the goal, this one included.
    pub fn remaining(&self) -> &BigUint {
        &self.remaining
    }
}

impl Puzzle {
    /// The way on `from` a position, or `None` if it is proven that the goal cannot be reached.
    ///
    /// A puzzle of a known [family](Puzzle::family) is answered by its Gray code's rank, without
    /// search and at any size. Any other costs a [`Puzzle::solve`], within the `limits`.
    ///
    /// ```
    /// use cross_crown::{Limits, Puzzle, Table};
    ///
    /// let puzzle = Puzzle::new(Table::named("kugellager")?);
    /// let hint = puzzle.hint(&"2223".parse()?, &Limits::new())?.unwrap();
    /// assert_eq!(hint.next().unwrap().to_string(), "2213");
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GaveUp`], or as for [`Puzzle::range`].
    pub fn hint(&self, from: &Position, limits: &Limits) -> Result<Option<Hint>, Error> {
        self.range(from)?;
        let way = match self.family().and_then(|family| self.way_by_rank(family, from)) {
            Some(way) => Some(way),
            None => self
                .solve(from, limits)?
                .solution()
                .map(|solution| (solution.moves().first().copied(), solution.moves().len().into())),
        };
        let onward = |action| (self.step(from, action, None), self.apply(from, action));
        Ok(way.map(|(first, remaining)| Hint { onward: first.map(onward), remaining }))
    }

    /// A family's Gray code at this puzzle's size, if there is one.
    pub(super) fn code(&self, family: Family) -> Option<Code> {
        let kind = match family {
            Family::Pure => Kind::Reflected,
            Family::Nested => Kind::Nested,
        };
        Code::new(kind, self.table().level_counts().map(|count| count as u32)).ok()
    }

    fn way_by_rank(&self, family: Family, from: &Position) -> Option<(Option<Move>, BigUint)> {
        let code = self.code(family)?;
        let word: Vec<u32> = from.levels().iter().copied().map(u32::from).collect();
        let remaining =
            code.length::<BigUint>().ok()? - 1_u32 - code.rank::<BigUint>(&word).ok()?;
        Some((code.words_from(&word).ok()?.changes().next().map(as_move), remaining))
    }
}

pub(super) fn as_move(Change { digit, from, to }: Change) -> Move {
    Move::new(Screw::new(digit as u16), if from < to { Direction::Out } else { Direction::In })
}
