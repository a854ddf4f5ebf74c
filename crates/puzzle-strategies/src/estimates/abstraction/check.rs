//! Looks for proof that a function is no abstraction. Only a search of every state could prove that it
//! is one.

use std::hash::Hash;

use ahash::RandomState;
use hashbrown::HashMap;
use puzzle_graph::{Cost, Limits, Reversible, Search, Space, WeightedFn};

use super::AbstractionError;
use super::backwards::{Backwards, Keyed};

impl<S, F, G, Key> Backwards<'_, S, F, G>
where
    S: Reversible,
    F: Fn(&S::State) -> Key,
    G: Fn(&S::State, &S::State) -> Option<S::Cost>,
    Key: Clone + Eq + Hash,
{
    /// Compares the table with the true costs of the states nearest the goals: in a small space, of
    /// all. A limit only ends the comparison.
    pub(super) fn check_nearest(
        &self,
        goals: &[Keyed<Key, S::State>],
        distances: &HashMap<Key, S::Cost, RandomState>,
        limits: Limits,
    ) -> Result<(), AbstractionError> {
        const NODES: u64 = 1 << 18;
        let reversed = WeightedFn::new(|state: &S::State| {
            let priced = |earlier| (self.cost_between)(&earlier, state).map(|cost| (earlier, cost));
            self.space.predecessors(state).filter_map(priced).collect::<Vec<_>>()
        });
        let search = Search::from_starts(&reversed, goals.iter().map(|goal| goal.state.clone()));
        for reached in search.limits(limits.max_nodes(NODES)).dijkstra_reach().map_while(Result::ok)
        {
            let found = distances.get(&(self.abstraction)(&reached.state));
            if found.is_some_and(|&found| found > reached.cost && !found.matches(reached.cost)) {
                return Err(AbstractionError::Inconsistent);
            }
        }
        Ok(())
    }

    /// Walks backwards from the goals at random, and checks consistency on every move into the
    /// states that it passes. It tells whether every move out of them leads to a known key.
    pub(super) fn check_sample(
        &self,
        goals: &[Keyed<Key, S::State>],
        distances: &HashMap<Key, S::Cost, RandomState>,
    ) -> Result<bool, AbstractionError> {
        const WALKS: usize = 16;
        const STEPS: usize = 128;
        // Knuth's 64-bit linear congruential generator, so that the verdict is the same everywhere.
        let mut seed = 0_u64;
        let mut below = |count: usize| {
            seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
            ((seed >> 33) as usize).checked_rem(count)
        };
        let distance =
            |key: &Key| distances.get(key).copied().ok_or(AbstractionError::Inconsistent);
        let mut is_closed = true;
        for _ in 0..WALKS {
            let Some(goal) = below(goals.len()) else { break };
            let mut here = goals[goal].clone();
            for _ in 0..STEPS {
                is_closed &= self.space.moves(&here.state).all(|step| {
                    distances.contains_key(&self.keyed(self.space.apply(&here.state, step)).key)
                });
                let mut earlier: Vec<_> = self.moves(&here).collect();
                for (before, cost) in &earlier {
                    let (found, most) = (distance(&before.key)?, distance(&here.key)?.plus(*cost)?);
                    if found > most && !found.matches(most) {
                        return Err(AbstractionError::Inconsistent);
                    }
                }
                let Some(next) = below(earlier.len()) else { break };
                here = earlier.swap_remove(next).0;
            }
        }
        Ok(is_closed)
    }
}
