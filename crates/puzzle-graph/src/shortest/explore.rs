//! Finds the moves that lie on cheapest paths.

use super::{Label, Link, Parallel, ShortestPaths};
use crate::cost::residue;
use crate::parts::{Halt, NodeId, Open, Queue, Seen, add, add_estimate, least, order};
use crate::{Cost, Heuristic, Reason, Search, Space};

impl<C: Cost> Label<C> {
    fn new(cost: C, residue: f64) -> Self {
        Self {
            cost,
            residue,
            links: 0..0,
            way_in: u32::MAX,
            is_goal: false,
            is_useful: false,
            is_blocked: false,
        }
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
        let reach = |paths: &mut Self, queue: &mut Queue<_, _, _>, state, label, from, memo| {
            let Label { cost, residue, .. } = label;
            let node = match paths.store.insert(state, from, label, &mut paths.meter)? {
                Seen::Before(node) if paths.store.data(node).cost <= cost => return Ok(node),
                seen => seen.id(),
            };
            paths.store.set_parent(node, from);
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
                reach(self, &mut queue, start.clone(), Label::new(S::Cost::ZERO, 0.0), None, None)?;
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
                most = least(most, cost);
                continue;
            }
            self.meter.set_key(key.to_f64());
            self.meter.expand()?;
            let back = self.store.parent(node);
            for step in space.moves(&state) {
                let (price, child) = (space.cost(&state, &step), space.apply(&state, step.clone()));
                // A free move back may lie on a cheapest path that came here another way.
                if price > S::Cost::ZERO
                    && back.is_some_and(|back| *self.store.state(back) == child)
                {
                    continue;
                }
                self.meter.generate()?;
                let label = here.after(price)?;
                let (cost, memo) = (label.cost, heuristic.step(&memo, &state, &step));
                let child = reach(self, &mut queue, child, label, Some(node), memo)?;
                if child != node && is_near(cost, self.store.data(child).cost) {
                    // The move of a closure holds its state.
                    self.meter.claim(space.heap_bytes(self.store.state(child)))?;
                    let at = self.link_count()?;
                    let earlier = std::mem::replace(&mut self.store.data_mut(child).way_in, at);
                    self.meter
                        .push(&mut self.links, Link { step, from: node, earlier, to: None })?;
                }
            }
            self.store.data_mut(node).links = first..self.link_count()?;
        }
        Ok(goals)
    }

    /// Goes back from the cheapest goals, and marks the links and the nodes that lead to them.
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

        let mut pending = goals;
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut self.store.data_mut(node).is_useful, true) {
                self.mark_ways_in(node, parallel, &mut pending)?;
            }
        }
        self.roots.retain(|&root| self.store.data(root).is_useful);
        Ok(())
    }

    /// Marks the links that are a cheapest way to `node`, and lists the nodes that they leave.
    fn mark_ways_in(
        &mut self,
        node: NodeId,
        parallel: Parallel,
        parents: &mut Vec<NodeId>,
    ) -> Result<(), Halt> {
        let (mut next, mut marked) = (self.store.data(node).way_in, None::<usize>);
        while let Some(&Link { ref step, from, earlier, .. }) = self.links.get(next as usize) {
            self.meter.tick()?;
            let (at, parent) = (std::mem::replace(&mut next, earlier), self.store.data(from));
            let arrival = parent.after(self.store.space.cost(self.store.state(from), step))?;
            // A parent that was expanded again has left its first links behind.
            if !parent.links.contains(&at) || !arrival.ties(self.store.data(node)) {
                continue;
            }
            self.links[at as usize].to = Some(node);
            match marked.replace(at as usize).filter(|&later| self.links[later].from == from) {
                Some(later) if parallel == Parallel::First => self.links[later].to = None,
                _ => self.meter.push(parents, from)?,
            }
        }
        Ok(())
    }

    fn link_count(&self) -> Result<u32, Reason> {
        u32::try_from(self.links.len())
            .ok()
            .filter(|&count| count < u32::MAX)
            .ok_or(Reason::MaxMemory)
    }
}
