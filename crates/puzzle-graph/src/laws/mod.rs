//! Checks that a space and its heuristics keep the promises that searches rely on.

mod strategy;

use std::collections::BTreeMap;
use std::fmt::Debug;

use crate::parts::{HASHER, add_estimate, greatest};
use crate::{
    Block, Cost, Distances, Error, Heuristic, Ranked, Reversible, Search, Space, Trail, WeightedFn,
};

/// A checker for tests. It visits every state that a search can reach, so keep the space small.
///
/// Each check takes time near-linear in the moves, and names a state that breaks its law.
///
/// ```
/// use puzzle_graph::{EstimateFn, Laws, Search, UnitFn};
///
/// let ring = UnitFn::new(|&n: &usize| [(n + 1) % 10, (n + 9) % 10]);
/// let laws = Laws::new(&Search::new(&ring, 0))?;
/// laws.admissible(&EstimateFn(|&n: &usize| n.min(10 - n)), |&n| n == 0)?;
/// assert!(laws.admissible(&EstimateFn(|&n: &usize| n), |&n| n == 0).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Laws<'a, S: Space> {
    space: &'a S,
    starts: Vec<S::State>,
    distances: Distances<'a, S>,
    limits: crate::Limits,
}

impl<S: Space> Debug for Laws<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Laws").field("distances", &self.distances).finish_non_exhaustive()
    }
}

/// Why a check of [`Laws`] failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// A state breaks the law.
    #[error("at {state}: {fault}")]
    Broken {
        /// The state, as `Debug` prints it.
        state: String,
        /// What is wrong there.
        fault: String,
    },
    /// The check's own search failed.
    #[error(transparent)]
    Search(#[from] Error),
}

fn require(
    holds: bool,
    state: &impl Debug,
    fault: impl FnOnce() -> String,
) -> Result<(), Violation> {
    if holds {
        Ok(())
    } else {
        Err(Violation::Broken { state: format!("{state:?}"), fault: fault() })
    }
}

fn at_most<C: Cost>(a: C, b: C) -> bool {
    a <= b || a.matches(b)
}

#[allow(
    clippy::missing_errors_doc,
    reason = "each check fails with the violation that it describes"
)]
impl<'a, S: Space<State: Debug>> Laws<'a, S> {
    /// Lists the states that `search` reaches within its limits, and checks what the space promises
    /// in [`Space::has_unit_costs`] and [`Space::least_move_cost`].
    pub fn new(search: &Search<'a, S>) -> Result<Self, Violation> {
        let search = search.clone().max_cost(S::Cost::MAX);
        let distances = search.distances()?;
        let laws =
            Self { space: search.space, starts: search.starts, distances, limits: search.limits };
        for (state, _, _, cost) in laws.edges().filter(|_| laws.space.has_unit_costs()) {
            require(cost == S::Cost::ONE, state, || format!("a move costs {cost:?}, not 1"))?;
        }
        let least = laws.space.least_move_cost();
        for (state, _, _, cost) in laws.edges() {
            require(cost >= least, state, || format!("a move costs {cost:?}, below {least:?}"))?;
        }
        Ok(laws)
    }

    /// Checks that ranks are below the count and lead back to their states, and that
    /// [`Ranked::successor_ranks`] and [`Ranked::successor_blocks`] agree with the moves.
    pub fn ranks(&self) -> Result<(), Violation>
    where
        S: Ranked,
    {
        let mut blocks = BTreeMap::new();
        for state in self.states() {
            let rank = self.space.rank(state);
            require(u128::from(rank) < self.space.count(), state, || {
                format!("rank {rank} is not below the count")
            })?;
            let back = self.space.unrank(rank);
            require(back == *state, state, || format!("rank {rank} leads back to {back:?}"))?;
            let mut expected: Vec<_> = self
                .children(state)
                .map(|(_, child, cost)| (self.space.rank(&child), cost))
                .collect();
            let mut given = Vec::new();
            self.space.successor_ranks(rank, |child, cost| given.push((child, cost)));
            require_same(given, &mut expected, state, "the successor ranks")?;

            // Each block is tried as it grows, so with few members and with many.
            let Block { index, members } = Block::of(rank);
            let (block, all) =
                blocks.entry(index).or_insert((Block { index, members }, Vec::new()));
            block.members |= members;
            all.extend(expected);
            let mut given = Vec::new();
            self.space.successor_blocks(*block, |children, cost| {
                given.extend(children.ranks().map(|child| (child, cost)));
            });
            require_same(given, all, state, "the successors of its block")?;
        }
        Ok(())
    }

    /// Checks that every predecessor has a move to its state at the stated cost, and that none is missing.
    pub fn predecessors(&self) -> Result<(), Violation>
    where
        S: Reversible,
    {
        for (state, _, child, _) in self.edges() {
            let listed = self.space.predecessors(&child).any(|earlier| earlier == *state);
            require(listed, &child, || format!("the predecessor {state:?} is missing"))?;
        }
        for state in self.states() {
            for (earlier, cost) in self.space.predecessors_with_costs(state) {
                let is_own = |(_, child, own)| child == *state && Some(own) == cost;
                require(cost.is_none() || self.children(&earlier).any(is_own), state, || {
                    format!("no move from {earlier:?} to it costs {cost:?}")
                })?;
            }
            for earlier in self.space.predecessors(state) {
                let leads_here = self.children(&earlier).any(|(_, child, _)| child == *state);
                require(leads_here, state, || format!("{earlier:?} has no move to it"))?;
            }
        }
        Ok(())
    }

    /// Checks that the pruned moves are real ones, and reach every state from the starts as
    /// cheaply as all moves do.
    pub fn pruning(&self) -> Result<(), Violation> {
        let pruned = WeightedFn::new(|(state, trail): &(S::State, Trail)| {
            let child = |(step, trail)| {
                let cost = self.space.cost(state, &step);
                ((self.space.apply(state, step), trail), cost)
            };
            self.space.pruned_moves(state, *trail).map(child).collect::<Vec<_>>()
        });
        let starts = self.starts.iter().map(|start| (start.clone(), Trail::START));
        let reached =
            Search::from_starts(&pruned, starts).limits(self.limits.clone()).distances()?;
        let mut as_cheap = hashbrown::HashSet::with_hasher(HASHER);
        for ((state, _), cost) in reached.iter() {
            let distance = self.distances.get(state).filter(|&distance| at_most(distance, cost));
            require(distance.is_some(), state, || "a pruned move is not one of the moves".into())?;
            if distance.is_some_and(|distance| distance.matches(cost)) {
                as_cheap.insert(state);
            }
        }
        self.states().try_for_each(|state| {
            require(as_cheap.contains(state), state, || {
                "pruning loses every cheapest path to it".into()
            })
        })
    }

    /// Checks that stepping gives the same estimate as starting afresh: after every single move,
    /// and after the whole path from a start, alone and in a batch. No [glance](Heuristic::glance) may give more.
    pub fn incremental<H: Heuristic<S>>(&self, heuristic: &H) -> Result<(), Violation> {
        let mut memos = hashbrown::HashMap::with_hasher(HASHER);
        for state in self.states() {
            let carried = memos.remove(state).unwrap_or_else(|| heuristic.start(state));
            for memo in [heuristic.start(state), carried] {
                for (step, child, cost) in self.children(state) {
                    let (glance, fresh) =
                        (heuristic.glance(&memo, state, &step), estimate(heuristic, &child));
                    require(fresh.is_none_or(|fresh| at_most(glance, fresh)), &child, || {
                        format!("a glance from {state:?} gives {glance:?}, above {fresh:?}")
                    })?;
                    // Rounding is in proportion to what was subtracted, though the result be zero.
                    let before = estimate(heuristic, state).unwrap_or(S::Cost::ZERO);
                    let shifted = |value: Option<S::Cost>| {
                        add_estimate(add_estimate(cost, before).ok()?, value?).ok()
                    };
                    let is_fresh = |value| {
                        value == fresh
                            || shifted(value).zip(shifted(fresh)).is_some_and(|(a, b)| a.matches(b))
                    };
                    if let Some(begun) = heuristic.begin_step(&memo, state, &step) {
                        let mut batch = [begun];
                        heuristic.finish_steps(&mut batch);
                        let value = heuristic.value(&batch[0]);
                        require(is_fresh(value), &child, || {
                            format!("a batch from {state:?} estimates {value:?}, not {fresh:?}")
                        })?;
                    }
                    let Some(stepped) = heuristic.step(&memo, state, &step) else { continue };
                    let value = heuristic.value(&stepped);
                    require(is_fresh(value), &child, || {
                        format!("stepping from {state:?} estimates {value:?}, not {fresh:?}")
                    })?;
                    memos.insert(child, stepped);
                }
            }
        }
        Ok(())
    }

    /// Checks that no estimate passes the true cost to a goal, and that no dead end has a way to one.
    pub fn admissible(
        &self,
        heuristic: &impl Heuristic<S>,
        mut is_goal: impl FnMut(&S::State) -> bool,
    ) -> Result<(), Violation> {
        let mut into = hashbrown::HashMap::<_, Vec<_>, _>::with_hasher(HASHER);
        for (state, _, child, cost) in self.edges() {
            into.entry(child).or_default().push((state, cost));
        }
        let backwards =
            WeightedFn::new(|state: &&S::State| into.get(*state).into_iter().flatten().copied());
        let goals = self.states().filter(|state| is_goal(state));
        for (state, cost) in
            Search::from_starts(&backwards, goals).limits(self.limits.clone()).distances()?.iter()
        {
            let value = estimate(heuristic, state);
            let holds = value.is_some_and(|value| at_most(value, cost));
            require(holds, state, || {
                format!("the estimate is {value:?}, but a goal costs {cost:?}")
            })?;
        }
        Ok(())
    }

    /// Checks that no move lowers the estimate by more than its cost.
    pub fn consistent(&self, heuristic: &impl Heuristic<S>) -> Result<(), Violation> {
        for (state, _, child, cost) in self.edges() {
            let Some(after) = estimate(heuristic, &child) else { continue };
            let (before, most) =
                (estimate(heuristic, state), cost.plus(greatest(after, S::Cost::ZERO))?);
            require(before.is_some_and(|before| at_most(before, most)), state, || {
                format!(
                    "the estimate falls from {before:?} to {after:?} on a move that costs {cost:?}"
                )
            })?;
        }
        Ok(())
    }

    fn states(&self) -> impl Iterator<Item = &S::State> {
        self.distances.iter().map(|(state, _)| state)
    }

    fn children(&self, state: &S::State) -> impl Iterator<Item = (S::Move, S::State, S::Cost)> {
        self.space.moves(state).map(move |step| {
            let cost = self.space.cost(state, &step);
            (step.clone(), self.space.apply(state, step), cost)
        })
    }

    fn edges(&self) -> impl Iterator<Item = (&S::State, S::Move, S::State, S::Cost)> {
        self.states().flat_map(|state| {
            self.children(state).map(move |(step, child, cost)| (state, step, child, cost))
        })
    }
}

fn estimate<S: Space>(heuristic: &impl Heuristic<S>, state: &S::State) -> Option<S::Cost> {
    heuristic.value(&heuristic.start(state))
}

fn require_same<C: Cost>(
    mut given: Vec<(u64, C)>,
    expected: &mut [(u64, C)],
    state: &impl Debug,
    what: &str,
) -> Result<(), Violation> {
    for list in [&mut given[..], expected] {
        list.sort_by(|a, b| a.0.cmp(&b.0).then(crate::parts::order(&a.1, &b.1)));
    }
    require(given == expected, state, || format!("{what} are {given:?}, not {expected:?}"))
}
