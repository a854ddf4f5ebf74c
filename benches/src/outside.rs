//! An A\* on the core's public parts, beside the built-in one.

use perm_parity::Position;
use perm_parity::solve::space::{Packed16, PackedSpace};
use puzzle_graph::parts::{Halt, Open, Queue, Store, add, add_estimate, greatest};
use puzzle_graph::{
    Cost, Error, EstimateFn, Heuristic, Reason, ReportOf, Search, Space, WeightedFn,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::Contest;
use crate::fifteen::Tiles;
use crate::grid::{Cell, Grid};
use crate::sliding::rectangle;

/// A\*, written as anyone outside the core can write it.
fn astar<S: Space, H: Heuristic<S>>(
    search: &Search<'_, S>,
    is_goal: impl Fn(&S::State) -> bool,
    heuristic: &H,
) -> Result<ReportOf<S>, Error> {
    let (space, mut meter) = (search.space(), search.meter()?);
    let (mut store, mut queue) = (Store::new(space), Queue::new());
    let (mut parent, mut bound) = (None, S::Cost::ZERO);
    let mut children: Vec<_> =
        search.starts().iter().map(|s| (s.clone(), bound, bound, None)).collect();
    let found = (|| -> Result<_, Halt> {
        loop {
            for (state, price, cost, memo) in children.drain(..) {
                let from = parent.map(|parent| (parent, price));
                let Some(node) = store.relax(state, cost, from, &mut meter)? else { continue };
                let memo = memo.unwrap_or_else(|| heuristic.start(store.state(node)));
                let Some(estimate) = heuristic.value(&memo) else { continue };
                queue.push(
                    Open { key: add_estimate(cost, estimate)?, cost, node, memo },
                    &mut meter,
                )?;
            }
            let Some(Open { key, cost, node, memo }) = queue.pop(&mut meter)? else {
                return Ok(None);
            };
            if cost > *store.data(node) {
                continue;
            }
            (parent, bound) = (Some(node), greatest(bound, key));
            if bound > search.cost_limit() {
                return Err(Reason::MaxCost.into());
            }
            let (state, back) = (store.state(node), store.parent_state(node));
            if is_goal(state) {
                return store.path_to(node, &meter).map(Some);
            }
            meter.expand()?;
            for step in space.moves(state) {
                let (price, memo) = (space.cost(state, &step), heuristic.step(&memo, state, &step));
                let child = space.apply(state, step);
                if back != Some(&child) {
                    meter.generate()?;
                    meter.push(&mut children, (child, price, add(cost, price)?, memo))?;
                }
            }
        }
    })();
    search.report(found, bound, &meter)
}

/// Both generate the very same nodes, which is the figure that they must agree on.
fn generated<S: Space>(
    is_outside: bool,
    search: &Search<'_, S>,
    goal: &S::State,
    heuristic: &impl Heuristic<S>,
) -> u64 {
    let is_goal = |state: &S::State| state == goal;
    let report = if is_outside {
        astar(search, is_goal, heuristic)
    } else {
        search.astar_with(is_goal, heuristic)
    };
    report.map_or(0, |report| report.stats().generated)
}

/// On the fifteen puzzle, and on a weighted grid.
///
/// # Panics
/// Never: its boards are small, and its positions solvable.
pub fn contests(starts: &'static [Tiles]) -> [Contest; 2] {
    let fifteen = move |is_outside| {
        move || {
            let space = PackedSpace::<Packed16>::new(rectangle(4, 4)).expect("it has 16 cells");
            let (goal, positions) =
                (space.goal(), starts.iter().flat_map(|tiles| Position::new(tiles.map(u32::from))));
            let searches = positions
                .flat_map(|start| space.pack(&start))
                .map(|start| Search::new(&space, start));
            searches
                .map(|search| generated(is_outside, &search, &goal, &space.distance_to(&goal)))
                .sum()
        }
    };
    let grid = Grid::random(600, 9, &mut ChaCha8Rng::seed_from_u64(3));
    let across = move |is_outside| {
        move || {
            let space = WeightedFn::new(|at: &Cell| grid.steps(*at));
            let estimate = EstimateFn(|at: &Cell| grid.to_corner(*at));
            generated(is_outside, &Search::new(&space, (0, 0)), &grid.corner(), &estimate)
        }
    };
    [
        Contest::new("outside A*, fifteen puzzle", fifteen(true), fifteen(false)),
        Contest::new("outside A*, grid", across(true), across(false)),
    ]
    .map(|contest| contest.against("built-in"))
}
