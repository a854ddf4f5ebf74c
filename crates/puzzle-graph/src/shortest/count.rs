//! What is known of the cheapest paths without listing them.

use super::ShortestPaths;
use crate::parts::{Halt, NodeId};
use crate::{Error, Meter, Reason, Space};

impl<S: Space> ShortestPaths<'_, S> {
    /// The number of paths, also of those that were already listed. It takes linear time.
    ///
    /// # Errors
    /// [`Error::CountOverflow`]; [`Error::Cycle`] if free moves on the paths make one, as only a list
    /// can count those; and [`Error::GaveUp`] at a limit.
    pub fn total(&self) -> Result<u128, Error> {
        self.metered(|meter| Ok(self.tally(meter)?.0))
    }

    /// The states that lie on any of the paths, each after those that lead to it.
    ///
    /// # Errors
    /// [`Error::Cycle`] and [`Error::GaveUp`], as for [`ShortestPaths::total`].
    pub fn states(&self) -> Result<Vec<&S::State>, Error> {
        self.metered(|meter| {
            Ok(self.in_order(meter)?.into_iter().map(|node| self.store.state(node)).collect())
        })
    }

    fn metered<T>(&self, work: impl FnOnce(&mut Meter) -> Result<T, Halt>) -> Result<T, Error> {
        work(&mut self.meter.fork()).map_err(|halt| halt.into_error(&self.meter))
    }

    /// The number of paths, and the fewest states in any.
    pub(super) fn tally(&self, meter: &mut Meter) -> Result<(u128, usize), Halt> {
        let mut onward = self.per_node((0, 0), meter)?;
        let sum = |nodes: &mut dyn Iterator<Item = NodeId>, onward: &[(u128, usize)]| {
            nodes.map(|node| onward[node.index()]).try_fold((0, usize::MAX), |all, one| {
                let paths = u128::checked_add(all.0, one.0).ok_or(Error::CountOverflow)?;
                Ok::<_, Error>((paths, all.1.min(one.1)))
            })
        };
        for node in self.in_order(meter)?.into_iter().rev() {
            let is_goal = self.store.data(node).is_goal;
            let after = if is_goal { (1, 0) } else { sum(&mut self.children(node), &onward)? };
            onward[node.index()] = (after.0, after.1 + 1);
        }
        Ok(sum(&mut self.roots.iter().copied(), &onward)?)
    }

    /// The useful nodes in topological order, by Kahn's algorithm.
    fn in_order(&self, meter: &mut Meter) -> Result<Vec<NodeId>, Halt> {
        let useful = || self.store.ids().filter(|&node| self.store.data(node).is_useful);
        let (mut waiting, mut order) = (self.per_node(0_u32, meter)?, Vec::new());
        useful().flat_map(|node| self.children(node)).for_each(|child| waiting[child.index()] += 1);
        for root in useful().filter(|node| waiting[node.index()] == 0) {
            meter.push(&mut order, root)?;
        }
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            meter.tick()?;
            done += 1;
            for child in self.children(node) {
                waiting[child.index()] -= 1;
                if waiting[child.index()] == 0 {
                    meter.push(&mut order, child)?;
                }
            }
        }
        if done == useful().count() { Ok(order) } else { Err(Error::Cycle.into()) }
    }

    fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.store.data(node).links.clone().filter_map(|at| self.links[at as usize].to)
    }

    fn per_node<T: Clone>(&self, value: T, meter: &mut Meter) -> Result<Vec<T>, Reason> {
        meter.claim(self.store.len() * size_of::<T>())?;
        Ok(vec![value; self.store.len()])
    }
}
