use std::time::Duration;

use puzzle_graph::{Cost, Error, Heuristic, Search, Space, WeightedFn};

use crate::graph::{Problem, check};

/// What each weighted strategy makes of a line with these costs, under one estimate throughout.
fn outcomes<C: Cost>(costs: &[C], estimate: C) -> Vec<Result<C, Error>> {
    let line = WeightedFn::new(|&at: &usize| costs.get(at).map(|&cost| (at + 1, cost)));
    let (search, is_goal) = (Search::new(&line, 0), |&at: &usize| at == costs.len());
    let estimate = |at: &usize| if is_goal(at) { C::ZERO } else { estimate };
    [
        search.astar(is_goal, estimate),
        search.ida(is_goal, estimate),
        search.weighted_astar(2.0, is_goal, estimate),
        search.beam(3, is_goal, estimate),
    ]
    .map(|report| Ok(report?.solution().unwrap().cost()))
    .into()
}

fn invalid<T>(value: &str) -> Result<T, Error> {
    Err(Error::InvalidCost(value.into()))
}

#[test]
fn bad_costs_and_estimates_are_errors() {
    assert_eq!(outcomes(&[200_u8, 55], 0), vec![Ok(255); 4]);
    assert_eq!(outcomes(&[200_u8, 56], 0), vec![Err(Error::CostOverflow); 4]);
    assert_eq!(outcomes(&[u128::MAX - 1, 1], 0), vec![Ok(u128::MAX); 4]);
    assert_eq!(outcomes(&[3, -1], 0), vec![invalid("-1"); 4]);
    assert_eq!(outcomes(&[3, 1], -1), vec![invalid("-1"); 4]);
    assert_eq!(outcomes(&[1.0, f64::NAN], 0.0), vec![invalid("NaN"); 4]);
    assert_eq!(outcomes(&[1.0, 2.0], f64::NAN), vec![invalid("NaN"); 4]);
    assert_eq!(outcomes(&[f64::MAX, f64::MAX], 0.0), vec![Err(Error::CostOverflow); 4]);
    assert_eq!(outcomes(&[-0.0, 0.5], -0.0), vec![Ok(0.5); 4]);
}

#[test]
fn bad_parameters_are_errors() {
    let line = WeightedFn::new(|&n: &u8| [(n, 1)]);
    let search = Search::new(&line, 0);
    assert_eq!(search.weighted_astar(0.9, |_| true, |_| 0).unwrap_err(), Error::InvalidWeight);
    assert_eq!(search.beam(0, |_| true, |_| 0).unwrap_err(), Error::InvalidWidth);
}

#[test]
fn float_costs_give_the_same_optima() {
    check(
        (|problem: Problem| {
            // Eighths add exactly.
            let eighths = |cost: u32| f64::from(cost) / 8.0;
            let space = WeightedFn::new(|&node: &usize| {
                problem
                    .graph
                    .edges
                    .iter()
                    .filter(move |edge| edge.0 == node)
                    .map(|edge| (edge.1, eighths(edge.2)))
            });
            let search = Search::from_starts(&space, problem.starts.clone());
            let (is_goal, estimate) = (
                |node: &usize| problem.goals.contains(node),
                |&node: &usize| eighths(problem.estimates[node]),
            );
            for report in [search.astar(is_goal, estimate), search.ida(is_goal, estimate)] {
                let cost = report.unwrap().solution().map(puzzle_graph::Path::cost);
                assert_eq!(cost, problem.cheapest(&problem.graph).map(eighths));
            }
        }) as fn(Problem),
    );
}

#[test]
fn an_infinite_estimate_marks_a_dead_end() {
    let next = |&node: &usize| [&[(2, 1.0), (1, 1.0)][..], &[(3, 1.0)], &[], &[]][node].to_vec();
    let estimate = |&node: &usize| if node == 2 { f64::INFINITY } else { 0.0 };
    let is_goal = |&node: &usize| node == 3;
    for report in [
        puzzle_graph::astar(0, next, is_goal, estimate),
        puzzle_graph::ida(0, next, is_goal, estimate),
    ] {
        assert_eq!(report.unwrap().solution().unwrap().states(), [0, 1, 3]);
    }
}

#[test]
fn a_limit_on_cost_may_be_infinite_but_not_negative_or_nan() {
    let line = puzzle_graph::WeightedFn::new(|&node: &u32| (node < 2).then_some((node + 1, 1.0)));
    let within = |cost: f64| Search::new(&line, 0).max_cost(cost);
    assert!(within(f64::INFINITY).dijkstra(|&node| node == 2).unwrap().is_optimal());
    for cost in [f64::NAN, -1.0] {
        assert_eq!(within(cost).ida(|&node| node == 2, |_| 0.0), invalid(&format!("{cost:?}")));
        assert_eq!(within(cost).distances().map(drop), invalid(&format!("{cost:?}")));
    }
}

#[test]
fn a_bad_cost_is_named() {
    let line = WeightedFn::new(|&n: &u32| [(n + 1, if n == 2 { -3.5 } else { 1.0 })]);
    let search = Search::new(&line, 0);
    let is_goal = |&n: &u32| n == 5;
    for error in [
        search.bfs(is_goal).err(),
        search.dijkstra(is_goal).err(),
        search.ida(is_goal, |_| 0.0).err(),
        search.beam(2, is_goal, |_| 0.0).err(),
        search.astar(is_goal, |_| -3.5).err(),
        search.distances().err(),
    ] {
        assert_eq!(error, Some(Error::InvalidCost("-3.5".into())));
    }
}

#[test]
fn single_floats_and_durations_are_costs() {
    assert_eq!(outcomes(&[0.5_f32, 0.25], 0.25), vec![Ok(0.75); 4]);
    assert_eq!(outcomes(&[0.5_f32, -0.25], 0.0), vec![invalid("-0.25"); 4]);
    let (tick, zero) = (Duration::from_nanos(7), Duration::ZERO);
    assert_eq!(outcomes(&[tick; 3], zero), vec![Ok(3 * tick); 4]);
    assert_eq!(outcomes(&[Duration::MAX, tick], zero), vec![Err(Error::CostOverflow); 4]);
    let report = puzzle_graph::astar(0, |&n: &u8| [(n + 1, tick)], |&n| n == 3, |_| Duration::ZERO);
    assert_eq!(report.unwrap().solution().unwrap().cost(), 3 * tick);
}

/// Switches that are thrown in any order, where the `n`th costs `1 / (n + 3)`.
struct Switches(u32);

impl Switches {
    fn price(switch: u32) -> f64 {
        1.0 / f64::from(switch + 3)
    }
}

impl Space for Switches {
    type State = u32;
    type Move = u32;
    type Cost = f64;

    fn moves(&self, &off: &u32) -> impl Iterator<Item = u32> {
        (0..self.0).filter(move |switch| off >> switch & 1 == 1)
    }
    fn apply(&self, off: &u32, switch: u32) -> u32 {
        off ^ 1 << switch
    }
    fn cost(&self, _: &u32, &switch: &u32) -> f64 {
        Self::price(switch)
    }
}

/// The exact cost that is left, but for rounding.
impl Heuristic<Switches> for Switches {
    type Memo = f64;

    fn start(&self, off: &u32) -> f64 {
        self.moves(off).map(Self::price).sum()
    }
    fn step(&self, left: &f64, _: &u32, &switch: &u32) -> Option<f64> {
        Some(left - Self::price(switch))
    }
    fn value(&self, left: &f64) -> Option<f64> {
        Some(*left)
    }
}

#[test]
fn rounding_neither_fails_a_search_nor_adds_iterations() {
    let mut rounded_below_zero = 0;
    for count in 1..=12 {
        let (space, start) = (Switches(count), (1 << count) - 1);
        let left = (0..count).map(Switches::price).fold(space.start(&start), |a, b| a - b);
        rounded_below_zero += u32::from(left < 0.0);
        let (search, is_goal) = (Search::new(&space, start), |&off: &u32| off == 0);
        let ida = search.ida_with(is_goal, &space).unwrap();
        assert!(ida.is_optimal() && ida.stats().expanded == u64::from(count));
        assert!(search.astar_with(is_goal, &space).unwrap().is_optimal());
        assert!(search.weighted_astar_with(9.0, is_goal, &space).unwrap().solution().is_some());
        assert!(search.beam_with(3, is_goal, &space).unwrap().solution().is_some());
    }
    assert!(rounded_below_zero > 0);
}

#[test]
fn whole_floats_stay_exact_however_large() {
    let fork = |&n: &u8| if n == 0 { vec![(1, 1e15 + 1.0), (2, 1e15)] } else { vec![] };
    let report = puzzle_graph::ida(0, fork, |&n| n > 0, |_| 0.0).unwrap();
    assert_eq!(report.solution().unwrap().states(), [0, 2]);
}

#[test]
fn rounding_never_excuses_a_move() {
    assert_eq!(outcomes(&[1e6_f32, -9.0], 0.0), vec![invalid("-9.0"); 4]);
    assert_eq!(outcomes(&[1e6, -1e-300], 0.0), vec![invalid("-1e-300"); 4]);
}

#[test]
fn rounding_never_changes_which_cost_is_least() {
    for dearer in [200_000.25, 200_000_f32.next_up()] {
        let moves = |&n: &usize| [&[(2, dearer), (1, 1e5)][..], &[(2, 1e5)], &[]][n].to_vec();
        for estimates in [[0.0; 3], [2e5, 1e5, 0.0], [199_999.98, 99_999.99, 0.0]] {
            let report = puzzle_graph::ida(0, moves, |&n| n == 2, |&n| estimates[n]).unwrap();
            assert_eq!(report.solution().unwrap().states(), [0, 1, 2]);
            assert!(report.is_optimal() && report.lower_bound() <= 2e5);
        }
    }
}
