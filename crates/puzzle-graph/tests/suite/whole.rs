use puzzle_graph::{Error, Limits, Search};

use crate::graph::{Problem, check};

#[test]
fn distances_and_all_shortest_paths_agree_with_the_oracle() {
    check(
        (|mut problem: Problem| {
            problem.starts.dedup();
            let Problem { graph, starts, .. } = &problem;
            let distances = Search::from_starts(graph, starts.clone()).distances().unwrap();
            for (node, expected) in graph.distances(starts).into_iter().enumerate() {
                assert_eq!(distances.get(&node), expected);
                let path = distances.path_to(&node).unwrap();
                assert_eq!(
                    path.inspect(|path| graph.replay(path, starts)).map(|path| path.cost()),
                    expected
                );
                let all =
                    starts.iter().flat_map(|&start| graph.simple_paths(&mut vec![start], &[node]));
                let shortest: Vec<_> =
                    all.filter(|path| Some(path.1) == expected).map(|path| path.0).collect();
                let paths = distances.shortest_paths_to(&node).unwrap();
                assert_eq!(
                    paths.map(|path| path.unwrap().into_moves()).collect::<Vec<_>>(),
                    shortest
                );
            }
        }) as fn(Problem),
    );
}

#[test]
fn states_come_lazily_in_order_of_cost() {
    check(
        (|problem: Problem| {
            let search = Search::from_starts(&problem.graph, problem.starts.clone());
            let by_cost = search.dijkstra_reach().map(Result::unwrap);
            let by_moves = search.bfs_reach().map(Result::unwrap);
            for (graph, reached) in [
                (
                    &problem.graph,
                    by_cost.map(|at| (at.state, at.parent, at.cost)).collect::<Vec<_>>(),
                ),
                (
                    &problem.graph.with_costs(|_| 1),
                    by_moves.map(|at| (at.state, at.parent, at.cost as u32)).collect(),
                ),
            ] {
                assert!(reached.is_sorted_by_key(|at| at.2));
                let mut exact = graph.distances(&problem.starts);
                for &(state, parent, cost) in reached.iter().rev() {
                    assert_eq!(exact[state].take(), Some(cost));
                    let edge = parent.map(|from| (from, state, cost - exact[from].unwrap()));
                    assert!(edge.map_or(cost == 0, |edge| graph.edges.contains(&edge)));
                }
                assert!(exact.iter().all(Option::is_none));
            }
        }) as fn(Problem),
    );
}

#[test]
fn lazy_states_end_at_the_limit_on_cost_and_fail_at_any_other() {
    let line = puzzle_graph::UnitFn::new(|&n: &u64| [n + 1]);
    let near = Search::new(&line, 0).max_cost(3);
    assert_eq!(near.bfs_reach().map(Result::unwrap).count(), 4);
    assert_eq!(near.dijkstra_reach().map(Result::unwrap).count(), 4);
    let brief = Search::new(&line, 0).limits(Limits::new().max_nodes(3));
    for items in [brief.bfs_reach().collect::<Vec<_>>(), brief.dijkstra_reach().collect()] {
        assert!(matches!(items[..], [Ok(_), Ok(_), Ok(_), Ok(_), Err(Error::GaveUp { .. })]));
    }
}
