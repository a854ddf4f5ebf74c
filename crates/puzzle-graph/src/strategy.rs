use std::fmt;
use std::str::FromStr;

use crate::{Error, Heuristic, ReportOf, Reversible, Search, Space};

/// A strategy as a value, to be chosen at run time.
///
/// As text: `bfs`, `bidirectional`, `dijkstra`, `astar`, `ida`, `weighted:WEIGHT` and
/// `beam:WIDTH`. A bare `weighted` means `weighted:2`, and a bare `beam` means `beam:1000`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "String", try_from = "String"))]
#[non_exhaustive]
pub enum Strategy {
    /// [`Search::bfs`].
    Bfs,
    /// [`Search::bidirectional`].
    Bidirectional,
    /// [`Search::dijkstra`].
    Dijkstra,
    /// [`Search::astar`].
    AStar,
    /// [`Search::ida`], on as many threads as the limits give.
    Ida,
    /// [`Search::weighted_astar`] with this weight.
    Weighted(f64),
    /// [`Search::beam`] with this width.
    Beam(usize),
}

impl Strategy {
    /// Whether the strategy reads its heuristic.
    pub fn is_informed(self) -> bool {
        !matches!(self, Self::Bfs | Self::Bidirectional | Self::Dijkstra)
    }
}

impl<S: Space<State: Send + Sync> + Sync> Search<'_, S> {
    /// Searches by a strategy chosen at run time. The report says if that
    /// [ignored the heuristic](crate::Report::ignored_heuristic).
    ///
    /// # Errors
    /// Those of the strategy's own method, and [`Error::NeedsGoalState`] for
    /// [`Strategy::Bidirectional`].
    pub fn run<H: Heuristic<S, Memo: Send> + Sync>(
        &self,
        strategy: Strategy,
        is_goal: impl Fn(&S::State) -> bool + Sync,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error> {
        let report = match strategy {
            Strategy::Bfs => self.bfs(is_goal),
            Strategy::Bidirectional => Err(Error::NeedsGoalState),
            Strategy::Dijkstra => self.dijkstra(is_goal),
            Strategy::AStar => self.astar_with(is_goal, heuristic),
            #[cfg(feature = "parallel")]
            Strategy::Ida => self.parallel_ida_with(is_goal, heuristic),
            #[cfg(not(feature = "parallel"))]
            Strategy::Ida => self.ida_with(is_goal, heuristic),
            Strategy::Weighted(weight) => self.weighted_astar_with(weight, is_goal, heuristic),
            Strategy::Beam(width) => self.beam_with(width, is_goal, heuristic),
        };
        Ok(report?.with_ignored_heuristic(!strategy.is_informed()))
    }

    /// [`Search::run`] towards one goal state, which allows every strategy.
    ///
    /// # Errors
    /// Those of the strategy's own method.
    pub fn run_to<H: Heuristic<S, Memo: Send> + Sync>(
        &self,
        strategy: Strategy,
        goal: &S::State,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error>
    where
        S: Reversible,
    {
        self.require_own(goal)?;
        match strategy {
            Strategy::Bidirectional => {
                Ok(self.bidirectional(goal.clone())?.with_ignored_heuristic(true))
            }
            _ => self.run(strategy, equal_to(goal), heuristic),
        }
    }
}

/// A closure whose type names no heuristic, so that blind strategies are compiled once for all.
fn equal_to<T: Eq>(goal: &T) -> impl Fn(&T) -> bool {
    move |state| state == goal
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bfs => f.pad("bfs"),
            Self::Bidirectional => f.pad("bidirectional"),
            Self::Dijkstra => f.pad("dijkstra"),
            Self::AStar => f.pad("astar"),
            Self::Ida => f.pad("ida"),
            Self::Weighted(weight) => f.pad(&format!("weighted:{weight}")),
            Self::Beam(width) => f.pad(&format!("beam:{width}")),
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.trim().to_ascii_lowercase();
        match lower.split_once(':').map_or((&*lower, None), |(name, value)| (name, Some(value))) {
            ("bfs", None) => Ok(Self::Bfs),
            ("bidirectional", None) => Ok(Self::Bidirectional),
            ("dijkstra", None) => Ok(Self::Dijkstra),
            ("astar" | "a*", None) => Ok(Self::AStar),
            ("ida" | "ida*", None) => Ok(Self::Ida),
            ("weighted", weight) => match weight.unwrap_or("2").parse() {
                Ok(weight @ 1.0..f64::INFINITY) => Ok(Self::Weighted(weight)),
                _ => Err(Error::InvalidWeight),
            },
            ("beam", width) => match width.unwrap_or("1000").parse() {
                Ok(width @ 1..) => Ok(Self::Beam(width)),
                _ => Err(Error::InvalidWidth),
            },
            _ => Err(Error::UnknownStrategy(text.to_owned())),
        }
    }
}

#[cfg(feature = "serde")]
impl From<Strategy> for String {
    fn from(strategy: Strategy) -> Self {
        strategy.to_string()
    }
}

#[cfg(feature = "serde")]
impl TryFrom<String> for Strategy {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}
