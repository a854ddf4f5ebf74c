use puzzle_graph::{Blind, Cost, Error, Limits, Reason, Search, UnitFn};
use puzzle_strategies::{all_shortest_paths, closures, yen};

use crate::graph::{Graph, for_random_graphs};

fn is_goal(node: usize) -> bool {
    node.is_multiple_of(7)
}

fn assert_lists_paths<C: Cost>(graph: &Graph<C>, max_cost: C) {
    // With two goals, the estimate of the cost to one of them is admissible only if there is one.
    let is_goal = |node| if graph.estimates[0].is_empty() { is_goal(node) } else { node == 0 };
    let mut expected = graph.paths(&graph.starts, is_goal);
    expected.retain(|path| path.0 <= max_cost);
    let (search, estimate) = (graph.search().max_cost(max_cost), graph.heuristic(0));

    let listed = yen(&search, |&node| is_goal(node), &estimate).map(Result::unwrap);
    let mut listed: Vec<_> = listed.map(|path| (path.cost(), path.into_states())).collect();
    assert!(listed.is_sorted_by(|a, b| a.0 <= b.0 || a.0.matches(b.0)), "{graph:?}");
    listed.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(listed, expected, "{graph:?}");

    let shortest = all_shortest_paths(&search, |&node| is_goal(node), &estimate).unwrap();
    assert_eq!(shortest.cost().is_some(), !expected.is_empty());
    let least = shortest.cost().unwrap_or(C::ZERO);
    let mut shortest: Vec<_> = shortest.map(Result::unwrap).collect();
    let ties = expected.iter().take_while(|path| path.0.matches(least));
    let mut ties: Vec<_> = ties.map(|path| path.1.clone()).collect();
    shortest.sort();
    ties.sort();
    assert!(ties.is_empty() == expected.is_empty() && shortest == ties, "{graph:?}");
}

#[test]
fn both_list_the_oracles_paths() {
    for_random_graphs(|graph| {
        let graph = graph.made_inconsistent();
        assert_lists_paths(&graph, u32::MAX);
        assert_lists_paths(&graph, 3);
        assert_lists_paths(&graph.in_sevenths(), f64::MAX);
        assert_lists_paths(&Graph { estimates: [vec![], vec![]], ..graph }, u32::MAX);
    });
}

#[test]
fn a_limit_is_the_last_item() {
    let grid = UnitFn::new(|&(x, y): &(u8, u8)| {
        [(x + 1, y), (x, y + 1)].into_iter().filter(|at| at.0.max(at.1) < 6)
    });
    let search = Search::new(&grid, (0, 0)).limits(Limits::new().max_nodes(300));
    let items: Vec<_> = yen(&search, |&at| at == (5, 5), &Blind).collect();
    assert!(matches!(items[..], [Ok(_), .., Err(Error::GaveUp { reason: Reason::MaxNodes, .. })]));
    let search = search.limits(Limits::new().max_nodes(30));
    assert!(matches!(
        all_shortest_paths(&search, |&at| at == (5, 5), &Blind),
        Err(Error::GaveUp { .. })
    ));
}

#[test]
fn closures_give_the_same_answers() {
    for_random_graphs(|graph| {
        let (start, edges) = (graph.starts[0], || graph.edges.iter().copied());
        let forward =
            |&node: &usize| edges().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2));
        let backward =
            |&node: &usize| edges().filter(move |edge| edge.1 == node).map(|edge| (edge.0, edge.2));
        let (is_goal, estimate) =
            (|&node: &usize| node == 0, |&node: &usize| graph.estimates[0][node]);
        let least = graph.paths(&[start], |node| node == 0).first().map(|path| path.0);
        for report in [
            closures::fringe(start, forward, is_goal, estimate),
            closures::bidirectional_dijkstra(start, &0, forward, backward),
        ] {
            assert_eq!(report.unwrap().solution().map(puzzle_graph::Path::cost), least);
        }
        assert_eq!(
            closures::yen(start, forward, is_goal, 1).unwrap().pop().map(|path| path.cost()),
            least
        );
        let shortest = closures::all_shortest_paths(start, forward, is_goal, estimate, 1).unwrap();
        assert_eq!(shortest.map(|(paths, cost)| (paths.len(), cost)), least.map(|cost| (1, cost)));
    });
}
