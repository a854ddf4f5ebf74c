//! Kept memory and slots change nothing but the speed.

use puzzle_graph::{Error, Limits, Outcome, ReportOf, Reusable, Search, Space, UnitFn};

use crate::graph::{Graph, Problem, check};

/// All that a search gives, but for its time.
type Figures<Move> = (Outcome<usize, Move, u32>, u32, [u64; 3]);

fn answers<S: puzzle_graph::Reversible<State = usize, Cost = u32>>(
    space: &S,
    problem: &Problem,
    limits: &Limits,
) -> Vec<Figures<S::Move>> {
    let search = Search::from_starts(space, problem.starts.clone()).limits(limits.clone());
    let (is_goal, estimate) =
        (|node: &usize| problem.goals.contains(node), |&node: &usize| problem.estimates[node]);
    let mut stepper = search.dijkstra_stepper(is_goal).unwrap();
    let early = stepper.advance(2).unwrap();
    let reports = [
        search.bfs(is_goal),
        search.dijkstra(is_goal),
        search.astar(is_goal, estimate),
        search.beam(2, is_goal, estimate),
        search.bidirectional(0),
        Ok(early.or_else(|| stepper.advance(u64::MAX).unwrap()).unwrap()),
    ];
    let figures = |report: ReportOf<S>| {
        let (stats, bound) = (report.stats(), report.lower_bound());
        (report.into_outcome(), bound, [stats.expanded, stats.generated, stats.stored])
    };
    reports.map(|report| figures(report.unwrap())).into()
}

#[test]
fn paths_and_counters_are_those_of_a_fresh_hashed_search() {
    check(
        (|problem: Problem| {
            let graph: &Graph = &problem.graph;
            let (ranked, hashed) = (Reusable::ranked(graph), Reusable::hashed(graph));
            let sparse = Reusable::indexed(graph, 7 * graph.nodes, |&node| 7 * node + 3);
            let too_large = Reusable::indexed(graph, usize::MAX, |&node| node << 20);
            for limits in [Limits::new(), Limits::new().max_nodes(5), Limits::new()] {
                let expected = answers(graph, &problem, &limits);
                assert_eq!(answers(&ranked, &problem, &limits), expected);
                assert_eq!(answers(&hashed, &problem, &limits), expected);
                assert_eq!(answers(&sparse, &problem, &limits), expected);
                assert_eq!(answers(&too_large, &problem, &limits), expected);
            }
        }) as fn(Problem),
    );
}

#[test]
fn a_bad_index_is_an_error() {
    fn error(space: &impl Space<State = usize>, bytes: u64) -> Option<Error> {
        Search::new(space, 0).limits(Limits::new().max_memory(bytes)).bfs(|&n| n == 99).err()
    }
    let line = UnitFn::new(|&n: &usize| [n + 1000]);
    let short = Reusable::indexed(&line, 5000, |&n| n);
    for bytes in [10_000, 1 << 20] {
        assert_eq!(error(&short, bytes), Some(Error::SlotOutOfRange { slot: 5000, count: 5000 }));
    }
    let shared = Reusable::indexed(&line, 9, |&n| n % 3);
    assert_eq!(error(&shared, 1 << 20), Some(Error::SharedSlot(0)));
}
