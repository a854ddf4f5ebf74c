use puzzle_graph::{Error, Limits, Reason, Search};

use crate::graph::{Cube, Graph, Problem, check};

fn histogram(distances: &[Option<u32>]) -> Vec<u64> {
    let at = |depth| distances.iter().filter(|&&distance| distance == Some(depth)).count() as u64;
    (0..distances.len() as u32).map(at).take_while(|&count| count > 0).collect()
}

#[test]
fn censuses_and_tables_agree_with_the_oracle() {
    check(
        (|Problem { graph, starts, .. }| {
            let search = Search::from_starts(&graph, starts.clone());
            let depths = histogram(&graph.with_costs(|_| 1).distances(&starts));
            assert_eq!(search.census().unwrap().depths(), depths);
            assert_eq!(search.dense_census().unwrap().depths(), depths);
            let moves = graph.with_costs(|_| 1).distances(&starts);
            let deepest = (0..).zip(&moves).filter(|node| Some(node.1) == moves.iter().max());
            let deepest: Vec<u64> = deepest.map(|node| node.0).collect();
            assert_eq!(search.dense_census().unwrap().deepest_ranks(), Some(&deepest[..]));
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
fn a_dense_search_fails_at_a_limit() {
    let cube = Cube { bits: 20, free_move: false };
    let error = Search::new(&cube, 0).limits(Limits::new().max_nodes(100_000)).dense_census().err();
    assert!(
        matches!(error, Some(Error::GaveUp { reason: Reason::MaxNodes, stats }) if stats.generated <= 100_000)
    );
}
