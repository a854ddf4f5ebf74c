//! The graph of all best plans.
//!
//! A *whole run* of the largest glass, with all others empty, leaves the glasses as it found them.
//! Taking those runs out of a plan leaves its *core*, and any number can be put back at each *rest*
//! of the core: a measured moment when all glasses are empty. Every other step wastes some time
//! against them, so the cores of best plans are short however long the target is.

use std::collections::HashMap;

use puzzle_graph::{Budget, Distances, Search, Space};

use super::space::{Choice, Phase, State, StateSpace};
use super::{solution, with_slots};
use crate::{Error, Objective, Puzzle, Step};

/// The moments of the best plans' cores. Each comes after all that it leads to, so time 0 is last.
pub(crate) type Graph = Vec<Node>;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) is_rest: bool,
    /// At least one.
    pub(crate) edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edge {
    /// A step, in the puzzle's ticks, to a node. Equal glasses count in the order of their sand.
    Step(Step, usize),
    /// The start of the measurement, to a node.
    Start(usize),
    /// The end of a core that lacks so many whole runs.
    Finish(u64),
}

#[derive(Clone, Copy)]
enum Action {
    Step(Step),
    Start,
    Finish,
}

/// A cost has three places: time, and then steps and flips in the objective's order. Each is what
/// a move adds beyond the estimate, which is small, and makes A\* of Dijkstra's algorithm.
struct Cores<const N: usize> {
    steps: StateSpace<N>,
    flips: StateSpace<N>,
    objective: Objective,
}

impl<const N: usize> Cores<N> {
    /// Of the steps and of the flips. Both are consistent.
    fn estimates(&self, state: Option<&State<N>>) -> [u128; 2] {
        let Some(state) = state else { return [0; 2] };
        let is_one_run = state.left == self.steps.longest;
        [if is_one_run { 1 } else { self.steps.estimate(state) }, self.flips.estimate(state)]
    }

    /// Gives one state to all that have the same future.
    fn settled(&self, State { mut remaining, left, phase }: State<N>) -> State<N> {
        self.steps.sand.sort_twins(&mut remaining);
        let phase = match phase {
            Phase::Preparing => phase,
            _ if left < self.steps.longest => Phase::Measuring,
            _ if remaining == [0; N] => Phase::Rested,
            _ => phase,
        };
        State { remaining, left, phase }
    }
}

/// The state after the finish is `None`.
impl<const N: usize> Space for Cores<N> {
    type State = Option<State<N>>;
    type Move = Action;
    type Cost = u128;

    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Action> {
        let (sand, longest) = (&self.steps.sand, self.steps.longest);
        state.iter().flat_map(move |&State { remaining, left, phase }| {
            let (most, mark) = match phase {
                Phase::Preparing => (u64::MAX, Some(Action::Start)),
                Phase::Measuring => (left, (left == 0).then_some(Action::Finish)),
                Phase::Rested => (left, left.is_multiple_of(longest).then_some(Action::Finish)),
            };
            // Only a whole run lasts as long as the largest glass.
            let most = most.min(longest - 1);
            let tries = if sand.has_step_within(&remaining, most) { usize::MAX } else { 0 };
            let steps = sand.steps(remaining).take(tries).filter(move |step| step.wait <= most);
            mark.into_iter().chain(steps.map(Action::Step))
        })
    }

    fn apply(&self, state: &Self::State, action: Action) -> Self::State {
        let state = (*state)?;
        Some(self.settled(match action {
            Action::Finish => return None,
            Action::Start => State { phase: Phase::Measuring, ..state },
            Action::Step(step) => {
                let choice = Choice { step, measured: state.phase != Phase::Preparing };
                State { phase: state.phase, ..self.steps.apply(&state, choice) }
            }
        }))
    }

    fn cost(&self, state: &Self::State, action: &Action) -> u128 {
        let (before, after) = (state.as_ref(), self.apply(state, *action));
        let is_prepared = before.is_some_and(|state| state.phase == Phase::Preparing);
        let (time, spent) = match *action {
            Action::Start => (0, [0; 2]),
            Action::Finish => (0, [before.map_or(0, |at| at.left / self.steps.longest).into(); 2]),
            Action::Step(step) => {
                (if is_prepared { step.wait } else { 0 }, [1, step.flip.len() as u128])
            }
        };
        let (before, after) = (self.estimates(before), self.estimates(after.as_ref()));
        let [steps, flips] = [0, 1].map(|at| spent[at] + after[at] - before[at]);
        match self.objective {
            Objective::Steps => steps << 32 | flips,
            Objective::Flips => flips << 32 | steps,
            Objective::Time => u128::from(time) << 64 | steps << 32 | flips,
        }
    }
}

/// Empty if it is proven that there is no plan.
pub(crate) fn best_cores(
    puzzle: &Puzzle,
    objective: Objective,
    budget: &Budget,
) -> Result<Graph, Error> {
    with_slots!(puzzle.glasses(), best_cores_in(puzzle, objective, budget))
}

fn best_cores_in<const N: usize>(
    puzzle: &Puzzle,
    objective: Objective,
    budget: &Budget,
) -> Result<Graph, Error> {
    let space = |objective| StateSpace::<N>::new(puzzle, objective);
    let cores =
        Cores { steps: space(Objective::Steps)?, flips: space(Objective::Flips)?, objective };
    let start = cores.settled(cores.steps.start());
    let search = || Search::new(&cores, Some(start)).limits(budget.limits());
    let report = search().dijkstra(Option::is_none)?;
    let Some(least) = solution(&report)?.map(puzzle_graph::Path::cost) else {
        return Ok(Graph::new());
    };
    cores.graph(start, &search().max_cost(least).distances()?, budget)
}

impl<const N: usize> Cores<N> {
    /// Walks depth first along the moves that keep to the `distances`, and keeps those that lead to
    /// the finish. They have no cycle, as any would cost something.
    fn graph(
        &self,
        start: State<N>,
        distances: &Distances<'_, Self>,
        budget: &Budget,
    ) -> Result<Graph, Error> {
        let mut meter = budget.meter();
        // The distances are still held, and each of their states gets an entry here.
        let entry = 3 * size_of::<(State<N>, u128, Option<usize>)>();
        let held = (distances.stats().stored as usize).saturating_mul(entry);
        meter.claim(held).map_err(Error::gave_up)?;
        let (mut graph, mut nodes) = (Graph::new(), HashMap::<State<N>, Option<usize>>::new());
        let mut stack = vec![(start, None)];
        while let Some((state, onward)) = stack.pop() {
            if nodes.contains_key(&state) {
                continue;
            }
            let Some(onward) = onward else {
                let (here, mut onward) = (Some(state), Vec::new());
                let distance = distances.get(&here);
                for action in self.moves(&here) {
                    meter.generate().map_err(Error::gave_up)?;
                    let child = self.apply(&here, action);
                    let further = distance.and_then(|at| at.checked_add(self.cost(&here, &action)));
                    if distances.get(&child).is_some_and(|least| Some(least) == further) {
                        onward.push((action, child));
                    }
                }
                let children: Vec<_> = onward.iter().filter_map(|&(_, child)| child).collect();
                stack.push((state, Some(onward)));
                stack.extend(children.into_iter().map(|child| (child, None)));
                continue;
            };
            let edge = |(action, child): (Action, Option<State<N>>)| {
                let node = child.and_then(|child| nodes[&child]);
                Some(match action {
                    Action::Step(step) => {
                        Edge::Step(Step { wait: step.wait * self.steps.sand.scale, ..step }, node?)
                    }
                    Action::Start => Edge::Start(node?),
                    Action::Finish => Edge::Finish(state.left / self.steps.longest),
                })
            };
            let edges: Vec<_> = onward.into_iter().filter_map(edge).collect();
            nodes.insert(state, (!edges.is_empty()).then_some(graph.len()));
            if !edges.is_empty() {
                let is_rest = state.phase != Phase::Preparing && state.remaining == [0; N];
                meter.claim(size_of_val(&edges[..])).map_err(Error::gave_up)?;
                meter.push(&mut graph, Node { is_rest, edges }).map_err(Error::gave_up)?;
            }
        }
        Ok(graph)
    }
}
