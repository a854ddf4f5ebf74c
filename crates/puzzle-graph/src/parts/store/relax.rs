//! A store of the least known costs.

use super::{Coded, Node, NodeId, Seen, Store};
use crate::parts::Halt;
use crate::{Meter, Space};

impl<S: Space> Store<'_, S, S::Cost> {
    /// Records a way to `state` at this `cost`, in a store of costs. `from` is the parent with the
    /// price of its move. It gives the node if that is new, or cheaper than before.
    ///
    /// # Errors
    /// As for [`Store::insert`].
    #[inline(always)]
    pub fn relax(
        &mut self,
        state: S::State,
        cost: S::Cost,
        from: Option<(NodeId, S::Cost)>,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Halt> {
        self.relax_coded(self.coded(state), cost, from, meter)
    }

    /// Whether the array has `state` in this slot, at no more than `cost`.
    #[inline(always)]
    pub(crate) fn settles(&self, slot: usize, state: &S::State, cost: S::Cost) -> bool {
        let slots = &self.arrays.slots;
        let old = slots.stamps.get(slot).and_then(|&stamp| self.nodes.get(slots.number(stamp)));
        old.is_some_and(|old| old.data <= cost && old.state == *state)
    }

    #[inline(always)]
    pub(crate) fn relax_coded(
        &mut self,
        state: Coded<S::State>,
        cost: S::Cost,
        from: Option<(NodeId, S::Cost)>,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Halt> {
        let Some(slot) = state.slot() else { return self.relax_any(state, cost, from, meter) };
        // Most children are settled here, with one read of each array.
        if let Some(&stamp) = self.arrays.slots.stamps.get(slot) {
            let (parent, price) = from.unzip();
            let number = self.arrays.slots.number(stamp);
            match self.nodes.get(number) {
                Some(old) if old.state == state.state && old.data <= cost => return Ok(None),
                Some(_) => {}
                None => {
                    let id =
                        self.push(Node { state: state.state, parent, data: cost }, price, meter)?;
                    self.arrays.slots.set(slot, id.index());
                    return Ok(Some(id));
                }
            }
        }
        self.relax_out_of_line(state, cost, from, meter)
    }

    #[inline(never)]
    fn relax_out_of_line(
        &mut self,
        state: Coded<S::State>,
        cost: S::Cost,
        from: Option<(NodeId, S::Cost)>,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Halt> {
        self.relax_any(state, cost, from, meter)
    }

    #[inline(always)]
    fn relax_any(
        &mut self,
        state: Coded<S::State>,
        cost: S::Cost,
        from: Option<(NodeId, S::Cost)>,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Halt> {
        let (parent, price) = from.unzip();
        let id = match self.insert_coded(state, parent, cost, meter)? {
            Seen::New(id) => id,
            Seen::Before(id) if cost < *self.data(id) => {
                let node = &mut self.nodes[id.index()];
                (node.data, node.parent) = (cost, parent);
                id
            }
            Seen::Before(_) => return Ok(None),
        };
        if let Some(price) = price {
            self.set_price(id, price);
        }
        Ok(Some(id))
    }
}
