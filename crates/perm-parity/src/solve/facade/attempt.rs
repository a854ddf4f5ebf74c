//! The three stages of one position: its verdict with a first solution, the method itself, and what
//! is left to do once a search has given up.

use std::ops::ControlFlow;
use std::time::Duration;

use puzzle_graph::{Budget, Limits, Outcome, Reason, Report, Strategy};

use super::bound::distance_bound;
#[cfg(feature = "tables")]
use super::iterations::Iterations;
use super::ration::{GRACE, Ration, with_grace};
use super::{Advice, Answer, Method, Solver};
use crate::solve::lucas;
use crate::solve::optimal::{Bounds, SearchResources, multi};
use crate::solve::short::quick;
use crate::{Error, Metric, Move, Position};

/// What `auto` lets each search generate on a small board: a few tenths of a second at most.
const AUTO_IDA_NODES: u64 = 1 << 24;
const AUTO_ASTAR_NODES: u64 = 1 << 20;
const AUTO_BIDIRECTIONAL_NODES: u64 = 1 << 23;
/// No search within those budgets proves a longer solution, but for a lucky few.
const AUTO_MAX_MOVES: u64 = 400;

/// After so many nodes, IDA\* goes on from the bound that it has proven.
const RESUMED_NODES: u64 = 1 << 19;

/// Under a time limit, a search that has had one part in so many waits for `quick`.
const PARTS_OF_TIME: u32 = 8;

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
    /// The strategy and the resources are for the method `optimal`.
    pub(super) fn attempt(
        &self,
        start: &Position,
        answer: &mut Answer,
        strategy: Strategy,
        resources: &SearchResources,
        ration: &Ration,
    ) -> Result<(), Error> {
        let puzzle = self.puzzle();
        match self.chosen_method() {
            _ if self.will_search(answer) => {
                self.search_with_reserve(start, answer, strategy, resources, ration)
            }
            Method::Anytime => {
                self.improve(start, answer, ration, &mut |_| ControlFlow::Continue(()))
            }
            Method::Lucas => {
                answer.construct(ration, &|left| Ok(lucas::solve(puzzle, start, left)?.0))
            }
            _ => answer.construct(ration, &|left| Ok(quick::solve(puzzle, start, left)?.0)),
        }
    }

    /// Searches by `optimal` or `auto`. If the clock may end the search, `quick` runs early in it:
    /// afterwards, a busy machine would leave it too little time.
    fn search_with_reserve(
        &self,
        start: &Position,
        answer: &mut Answer,
        strategy: Strategy,
        resources: &SearchResources,
        ration: &Ration,
    ) -> Result<(), Error> {
        let search = |answer: &mut Answer, ration: &Ration| match self.chosen_method() {
            Method::Auto => self.search_briefly(start, answer, ration),
            _ => self.search(start, answer, strategy, resources, ration),
        };
        if let Some(time) =
            ration.time.filter(|_| answer.progress.quick_time.is_none() && !self.is_bare)
        {
            search(answer, &Ration { time: Some(time / PARTS_OF_TIME), ..ration.clone() })?;
            if answer.stopped_by() != Some(Reason::MaxTime) && answer.progress.needs.is_none() {
                return Ok(());
            }
            (answer.advice, answer.progress.needs) = (None, None);
            self.fall_back(start, answer, ration)?;
        }
        search(answer, &ration.extended(answer.progress.quick_time.unwrap_or_default()))
    }

    /// Lets `quick` improve on the first solution, unless it has. Its nodes are not the search's.
    fn fall_back(
        &self,
        start: &Position,
        answer: &mut Answer,
        ration: &Ration,
    ) -> Result<(), Error> {
        if answer.progress.quick_time.is_some() && answer.moves.is_some() {
            return Ok(());
        }
        let before = answer.stats.elapsed;
        answer.construct(&ration.extended(GRACE), &|left| {
            Ok(quick::solve(self.puzzle(), start, &left.clone().unlimited_nodes())?.0)
        })?;
        // Another position's upgrade may have cut it short.
        if ration.limits.check(Duration::ZERO) != Err(Reason::Cancelled) {
            answer.progress.quick_time =
                Some(answer.stats.elapsed.saturating_sub(before).min(GRACE));
        }
        Ok(())
    }

    /// Completes an answer on which no more search will be spent.
    pub(super) fn finish(
        &self,
        start: &Position,
        answer: &mut Answer,
        ration: &Ration,
    ) -> Result<(), Error> {
        let method = self.chosen_method();
        if method == Method::Auto && self.will_search(answer) && !answer.is_optimal() {
            let stopped = answer.stopped_by();
            if answer.progress.quick_time.is_none() || stopped != Some(Reason::MaxTime) {
                answer.construct(&ration.extended(GRACE), &|left| {
                    Ok(quick::solve(self.puzzle(), start, left)?.0)
                })?;
            }
            // Nodes and memory end a search at the same place on every run, but the clock does not.
            let is_untimely = |why: &Reason| matches!(why, Reason::MaxTime | Reason::Cancelled);
            answer.gave_up = answer.gave_up.or(stopped.filter(is_untimely));
        } else if let (Method::Optimal, Some(reason)) = (method, answer.gave_up) {
            if reason != Reason::Cancelled && !answer.is_optimal() && !self.is_bare {
                self.fall_back(start, answer, ration)?;
            }
            answer.gave_up = Some(reason);
        }
        self.advise(answer, method);
        Ok(())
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

    /// The searches of `auto`, which have a fixed size. A limit that ends one becomes advice.
    fn search_briefly(
        &self,
        start: &Position,
        answer: &mut Answer,
        ration: &Ration,
    ) -> Result<(), Error> {
        // On one thread, so that the search ends at the same node on every run.
        let mut brief = ration.under(ration.limits.clone().max_threads(1));
        for (strategy, nodes) in self.brief_searches() {
            let own = answer.stats.generated.saturating_add(nodes);
            brief.nodes = Some(ration.nodes.map_or(own, |callers| callers.min(own)));
            self.search(start, answer, strategy, &SearchResources::default(), &brief)?;
            match answer.gave_up.take() {
                None => break,
                Some(Reason::MaxNodes) if brief.nodes == Some(own) => {}
                Some(reason) => {
                    answer.advice = Some(Advice::RaiseLimit(reason));
                    break;
                }
            }
        }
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
        let can_meet = !is_multi && cells <= 64 && self.engine.can_meet();
        let blind = can_meet.then_some((Strategy::Bidirectional, AUTO_BIDIRECTIONAL_NODES));
        std::iter::once((strategy, nodes)).chain(blind)
    }

    fn search(
        &self,
        start: &Position,
        answer: &mut Answer,
        strategy: Strategy,
        resources: &SearchResources,
        ration: &Ration,
    ) -> Result<(), Error> {
        if let Some(search) = self.push_search {
            let (puzzle, estimate) = (self.puzzle(), self.walking_distance()?);
            let report =
                answer.spend(ration, |left| search(puzzle, start, strategy, estimate, left))?;
            answer.take_report(report, |pushes| pushes.concat());
            return Ok(());
        }
        #[cfg(feature = "tables")]
        if strategy == Strategy::Ida
            && !self.is_bare
            && let Some(schedule) = self.engine.schedule(start, &resources.guides)
        {
            return Iterations { solver: self, start, schedule, resources, ration }.run(answer);
        }
        self.search_to(start, answer, strategy, u32::MAX, resources, ration)
    }

    /// Looks for a solution of single moves; IDA\* for one of at most `last`.
    pub(super) fn search_to(
        &self,
        start: &Position,
        answer: &mut Answer,
        strategy: Strategy,
        last: u32,
        resources: &SearchResources,
        ration: &Ration,
    ) -> Result<(), Error> {
        // A small search is sooner repeated than shared among threads from its first node.
        let is_resumed = answer.stats.generated > RESUMED_NODES;
        let least = if is_resumed { answer.lower_bound as u32 } else { 0 };
        let bounds = Bounds { least, most: last, look_ahead: None };
        match answer
            .spend(ration, |left| self.engine.search(start, strategy, bounds, resources, left))
        {
            Err(puzzle_graph::Error::GaveUp { reason, .. }) => answer.gave_up = Some(reason),
            report => answer.take_report(report?, |moves| moves),
        }
        Ok(())
    }
}

impl Answer {
    /// Runs `work` under what this position has left of its limits, and counts what it spends.
    pub(super) fn spend<T>(&mut self, ration: &Ration, work: impl FnOnce(&Limits) -> T) -> T {
        let budget = Budget::new(&ration.left(self));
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
    fn construct(
        &mut self,
        ration: &Ration,
        method: &dyn Fn(&Limits) -> Result<Vec<Move>, Error>,
    ) -> Result<(), Error> {
        match self.spend(ration, method) {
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
