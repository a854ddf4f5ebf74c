use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use puzzle_graph::parts::{Open, Queue, Seen, Store};
use puzzle_graph::{Cost, Error, Outcome, Path, Reason, Search, UnitFn, WeightedFn};

use crate::graph::{Graph, scatter};

/// A cost with no radix key.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Plain(u32);

impl Cost for Plain {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);
    const MAX: Self = Self(u32::MAX);

    fn plus(self, more: Self) -> Result<Self, Error> {
        self.0.plus(more.0).map(Self)
    }
    fn to_f64(self) -> f64 {
        self.0.into()
    }
}

/// Keys rise on the whole, and at times fall back, in a queue long enough for buckets.
fn assert_pops_least_keys<K: Cost>(key: impl Fn(u32) -> K) {
    let line = UnitFn::new(|&n: &u8| [n]);
    let mut meter = Search::new(&line, 0).meter().unwrap();
    let Ok(Seen::New(node)) = Store::new(&line).insert(0, None, (), &mut meter) else { panic!() };
    let mut queue = Queue::new();
    for spread in [3, 300, 1 << 20] {
        let (mut waiting, mut floor) = (Vec::new(), 0_u32);
        for turn in 0..1500 {
            let random = scatter(turn) as u32;
            if turn < 200 || random.is_multiple_of(2) {
                let number = (floor + (random >> 8) % spread).saturating_sub(1);
                waiting.push(number);
                queue.push(Open { key: key(number), cost: 0, node, memo: () }, &mut meter).unwrap();
            } else {
                waiting.sort_unstable();
                floor = waiting.remove(0);
                assert_eq!(queue.peek(&mut meter).unwrap().unwrap().key, key(floor));
                assert_eq!(queue.pop(&mut meter).unwrap().unwrap().key, key(floor));
            }
        }
        assert_eq!(queue.iter().count(), waiting.len());
        queue.clear();
    }
}

#[test]
fn the_queue_orders_every_kind_of_key() {
    assert_pops_least_keys(|n| n);
    assert_pops_least_keys(i64::from);
    assert_pops_least_keys(|n| u128::from(n) << 96);
    assert_pops_least_keys(|n| f64::from(n) / 7.0);
    assert_pops_least_keys(|n| n as f32 / 7.0);
    assert_pops_least_keys(|n| Duration::from_millis(n.into()));
    assert_pops_least_keys(Plain);
}

#[test]
fn the_queue_orders_keys_that_are_costs_in_and_out_of_its_ring() {
    let line = UnitFn::new(|&n: &u8| [n]);
    let mut meter = Search::new(&line, 0).meter().unwrap();
    let node = Store::new(&line).insert(0, None, (), &mut meter).unwrap().id();
    // The last two leave the ring: by a far key, and by too many entries.
    for (spread, pushes_in_8) in [(1, 4), (9, 4), (256, 3), (257, 3), (200, 7)] {
        let (mut queue, mut waiting, mut floor) = (Queue::new(), BinaryHeap::new(), 0_u64);
        for turn in 0..5000 {
            if scatter(turn) % 8 < pushes_in_8 {
                let key = floor + (scatter(turn) >> 8) % spread;
                waiting.push(Reverse(key));
                queue.push(Open { key, cost: key, node, memo: () }, &mut meter).unwrap();
            } else {
                let least = waiting.pop().map(|key| key.0);
                assert_eq!(queue.peek(&mut meter).unwrap().map(|open| open.key), least);
                assert_eq!(queue.pop(&mut meter).unwrap().map(|open| open.key), least);
                floor = least.unwrap_or(floor);
            }
        }
        assert_eq!(queue.iter().count(), waiting.len());
    }
}

#[test]
fn wide_frontiers_agree_with_the_oracle() {
    for (seed, dearest) in (0..9).zip([2, 40, 100_000].into_iter().cycle()) {
        let (nodes, random) = (400, |nth: u64| scatter(seed << 32 | nth) as usize);
        let edge = |n| (random(n) % nodes, random(n + 1) % nodes, (random(n + 2) % dearest) as u32);
        let graph = Graph { nodes, edges: (0..1500).map(|n| edge(3 * n)).collect() };
        let (exact, left) = (graph.distances(&[0]), graph.reversed().distances(&[1]));
        let estimate = |&node: &usize| left[node].unwrap_or(0) / (1 + node as u32 % 5);
        let found = Search::new(&graph, 0).astar(|&node| node == 1, estimate).unwrap();
        assert_eq!(found.solution().map(Path::cost), exact[1]);
        let eighths = WeightedFn::new(|&node: &usize| {
            let edges = graph.edges.iter().filter(move |edge| edge.0 == node);
            edges.map(|edge| (edge.1, f64::from(edge.2) / 8.0))
        });
        let distances = Search::new(&eighths, 0).distances().unwrap();
        let given = (0..nodes).map(|node| distances.get(&node).map(|cost| (cost * 8.0) as u32));
        assert_eq!(given.collect::<Vec<_>>(), exact);
    }
}

#[test]
fn paths_and_reports_are_checked_where_they_are_made() {
    let line = UnitFn::new(|&n: &u8| [n + 1]);
    let path = Path::through(&line, vec![1, 2, 3]).unwrap();
    assert_eq!(Path::from_moves(&line, 1, vec![2, 3]).as_ref(), Ok(&path));
    assert_eq!(Path::through(&line, vec![1, 3]), Err(Error::MissingMove));
    assert_eq!(Path::through(&line, vec![]), Err(Error::ForeignState));
    assert_eq!(Path::from_moves(&line, 1, vec![2, 4]), Err(Error::IllegalMove(1)));

    let report = |search: Search<'_, _>, bound| {
        search.report(Ok(Some(path.clone())), bound, &search.meter()?)
    };
    assert_eq!(report(Search::new(&line, 0), 0), Err(Error::NotFromStart));
    assert!(!report(Search::new(&line, 1), 1).unwrap().is_optimal());
    assert!(report(Search::new(&line, 1), 2).unwrap().is_optimal());
    let too_costly = report(Search::new(&line, 1).max_cost(1), 2).unwrap();
    assert!(matches!(too_costly.outcome(), Outcome::GaveUp(why) if why.reason == Reason::MaxCost));
}

#[test]
fn every_strategy_leaves_out_the_move_straight_back_and_says_if_it_is_blind() {
    use puzzle_graph::{EstimateFn, Strategy};

    let edges = (0..5).flat_map(|n| [(n, n + 1, 1), (n + 1, n, 1)]).collect();
    let line = Graph { nodes: 6, edges };
    for name in ["bfs", "bidirectional", "dijkstra", "astar", "ida", "weighted", "beam"] {
        let strategy: Strategy = name.parse().unwrap();
        let estimate = EstimateFn(|&n: &usize| 5 - n as u32);
        let report = Search::new(&line, 0).run_to(strategy, &5, &estimate).unwrap();
        assert_eq!((report.stats().expanded, report.stats().generated), (5, 5), "{name}");
        assert_eq!(
            report.ignored_heuristic(),
            ["bfs", "bidirectional", "dijkstra"].contains(&name)
        );
    }
}

#[test]
fn a_prefetch_changes_nothing() {
    let line = UnitFn::new(|&n: &u32| [n + 1]);
    let (mut store, mut meter) = (Store::new(&line), Search::new(&line, 0).meter().unwrap());
    for state in 0..1000 {
        store.prefetch(&state);
        assert_eq!(store.find(&state), None);
        let node = store.insert(state, None, (), &mut meter).unwrap().id();
        assert_eq!((store.find(&state), node.index()), (Some(node), state as usize));
    }
}
