use std::sync::{Arc, Mutex};
use std::time::Duration;

use puzzle_graph::{Budget, Cancel, Limits, Outcome, Reason, Search, UnitFn};

/// Walks an endless line to `goal`, and gives the reason if it gave up.
fn walk(goal: u64, limits: Limits) -> Option<Reason> {
    let line = UnitFn::new(|&n: &u64| [n + 1]);
    match Search::new(&line, 0).limits(limits).bfs(|&n| n == goal).unwrap().into_outcome() {
        Outcome::GaveUp(why) => Some(why.reason),
        _ => None,
    }
}

#[test]
fn searches_and_nested_budgets_share_one_count_of_nodes() {
    let budget = Budget::new(&Limits::new().max_nodes(1000));
    assert_eq!(walk(300, budget.limits()), None);
    assert_eq!(walk(300, budget.limits().max_nodes(100)), Some(Reason::MaxNodes));
    assert_eq!(walk(5000, budget.limits().unlimited_nodes()), None);
    assert_eq!(budget.limits().node_limit(), Some(600));

    let inner = Budget::new(&budget.limits().max_nodes(10_000));
    assert_eq!(walk(601, inner.limits()), Some(Reason::MaxNodes));
    assert_eq!((inner.stats().generated, budget.stats().generated), (600, 1000));
}

#[test]
fn bytes_are_shared_while_held_and_come_back_with_their_meter() {
    let budget = Budget::new(&Limits::new().max_memory(1 << 20));
    let mut meter = budget.meter();
    meter.claim(1_000_000).unwrap();
    assert_eq!(meter.fork().claim(50_000), Err(Reason::MaxMemory));
    assert_eq!(walk(10_000, budget.limits()), Some(Reason::MaxMemory));
    meter.release(900_000);
    assert_eq!(walk(10_000, budget.limits()), None);
    drop(meter);
    assert_eq!(budget.limits().memory_limit(), 1 << 20);
}

#[test]
fn the_clock_and_the_switches_of_a_budget_reach_all_that_spends_from_it() {
    let late = Budget::new(&Limits::new().max_time(Duration::ZERO));
    let generous = late.limits().max_time(Duration::from_secs(1000)).unlimited_nodes();
    assert_eq!(generous.time_limit(), Some(Duration::ZERO));
    assert_eq!(walk(10, generous), Some(Reason::MaxTime));

    let cancel = Cancel::new();
    let budget = Budget::new(&Limits::new().cancel_on(cancel.clone()));
    let mut meter = Budget::new(&budget.limits()).meter();
    (0..100_000).try_for_each(|_| meter.tick()).unwrap();
    cancel.cancel();
    assert_eq!((0..=1024).try_for_each(|_| meter.tick()), Err(Reason::Cancelled));
    assert_eq!((0..=64).try_for_each(|_| meter.expand()), Err(Reason::Cancelled));
}

#[test]
fn a_listener_hears_the_sum_over_searches() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let record = Arc::clone(&heard);
    let limits =
        Limits::new().on_progress(move |at| record.lock().unwrap().push(at.stats.generated));
    let budget = Budget::new(&limits);
    walk(500, budget.limits());
    let line = UnitFn::new(|&n: &u64| [n + 1]);
    let _ = Search::new(&line, 0).limits(budget.limits()).ida(|&n| n == 1, |_| 0).unwrap();
    assert_eq!(heard.lock().unwrap().last(), Some(&501));
}

#[cfg(feature = "parallel")]
#[test]
fn a_limit_on_threads_needs_no_pool() {
    let limits = Limits::new().max_threads(2);
    let names = limits.on_threads(|| std::thread::current().id());
    assert_eq!(names.len(), limits.threads());
    assert!(names.contains(&std::thread::current().id()));
}

#[test]
fn a_budget_knows_which_of_its_own_limits_stopped_work() {
    let (line, budget) =
        (UnitFn::new(|&n: &u32| [n + 1]), Budget::new(&Limits::new().max_nodes(50)));
    let run = |limits| Search::new(&line, 0).limits(limits).bfs(|&n| n == 99).unwrap().cut_off();
    assert_eq!(
        (run(budget.limits().max_nodes(9)), budget.exhausted()),
        (Some(Reason::MaxNodes), None)
    );
    assert_eq!([run(budget.limits()), budget.exhausted()], [Some(Reason::MaxNodes); 2]);
}

#[test]
fn a_journal_has_each_expansion_under_its_key() {
    let tree = UnitFn::new(|&n: &u32| [2 * n, 2 * n + 1]);
    let journal = |run: &dyn Fn(Search<'_, _>)| {
        let budget = Budget::with_journal(&Limits::new());
        run(Search::new(&tree, 1).limits(budget.limits()));
        let journal = budget.journal();
        assert_eq!(journal.keys().iter().map(|key| key.1).sum::<u64>(), budget.stats().expanded);
        journal
    };
    let layers = [(0.0, 1), (1.0, 2), (2.0, 4)];
    assert_eq!(journal(&|search| drop(search.dijkstra(|&n| n == 12))).keys()[..3], layers);
    assert_eq!(journal(&|search| drop(search.bfs(|&n| n == 31))).keys()[..3], layers);
    let iterations = [(0.0, 1), (1.0, 3), (2.0, 7)];
    assert_eq!(journal(&|search| drop(search.ida(|&n| n == 12, |_| 0))).keys()[..3], iterations);

    let own = journal(&|search| {
        for cost in [9.0, 7.0, 8.0] {
            let mut meter = search.meter().unwrap();
            meter.count("restarts", 1);
            meter.note_solution(cost);
        }
    });
    assert_eq!(own.counters(), [("restarts", 3)]);
    assert_eq!(own.improvements().iter().map(|better| better.cost).collect::<Vec<_>>(), [9.0, 7.0]);
}
