//! One position's turn under each method.

use std::time::{Duration, Instant};

use puzzle_graph::{Limits, Outcome, Reason, Stats, Strategy};

use super::optimal::Gear;
use super::{Answer, Method, Solver, quick};
use crate::{Error, Move, Position};

/// What `auto` lets IDA\* and A\* generate on a small board: about a tenth of a second each.
const AUTO_IDA_NODES: u64 = 1 << 24;
const AUTO_ASTAR_NODES: u64 = 1 << 20;
/// No search within those budgets proves a longer solution, but for a lucky few.
const AUTO_MAX_MOVES: u64 = 400;

/// How long `quick` may look for something to show after an optimal search has given up.
const GRACE: Duration = Duration::from_millis(400);

impl Solver {
    /// Carries `answer`, of a solvable start, as far as the method and `limits` allow.
    pub(super) fn attempt(
        &self,
        start: &Position,
        answer: &mut Answer,
        gear: &Gear,
        limits: &Limits,
    ) -> Result<(), Error> {
        let puzzle = self.puzzle();
        answer.lower_bound = answer.lower_bound.max(self.optimal.distances().quick_bound(start));
        match self.chosen_method() {
            Method::Optimal => {
                self.search(start, answer, self.optimal.chosen_strategy(), gear, limits)
            }
            Method::Quick => answer.construct(|| quick::solve(puzzle, start, limits)),
            Method::Lucas => answer.construct(|| super::lucas::solve(puzzle, start, limits)),
            Method::Auto => {
                let cells = puzzle.board().cell_count();
                if answer.lower_bound <= AUTO_MAX_MOVES && cells <= Self::MAX_SEARCH_CELLS {
                    let strategy = self.optimal.natural_strategy();
                    let nodes =
                        if strategy == Strategy::Ida { AUTO_IDA_NODES } else { AUTO_ASTAR_NODES };
                    let nodes = if cells > 64 { AUTO_IDA_NODES / cells as u64 } else { nodes };
                    // On one thread, so that the budget ends at the same node on every run.
                    let budget = limits
                        .clone()
                        .max_threads(1)
                        .max_nodes(limits.node_limit().map_or(nodes, |own| own.min(nodes)));
                    self.search(start, answer, strategy, gear, &budget)?;
                }
                if answer.moves.is_some() {
                    return Ok(());
                }
                let left = limits.after(&answer.stats);
                answer.construct(|| quick::solve(puzzle, start, &left))
            }
        }
    }

    /// Gives an optimal search that has stopped for good the best solution that is quick to find.
    pub(super) fn console(&self, start: &Position, answer: &mut Answer, limits: &Limits) {
        if self.chosen_method() == Method::Optimal
            && answer.gave_up.is_some_and(|reason| reason != Reason::Cancelled)
        {
            let grace = limits.clone().unlimited_nodes().max_time(GRACE);
            answer.moves = quick::solve(self.puzzle(), start, &grace).ok().map(|(moves, _)| moves);
            answer.gave_up = answer.gave_up.filter(|_| !answer.is_optimal());
        }
    }

    fn search(
        &self,
        start: &Position,
        answer: &mut Answer,
        strategy: Strategy,
        gear: &Gear,
        limits: &Limits,
    ) -> Result<(), Error> {
        self.optimal.admit_board()?;
        let began = Instant::now();
        let prepared = self.optimal.distances().prepare(start, limits);
        let mut spent = Stats::default();
        spent.elapsed = began.elapsed();
        answer.stats += spent;
        if let Err(reason) = prepared {
            answer.gave_up = Some(reason);
            return Ok(());
        }
        let report = self.optimal.search(start, strategy, gear, limits.after(&spent))?;
        answer.stats += report.stats();
        answer.lower_bound = answer.lower_bound.max(report.lower_bound().into());
        (answer.moves, answer.gave_up) = match report.into_outcome() {
            Outcome::Found(path) => (Some(path.into_moves()), None),
            Outcome::GaveUp(why) => (None, Some(why.reason)),
            Outcome::NoSolution => unreachable!("the position was found solvable"),
        };
        Ok(())
    }
}

impl Answer {
    fn construct(
        &mut self,
        method: impl FnOnce() -> Result<(Vec<Move>, Stats), Error>,
    ) -> Result<(), Error> {
        let began = Instant::now();
        let mut stats;
        (self.moves, self.gave_up, stats) = match method() {
            Ok((moves, stats)) => (Some(moves), None, stats),
            Err(Error::GaveUp { reason, stats }) => (None, Some(reason), stats),
            Err(other) => return Err(other),
        };
        stats.elapsed = began.elapsed();
        self.stats += stats;
        Ok(())
    }
}
