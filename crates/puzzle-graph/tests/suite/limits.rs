use std::sync::{Arc, Mutex};
use std::time::Duration;

use puzzle_graph::{
    Blind, Cancel, Error, EstimateFn, Limits, Outcome, Reason, Search, Strategy, UnitFn,
};

use crate::graph::{Cube, Problem, check};
use crate::strategies::assert_sound;

const STRATEGIES: [Strategy; 7] = [
    Strategy::Bfs,
    Strategy::Bidirectional,
    Strategy::Dijkstra,
    Strategy::AStar,
    Strategy::Ida,
    Strategy::Weighted(1.5),
    Strategy::Beam(1 << 20),
];

const VAST: Cube = Cube { bits: 60, free_move: false };

fn reason(strategy: Strategy, limits: &Limits) -> Reason {
    let report = Search::new(&VAST, 0)
        .limits(limits.clone())
        .run_to(strategy, &((1 << 60) - 1), &Blind)
        .unwrap();
    assert!(report.stats().generated <= limits.node_limit().unwrap_or(u64::MAX));
    match report.into_outcome() {
        Outcome::GaveUp(why) => why.reason,
        outcome => panic!("{strategy} ended with {outcome:?}"),
    }
}

#[test]
fn each_limit_stops_each_strategy() {
    let cancel = Cancel::new();
    cancel.cancel();
    for strategy in STRATEGIES {
        assert_eq!(reason(strategy, &Limits::new().max_nodes(50_000)), Reason::MaxNodes);
        assert_eq!(
            reason(strategy, &Limits::new().max_time(Duration::from_millis(2))),
            Reason::MaxTime
        );
        assert_eq!(reason(strategy, &Limits::new().max_memory(1000)), Reason::MaxMemory);
        assert_eq!(reason(strategy, &Limits::new().cancel_on(cancel.clone())), Reason::Cancelled);
    }
}

#[test]
fn a_search_that_is_cut_short_stays_sound() {
    check(
        (|mut problem: Problem, nodes: u8, max_cost: u8, memory: u16| {
            problem.goals.truncate(1);
            let exact = problem.graph.reversed().distances(&problem.goals);
            let estimate =
                EstimateFn(|&node: &usize| problem.estimates[node].min(exact[node].unwrap_or(0)));
            let search = Search::from_starts(&problem.graph, problem.starts.clone());
            let within = |cost| cost <= u32::from(max_cost % 16);
            for strategy in STRATEGIES {
                let run = |search: Search<'_, _>| {
                    let report = search.run_to(strategy, &problem.goals[0], &estimate).unwrap();
                    assert_sound(&problem, &problem.graph, &report);
                    report.solution().map(puzzle_graph::Path::cost)
                };
                run(search.clone().limits(Limits::new().max_nodes(u64::from(nodes % 12))));
                run(search.clone().limits(Limits::new().max_memory(u64::from(memory % 1500))));
                let cost = run(search.clone().max_cost((max_cost % 16).into()));
                assert!(cost.is_none_or(within));
                if matches!(strategy, Strategy::Dijkstra | Strategy::AStar | Strategy::Ida) {
                    assert_eq!(cost, problem.cheapest(&problem.graph).filter(|&cost| within(cost)));
                }
            }
        }) as fn(Problem, u8, u8, u16),
    );
}

#[test]
fn giving_up_offers_the_most_promising_state() {
    let line = UnitFn::new(|&n: &usize| [n + 1]);
    let search = Search::new(&line, 0).limits(Limits::new().max_nodes(10));
    let estimate = |&n: &usize| 1000 - n;
    for report in [
        search.astar(|_| false, estimate),
        search.ida(|_| false, estimate),
        search.beam(1, |_| false, estimate),
    ] {
        let Outcome::GaveUp(why) = report.unwrap().into_outcome() else {
            panic!("the line has no end")
        };
        assert_eq!((why.lower_bound, *why.most_promising.unwrap().end()), (1000, 10));
    }
}

#[test]
fn heap_states_count_towards_the_memory_limit() {
    let growing = UnitFn::new(|state: &Vec<u64>| [vec![state[0] + 1; 1 << 10]]);
    let search = Search::new(&growing, vec![0]).limits(Limits::new().max_memory(1 << 20));
    assert!((100..=128).contains(&search.bfs(|_| false).unwrap().stats().stored));
}

#[test]
fn a_listener_hears_each_bound_and_can_cancel() {
    let (cancel, bounds) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (switch, heard) = (cancel.clone(), Arc::clone(&bounds));
    let limits = Limits::new().cancel_on(cancel).on_progress(move |progress| {
        heard.lock().unwrap().push(progress.bound as u32);
        if progress.bound >= 3.0 {
            switch.cancel();
        }
    });
    assert_eq!(reason(Strategy::Ida, &limits), Reason::Cancelled);
    bounds.lock().unwrap().dedup();
    assert_eq!(*bounds.lock().unwrap(), [0, 1, 2, 3]);
}

#[test]
fn whole_spaces_and_enumerations_fail_at_a_limit() {
    let cube = Cube { bits: 20, free_move: false };
    let search = Search::new(&cube, 0).limits(Limits::new().max_nodes(100_000));
    let mut paths = search.backtrack(|_| false);
    for error in [search.census().err(), search.distances().err(), paths.next().unwrap().err()] {
        assert!(
            matches!(error, Some(Error::GaveUp { reason: Reason::MaxNodes, stats }) if stats.generated <= 100_000)
        );
    }
    assert!(paths.next().is_none());
}

#[test]
fn a_path_as_long_as_the_store_does_not_double_the_memory() {
    let corridor = UnitFn::new(|state: &Vec<u64>| [vec![state[0] + 1; 1 << 10]]);
    let search = Search::new(&corridor, vec![0]).limits(Limits::new().max_memory(16 << 20));
    for goal in [1900, u64::MAX] {
        let Outcome::GaveUp(why) = search.bfs(|state| state[0] == goal).unwrap().into_outcome()
        else {
            panic!("the path cannot fit")
        };
        assert_eq!((why.reason, why.most_promising), (Reason::MaxMemory, None));
    }
    assert!(search.bfs(|state| state[0] == 900).unwrap().is_optimal());
}
