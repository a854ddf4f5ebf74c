//! The domains' least costs, against rules that are written again here as plainly as can be.

use std::collections::{BTreeMap, BTreeSet};

use hourglass_core::Objective;
use perm_parity::{Board, Goal, Position, Puzzle};
use puzzle_graph::{Error, Heuristic, ReportOf, Search, Space};
use puzzle_lab::domains::{
    Costs, Crown, Grid, Hanoi, Hourglass, Pancake, Rings, Route, Slide, TopSpin,
};
use puzzle_lab::puzzle_strategies::Named;
use puzzle_lab::{Algorithm, Domain, Experiment, Limits, Row, SearchStrategy};

/// The cost from each state to the goals, where every move can be undone at the same cost.
fn oracle<T: Ord + Clone>(
    goals: impl IntoIterator<Item = T>,
    moves: impl Fn(&T) -> Vec<(T, f64)>,
) -> BTreeMap<T, f64> {
    let mut costs: BTreeMap<_, _> = goals.into_iter().map(|goal| (goal, 0.0)).collect();
    let mut changed: BTreeSet<_> = costs.keys().cloned().collect();
    while !changed.is_empty() {
        for state in std::mem::take(&mut changed) {
            for (next, cost) in moves(&state) {
                let cost = cost + costs[&state];
                if costs.get(&next).is_none_or(|&old| cost < old - 1e-9) {
                    costs.insert(next.clone(), cost);
                    changed.insert(next);
                }
            }
        }
    }
    costs
}

/// A\* or IDA\*. Unlike `Algorithm`, it compiles only those two for each domain.
#[derive(Clone, Copy, Debug)]
enum Optimal {
    AStar,
    Ida,
}

const BOTH: &[Optimal] = &[Optimal::AStar, Optimal::Ida];
const ASTAR: &[Optimal] = &[Optimal::AStar];

impl SearchStrategy for Optimal {
    fn name(&self) -> String {
        format!("{self:?}")
    }

    fn run<S: Space, H: Heuristic<S>>(
        &self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error> {
        match self {
            Self::AStar => search.astar_with(is_goal, heuristic),
            Self::Ida => search.ida_with(is_goal, heuristic),
        }
    }
}

#[track_caller]
fn check<D: Domain<Instance: Clone>>(
    domain: &D,
    strategies: &[Optimal],
    instances: impl IntoIterator<Item = D::Instance>,
    least_cost: impl Fn(&D::Instance) -> Option<f64>,
) {
    let instances: Vec<_> = instances.into_iter().collect();
    let experiment = Experiment::new(domain, instances.clone()).strategies(strategies.to_vec());
    for row in experiment.run().unwrap().rows() {
        let instance = &instances[row.instance() as usize - 1];
        let (found, expected) = (row.cost(), least_cost(instance));
        let agree = found.zip(expected).map_or(found == expected, |(a, b)| (a - b).abs() < 1e-8);
        assert!(agree && row.gave_up().is_none(), "{instance:?}: {row:?}, not {expected:?}");
    }
}

fn flipped(items: &[u8], count: usize) -> Vec<u8> {
    items[..count].iter().rev().chain(&items[count..]).copied().collect()
}

fn turned(items: &[u8], by: usize) -> Vec<u8> {
    [&items[by..], &items[..by]].concat()
}

#[test]
fn pancake() {
    let sorted: Vec<u8> = (1..=7).collect();
    let costs =
        oracle([sorted], |stack| (2..=7).map(|count| (flipped(stack, count), 1.0)).collect());
    assert_eq!(costs.values().copied().reduce(f64::max), Some(8.0), "the pancake number of 7");
    // Larger pancakes that lie in order below change nothing, and bring in each size of state.
    for size in [7, 16, 17, 32, 33, 128] {
        let stacks = Pancake::new(7).unwrap().seeded(size.into()).take(4);
        let stacks = stacks.map(|top| top.into_iter().chain(8..=size).collect::<Vec<_>>());
        check(&Pancake::new(size.into()).unwrap(), BOTH, stacks, |stack| Some(costs[&stack[..7]]));
        let ascending: Vec<_> = (1..=size).collect();
        let deep = flipped(&flipped(&ascending, size.into()), usize::from(size) - 3);
        check(&Pancake::new(size.into()).unwrap(), BOTH, [deep], |_| Some(2.0));
    }
}

#[test]
fn topspin_with_rings_that_cannot_be_sorted() {
    for (size, flip) in [(3, 2), (5, 4), (6, 2), (6, 3), (6, 4), (6, 5), (6, 6), (7, 4), (7, 5)] {
        let sorted: Vec<_> = (1..=size as u8).collect();
        let costs = oracle((0..size).map(|by| turned(&sorted, by)), |ring| {
            let step = |at| turned(&flipped(&turned(ring, at), flip), size - at);
            (0..size).map(|at| (step(at), 1.0)).collect()
        });
        let domain = TopSpin::new(size, flip).unwrap();
        let any_rings = Pancake::new(size).unwrap().seeded(1).take(12);
        check(&domain, BOTH, any_rings, |ring| costs.get(ring).copied());
        let seeded: BTreeSet<_> = domain.seeded(1).take(12 * costs.len().min(120)).collect();
        assert!(seeded.iter().all(|ring| costs.contains_key(ring)));
        assert!(seeded.len() >= costs.len().min(120), "size {size}, flip {flip}");
    }
    let domain = TopSpin::with_pattern(32, 4, 3, &Limits::new()).unwrap();
    let ring = turned(&flipped(&turned(&(1..=32).collect::<Vec<_>>(), 30), 4), 9);
    check(&domain, BOTH, [ring], |_| Some(1.0));
}

#[test]
fn hanoi() {
    let costs = oracle([vec![4_u8; 5]], |pegs| {
        let steps = (0..5).flat_map(|disc| (1..=4).map(move |to| (disc, to)));
        let is_free = |disc: usize, peg: u8| !pegs[..disc].contains(&peg);
        let legal = steps.filter(|&(disc, to)| is_free(disc, pegs[disc]) && is_free(disc, to));
        legal.map(|(disc, to)| ([&pegs[..disc], &[to], &pegs[disc + 1..]].concat(), 1.0)).collect()
    });
    let domain = Hanoi::new(5).unwrap();
    check(&domain, ASTAR, domain.seeded(1).take(20), |pegs| Some(costs[pegs]));

    // Frame and Stewart's number, which Bousch proved least.
    check(&Hanoi::new(8).unwrap(), ASTAR, [vec![1; 8]], |_| Some(33.0));
    let tall = Hanoi::with_pattern(32, 4, &Limits::new()).unwrap();
    check(&tall, BOTH, [[vec![1; 3], vec![4; 29]].concat()], |_| Some(5.0));
}

#[test]
fn grid_with_walls_between() {
    let is_ground =
        |x: usize, y: usize| x < 13 && y < 9 && x != 10 && (x * x + 3 * y * y + x * y) % 7 > 1;
    let goal = (1, 1);
    let costs = oracle([goal], |&(x, y): &(usize, usize)| {
        let around = |n: usize| n.saturating_sub(1)..=n + 1;
        let near = around(x).flat_map(|a| around(y).map(move |b| (a, b)));
        let legal = near.filter(|&(a, b)| is_ground(a, b) && is_ground(a, y) && is_ground(x, b));
        legal.map(|(a, b)| ((a, b), ((a.abs_diff(x) + b.abs_diff(y)) as f64).sqrt())).collect()
    });
    let cells = (0..13 * 9).map(|cell| (cell % 13, cell / 13)).filter(|&(x, y)| is_ground(x, y));
    assert!((20..cells.clone().count()).contains(&costs.len()), "{}", costs.len());
    let routes = cells.map(|start| Route::new(start, goal));
    check(&Grid::new(13, 9, is_ground).unwrap(), ASTAR, routes, |r| costs.get(&r.start()).copied());
}

#[test]
fn slide_under_each_kind_of_costs() {
    for kind in [Costs::Unit, Costs::Heavy, Costs::Inverse, Costs::Fraction, Costs::Sqrt] {
        let weight = |t: f64| match kind {
            Costs::Heavy => t,
            Costs::Inverse => 1.0 / t,
            Costs::Fraction => (t + 2.0) / (t + 1.0),
            Costs::Sqrt => t.sqrt(),
            _ => 1.0,
        };
        let costs = oracle([vec![1, 2, 3, 4, 5, 0]], |cells: &Vec<u32>| {
            let blank = cells.iter().position(|&token| token == 0).unwrap();
            let is_next =
                |&at: &usize| (at / 3).abs_diff(blank / 3) + (at % 3).abs_diff(blank % 3) == 1;
            let step = |at: usize| {
                let mut next = cells.clone();
                next.swap(at, blank);
                (next, weight(cells[at].into()))
            };
            (0..6).filter(is_next).map(step).collect()
        });
        let puzzle = Puzzle::with_goal(Board::rectangle(2, 3).unwrap(), Goal::Last).unwrap();
        let plain = Slide::new(puzzle).costs(kind);
        let unsolvable: Position = "2 1 3 4 5 0".parse().unwrap();
        let starts: Vec<_> = plain.seeded(1).take(8).chain([unsolvable]).collect();
        for domain in [plain.clone().with_tables(None, None, &Limits::new()).unwrap(), plain] {
            check(&domain, BOTH, starts.clone(), |start| costs.get(start.tokens()).copied());
        }
    }
}

#[test]
fn our_own_puzzles_agree_with_their_crates() {
    for (glasses, objective) in [(2, Objective::Steps), (5, Objective::Flips)] {
        let domain = Hourglass::new(glasses, objective).unwrap();
        check(&domain, ASTAR, domain.seeded(9, 1).unwrap().take(4), |puzzle| {
            let answer = puzzle.minimize(objective, &Limits::new()).unwrap();
            let plan = answer.plan().unwrap();
            Some(if objective == Objective::Steps { plan.steps() } else { plan.flips() } as f64)
        });
    }
    let domain = Hourglass::new(2, Objective::Steps).unwrap();
    let impossible = domain.read("4 6 9\n4 7 5").unwrap().into_iter().map(|(_, puzzle)| puzzle);
    check(&domain, BOTH, impossible, |_| None);

    let table = cross_crown::Table::named("cross-crown").unwrap();
    check(&Crown::new(table.clone()), ASTAR, [table.start()], |_| Some(624.0));
    check(&Rings::new(7).unwrap(), BOTH, ["1111111".parse().unwrap()], |_| Some(85.0));
}

#[test]
fn every_named_strategy_runs_with_tables_towards_both_ends() {
    let strategies = Algorithm::all();
    let domain = Hanoi::with_pattern(4, 3, &Limits::new()).unwrap();
    let results = Experiment::new(&domain, domain.seeded(1).take(4)).strategies(strategies).run();
    assert!(results.unwrap().rows().iter().map(Row::cost).all(|cost| cost.is_some()));
}

#[test]
fn an_instance_of_another_domain_is_an_error() {
    fn refusal<D: Domain>(domain: &D, instance: D::Instance) -> String {
        Experiment::new(domain, [instance]).strategy(Optimal::AStar).run().unwrap().rows()[0]
            .error()
            .unwrap()
            .into()
    }
    let grid = Grid::new(2, 2, |x, _| x == 0).unwrap();
    for (error, expected) in [
        (refusal(&Pancake::new(3).unwrap(), vec![0, 1, 2]), "0 is not from 1 to 3"),
        (refusal(&TopSpin::new(4, 2).unwrap(), vec![1, 2, 3]), "expected 4 numbers, found 3"),
        (refusal(&Hanoi::new(2).unwrap(), vec![1, 5]), "a peg must be from 1 to 4, not 5"),
        (refusal(&grid, Route::new((0, 0), (1, 0))), "(1, 0) is not ground"),
        (refusal(&grid, Route::new((0, 65536), (0, 0))), "(0, 65536) is not ground"),
        (refusal(&Rings::new(3).unwrap(), "11".parse().unwrap()), "expected 3 rings, found 2"),
    ] {
        assert!(error.contains(expected), "{error}");
    }
    let too_large = TopSpin::with_pattern(32, 4, 32, &Limits::new()).unwrap_err();
    assert!(matches!(too_large, puzzle_lab::Error::Search(Error::TooLarge { .. })));
}
