use std::fmt;
use std::iter::FusedIterator;

use puzzle_graph::parts::{Halt, NodeId, Open, Queue, Seen, Store, add};
use puzzle_graph::{Cost, Error, Heuristic, Meter, Reason, Search, Space, Stats};

/// Every cheapest path that repeats no state, by one A\* search, if the estimate is admissible.
///
/// The search runs on through all ties, and keeps each state's cheapest parents. The paths are then
/// listed lazily. A path ends at the first goal that it meets. Float costs that
/// [match](Cost::matches) count as equal, and paths past the limit on cost are left out.
///
/// ```
/// use puzzle_graph::{Blind, Search, UnitFn};
///
/// let grid = UnitFn::new(|&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)]);
/// let paths = puzzle_strategies::all_shortest_paths(&Search::new(&grid, (0, 0)), |&at| at == (3, 3), &Blind)?;
/// assert_eq!((paths.cost(), paths.count()), (Some(6), 20));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// [`Error::GaveUp`] at a limit; or if a start is foreign, a cost or an estimate is invalid, or a
/// sum overflows.
pub fn all_shortest_paths<'a, S: Space>(
    search: &Search<'a, S>,
    is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ShortestPaths<'a, S>, Error> {
    let mut paths = ShortestPaths {
        store: Store::new(search.space()),
        meter: search.meter()?,
        links: Vec::new(),
        goals: Vec::new(),
        cost: None,
        route: Vec::new(),
    };
    paths.explore(search, is_goal, heuristic).map_err(|halt| halt.into_error(&paths.meter))?;
    Ok(paths)
}

/// The result of [`all_shortest_paths`]: an iterator over the states of each path.
///
/// [`Path::through`](puzzle_graph::Path::through) finds their moves. If the time limit or
/// cancellation stops it, its last item is that error.
#[must_use = "iterators are lazy"]
pub struct ShortestPaths<'a, S: Space> {
    store: Store<'a, S, Label<S::Cost>>,
    meter: Meter,
    links: Vec<Link>,
    goals: Vec<NodeId>,
    cost: Option<S::Cost>,
    /// Backwards from a goal: each node, with its next link to try.
    route: Vec<(NodeId, LinkId)>,
}

/// A place among the links; past their end for none.
type LinkId = u32;

struct Label<C> {
    cost: C,
    /// The first of its cheapest ways in.
    link: LinkId,
    is_on_route: bool,
}

#[derive(Clone, Copy)]
struct Link {
    /// `None` for the way into a start.
    parent: Option<NodeId>,
    next: LinkId,
}

impl<S: Space> ShortestPaths<'_, S> {
    /// What each path costs, if there is any.
    pub fn cost(&self) -> Option<S::Cost> {
        self.cost
    }

    /// What the search has spent.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    fn explore<H: Heuristic<S>>(
        &mut self,
        search: &Search<'_, S>,
        mut is_goal: impl FnMut(&S::State) -> bool,
        heuristic: &H,
    ) -> Result<(), Halt> {
        let (space, mut queue, mut parent) = (search.space(), Queue::new(), None);
        let mut children: Vec<_> =
            search.starts().iter().map(|start| (start.clone(), S::Cost::ZERO, None)).collect();
        loop {
            for (state, cost, memo) in children.drain(..) {
                let Some(node) = self.link(state, cost, parent)? else { continue };
                let memo = memo.unwrap_or_else(|| heuristic.start(self.store.state(node)));
                if let Some(estimate) = heuristic.value(&memo) {
                    queue.push(
                        Open { key: add(cost, estimate)?, cost, node, memo },
                        &mut self.meter,
                    )?;
                }
            }
            let most = self.cost.unwrap_or(search.cost_limit());
            let is_within = |open: &Open<S::Cost, _, _>| open.key <= most || open.key.matches(most);
            let Some(Open { key, cost, node, memo }) =
                queue.pop(&mut self.meter)?.filter(is_within)
            else {
                return Ok(());
            };
            let state = self.store.state(node);
            if cost > self.store.data(node).cost {
                continue;
            }
            if is_goal(state) {
                self.cost.get_or_insert(cost);
                self.meter.push(&mut self.goals, node)?;
                continue;
            }
            self.meter.set_bound(key.to_f64());
            self.meter.expand()?;
            let back = self.store.parent_state(node);
            for step in space.moves(state) {
                let price = space.cost(state, &step);
                let memo = heuristic.step(&memo, state, &step);
                let child = space.apply(state, step);
                // A free move back may lie on a cheapest path that came here another way.
                if back != Some(&child) || price == S::Cost::ZERO {
                    self.meter.generate()?;
                    self.meter.push(&mut children, (child, add(cost, price)?, memo))?;
                }
            }
            parent = Some(node);
        }
    }

    /// Records a way to `state` unless a cheaper one is known. Gives the node if all known ones
    /// cost more.
    #[inline(always)]
    fn link(
        &mut self,
        state: S::State,
        cost: S::Cost,
        parent: Option<NodeId>,
    ) -> Result<Option<NodeId>, Reason> {
        let link = LinkId::try_from(self.links.len() + 1).map_err(|_| Reason::MaxMemory)? - 1;
        let label = || Label { cost, link, is_on_route: false };
        let (better, next) = match self.store.insert(state, parent, label(), &mut self.meter)? {
            Seen::New(id) => (Some(id), LinkId::MAX),
            Seen::Before(id) => {
                let old = self.store.data_mut(id);
                if cost.matches(old.cost) {
                    // Parallel moves come one after the other.
                    if self.links[old.link as usize].parent == parent {
                        return Ok(None);
                    }
                    (None, std::mem::replace(&mut old.link, link))
                } else if cost < old.cost {
                    *old = label();
                    self.store.set_parent(id, parent);
                    (Some(id), LinkId::MAX)
                } else {
                    return Ok(None);
                }
            }
        };
        self.meter.push(&mut self.links, Link { parent, next })?;
        Ok(better)
    }

    fn advance(&mut self) -> Result<Option<Vec<S::State>>, Reason> {
        loop {
            self.meter.tick()?;
            let earlier = match self.route.last_mut() {
                None if self.goals.is_empty() => return Ok(None),
                None => self.goals.pop(),
                Some((node, link)) => {
                    let Some(&Link { parent, next }) = self.links.get(*link as usize) else {
                        self.store.data_mut(*node).is_on_route = false;
                        self.route.pop();
                        continue;
                    };
                    *link = next;
                    parent
                }
            };
            let Some(node) = earlier else {
                let states = self.route.iter().rev().map(|&(node, _)| self.store.state(node));
                return Ok(Some(states.cloned().collect()));
            };
            let label = self.store.data_mut(node);
            if !std::mem::replace(&mut label.is_on_route, true) {
                self.meter.push(&mut self.route, (node, label.link))?;
            }
        }
    }
}

impl<S: Space> Iterator for ShortestPaths<'_, S> {
    type Item = Result<Vec<S::State>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.advance().map_err(|reason| {
            self.goals.clear();
            self.route.clear();
            Error::GaveUp { reason, stats: self.stats() }
        });
        next.transpose()
    }
}

impl<S: Space> FusedIterator for ShortestPaths<'_, S> {}

impl<S: Space> fmt::Debug for ShortestPaths<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").field("cost", &self.cost).finish_non_exhaustive()
    }
}
