//! Works through positions on all threads, and stops to make better tables when that pays.
//!
//! The work goes in rounds. A round ends once the search still to come is likely to cost more than
//! the next upgrade. All threads then build that, and the unfinished positions start again. IDA\*
//! finds the same solution under any tables, so the timing of rounds never shows in the moves.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use puzzle_graph::{Cancel, Limits, Reason};

use super::optimal::{Gear, Upgrades};
use super::workers::on_workers;
use super::{Answer, Method, Solver};
use crate::{Error, Position};

/// One position is taken to speak for at most this many that are still to come.
const MAX_FORESIGHT: u64 = 32;

struct Job {
    index: usize,
    /// What earlier rounds learned and spent.
    answer: Option<Answer>,
}

/// Puts answers back into the order of their positions.
struct Outbox<F> {
    receive: F,
    next: usize,
    early: BTreeMap<usize, Result<Answer, Error>>,
}

struct Round {
    jobs: VecDeque<Job>,
    interrupted: Vec<Job>,
    /// Positions finished and not finished in this round.
    done: u64,
    left: u64,
    nodes: u64,
}

impl Round {
    /// The nodes that a position may take before the work to come is expected to pass `price`.
    fn allowance(&self, price: u64) -> u64 {
        let projected = price / self.foresight();
        price.min(projected.saturating_mul(self.done + 1).saturating_sub(self.nodes))
    }

    fn foresight(&self) -> u64 {
        self.left.clamp(1, MAX_FORESIGHT * (self.done + 1))
    }
}

struct Batch<'a, F> {
    solver: &'a Solver,
    starts: &'a [Position],
    limits: Limits,
    abandoned: Cancel,
    outbox: Mutex<Outbox<F>>,
}

pub(super) fn solve(
    solver: &Solver,
    starts: &[Position],
    limits: &Limits,
    receive: impl FnMut(Result<Answer, Error>) -> ControlFlow<()> + Send,
) {
    let abandoned = Cancel::new();
    let limits = limits.clone().cancel_on(abandoned.clone());
    let outbox = Mutex::new(Outbox { receive, next: 0, early: BTreeMap::new() });
    Batch { solver, starts, limits, abandoned, outbox }.run();
}

impl<F: FnMut(Result<Answer, Error>) -> ControlFlow<()> + Send> Batch<'_, F> {
    fn run(&self) {
        let mut jobs: VecDeque<_> =
            (0..self.starts.len()).map(|index| Job { index, answer: None }).collect();
        let mut upgrades = Upgrades::new(
            &self.solver.optimal,
            self.solver.chosen_method() == Method::Optimal,
            &self.limits,
        );
        let mut workers = self.limits.threads();
        while !jobs.is_empty() && !self.abandoned.is_cancelled() {
            workers = workers.min(jobs.len());
            let (gear, price) = upgrades.terms();
            let mut round = self.round(jobs, &gear, price, workers);
            round.interrupted.sort_by_key(|job| job.index);
            let reasons =
                || round.interrupted.iter().filter_map(|job| job.answer.as_ref()?.gave_up);
            if reasons().any(|reason| reason == Reason::MaxMemory) {
                workers = 1;
            }
            if reasons().any(|reason| reason != Reason::MaxMemory) {
                let expected = (round.nodes / (round.done + 1)).saturating_mul(round.foresight());
                let spent =
                    round.interrupted[0].answer.as_ref().map(Answer::spent).unwrap_or_default();
                let began = Instant::now();
                upgrades.buy(expected, &self.limits.after(&spent));
                for answer in round.interrupted.iter_mut().filter_map(|job| job.answer.as_mut()) {
                    answer.table_time += began.elapsed();
                }
            } else {
                upgrades.save_up(round.nodes);
            }
            jobs = round.interrupted.into_iter().chain(round.jobs).collect();
        }
    }

    fn round(&self, jobs: VecDeque<Job>, gear: &Gear, price: Option<u64>, workers: usize) -> Round {
        let left = jobs.len() as u64;
        let round = Mutex::new(Round { jobs, interrupted: Vec::new(), done: 0, left, nodes: 0 });
        let over = Cancel::new();
        let memory = self.limits.memory_limit().saturating_sub(gear.bytes()) / workers as u64;
        let mut shared = self.limits.clone().cancel_on(over.clone()).max_memory(memory);
        // Threads that run out of positions help with those still open, unless that could pass the
        // caller's limit on threads.
        if self.limits.threads() < Limits::new().threads() {
            shared = shared.max_threads(self.limits.threads() / workers);
        }
        let next_job = || {
            let mut round = lock(&round);
            let allowance = price.map_or(u64::MAX, |price| round.allowance(price));
            (!over.is_cancelled() && !self.abandoned.is_cancelled())
                .then(|| Some((round.jobs.pop_front()?, allowance)))?
        };
        on_workers(workers, || {
            while let Some((job, allowance)) = next_job() {
                let before = job.answer.as_ref().map_or(0, |answer| answer.stats.generated);
                let is_rationed = price.is_some()
                    && self
                        .limits
                        .node_limit()
                        .is_none_or(|own| allowance < own.saturating_sub(before));
                let result = self.work(job.index, job.answer, gear, &shared, allowance);
                let mut round = lock(&round);
                round.nodes += result.as_ref().map_or(0, |answer| answer.stats.generated - before);
                match result {
                    Ok(answer) if self.is_interrupted(&answer, is_rationed, workers) => {
                        if answer.gave_up != Some(Reason::MaxMemory) {
                            over.cancel();
                        }
                        round.interrupted.push(Job { index: job.index, answer: Some(answer) });
                    }
                    result => {
                        (round.done, round.left) = (round.done + 1, round.left - 1);
                        drop(round);
                        self.deliver(job.index, result);
                    }
                }
            }
        });
        round.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(
        &self,
        index: usize,
        so_far: Option<Answer>,
        gear: &Gear,
        limits: &Limits,
        allowance: u64,
    ) -> Result<Answer, Error> {
        let start = &self.starts[index];
        let mut answer = match so_far {
            Some(answer) => answer,
            None => Answer::new(self.solver.puzzle().check(start)?),
        };
        if answer.verdict.is_solvable() {
            let left = limits.after(&answer.spent());
            let nodes = left.node_limit().map_or(allowance, |own| own.min(allowance));
            self.solver.attempt(start, &mut answer, gear, &left.max_nodes(nodes))?;
        }
        Ok(answer)
    }

    /// Whether the round's terms stopped the search, rather than the caller's limits.
    fn is_interrupted(&self, answer: &Answer, is_rationed: bool, workers: usize) -> bool {
        match answer.gave_up {
            Some(Reason::MaxMemory) => workers > 1,
            Some(Reason::MaxNodes) => is_rationed,
            Some(Reason::Cancelled) => self.limits.check(Duration::ZERO) != Err(Reason::Cancelled),
            _ => false,
        }
    }

    fn deliver(&self, index: usize, mut result: Result<Answer, Error>) {
        if let Ok(answer) = &mut result {
            self.solver.console(&self.starts[index], answer, &self.limits);
        }
        let outbox = &mut *lock(&self.outbox);
        outbox.early.insert(index, result);
        while !self.abandoned.is_cancelled()
            && let Some(result) = outbox.early.remove(&outbox.next)
        {
            outbox.next += 1;
            if (outbox.receive)(result).is_break() {
                self.abandoned.cancel();
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
