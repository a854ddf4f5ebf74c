use std::sync::OnceLock;

use num_bigint::BigUint;
use puzzle_graph::{Budget, Limits, Ranked, Search, Space, Stats};

use super::hint::as_move;
use crate::{Angle, Error, Family, Puzzle, Table};

/// What a designer wants to know of a table, from [`Table::check`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    length: Option<BigUint>,
    reachable: BigUint,
    single_path: bool,
    tolerance: Option<Angle>,
    code: Option<Family>,
    stats: Stats,
}

impl Check {
    /// Whether the goal can be reached from the start.
    pub fn is_solvable(&self) -> bool {
        self.length.is_some()
    }

    /// The moves of a shortest solution, if there is one.
    pub fn length(&self) -> Option<&BigUint> {
        self.length.as_ref()
    }

    /// The positions that can be reached from the start, itself included.
    pub fn reachable(&self) -> &BigUint {
        &self.reachable
    }

    /// Whether the reachable positions form one path, without a fork or a loop.
    pub fn is_single_path(&self) -> bool {
        self.single_path
    }

    /// The least slack that shortens the solution: `None` if no slack does, or if there is no
    /// solution to shorten.
    pub fn tolerance(&self) -> Option<Angle> {
        self.tolerance
    }

    /// The family whose whole Gray code the solution is; where both fit, [`Family::Pure`].
    pub fn code(&self) -> Option<Family> {
        self.code
    }

    /// What the searches spent: nothing for a table of a known [family](Puzzle::family).
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl Table {
    /// Decides whether the table can be solved, and describes how.
    ///
    /// A table of a known [family](Puzzle::family) needs no search, at any size. Any other takes
    /// one breadth-first search, and for its tolerance usually one or two more: at worst a number
    /// logarithmic in the ratio of its widest gap to its finest. They use two bits a position and
    /// eight bytes a move of the solution, or a hash table where the positions are too many. All
    /// of them spend from the same `limits`.
    ///
    /// ```
    /// use cross_crown::{Limits, Table};
    ///
    /// let stuck: Table = "0-5 0-4\n1-5 1-4".parse()?;
    /// let check = stuck.check(&Limits::new())?;
    /// assert_eq!((check.is_solvable(), check.reachable()), (false, &2_u32.into()));
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ImpossiblePosition`] if the start cannot exist, and [`Error::GaveUp`].
    pub fn check(&self, limits: &Limits) -> Result<Check, Error> {
        let budget = Budget::new(limits);
        let puzzle = Puzzle::new(self.clone());
        puzzle.range(&self.start())?;
        let Some(family) = puzzle.family() else {
            return puzzle.check_by_search(&budget).map_err(|error| error.spent_from(&budget));
        };
        let reachable = self.level_counts().map(BigUint::from).product::<BigUint>();
        Ok(Check {
            length: Some(&reachable - 1_u32),
            reachable,
            single_path: true,
            tolerance: self.closest_cuts(),
            code: Some(family),
            stats: Stats::default(),
        })
    }
}

/// What one search from the start finds.
pub(super) struct Survey {
    pub(super) length: Option<u64>,
    reachable: u64,
    /// Moves from the positions reached: each edge twice.
    moves: u64,
}

impl Puzzle {
    fn check_by_search(&self, budget: &Budget) -> Result<Check, Error> {
        let Survey { length, reachable, moves } = self.survey(u64::MAX, budget)?;
        let visits_all = length.is_some_and(|length| u128::from(length) + 1 == self.count());
        let mut code = None;
        for family in [Family::Pure, Family::Nested] {
            if visits_all && code.is_none() && self.allows_code(family, budget)? {
                code = Some(family);
            }
        }
        let tolerance = length.map(|length| self.tolerance(length, budget)).transpose()?;
        Ok(Check {
            length: length.map(BigUint::from),
            reachable: reachable.into(),
            // Of three moves from a position two share an angle, and those two close a loop. So a
            // tree of positions is a path.
            single_path: moves == 2 * (reachable - 1),
            tolerance: tolerance.flatten(),
            code,
            stats: budget.stats(),
        })
    }

    /// Whether every step of a family's code is a legal move.
    fn allows_code(&self, family: Family, budget: &Budget) -> Result<bool, Error> {
        let Some(code) = self.code(family) else { return Ok(false) };
        let (mut position, mut meter) = (self.table().start(), budget.meter());
        for step in code.changes().map(as_move) {
            meter.tick().map_err(Error::gave_up)?;
            if !self.gates.allows(position.levels(), step) {
                return Ok(false);
            }
            position.shift(step);
        }
        Ok(true)
    }

    /// Visits every position within `most_moves` of the start.
    pub(super) fn survey(&self, most_moves: u64, budget: &Budget) -> Result<Survey, Error> {
        let limits = budget.limits();
        // The bits may take a quarter of the memory: a long solution needs the rest.
        let is_dense = self.count() <= u128::from(limits.memory_limit()).min(u32::MAX.into());
        let search = Search::new(self, self.table().start()).limits(limits).max_cost(most_moves);
        let goal = self.table().goal();
        if is_dense {
            let (goal, length) = (self.rank(&goal), OnceLock::new());
            let census = search.dense_for_each(|rank, depth| {
                if rank == goal {
                    length.get_or_init(|| u64::from(depth));
                }
            })?;
            // A dense search prunes nothing, so it generates every move.
            let (reachable, moves) = (census.total(), census.stats().generated);
            return Ok(Survey { length: length.into_inner(), reachable, moves });
        }
        let all = search.distances()?;
        let mut survey = Survey { length: all.get(&goal), reachable: 0, moves: 0 };
        let mut meter = budget.meter();
        for (position, _) in all.iter() {
            meter.tick().map_err(Error::gave_up)?;
            survey.reachable += 1;
            survey.moves += self.moves(position).count() as u64;
        }
        Ok(survey)
    }
}
