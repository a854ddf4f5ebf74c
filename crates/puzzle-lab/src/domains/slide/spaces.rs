//! The choice of a space and an estimate for each puzzle.
//!
//! Every strategy is compiled for each pair of them. So the 8-, 15- and 24-puzzles get the fastest,
//! and all other puzzles share a few general ones.

use std::sync::Arc;

use perm_parity::Position;
use perm_parity::solve::space::{
    Packed, Packed16, Packed25, Packed64, PackedHeap, PackedSpace, PrunedSpace, WeightedSpace,
};
use perm_parity::solve::tables::PatternDatabase;
use puzzle_graph::Limits;

use super::guided::Guided;
use super::{Costs, Estimate, Slide, Tables, refusal};
use crate::{Error, Run, Runner, SearchStrategy};

/// A packed space with the two ends of a search in it.
struct Ends<P> {
    space: PackedSpace<P>,
    start: P,
    goal: P,
}

impl<P: Packed> Ends<P> {
    fn new(domain: &Slide, start: &Position) -> Result<Self, Error> {
        let space = PackedSpace::new(Arc::clone(&domain.puzzle)).map_err(refusal)?;
        Ok(Self { start: space.pack(start).map_err(refusal)?, goal: space.goal(), space })
    }

    fn pruned(&self) -> Result<PrunedSpace<P>, Error> {
        self.space.pruned(0, &Limits::new()).map_err(refusal)
    }

    fn weighted(&self, costs: Costs) -> Result<WeightedSpace<P, f64>, Error> {
        self.space.weighted(|token| costs.of(token)).map_err(refusal)
    }
}

impl Slide {
    pub(super) fn run_with_distance(
        &self,
        start: &Position,
        runner: Runner<'_, impl SearchStrategy>,
    ) -> Result<Run, Error> {
        match (self.costs, self.puzzle.board().cell_count(), self.puzzle.blank_count()) {
            (Costs::Unit, ..=16, 1) => self.pruned_distance::<Packed16>(start, runner),
            (Costs::Unit, ..=25, 1) => self.pruned_distance::<Packed25>(start, runner),
            (Costs::Unit, ..) => {
                let Ends { space, start, goal } = Ends::<PackedHeap>::new(self, start)?;
                runner.run_to(&space, start, goal, |to| {
                    self.guided(space.distance_to(to), &space, to)
                })
            }
            (_, ..=16, _) => self.weighted_distance::<Packed16>(start, runner),
            _ => self.weighted_distance::<PackedHeap>(start, runner),
        }
    }

    pub(super) fn run_with_tables(
        &self,
        tables: &Tables,
        start: &Position,
        runner: Runner<'_, impl SearchStrategy>,
    ) -> Result<Run, Error> {
        let (limits, hold) = (runner.setup_limits(), runner.holder());
        let runner = runner.holding(tables.to_goal.bytes());
        let database = |is_goal: bool| {
            if is_goal {
                return Ok(Arc::clone(&tables.to_goal));
            }
            let built = tables.builder.clone().towards(start).and_then(|it| it.build(&limits));
            built.inspect(|it| hold(it.bytes())).map(Arc::new).map_err(refusal)
        };
        match (self.costs, self.puzzle.board().cell_count()) {
            (Costs::Unit, ..=16) => self.pruned_tables::<Packed16>(start, &database, runner),
            (Costs::Unit, ..=25) => self.pruned_tables::<Packed25>(start, &database, runner),
            _ => {
                let ends = Ends::<Packed64>::new(self, start)?;
                let space = ends.weighted(self.costs)?;
                runner.try_run_to(&space, ends.start, ends.goal, |to| {
                    let estimate = space.distance_to(to).raised_by(database(*to == ends.goal)?);
                    Ok(self.guided(estimate, &ends.space, to))
                })
            }
        }
    }

    fn pruned_distance<P: Packed>(
        &self,
        start: &Position,
        runner: Runner<'_, impl SearchStrategy>,
    ) -> Result<Run, Error> {
        let ends = Ends::<P>::new(self, start)?;
        let estimate_to = |to: &P| self.guided(ends.space.distance_to(to), &ends.space, to);
        runner.run_to(&ends.pruned()?, ends.start, ends.goal, estimate_to)
    }

    fn weighted_distance<P: Packed>(
        &self,
        start: &Position,
        runner: Runner<'_, impl SearchStrategy>,
    ) -> Result<Run, Error> {
        let ends = Ends::<P>::new(self, start)?;
        let space = ends.weighted(self.costs)?;
        runner.run_to(&space, ends.start, ends.goal, |to| {
            self.guided(space.distance_to(to), &ends.space, to)
        })
    }

    fn pruned_tables<P: Packed>(
        &self,
        start: &Position,
        database: &dyn Fn(bool) -> Result<Arc<PatternDatabase>, Error>,
        runner: Runner<'_, impl SearchStrategy>,
    ) -> Result<Run, Error> {
        let ends = Ends::<P>::new(self, start)?;
        let estimate_to =
            |to: &P| Ok(self.guided(database(*to == ends.space.goal())?, &ends.space, to));
        runner.try_run_to(&ends.pruned()?, ends.start, ends.goal, estimate_to)
    }

    fn guided<H, P: Packed>(&self, estimate: H, space: &PackedSpace<P>, target: &P) -> Guided<H> {
        Guided {
            estimate,
            is_on: !matches!(self.estimate, Estimate::None),
            moves: space.distance_to(target),
            has_unit_costs: self.costs == Costs::Unit,
        }
    }
}
