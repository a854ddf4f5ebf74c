//! Works through positions on all threads, and stops to make better tables when that pays.
//!
//! The work goes in rounds. A round ends once the search still to come is likely to cost more than
//! the next upgrade. All threads then build that, and the unfinished positions start again. A search
//! finds the same solution under any tables, so the timing of rounds never shows in the moves.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use puzzle_graph::{Budget, Cancel, Limits, Reason, Strategy};

use super::job::{Bill, Job};
use super::outbox::{Outbox, Receiver};
use super::ration::Ration;
use super::{Answer, Method, Solver};
use crate::solve::optimal::{Forecast, Growth};
use crate::solve::work::{lock, on_threads, sort_by_number};
use crate::{Error, Metric, Position};

/// Positions go side by side only while each has this much memory.
const MIN_SHARE: u64 = 64 << 20;

/// How one position's turn in a round ended.
enum Turn {
    Finished(Result<Answer, Error>),
    /// It goes on after the upgrade.
    Paused(Answer),
    /// Its share of the memory ran out. It starts again with the whole, as on one thread.
    ShortOfMemory,
    /// The whole memory ran out. It goes on by IDA\*, which needs next to none.
    Outgrown(Answer),
}

struct Round {
    waiting: VecDeque<Job>,
    unfinished: Vec<Job>,
    forecast: Forecast,
    /// Thrown by the first position to pause, which makes the others pause too.
    upgrade_due: Cancel,
    is_short_of_memory: bool,
    outgrown: Option<Job>,
}

impl Round {
    /// Takes in a turn of so many nodes, and gives its answer if that is final.
    fn note(&mut self, job: &Job, turn: Turn, nodes: u64) -> Option<Result<Answer, Error>> {
        self.forecast.nodes += nodes;
        let answer = match turn {
            Turn::Finished(answer) => {
                self.forecast.done += 1;
                self.forecast.left -= 1;
                return Some(answer);
            }
            Turn::Paused(answer) => {
                self.upgrade_due.cancel();
                Some(answer)
            }
            Turn::ShortOfMemory => {
                self.is_short_of_memory = true;
                None
            }
            Turn::Outgrown(answer) => {
                self.outgrown = Some(Job { answer: Some(answer), failure: None, ..*job });
                return None;
            }
        };
        self.unfinished.push(Job { answer, ..*job });
        None
    }
}

/// What the caller has asked.
struct Call<'a> {
    solver: &'a Solver,
    starts: &'a [Position],
    /// The caller's limits, which hold for each position.
    ration: Ration,
    abandoned: Cancel,
    outbox: Outbox<'a>,
}

/// Positions that are searched by one strategy.
struct Batch<'a, 'c> {
    call: &'a Call<'c>,
    strategy: Strategy,
    growth: Growth<'a>,
}

pub(super) fn solve<'a>(
    solver: &'a Solver,
    starts: &'a [Position],
    limits: &Limits,
    receiver: &'a mut Receiver<'a>,
) {
    let abandoned = Cancel::new();
    let limits = limits.clone().cancel_on(abandoned.clone());
    let (outbox, ration) = (Outbox::new(receiver), Ration::new(&limits));
    let jobs = (0..starts.len()).map(|index| Job { index, ..Job::default() }).collect();
    // To choose one takes a count of the positions, which other methods can do without.
    let is_searched = solver.chosen_method() == Method::Optimal && solver.engine.admit().is_ok();
    let strategy = if is_searched { solver.chosen_strategy() } else { Strategy::Ida };
    let call = Call { solver, starts, ration, abandoned, outbox };
    Batch::new(&call, strategy).run(jobs);
}

impl<'a, 'c> Batch<'a, 'c> {
    fn new(call: &'a Call<'c>, strategy: Strategy) -> Self {
        let Call { solver, ration, .. } = call;
        let has_tables =
            solver.chosen_method() == Method::Optimal && solver.metric == Metric::Single;
        let growth = Growth::new(&solver.engine, has_tables.then_some(strategy), &ration.limits);
        Self { call, strategy, growth }
    }

    fn run(&mut self, mut jobs: VecDeque<Job>) {
        // Each position's answer to `anytime` depends on the threads and memory that it gets.
        let mut side_by_side = self.call.solver.chosen_method() != Method::Anytime;
        while !jobs.is_empty() && !self.call.abandoned.is_cancelled() {
            let (time, is_for_all) = (self.call.ration.time, self.growth.needs_fixed_tables());
            let bill = Bill { time, is_for_all, need: None };
            let due = self.growth.nodes_until_due(&self.upgrade_limits(bill, &jobs));
            let mut round = self.round(jobs, due, side_by_side);
            side_by_side &= !round.is_short_of_memory;
            if let Some(job) = round.outgrown {
                Batch::new(self.call, Strategy::Ida).run([job].into());
            }
            sort_by_number(&mut round.unfinished, |job| job.index as u64);
            jobs = round.unfinished.into_iter().chain(round.waiting).collect();
            let bill = Bill { need: jobs.iter().filter_map(Job::need).min(), ..bill };
            let budget = Budget::new(&self.upgrade_limits(bill, &jobs));
            let failure = match (bill.need, due.filter(|_| round.upgrade_due.is_cancelled())) {
                #[cfg(feature = "tables")]
                (Some(need), _) => {
                    self.growth.record(round.forecast.nodes);
                    self.growth.meet(need, &budget.limits()).err()
                }
                (_, Some(due)) => self.growth.upgrade(due, &round.forecast, &budget.limits()).err(),
                (_, None) => {
                    self.growth.record(round.forecast.nodes);
                    continue;
                }
            };
            bill.settle(&mut jobs, budget.stats().elapsed, failure);
        }
    }

    fn upgrade_limits(&self, bill: Bill, jobs: &VecDeque<Job>) -> Limits {
        let limits = self.call.ration.limits.clone();
        match bill.offers(jobs) {
            Some(time) => limits.max_time(time),
            None => limits,
        }
    }

    fn round(&self, waiting: VecDeque<Job>, due: Option<u64>, side_by_side: bool) -> Round {
        let memory =
            self.call.ration.limits.memory_limit().saturating_sub(self.growth.resources().bytes());
        let most = if side_by_side { (memory / MIN_SHARE).min(waiting.len() as u64) } else { 1 };
        let workers =
            if most > 1 { self.call.ration.limits.threads().min(most as usize) } else { 1 };
        let upgrade_due = Cancel::new();
        let shared = self.call.ration.limits.clone().cancel_on(upgrade_due.clone());
        let shared = shared.max_memory(memory / workers as u64);
        let forecast = Forecast { done: 0, left: waiting.len() as u64, nodes: 0 };
        let unfinished = Vec::new();
        let round = Mutex::new(Round {
            waiting,
            unfinished,
            forecast,
            upgrade_due,
            is_short_of_memory: false,
            outgrown: None,
        });
        let next_job = || {
            let mut round = lock(&round);
            let is_over = round.upgrade_due.is_cancelled()
                || round.is_short_of_memory
                || round.outgrown.is_some();
            if is_over || self.call.abandoned.is_cancelled() {
                return None;
            }
            Some((round.waiting.pop_front()?, due.map(|due| round.forecast.allowance(due))))
        };
        on_workers(workers, &shared, &|limits| {
            while let Some((mut job, allowance)) = next_job() {
                let (index, answer) = (job.index, job.answer.take());
                let start = &self.call.starts[index];
                let (turn, nodes) = answer
                    .map_or_else(|| self.call.solver.begin(start, limits), Ok)
                    .and_then(|answer| self.turn(&job, answer, allowance, workers > 1, limits))
                    .unwrap_or_else(|error| (Turn::Finished(Err(error)), 0));
                let finished = lock(&round).note(&job, turn, nodes);
                if finished.is_some_and(|answer| self.call.outbox.post(index, answer).is_break()) {
                    self.call.abandoned.cancel();
                }
            }
        });
        round.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Works on a position for at most `allowance` nodes, and also gives the nodes that it took.
    fn turn(
        &self,
        job: &Job,
        mut answer: Answer,
        allowance: Option<u64>,
        shares_memory: bool,
        limits: &Limits,
    ) -> Result<(Turn, u64), Error> {
        if !answer.verdict.is_solvable() {
            return Ok((Turn::Finished(Ok(answer)), 0));
        }
        let (start, before) = (&self.call.starts[job.index], answer.stats.generated);
        let pause_at = allowance.map(|nodes| before.saturating_add(nodes)).filter(|&at| {
            job.failure.is_none() && self.call.ration.nodes.is_none_or(|own| at < own)
        });
        (answer.table_time, answer.gave_up) = (job.table_time, job.failure);
        if job.failure.is_none() {
            let nodes = pause_at.or(self.call.ration.nodes);
            let ration = Ration { nodes, ..self.call.ration.under(limits.clone()) };
            self.call.solver.attempt(
                start,
                &mut answer,
                self.strategy,
                self.growth.resources(),
                &ration,
            )?;
        }
        let nodes = answer.stats.generated - before;
        let turn = match answer.stopped_by() {
            _ if answer.progress.needs.is_some() => Turn::Paused(answer),
            Some(Reason::MaxMemory) if shares_memory && job.failure.is_none() => {
                Turn::ShortOfMemory
            }
            Some(Reason::MaxMemory) if self.may_go_on_by_ida() => Turn::Outgrown(answer),
            Some(Reason::MaxNodes) if pause_at.is_some() => Turn::Paused(answer),
            Some(Reason::Cancelled) if !self.is_cancelled() => Turn::Paused(answer),
            _ => {
                // No upgrade may cut this short.
                let whole = self.call.ration.limits.clone().max_memory(limits.memory_limit());
                self.call.solver.finish(
                    start,
                    &mut answer,
                    &self.call.ration.under(whole.max_threads(1)),
                )?;
                Turn::Finished(Ok(answer))
            }
        };
        Ok((turn, nodes))
    }

    fn may_go_on_by_ida(&self) -> bool {
        let solver = self.call.solver;
        solver.chosen_method() == Method::Optimal
            && solver.engine.strategy.is_none()
            && !solver.is_bare
            && self.strategy != Strategy::Ida
    }

    fn is_cancelled(&self) -> bool {
        self.call.ration.limits.check(Duration::ZERO) == Err(Reason::Cancelled)
    }
}

/// Calls `work` on so many threads, each with the limits for its own searches.
fn on_workers(workers: usize, limits: &Limits, work: &(dyn Fn(&Limits) + Sync)) {
    if workers == 1 {
        return work(limits);
    }
    let (threads, started) = (limits.threads(), AtomicUsize::new(0));
    on_threads(limits, &|| {
        if started.fetch_add(1, Relaxed) >= workers {
            return;
        }
        // Threads that run out of positions help with those still open, unless that could pass the
        // caller's limit on threads.
        #[cfg(feature = "parallel")]
        if rayon::current_thread_index().is_some() && threads == rayon::current_num_threads() {
            return work(limits);
        }
        work(&limits.clone().max_threads(threads / workers));
    });
}
