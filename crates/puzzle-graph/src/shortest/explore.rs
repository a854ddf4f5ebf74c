//! Finds the moves that lie on cheapest paths.

use super::{Label, Link, Parallel, ShortestPaths};
use crate::cost::residue;
use crate::parts::{Halt, NodeId, Open, Queue, Seen, add, add_estimate, order};
use crate::{Cost, Heuristic, Reason, Search, Space};

impl<C: Cost> Label<C> {
    fn new(cost: C, residue: f64) -> Self {
        Self { cost, residue, links: 0..0, is_goal: false, is_useful: false, is_blocked: false }
    }

    fn after(&self, price: C) -> Result<Self, Halt> {
        let cost = add(self.cost, price)?;
        Ok(Self::new(cost, self.residue + residue(self.cost, price, cost)))
    }

    #[allow(clippy::float_cmp, reason = "both sides are exact")]
    fn ties(&self, other: &Self) -> bool {
        self.cost == other.cost
            || C::EPSILON > 0.0
                && self.cost.to_f64() - other.cost.to_f64() == other.residue - self.residue
    }
}

impl<S: Space> ShortestPaths<'_, S> {
    /// Runs A\* past the first goal, keeps each move that is as good as any known, and gives the
    /// goals. It errs towards keeping too much.
    pub(super) fn explore<H: Heuristic<S>>(
        &mut self,
        search: &Search<'_, S>,
        mut is_goal: impl FnMut(&S::State) -> bool,
        heuristic: &H,
    ) -> Result<Vec<NodeId>, Halt> {
        let (space, mut queue, mut goals) = (search.space, Queue::new(), Vec::new());
        let reach = |paths: &mut Self, queue: &mut Queue<_, _, _>, state, label, memo| {
            let Label { cost, residue, .. } = label;
            let node = match paths.store.insert(state, None, label, &mut paths.meter)? {
                Seen::Before(node) if paths.store.data(node).cost <= cost => return Ok(node),
                seen => seen.id(),
            };
            let known = paths.store.data_mut(node);
            (known.cost, known.residue) = (cost, residue);
            let memo = Option::unwrap_or_else(memo, || heuristic.start(paths.store.state(node)));
            if let Some(estimate) = heuristic.value(&memo) {
                let key = add_estimate(cost, estimate)?;
                queue.push(Open { key, cost, node, memo }, &mut paths.meter)?;
            }
            Ok::<_, Halt>(node)
        };
        for start in &search.starts {
            let root =
                reach(self, &mut queue, start.clone(), Label::new(S::Cost::ZERO, 0.0), None)?;
            if root.index() == self.roots.len() {
                self.meter.push(&mut self.roots, root)?;
            }
        }
        let mut most = search.max_cost;
        let is_near = |cost: S::Cost, most| cost <= most || cost.matches(most);
        while let Some(Open { key, cost, node, memo }) = queue.pop(&mut self.meter)?
            && is_near(key, most)
        {
            let (state, label) = (self.store.state(node).clone(), self.store.data(node));
            if cost > label.cost || label.is_goal {
                continue;
            }
            let (here, first) = (Label::new(cost, label.residue), self.link_count()?);
            if is_goal(&state) {
                self.store.data_mut(node).is_goal = true;
                self.meter.push(&mut goals, node)?;
                most = crate::parts::least(most, cost);
                continue;
            }
            self.meter.set_key(key.to_f64());
            self.meter.expand()?;
            for step in space.moves(&state) {
                self.meter.generate()?;
                let label = here.after(space.cost(&state, &step))?;
                let (cost, memo) = (label.cost, heuristic.step(&memo, &state, &step));
                let child =
                    reach(self, &mut queue, space.apply(&state, step.clone()), label, memo)?;
                if child != node && is_near(cost, self.store.data(child).cost) {
                    // The move of a closure holds its state.
                    self.meter.claim(space.heap_bytes(self.store.state(child)))?;
                    self.meter.push(&mut self.links, Link { step, to: Some(child) })?;
                }
            }
            self.store.data_mut(node).links = first..self.link_count()?;
        }
        Ok(goals)
    }

    /// Drops the links and the roots that lie on no cheapest path.
    pub(super) fn prune(
        &mut self,
        mut goals: Vec<NodeId>,
        max_cost: S::Cost,
        parallel: Parallel,
    ) -> Result<(), Halt> {
        let label = |&goal: &NodeId| self.store.data(goal);
        let best = goals.iter().map(label).min_by(|a, b| order(&a.cost, &b.cost));
        let best = best.filter(|best| best.cost <= max_cost);
        self.cost = best.map(|best| best.cost);
        goals.retain(|goal| best.is_some_and(|best| label(goal).ties(best)));

        let ways_in = self.tight_links(parallel)?;
        let mut pending = goals;
        while let Some(node) = pending.pop() {
            self.meter.tick()?;
            if !std::mem::replace(&mut self.store.data_mut(node).is_useful, true) {
                let first = ways_in.partition_point(|way| way.0 < node);
                for way in ways_in[first..].iter().take_while(|way| way.0 == node) {
                    self.meter.push(&mut pending, way.1)?;
                }
            }
        }
        let is_useful = |node: &NodeId| self.store.data(*node).is_useful;
        self.links.iter_mut().for_each(|link| link.to = link.to.filter(is_useful));
        self.roots.retain(is_useful);
        Ok(())
    }

    /// Drops the links that are no cheapest way to their state. It gives the others as (child,
    /// parent), sorted.
    fn tight_links(&mut self, parallel: Parallel) -> Result<Vec<(NodeId, NodeId)>, Halt> {
        let mut ways_in = Vec::new();
        for parent in self.store.ids() {
            self.meter.tick()?;
            let (links, first) = (self.store.data(parent).links.clone(), ways_in.len());
            for link in &mut self.links[links.start as usize..links.end as usize] {
                let Some(child) = link.to.take() else { continue };
                let price = self.store.space.cost(self.store.state(parent), &link.step);
                let (arrival, known) =
                    (self.store.data(parent).after(price)?, self.store.data(child));
                if arrival.ties(known) && !known.is_blocked {
                    link.to = Some(child);
                    self.store.data_mut(child).is_blocked = parallel == Parallel::First;
                    self.meter.push(&mut ways_in, (child, parent))?;
                }
            }
            ways_in[first..].iter().for_each(|way| self.store.data_mut(way.0).is_blocked = false);
        }
        ways_in.sort_unstable();
        Ok(ways_in)
    }

    fn link_count(&self) -> Result<u32, Reason> {
        u32::try_from(self.links.len()).map_err(|_| Reason::MaxMemory)
    }
}
