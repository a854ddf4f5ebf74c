//! The three stages of one position: its verdict with a first solution, the method itself, and what
//! is left to do once a search has given up.

use std::ops::ControlFlow;
use std::time::Duration;

use puzzle_graph::{Budget, Limits, Outcome, Reason, Report, Strategy};

use super::bound::distance_bound;
use super::optimal::SearchResources;
use super::{Advice, Answer, Method, Solver, lucas, multi, quick};
use crate::{Error, Metric, Move, Position};

/// What `auto` lets each search generate on a small board: a few tenths of a second at most.
const AUTO_IDA_NODES: u64 = 1 << 24;
const AUTO_ASTAR_NODES: u64 = 1 << 20;
const AUTO_BIDIRECTIONAL_NODES: u64 = 1 << 23;
/// Past so many positions, two searches of that size would seldom meet.
const AUTO_BIDIRECTIONAL_POSITIONS: u128 = 1 << 28;
/// No search within those budgets proves a longer solution, but for a lucky few.
const AUTO_MAX_MOVES: u64 = 400;

/// How far past the time limit `quick` may look for something to show.
const GRACE: Duration = Duration::from_millis(300);

impl Solver {
    /// Decides `start`. If a search is to follow, it also finds a first solution, so that no limit
    /// leaves the caller with nothing.
    pub(super) fn begin(&self, start: &Position, limits: &Limits) -> Result<Answer, Error> {
        let (puzzle, budget) = (self.puzzle(), Budget::new(&with_grace(limits)));
        let mut answer = self.decide(start, &budget)?;
        if answer.verdict.is_solvable() {
            if self.chosen_method() == Method::Optimal {
                self.engine.admit()?;
            }
            if self.will_search(&answer) && !self.is_bare {
                let first = quick::solve(puzzle, start, &budget.limits().max_nodes(0));
                answer.moves = first.ok().map(|(moves, _)| moves);
            }
        }
        answer.stats.elapsed = budget.stats().elapsed;
        Ok(answer)
    }

    /// The verdict, and a lower bound that takes no search.
    pub(super) fn decide(&self, start: &Position, budget: &Budget) -> Result<Answer, Error> {
        let puzzle = self.puzzle();
        let pushes = (self.metric == Metric::Multi).then(|| self.walking_distance()).transpose()?;
        let mut answer = Answer::new(puzzle.check_within(start, &budget.limits())?, self.metric);
        if answer.verdict.is_solvable() {
            answer.lower_bound = match pushes {
                Some(estimate) => estimate.of(start).into(),
                None => distance_bound(puzzle, start, &mut budget.meter()),
            };
        }
        answer.stats.elapsed = budget.stats().elapsed;
        Ok(answer)
    }

    fn walking_distance(&self) -> Result<&multi::WalkingDistance, Error> {
        let made = self.walking_distance.get_or_init(|| multi::WalkingDistance::new(self.puzzle()));
        made.as_ref().map_err(Error::clone)
    }

    /// The strategy of an optimal search.
    pub(super) fn chosen_strategy(&self) -> Strategy {
        match self.metric {
            Metric::Single => self.engine.chosen_strategy(),
            Metric::Multi => self.engine.strategy.unwrap_or(multi::natural_strategy(self.puzzle())),
        }
    }

    fn will_search(&self, answer: &Answer) -> bool {
        match self.chosen_method() {
            Method::Auto => answer.lower_bound <= AUTO_MAX_MOVES && self.engine.admit().is_ok(),
            method => method == Method::Optimal,
        }
    }

    /// Carries `answer`, of a solvable start, as far as the method and the position's limits allow.
    pub(super) fn attempt(
        &self,
        start: &Position,
        answer: &mut Answer,
        resources: &SearchResources,
        limits: &Limits,
    ) -> Result<(), Error> {
        let puzzle = self.puzzle();
        match self.chosen_method() {
            Method::Optimal => {
                self.search(start, answer, self.chosen_strategy(), resources, limits)
            }
            Method::Auto if self.will_search(answer) => self.search_briefly(start, answer, limits),
            Method::Auto | Method::Quick => {
                answer.construct(limits, |left| Ok(quick::solve(puzzle, start, left)?.0))
            }
            Method::Anytime => {
                self.improve(start, answer, limits, &mut |_| ControlFlow::Continue(()))
            }
            Method::Lucas => {
                answer.construct(limits, |left| Ok(lucas::solve(puzzle, start, left)?.0))
            }
        }
    }

    /// Completes an answer on which no more search will be spent.
    pub(super) fn finish(&self, start: &Position, answer: &mut Answer, limits: &Limits) {
        if self.chosen_method() == Method::Optimal
            && let Some(reason) = answer.gave_up
        {
            if reason != Reason::Cancelled && !answer.is_optimal() && !self.is_bare {
                let uncounted = |left: &Limits| left.clone().unlimited_nodes();
                let _ = answer.construct(&with_grace(limits), |left| {
                    Ok(quick::solve(self.puzzle(), start, &uncounted(left))?.0)
                });
            }
            answer.gave_up = Some(reason);
        }
        self.advise(answer, self.chosen_method());
    }

    /// Says how to improve on an answer by `method`, unless it is proven.
    pub(super) fn advise(&self, answer: &mut Answer, method: Method) {
        if answer.is_optimal() {
            (answer.gave_up, answer.advice) = (None, None);
        } else if answer.verdict.is_solvable() {
            answer.advice = Some(self.advice(answer, method));
        }
    }

    fn advice(&self, answer: &Answer, method: Method) -> Advice {
        /// About what the hardest fifteen puzzles have.
        const PROVABLE_BOUND: u64 = 64;
        match (answer.stopped_by(), method) {
            (Some(Reason::BeamWidth) | None, Method::Optimal) => Advice::ExactStrategy,
            (Some(reason), _) => Advice::RaiseLimit(reason),
            _ if answer.lower_bound <= PROVABLE_BOUND && self.engine.admit().is_ok() => {
                Advice::Method(Method::Optimal)
            }
            _ => Advice::Method(Method::Anytime),
        }
    }

    /// The method `auto`: searches of fixed size, and then `quick`.
    fn search_briefly(
        &self,
        start: &Position,
        answer: &mut Answer,
        limits: &Limits,
    ) -> Result<(), Error> {
        for (strategy, nodes) in self.brief_searches() {
            let own = answer.stats.generated.saturating_add(nodes);
            let most = limits.node_limit().map_or(own, |callers| callers.min(own));
            // On one thread, so that the search ends at the same node on every run.
            let brief = limits.clone().max_threads(1).max_nodes(most);
            self.search(start, answer, strategy, &SearchResources::default(), &brief)?;
            match answer.gave_up {
                None => return Ok(()),
                Some(Reason::MaxNodes) if most == own => {}
                Some(reason) => {
                    answer.advice = Some(Advice::RaiseLimit(reason));
                    break;
                }
            }
        }
        answer.construct(&with_grace(limits), |left| {
            Ok(quick::solve(self.puzzle(), start, left)?.0)
        })?;
        // Nodes and memory end a search at the same place on every run, but the clock does not.
        let is_untimely = |reason: &Reason| matches!(reason, Reason::MaxTime | Reason::Cancelled);
        answer.gave_up = answer.gave_up.or(answer.stopped_by().filter(is_untimely));
        Ok(())
    }

    /// Summed distances guide well where the board is open. Where tokens block each other, a blind
    /// search from both ends does better, if the positions are few enough.
    fn brief_searches(&self) -> impl Iterator<Item = (Strategy, u64)> {
        let (cells, strategy) =
            (self.puzzle().board().cell_count(), self.engine.natural_strategy());
        let is_multi = self.metric == Metric::Multi;
        let strategy = if is_multi { multi::natural_strategy(self.puzzle()) } else { strategy };
        let nodes = match strategy {
            _ if cells > 64 => AUTO_IDA_NODES / cells as u64,
            Strategy::Ida => AUTO_IDA_NODES,
            Strategy::Bidirectional => AUTO_BIDIRECTIONAL_NODES,
            _ => AUTO_ASTAR_NODES,
        };
        let can_meet =
            !is_multi && cells <= 64 && self.engine.positions() <= AUTO_BIDIRECTIONAL_POSITIONS;
        let blind = can_meet.then_some((Strategy::Bidirectional, AUTO_BIDIRECTIONAL_NODES));
        std::iter::once((strategy, nodes)).chain(blind)
    }

    fn search(
        &self,
        start: &Position,
        answer: &mut Answer,
        strategy: Strategy,
        resources: &SearchResources,
        limits: &Limits,
    ) -> Result<(), Error> {
        if let Some(search) = self.push_search {
            let (puzzle, estimate) = (self.puzzle(), self.walking_distance()?);
            let report =
                answer.spend(limits, |left| search(puzzle, start, strategy, estimate, left))?;
            answer.take_report(report, |pushes| pushes.concat());
            return Ok(());
        }
        match answer.spend(limits, |left| self.engine.search(start, strategy, resources, left)) {
            Err(puzzle_graph::Error::GaveUp { reason, .. }) => answer.gave_up = Some(reason),
            report => answer.take_report(report?, |moves| moves),
        }
        Ok(())
    }
}

pub(super) fn with_grace(limits: &Limits) -> Limits {
    match limits.time_limit() {
        Some(time) => limits.clone().max_time(time.saturating_add(GRACE)),
        None => limits.clone(),
    }
}

impl Answer {
    /// Runs `work` under what this position has left of its limits, and counts what it spends.
    pub(super) fn spend<T>(&mut self, limits: &Limits, work: impl FnOnce(&Limits) -> T) -> T {
        let held = size_of_val(self.moves().unwrap_or_default()) as u64;
        let left =
            limits.after(&self.spent()).max_memory(limits.memory_limit().saturating_sub(held));
        let budget = Budget::new(&left);
        let result = work(&budget.limits());
        self.stats += budget.stats();
        result
    }

    fn take_report<S, M: Clone>(
        &mut self,
        report: Report<S, M, u32>,
        moves: fn(Vec<M>) -> Vec<Move>,
    ) {
        self.lower_bound = self.lower_bound.max(report.lower_bound().into());
        match report.into_outcome() {
            Outcome::Found(path) => {
                (self.moves, self.gave_up) = (Some(moves(path.into_moves())), None)
            }
            Outcome::GaveUp(why) => self.gave_up = Some(why.reason),
            Outcome::NoSolution => unreachable!("the position was found solvable"),
        }
    }

    /// Takes the moves that `method` finds, unless those at hand are fewer.
    pub(super) fn construct(
        &mut self,
        limits: &Limits,
        method: impl FnOnce(&Limits) -> Result<Vec<Move>, Error>,
    ) -> Result<(), Error> {
        match self.spend(limits, method) {
            Ok(moves) => {
                let shorter = self
                    .moves
                    .take()
                    .filter(|known| self.metric.cost(known) < self.metric.cost(&moves));
                (self.moves, self.gave_up) = (shorter.or(Some(moves)), None);
            }
            Err(Error::GaveUp { reason, .. }) => self.gave_up = Some(reason),
            Err(other) => return Err(other),
        }
        Ok(())
    }
}
