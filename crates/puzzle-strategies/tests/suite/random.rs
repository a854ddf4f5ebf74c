//! Every strategy on the same random graphs.

use puzzle_graph::{
    Consistent, Cost, EstimateFn, Inadmissible, Limits, Outcome, Path, PathOf, Reason,
};
use puzzle_strategies::{Algorithm, Guided, Named, bae, weighted_once};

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
            assert_optimal(&graph.clone().made_inconsistent(), name);
            assert_optimal(&graph.clone().made_inconsistent().in_sevenths(), name);
        }
    });
}

#[test]
fn inexact_strategies_are_complete_and_keep_their_factor() {
    for_random_graphs(|graph| {
        for graph in [graph.clone().made_inconsistent(), graph] {
            for name in INEXACT {
                let algorithm: Algorithm = name.parse().unwrap();
                let guided = Guided {
                    heuristic: graph.heuristic(0),
                    distance_to_go: |&node: &usize| (node * 7 % 5) as f64,
                    best_guess: |&node: &usize| [f64::NAN, 0.0, 3.0, 500.0][node % 4],
                };
                let misled = algorithm.run(&graph.search(), |&node| node == 0, &guided).unwrap();
                for report in [graph.run(name, &graph.search()), graph.check(name, misled)] {
                    let cost = report.solution().map(|path| f64::from(path.cost()));
                    let factor = algorithm.bound().unwrap_or(1e9);
                    assert_eq!(cost.is_some(), graph.cheapest().is_some());
                    let most = graph.cheapest().map(|least| factor * f64::from(least));
                    assert!(algorithm.bound().is_none() || cost <= most, "{name} {graph:?}");
                }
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
            let whole = graph.run(name, &graph.search());
            assert_eq!(whole.cut_off(), None);
            if report.stats().generated < whole.stats().generated && !report.is_optimal() {
                assert_eq!(report.cut_off(), Some(Reason::MaxNodes), "{name} {graph:?}");
            }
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

#[test]
fn nearly_equal_costs_are_told_apart() {
    for_random_graphs(|graph| {
        let graph = graph.nearly_equal();
        for name in OPTIMAL.into_iter().chain(["ida"]) {
            let report = graph.run(name, &graph.search());
            assert_eq!(report.solution().map(Path::cost), graph.cheapest(), "{name} {graph:?}");
            assert_eq!(report.is_optimal(), graph.cheapest().is_some());
        }
    });
}

#[test]
fn declared_consistency_saves_nodes_and_keeps_the_answer() {
    let mut expanded = [0; 2];
    for_random_graphs(|graph| {
        let [to_goal, to_start] = [0, 1].map(|side| Consistent(graph.heuristic(side)));
        let declared = graph.check("bae", bae(&graph.search(), &0, &to_goal, &to_start).unwrap());
        assert_eq!(declared.solution().map(Path::cost), graph.cheapest());
        expanded[0] += declared.stats().expanded;
        expanded[1] += graph.run("bae", &graph.search()).stats().expanded;
        let once = weighted_once(&graph.search(), 2.0, |&node| node == 0, &to_goal).unwrap();
        assert!(once.solution().map(Path::cost) <= graph.cheapest().map(|least| 2 * least));
    });
    assert!(expanded[0] < expanded[1]);
}

#[test]
fn an_inadmissible_estimate_proves_nothing() {
    for_random_graphs(|graph| {
        let wild = Inadmissible(EstimateFn(|&node: &usize| 40 * (node as u32 % 3)));
        for algorithm in Algorithm::all() {
            let report = algorithm.run_to(&graph.search(), &0, &wild, &wild).unwrap();
            let report = graph.check(&algorithm.to_string(), report);
            assert!(!report.is_optimal() || report.solution().map(Path::cost) == graph.cheapest());
        }
    });
}
