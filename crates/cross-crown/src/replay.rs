use crate::{Error, Move, Position, Puzzle, Refusal, Simulator};

/// What comes of replaying moves from a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Replay {
    /// Every move is legal, and they end at the goal.
    Solved,
    /// Every move is legal, but they end at this other position.
    NotSolved(Position),
    /// A move cannot be made.
    Illegal {
        /// The number of legal moves before it.
        index: usize,
        /// What forbids it.
        why: Refusal,
    },
}

impl Replay {
    /// Whether the moves solve the position.
    pub fn is_solved(&self) -> bool {
        *self == Self::Solved
    }
}

impl Puzzle {
    /// Replays `moves` `from` a position, in a [`Simulator`]. Each takes time linear in the screws.
    ///
    /// ```
    /// use cross_crown::{Puzzle, Table};
    ///
    /// let puzzle = Puzzle::new(Table::named("cross-crown")?);
    /// assert!(puzzle.verify(&"4443".parse()?, &["A out".parse()?])?.is_solved());
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Puzzle::range`]. An illegal move is an answer.
    pub fn verify(&self, from: &Position, moves: &[Move]) -> Result<Replay, Error> {
        let mut simulator = Simulator::new(self.clone(), from.clone())?;
        for (index, &step) in moves.iter().enumerate() {
            if let Err(why) = simulator.play(step) {
                return Ok(Replay::Illegal { index, why });
            }
        }
        let end = simulator.position();
        Ok(if self.is_goal(end) { Replay::Solved } else { Replay::NotSolved(end.clone()) })
    }
}
