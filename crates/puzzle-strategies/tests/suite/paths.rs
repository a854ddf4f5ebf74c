use std::collections::BTreeSet;

use puzzle_graph::{Blind, Cost, Error, Limits, Reason, Search, UnitFn};
use puzzle_strategies::{all_shortest_paths, closures, count_paths, yen};

use crate::graph::{Graph, for_random_graphs};

fn is_goal(node: usize) -> bool {
    node.is_multiple_of(7)
}

fn assert_lists_paths<C: Cost>(graph: &Graph<C>, max_cost: C, is_exact: bool) {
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
    let states =
        shortest.states().map(|states| states.into_iter().copied().collect::<BTreeSet<_>>());
    let total = shortest.total();
    let mut shortest: Vec<_> = shortest.map(|path| path.unwrap().into_states()).collect();
    shortest.sort();
    let paths_that = |tie: fn(C, C) -> bool| -> Vec<_> {
        expected.iter().filter(|path| tie(path.0, least)).map(|path| path.1.clone()).collect()
    };
    let ties = paths_that(|a, b| a == b);
    assert!(expected.first().is_none_or(|first| first.0.matches(least)));
    if is_exact {
        assert_eq!(
            (&shortest, least),
            (&ties, expected.first().map_or(least, |first| first.0)),
            "{graph:?}"
        );
    } else {
        let near = paths_that(C::matches);
        assert!(
            shortest.is_empty() == near.is_empty()
                && shortest.iter().all(|path| near.contains(path))
        );
    }
    if total != Err(Error::Cycle) || graph.edges.iter().all(|edge| edge.2 > C::ZERO) {
        assert_eq!(total, Ok(shortest.len() as u128));
        assert_eq!(states, Ok(shortest.into_iter().flatten().collect()));
    }
}

#[test]
fn both_list_the_oracles_paths() {
    for_random_graphs(|graph| {
        let graph = graph.made_inconsistent();
        assert_lists_paths(&graph, u32::MAX, true);
        assert_lists_paths(&graph, 3, true);
        assert_lists_paths(&graph.in_sevenths(), f64::MAX, false);
        assert_lists_paths(&graph.nearly_equal(), f32::MAX, true);
        assert_lists_paths(&Graph { estimates: [vec![], vec![]], ..graph }, u32::MAX, true);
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
        assert_eq!(
            shortest.paths.iter().map(puzzle_graph::Path::cost).collect::<Vec<_>>(),
            Vec::from_iter(least)
        );
        let ties = graph
            .paths(&[start], |node| node == 0)
            .into_iter()
            .filter(|path| Some(path.0) == least);
        assert_eq!(shortest.is_complete, ties.count() <= 1);
    });
}

#[test]
fn counts_equal_the_oracles_or_name_a_cycle() {
    let mut cycles = 0;
    for_random_graphs(|graph| {
        // Each edge is made a state, as the oracle tells paths only by their states.
        let naive = |graph: &Graph<u32>| {
            let halves = (100..)
                .zip(&graph.edges)
                .flat_map(|(mid, &(a, b, cost))| [(a, mid, cost), (mid, b, 0)]);
            Graph { edges: halves.collect(), ..graph.clone() }
                .paths(&graph.starts, |node| node == 0)
        };
        match count_paths(&graph.search(), |&node| node == 0) {
            Err(Error::Cycle) => cycles += 1,
            count => assert_eq!(count, Ok(naive(&graph).len() as u128)),
        }
        let mut acyclic = graph;
        acyclic.edges.retain(|edge| edge.0 > edge.1);
        let paths = naive(&acyclic);
        assert_eq!(count_paths(&acyclic.search(), |&node| node == 0), Ok(paths.len() as u128));
        let within = count_paths(&acyclic.search().max_cost(3), |&node| node == 0);
        assert_eq!(within.is_ok(), paths.iter().all(|path| path.0 <= 3));
    });
    assert!(cycles > 0);
}

fn lattice(side: u8) -> impl Fn(&(u8, u8)) -> Vec<(u8, u8)> {
    move |&(x, y)| {
        [(x + 1, y), (x, y + 1)].into_iter().filter(|at| at.0.max(at.1) <= side).collect()
    }
}

#[test]
fn huge_numbers_of_paths_are_counted_but_not_listed() {
    for (side, count) in [(20, Ok(137_846_528_820)), (70, Err(Error::CountOverflow))] {
        let (space, is_goal) = (UnitFn::new(lattice(side)), |&at: &(u8, u8)| at == (side, side));
        let search = Search::new(&space, (0, 0));
        assert_eq!(count_paths(&search, is_goal), count);
        let shortest = all_shortest_paths(&search, is_goal, &Blind).unwrap();
        assert_eq!(shortest.total(), count);
        assert_eq!(shortest.states().unwrap().len(), (usize::from(side) + 1).pow(2));
        let search = search.limits(Limits::new().max_memory(1 << 21));
        let listed = all_shortest_paths(&search, is_goal, &Blind).unwrap().up_to(usize::MAX);
        assert!(matches!(listed, Err(Error::GaveUp { reason: Reason::MaxMemory, .. })));
    }
    let priced = |at: &(u8, u8)| lattice(14)(at).into_iter().map(|to| (to, 1));
    let listed =
        closures::all_shortest_paths((0, 0), priced, |&at| at == (14, 14), |_| 0, usize::MAX);
    assert!(matches!(listed, Err(Error::GaveUp { reason: Reason::MaxMemory, .. })));
}

#[test]
fn a_clique_of_free_moves_has_one_path_and_takes_no_factorial_time() {
    let clique = |&n: &u32| (0..60).map(|to| (to, 0)).chain((n == 0).then_some((99, 1)));
    let listed = closures::all_shortest_paths(0, clique, |&n| n == 99, |_| 0, 5).unwrap();
    assert_eq!((listed.paths.len(), listed.is_complete), (1, true));
}

#[test]
fn float_paths_tie_in_any_order_of_their_moves_and_no_other_way() {
    let fork = |&n: &usize| [&[(2, 100_001_f32), (1, 5e4)][..], &[(2, 5e4)], &[]][n].to_vec();
    let listed = closures::all_shortest_paths(0, fork, |&n| n == 2, |_| 0.0, 9).unwrap();
    assert_eq!(
        listed.paths.iter().map(puzzle_graph::Path::states).collect::<Vec<_>>(),
        [[0, 1, 2]]
    );

    let king = puzzle_graph::WeightedFn::new(|&(x, y): &(u8, u8)| {
        [((x + 1, y), 1.0), ((x, y + 1), 1.0), ((x + 1, y + 1), 2_f64.sqrt())]
    });
    let paths = all_shortest_paths(&Search::new(&king, (0, 0)), |&at| at == (20, 10), &Blind);
    assert_eq!(paths.unwrap().total(), Ok(184_756));
}
