use std::fmt;
use std::str::FromStr;

use puzzle_graph::{Error, Heuristic, ReportOf, Reversible, Search, Space, Strategy};

use crate::{ara, bae, bidirectional_dijkstra, bts, fringe, greedy, nbs, rbfs, weighted_once};

/// Any strategy of this crate or the core that finds one path, as a value to be chosen at run time.
///
/// As text: the names of [`Strategy`], and `fringe`, `rbfs`, `bts`, `bidirectional-dijkstra`, `bae`,
/// `nbs`, `greedy`, `weighted-once:WEIGHT` and `ara:WEIGHT`. A weight that is left out is 2.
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
        matches!(self, Self::Bae | Self::Nbs)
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
            Self::BidirectionalDijkstra | Self::Bae | Self::Nbs => Err(Error::NeedsGoalState),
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
        to_start: &H,
    ) -> Result<ReportOf<S>, Error> {
        let report = match self {
            Self::Core(Strategy::Bidirectional) => search.bidirectional(goal.clone()),
            Self::BidirectionalDijkstra => bidirectional_dijkstra(search, goal),
            Self::Bae => bae(search, goal, to_goal, to_start),
            Self::Nbs => nbs(search, goal, to_goal, to_start),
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

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Core(strategy) => strategy.fmt(f),
            Self::Fringe => f.pad("fringe"),
            Self::Rbfs => f.pad("rbfs"),
            Self::Bts => f.pad("bts"),
            Self::BidirectionalDijkstra => f.pad("bidirectional-dijkstra"),
            Self::Bae => f.pad("bae"),
            Self::Nbs => f.pad("nbs"),
            Self::Greedy => f.pad("greedy"),
            Self::WeightedOnce(weight) => f.pad(&format!("weighted-once:{weight}")),
            Self::Ara(weight) => f.pad(&format!("ara:{weight}")),
        }
    }
}

impl FromStr for Algorithm {
    type Err = ParseAlgorithmError;

    fn from_str(text: &str) -> Result<Self, ParseAlgorithmError> {
        let lower = text.trim().to_ascii_lowercase();
        let weight = |value: Option<&str>| match value.unwrap_or("2").parse() {
            Ok(weight @ 1.0..f64::INFINITY) => Ok(weight),
            _ => Err(Error::InvalidWeight),
        };
        match lower.split_once(':').map_or((&*lower, None), |(name, value)| (name, Some(value))) {
            ("fringe", None) => Ok(Self::Fringe),
            ("rbfs", None) => Ok(Self::Rbfs),
            ("bts", None) => Ok(Self::Bts),
            ("bidirectional-dijkstra", None) => Ok(Self::BidirectionalDijkstra),
            ("bae" | "bae*", None) => Ok(Self::Bae),
            ("nbs", None) => Ok(Self::Nbs),
            ("greedy", None) => Ok(Self::Greedy),
            ("weighted-once", value) => Ok(Self::WeightedOnce(weight(value)?)),
            ("ara" | "ara*", value) => Ok(Self::Ara(weight(value)?)),
            _ => match text.parse() {
                Err(Error::UnknownStrategy(text)) => Err(ParseAlgorithmError::UnknownName(text)),
                strategy => Ok(Self::Core(strategy?)),
            },
        }
    }
}

/// Why text names no [`Algorithm`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseAlgorithmError {
    /// No strategy has this name.
    #[error(
        "{0:?} is not a strategy: use bfs, bidirectional, dijkstra, astar, ida, weighted:WEIGHT, \
         beam:WIDTH, fringe, rbfs, bts, bidirectional-dijkstra, bae, nbs, greedy, \
         weighted-once:WEIGHT or ara:WEIGHT"
    )]
    UnknownName(String),
    /// Its weight or width is not valid.
    #[error(transparent)]
    Parameter(#[from] Error),
}
