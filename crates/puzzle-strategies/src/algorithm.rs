use std::fmt;
use std::str::FromStr;

use puzzle_graph::parts::{Named, Parameter};
use puzzle_graph::{Error, Heuristic, ReportOf, Reversible, Search, Space, Strategy};

use crate::{
    ara, bae, bidirectional_dijkstra, bts, dps, dvcbs, ees, focal, fringe, greedy, mm, nbs, rbfs,
    weighted_once,
};

/// Any strategy of this crate or the core that finds one path, as a value to be chosen at run time.
///
/// As text it is its function's name with hyphens, and any weight after a colon; [`Named::usage`]
/// lists them. A weight that is left out is 2.
///
/// ```
/// use puzzle_graph::{Blind, Search, UnitFn};
/// use puzzle_strategies::Algorithm;
///
/// let chosen: Algorithm = "weighted-once:1.5".parse()?;
/// let report = chosen.run(&Search::new(&UnitFn::new(|&n: &u32| [n + 1, n * 2]), 1), |&n| n == 10, &Blind)?;
/// assert_eq!((chosen.bound(), report.solution().unwrap().cost()), (Some(1.5), 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Algorithm {
    /// One of the core's.
    Core(Strategy),
    /// [`fringe`].
    Fringe,
    /// [`rbfs`].
    Rbfs,
    /// [`bts`].
    Bts,
    /// [`bidirectional_dijkstra`].
    BidirectionalDijkstra,
    /// [`bae`].
    Bae,
    /// [`nbs`].
    Nbs,
    /// [`greedy`].
    Greedy,
    /// [`weighted_once`] with this weight.
    WeightedOnce(f64),
    /// [`ara`] from this weight.
    Ara(f64),
    /// [`mm`].
    Mm,
    /// [`dvcbs`].
    Dvcbs,
    /// [`focal`] with this weight.
    Focal(f64),
    /// [`ees`] with this weight.
    Ees(f64),
    /// [`dps`] with this weight.
    Dps(f64),
}

impl Algorithm {
    /// Whether it reads an estimate.
    pub fn is_informed(self) -> bool {
        match self {
            Self::Core(strategy) => strategy.is_informed(),
            _ => self != Self::BidirectionalDijkstra,
        }
    }

    /// Whether [`Algorithm::run_to`] reads its estimate towards the start.
    pub fn needs_estimate_to_start(self) -> bool {
        matches!(self, Self::Bae | Self::Nbs | Self::Mm | Self::Dvcbs)
    }

    /// Under an admissible estimate, a run that ends by itself finds a path that costs at most this
    /// many times the cheapest. `None` promises nothing: the fewest moves may be dear.
    pub fn bound(self) -> Option<f64> {
        match self {
            Self::Core(Strategy::Weighted(weight))
            | Self::WeightedOnce(weight)
            | Self::Focal(weight)
            | Self::Ees(weight)
            | Self::Dps(weight) => Some(weight),
            Self::Core(Strategy::Dijkstra | Strategy::AStar | Strategy::Ida) => Some(1.0),
            Self::Core(_) | Self::Greedy => None,
            _ => Some(1.0),
        }
    }

    /// Searches for any goal.
    ///
    /// # Errors
    /// Those of the strategy's own function, and [`Error::NeedsGoalState`] for one that searches
    /// from both ends.
    pub fn run<S: Space<State: Send + Sync> + Sync, H: Heuristic<S, Memo: Send> + Sync>(
        self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool + Sync,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error> {
        match self {
            Self::Core(strategy) => search.run(strategy, is_goal, heuristic),
            Self::Fringe => fringe(search, is_goal, heuristic),
            Self::Rbfs => rbfs(search, is_goal, heuristic),
            Self::Bts => bts(search, is_goal, heuristic),
            Self::Greedy => greedy(search, is_goal, heuristic),
            Self::WeightedOnce(weight) => weighted_once(search, weight, is_goal, heuristic),
            Self::Ara(weight) => ara(search, weight, is_goal, heuristic, |_, _| {}),
            Self::Focal(weight) => focal(search, weight, is_goal, heuristic),
            Self::Ees(weight) => ees(search, weight, is_goal, heuristic),
            Self::Dps(weight) => dps(search, weight, is_goal, heuristic),
            Self::BidirectionalDijkstra | Self::Bae | Self::Nbs | Self::Mm | Self::Dvcbs => {
                Err(Error::NeedsGoalState)
            }
        }
    }

    /// Searches for one goal state, which allows every strategy.
    ///
    /// # Errors
    /// Those of the strategy's own function, and [`Error::ForeignState`] for a foreign goal.
    pub fn run_to<S: Reversible<State: Send + Sync> + Sync, H: Heuristic<S, Memo: Send> + Sync>(
        self,
        search: &Search<'_, S>,
        goal: &S::State,
        to_goal: &H,
        to_start: &impl Heuristic<S>,
    ) -> Result<ReportOf<S>, Error> {
        let report = match self {
            Self::Core(Strategy::Bidirectional) => search.bidirectional(goal.clone()),
            Self::BidirectionalDijkstra => bidirectional_dijkstra(search, goal),
            Self::Bae => bae(search, goal, to_goal, to_start),
            Self::Nbs => nbs(search, goal, to_goal, to_start),
            Self::Mm => mm(search, goal, to_goal, to_start),
            Self::Dvcbs => dvcbs(search, goal, to_goal, to_start),
            _ if !search.space().contains(goal) => Err(Error::ForeignState),
            _ => self.run(search, equal_to(goal), to_goal),
        };
        Ok(report?.with_ignored_heuristic(!self.is_informed()))
    }
}

/// A closure whose type names no heuristic, so that blind strategies are compiled once for all.
fn equal_to<T: Eq>(goal: &T) -> impl Fn(&T) -> bool {
    move |state| state == goal
}

impl From<Strategy> for Algorithm {
    fn from(strategy: Strategy) -> Self {
        Self::Core(strategy)
    }
}

impl Named for Algorithm {
    fn all() -> impl Iterator<Item = Self> {
        let exact = [Self::Fringe, Self::Rbfs, Self::Bts, Self::BidirectionalDijkstra];
        let from_both_ends = [Self::Bae, Self::Nbs, Self::Mm, Self::Dvcbs];
        let weighted = [Self::WeightedOnce, Self::Ara, Self::Focal, Self::Ees, Self::Dps];
        let inexact = [Self::Greedy].into_iter().chain(weighted.map(|with| with(2.0)));
        Strategy::all().map(Self::Core).chain(exact).chain(from_both_ends).chain(inexact)
    }

    fn entry(&mut self) -> (&'static str, Parameter<'_>) {
        match self {
            Self::Core(strategy) => strategy.entry(),
            Self::Fringe => ("fringe", Parameter::None),
            Self::Rbfs => ("rbfs", Parameter::None),
            Self::Bts => ("bts", Parameter::None),
            Self::BidirectionalDijkstra => ("bidirectional-dijkstra", Parameter::None),
            Self::Bae => ("bae", Parameter::None),
            Self::Nbs => ("nbs", Parameter::None),
            Self::Mm => ("mm", Parameter::None),
            Self::Dvcbs => ("dvcbs", Parameter::None),
            Self::Greedy => ("greedy", Parameter::None),
            Self::WeightedOnce(weight) => ("weighted-once", Parameter::Weight(weight)),
            Self::Ara(weight) => ("ara", Parameter::Weight(weight)),
            Self::Focal(weight) => ("focal", Parameter::Weight(weight)),
            Self::Ees(weight) => ("ees", Parameter::Weight(weight)),
            Self::Dps(weight) => ("dps", Parameter::Weight(weight)),
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text())
    }
}

impl FromStr for Algorithm {
    type Err = ParseAlgorithmError;

    fn from_str(text: &str) -> Result<Self, ParseAlgorithmError> {
        Self::from_text(text)?.ok_or_else(|| ParseAlgorithmError::UnknownName(text.to_owned()))
    }
}

/// Why text names no [`Algorithm`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseAlgorithmError {
    /// No strategy has this name.
    #[error("{0:?} is not a strategy: use {names}", names = Algorithm::usage())]
    UnknownName(String),
    /// Its weight or width is not valid.
    #[error(transparent)]
    Parameter(#[from] Error),
}
