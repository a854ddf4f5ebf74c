use std::fmt;

use puzzle_graph::{Limits, Outcome, PathOf, Search, Stats};

use crate::{Angle, Cut, Error, Move, Position, Puzzle, Turn};

/// A shortest solution, or the proof that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Answer {
    solution: Option<Solution>,
    stats: Stats,
}

impl Answer {
    /// The solution, unless it is proven that there is none.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// The solution, by value.
    pub fn into_solution(self) -> Option<Solution> {
        self.solution
    }

    /// Whether there is a solution, and it is proven that none is shorter.
    pub fn is_optimal(&self) -> bool {
        self.solution.is_some()
    }

    /// What the search spent.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// A shortest way to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    puzzle: Puzzle,
    path: PathOf<Puzzle>,
}

/// One turn of the cross and the move that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The way to turn first: `None` if the cross is already at the cut.
    pub turn: Option<Turn>,
    /// The angle of the cut.
    pub angle: Angle,
    /// The move through it.
    pub action: Move,
    /// The slack that the move needs. Unless it is zero, the move is a shortcut.
    pub slack: Angle,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { turn, angle, action, .. } = self;
        match turn {
            Some(turn) => write!(f, "turn {turn} to {angle}, move {action}"),
            None => write!(f, "stay at {angle}, move {action}"),
        }
    }
}

impl Solution {
    /// The moves, in order. There are none from the goal.
    pub fn moves(&self) -> &[Move] {
        self.path.moves()
    }

    /// The positions, with the first and the goal.
    pub fn positions(&self) -> &[Position] {
        self.path.states()
    }

    /// The moves with the turns between them. The cross begins as far as it goes from the side of
    /// the first move's cut. Each step takes time linear in the screws.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step> {
        let mut cross = None;
        self.positions().iter().zip(self.moves()).map(move |(position, &action)| {
            let step = self.puzzle.step(position, action, cross);
            cross = Some(step.angle);
            step
        })
    }
}

impl Puzzle {
    /// A shortest solution `from` a position, or the proof that there is none.
    ///
    /// This is A\* on the angles alone, with [`Puzzle::estimate`] as its estimate. Time and
    /// memory are linear in the screws and in the positions that it meets, up to the `limits`.
    ///
    /// ```
    /// use cross_crown::{Limits, Puzzle, Table};
    ///
    /// let puzzle = Puzzle::new(Table::named("cross-crown")?);
    /// let answer = puzzle.solve(&"4442".parse()?, &Limits::new())?;
    /// let steps: Vec<_> = answer.solution().unwrap().steps().map(|s| s.to_string()).collect();
    /// assert_eq!(steps, ["turn clockwise to 13, move A out", "turn anticlockwise to 4, move A out"]);
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GaveUp`], or as for [`Puzzle::range`].
    pub fn solve(&self, from: &Position, limits: &Limits) -> Result<Answer, Error> {
        self.range(from)?;
        if self.range(&self.table().goal()).is_err() {
            return Ok(Answer { solution: None, stats: Stats::default() });
        }
        let search = Search::new(self, from.clone()).limits(limits.clone());
        let report = search.astar(|at| self.is_goal(at), |at| self.estimate(at))?;
        let stats = report.stats();
        let solution = match report.into_outcome() {
            Outcome::Found(path) => Some(Solution { puzzle: self.clone(), path }),
            Outcome::NoSolution => None,
            Outcome::GaveUp(stop) => return Err(Error::GaveUp { reason: stop.reason, stats }),
        };
        Ok(Answer { solution, stats })
    }

    /// Describes a legal move, with the cross at a known angle or else as far as it can be.
    pub(crate) fn step(&self, position: &Position, action: Move, cross: Option<Angle>) -> Step {
        let level = position.level(action.screw());
        let cut = level.and_then(|at| self.table().cut(action.screw(), at, action.direction()));
        let Cut { angle, turn } = cut.expect("a legal move has a cut");
        let cross = cross.unwrap_or_else(|| self.stops(position).end(turn.opposite()).angle);
        let overruns = self.arcs_at(position).map(|(_, arc)| arc.distance(angle));
        let slack = overruns.fold(Angle::ZERO, Angle::max);
        Step { turn: Turn::between(cross, angle), angle, action, slack }
    }
}
