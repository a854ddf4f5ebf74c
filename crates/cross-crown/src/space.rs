//! A puzzle as a state space.

use std::sync::Arc;

use puzzle_graph::{Consistent, EstimateFn, Heuristic, Ranked, Reversible, Space, Trail};

use crate::blocks::{Blocks, levels_of};
use crate::{Direction, Move, Position, Puzzle};

impl Puzzle {
    /// The moves to `target` if no screw ever blocked another, as a heuristic that declares itself
    /// consistent. Towards the goal it is [`Puzzle::estimate`].
    ///
    /// ```
    /// use cross_crown::{Puzzle, Table};
    /// use puzzle_graph::Heuristic;
    ///
    /// let table = Table::named("cross-crown")?;
    /// let forwards = Puzzle::new(table.clone()).heuristic(table.goal());
    /// assert_eq!(forwards.value(&forwards.start(&table.start())), Some(16));
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    pub fn heuristic(&self, target: Position) -> impl Heuristic<Self, Memo = u64> + Clone + use<> {
        Consistent(EstimateFn(move |at: &Position| -> u64 {
            let levels = at.levels().iter().zip(target.levels());
            levels.map(|(from, &to)| u64::from(from.abs_diff(to))).sum()
        }))
    }
}

/// Every move costs one, and listing the moves takes time linear in the screws.
/// A search refuses a position of another table. One that cannot exist has no moves.
///
/// # Panics
/// If a method is called directly with a position that the space does not
/// [contain](Space::contains).
impl Space for Puzzle {
    type State = Position;
    type Move = Move;
    type Cost = u64;

    #[inline]
    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        self.gates.moves(0, position.levels()).map(|(step, _)| step)
    }

    #[inline]
    fn apply(&self, position: &Position, step: Move) -> Position {
        let mut next = position.clone();
        next.shift(step);
        next
    }

    #[inline]
    fn cost(&self, _: &Position, _: &Move) -> u64 {
        1
    }

    fn contains(&self, position: &Position) -> bool {
        self.table().check_fit(position).is_ok()
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    #[inline]
    fn pruned_moves(
        &self,
        position: &Position,
        last: Trail,
    ) -> impl Iterator<Item = (Move, Trail)> {
        let trail = |step: Move| {
            Trail(
                2 * step.screw().index() as u32 + 1 + u32::from(step.direction() == Direction::Out),
            )
        };
        let onward = self.moves(position).filter(move |step| trail(step.inverse()) != last);
        onward.map(move |step| (step, trail(step)))
    }

    fn move_between(&self, from: &Position, to: &Position) -> Option<Move> {
        from.move_to(to).filter(|&step| self.gates.allows(from.levels(), step))
    }

    #[inline]
    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}

impl Reversible for Puzzle {
    #[inline]
    fn predecessors(&self, position: &Position) -> impl Iterator<Item = Position> {
        self.moves(position).map(|step| self.apply(position, step))
    }
}

/// A position's rank is its text read as a number, with each screw's count of levels as the base of
/// its digit.
impl Ranked for Puzzle {
    fn count(&self) -> u128 {
        self.table().level_counts().fold(1, |count, radix| count.saturating_mul(radix as u128))
    }

    fn rank(&self, position: &Position) -> u64 {
        let digits = position.levels().iter().zip(self.table().level_counts());
        digits.rfold(0, |rank, (&level, radix)| rank * radix as u64 + u64::from(level))
    }

    fn unrank(&self, rank: u64) -> Position {
        levels_of(rank, self.table().level_counts()).collect()
    }

    #[inline]
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64, u64)) {
        let blocks = self.blocks.get_or_init(|| Arc::new(Blocks::new(self.table(), &self.gates)));
        blocks.successors(rank, |next| visit(next, 1));
    }
}
