//! Making any solution shorter: a large neighbourhood search.
//!
//! Each round cuts windows out of the best solution, solves them again with `quick`, forwards or
//! backwards, and keeps what is no longer. The rounds grow. What a round does is settled before it
//! begins, so the threads change only how soon it ends.

mod window;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_graph::{Budget, Reason};

use self::window::{Window, Windows};
use super::beam::Effort;
use super::detours::remove_detours;
use super::move_memory::claim_moves;
use crate::solvability::random::Random;
use crate::solve::work::{lock, on_threads, sort_by_number};
use crate::{Move, Position, Puzzle};

/// A round has so many passes. Each is one long window, or a row of short ones.
const PASSES: u64 = 4;
/// The nodes of a pass in the first round, and by how many per cent they grow.
const FIRST_NODES: u64 = 250_000;
const GROWTH: u64 = 50;
/// With fewer nodes for each of a window's moves, a beam seldom beats them.
const LEAST_NODES_PER_MOVE: u64 = 100;
/// Short windows have from this many moves to sixteen times as many.
const SHORT_MOVES: usize = 32;
/// What a window needs beside its beam.
const WINDOW_BYTES: u64 = 24 << 20;
/// What a beam needs for each of its nodes, on all but the shortest windows.
const BYTES_PER_NODE: u64 = 4;

/// A solution, and the search for shorter ones.
pub(crate) struct Improver<'a> {
    puzzle: &'a Puzzle,
    start: &'a Position,
    moves: Vec<Move>,
    /// The nodes of a pass in the next round.
    nodes: u64,
    /// The nodes so far, with the windows' overheads.
    work: u64,
    random: Random,
}

struct Job {
    window: Window,
    nodes: u64,
}

impl<'a> Improver<'a> {
    /// Begins with `moves`, which solve `start`.
    pub(crate) fn new(puzzle: &'a Puzzle, start: &'a Position, moves: Vec<Move>) -> Self {
        Self { puzzle, start, moves, nodes: FIRST_NODES, work: 0, random: Random::new(0) }
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Runs a round that does at most `allowance` work.
    ///
    /// # Errors
    /// If no further round can follow. What this one has found is kept.
    pub(crate) fn round(&mut self, allowance: u64, budget: &Budget) -> Result<(), Reason> {
        // Each beam may take twice its nodes.
        let nodes = self.nodes.min(allowance / (2 * PASSES));
        if nodes < self.nodes / 64 || self.moves.is_empty() {
            return Err(Reason::MaxNodes);
        }
        let mut meter = budget.meter();
        meter.set_bound(self.moves.len() as f64);
        claim_moves(&mut meter, self.moves.len() as u64)?;
        let jobs = self.plan(nodes, budget)?;
        let found = self.run(&jobs, budget);
        self.splice(found);
        remove_detours(self.start, &mut self.moves, budget);
        self.nodes = (self.nodes + self.nodes / 100 * GROWTH).min(1 << 40);
        budget.check()
    }

    fn plan(&mut self, nodes: u64, budget: &Budget) -> Result<Vec<Job>, Reason> {
        let mut plans = Vec::new();
        for pass in 0..PASSES {
            let ranges = self.ranges(nodes, pass);
            let share = nodes / ranges.len() as u64;
            plans.extend(ranges.into_iter().map(|range| (range, self.random.below(2) == 1, share)));
        }
        sort_by_number(&mut plans, |(range, ..)| range.start as u64);
        let mut windows = Windows::new(self.puzzle.board(), self.start, &self.moves);
        let mut meter = budget.meter();
        let job = |(range, is_reversed, nodes)| {
            Ok(Job { window: windows.cut(range, is_reversed, &mut meter)?, nodes })
        };
        plans.into_iter().map(job).collect()
    }

    /// The windows of a pass. There is at least one.
    fn ranges(&mut self, nodes: u64, pass: u64) -> Vec<Range<usize>> {
        let len = self.moves.len();
        let affordable = (nodes / LEAST_NODES_PER_MOVE).clamp(1, len as u64) as usize;
        let short = SHORT_MOVES << self.random.below(5);
        if 4 * short <= len && (pass.is_multiple_of(2) || affordable < len / 4) {
            let count = affordable.div_ceil(short).min(len / short - 1);
            let first = self.random.below(len - count * short + 1);
            return (0..count).map(|nth| first + nth * short..first + (nth + 1) * short).collect();
        }
        // Most reach an end of the solution, as it is near its ends that a beam wastes moves.
        let longest = len.min(4 * affordable);
        let size = (longest / 5 * 2 + 1 + self.random.below(longest / 5 * 4 + 1)).min(longest);
        let first = match self.random.below(5) {
            0 => self.random.below(len - size + 1),
            1 | 2 => 0,
            _ => len - size,
        };
        std::iter::once(first..first + size).collect()
    }

    /// The moves that the jobs find, each with the range that they replace.
    fn run(&mut self, jobs: &[Job], budget: &Budget) -> Vec<(Range<usize>, Vec<Move>)> {
        let (limits, len) = (budget.limits(), self.moves.len());
        let most_nodes = jobs.iter().map(|job| job.nodes).max().unwrap_or(0);
        let memory = limits.memory_limit();
        let bytes = (BYTES_PER_NODE * most_nodes + WINDOW_BYTES).min(memory / 4);
        let job_bytes = (2 * bytes + WINDOW_BYTES).min(memory).max(1);
        let threads =
            limits.threads().min(jobs.len()).min((memory / job_bytes).min(1 << 16) as usize);

        let mut order: Vec<_> = jobs.iter().collect();
        sort_by_number(&mut order, |job| !job.nodes);
        let next = AtomicUsize::new(0);
        let solve = |job: &&Job| {
            let own = Budget::new(&limits.clone().max_nodes(2 * job.nodes).max_memory(job_bytes));
            let moves = job.window.solve(Effort::new(job.nodes, bytes).with_best(len), &own);
            let work = own.stats().generated + job.window.overhead();
            (work, moves.map(|moves| (job.window.range.clone(), moves)))
        };
        let results = Mutex::new(vec![(0, None); order.len()]);
        on_threads(&limits.clone().max_threads(threads), &|| {
            while let at = next.fetch_add(1, Relaxed)
                && at < order.len()
                && budget.check().is_ok()
            {
                let result = solve(&order[at]);
                lock(&results)[at] = result;
            }
        });
        let results = std::mem::take(&mut *lock(&results));
        self.work += results.iter().map(|&(work, _)| work).sum::<u64>();
        results.into_iter().filter_map(|(_, found)| found).collect()
    }

    /// Takes the greatest gains that do not overlap.
    fn splice(&mut self, mut found: Vec<(Range<usize>, Vec<Move>)>) {
        sort_by_number(&mut found, |(range, _)| (range.start as u64) << 32 | range.end as u64);
        sort_by_number(&mut found, |(range, moves)| !((range.len() - moves.len()) as u64));
        let mut taken: Vec<(Range<usize>, Vec<Move>)> = Vec::new();
        for (range, moves) in found {
            let at = taken.partition_point(|(other, _)| other.start < range.end);
            if taken[..at].last().is_none_or(|(before, _)| before.end <= range.start) {
                taken.insert(at, (range, moves));
            }
        }
        let (mut spliced, mut copied) = (Vec::with_capacity(self.moves.len()), 0);
        for (Range { start, end }, moves) in taken {
            spliced.extend_from_slice(&self.moves[std::mem::replace(&mut copied, end)..start]);
            spliced.extend(moves);
        }
        spliced.extend_from_slice(&self.moves[copied..]);
        self.moves = spliced;
    }
}
