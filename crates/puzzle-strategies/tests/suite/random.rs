//! Every strategy on the same random graphs.

use puzzle_graph::{Cost, Limits, Outcome, Path, PathOf, Reason};

use crate::graph::{Graph, INEXACT, OPTIMAL, for_random_graphs};

fn assert_optimal<C: Cost>(graph: &Graph<C>, name: &str) {
    let report = graph.run(name, &graph.search());
    match (graph.cheapest(), report.solution()) {
        (Some(least), Some(path)) => {
            assert!(
                report.is_optimal() && path.cost().matches(least),
                "{name} {graph:?} {report:?}"
            );
        }
        _ => assert_eq!(*report.outcome(), Outcome::NoSolution, "{name} {graph:?}"),
    }
}

#[test]
fn optimal_strategies_prove_the_oracles_cost() {
    for_random_graphs(|graph| {
        for name in OPTIMAL {
            assert_optimal(&graph, name);
            assert_optimal(&graph.in_sevenths(), name);
            if name != "bae" {
                assert_optimal(&graph.clone().made_inconsistent(), name);
                assert_optimal(&graph.clone().made_inconsistent().in_sevenths(), name);
            }
        }
    });
}

#[test]
fn inexact_strategies_are_complete_and_keep_their_factor() {
    for_random_graphs(|graph| {
        let cost =
            |graph: &Graph<u32>, name| graph.run(name, &graph.search()).solution().map(Path::cost);
        assert!(cost(&graph, "weighted-once:2") <= graph.cheapest().map(|least| 2 * least));
        for graph in [graph.clone().made_inconsistent(), graph] {
            for name in INEXACT {
                assert_eq!(cost(&graph, name).is_some(), graph.cheapest().is_some());
            }
        }
    });
}

#[test]
fn a_search_that_is_cut_short_stays_sound() {
    let mut turn = 0_u32;
    for_random_graphs(|graph| {
        turn += 1;
        for name in OPTIMAL.into_iter().chain(INEXACT) {
            let nodes = u64::from(turn % 13);
            let report = graph.run(name, &graph.search().limits(Limits::new().max_nodes(nodes)));
            assert!(report.stats().generated <= nodes);
            let _ = graph
                .run(name, &graph.search().limits(Limits::new().max_memory(u64::from(turn) * 4)));

            let report = graph.run(name, &graph.search().max_cost(turn % 7));
            let cost = report.solution().map(Path::cost);
            assert!(cost <= Some(turn % 7));
            if OPTIMAL.contains(&name) {
                assert_eq!(
                    cost,
                    graph.cheapest().filter(|&least| least <= turn % 7),
                    "{name} {graph:?}"
                );
            }
            if let Outcome::GaveUp(why) = report.outcome() {
                assert_eq!(why.reason, Reason::MaxCost);
            }
        }
    });
}

#[test]
fn ara_reports_ever_cheaper_paths_with_true_bounds() {
    let mut improved = 0;
    for_random_graphs(|graph| {
        let (graph, mut heard) = (graph.made_inconsistent(), Vec::new());
        let hear = |path: &PathOf<Graph<u32>>, bound| heard.push((path.cost(), bound));
        let _ = puzzle_strategies::ara(
            &graph.search(),
            50.0,
            |&node| node == 0,
            &graph.heuristic(0),
            hear,
        );
        assert!(heard.is_sorted_by(|a, b| a.0 > b.0 && a.1 <= b.1));
        assert_eq!(heard.last().map(|last| last.0), graph.cheapest());
        assert!(heard.iter().all(|&(_, bound)| Some(bound) <= graph.cheapest()));
        improved += usize::from(heard.len() > 1);
    });
    assert!(improved > 0);
}
