use std::fmt;
use std::str::FromStr;

use crate::parts::{Named, Parameter};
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

impl Named for Strategy {
    fn all() -> impl Iterator<Item = Self> {
        use Strategy::{AStar, Beam, Bfs, Bidirectional, Dijkstra, Ida, Weighted};
        [Bfs, Bidirectional, Dijkstra, AStar, Ida, Weighted(2.0), Beam(1000)].into_iter()
    }

    fn entry(&mut self) -> (&'static str, Parameter<'_>) {
        match self {
            Self::Bfs => ("bfs", Parameter::None),
            Self::Bidirectional => ("bidirectional", Parameter::None),
            Self::Dijkstra => ("dijkstra", Parameter::None),
            Self::AStar => ("astar", Parameter::None),
            Self::Ida => ("ida", Parameter::None),
            Self::Weighted(weight) => ("weighted", Parameter::Weight(weight)),
            Self::Beam(width) => ("beam", Parameter::Width(width)),
        }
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
        f.pad(&self.to_text())
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text)?.ok_or_else(|| Error::UnknownStrategy(text.to_owned()))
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
