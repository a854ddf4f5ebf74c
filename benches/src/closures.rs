//! The same closures through `puzzle-graph` and through `pathfinding`.

use std::hash::Hash;

use pathfinding::prelude as peer;
use puzzle_graph::{Error, Report};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::Contest;
use crate::grid::{Cell, Grid};

const SIDE: u16 = 600;

/// Breadth-first search, Dijkstra's algorithm and A\* on a weighted grid, on the same with a
/// heading, on pancakes that live on the heap, and on a search so small that its set-up shows.
pub fn contests() -> Vec<Contest> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let grid = Grid::random(SIDE, 9, &mut random);
    let (steps, to_corner) =
        (move |at: &Cell| grid.steps(*at), move |at: &Cell| grid.to_corner(*at));
    let mut stacks = |size: u8, count| {
        let mut stack: Vec<_> = (0..size).collect();
        (0..count)
            .map(|_| {
                stack.shuffle(&mut random);
                stack.clone()
            })
            .collect::<Vec<_>>()
    };
    let (short, tall) = (stacks(9, 1), stacks(24, 60));
    let mut all = Vec::new();
    all.extend(uninformed("grid", vec![(0, 0)], steps, to_corner));
    all.push(informed("grid", vec![(0, 0)], steps, to_corner));
    let (drive, to_corner_facing) =
        (move |at: &_| grid.drive(*at), move |(at, _): &(Cell, u8)| grid.to_corner(*at));
    let [_, dijkstra] =
        uninformed("grid with a heading", vec![((0, 0), 0)], drive, to_corner_facing);
    all.extend([
        dijkstra,
        informed("grid with a heading", vec![((0, 0), 0)], drive, to_corner_facing),
    ]);
    all.extend(uninformed("pancakes", short, flips, gaps));
    all.push(informed("pancakes", tall, flips, gaps));
    let near: Vec<_> = (0..30_000).map(|nth| (SIDE - 2 - nth % 5, SIDE - 2 - nth % 3)).collect();
    all.extend(uninformed("short hops", near.clone(), steps, to_corner));
    all.push(informed("short hops", near, steps, to_corner));
    all
}

#[allow(clippy::ptr_arg, reason = "the state is a `Vec`")]
fn flips(stack: &Vec<u8>) -> Vec<(Vec<u8>, u32)> {
    let flipped = |top| {
        let mut next = stack.clone();
        next[..top].reverse();
        (next, 1)
    };
    (2..=stack.len()).map(flipped).collect()
}

#[allow(clippy::ptr_arg, reason = "the state is a `Vec`")]
fn gaps(stack: &Vec<u8>) -> u32 {
    let inner = stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as u32;
    inner + u32::from(usize::from(stack[stack.len() - 1]) != stack.len() - 1)
}

pub(crate) fn cost<T, M: Clone, C: puzzle_graph::Cost>(
    report: Result<Report<T, M, C>, Error>,
) -> u64 {
    report
        .ok()
        .and_then(|report| report.solution().map(|path| path.cost().to_f64() as u64))
        .unwrap_or(0)
}

/// A contest over all starts. The goal is where the estimate is zero.
fn over<T: Clone + 'static>(
    name: String,
    starts: Vec<T>,
    ours: impl Fn(&T) -> u64 + 'static,
    rival: impl Fn(&T) -> u64 + 'static,
) -> Contest {
    let copy = starts.clone();
    Contest::new(
        name,
        move || copy.iter().map(&ours).sum(),
        move || starts.iter().map(&rival).sum(),
    )
}

fn uninformed<T: Clone + Eq + Hash + 'static, I: IntoIterator<Item = (T, u32)>>(
    name: &str,
    starts: Vec<T>,
    steps: impl Fn(&T) -> I + Copy + 'static,
    estimate: impl Fn(&T) -> u32 + Copy + 'static,
) -> [Contest; 2] {
    let is_goal = move |state: &T| estimate(state) == 0;
    let unit = move |state: &T| steps(state).into_iter().map(|(next, _)| next);
    [
        over(
            format!("BFS, {name}"),
            starts.clone(),
            move |start| cost(puzzle_graph::bfs(start.clone(), unit, is_goal)),
            move |start| peer::bfs(start, unit, is_goal).map_or(0, |path| path.len() as u64 - 1),
        ),
        over(
            format!("Dijkstra, {name}"),
            starts,
            move |start| cost(puzzle_graph::dijkstra(start.clone(), steps, is_goal)),
            move |start| peer::dijkstra(start, steps, is_goal).map_or(0, |found| found.1.into()),
        ),
    ]
}

fn informed<T: Clone + Eq + Hash + 'static, I: IntoIterator<Item = (T, u32)>>(
    name: &str,
    starts: Vec<T>,
    steps: impl Fn(&T) -> I + Copy + 'static,
    estimate: impl Fn(&T) -> u32 + Copy + 'static,
) -> Contest {
    let is_goal = move |state: &T| estimate(state) == 0;
    over(
        format!("A*, {name}"),
        starts,
        move |start| cost(puzzle_graph::astar(start.clone(), steps, is_goal, estimate)),
        move |start| peer::astar(start, steps, estimate, is_goal).map_or(0, |found| found.1.into()),
    )
}
