//! An experiment's rows, and their summary for each strategy.

mod claims;
mod merge;
mod statistics;
mod summary;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub(crate) use self::claims::{Claims, is_below};
pub use self::summary::Summary;
use crate::entrant::{Entrant, title};
use crate::{Error, Row};

/// What an [`Experiment`](crate::Experiment) found, or what [rows files](Results::merge) hold. It
/// prints as the table of its summaries.
#[derive(Clone, Debug)]
pub struct Results {
    /// The domain's name without its heuristic.
    problem: String,
    domain: String,
    rows: Vec<Row>,
    summaries: Vec<Summary>,
    /// The labels of the strategies that the caller chose to compare by.
    chosen: Vec<String>,
    pub(crate) reused: usize,
    pub(crate) outdated: Vec<String>,
}

/// Results are equal whether their rows were made or reused.
impl PartialEq for Results {
    fn eq(&self, other: &Self) -> bool {
        (&self.domain, &self.summaries) == (&other.domain, &other.summaries)
    }
}

impl Results {
    /// `rows` has each instance's rows together.
    pub(crate) fn new(problem: &str, entrants: &[Arc<Entrant>], rows: Vec<Row>) -> Self {
        let mut columns = HashMap::<_, Vec<_>>::new();
        for row in &rows {
            columns.entry(Arc::as_ptr(&row.entrant)).or_default().push(row.clone());
        }
        let summary = |entrant: &Arc<Entrant>| Summary {
            entrant: Arc::clone(entrant),
            rows: columns.remove(&Arc::as_ptr(entrant)).unwrap_or_default(),
            compared: Vec::new(),
        };
        let summaries: Vec<_> = entrants.iter().map(summary).collect();
        let solvers: Vec<_> =
            (0..summaries.len()).filter(|&at| summaries[at].solved() > 0).collect();
        let (problem, domain) = (problem.into(), title(problem, entrants));
        Self {
            problem,
            domain,
            rows,
            summaries,
            chosen: Vec::new(),
            reused: 0,
            outdated: Vec::new(),
        }
        .compare(&solvers)
    }

    /// The domain's [name](crate::Domain::name), without its heuristic if the rows have several.
    pub fn domain(&self) -> &str {
        &self.domain
    }

    /// A row for each strategy on the first instance, then on the second, and so on.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// A summary for each strategy, in the order in which they were given.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// The rows that have an [error](Row::error).
    pub fn failures(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.error().is_some())
    }

    /// How many rows the experiment took from its rows file, and did not run.
    pub fn reused(&self) -> usize {
        self.reused
    }

    /// The labels of the standard strategies whose rows of version 1 were not reused, as they have
    /// changed since. The rows file keeps those rows, as the strategy `NAME in 0.1`.
    pub fn outdated(&self) -> &[String] {
        &self.outdated
    }

    /// Averages over the instances that these `strategies` all solved, so that a weak strategy
    /// does not shrink everyone's. A strategy that missed one of those instances has no averages.
    ///
    /// A name is a strategy's, or `STRATEGY/HEURISTIC` for one of its heuristics.
    ///
    /// ```
    /// # #[cfg(feature = "pancake")] {
    /// use puzzle_lab::{Algorithm, Experiment, Limits, domains::Pancake};
    ///
    /// let domain = Pancake::new(7)?;
    /// let results = Experiment::new(&domain, domain.seeded(1).take(20))
    ///     .strategies(["astar".parse::<Algorithm>()?, "bfs".parse()?])
    ///     .limits(Limits::new().max_nodes(5000))
    ///     .run()?;
    /// assert!(results.summaries()[0].compared() < 20);
    /// assert_eq!(results.comparing(&["astar"])?.summaries()[0].compared(), 20);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::UnknownName`] for a name that no summary has, or [`Error::Empty`].
    pub fn comparing(mut self, strategies: &[impl AsRef<str>]) -> Result<Self, Error> {
        let chosen = self.all_named(strategies)?;
        self.chosen = chosen.iter().map(|&at| self.summaries[at].label().into()).collect();
        Ok(self.compare(&chosen))
    }

    /// The rows of these `strategies` alone, summarised anew in this order. They are named as for
    /// [`Results::comparing`]. Least costs that other strategies proved still count.
    ///
    /// # Errors
    /// As for [`Results::comparing`].
    pub fn of_strategies(mut self, strategies: &[impl AsRef<str>]) -> Result<Self, Error> {
        let kept = self.all_named(strategies)?;
        let kept: Vec<_> = kept.iter().map(|&at| Arc::clone(&self.summaries[at].entrant)).collect();
        self.rows.retain(|row| kept.contains(&row.entrant));
        Ok(Self::new(&self.problem, &kept, self.rows))
    }

    /// The rows of the instances with these `numbers` alone, summarised anew.
    ///
    /// # Errors
    /// [`Error::MissingInstance`].
    pub fn of_instances(mut self, numbers: &[u64]) -> Result<Self, Error> {
        let wanted: BTreeSet<_> = numbers.iter().copied().collect();
        if let Some(&missing) = wanted.difference(&self.instances()).next() {
            return Err(Error::MissingInstance(missing));
        }
        self.rows.retain(|row| wanted.contains(&row.instance));
        let entrants: Vec<_> = self.summaries.into_iter().map(|one| one.entrant).collect();
        Ok(Self::new(&self.problem, &entrants, self.rows))
    }

    /// The indices of the summaries that answer to `name`: at least one.
    pub(crate) fn named(&self, name: &str) -> Result<Vec<usize>, Error> {
        let is_named = |&at: &usize| self.summaries[at].entrant.answers_to(name.trim());
        let found: Vec<_> = (0..self.summaries.len()).filter(is_named).collect();
        if found.is_empty() {
            let labels = self.summaries.iter().map(Summary::label);
            return Err(Error::unknown(name, "one of these rows' strategies", labels));
        }
        Ok(found)
    }

    fn all_named(&self, names: &[impl AsRef<str>]) -> Result<Vec<usize>, Error> {
        let mut all = Vec::new();
        for name in names {
            let mut found = self.named(name.as_ref())?;
            found.retain(|at| !all.contains(at));
            all.extend(found);
        }
        if all.is_empty() { Err(Error::Empty("strategies")) } else { Ok(all) }
    }

    /// Compares over the instances that the summaries with these indices all solved.
    fn compare(mut self, deciding: &[usize]) -> Self {
        let solved = |&at: &usize| -> BTreeSet<_> {
            self.summaries[at]
                .rows
                .iter()
                .filter(|row| row.is_solved())
                .map(Row::instance)
                .collect()
        };
        let common = deciding.iter().map(solved).reduce(|a, b| &a & &b).unwrap_or_default();
        for summary in &mut self.summaries {
            let is_compared = |row: &&Row| row.is_solved() && common.contains(&row.instance);
            summary.compared = summary.rows.iter().filter(is_compared).cloned().collect();
            if summary.compared.len() < common.len() {
                summary.compared.clear();
            }
        }
        self
    }

    fn instances(&self) -> BTreeSet<u64> {
        self.rows.iter().map(Row::instance).collect()
    }

    pub(crate) fn instance_count(&self) -> usize {
        self.rows.chunk_by(|a, b| a.instance == b.instance).count()
    }

    pub(crate) fn compared_count(&self) -> usize {
        self.summaries.iter().map(Summary::compared).max().unwrap_or(0)
    }

    /// The compared instances that have a cost ratio.
    pub(crate) fn rated_count(&self) -> usize {
        self.summaries.iter().map(Summary::rated).max().unwrap_or(0)
    }

    /// Whether some strategy ended by itself with a solution that it had not proven cheapest.
    pub(crate) fn has_unproven(&self) -> bool {
        self.rows.iter().any(|row| row.is_solved() && !row.is_optimal())
    }

    /// Sentences that say what the averages leave out, and what else a reader should know of them.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let (all, compared, rated) =
            (self.instance_count(), self.compared_count(), self.rated_count());
        let who = if !self.chosen.is_empty() {
            self.chosen.join(" and ")
        } else if compared > 0 && self.summaries.iter().any(|one| one.solved() == 0) {
            "every strategy with means".into()
        } else {
            "every strategy".into()
        };
        let mut caveats = Vec::new();
        if compared == 0 {
            caveats.push(format!("No instance was solved by {who}, so there are no means."));
        } else if compared < all {
            caveats.push(format!(
                "Averages cover the {compared} of {all} instances that {who} solved."
            ));
        }
        if (1..compared).contains(&rated) {
            caveats.push(format!(
                "Cost ratios cover the {rated} of {all} whose least cost is known and not zero."
            ));
        }
        let missing = all * self.summaries.len() - self.rows.len();
        if missing > 0 {
            caveats.push(format!("{missing} of {} rows are missing.", missing + self.rows.len()));
        }
        if let Some(jobs @ 2..) = self.rows.iter().map(Row::jobs).max() {
            caveats.push(format!("Up to {jobs} runs were made at once, so times suffer."));
        }
        caveats
    }
}
