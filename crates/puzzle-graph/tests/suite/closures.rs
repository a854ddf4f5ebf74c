//! Closures that keep state, and closures both ways.

use std::collections::HashSet;

use puzzle_graph::{Path, Search, UnitFn, WeightedFn, stateful};

use crate::graph::{Graph, Problem, check};

/// Successors that give each node's edges only once, or with `backwards` the edges into it.
fn once(graph: &Graph, backwards: bool) -> impl FnMut(&usize) -> Vec<(usize, u32)> {
    let mut seen = HashSet::new();
    move |&node| {
        let edges =
            graph.edges.iter().map(|&(a, b, c)| if backwards { (b, a, c) } else { (a, b, c) });
        let is_new = seen.insert(node);
        edges.filter(|edge| is_new && edge.0 == node).map(|edge| (edge.1, edge.2)).collect()
    }
}

fn always(graph: &Graph, node: usize) -> Vec<(usize, u32)> {
    once(graph, false)(&node)
}

#[test]
fn a_closure_is_not_asked_again_along_the_path() {
    check(
        (|Problem { graph, starts, goals, .. }| {
            let (start, is_goal) = (starts[0], |node: &usize| goals.contains(node));
            let pure = WeightedFn::new(|&node: &usize| always(&graph, node));
            let once_only = || WeightedFn::new(stateful(once(&graph, false)));
            let (a, b, c, d) = (once_only(), once_only(), once_only(), once_only());
            let both_ways = d.with_predecessors(stateful(once(&graph, true)));
            let distances = graph.distances(&[start]);
            let least = goals.iter().filter_map(|&goal| distances[goal]).min();
            let cheapest = Search::new(&a, start).dijkstra(is_goal).unwrap();
            assert_eq!(cheapest.solution().map(Path::cost), least);
            for (report, is_reachable) in [
                (Ok(cheapest), least.is_some()),
                (Search::new(&b, start).bfs(is_goal), least.is_some()),
                (Search::new(&c, start).beam(99, is_goal, |_| 0), least.is_some()),
                (Search::new(&both_ways, start).bidirectional(0), distances[0].is_some()),
            ] {
                let report = report.unwrap();
                assert_eq!(report.solution().is_some(), is_reachable);
                if let Some(path) = report.solution() {
                    assert_eq!(Path::through(&pure, path.states().to_vec()).as_ref(), Ok(path));
                }
            }
        }) as fn(Problem),
    );
}

#[test]
fn ida_makes_one_call_for_each_expansion() {
    let mut calls = 0;
    let steps = |&n: &u32| {
        calls += 1;
        [(n + 1, 0.3), (n + 2, 0.5), (n + 2, 0.4)]
    };
    let report = puzzle_graph::ida(0, steps, |&n| n == 5, |_| 0.0).unwrap();
    let mut prices: Vec<f64> = report.solution().unwrap().moves().iter().map(|by| by.1).collect();
    prices.sort_by(f64::total_cmp);
    assert_eq!((prices, report.stats().expanded), (vec![0.3, 0.4, 0.4], calls));
}

#[test]
fn unit_closures_search_from_both_ends() {
    let doubling = UnitFn::new(|&n: &u32| [n + 1, n * 2]).with_predecessors(|&n: &u32| {
        n.checked_sub(1).into_iter().chain(n.is_multiple_of(2).then_some(n / 2))
    });
    let report = Search::new(&doubling, 1).bidirectional(1000).unwrap();
    assert_eq!((report.solution().unwrap().cost(), report.is_optimal()), (14, true));
}
