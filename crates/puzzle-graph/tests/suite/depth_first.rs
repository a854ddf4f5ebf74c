//! IDA*'s three walks, on trees whose answer a plain recursion gives.

use puzzle_graph::{Heuristic, Limits, Outcome, Path, Reason, ReportOf, Search, Space, WeightedFn};

use crate::graph::scatter;

/// A seeded tree of this depth. A state is a node's number and its depth.
struct Tree {
    depth: u32,
    fanout: u64,
}

type Node = (u64, u32);

impl Space for Tree {
    type State = Node;
    type Move = u64;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;

    fn moves(&self, &(node, depth): &Node) -> impl Iterator<Item = u64> {
        0..if depth < self.depth { 1 + node % self.fanout } else { 0 }
    }
    fn apply(&self, &(node, depth): &Node, nth: u64) -> Node {
        (scatter(node ^ nth), depth + 1)
    }
    fn cost(&self, &(node, _): &Node, nth: &u64) -> u32 {
        (scatter(node ^ nth) >> 60) as u32 % 3
    }
}

impl Tree {
    fn is_goal(&self, &(node, depth): &Node) -> bool {
        depth == self.depth && (node >> 8) % 16 == 0
    }

    /// The least cost to a goal, and the first moves in their order that have it.
    fn best(&self, state: &Node) -> Option<(u32, Vec<u64>)> {
        let below = self.moves(state).filter_map(|nth| {
            let (cost, rest) = self.best(&self.apply(state, nth))?;
            Some((cost + self.cost(state, &nth), [vec![nth], rest].concat()))
        });
        below.chain(self.is_goal(state).then_some((0, vec![]))).min()
    }
}

/// The cost of a node's cheapest move. A memo is that, or the node that is yet to be looked up.
struct Lookahead<'a, const GLANCES: bool, const BATCHES: bool>(&'a Tree);

impl<const GLANCES: bool, const BATCHES: bool> Heuristic<Tree> for Lookahead<'_, GLANCES, BATCHES> {
    type Memo = Result<u32, Node>;

    const GLANCES: bool = GLANCES;
    const BATCHES: bool = BATCHES;

    fn start(&self, state: &Node) -> Self::Memo {
        Ok(self.0.moves(state).map(|nth| self.0.cost(state, &nth)).min().unwrap_or(0))
    }
    fn glance(&self, _: &Self::Memo, parent: &Node, &nth: &u64) -> u32 {
        self.start(&self.0.apply(parent, nth)).unwrap().min(1)
    }
    fn begin_step(&self, _: &Self::Memo, parent: &Node, &nth: &u64) -> Option<Self::Memo> {
        Some(Err(self.0.apply(parent, nth)))
    }
    fn finish_steps(&self, memos: &mut [Self::Memo]) {
        for memo in memos {
            *memo = memo.or_else(|node| self.start(&node));
        }
    }
    fn value(&self, memo: &Self::Memo) -> Option<u32> {
        Some(memo.unwrap())
    }
}

fn walks(tree: &Tree, search: &Search<'_, Tree>) -> [ReportOf<Tree>; 3] {
    let (is_goal, ida) = (|node: &Node| tree.is_goal(node), puzzle_graph::Strategy::Ida);
    [
        search.run(ida, is_goal, &Lookahead::<false, false>(tree)),
        search.run(ida, is_goal, &Lookahead::<true, false>(tree)),
        search.run(ida, is_goal, &Lookahead::<false, true>(tree)),
    ]
    .map(Result::unwrap)
}

#[test]
fn every_walk_finds_the_first_of_the_cheapest_solutions() {
    // Bushy, wider than one glance covers, and deeper than one recursion goes.
    for (depth, fanout, seeds) in [(5, 4, 40), (9, 5, 3), (2, 100, 4), (300, 1, 2)] {
        let tree = Tree { depth, fanout };
        for root in (0..seeds).map(|seed| (scatter(seed), 0)) {
            let best = tree.best(&root);
            for threads in [1, 2] {
                let search = Search::new(&tree, root).limits(Limits::new().max_threads(threads));
                for report in walks(&tree, &search) {
                    let found = report.solution().map(|path| (path.cost(), path.moves().to_vec()));
                    assert_eq!(found, best);
                    assert!(report.is_optimal() || *report.outcome() == Outcome::NoSolution);
                }
            }
        }
    }
}

#[test]
fn a_first_bound_past_the_cheapest_solution_changes_no_answer() {
    let (tree, mut overshot) = (Tree { depth: 9, fanout: 5 }, 0);
    for root in (0..12).map(|seed| (scatter(seed), 0)) {
        let Some(best) = tree.best(&root) else { continue };
        for (threads, bound) in [(1, 1), (1, best.0 + 3), (2, best.0), (2, best.0 + 3), (2, 99)] {
            let search = Search::new(&tree, root).limits(Limits::new().max_threads(threads));
            let search = search.first_bound(bound);
            let promised = walks(&tree, &search.clone().min_cost(best.0));
            for report in walks(&tree, &search).iter().chain(&promised) {
                let found = report.solution().map(|path| (path.cost(), path.moves().to_vec()));
                assert_eq!(found.as_ref(), Some(&best));
                assert!(report.is_optimal());
            }
            // Short of the cheapest, there may be a dearer one to give, but no proof.
            let nodes = promised[0].stats().generated * 9 / 10;
            for report in walks(&tree, &search.limits(Limits::new().max_nodes(nodes))) {
                assert!(report.lower_bound() <= best.0);
                if report.solution().is_some_and(|path| path.cost() > best.0) {
                    assert_eq!(report.cut_off(), Some(Reason::MaxNodes));
                    overshot += 1;
                }
            }
        }
    }
    assert!(overshot > 0);
}

#[test]
fn a_first_bound_keeps_what_the_estimate_proves_and_searches_once() {
    let halves = |&n: &u64| [2 * n, 2 * n + 1].map(|child| (child, 1.0));
    let tree = WeightedFn::new(halves);
    let depth = |n: u64| f64::from(n.ilog2());
    let search = Search::new(&tree, 1).limits(Limits::new().max_nodes(10_000));
    let guided = search.clone().first_bound(40.0).ida(|&n| depth(n) >= 40.0, |&n| 40.0 - depth(n));
    assert!(guided.unwrap().is_optimal());
    let blind = search.first_bound(9.0).ida(|&n| n == 1023, |_| 0.0).unwrap();
    assert!(blind.is_optimal() && blind.stats().generated < 1 << 11);
}

#[test]
fn a_first_bound_changes_no_path_where_moves_are_parallel() {
    struct Fork;
    impl Space for Fork {
        type State = u8;
        type Move = (u8, u32);
        type Cost = u32;

        fn moves(&self, &at: &u8) -> impl Iterator<Item = (u8, u32)> {
            [(1, 2), (2, 1), (1, 1)].into_iter().filter(move |_| at == 0)
        }
        fn apply(&self, _: &u8, (to, _): (u8, u32)) -> u8 {
            to
        }
        fn cost(&self, _: &u8, &(_, cost): &(u8, u32)) -> u32 {
            cost
        }
    }
    for bound in [0, 2] {
        let report = Search::new(&Fork, 0).first_bound(bound).ida(|&at| at > 0, |_| 0).unwrap();
        assert_eq!(report.solution().unwrap().states(), [0, 2]);
    }
}

#[cfg(feature = "parallel")]
#[test]
fn a_limit_between_two_finds_of_one_thread_leaves_the_earlier() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::time::{Duration, Instant};

    use puzzle_graph::{Cancel, UnitFn};

    // The tree is split at depth 12. Its first and third subtrees have goals, and the second no end.
    let tree = UnitFn::new(|&n: &u64| [2 * n, 2 * n + 1]);
    let (dear, cheap) = (1 << 20, (1 << 15) + (2 << 3));
    let is_above = |n: u64, goal: u64| n <= goal && goal >> (goal.ilog2() - n.ilog2()) == n;
    let is_endless = |n: u64| is_above((1 << 12) + 1, n);
    let is_open = |n| n < 1 << 13 || is_endless(n) || is_above(n, dear) || is_above(n, cheap);
    let (cancel, is_begun) = (Cancel::new(), AtomicBool::new(false));
    // Holds the first thread until another is in the second subtree, so that it goes on to the third.
    let is_goal = |&n: &u64| {
        is_begun.fetch_or(n >= 1 << 13 && is_endless(n), Relaxed);
        let began = Instant::now();
        while n == dear && !is_begun.load(Relaxed) && began.elapsed() < Duration::from_secs(1) {
            std::thread::yield_now();
        }
        if n == cheap {
            cancel.cancel();
        }
        n == dear || n == cheap
    };
    let limits = Limits::new().max_threads(2).max_nodes(1 << 20).cancel_on(cancel.clone());
    let search = Search::new(&tree, 1).first_bound(60).limits(limits);
    let report = search.parallel_ida(is_goal, |&n| if is_open(n) { 0 } else { 99 }).unwrap();
    assert_eq!(report.solution().map(Path::cost), Some(20));
    assert!(report.cut_off().is_some());
}

#[test]
fn every_walk_that_is_cut_short_stays_sound() {
    let tree = Tree { depth: 7, fanout: 4 };
    for seed in 0..40 {
        let root = (scatter(seed), 0);
        let search = Search::new(&tree, root).limits(Limits::new().max_nodes(5 + seed * 5));
        for report in walks(&tree, &search) {
            assert!(tree.best(&root).is_none_or(|(cost, _)| report.lower_bound() <= cost));
            if let Outcome::GaveUp(why) = report.into_outcome() {
                let path = why.most_promising.unwrap();
                assert_eq!(Path::from_moves(&tree, root, path.moves().to_vec()), Ok(path));
            }
        }
    }
}

#[test]
fn every_walk_holds_nodes_for_its_depth_and_not_for_its_size() {
    let tree = Tree { depth: u32::MAX, fanout: 4 };
    let limits = Limits::new().max_nodes(1_000_000).max_memory(1 << 20).max_threads(1);
    for report in walks(&tree, &Search::new(&tree, (scatter(0), 0)).limits(limits)) {
        let Outcome::GaveUp(why) = report.into_outcome() else { panic!("no goal is in reach") };
        assert_eq!(why.reason, Reason::MaxNodes);
    }
}
