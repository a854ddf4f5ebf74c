use std::cmp::Ordering;
use std::collections::BinaryHeap;

use puzzle_graph::parts::{Halt, Open, Queue, add, order};
use puzzle_graph::{Cost, Error, Heuristic, Meter, Path, PathOf, Search, Space};

use crate::forward::{Node, Tree};

/// Yen's algorithm (1971), in Lawler's form: the paths from a start to a goal that repeat no state,
/// cheapest first, if the estimate is admissible. Take `k` of them for the *k* shortest.
///
/// A path ends at the first goal that it meets, and joins two states by their cheapest move. Each
/// costs one A\* search for each move of the path before it. The limits cover all of them, and
/// paths past the limit on cost are left out. If another limit or an invalid cost stops the
/// iterator, its last item is that error.
///
/// ```
/// use puzzle_graph::{Blind, Search, WeightedFn};
///
/// let coins = WeightedFn::new(|&sum: &u32| [(sum + 1, 2), (sum + 2, 3)].into_iter().filter(|to| to.0 <= 3));
/// let search = Search::new(&coins, 0);
/// let costs = puzzle_strategies::yen(&search, |&sum| sum == 3, &Blind).map(|path| Ok(path?.cost()));
/// assert_eq!(costs.collect::<Result<Vec<_>, puzzle_graph::Error>>(), Ok(vec![5, 5, 6]));
/// ```
pub fn yen<'a, S: Space>(
    search: &'a Search<'a, S>,
    is_goal: impl FnMut(&S::State) -> bool + 'a,
    heuristic: &'a impl Heuristic<S>,
) -> impl Iterator<Item = Result<PathOf<S>, Error>> + 'a {
    let meter = if heuristic.is_admissible() { search.meter() } else { Err(Error::Inadmissible) };
    let mut running = Some(meter.map(|meter| Yen {
        search,
        is_goal,
        heuristic,
        meter,
        candidates: BinaryHeap::new(),
        last: None,
    }));
    std::iter::from_fn(move || {
        let next = match running.as_mut()? {
            Ok(yen) => yen.next().map_err(|halt| halt.into_error(&yen.meter)),
            Err(error) => Err(error.clone()),
        };
        if !matches!(next, Ok(Some(_))) {
            running = None;
        }
        next.transpose()
    })
}

/// The cheapest of the paths that begin with its first `shared` states, and do not go on from
/// there to a `banned` one.
struct Candidate<S: Space> {
    states: Vec<S::State>,
    prices: Vec<Option<S::Cost>>,
    cost: S::Cost,
    shared: usize,
    banned: Vec<S::State>,
}

/// The cheaper is the greater, and so leaves the heap first.
impl<S: Space> Ord for Candidate<S> {
    fn cmp(&self, other: &Self) -> Ordering {
        order(&other.cost, &self.cost)
    }
}

impl<S: Space> PartialOrd for Candidate<S> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S: Space> PartialEq for Candidate<S> {
    fn eq(&self, other: &Self) -> bool {
        self.cost == other.cost
    }
}

impl<S: Space> Eq for Candidate<S> {}

struct Yen<'a, S: Space, G, H> {
    search: &'a Search<'a, S>,
    is_goal: G,
    heuristic: &'a H,
    meter: Meter,
    /// Their sets of paths are disjoint, and hold all that were not given yet.
    candidates: BinaryHeap<Candidate<S>>,
    /// The path given last, whose set is split only if another is asked for.
    last: Option<(PathOf<S>, usize, Vec<S::State>)>,
}

impl<S: Space, G: FnMut(&S::State) -> bool, H: Heuristic<S>> Yen<'_, S, G, H> {
    fn next(&mut self) -> Result<Option<PathOf<S>>, Halt> {
        let space = self.search.space();
        if let Some((path, shared, mut banned)) = self.last.take() {
            let (states, mut cost) = (path.states(), S::Cost::ZERO);
            let price = |(from, step)| space.cost(from, step);
            let prices: Vec<_> = states.iter().zip(path.moves()).map(price).collect();
            for at in 0..states.len() {
                if at >= 2 {
                    cost = add(cost, prices[at - 2])?;
                }
                if at >= shared {
                    banned.push(states[at].clone());
                    self.add_candidate(&states[..at], &prices, cost, std::mem::take(&mut banned))?;
                }
            }
        } else {
            self.add_candidate(&[], &[], S::Cost::ZERO, Vec::new())?;
        }
        let Some(Candidate { states, prices, shared, banned, .. }) = self.candidates.pop() else {
            return Ok(None);
        };
        let path = Path::retrace(space, states, &prices)?;
        self.last = Some((path.clone(), shared, banned));
        Ok(Some(path))
    }

    /// Runs A\* from the end of `prefix`, which has this cost and moves of these prices.
    fn add_candidate(
        &mut self,
        prefix: &[S::State],
        prices: &[S::Cost],
        cost: S::Cost,
        banned: Vec<S::State>,
    ) -> Result<(), Halt> {
        let mut tree = Tree::new(self.search, self.heuristic, self.meter.fork());
        let mut roots = Vec::new();
        if let Some((spur, earlier)) = prefix.split_last() {
            // At no cost, so that the search never finds a better way to them.
            let mut from = None;
            for (state, &price) in earlier.iter().zip(prices) {
                tree.meter.tick()?;
                let node = tree.store.relax(state.clone(), S::Cost::ZERO, from, &mut tree.meter)?;
                from = node.map(|node| (node, price));
            }
            roots.extend(tree.reach(spur.clone(), cost, None, from)?);
        } else {
            for start in self.search.starts().iter().filter(|start| !banned.contains(start)) {
                roots.extend(tree.reach(start.clone(), cost, None, None)?);
            }
        }
        let mut queue = Queue::new();
        let entry = |Node { id, cost, total, memo }| Open { key: total, cost, node: id, memo };
        roots.into_iter().try_for_each(|root| queue.push(entry(root), &mut tree.meter))?;
        let mut at_spur = !prefix.is_empty();
        while let Some(Open { key: total, cost, node: id, memo }) = queue.pop(&mut tree.meter)? {
            if !tree.is_current(id, cost) {
                continue;
            }
            if (self.is_goal)(tree.store.state(id)) {
                let (states, prices) = (tree.store.states_to(id), tree.store.prices_to(id));
                return self.keep(Candidate { states, prices, cost, shared: prefix.len(), banned });
            }
            let banned = if std::mem::take(&mut at_spur) { &banned[..] } else { &[] };
            tree.expand(
                &Node { id, cost, total, memo },
                |child| !banned.contains(child),
                |child, tree| Ok(queue.push(entry(child), &mut tree.meter)?),
            )?;
        }
        Ok(())
    }

    fn keep(&mut self, candidate: Candidate<S>) -> Result<(), Halt> {
        // The claim outlasts the candidate, and so covers the path that the caller keeps.
        let step = size_of::<S::State>() + size_of::<S::Move>();
        let bytes = |state| step + 2 * self.search.space().heap_bytes(state);
        let states: usize = candidate.states.iter().chain(&candidate.banned).map(bytes).sum();
        self.meter.claim(2 * size_of_val(&candidate) + states)?;
        self.candidates.push(candidate);
        Ok(())
    }
}
