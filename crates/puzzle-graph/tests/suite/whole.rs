use puzzle_graph::{Error, Limits, Search};

use crate::graph::{Cube, Graph, Problem, check};

fn histogram(distances: &[Option<u32>]) -> Vec<u64> {
    let at = |depth| distances.iter().filter(|&&distance| distance == Some(depth)).count() as u64;
    (0..distances.len() as u32).map(at).take_while(|&count| count > 0).collect()
}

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
fn censuses_and_tables_agree_with_the_oracle() {
    check(
        (|Problem { graph, starts, .. }| {
            let search = Search::from_starts(&graph, starts.clone());
            let depths = histogram(&graph.with_costs(|_| 1).distances(&starts));
            assert_eq!(search.census().unwrap().depths(), depths);
            assert_eq!(search.dense_census().unwrap().depths(), depths);
            let shallow = search.max_cost(1);
            assert_eq!(shallow.census().unwrap().depths(), &depths[..depths.len().min(2)]);
            assert_eq!(shallow.dense_census().unwrap().depths(), &depths[..depths.len().min(2)]);

            let graph = graph.with_costs(|cost| cost % 2);
            let table = Search::from_starts(&graph, starts.clone()).dense_distances().unwrap();
            let found: Vec<_> =
                (0..graph.nodes as u64).map(|rank| table.get(rank).map(u32::from)).collect();
            assert_eq!(found, graph.distances(&starts));
            assert_eq!(table.census().depths(), histogram(&found));
        }) as fn(Problem),
    );
}

#[test]
fn wide_layers_with_free_moves_are_exact_on_any_threads() {
    let cube = Cube { bits: 17, free_move: true };
    for threads in [1, 4] {
        let table = Search::new(&cube, 0)
            .limits(Limits::new().max_threads(threads))
            .dense_distances()
            .unwrap();
        assert!(
            (0..1_u64 << 17).all(|rank| table.get(rank) == Some((rank >> 1).count_ones() as u8))
        );
        assert_eq!(table.census().total(), 1 << 17);
    }
}

#[test]
fn a_space_that_cannot_fit_is_refused_with_its_size() {
    let error = Search::new(&Cube { bits: 40, free_move: false }, 0).dense_census().unwrap_err();
    assert_eq!(
        error.to_string(),
        "1099511627776 states need 278528 MiB, and the memory limit is 2048 MiB"
    );
    let unlimited = Limits::new().max_memory(u64::MAX);
    let error =
        Search::new(&Cube { bits: 127, free_move: false }, 0).limits(unlimited).dense_distances();
    assert!(matches!(error, Err(Error::TooLarge { .. })));
}

#[test]
fn dense_searches_refuse_what_they_cannot_hold() {
    let line = |nodes, last: usize, cost| Graph {
        nodes,
        edges: (0..last).map(|n| (n, n + 1, cost)).collect(),
    };
    let table =
        |graph: &Graph| Search::new(graph, 0).dense_distances().map(|table| table.census().total());
    assert_eq!(table(&line(255, 254, 1)), Ok(255));
    assert_eq!(table(&line(256, 255, 1)), Err(Error::TooDeep(254)));
    assert_eq!(table(&line(3, 2, 127)), Ok(3));
    assert_eq!(table(&line(3, 2, 128)), Err(Error::TooDeep(254)));
    assert_eq!(table(&line(3, 3, 2)), Err(Error::InvalidRank(3)));
    assert_eq!(Search::new(&line(3, 2, 2), 0).dense_for_each(|_, _| {}), Err(Error::NotUnitCost));
    assert_eq!(table(&line(3, 3, 1)), Err(Error::InvalidRank(3)));
}

#[test]
fn dense_tables_take_whole_costs() {
    check(
        (|problem: Problem, max_cost: Option<u8>| {
            let max_cost = max_cost.map_or(u32::MAX, |cost| u32::from(cost % 16));
            let search = Search::from_starts(&problem.graph, problem.starts.clone());
            let mut exact = problem.graph.distances(&problem.starts);
            for cost in &mut exact {
                cost.take_if(|cost| *cost > max_cost);
            }
            match search.max_cost(max_cost).dense_distances() {
                Ok(table) => {
                    let given = (0..exact.len()).map(|rank| table.get(rank as u64).map(u32::from));
                    assert_eq!(given.collect::<Vec<_>>(), exact);
                    assert_eq!(table.census().total(), exact.iter().flatten().count() as u64);
                }
                Err(error) => {
                    assert_eq!(error, Error::TooDeep(254));
                    assert!(exact.iter().any(|&cost| cost > Some(254)));
                }
            }
        }) as fn(Problem, Option<u8>),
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
