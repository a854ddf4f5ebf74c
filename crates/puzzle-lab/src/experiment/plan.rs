//! The order of an experiment's runs. Nothing here is generic, so it is compiled once.

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use puzzle_graph::{Limits, Reason, Stats};

use super::instances::{Source, Subject};
use super::jobs::{Copier, Pool, Task};
use super::selection::Selection;
use super::{MAX_JOBS, MAX_REPEATS};
use crate::entrant::{Entrant, Setting};
use crate::error::within;
use crate::results::Claims;
use crate::rows_file::{Record, RowsFile, Slot};
use crate::{Answer, Error, Results, Row, Run};

#[derive(Debug)]
pub(super) struct Plan {
    /// The domain's name without its heuristic.
    pub(super) problem: String,
    pub(super) settings: Vec<Setting>,
    pub(super) selection: Selection,
    pub(super) limits: Limits,
    pub(super) repeats: usize,
    pub(super) rows_file: Option<PathBuf>,
}

type Show<'a> = &'a mut dyn FnMut(&[Row]) -> io::Result<()>;

impl Plan {
    pub(super) fn check_instances(&self, source: &dyn Source) -> Result<(), Error> {
        if source.numbers().next().is_none() {
            Err(Error::Empty("instances"))
        } else if let Some(number) =
            source.is_listed().then(|| first_repeat(source.numbers())).flatten()
        {
            Err(Error::RepeatedInstance(number))
        } else {
            self.selection
                .missing(source.numbers())
                .map_or(Ok(()), |it| Err(Error::MissingInstance(it)))
        }
    }

    pub(super) fn entrants(&self) -> Result<Vec<Arc<Entrant>>, Error> {
        let entrants = Entrant::all(&self.settings);
        match first_repeat(entrants.iter().map(|entrant| &entrant.label)) {
            Some(label) => Err(Error::RepeatedStrategy(label.clone())),
            None if entrants.is_empty() => Err(Error::Empty("strategies")),
            None => Ok(entrants),
        }
    }

    pub(super) fn selected<'s>(
        &'s self,
        source: &'s dyn Source,
    ) -> impl Iterator<Item = Box<dyn Subject + 's>> {
        self.selection.apply(source.subjects(), |subject| subject.number())
    }

    /// Makes the runs on this thread, or with `jobs` on so many others.
    pub(super) fn execute(
        &self,
        source: &dyn Source,
        jobs: Option<(usize, Copier<'_>)>,
        show: Show<'_>,
    ) -> Result<Results, Error> {
        self.check_instances(source)?;
        let entrants = &self.entrants()?;
        within("the number of repeats", self.repeats, 1, MAX_REPEATS)?;
        let count = within("the number of jobs", jobs.map_or(1, |(count, _)| count), 1, MAX_JOBS)?;
        let open = |path: &PathBuf| RowsFile::open(path, &self.problem);
        let mut file = self.rows_file.as_ref().map(open).transpose()?;
        let outdated = file.as_mut().map(|file| self.verify(file, source)).transpose()?;
        let (open, rows) = (VecDeque::new(), Vec::new());
        let mut ledger =
            Ledger { plan: self, entrants, file, show, open, closed: 0, rows, reused: 0 };
        match jobs.filter(|_| count > 1) {
            None => self.dispatch(source, &mut ledger, None)?,
            Some((_, copier)) => Pool::scope(count, copier, &self.limits, |pool| {
                self.dispatch(source, &mut ledger, Some(pool))
            })?,
        }
        let mut results = Results::new(&self.problem, entrants, ledger.rows);
        results.reused = ledger.reused;
        results.outdated =
            outdated.into_iter().flatten().map(|at| entrants[at].label.clone()).collect();
        Ok(results)
    }

    fn dispatch(
        &self,
        source: &dyn Source,
        ledger: &mut Ledger<'_, '_>,
        mut pool: Option<&mut Pool>,
    ) -> Result<(), Error> {
        let count = self.settings.len();
        for (position, subject) in self.selected(source).enumerate() {
            ledger.begin(&*subject);
            for (round, turn) in
                (0..self.repeats).flat_map(|round| (0..count).map(move |turn| (round, turn)))
            {
                let (entrant, repeat) = ((round + turn) % count, round as u64 + 1);
                let task = Task { position, instance: subject.number(), entrant, repeat };
                if ledger.reuse(task)? {
                    continue;
                }
                let Some(pool) = &mut pool else {
                    ledger.record(task, subject.run(entrant, &self.limits), 1)?;
                    continue;
                };
                pool.submit(task);
                if pool.is_full()
                    && let Some((task, run)) = pool.wait()?
                {
                    ledger.record(task, run, pool.jobs)?;
                }
            }
        }
        while let Some(pool) = &mut pool
            && let Some((task, run)) = pool.wait()?
        {
            ledger.record(task, run, pool.jobs)?;
        }
        Ok(())
    }

    /// A run that was cut short by hand is no result, even if it had a solution by then.
    pub(super) fn check_cancelled(&self) -> Result<(), Error> {
        match self.limits.check(Duration::ZERO) {
            Err(reason @ Reason::Cancelled) => {
                Err(puzzle_graph::Error::GaveUp { reason, stats: Stats::default() }.into())
            }
            _ => Ok(()),
        }
    }
}

/// Takes runs in any order, checks and saves each, and gives rows in the order of the instances.
struct Ledger<'a, 'show> {
    plan: &'a Plan,
    entrants: &'a [Arc<Entrant>],
    file: Option<RowsFile>,
    show: Show<'show>,
    /// The instances that have been begun and not yet shown, which follow so many that have.
    open: VecDeque<Open<'a>>,
    closed: usize,
    rows: Vec<Row>,
    reused: usize,
}

struct Open<'a> {
    hash: Option<u64>,
    answer: Option<Answer>,
    claims: Claims<'a>,
    runs_to_come: usize,
    /// The entrants that have a saved run.
    reused: HashSet<usize>,
}

impl Ledger<'_, '_> {
    fn begin(&mut self, subject: &dyn Subject) {
        let answer = subject.answer();
        self.open.push_back(Open {
            hash: self.file.is_some().then(|| subject.hash()),
            answer,
            claims: Claims::new(subject.number(), answer, self.entrants),
            runs_to_come: self.plan.repeats * self.entrants.len(),
            reused: HashSet::new(),
        });
    }

    /// Whether the task's run was saved, and so is done.
    fn reuse(&mut self, task: Task) -> Result<bool, Error> {
        let saved = self.file.as_ref().and_then(|file| file.saved.reusable(&self.slot(task)));
        let Some(run) = saved.map(|record| record.run.clone()) else { return Ok(false) };
        self.reused +=
            usize::from(self.open[task.position - self.closed].reused.insert(task.entrant));
        self.check(task, run)?;
        self.show_finished().map(|()| true)
    }

    /// Enters a new run. One that fails the check is not saved.
    fn record(&mut self, task: Task, run: Run, jobs: usize) -> Result<(), Error> {
        self.plan.check_cancelled()?;
        let Open { hash, answer, .. } = self.open[task.position - self.closed];
        let (place, run) = (task.entrant as u64, Run { jobs: jobs as u64, ..run });
        let record = Record { slot: self.slot(task), hash, place, answer, run, is_old: false };
        let line = self.file.is_some().then(|| record.to_json());
        self.check(task, record.run)?;
        if let Some((file, line)) = self.file.as_mut().zip(line) {
            file.save(&line)?;
        }
        self.show_finished()
    }

    fn check(&mut self, task: Task, run: Run) -> Result<(), Error> {
        let open = &mut self.open[task.position - self.closed];
        open.runs_to_come -= 1;
        open.claims.add(task.entrant, run)
    }

    fn show_finished(&mut self) -> Result<(), Error> {
        while self.open.front().is_some_and(|open| open.runs_to_come == 0)
            && let Some(open) = self.open.pop_front()
        {
            let rows = open.claims.into_rows();
            self.closed += 1;
            (self.show)(&rows)?;
            self.rows.extend(rows);
        }
        Ok(())
    }

    fn slot(&self, Task { instance, entrant, repeat, .. }: Task) -> Slot {
        Slot { instance, setting: self.plan.settings[entrant].clone(), repeat }
    }
}

fn first_repeat<T: Copy + Eq + Hash>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let mut seen = HashSet::new();
    items.find(|&item| !seen.insert(item))
}
