//! Runs several solvers on the same instances, under the same limits.

use std::fmt;

use crate::{Cost, Error, Limits, Outcome, Reason, Report, Stats};

type Run<'a, Instance, C> =
    dyn Fn(&Instance, &Limits) -> Result<Trial<C>, Error> + Send + Sync + 'a;

/// A named strategy with its heuristic, for instances of the caller's own type.
pub struct Solver<'a, Instance, C> {
    name: String,
    run: Box<Run<'a, Instance, C>>,
}

impl<'a, Instance, C: Cost> Solver<'a, Instance, C> {
    /// A solver that answers by calling `search`, which should pass the limits on.
    pub fn new<State, Move: Clone>(
        name: impl Into<String>,
        search: impl Fn(&Instance, Limits) -> Result<Report<State, Move, C>, Error> + Send + Sync + 'a,
    ) -> Self {
        let run = move |instance: &Instance, limits: &Limits| {
            Ok(Trial::from(&search(instance, limits.clone())?))
        };
        Self { name: name.into(), run: Box::new(run) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl<Instance, C> fmt::Debug for Solver<'_, Instance, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(&self.name).finish()
    }
}

/// The figures of one search, without its states and moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial<C> {
    /// The number of moves, if a solution was found.
    pub length: Option<usize>,
    /// Their cost.
    pub cost: Option<C>,
    /// As [`Report::is_optimal`].
    pub optimal: bool,
    /// As [`Report::lower_bound`].
    pub lower_bound: C,
    /// Why the search stopped. With neither this nor a solution, it proved that there is none.
    pub gave_up: Option<Reason>,
    /// The counters and the time.
    pub stats: Stats,
}

impl<State, Move: Clone, C: Cost> From<&Report<State, Move, C>> for Trial<C> {
    fn from(report: &Report<State, Move, C>) -> Self {
        Self {
            length: report.solution().map(|path| path.moves().len()),
            cost: report.solution().map(crate::Path::cost),
            optimal: report.is_optimal(),
            lower_bound: report.lower_bound(),
            gave_up: match report.outcome() {
                Outcome::GaveUp(why) => Some(why.reason),
                _ => None,
            },
            stats: report.stats(),
        }
    }
}

/// One solver's result on one instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row<C> {
    /// The instance's index, from 0.
    pub instance: usize,
    /// The solver's name.
    pub solver: String,
    /// What the search found and spent.
    pub trial: Trial<C>,
}

/// The results of [`compare`]. It prints as a table, with instances numbered from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison<C> {
    rows: Vec<Row<C>>,
}

impl<C> Comparison<C> {
    /// A row for each solver on the first instance, then on the second, and so on.
    pub fn rows(&self) -> &[Row<C>] {
        &self.rows
    }
}

/// Runs each solver on each instance, one at a time so that the times compare.
///
/// ```
/// use puzzle_graph::{Limits, Search, Solver, UnitFn, compare};
///
/// let space = || UnitFn::new(|&n: &u32| [n + 1, n * 2]);
/// let solvers = [
///     Solver::new("bfs", |&goal, limits| Search::new(&space(), 1).limits(limits).bfs(|&n| n == goal)),
///     Solver::new("ida", |&goal, limits| {
///         Search::new(&space(), 1).limits(limits).ida(|&n| n == goal, |_| 0)
///     }),
/// ];
/// let table = compare(&solvers, &[10, 100], &Limits::new())?;
/// assert_eq!(table.rows()[3].trial.length, Some(8));
/// println!("{table}");
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// The first error of any solver, or [`Error::Disagreement`] if one finds a solution that another's
/// claim of optimality, lower bound or "no solution" rules out.
pub fn compare<Instance, C: Cost>(
    solvers: &[Solver<'_, Instance, C>],
    instances: &[Instance],
    limits: &Limits,
) -> Result<Comparison<C>, Error> {
    let mut rows: Vec<Row<C>> = Vec::new();
    for (at, instance) in instances.iter().enumerate() {
        let first = rows.len();
        for solver in solvers {
            let trial = (solver.run)(instance, limits)?;
            rows.push(Row { instance: at, solver: solver.name.clone(), trial });
        }
        for finder in &rows[first..] {
            let Some(cost) = finder.trial.cost else { continue };
            let rules_out = |bound: C| cost < bound && !cost.matches(bound);
            if let Some(denier) = rows[first..].iter().find(|row| rules_out(row.trial.lower_bound))
            {
                let (finder, denier) = (finder.solver.clone(), denier.solver.clone());
                return Err(Error::Disagreement { instance: at, finder, denier });
            }
        }
    }
    Ok(Comparison { rows })
}

impl<C: Cost> fmt::Display for Comparison<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = [
            "instance",
            "solver",
            "result",
            "length",
            "cost",
            "expanded",
            "generated",
            "stored",
            "seconds",
        ];
        let mut table = vec![header.map(String::from)];
        table.extend(self.rows.iter().map(|Row { instance, solver, trial }| {
            let result = match (trial.gave_up, trial.cost) {
                (Some(reason), _) => reason.to_string(),
                (None, None) => "no solution".into(),
                (None, Some(_)) => if trial.optimal { "optimal" } else { "found" }.into(),
            };
            [
                (instance + 1).to_string(),
                solver.clone(),
                result,
                trial.length.map_or("-".into(), |length| length.to_string()),
                trial.cost.map_or("-".into(), |cost| cost.to_string()),
                trial.stats.expanded.to_string(),
                trial.stats.generated.to_string(),
                trial.stats.stored.to_string(),
                format!("{:.6}", trial.stats.elapsed.as_secs_f64()),
            ]
        }));
        let widths: [usize; 9] = std::array::from_fn(|column| {
            table.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
        });
        for line in &table {
            for (column, (cell, width)) in line.iter().zip(widths).enumerate() {
                match column {
                    0 => write!(f, "{cell:>width$}")?,
                    1 | 2 => write!(f, "  {cell:<width$}")?,
                    _ => write!(f, "  {cell:>width$}")?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
