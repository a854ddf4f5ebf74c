//! The open lists against a plain array.

use puzzle_graph::parts::Store;
use puzzle_graph::{Search, UnitFn};
use puzzle_strategies::{FocalList, OpenList};
use quickcheck::{Arbitrary, Gen};

#[test]
fn both_lists_give_what_a_scan_does() {
    let space = UnitFn::new(|&n: &usize| [n]);
    let (mut store, mut meter) = (Store::new(&space), Search::new(&space, 0).meter().unwrap());
    let nodes: Vec<_> =
        (0..20).map(|n| store.insert(n, None, (), &mut meter).unwrap().id()).collect();
    let (mut open, mut focal, mut plain) = (OpenList::new(), FocalList::new(), [None; 20]);
    let mut random = Gen::from_size_and_seed(100, 3);
    for _ in 0..20_000 {
        let [at, key, rank, range] = [20, 30, 9, 30].map(|n| u8::arbitrary(&mut random) % n);
        let (node, slot) = (nodes[usize::from(at)], &mut plain[usize::from(at)]);
        if rank < 3 {
            assert_eq!([open.remove(node), focal.remove(node)], [slot.take().is_some(); 2]);
        } else {
            open.push(node, (rank, key), &mut meter).unwrap();
            focal.push(node, key, rank, &mut meter).unwrap();
            *slot = Some((rank, key));
        }
        let entries = || plain.iter().flatten().copied();
        assert_eq!([open.len(), open.iter().count()], [entries().count(); 2]);
        assert_eq!(open.first().and_then(|first| plain[first.0.index()]), entries().min());
        assert_eq!(focal.first().map(|first| first.1), entries().map(|entry| entry.1).min());
        let best = focal.best_within(|key| key <= range, &mut meter).unwrap();
        let expected = entries().filter(|entry| entry.1 <= range).min();
        assert_eq!(best.and_then(|best| plain[best.0.index()]), expected);
    }
}
