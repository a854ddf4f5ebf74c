use crate::parts::{Halt, LeastPruned, NodeId, Seen, Store, add, add_estimate, least, order};
use crate::stateful;
use crate::{Cost, Error, EstimateFn, Heuristic, Meter, Reason, ReportOf, Search, Space};

impl<S: Space> Search<'_, S> {
    /// Beam search: breadth first, but each layer keeps only the `width` new states with the least
    /// cost plus estimate. O(`width` · log `width`) time and O(`width`) memory a layer.
    ///
    /// It may miss every solution, and then gives up with [`Reason::BeamWidth`].
    ///
    /// # Errors
    /// If the width is zero, a cost or an estimate is invalid, or a sum overflows.
    pub fn beam(
        &self,
        width: usize,
        is_goal: impl FnMut(&S::State) -> bool,
        estimate: impl FnMut(&S::State) -> S::Cost,
    ) -> Result<ReportOf<S>, Error> {
        self.beam_with(width, is_goal, &EstimateFn(stateful(estimate)))
    }

    /// [`Search::beam`] with an incremental estimate.
    ///
    /// # Errors
    /// As for [`Search::beam`].
    pub fn beam_with(
        &self,
        width: usize,
        is_goal: impl FnMut(&S::State) -> bool,
        heuristic: &impl Heuristic<S>,
    ) -> Result<ReportOf<S>, Error> {
        if width == 0 {
            return Err(Error::InvalidWidth);
        }
        let mut beam = Beam {
            search: self,
            heuristic,
            width,
            store: Store::new(self.space),
            meter: self.meter()?,
            layer: Vec::new(),
            candidates: Vec::new(),
            lower_bound: S::Cost::ZERO,
            dropped: LeastPruned::NOTHING,
            lost_to: None,
            most_promising: None,
        };
        let goal = beam.run(is_goal);
        let Beam { store, meter, most_promising, .. } = &beam;
        let found = goal.and_then(|goal| goal.map(|id| store.path_to(id, meter)).transpose());
        let promising = || store.promising_path_to(most_promising.as_ref()?.1, meter);
        let report = self.report(found, beam.lower_bound, meter)?;
        Ok(report.with_most_promising(promising).proven_if(heuristic.is_admissible()))
    }
}

/// A child that is estimated but not yet made, as most never are.
struct Candidate<S: Space, Memo> {
    total: S::Cost,
    cost: S::Cost,
    memo: Memo,
    origin: Origin<S::Move>,
}

enum Origin<Move> {
    Start(usize),
    Step(NodeId, Move),
}

struct Scores<C> {
    cost: C,
    /// Set when the node is expanded.
    estimate: C,
}

struct Beam<'a, S: Space, H: Heuristic<S>> {
    search: &'a Search<'a, S>,
    heuristic: &'a H,
    width: usize,
    store: Store<'a, S, Scores<S::Cost>>,
    meter: Meter,
    layer: Vec<(NodeId, H::Memo)>,
    candidates: Vec<Candidate<S, H::Memo>>,
    lower_bound: S::Cost,
    dropped: LeastPruned<S::Cost>,
    /// What first kept a new state out. Until then, an empty beam proves that there is no solution.
    lost_to: Option<Reason>,
    most_promising: Option<(S::Cost, NodeId)>,
}

impl<S: Space, H: Heuristic<S>> Beam<'_, S, H> {
    fn run(&mut self, mut is_goal: impl FnMut(&S::State) -> bool) -> Result<Option<NodeId>, Halt> {
        for (at, start) in self.search.starts.iter().enumerate() {
            let memo = self.heuristic.start(start);
            if let Some(total) = self.heuristic.value(&memo) {
                let (cost, total) = (S::Cost::ZERO, add_estimate(S::Cost::ZERO, total)?);
                self.candidates.push(Candidate { total, cost, memo, origin: Origin::Start(at) });
            }
        }
        while !self.candidates.is_empty() {
            self.select()?;
            if let Some(&(goal, _)) =
                self.layer.iter().find(|(id, _)| is_goal(self.store.state(*id)))
            {
                return Ok(Some(goal));
            }
            self.expand()?;
        }
        self.lower_bound = self.dropped.least;
        self.lost_to.map_or(Ok(None), |reason| Err(reason.into()))
    }

    /// Makes the best candidates into the next layer.
    fn select(&mut self) -> Result<(), Halt> {
        let space = self.search.space;
        let sorting_room = size_of_val(self.candidates.as_slice()) / 2;
        self.meter.claim(sorting_room)?;
        self.candidates.sort_by(|a, b| order(&a.total, &b.total));
        self.meter.release(sorting_room);
        self.lower_bound = least(self.dropped.least, self.candidates[0].total);
        self.meter.bound = self.candidates[0].total.to_f64();
        for Candidate { total, cost, memo, origin } in self.candidates.drain(..) {
            self.meter.tick()?;
            let (parent, price, state) = match origin {
                Origin::Start(at) => (None, S::Cost::ZERO, self.search.starts[at].clone()),
                Origin::Step(parent, step) => {
                    let from = self.store.state(parent);
                    (Some(parent), space.cost(from, &step), space.apply(from, step))
                }
            };
            let over_max_cost = total > self.search.max_cost;
            if over_max_cost || self.layer.len() == self.width {
                self.dropped.note(total);
                if self.store.find(&state).is_none() {
                    self.lost_to.get_or_insert(if over_max_cost {
                        Reason::MaxCost
                    } else {
                        Reason::BeamWidth
                    });
                    break;
                }
                continue;
            }
            match self.store.insert(
                state,
                parent,
                Scores { cost, estimate: S::Cost::ZERO },
                &mut self.meter,
            )? {
                Seen::New(id) => {
                    self.store.set_price(id, price);
                    self.meter.push(&mut self.layer, (id, memo))?;
                }
                Seen::Before(id) if cost < self.store.data(id).cost => {
                    self.dropped.note(total);
                }
                Seen::Before(_) => {}
            }
        }
        Ok(())
    }

    fn expand(&mut self) -> Result<(), Halt> {
        let (space, heuristic) = (self.search.space, self.heuristic);
        for (id, memo) in self.layer.drain(..) {
            self.meter.expand()?;
            let estimate = heuristic.value(&memo).unwrap_or(S::Cost::ZERO);
            if self.most_promising.is_none_or(|(lowest, _)| estimate < lowest) {
                self.most_promising = Some((estimate, id));
            }
            self.store.data_mut(id).estimate = estimate;
            let (state, cost) = (self.store.state(id), self.store.data(id).cost);
            let back = self.store.parent(id).map(|id| (self.store.state(id), self.store.data(id)));
            for step in space.moves(state) {
                let cost = add(cost, space.cost(state, &step))?;
                let child = || space.apply(state, step.clone());
                let memo = heuristic
                    .step(&memo, state, &step)
                    .unwrap_or_else(|| heuristic.start(&child()));
                let estimate = heuristic.value(&memo);
                // Only a child with its grandparent's estimate is made, to see if it is that state.
                if let Some(((back, Scores { estimate: same, .. }), estimate)) = back.zip(estimate)
                    && same.matches(estimate)
                    && child() == *back
                {
                    continue;
                }
                self.meter.generate()?;
                if let Some(estimate) = estimate {
                    let (total, origin) = (add_estimate(cost, estimate)?, Origin::Step(id, step));
                    self.meter
                        .push(&mut self.candidates, Candidate { total, cost, memo, origin })?;
                }
            }
        }
        Ok(())
    }
}
