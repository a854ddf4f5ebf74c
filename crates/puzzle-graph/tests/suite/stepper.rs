use std::time::Duration;

use puzzle_graph::{EstimateFn, Heuristic, Limits, ReportOf, Search, Stepper, UnitFn};

use crate::graph::{Graph, Problem, check};

fn assert_same_in_slices(
    mut stepper: Stepper<'_, Graph, impl FnMut(&usize) -> bool, impl Heuristic<Graph>>,
    slice: u64,
    whole: &ReportOf<Graph>,
) {
    let report = loop {
        let before = stepper.stats().expanded;
        let ended =
            if slice == 0 { stepper.advance_for(Duration::ZERO) } else { stepper.advance(slice) };
        assert!(stepper.stats().expanded - before <= slice.max(1));
        if let Some(report) = ended.unwrap() {
            break report;
        }
    };
    let figures = |report: &ReportOf<Graph>| {
        let stats = report.stats();
        (report.lower_bound(), stats.expanded, stats.generated, stats.stored)
    };
    assert_eq!((report.outcome(), figures(&report)), (whole.outcome(), figures(whole)));
    assert_eq!(stepper.advance(1), Ok(Some(report)));
}

#[test]
fn a_search_in_slices_ends_as_an_unbroken_one() {
    check(
        (|problem: Problem, slice: u8, nodes: u8| {
            let search = Search::from_starts(&problem.graph, problem.starts.clone())
                .limits(Limits::new().max_nodes(u64::from(nodes % 32)));
            let (slice, is_goal) =
                (u64::from(slice % 4), |node: &usize| problem.goals.contains(node));
            let estimate = EstimateFn(|&node: &usize| problem.estimates[node]);
            let whole = search.bfs(is_goal).unwrap();
            assert_same_in_slices(search.bfs_stepper(is_goal).unwrap(), slice, &whole);
            let whole = search.dijkstra(is_goal).unwrap();
            assert_same_in_slices(search.dijkstra_stepper(is_goal).unwrap(), slice, &whole);
            let whole = search.astar_with(is_goal, &estimate).unwrap();
            assert_same_in_slices(search.astar_stepper(is_goal, estimate).unwrap(), slice, &whole);
        }) as fn(Problem, u8, u8),
    );
}

#[test]
fn the_clock_stands_still_between_slices() {
    let (line, pause) = (UnitFn::new(|&n: &u64| [n + 1]), Duration::from_millis(20));
    let began = std::time::Instant::now();
    let mut stepper = Search::new(&line, 0).bfs_stepper(|_| false).unwrap();
    std::thread::sleep(pause);
    assert_eq!(stepper.advance(1), Ok(None));
    assert!(stepper.stats().elapsed + pause <= began.elapsed());
}
