use puzzle_graph::{
    Blind, Error, EstimateFn, Heuristic, Limits, Outcome, Path, Reason, ReportOf, Search, Strategy,
    UnitFn, WeightedFn,
};

use crate::graph::{Graph, Problem, check, scatter};

/// What every report owes, whatever its strategy or limits.
pub(crate) fn assert_sound(problem: &Problem, graph: &Graph, report: &ReportOf<Graph>) {
    let cheapest = problem.cheapest(graph);
    assert!(cheapest.is_none_or(|cheapest| report.lower_bound() <= cheapest));
    match report.outcome() {
        Outcome::Found(path) => {
            graph.replay(path, &problem.starts);
            assert!(problem.goals.contains(path.end()));
            assert!(!report.is_optimal() || Some(path.cost()) == cheapest);
        }
        Outcome::NoSolution => assert_eq!(cheapest, None),
        Outcome::GaveUp(why) => {
            why.most_promising.iter().for_each(|path| graph.replay(path, &problem.starts))
        }
    }
}

fn cost(report: &ReportOf<Graph>) -> Option<u32> {
    assert!(!matches!(report.outcome(), Outcome::GaveUp(_)));
    report.solution().map(Path::cost)
}

#[test]
fn optimal_strategies_agree_with_the_oracle() {
    check(
        (|problem: Problem| {
            let search = Search::from_starts(&problem.graph, problem.starts.clone());
            let (is_goal, estimate) = (
                |node: &usize| problem.goals.contains(node),
                |&node: &usize| problem.estimates[node],
            );
            for report in [
                search.dijkstra(is_goal),
                search.astar(is_goal, estimate),
                search.ida(is_goal, estimate),
            ] {
                let report = report.unwrap();
                assert_sound(&problem, &problem.graph, &report);
                assert_eq!(cost(&report), problem.cheapest(&problem.graph));
                assert_eq!(report.is_optimal(), report.solution().is_some());
            }
        }) as fn(Problem),
    );
}

/// A store this large has its children offered together. Every edge leads to a greater number, so
/// one pass gives the oracle's distances.
#[test]
fn large_best_first_searches_agree_with_the_oracle() {
    const GOAL: usize = 60_000;
    let edges = |&from: &usize| {
        let edge = move |nth| {
            let random = scatter(4 * from as u64 + nth) as u32;
            (GOAL.min(from + 1 + random as usize % 40), (random >> 8) % 9)
        };
        (0..4).map(edge)
    };
    let mut exact = vec![0; GOAL + 1];
    for node in (0..GOAL).rev() {
        exact[node] = edges(&node).map(|(to, cost)| cost + exact[to]).min().unwrap();
    }
    let space = WeightedFn::new(edges);
    for (unevenness, max_nodes) in [(0, u64::MAX), (10, u64::MAX), (0, 100_001), (10, 100_002)] {
        let estimate = |&node: &usize| exact[node].min(unevenness * (node as u32 % 2));
        let search = Search::new(&space, 0).limits(Limits::new().max_nodes(max_nodes));
        let report = search.astar(|&node| node == GOAL, estimate).unwrap();
        assert!(report.stats().stored > 1 << 14 && report.lower_bound() <= exact[0]);
        let replayed = report.solution().map(|path| {
            path.moves().iter().fold((0, 0), |(from, paid), &(to, cost)| {
                assert!(edges(&from).any(|edge| edge == (to, cost)));
                (to, paid + cost)
            })
        });
        assert_eq!(replayed, (max_nodes == u64::MAX).then_some((GOAL, exact[0])));
    }
}

#[test]
fn breadth_first_strategies_find_the_fewest_moves() {
    check(
        (|mut problem: Problem| {
            problem.goals.truncate(1);
            let unit = problem.graph.with_costs(|_| 1);
            for graph in [&unit, &problem.graph] {
                let search = Search::from_starts(graph, problem.starts.clone());
                for report in [
                    search.bfs(|&node| node == problem.goals[0]),
                    search.bidirectional(problem.goals[0]),
                ] {
                    let report = report.unwrap();
                    assert_sound(&problem, graph, &report);
                    assert_eq!(
                        report.solution().map(|path| path.moves().len() as u32),
                        problem.cheapest(&unit)
                    );
                    assert!(
                        graph.edges != unit.edges || report.is_optimal() == cost(&report).is_some()
                    );
                }
            }
        }) as fn(Problem),
    );
}

#[test]
fn inexact_strategies_keep_their_promises() {
    check(
        (|problem: Problem| {
            let search = Search::from_starts(&problem.graph, problem.starts.clone());
            let (is_goal, estimate) = (
                |node: &usize| problem.goals.contains(node),
                |&node: &usize| problem.estimates[node],
            );
            for weight in [1, 3] {
                let report = search.weighted_astar(weight.into(), is_goal, estimate).unwrap();
                assert_sound(&problem, &problem.graph, &report);
                assert!(
                    cost(&report)
                        <= problem.cheapest(&problem.graph).map(|cheapest| weight * cheapest)
                );
                assert!(weight > 1 || report.is_optimal() == cost(&report).is_some());
            }
            for width in [1, 2, 100] {
                let report = search.beam(width, is_goal, estimate).unwrap();
                assert_sound(&problem, &problem.graph, &report);
                assert!(
                    width < 100
                        || cost(&report).is_some() == problem.cheapest(&problem.graph).is_some()
                );
            }
        }) as fn(Problem),
    );
}

#[test]
fn backtracking_lists_every_simple_path_in_order() {
    check(
        (|mut problem: Problem, max_cost: u8| {
            problem.starts.dedup();
            let search = Search::from_starts(&problem.graph, problem.starts.clone())
                .max_cost(max_cost.into());
            let paths = search.backtrack(|node| problem.goals.contains(node)).map(Result::unwrap);
            let found: Vec<_> = paths.map(|path| (path.moves().to_vec(), path.cost())).collect();
            let all = problem
                .starts
                .iter()
                .flat_map(|&start| problem.graph.simple_paths(&mut vec![start], &problem.goals));
            assert_eq!(found, all.filter(|path| path.1 <= max_cost.into()).collect::<Vec<_>>());
        }) as fn(Problem, u8),
    );
}

#[test]
fn astar_reopens_states_under_an_inconsistent_estimate() {
    let graph =
        Graph { nodes: 4, edges: vec![(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)] };
    let report =
        Search::new(&graph, 0).astar(|&node| node == 3, |&node| [9, 6, 0, 0][node]).unwrap();
    assert_eq!(cost(&report), Some(9));
}

#[test]
fn ida_ignores_a_goal_past_its_bound() {
    let graph = Graph { nodes: 3, edges: vec![(0, 2, 10), (0, 1, 1), (1, 2, 1)] };
    assert_eq!(cost(&Search::new(&graph, 0).ida(|&node| node == 2, |_| 0).unwrap()), Some(2));
}

#[test]
fn ida_through_closures_proves_that_a_ring_has_no_goal() {
    let ring = |&n: &u32| [((n + 1) % 200, 1), ((n + 199) % 200, 1)];
    let report = puzzle_graph::ida(0, ring, |_| false, |_| 0_u32).unwrap();
    assert_eq!(report.outcome(), &Outcome::NoSolution);
}

#[test]
fn a_path_of_a_million_moves_fits() {
    const END: usize = 1_000_000;
    let line = UnitFn::new(|&n: &usize| [n.saturating_sub(1), n + 1]);
    let (search, is_goal) = (Search::new(&line, 0), |&n: &usize| n == END);
    assert_eq!(search.ida(is_goal, |n| END - n).unwrap().solution().unwrap().cost(), END);
    assert_eq!(search.backtrack(is_goal).next().unwrap().unwrap().cost(), END);
}

#[test]
fn states_may_live_on_the_heap() {
    let flips = |stack: &Vec<u8>| -> Vec<_> {
        let flip =
            |top| [stack[..top].iter().rev().copied().collect(), stack[top..].to_vec()].concat();
        (2..=stack.len()).map(|top| (flip(top), 1)).collect()
    };
    let (start, is_goal) = (vec![5, 3, 6, 1, 4, 2], |stack: &Vec<u8>| stack.is_sorted());
    let gaps =
        |stack: &Vec<u8>| stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count();
    // One of the two stacks of six that need seven flips.
    for report in [
        puzzle_graph::dijkstra(start.clone(), flips, is_goal),
        puzzle_graph::astar(start.clone(), flips, is_goal, gaps),
        puzzle_graph::ida(start, flips, is_goal, gaps),
    ] {
        assert_eq!(report.unwrap().solution().unwrap().cost(), 7);
    }
}

#[test]
fn dead_ends_are_not_entered() {
    struct Avoid(usize);
    impl Heuristic<Graph> for Avoid {
        type Memo = usize;
        fn start(&self, &node: &usize) -> usize {
            node
        }
        fn value(&self, &node: &usize) -> Option<u32> {
            (node != self.0).then_some(0)
        }
    }
    let graph = Graph { nodes: 3, edges: vec![(0, 1, 1), (1, 2, 1), (0, 2, 5)] };
    for strategy in [Strategy::AStar, Strategy::Ida, Strategy::Weighted(2.0), Strategy::Beam(5)] {
        let run = |dead| Search::new(&graph, 0).run_to(strategy, &2, &Avoid(dead)).unwrap();
        assert_eq!((cost(&run(1)), cost(&run(0))), (Some(5), None), "{strategy}");
    }
}

#[test]
fn a_narrow_beam_gives_up_rather_than_say_no() {
    let graph = Graph { nodes: 4, edges: vec![(0, 1, 1), (0, 2, 2), (2, 3, 1)] };
    let report =
        Search::new(&graph, 0).run_to(Strategy::Beam(1), &3, &EstimateFn(|_: &usize| 0)).unwrap();
    assert!(matches!(report.outcome(), Outcome::GaveUp(why) if why.reason == Reason::BeamWidth));
}

#[test]
fn counters_leave_out_starts_and_the_move_straight_back() {
    let edges = vec![(0, 1, 1), (1, 0, 1), (1, 2, 1), (2, 1, 1), (2, 3, 1)];
    let graph = Graph { nodes: 4, edges };
    let counters = |strategy| {
        let stats = Search::new(&graph, 0).run_to(strategy, &3, &Blind).unwrap().stats();
        (stats.expanded, stats.generated)
    };
    assert_eq!(
        [Strategy::Bfs, Strategy::AStar, Strategy::Ida].map(counters),
        [(3, 3), (3, 3), (9, 9)]
    );
}

#[test]
fn strategies_round_trip_as_text() {
    for text in ["bfs", "bidirectional", "dijkstra", "astar", "ida", "weighted:1.5", "beam:20"] {
        assert_eq!(text.parse::<Strategy>().unwrap().to_string(), text);
    }
    for text in ["", "dfs", "bfs:2", "beam:0", "weighted:0.5", "weighted:nan", "weighted:inf"] {
        assert!(text.parse::<Strategy>().is_err(), "{text}");
    }
    #[cfg(feature = "serde")]
    assert_eq!(
        ["\"beam:3\"", "\"beam:0\""].map(|json| serde_json::from_str(json).ok()),
        [Some(Strategy::Beam(3)), None]
    );
}

#[test]
fn reasons_have_one_name_in_text_and_in_serde() {
    for text in ["max-nodes", "max-seconds", "max-memory", "max-cost", "cancelled", "beam-width"] {
        let reason: Reason = text.to_uppercase().parse().unwrap();
        assert_eq!(reason.to_string(), text);
        #[cfg(feature = "serde")]
        assert_eq!(serde_json::to_value(reason).unwrap(), text);
    }
    assert_eq!("tired".parse::<Reason>(), Err(Error::UnknownReason("tired".into())));
}

#[test]
fn only_bidirectional_search_needs_a_goal_state() {
    let graph = Graph { nodes: 3, edges: vec![(0, 1, 1), (1, 2, 1)] };
    let run = |strategy| Search::new(&graph, 0).run(strategy, |&node| node > 1, &Blind);
    assert_eq!(cost(&run(Strategy::Ida).unwrap()), Some(2));
    assert_eq!(run(Strategy::Bidirectional), Err(Error::NeedsGoalState));
}

#[cfg(feature = "parallel")]
#[test]
fn an_early_goal_stops_threads_in_endless_subtrees() {
    // Moves are free from depth 20. The first branch holds the goal, and only that one is small.
    let tree = puzzle_graph::WeightedFn::new(|&(path, depth): &(u128, u32)| {
        let (width, cost) = if depth < 20 { (1 + u32::from(depth < 15), 1) } else { (2, 0) };
        let last_depth = if path < 1 << 18 { 38 } else { 100 };
        let width = if depth < last_depth { width } else { 0 };
        (0..width).map(move |bit| ((2 * path + u128::from(bit), depth + 1), cost))
    });
    let report = Search::new(&tree, (0, 0)).parallel_ida(|&state| state == (1 << 17, 38), |_| 0);
    assert_eq!(report.unwrap().solution().unwrap().cost(), 20);
}

#[cfg(feature = "parallel")]
#[test]
fn parallel_ida_returns_the_sequential_solution() {
    let cube = crate::graph::Cube { bits: 9, free_move: false };
    for goals in
        [[0b1_1111_1000, 0b0_1111_1010], [0b1_0101_1101, 0b0_0011_1111], [0b1_1110_0000; 2]]
    {
        let (search, is_goal) = (Search::new(&cube, 0), |state: &u64| goals.contains(state));
        let (alone, shared) =
            (search.ida(is_goal, |_| 0).unwrap(), search.parallel_ida(is_goal, |_| 0).unwrap());
        assert!(alone.stats().generated > 20_000, "the search must be large enough to share");
        assert_eq!(alone.outcome(), shared.outcome());
    }
    let dense = Graph { nodes: 9, edges: (0..64).map(|n| (n / 8, n % 8, 1)).collect() };
    let report = Search::new(&dense, 0).parallel_ida(|&node| node == 8, |_| 0).unwrap();
    assert_eq!(report.outcome(), &Outcome::NoSolution);
}
