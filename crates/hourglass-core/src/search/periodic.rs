//! The fewest steps or flips for a target of any size.
//!
//! A whole run of the largest glass is one step and one flip, and nothing covers time more cheaply.
//! So count the time left only modulo that capacity, and charge a move what it costs beyond such
//! runs. The cheapest path, padded with runs at a moment when all glasses rest, is a best plan.

use puzzle_graph::{Budget, PathOf, Search, Space};

use super::sand::wrapping_sub;
use super::solution;
use super::space::{Choice, Phase, State, StateSpace};
use super::tidy::{self, Tidy};
use crate::{Error, GlassSet, Objective, Plan};

struct Periodic<'a, const N: usize>(&'a StateSpace<N>);

impl<const N: usize> Space for Periodic<'_, N> {
    type State = State<N>;
    type Move = Choice;
    type Cost = u64;

    fn moves(&self, state: &State<N>) -> impl Iterator<Item = Choice> {
        self.0.choices(state)
    }

    fn apply(&self, state: &State<N>, Choice { step, measured }: Choice) -> State<N> {
        let remaining = self.0.sand.after(state.remaining, step);
        if !measured {
            return State { remaining, ..*state };
        }
        let rested = state.phase == Phase::Rested || [state.remaining, remaining].contains(&[0; N]);
        let phase = if rested { Phase::Rested } else { Phase::Measuring };
        State { remaining, left: wrapping_sub(state.left, step.wait, self.0.longest), phase }
    }

    /// The move's own cost, plus the change in the runs that cover the time left.
    fn cost(&self, state: &State<N>, choice: &Choice) -> u64 {
        let Self(space) = self;
        let child = self.apply(state, *choice);
        let wrapped = choice.measured && choice.step.wait > state.left;
        space.cost(state, choice) as u64 + space.runs_to_cover(child.left, &child.remaining)
            - space.runs_to_cover(state.left, &state.remaining)
            - u64::from(wrapped)
    }
}

/// A plan that is proven best, or `None` if the target is too short for this argument.
pub(super) fn optimum<const N: usize>(
    space: &StateSpace<N>,
    budget: &Budget,
) -> Result<Option<Plan>, Error> {
    let (periodic, target) = (Periodic(space), space.start().left);
    let search = Search::new(&periodic, State { left: target % space.longest, ..space.start() });
    let resting = search.clone().limits(budget.limits());
    let resting = resting.dijkstra(|state| state.left == 0 && state.phase == Phase::Rested)?;
    let Some(path) = solution(&resting)? else { return Ok(None) };
    let Some(plan) = padded(space, path) else { return Ok(None) };

    // After preparation a plan may never rest, but then each step or flip covers a tick less.
    let cost = if space.objective == Objective::Steps { plan.steps() } else { plan.flips() };
    if !space.puzzle.allows_preparation() || cost * u128::from(space.longest - 1) < target.into() {
        return Ok(Some(plan));
    }
    let any = search.limits(budget.limits());
    let any = any.dijkstra(|state| state.left == 0 && state.phase != Phase::Preparing)?;
    Ok(solution(&any)?.is_some_and(|best| best.cost() == path.cost()).then_some(plan))
}

/// `None` if the path is longer than the target.
fn padded<const N: usize>(space: &StateSpace<N>, path: &PathOf<Periodic<N>>) -> Option<Plan> {
    let glasses = space.puzzle.glasses();
    let (steps, preparation) = space.replay(path.moves());
    let missing =
        (preparation + u128::from(space.puzzle.target())).checked_sub(tidy::length(&steps))?;
    let last_rest = path.states().iter().rposition(|state| state.remaining == [0; N])?;
    let (before, after) = steps.split_at(last_rest);
    let (largest, capacity) = glasses.largest();

    let mut plan = Plan::new(glasses, preparation);
    Tidy::new(before, preparation, GlassSet::EMPTY).append_to(&mut plan);
    plan.push_runs(largest, missing / u128::from(capacity));
    Tidy::new(after, 0, GlassSet::EMPTY).append_to(&mut plan);
    Some(plan)
}
