//! The space that a table is searched in.

use std::hash::{Hash, Hasher};

use puzzle_graph::{Reversible, Space};

/// A key, with one state that stands for all that have it.
#[derive(Clone)]
pub(super) struct Keyed<Key, State> {
    pub(super) key: Key,
    pub(super) state: State,
}

impl<Key: Eq, State> PartialEq for Keyed<Key, State> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<Key: Eq, State> Eq for Keyed<Key, State> {}

impl<Key: Hash, State> Hash for Keyed<Key, State> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

/// The space of keys, with every move reversed.
pub(super) struct Backwards<'a, S, F, G> {
    pub(super) space: &'a S,
    pub(super) abstraction: F,
    pub(super) cost_between: G,
}

impl<S, F, G, Key> Backwards<'_, S, F, G>
where
    S: Reversible,
    F: Fn(&S::State) -> Key,
    G: Fn(&S::State, &S::State) -> Option<S::Cost>,
    Key: Clone + Eq + Hash,
{
    pub(super) fn keyed(&self, state: S::State) -> Keyed<Key, S::State> {
        Keyed { key: (self.abstraction)(&state), state }
    }
}

impl<S, F, G, Key> Space for Backwards<'_, S, F, G>
where
    S: Reversible,
    F: Fn(&S::State) -> Key,
    G: Fn(&S::State, &S::State) -> Option<S::Cost>,
    Key: Clone + Eq + Hash,
{
    type State = Keyed<Key, S::State>;
    type Move = (Self::State, S::Cost);
    type Cost = S::Cost;

    fn moves(&self, node: &Self::State) -> impl Iterator<Item = Self::Move> {
        self.space.predecessors(&node.state).filter_map(|earlier| {
            let cost = (self.cost_between)(&earlier, &node.state)?;
            Some((self.keyed(earlier), cost))
        })
    }

    fn apply(&self, _: &Self::State, (earlier, _): Self::Move) -> Self::State {
        earlier
    }

    fn cost(&self, _: &Self::State, (_, cost): &Self::Move) -> S::Cost {
        *cost
    }

    fn contains(&self, node: &Self::State) -> bool {
        self.space.contains(&node.state)
    }

    /// A key that owns memory is taken to own as much as its state.
    fn heap_bytes(&self, node: &Self::State) -> usize {
        let state = self.space.heap_bytes(&node.state);
        state + if std::mem::needs_drop::<Key>() { state.max(size_of::<S::State>()) } else { 0 }
    }
}
