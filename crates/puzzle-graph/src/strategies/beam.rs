use crate::closures::shareable;
use crate::cost::least;
use crate::halt::Halt;
use crate::meter::Meter;
use crate::queue::order;
use crate::search::SetAside;
use crate::store::{NO_PARENT, Node, NodeId, Seen, Store};
use crate::{Cost, Error, EstimateFn, Heuristic, Reason, ReportOf, Search, Space};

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
        self.beam_with(width, is_goal, &EstimateFn(shareable(estimate)))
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
            meter: self.meter(None)?,
            layer: Vec::new(),
            candidates: Vec::new(),
            lower_bound: S::Cost::ZERO,
            dropped: SetAside::NOTHING,
            lost_to: None,
            most_promising: None,
        };
        let found = beam.run(is_goal);
        let most_promising = beam.most_promising.map(|(_, id)| id);
        let path = |id| beam.store.path_to(id);
        Self::report(found, most_promising, path, beam.lower_bound, &beam.meter)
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

struct Beam<'a, S: Space, H: Heuristic<S>> {
    search: &'a Search<'a, S>,
    heuristic: &'a H,
    width: usize,
    store: Store<'a, S, S::Cost>,
    meter: Meter,
    layer: Vec<(NodeId, H::Memo)>,
    candidates: Vec<Candidate<S, H::Memo>>,
    lower_bound: S::Cost,
    dropped: SetAside<S::Cost>,
    /// What first kept a new state out. Until then, an empty beam proves that there is no solution.
    lost_to: Option<Reason>,
    most_promising: Option<(S::Cost, NodeId)>,
}

impl<S: Space, H: Heuristic<S>> Beam<'_, S, H> {
    fn run(&mut self, mut is_goal: impl FnMut(&S::State) -> bool) -> Result<Option<NodeId>, Halt> {
        for (at, start) in self.search.starts.iter().enumerate() {
            let memo = self.heuristic.start(start);
            if let Some(total) = self.heuristic.value(&memo) {
                let (cost, total) = (S::Cost::ZERO, S::Cost::ZERO.plus(total)?);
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
            let (parent, state) = match origin {
                Origin::Start(at) => (NO_PARENT, self.search.starts[at].clone()),
                Origin::Step(parent, step) => (parent, space.apply(self.store.state(parent), step)),
            };
            let too_dear = total > self.search.max_cost;
            if too_dear || self.layer.len() == self.width {
                self.dropped.note(total);
                if self.store.find(&state).is_none() {
                    self.lost_to.get_or_insert(if too_dear {
                        Reason::MaxCost
                    } else {
                        Reason::BeamWidth
                    });
                    break;
                }
                continue;
            }
            match self.store.intern(Node { state, parent, cost }, &mut self.meter)? {
                Seen::New(id) => self.meter.push(&mut self.layer, (id, memo))?,
                Seen::Before(id) if cost < self.store.nodes[id as usize].cost => {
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
            let Node { state, cost, .. } = &self.store.nodes[id as usize];
            for step in space.moves(state) {
                self.meter.generate()?;
                let cost = cost.plus(space.cost(state, &step))?;
                let memo = heuristic
                    .step(&memo, state, &step)
                    .unwrap_or_else(|| heuristic.start(&space.apply(state, step.clone())));
                if let Some(estimate) = heuristic.value(&memo) {
                    let (total, origin) = (cost.plus(estimate)?, Origin::Step(id, step));
                    self.meter
                        .push(&mut self.candidates, Candidate { total, cost, memo, origin })?;
                }
            }
        }
        Ok(())
    }
}
