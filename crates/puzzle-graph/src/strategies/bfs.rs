use crate::halt::Halt;
use crate::meter::Meter;
use crate::store::{NO_PARENT, Node, NodeId, Seen, Store};
use crate::{Cost, Error, Outcome, Reason, ReportOf, Search, Space};

impl<S: Space> Search<'_, S> {
    /// Breadth-first search: the fewest moves, whatever they cost. Its solution is optimal if the
    /// space [has unit costs](Space::has_unit_costs). O(*E*) time and O(*V*) memory.
    ///
    /// # Errors
    /// If a cost on the solution is invalid, or their sum overflows.
    pub fn bfs(&self, mut is_goal: impl FnMut(&S::State) -> bool) -> Result<ReportOf<S>, Error> {
        let mut meter = self.meter(None)?;
        let mut layers = Layers::new(self.space);
        let mut lower_bound = S::Cost::ZERO;
        let found = (|| {
            let mut goal = layers.begin(self.starts.iter().cloned(), &mut is_goal, &mut meter)?;
            while goal.is_none() && layers.width() > 0 {
                self.deepen(&mut lower_bound, &mut meter)?;
                goal = layers.advance(&mut is_goal, &mut meter)?;
            }
            Ok(goal)
        })();
        let path = |id| layers.store.path_to(id);
        Self::report(found, layers.last_expanded(), path, lower_bound, &meter)
            .map(|report| self.within_max_cost(report))
    }

    /// Records that every solution has one more move than was known.
    pub(super) fn deepen(&self, lower_bound: &mut S::Cost, meter: &mut Meter) -> Result<(), Halt> {
        meter.bound += 1.0;
        if self.space.has_unit_costs() {
            *lower_bound = lower_bound.plus(S::Cost::ONE)?;
        }
        if *lower_bound > self.max_cost { Err(Reason::MaxCost.into()) } else { Ok(()) }
    }

    /// A search that ignores costs learns only at its end that it has passed the limit.
    pub(super) fn within_max_cost(&self, mut report: ReportOf<S>) -> ReportOf<S> {
        report.outcome = match report.outcome {
            Outcome::Found(path) if path.cost() > self.max_cost => Outcome::GaveUp(crate::GaveUp {
                reason: Reason::MaxCost,
                lower_bound: report.lower_bound,
                most_promising: Some(path),
            }),
            outcome => outcome,
        };
        report
    }
}

/// States in order of depth. The store's own order is the queue.
pub(crate) struct Layers<'a, S: Space> {
    pub(crate) store: Store<'a, S, ()>,
    /// The first node that is not yet expanded.
    next: NodeId,
    children: Vec<S::State>,
}

impl<'a, S: Space> Layers<'a, S> {
    pub(crate) fn new(space: &'a S) -> Self {
        Self { store: Store::new(space), next: 0, children: Vec::new() }
    }

    /// The number of states in the newest layer.
    pub(crate) fn width(&self) -> NodeId {
        self.store.len() - self.next
    }

    pub(crate) fn last_expanded(&self) -> Option<NodeId> {
        self.next.checked_sub(1)
    }

    /// Makes the first layer, and stops at a goal.
    pub(crate) fn begin(
        &mut self,
        starts: impl Iterator<Item = S::State>,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Reason> {
        self.children.extend(starts);
        self.admit_children(NO_PARENT, is_goal, meter)
    }

    /// Makes the next layer by the space's moves, and stops at a goal.
    pub(crate) fn advance(
        &mut self,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Reason> {
        let space = self.store.space;
        self.advance_by(is_goal, meter, |state, children| {
            space.moves(state).try_for_each(|step| children.add(space.apply(state, step)))
        })
    }

    pub(crate) fn advance_by(
        &mut self,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
        expand: impl Fn(&S::State, &mut Children<'_, S::State>) -> Result<(), Reason>,
    ) -> Result<Option<NodeId>, Reason> {
        for parent in self.next..self.store.len() {
            meter.expand()?;
            self.next += 1;
            let back = self.store.parent_state(parent);
            expand(
                self.store.state(parent),
                &mut Children { list: &mut self.children, back, meter },
            )?;
            if let Some(goal) = self.admit_children(parent, is_goal, meter)? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    #[inline]
    fn admit_children(
        &mut self,
        parent: NodeId,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Reason> {
        for state in self.children.drain(..) {
            if let Seen::New(id) = self.store.intern(Node { state, parent, cost: () }, meter)?
                && is_goal(self.store.state(id))
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }
}

/// Collects one state's children, while the store is still borrowed for that state.
pub(crate) struct Children<'a, State> {
    list: &'a mut Vec<State>,
    back: Option<&'a State>,
    meter: &'a mut Meter,
}

impl<State: Eq> Children<'_, State> {
    #[inline]
    pub(crate) fn add(&mut self, child: State) -> Result<(), Reason> {
        if self.back == Some(&child) {
            return Ok(());
        }
        self.meter.generate()?;
        self.meter.push(self.list, child)
    }
}
