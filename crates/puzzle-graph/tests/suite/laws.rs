use puzzle_graph::{
    Blind, Block, Error, EstimateFn, Heuristic, Laws, Ranked, Reversible, Search, Space, Strategy,
    Trail, Violation,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    Rank,
    SuccessorRanks,
    SuccessorBlocks,
    MissingPredecessor,
    FalsePredecessor,
    Pruning,
    Step,
}

/// A ring of eight. It is its own heuristic, towards 0.
struct Ring(Flaw);

impl Space for Ring {
    type State = u32;
    type Move = u32;
    type Cost = u32;

    fn moves(&self, _: &u32) -> impl Iterator<Item = u32> {
        [1, 7].into_iter()
    }
    fn apply(&self, at: &u32, step: u32) -> u32 {
        (at + step) % 8
    }
    fn cost(&self, _: &u32, _: &u32) -> u32 {
        1
    }
    fn contains(&self, &at: &u32) -> bool {
        at < 8
    }
    fn pruned_moves(&self, at: &u32, Trail(last): Trail) -> impl Iterator<Item = (u32, Trail)> {
        let banned = if self.0 == Flaw::Pruning { 7 } else { 8 - last };
        self.moves(at).filter(move |&step| step != banned).map(|step| (step, Trail(step)))
    }
}

impl Reversible for Ring {
    fn predecessors(&self, &at: &u32) -> impl Iterator<Item = u32> {
        let listed = match self.0 {
            Flaw::MissingPredecessor => 1,
            Flaw::FalsePredecessor => 3,
            _ => 2,
        };
        [1, 7, 4].into_iter().take(listed).map(move |step| (at + step) % 8)
    }
}

impl Ranked for Ring {
    fn count(&self) -> u128 {
        8
    }
    fn rank(&self, &at: &u32) -> u64 {
        at.min(if self.0 == Flaw::Rank { 6 } else { 7 }).into()
    }
    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64, u32)) {
        visit((rank + 7) % 8, 1);
        visit((rank + 1) % 8, u32::from(self.0 != Flaw::SuccessorRanks));
    }
    fn successor_blocks(&self, block: Block, mut visit: impl FnMut(Block, u32)) {
        // The flaw shows only where a block has several members.
        let members = block.members as u8;
        let lowest = members & members.wrapping_neg();
        let back = if self.0 == Flaw::SuccessorBlocks { lowest } else { members };
        for members in [members.rotate_left(1), back.rotate_right(1)] {
            visit(Block { members: members.into(), ..block }, 1);
        }
    }
}

impl Heuristic<Self> for Ring {
    type Memo = u32;

    fn start(&self, &at: &u32) -> u32 {
        at
    }
    fn step(&self, memo: &u32, _: &u32, &step: &u32) -> Option<u32> {
        Some((memo + if self.0 == Flaw::Step { 1 } else { step }) % 8)
    }
    fn value(&self, &at: &u32) -> Option<u32> {
        Some(at.min(8 - at))
    }
}

#[test]
fn each_flaw_breaks_its_own_law_and_no_other() {
    for (flaw, law) in [
        (Flaw::None, None),
        (Flaw::Rank, Some(0)),
        (Flaw::SuccessorRanks, Some(0)),
        (Flaw::SuccessorBlocks, Some(0)),
        (Flaw::MissingPredecessor, Some(1)),
        (Flaw::FalsePredecessor, Some(1)),
        (Flaw::Pruning, Some(2)),
        (Flaw::Step, Some(3)),
    ] {
        let ring = Ring(flaw);
        let laws = Laws::new(&Search::new(&ring, 0)).unwrap();
        let results = [laws.ranks(), laws.predecessors(), laws.pruning(), laws.incremental(&ring)];
        let broken: Vec<_> = (0..4).filter(|&nth| results[nth].is_err()).collect();
        assert_eq!(broken, law.as_slice(), "{flaw:?}");
    }
}

#[test]
fn admissibility_and_consistency_are_told_apart() {
    let ring = Ring(Flaw::None);
    let laws = Laws::new(&Search::new(&ring, 0)).unwrap();
    let verdicts = |values: [u32; 8]| {
        let estimate = EstimateFn(|&at: &u32| values[at as usize]);
        (laws.admissible(&estimate, |&at| at == 0), laws.consistent(&estimate).is_ok())
    };
    assert_eq!(verdicts([0, 1, 2, 3, 4, 3, 2, 1]), (Ok(()), true));
    assert_eq!(verdicts([0, 0, 0, 0, 4, 0, 0, 0]), (Ok(()), false));
    assert!(
        matches!(verdicts([0, 1, 2, 3, 5, 3, 2, 1]), (Err(Violation::Broken { state, .. }), false) if state == "4")
    );
}

#[test]
fn every_search_refuses_a_foreign_state() {
    let ring = Ring(Flaw::None);
    let (own, foreign) = (Search::new(&ring, 0), Search::from_starts(&ring, [0, 8]));
    for name in ["bfs", "bidirectional", "dijkstra", "astar", "ida", "weighted:2", "beam:2"] {
        let strategy: Strategy = name.parse().unwrap();
        assert_eq!(foreign.run_to(strategy, &3, &Blind), Err(Error::ForeignState), "{name}");
        assert_eq!(own.run_to(strategy, &8, &Blind), Err(Error::ForeignState), "{name}");
    }
    assert_eq!(foreign.backtrack(|_| true).collect::<Vec<_>>(), [Err(Error::ForeignState)]);
    let faults = [foreign.distances().err(), foreign.census().err(), foreign.dense_census().err()];
    assert_eq!(faults, [const { Some(Error::ForeignState) }; 3]);
}

#[test]
fn the_check_of_a_strategy_passes_the_built_in_ones_and_catches_each_cheat() {
    use puzzle_graph::{Blind, Limits, Strategy};

    let edges = vec![(0, 2, 9), (0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 2, 1)];
    let graph = crate::graph::Graph { nodes: 4, edges };
    let laws = Laws::new(&Search::new(&graph, 0)).unwrap();
    for name in ["bfs", "bidirectional", "dijkstra", "astar", "ida", "weighted", "beam:1"] {
        let strategy: Strategy = name.parse().unwrap();
        laws.strategy(|search, goal| search.run_to(strategy, goal, &Blind)).unwrap();
    }
    let fault = |result: Result<(), puzzle_graph::Violation>| result.unwrap_err().to_string();
    let boastful = laws.strategy(|search, goal| {
        let mut meter = search.meter()?;
        let fewest = search.clone().limits(meter.limits()).bfs(|state| state == goal)?;
        match fewest.solution() {
            Some(path) => search.report(Ok(Some(path.clone())), path.cost(), &meter),
            None => Ok(fewest),
        }
    });
    assert!(fault(boastful).contains("9 is optimal, but the cost is 2"));
    let lazy = laws.strategy(|search, _| search.report(Ok(None), 0, &search.meter()?));
    assert!(fault(lazy).contains("finds no solution"));
    let deaf = laws.strategy(|search, goal| {
        search.clone().limits(Limits::new()).dijkstra(|state| state == goal)
    });
    assert!(fault(deaf).contains("past the limit"));
    let astray = laws.strategy(|search, _| search.dijkstra(|_| true));
    assert!(fault(astray).contains("does not lead there"));
}
