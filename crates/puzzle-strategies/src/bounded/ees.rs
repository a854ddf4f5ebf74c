use puzzle_graph::parts::NodeId;
use puzzle_graph::{Cost, Error, Heuristic, Meter, Reason, ReportOf, Search, Space};

use super::{Choice, Scores, search_within};
use crate::{FocalList, OpenList};

/// Explicit estimation search (Thayer and Ruml, 2011): a path that costs at most `weight` times the
/// cheapest, if the estimate is admissible.
///
/// A node's *guess* is its cost plus the heuristic's [best guess](Heuristic::best_guess). EES expands
/// the first of these whose guess is within `weight` times the least total, and
/// [counts](Meter::count) each choice:
///
/// | counter | node |
/// |---|---|
/// | `focal` | of those within `weight` times the least guess, the least [distance to go](Heuristic::distance_to_go) |
/// | `open` | the least guess |
/// | `cleanup` | in any case, the least total |
///
/// The estimate stands in for what the heuristic does not give; [`Guided`](crate::Guided) adds both
/// to one. A state is opened again whenever it is reached more cheaply.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 4)]);
/// let estimate = EstimateFn(|&n: &u32| 6_u32.saturating_sub(n));
/// let report = puzzle_strategies::ees(&Search::new(&steps, 0), 1.5, |&n| n == 6, &estimate)?;
/// assert!(report.solution().unwrap().cost() <= 9);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// As for [`weighted_once`](crate::weighted_once).
pub fn ees<S: Space>(
    search: &Search<'_, S>,
    weight: f64,
    is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let lists = Lists { weight, by_guess: FocalList::new(), by_total: OpenList::new() };
    search_within(search, weight, is_goal, heuristic, lists)
}

struct Lists<C> {
    weight: f64,
    by_guess: FocalList<f64, f64>,
    by_total: OpenList<C>,
}

impl<C: Cost> Choice<C> for Lists<C> {
    #[inline]
    fn push<S: Space<Cost = C>, H: Heuristic<S>>(
        &mut self,
        scores: &Scores<'_, S, H>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let node = scores.node;
        self.by_guess.push(node.id, scores.guessed_total(), scores.distance_to_go(), meter)?;
        self.by_total.push(node.id, node.total, meter)
    }

    fn least_total(&mut self) -> Option<C> {
        self.by_total.first().map(|first| first.1)
    }

    fn take(&mut self, most: f64, meter: &mut Meter) -> Result<Option<NodeId>, Reason> {
        let Some((cheapest, least_guess)) = self.by_guess.first() else { return Ok(None) };
        let nearest =
            self.by_guess.best_within(|guess| guess <= self.weight * least_guess, meter)?;
        let (counter, chosen) = match nearest {
            Some((node, guess)) if guess <= most => ("focal", Some(node)),
            _ if least_guess <= most => ("open", Some(cheapest)),
            _ => ("cleanup", self.by_total.first().map(|first| first.0)),
        };
        meter.count(counter, 1);
        Ok(chosen.filter(|&node| self.by_guess.remove(node) && self.by_total.remove(node)))
    }
}
