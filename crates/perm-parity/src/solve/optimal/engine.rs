use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use puzzle_graph::{Heuristic, Limits, Report, Search, Space, Strategy};

use super::upgrades::PRUNING_STEPS;
use crate::solve::space::{
    Automaton, Bytes, Heap, Inline, Nibbles, Packed, Pruned, Quintets, Slide, Sliding,
};
use crate::solve::tables::{Shelf, TableSettings, Tables};
use crate::solve::{DistanceSum, Estimate};
use crate::{Error, Move, Position, Puzzle};

/// A\* holds this many positions in a moment, whereas IDA\* can lose itself in a sparse board.
const FEW_POSITIONS: u128 = 1 << 20;

type Found = Result<Report<(), Move, u32>, puzzle_graph::Error>;

/// A puzzle, the caller's settings, and all that is computed once for its searches.
#[derive(Debug)]
pub(crate) struct Optimal {
    pub(crate) puzzle: Arc<Puzzle>,
    pub(crate) strategy: Option<Strategy>,
    pub(crate) estimate: Option<Estimate>,
    pub(super) settings: TableSettings,
    natural_strategy: OnceLock<Strategy>,
    distances: OnceLock<DistanceSum>,
    pub(super) shelf: OnceLock<Shelf>,
    pub(super) automata: [OnceLock<Automaton>; PRUNING_STEPS.len()],
    /// Nodes searched since the last upgrade, by calls that have returned.
    pub(super) savings: AtomicU64,
}

/// What a search runs with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gear {
    pub(super) tables: Option<Arc<Tables>>,
    /// An index into [`PRUNING_STEPS`].
    pub(super) pruning: usize,
}

impl Gear {
    pub(crate) fn bytes(&self) -> u64 {
        self.tables.as_ref().map_or(0, |tables| tables.bytes())
    }
}

impl Optimal {
    pub(crate) fn new(puzzle: Arc<Puzzle>) -> Self {
        Self {
            puzzle,
            strategy: None,
            estimate: None,
            settings: TableSettings::default(),
            natural_strategy: OnceLock::new(),
            distances: OnceLock::new(),
            shelf: OnceLock::new(),
            automata: Default::default(),
            savings: AtomicU64::new(0),
        }
    }

    /// The settings, for a change that outdates any tables made so far.
    pub(crate) fn table_settings(&mut self) -> &mut TableSettings {
        self.shelf.take();
        &mut self.settings
    }

    pub(crate) fn distances(&self) -> &DistanceSum {
        self.distances.get_or_init(|| DistanceSum::new(&self.puzzle))
    }

    pub(crate) fn has_one_small_blank(&self) -> bool {
        self.puzzle.blank_count() == 1 && self.puzzle.board().cell_count() <= Bytes::CELLS
    }

    pub(crate) fn admit_board(&self) -> Result<(), Error> {
        let cells = self.puzzle.board().cell_count();
        if cells <= Heap::CELLS { Ok(()) } else { Err(Error::TooLargeToSearch(cells)) }
    }

    /// The better strategy with distances alone.
    pub(crate) fn natural_strategy(&self) -> Strategy {
        *self.natural_strategy.get_or_init(|| {
            let few = || {
                self.puzzle.reachable_count().to_u128().is_some_and(|count| count <= FEW_POSITIONS)
            };
            if self.tables_serve() && !few() { Strategy::Ida } else { Strategy::AStar }
        })
    }

    pub(crate) fn chosen_strategy(&self) -> Strategy {
        let is_large = self.puzzle.board().cell_count() > Bytes::CELLS;
        // Large states would fill A*'s memory in seconds.
        let must_be_ida = || {
            is_large
                && self.puzzle.blank_count() == 1
                && self.puzzle.board().rectangle_size().is_some()
        };
        self.strategy.unwrap_or_else(|| {
            if self.asks_for_tables() || must_be_ida() {
                Strategy::Ida
            } else {
                self.natural_strategy()
            }
        })
    }

    pub(super) fn tables_serve(&self) -> bool {
        self.has_one_small_blank() && self.puzzle.has_distinct_tokens()
    }

    pub(super) fn asks_for_tables(&self) -> bool {
        self.tables_serve()
            && self
                .estimate
                .map_or(self.has_table_settings(), |estimate| estimate == Estimate::Tables)
    }

    /// Whether the caller has set anything that only an optimal search heeds.
    pub(crate) fn is_tuned(&self) -> bool {
        self.strategy.is_some() || self.estimate.is_some() || self.has_table_settings()
    }

    fn has_table_settings(&self) -> bool {
        let TableSettings { memory, directory, patterns, .. } = &self.settings;
        memory.is_some() || directory.is_some() || patterns.is_some()
    }

    pub(super) fn shelf(&self) -> &Shelf {
        self.shelf.get_or_init(|| Shelf::new(&self.puzzle, self.settings.clone()))
    }

    pub(super) fn automaton(&self, pruning: usize) -> &Automaton {
        self.automata[pruning].get_or_init(|| {
            let (board, walks) = (self.puzzle.board(), PRUNING_STEPS[pruning].walks);
            if board.cell_count() <= Quintets::CELLS {
                Automaton::new::<Quintets>(board, walks)
            } else {
                Automaton::new::<Bytes>(board, walks)
            }
        })
    }

    /// Searches from a solvable start, on a board that [`Optimal::admit_board`] has let in.
    pub(crate) fn search(
        &self,
        start: &Position,
        strategy: Strategy,
        gear: &Gear,
        limits: Limits,
    ) -> Found {
        let query = Query { optimal: self, start, strategy, gear, limits };
        match self.puzzle.board().cell_count() {
            cells if cells <= Nibbles::CELLS => query.inline::<Nibbles, 8>(),
            cells if cells <= Quintets::CELLS => query.inline::<Quintets, 12>(),
            cells if cells <= Bytes::CELLS => query.inline::<Bytes, 32>(),
            _ => query.plain::<Heap>(&self.distances().for_packed()),
        }
    }
}

/// Picks the types that one search is compiled for.
struct Query<'a> {
    optimal: &'a Optimal,
    start: &'a Position,
    strategy: Strategy,
    gear: &'a Gear,
    limits: Limits,
}

impl<'a> Query<'a> {
    fn inline<P: Inline, const LANES: usize>(self) -> Found {
        match self.gear.tables.as_deref() {
            Some(Tables::Deep(database)) => {
                self.informed::<P, _>(&database.heuristic::<P, LANES>())
            }
            Some(Tables::Wide(ensemble)) => self.informed::<Quintets, _>(&**ensemble),
            None => {
                let distances = self.optimal.distances().for_packed();
                self.informed::<P, _>(&distances)
            }
        }
    }

    fn informed<P: Inline, H>(self, heuristic: &H) -> Found
    where
        H: Heuristic<Sliding<'a, P>, Memo: Send> + Heuristic<Pruned<'a, P>, Memo: Send> + Sync,
    {
        if self.strategy == Strategy::Ida && self.optimal.has_one_small_blank() {
            self.pruned::<P>(heuristic)
        } else {
            self.plain::<P>(heuristic)
        }
    }

    fn plain<P: Packed>(
        self,
        heuristic: &(impl Heuristic<Sliding<'a, P>, Memo: Send> + Sync),
    ) -> Found {
        let (space, strategy) = (Sliding::new(self.optimal.puzzle.board()), self.strategy);
        self.run(&space, |search, goal| search.run_to(strategy, &goal, heuristic))
    }

    fn pruned<P: Inline>(
        self,
        heuristic: &(impl Heuristic<Pruned<'a, P>, Memo: Send> + Sync),
    ) -> Found {
        let space =
            Pruned::new(self.optimal.puzzle.board(), self.optimal.automaton(self.gear.pruning));
        #[cfg(feature = "parallel")]
        return self.run(&space, |search, goal| {
            search.parallel_ida_with(move |state| *state == goal, heuristic)
        });
        #[cfg(not(feature = "parallel"))]
        self.run(&space, |search, goal| search.ida_with(move |state| *state == goal, heuristic))
    }

    fn run<S: Space<State: Packed, Move = Slide, Cost = u32>>(
        self,
        space: &S,
        strategy: impl FnOnce(
            Search<'_, S>,
            S::State,
        ) -> Result<puzzle_graph::ReportOf<S>, puzzle_graph::Error>,
    ) -> Found {
        let labels = self.optimal.distances().labels();
        let search = Search::new(space, labels.pack(self.start)).limits(self.limits);
        Ok(strategy(search, labels.pack(self.optimal.puzzle.goal()))?.map(|_| (), Move::from))
    }
}
