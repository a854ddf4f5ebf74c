//! The order of an experiment's runs. Nothing here is generic, so it is compiled once.

use std::collections::HashSet;
use std::hash::Hash;
use std::io;
use std::path::Path;
use std::time::Duration;

use puzzle_graph::{Limits, Reason, Stats};

use super::checks::Claims;
use super::rows_file::{RowsFile, Slot};
use crate::{Answer, Error, Results, Row, Run};

/// What is known of an instance before any run.
pub(super) struct Case {
    pub(super) number: u64,
    pub(super) answer: Option<Answer>,
}

pub(super) struct Plan<'a> {
    pub(super) domain: String,
    pub(super) variants: &'a [String],
    pub(super) cases: Vec<Case>,
    pub(super) strategies: &'a [String],
    pub(super) limits: Limits,
    pub(super) repeats: usize,
}

/// Makes one run, from the indices of its case and its strategy.
type MakeRun<'a> = &'a dyn Fn(usize, usize, Limits) -> Result<Run, Error>;

impl Plan<'_> {
    /// `saved` is the rows file, with the fingerprint of the instances.
    pub(super) fn execute(
        self,
        make: MakeRun<'_>,
        saved: Option<(&Path, u64)>,
        show: &mut dyn FnMut(&[Row]) -> io::Result<()>,
    ) -> Result<Results, Error> {
        self.validate()?;
        let mut file = saved
            .map(|(path, fingerprint)| RowsFile::open(path, &self, fingerprint))
            .transpose()?;
        let mut rows = Vec::new();
        for case in 0..self.cases.len() {
            let new = self.rows_of(case, make, file.as_mut())?;
            show(&new)?;
            rows.extend(new);
        }
        Ok(Results::new(self.domain, self.strategies, rows))
    }

    fn validate(&self) -> Result<(), Error> {
        if self.cases.is_empty() {
            Err(Error::Empty("instances"))
        } else if self.strategies.is_empty() {
            Err(Error::Empty("strategies"))
        } else if let Some(number) = first_repeat(self.cases.iter().map(|case| case.number)) {
            Err(Error::RepeatedInstance(number))
        } else if let Some(name) = first_repeat(self.strategies.iter()) {
            Err(Error::RepeatedStrategy(name.clone()))
        } else {
            Ok(())
        }
    }

    fn rows_of(
        &self,
        case: usize,
        make: MakeRun<'_>,
        mut file: Option<&mut RowsFile>,
    ) -> Result<Vec<Row>, Error> {
        let (instance, count) = (self.cases[case].number, self.strategies.len());
        let mut claims = Claims::new(&self.cases[case]);
        let mut runs = vec![Vec::new(); count];
        for repeat in 0..self.repeats {
            for at in (0..count).map(|turn| (repeat + turn) % count) {
                let strategy = &self.strategies[at];
                let slot = Slot { instance, strategy: strategy.clone(), repeat: repeat as u64 + 1 };
                let saved = file.as_mut().and_then(|file| file.take(&slot));
                let run = saved.map_or_else(|| self.fresh_run(case, at, make), Ok)?;
                claims.add(strategy, &run)?;
                if let (None, Some(file)) = (saved, &mut file) {
                    file.save(&slot, run)?;
                }
                runs[at].push(run);
            }
        }
        let row = |(strategy, mut runs): (&String, Vec<Run>)| {
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            let run = runs[(runs.len() - 1) / 2];
            let cost_ratio = run.cost.and_then(|cost| claims.ratio(cost));
            Row { instance, strategy: strategy.clone(), run, cost_ratio }
        };
        Ok(self.strategies.iter().zip(runs).map(row).collect())
    }

    fn fresh_run(&self, case: usize, strategy: usize, make: MakeRun<'_>) -> Result<Run, Error> {
        let run = make(case, strategy, self.limits.clone()).map_err(|cause| Error::Run {
            instance: self.cases[case].number,
            strategy: self.strategies[strategy].clone(),
            cause: Box::new(cause),
        })?;
        // A run that was cut short by hand is no result, even if it had a solution by then.
        match self.limits.check(Duration::ZERO) {
            Err(reason @ Reason::Cancelled) => {
                Err(puzzle_graph::Error::GaveUp { reason, stats: Stats::default() }.into())
            }
            _ => Ok(run),
        }
    }
}

fn first_repeat<T: Copy + Eq + Hash>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let mut seen = HashSet::new();
    items.find(|&item| !seen.insert(item))
}
