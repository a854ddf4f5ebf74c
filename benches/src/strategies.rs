//! The same closures through `puzzle-strategies` and through `pathfinding`.

use pathfinding::prelude as peer;
use puzzle_strategies::closures as ours;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::Contest;
use crate::closures::cost;
use crate::grid::{Cell, Grid};

const START: Cell = (0, 0);

/// Each search that both crates have, on a weighted grid of a size that suits it.
pub fn contests() -> Vec<Contest> {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut grid = |side, dearest| Grid::random(side, dearest, &mut random);
    vec![
        fringe(grid(200, 9)),
        bidirectional(grid(600, 9)),
        yen(grid(40, 9), 20),
        all_shortest("all shortest paths, grid", grid(600, 9)),
        all_shortest("all shortest paths, 705,432 ties", grid(12, 1)),
    ]
}

fn fringe(grid: Grid) -> Contest {
    let (steps, estimate) =
        (move |at: &Cell| grid.steps(*at), move |at: &Cell| grid.to_corner(*at));
    let is_goal = move |at: &Cell| *at == grid.corner();
    Contest::new(
        "Fringe, grid",
        move || cost(ours::fringe(START, steps, is_goal, estimate)),
        move || peer::fringe(&START, steps, estimate, is_goal).map_or(0, |found| found.1.into()),
    )
}

fn bidirectional(grid: Grid) -> Contest {
    let (steps, back) = (move |at: &Cell| grid.steps(*at), move |at: &Cell| grid.steps_back(*at));
    let goal = grid.corner();
    Contest::new(
        "bidirectional Dijkstra, grid",
        move || cost(ours::bidirectional_dijkstra(START, &goal, steps, back)),
        move || {
            peer::dijkstra_bidirectional(&START, &goal, steps, back)
                .map_or(0, |found| found.1.into())
        },
    )
}

fn yen(grid: Grid, k: usize) -> Contest {
    let (steps, is_goal) =
        (move |at: &Cell| grid.steps(*at), move |at: &Cell| *at == grid.corner());
    Contest::new(
        format!("Yen, {k} paths on a grid"),
        move || {
            ours::yen(START, steps, is_goal, k)
                .iter()
                .flatten()
                .map(|path| u64::from(path.cost()))
                .sum()
        },
        move || peer::yen(&START, steps, is_goal, k).iter().map(|path| u64::from(path.1)).sum(),
    )
}

fn all_shortest(name: &str, grid: Grid) -> Contest {
    const MOST: usize = 1 << 20;
    let (steps, estimate) =
        (move |at: &Cell| grid.steps(*at), move |at: &Cell| grid.to_corner(*at));
    let is_goal = move |at: &Cell| *at == grid.corner();
    // On a large grid ties multiply, and only the search is of interest.
    let most = if grid.to_corner(START) < 100 { MOST } else { 1 };
    let figure = |(paths, cost): (Vec<Vec<Cell>>, u32)| paths.len() as u64 * u64::from(cost);
    Contest::new(
        name,
        move || {
            let listed = ours::all_shortest_paths(START, steps, is_goal, estimate, most);
            listed.iter().flat_map(|all| &all.paths).map(|path| u64::from(path.cost())).sum()
        },
        move || {
            let bag = peer::astar_bag(&START, steps, estimate, is_goal);
            bag.map_or(0, |(paths, cost)| figure((paths.take(most).collect(), cost)))
        },
    )
}
