use ahash::RandomState;
use hashbrown::HashSet;
use puzzle_graph::parts::{Halt, add, add_estimate, greatest, least, settle_rounding};
use puzzle_graph::{Cost, Error, Heuristic, Meter, Path, Reason, ReportOf, Search, Space, Trail};

/// Recursive best-first search (Korf, 1993): the cheapest path, if the estimate is admissible, in
/// memory linear in its length.
///
/// It leaves a subtree as soon as another looks better, and remembers only the value at which to
/// come back. Like IDA\*, it suits few distinct costs, tries [`Space::pruned_moves`] and heeds
/// [`Space::CHECK_CYCLES`]. Ties go to the earlier move. If it gives up, the most promising path is
/// the one that it was on.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 4)]);
/// let estimate = EstimateFn(|&n: &u32| 6_u32.saturating_sub(n));
/// let report = puzzle_strategies::rbfs(&Search::new(&steps, 0), |&n| n == 6, &estimate)?;
/// assert_eq!(report.solution().unwrap().cost(), 6);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If a start is foreign, a cost or an estimate is invalid, or a sum overflows.
pub fn rbfs<S: Space>(
    search: &Search<'_, S>,
    mut is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let mut rbfs = Rbfs {
        space: search.space(),
        heuristic,
        meter: search.meter()?,
        nodes: Vec::new(),
        calls: Vec::new(),
        on_path: HashSet::with_hasher(RandomState::with_seeds(1, 2, 3, 4)),
        lower_bound: S::Cost::ZERO,
    };
    let path = |rbfs: &Rbfs<'_, S, _>| {
        let nodes = rbfs.calls.iter().map(|call| &rbfs.nodes[call.node]);
        let (states, prices): (_, Vec<_>) =
            nodes.map(|at| (at.state.clone(), Some(at.price))).unzip();
        Path::retrace(search.space(), states, &prices)
    };
    let mut best = None;
    let ended = rbfs.run(search, &mut is_goal).and_then(|is_found| {
        if !is_found {
            return Ok(());
        }
        let (best, proven) = (best.insert(path(&rbfs)?), &mut rbfs.lower_bound);
        settle_rounding(search, best, proven, &mut is_goal, heuristic, &mut rbfs.meter)
    });
    let report = search.report_best(ended, best, rbfs.lower_bound, &rbfs.meter)?;
    Ok(report.with_most_promising(|| path(&rbfs).ok()).proven_if(heuristic.is_admissible()))
}

struct Node<S: Space, Memo> {
    state: S::State,
    memo: Memo,
    cost: S::Cost,
    /// The cost of the move to it.
    price: S::Cost,
    trail: Trail,
    /// No solution below the node costs less. `None` if there is none.
    value: Option<S::Cost>,
}

/// A level of the recursion, which is kept on the heap so that no depth overflows the stack.
struct Call<C> {
    node: usize,
    /// Where its children begin among the nodes.
    children: usize,
    /// The value of the best alternative.
    bound: C,
}

struct Rbfs<'a, S: Space, H: Heuristic<S>> {
    space: &'a S,
    heuristic: &'a H,
    meter: Meter,
    /// The starts, and then the children of each call in turn.
    nodes: Vec<Node<S, H::Memo>>,
    calls: Vec<Call<S::Cost>>,
    on_path: HashSet<S::State, RandomState>,
    lower_bound: S::Cost,
}

impl<S: Space, H: Heuristic<S>> Rbfs<'_, S, H> {
    /// Tells whether there is a solution, and leaves the calls on the path to it.
    fn run(
        &mut self,
        search: &Search<'_, S>,
        mut is_goal: impl FnMut(&S::State) -> bool,
    ) -> Result<bool, Halt> {
        for start in search.starts() {
            self.add_node(start.clone(), None, [S::Cost::ZERO; 2], Trail::START, S::Cost::ZERO)?;
        }
        loop {
            let (first, bound) = self
                .calls
                .last()
                .map_or((0, search.cost_limit()), |call| (call.children, call.bound));
            let (best, alternative) = self.best_from(first);
            match best {
                Some((node, value))
                    if value <= least(bound.plus_rounding(), search.cost_limit()) =>
                {
                    self.lower_bound = greatest(self.lower_bound, least(value, bound));
                    let (children, bound) = (self.nodes.len(), least(bound, alternative));
                    self.meter.push(&mut self.calls, Call { node, children, bound })?;
                    if is_goal(&self.nodes[node].state) {
                        return Ok(true);
                    }
                    self.expand(node, value)?;
                }
                _ => match (self.calls.pop(), best) {
                    (Some(call), _) => self.back_up(&call, best.map(|(_, value)| value)),
                    (None, None) => return Ok(false),
                    (None, Some((_, value))) => {
                        self.lower_bound = value;
                        return Err(Reason::MaxCost.into());
                    }
                },
            }
        }
    }

    /// The node with the least value from `first` on, and the least value of the others.
    #[inline]
    fn best_from(&self, first: usize) -> (Option<(usize, S::Cost)>, S::Cost) {
        let (mut best, mut alternative) = (None, S::Cost::MAX);
        for (at, node) in (first..).zip(&self.nodes[first..]) {
            match (node.value, best) {
                (None, _) => {}
                (Some(value), Some((_, lowest))) if value >= lowest => {
                    alternative = least(alternative, value);
                }
                (Some(value), _) => {
                    alternative = best.replace((at, value)).map_or(alternative, |(_, old)| old);
                }
            }
        }
        (best, alternative)
    }

    fn expand(&mut self, node: usize, value: S::Cost) -> Result<(), Halt> {
        self.meter.set_key(value.to_f64());
        self.meter.expand()?;
        let Node { state, memo, cost, trail, .. } = &self.nodes[node];
        let (state, memo, cost, trail) = (state.clone(), memo.clone(), *cost, *trail);
        if S::CHECK_CYCLES {
            self.meter.claim(self.path_bytes(&state))?;
            self.on_path.insert(state.clone());
        }
        let back = self.calls.iter().nth_back(1).map(|call| call.node).filter(|_| S::CHECK_CYCLES);
        for (step, trail) in self.space.pruned_moves(&state, trail) {
            let price = self.space.cost(&state, &step);
            let memo = self.heuristic.step(&memo, &state, &step);
            let child = self.space.apply(&state, step);
            if back.is_some_and(|back| self.nodes[back].state == child) && price >= S::Cost::ZERO {
                continue;
            }
            self.meter.generate()?;
            let cost = add(cost, price)?;
            if !(S::CHECK_CYCLES && self.on_path.contains(&child)) {
                self.add_node(child, memo, [cost, price], trail, value)?;
            }
        }
        self.meter.hold(self.nodes.len());
        Ok(())
    }

    /// A node's value is at least its parent's, which may have been backed up from this subtree.
    #[inline]
    fn add_node(
        &mut self,
        state: S::State,
        memo: Option<H::Memo>,
        [cost, price]: [S::Cost; 2],
        trail: Trail,
        inherited: S::Cost,
    ) -> Result<(), Halt> {
        let memo = memo.unwrap_or_else(|| self.heuristic.start(&state));
        let Some(estimate) = self.heuristic.value(&memo) else { return Ok(()) };
        let value = Some(greatest(inherited, add_estimate(cost, estimate)?));
        self.meter.claim(self.space.heap_bytes(&state))?;
        Ok(self.meter.push(&mut self.nodes, Node { state, memo, cost, price, trail, value })?)
    }

    fn back_up(&mut self, call: &Call<S::Cost>, value: Option<S::Cost>) {
        let children = self.nodes.drain(call.children..);
        self.meter.release(children.map(|child| self.space.heap_bytes(&child.state)).sum());
        self.nodes[call.node].value = value;
        if S::CHECK_CYCLES {
            let state = &self.nodes[call.node].state;
            self.on_path.remove(state);
            self.meter.release(self.path_bytes(state));
        }
    }

    /// A state in the set, with the slack of a table that has just doubled.
    fn path_bytes(&self, state: &S::State) -> usize {
        3 * size_of::<S::State>() + self.space.heap_bytes(state)
    }
}
