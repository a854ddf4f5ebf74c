//! Results from rows files alone.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Claims, Results};
use crate::entrant::Entrant;
use crate::rows_file::{Record, Saved};
use crate::{Answer, Answers, Error};

impl Results {
    /// The results that these [rows files](crate::Experiment::rows_file) hold together, with no
    /// search. The files may overlap, and may have other strategies, heuristics, limits and
    /// instances of one domain. Instances come in the order of their numbers.
    ///
    /// The rows are cross-checked as in an experiment, against `answers` and otherwise against the
    /// answers that they were saved with.
    ///
    /// ```
    /// # #[cfg(feature = "pancake")] {
    /// use puzzle_lab::{Algorithm, Answers, Experiment, Results, Shard, domains::Pancake};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let folder = folder.path();
    /// let (domain, files) = (Pancake::new(9)?, [folder.join("1.rows"), folder.join("2.rows")]);
    /// for (index, file) in (1..).zip(&files) {
    ///     Experiment::new(&domain, domain.seeded(1).take(10))
    ///         .strategy("astar".parse::<Algorithm>()?)
    ///         .shard(Shard::new(index, 2)?)
    ///         .rows_file(file)
    ///         .run()?;
    /// }
    /// assert_eq!(Results::merge(&files, &Answers::default())?.summaries()[0].solved(), 10);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// - [`Error::RowsFile`] for a file that cannot be read, is of another domain, or has another
    ///   instance or other counters than an earlier row with the same number and strategy;
    /// - [`Error::Disagreement`] if one row's solution is cheaper than another row allows;
    /// - [`Error::Empty`] if there is no row.
    pub fn merge(paths: &[impl AsRef<Path>], answers: &Answers) -> Result<Self, Error> {
        let mut saved = Saved::default();
        paths.iter().try_for_each(|path| saved.read_file(path.as_ref()))?;
        let settings = saved.settings();
        let entrants = Entrant::all(&settings);
        let mut instances = BTreeMap::<_, Vec<_>>::new();
        for record in saved.records() {
            instances.entry(record.slot.instance).or_default().push(record);
        }
        let mut rows = Vec::new();
        for (instance, records) in instances {
            let answer = match answers.get(instance) {
                None => saved_answer(instance, &records)?,
                given => given,
            };
            let mut claims = Claims::new(instance, answer, &entrants);
            for Record { slot, run, .. } in records {
                let entrant = settings.iter().position(|setting| *setting == slot.setting);
                claims.add(entrant.unwrap_or_default(), run.clone())?;
            }
            rows.extend(claims.into_rows());
        }
        if rows.is_empty() {
            return Err(Error::Empty("rows"));
        }
        Ok(Self::new(saved.problem(), &entrants, rows))
    }
}

/// The most exact of the answers that an instance's runs were checked against.
fn saved_answer(instance: u64, records: &[&Record]) -> Result<Option<Answer>, Error> {
    let mut answers = records.iter().filter_map(|record| record.answer);
    let Some(best) = answers.clone().min_by(|a, b| a.tolerance().total_cmp(&b.tolerance())) else {
        return Ok(None);
    };
    let differs = |it: &Answer| (it.cost() - best.cost()).abs() > it.tolerance() + best.tolerance();
    match answers.find(differs) {
        None => Ok(Some(best)),
        Some(other) => Err(Error::Disagreement {
            instance,
            finder: "one saved answer".into(),
            cost: best.cost().min(other.cost()),
            denier: "another".into(),
            bound: best.cost().max(other.cost()),
        }),
    }
}
