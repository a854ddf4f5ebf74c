mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;

use puzzle_graph::{Budget, Limits, Meter, Reason};

use self::tally::{Keys, ParityTree, Tally};
use super::blocks::Blocks;
use super::group::Group;
use super::orbits::{Orbits, Seating};
use super::{Freedom, Obstacle, Verdict, partial};
use crate::solvability::poll::{Poll, Unlimited};
use crate::{BLANK, Cell, Error, Goal, Position, Puzzle, Token, position};

/// The cells of a board that takes milliseconds and a few megabytes, whatever is asked of it here.
const SMALL_BOARD: usize = 1 << 17;

impl Puzzle {
    /// Decides whether `start` can reach the goal.
    ///
    /// The answer is exact on any board, with any number of blanks and any identical tokens. It
    /// searches nothing, and takes time linear in the board, plus that of sorting the tokens if
    /// they are not 1, 2, 3 and so on. A [partial](Puzzle::partial) goal takes a few such passes.
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal(Board::rectangle(2, 3)?, Goal::Last)?;
    /// assert!(!puzzle.check(&"2 1 3/4 5 0".parse()?)?.is_solvable());
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `start` does not fit the board, or its tokens are not the goal's, and
    /// [`TooManyChoices`](position::Error::TooManyChoices).
    pub fn check(&self, start: &Position) -> Result<Verdict, position::Error> {
        self.admit(start)?;
        self.check_admitted(start, partial::MOST_WORK).ok_or(position::Error::TooManyChoices)
    }

    /// `None` if a partial goal takes more than `most_work`.
    fn check_admitted(&self, start: &Position, most_work: u64) -> Option<Verdict> {
        if self.is_partial() {
            return self
                .decide_partial(start, most_work, &mut Budget::new(&Limits::new()).meter())
                .ok()?;
        }
        let Ok(verdict) = self.decide(start.tokens(), &mut Unlimited);
        Some(verdict)
    }

    fn decide_partial(
        &self,
        start: &Position,
        most_work: u64,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Reason> {
        let completion = partial::complete(self, start.tokens(), most_work, meter)?;
        Ok(completion.map(|goal| {
            goal.map_or_else(Verdict::Unsolvable, |_| Verdict::Solvable(Freedom::Choice))
        }))
    }

    /// A position that meets a partial goal, and that a solvable `start` can reach.
    #[cfg(feature = "solve")]
    pub(crate) fn completion(
        &self,
        start: &Position,
        meter: &mut Meter,
    ) -> Result<Option<Position>, Reason> {
        let completion = partial::complete(self, start.tokens(), partial::MOST_WORK, meter)?;
        Ok(completion.and_then(|goal| Position::new(goal.ok()?).ok()))
    }

    /// [`Puzzle::check`] within limits on time and memory. A board of up to 2¹⁷ cells takes
    /// milliseconds, and is decided whatever they are.
    ///
    /// # Errors
    /// As [`Puzzle::check`], and [`Error::GaveUp`] at a limit.
    pub fn check_within(&self, start: &Position, limits: &Limits) -> Result<Verdict, Error> {
        let budget = Budget::new(limits);
        self.admit(start)?;
        self.check_admitted_within(start, &budget)
    }

    fn check_admitted_within(&self, start: &Position, budget: &Budget) -> Result<Verdict, Error> {
        /// The depth-first forest, two seatings and a tally.
        const BYTES_PER_CELL: usize = 44;
        let cells = self.board().cell_count();
        if cells <= SMALL_BOARD
            && let Some(verdict) = self.check_admitted(start, 4 * SMALL_BOARD as u64)
        {
            return Ok(verdict);
        }
        let mut meter = budget.meter();
        let bytes = match self.wide_rectangle() {
            _ if self.is_partial() => 4 * cells * BYTES_PER_CELL,
            Some(_) => cells / 8,
            None => cells * BYTES_PER_CELL,
        };
        let verdict = meter.claim(bytes).and_then(|()| {
            if self.is_partial() {
                self.decide_partial(start, partial::MOST_WORK, &mut meter)
            } else {
                self.decide(start.tokens(), &mut meter).map(Some)
            }
        });
        let verdict = verdict.map_err(|reason| Error::GaveUp { reason, stats: meter.stats() })?;
        Ok(verdict.ok_or(position::Error::TooManyChoices)?)
    }

    /// The named goals, other than this puzzle's own, that `start` can reach on this board: what
    /// its author may have had in mind. Costs one [`Puzzle::check_within`] for each.
    ///
    /// ```
    /// use perm_parity::{Goal, Limits, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal("3x3".parse()?, Goal::Last)?;
    /// assert_eq!(puzzle.other_goals(&"8 1 2/0 4 3/7 6 5".parse()?, &Limits::new())?, [Goal::Snail]);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Puzzle::check_within`].
    pub fn other_goals(&self, start: &Position, limits: &Limits) -> Result<Vec<Goal>, Error> {
        let (budget, mut reached) = (Budget::new(limits), Vec::new());
        self.admit(start)?;
        for &goal in Goal::ALL.iter().filter(|_| self.unnumbered_tokens().is_none()) {
            if let Ok(other) = Self::with_blanks(self.board().clone(), goal, self.blank_count())
                && other != *self
                && other.check_admitted_within(start, &budget)?.is_solvable()
            {
                reached.push(goal);
            }
        }
        Ok(reached)
    }

    /// A verdict of this puzzle in the plainest words that hold on its board.
    pub fn explain(&self, verdict: Verdict) -> String {
        let board = self.board();
        let is_one_block = || {
            let blocks = Blocks::new(board, [Cell::new(0)], |_| true);
            blocks.iter().any(|block| block.cells.len() + 1 == board.cell_count())
        };
        let pieces = match verdict.obstacle() {
            Some(Obstacle::Parity { .. }) if self.wide_rectangle().is_some() => "tiles",
            Some(Obstacle::Parity { .. })
                if board.cell_count() <= SMALL_BOARD && is_one_block() =>
            {
                "tokens"
            }
            _ => return verdict.to_string(),
        };
        format!(
            "The parity is wrong: no sliding can swap just two {pieces}. Swap any two {pieces} by \
             hand, and it becomes solvable."
        )
    }

    /// The columns of a rectangle that is neither a path nor a cycle.
    fn wide_rectangle(&self) -> Option<usize> {
        let (rows, cols) = self.board().rectangle_size()?;
        (rows.min(cols) > 1 && rows * cols > 4).then_some(cols)
    }

    fn decide<P: Poll>(&self, start: &[Token], poll: &mut P) -> Result<Verdict, P::Stop> {
        match self.wide_rectangle() {
            Some(cols) => self.decide_on_rectangle(start, cols, poll),
            None => self.decide_by_orbits(start, poll),
        }
    }

    /// The rule of Johnson and Story (1879): a move down carries a token past `cols - 1` others.
    fn decide_on_rectangle<P: Poll>(
        &self,
        start: &[Token],
        cols: usize,
        poll: &mut P,
    ) -> Result<Verdict, P::Stop> {
        let goal = self.goal().tokens();
        if self.blank_count() > 1 {
            let has_pair = start.len() - self.blank_count() > 1;
            return Ok(Verdict::Solvable(if has_pair {
                Freedom::AnyOrder
            } else {
                Freedom::InOrder
            }));
        }
        let row =
            |tokens: &[Token]| tokens.iter().take_while(|&&token| token != BLANK).count() / cols;
        let is_odd_way = cols.is_multiple_of(2) && row(start).abs_diff(row(goal)) % 2 == 1;
        if self.has_distinct_tokens()
            && ParityTree::new(Keys::new(self)).differ(start, goal, poll)? != is_odd_way
        {
            let cell = Cell::new(usize::from(start[0] == BLANK));
            return Ok(Verdict::Unsolvable(Obstacle::Parity { cell }));
        }
        Ok(Verdict::Solvable(Freedom::EvenPermutation))
    }

    fn decide_by_orbits<P: Poll>(&self, start: &[Token], poll: &mut P) -> Result<Verdict, P::Stop> {
        let (goal, keys) = (self.goal().tokens(), Keys::new(self));
        let orbits = Orbits::new_within(self.board(), goal, poll)?;
        let (mut tally, mut parities) = (Tally::new(keys), ParityTree::new(keys));
        if let Some(obstacle) = between_components(&orbits, start, goal, &mut tally, poll)? {
            return Ok(Verdict::Unsolvable(obstacle));
        }
        let (start, goal) = (orbits.seat_within(start, poll)?, orbits.seat_within(goal, poll)?);
        let mut freedom = Freedom::InOrder;
        for (group, seats) in orbits.iter() {
            poll.tick()?;
            let (ours, theirs) = (&start.tokens[seats.clone()], &goal.tokens[seats.clone()]);
            let cell = start.cells[seats.start];
            let misplaced = match group {
                _ if ours == theirs => None,
                Group::Trivial => {
                    ours.iter().zip(theirs).position(|(a, b)| a != b).map(|at| (at, at))
                }
                _ => match tally.surplus(ours, theirs, poll)? {
                    Some(extra) => Some(extra).zip(tally.surplus(theirs, ours, poll)?),
                    None => None,
                },
            };
            let obstacle = match (misplaced, group) {
                (Some((extra, missing)), _) => {
                    Some(cannot_pass(&orbits, &start, &goal, seats.start + extra, theirs[missing]))
                }
                _ if ours == theirs => None,
                (_, Group::Rotations) => {
                    group.carry(ours, theirs).is_none().then_some(Obstacle::CyclicOrder { cell })
                }
                (_, Group::Theta(_)) => {
                    group.carry(ours, theirs).is_none().then_some(Obstacle::Theta { cell })
                }
                // An even permutation can hide its last swap between two identical tokens.
                (_, Group::Even)
                    if self.has_distinct_tokens() || !tally.has_repeat(ours, poll)? =>
                {
                    parities.differ(ours, theirs, poll)?.then_some(Obstacle::Parity { cell })
                }
                _ => None,
            };
            if let Some(obstacle) = obstacle {
                return Ok(Verdict::Unsolvable(obstacle));
            }
            freedom = match (freedom, group) {
                _ if ours.len() == 1 => freedom,
                (_, Group::Trivial) => freedom,
                (Freedom::InOrder, Group::Rotations) => Freedom::Rotation,
                (Freedom::InOrder, Group::Theta(_)) => Freedom::Theta,
                (Freedom::InOrder, Group::Even) => Freedom::EvenPermutation,
                (Freedom::InOrder, Group::Symmetric) => Freedom::AnyOrder,
                _ => Freedom::EachRegion,
            };
        }
        Ok(Verdict::Solvable(freedom))
    }
}

/// A token in the wrong component, or out of place in one without a blank.
fn between_components<P: Poll>(
    orbits: &Orbits,
    start: &[Token],
    goal: &[Token],
    tally: &mut Tally,
    poll: &mut P,
) -> Result<Option<Obstacle>, P::Stop> {
    for (cells, _) in orbits.components().filter(|(cells, _)| cells.len() < start.len()) {
        let on = |position: &[Token]| cells.iter().map(|&cell| position[cell]).collect::<Vec<_>>();
        if let Some(at) = tally.surplus(&on(start), &on(goal), poll)? {
            return Ok(Some(Obstacle::Disconnected { token: start[cells[at]], cell: cells[at] }));
        }
    }
    let frozen = orbits.components().filter(|&(_, blanks)| blanks == 0);
    let cell = frozen.flat_map(|(cells, _)| cells).find(|&&cell| start[cell] != goal[cell]);
    Ok(cell.map(|&cell| Obstacle::Frozen { token: start[cell], cell }))
}

/// The token on seat `extra` is where the goal needs `needed`. Of the tokens like that, this names
/// one that is itself where the goal has no use for it.
fn cannot_pass(
    orbits: &Orbits,
    start: &Seating,
    goal: &Seating,
    extra: usize,
    needed: Token,
) -> Obstacle {
    let is_spare = |seats: &Range<usize>| {
        let count =
            |side: &Seating| side.tokens[seats.clone()].iter().filter(|&&t| t == needed).count();
        count(start) > count(goal)
    };
    let spare = orbits
        .sets()
        .filter(is_spare)
        .flatten()
        .find(|&seat| start.tokens[seat] == needed)
        .expect("the start has the goal's tokens");
    Obstacle::CannotPass {
        tokens: [extra, spare].map(|seat| start.tokens[seat]),
        cells: [extra, spare].map(|seat| start.cells[seat]),
    }
}
