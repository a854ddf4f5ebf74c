use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock};

use puzzle_graph::{Limits, Strategy};

use super::Estimate;
use super::cache::{Cache, Entry};
use super::look_ahead::Bounds;
use super::search::{Found, OtherStrategies, Query, SearchResources};
use super::shelf::Shelf;
use crate::solve::SolveError;
use crate::solve::space::{Automaton, Demands, Packed, Packed64, PackedDistance, PackedHeap};
use crate::solve::work::uncounted;
use crate::{Error, Position, Puzzle};

/// A\* holds this many positions in a moment, whereas IDA\* can lose itself in a sparse board.
const FEW_POSITIONS: u128 = 1 << 20;
/// Where tokens look alike, IDA\* meets a position once for each way to exchange them. So A\* is
/// the better while it can hold every position, or if one kind has more tokens than a table.
const FEW_POSITIONS_OF_LOOK_ALIKES: u128 = 1 << 26;
const MOST_LOOK_ALIKES: usize = 6;

/// A puzzle, the caller's settings, and all that is computed once for its searches.
#[derive(Debug)]
pub(crate) struct Engine {
    pub(crate) puzzle: Arc<Puzzle>,
    pub(crate) strategy: Option<Strategy>,
    pub(crate) other_strategies: OtherStrategies,
    pub(crate) estimate: Option<Estimate>,
    pub(crate) shelf: Shelf,
    positions: OnceLock<u128>,
    demands: OnceLock<Demands>,
    distances: OnceLock<Box<PackedDistance>>,
    /// By the walks that they examine.
    pub(super) automata: Cache<u64, Automaton>,
    /// Nodes searched since the last upgrade, by all calls.
    pub(super) nodes_spent: AtomicU64,
    /// Held by the call that is making an upgrade, so that others search on instead.
    pub(super) upgrading: Mutex<()>,
}

impl Engine {
    pub(crate) fn new(puzzle: Arc<Puzzle>) -> Self {
        Self {
            shelf: Shelf::new(&puzzle),
            puzzle,
            strategy: None,
            other_strategies: OtherStrategies::LEFT_OUT,
            estimate: None,
            positions: OnceLock::new(),
            demands: OnceLock::new(),
            distances: OnceLock::new(),
            automata: Cache::default(),
            nodes_spent: AtomicU64::new(0),
            upgrading: Mutex::default(),
        }
    }

    /// An engine for another puzzle, with these settings.
    pub(crate) fn for_puzzle(&self, puzzle: Arc<Puzzle>) -> Self {
        let Self { strategy, other_strategies, estimate, .. } = *self;
        Self {
            shelf: self.shelf.for_puzzle(&puzzle),
            strategy,
            other_strategies,
            estimate,
            ..Self::new(puzzle)
        }
    }

    /// Whether the caller has set anything that only an optimal search heeds.
    pub(crate) fn is_tuned(&self) -> bool {
        self.strategy.is_some() || self.estimate.is_some() || self.shelf.is_tuned()
    }

    /// Fails unless the board and the settings allow a search at all.
    pub(crate) fn admit(&self) -> Result<(), Error> {
        let cells = self.puzzle.board().cell_count();
        if cells > PackedHeap::CELLS {
            return Err(SolveError::TooLargeToSearch(cells).into());
        } else if self.strategy == Some(Strategy::Bidirectional) && self.puzzle.is_partial() {
            return Err(SolveError::PartialGoal.into());
        }
        self.shelf.admit()
    }

    /// The positions that a search tells apart, or `u128::MAX` if more.
    fn positions(&self) -> u128 {
        *self.positions.get_or_init(|| {
            let relabelled = self.demands().relabelled(&self.puzzle);
            relabelled
                .as_ref()
                .unwrap_or(&self.puzzle)
                .reachable_count()
                .to_u128()
                .unwrap_or(u128::MAX)
        })
    }

    /// Whether searches from both ends of a puzzle that can be searched are sure to meet.
    pub(crate) fn can_meet(&self) -> bool {
        const MOST_POSITIONS: u128 = 1 << 28;
        !self.puzzle.is_partial() && self.positions() <= MOST_POSITIONS
    }

    /// The better strategy, unless tables are asked for.
    pub(crate) fn natural_strategy(&self) -> Strategy {
        if !Automaton::serves(&self.puzzle) {
            return Strategy::AStar;
        }
        let goal = self.demands().goal();
        let look_alikes = |kind| goal.iter().filter(|&other| other == kind).count();
        let is_held = match goal.iter().map(look_alikes).max() {
            None | Some(1) => self.positions() <= FEW_POSITIONS,
            Some(..=MOST_LOOK_ALIKES) => self.positions() <= FEW_POSITIONS_OF_LOOK_ALIKES,
            Some(_) => true,
        };
        if is_held { Strategy::AStar } else { Strategy::Ida }
    }

    pub(crate) fn chosen_strategy(&self) -> Strategy {
        let board = self.puzzle.board();
        // Large states would fill A*'s memory in seconds.
        let is_large_rectangle = board.cell_count() > Packed64::CELLS
            && self.puzzle.blank_count() == 1
            && !self.puzzle.is_partial()
            && board.rectangle_size().is_some();
        let has_own_tokens = self.puzzle.has_distinct_tokens() && !self.puzzle.is_partial();
        // A size or a place for tables does not say that they should beat A*'s finding of repeats.
        let insists = has_own_tokens || self.estimate.is_some() || self.shelf.has_partition();
        self.strategy.unwrap_or_else(|| {
            if (self.asks_for_tables() && insists) || is_large_rectangle {
                Strategy::Ida
            } else {
                self.natural_strategy()
            }
        })
    }

    pub(super) fn asks_for_tables(&self) -> bool {
        (self.estimate.is_some() || self.shelf.is_tuned()) && self.allows_tables()
    }

    pub(crate) fn allows_tables(&self) -> bool {
        self.estimate != Some(Estimate::Distance) && Automaton::serves(&self.puzzle)
    }

    /// Searches from a solvable start, once [`Engine::admit`] has passed. IDA\* looks only for
    /// solutions within `bounds`. The memory limit is what `resources` have left.
    pub(crate) fn search(
        &self,
        start: &Position,
        strategy: Strategy,
        bounds: Bounds,
        resources: &SearchResources,
        limits: &Limits,
    ) -> Found {
        let (puzzle, distances) = (&self.puzzle, self.distances());
        let is_pruned = strategy == Strategy::Ida && Automaton::serves(puzzle);
        let least = || Some(self.automaton(0, &Limits::new()).ok()?.value);
        let automaton = is_pruned.then(|| resources.automaton.clone().or_else(least)).flatten();
        let (tables, automaton) = (resources.tables.as_ref(), automaton.as_ref());
        #[cfg(feature = "tables")]
        let demands = tables.map_or(self.demands(), |tables| &tables.demands);
        #[cfg(not(feature = "tables"))]
        let demands = self.demands();
        let start = &demands.labels(start);
        Query { puzzle, demands, start, strategy, bounds, distances, tables, automaton, limits }
            .run(self.other_strategies)
    }

    pub(super) fn automaton(
        &self,
        walks: u64,
        limits: &Limits,
    ) -> Result<Entry<u64, Automaton>, Error> {
        self.automata.ensure_built(walks, u64::MAX, || {
            let automaton = Automaton::new(self.puzzle.board(), walks, &uncounted(limits))?;
            let bytes = automaton.bytes();
            Ok((automaton, bytes))
        })
    }

    pub(super) fn demands(&self) -> &Demands {
        self.demands.get_or_init(|| Demands::by_kind(&self.puzzle))
    }

    pub(super) fn distances(&self) -> &PackedDistance {
        self.distances.get_or_init(|| PackedDistance::to_goal(&self.puzzle, self.demands()).into())
    }
}
