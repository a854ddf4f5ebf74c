use puzzle_graph::{Cost, Error, Search, WeightedFn};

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

#[test]
fn bad_costs_and_estimates_are_errors() {
    assert_eq!(outcomes(&[200_u8, 55], 0), vec![Ok(255); 4]);
    assert_eq!(outcomes(&[200_u8, 56], 0), vec![Err(Error::CostOverflow); 4]);
    assert_eq!(outcomes(&[u128::MAX - 1, 1], 0), vec![Ok(u128::MAX); 4]);
    assert_eq!(outcomes(&[3, -1], 0), vec![Err(Error::InvalidCost); 4]);
    assert_eq!(outcomes(&[3, 1], -1), vec![Err(Error::InvalidCost); 4]);
    assert_eq!(outcomes(&[1.0, f64::NAN], 0.0), vec![Err(Error::InvalidCost); 4]);
    assert_eq!(outcomes(&[1.0, 2.0], f64::NAN), vec![Err(Error::InvalidCost); 4]);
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
        assert_eq!(within(cost).ida(|&node| node == 2, |_| 0.0), Err(Error::InvalidCost));
        assert_eq!(within(cost).distances().err(), Some(Error::InvalidCost));
    }
}
