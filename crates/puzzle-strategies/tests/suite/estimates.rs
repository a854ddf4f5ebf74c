//! Tables, sums and maxima, against Bellman and Ford's relaxation.

use puzzle_graph::{
    Cancel, Error, EstimateFn, Heuristic, Laws, Limits, Reason, Reversible, Search, Space, UnitFn,
};
use puzzle_strategies::{AbstractionError, AbstractionTable, Max, Sum};

const VERTICES: usize = 7;

type Edge = (usize, usize, u32);

/// Two pieces, each on a directed graph of its own. A move takes one piece along an edge.
struct Pieces([Vec<Edge>; 2]);

impl Pieces {
    /// Graphs with free moves, loops, parallel edges and vertices that cannot reach 0.
    fn random(mut seed: u64) -> Self {
        let mut below = |count: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % count
        };
        Self([(); 2].map(|()| {
            (0..12).map(|_| (below(VERTICES), below(VERTICES), below(4) as u32)).collect()
        }))
    }

    /// The cost for one piece from each vertex to vertex 0.
    fn oracle(&self, piece: usize) -> [Option<u32>; VERTICES] {
        let mut costs = std::array::from_fn(|vertex| (vertex == 0).then_some(0));
        for &(from, to, cost) in self.0[piece].iter().cycle().take(12 * VERTICES) {
            let through = costs[to].map(|rest| rest + cost);
            costs[from] = costs[from].into_iter().chain(through).min();
        }
        costs
    }

    fn edges(&self) -> impl Iterator<Item = (usize, Edge)> {
        (0..2).flat_map(|piece| self.0[piece].iter().map(move |&edge| (piece, edge)))
    }
}

impl Space for Pieces {
    type State = [usize; 2];
    type Move = (usize, Edge);
    type Cost = u32;

    fn moves(&self, at: &[usize; 2]) -> impl Iterator<Item = Self::Move> {
        self.edges().filter(|&(piece, edge)| at[piece] == edge.0)
    }

    fn apply(&self, at: &[usize; 2], (piece, edge): Self::Move) -> [usize; 2] {
        moved(*at, piece, edge.1)
    }

    fn cost(&self, _: &[usize; 2], (_, edge): &Self::Move) -> u32 {
        edge.2
    }
}

impl Reversible for Pieces {
    fn predecessors(&self, at: &[usize; 2]) -> impl Iterator<Item = [usize; 2]> {
        let into = self.edges().filter(|&(piece, edge)| at[piece] == edge.1);
        into.map(|(piece, edge)| moved(*at, piece, edge.0))
    }
}

fn moved(mut at: [usize; 2], piece: usize, to: usize) -> [usize; 2] {
    at[piece] = to;
    at
}

fn states() -> impl Iterator<Item = [usize; 2]> {
    (0..VERTICES * VERTICES).map(|both| [both / VERTICES, both % VERTICES])
}

fn estimate(heuristic: &impl Heuristic<Pieces>, at: [usize; 2]) -> Option<u32> {
    heuristic.value(&heuristic.start(&at))
}

#[test]
fn tables_and_their_sums_and_maxima_equal_the_oracle() {
    for seed in 0..30 {
        let (space, limits) = (Pieces::random(seed), Limits::new());
        let key = |piece: usize| move |at: &[usize; 2]| at[piece];
        let plain =
            [0, 1].map(|p| AbstractionTable::new(&space, [[0, 0]], key(p), &limits).unwrap());
        let [first, second] = [0, 1].map(|piece| {
            let share = |_: &_, step: &(usize, Edge)| if step.0 == piece { step.1.2 } else { 0 };
            AbstractionTable::additive(&space, [[0, 0]], key(piece), share, &limits).unwrap()
        });
        let whole =
            AbstractionTable::new(&space, [[0, 0]], |at: &[usize; 2]| *at, &limits).unwrap();
        assert_eq!(first.key_count(), space.oracle(0).iter().flatten().count());
        for at in states() {
            let both = space.oracle(0)[at[0]].zip(space.oracle(1)[at[1]]);
            assert_eq!(whole.get(&at), both.map(|(a, b)| a + b), "seed {seed}");
            // A part that cannot reach its goal counts as zero.
            let [a, b] = [0, 1].map(|piece| space.oracle(piece)[at[piece]].unwrap_or(0));
            let (sum, max) = (Some(a + b), Some(a.max(b)));
            assert_eq!(estimate(&Sum((&first, &second)), at), sum, "seed {seed}");
            assert_eq!(estimate(&Sum([&first, &second]), at), sum);
            assert_eq!(estimate(&Sum(vec![&first, &second]), at), sum);
            assert_eq!(estimate(&Max((&plain[0], &plain[1])), at), max);
            assert_eq!(estimate(&Max(plain.each_ref()), at), max);
            assert_eq!(estimate(&Max(plain.to_vec()), at), max);
        }
    }
}

/// One piece's exact cost, updated move by move.
struct Stepping(usize, [Option<u32>; VERTICES]);

impl Heuristic<Pieces> for Stepping {
    type Memo = Option<u32>;

    const GLANCES: bool = true;

    fn start(&self, at: &[usize; 2]) -> Option<u32> {
        self.1[at[self.0]]
    }

    fn step(&self, memo: &Option<u32>, _: &[usize; 2], by: &(usize, Edge)) -> Option<Option<u32>> {
        Some(if by.0 == self.0 { self.1[by.1.1] } else { *memo })
    }

    fn glance(&self, memo: &Option<u32>, from: &[usize; 2], by: &(usize, Edge)) -> u32 {
        self.step(memo, from, by).flatten().unwrap_or(0)
    }

    fn value(&self, memo: &Option<u32>) -> Option<u32> {
        *memo
    }
}

#[test]
fn combined_estimates_step_and_glance_lawfully() {
    for seed in 0..50 {
        let space = Pieces::random(seed);
        let [a, b] = [0, 1].map(|piece| Stepping(piece, space.oracle(piece)));
        let laws = Laws::new(&Search::from_starts(&space, states())).unwrap();
        laws.incremental(&Sum((&a, &b))).unwrap();
        laws.incremental(&Max((&a, &b))).unwrap();
        laws.incremental(&Sum([&a, &b])).unwrap();
        laws.incremental(&Max([&a, &b])).unwrap();
        laws.consistent(&Sum([&a, &b])).unwrap();
        let (sum, by) = (Sum([&a, &b]), space.edges().next().unwrap());
        let from = [by.1.0, 0];
        let stepped = sum.step(&sum.start(&from), &from, &by).expect("all parts step");
        assert_eq!(sum.value(&stepped), space.oracle(0)[by.1.1]);
    }
}

/// A count from 0 to a million, on which a step costs a half.
struct Line;

impl Space for Line {
    type State = u32;
    type Move = ();
    type Cost = f64;

    fn moves(&self, &at: &u32) -> impl Iterator<Item = ()> {
        (at > 0).then_some(()).into_iter()
    }

    fn apply(&self, at: &u32, (): ()) -> u32 {
        at - 1
    }

    fn cost(&self, _: &u32, (): &()) -> f64 {
        0.5
    }
}

impl Reversible for Line {
    fn predecessors(&self, &at: &u32) -> impl Iterator<Item = u32> {
        (at < 1_000_000).then_some(at + 1).into_iter()
    }
}

#[test]
fn a_function_that_is_no_abstraction_is_refused() {
    // The state that stands for the first ten has no predecessor among the next ten.
    let tens = AbstractionTable::new(&Line, [0], |at: &u32| at / 10, &Limits::new());
    assert_eq!(tens.unwrap_err(), AbstractionError::Inconsistent);
    let last_digit = AbstractionTable::new(&Line, [0], |at: &u32| at % 10, &Limits::new());
    assert_eq!(last_digit.unwrap().get(&1237), Some(3.5));
}

#[test]
fn building_honours_every_limit() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, expected) in [
        (Limits::new().max_nodes(1000), Reason::MaxNodes),
        (Limits::new().max_memory(1 << 16), Reason::MaxMemory),
        (Limits::new().max_time(std::time::Duration::ZERO), Reason::MaxTime),
        (Limits::new().cancel_on(cancel), Reason::Cancelled),
    ] {
        match AbstractionTable::new(&Line, [0], |at: &u32| *at, &limits) {
            Err(AbstractionError::Search(Error::GaveUp { reason, .. })) => {
                assert_eq!(reason, expected);
            }
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_sum_saturates_and_an_invalid_part_is_not_hidden() {
    let huge = EstimateFn(|_: &[usize; 2]| u32::MAX - 1);
    assert_eq!(estimate(&Sum([huge, huge]), [0, 0]), Some(u32::MAX));
    let rounded = Sum((EstimateFn(|_: &u32| -2e-16), EstimateFn(|_: &u32| 2.0)));
    assert_eq!(Heuristic::<Line>::value(&rounded, &(-2e-16, 2.0)), Some(2.0));
    for bad in [f64::NAN, -1.0] {
        let parts = (EstimateFn(|_: &u32| 2.0), EstimateFn(move |_: &u32| bad));
        let search = Search::new(&Line, 9);
        assert!(search.astar_with(|&at| at == 0, &Max(parts)).is_err());
        assert!(search.astar_with(|&at| at == 0, &Sum(parts)).is_err());
    }
}

#[test]
fn a_missing_key_proves_nothing() {
    // A corridor to cell 0, with a door at 300 that only the holder of its key passes.
    let along = |&(cell, has_key): &(u32, bool)| {
        let next = [cell.wrapping_sub(1), cell + 1].into_iter().filter(|&to| to <= 400);
        next.filter(move |&to| has_key || cell.max(to) != 300).map(move |to| (to, has_key))
    };
    let corridor = UnitFn::new(along).with_predecessors(along);
    let (goals, forgetful) = ([(0, false), (0, true)], |at: &(u32, bool)| at.0);
    let table = AbstractionTable::new(&corridor, goals, forgetful, &Limits::new()).unwrap();
    assert_eq!(table.get(&(400, true)), None);
    let report = Search::new(&corridor, (400, true)).astar_with(|at| at.0 == 0, &table).unwrap();
    assert_eq!(report.solution().map(puzzle_graph::Path::cost), Some(400));
}

#[test]
fn a_table_that_misses_a_far_shortcut_is_refused() {
    // Only the holder of the key passes the door between cells 300 and 390.
    let along = |&(cell, has_key): &(u32, bool)| {
        let door = (has_key && [300, 390].contains(&cell)).then_some(690 - cell);
        let next = [cell.wrapping_sub(1), cell + 1].into_iter().filter(|&to| to <= 400);
        next.chain(door).map(move |to| (to, has_key))
    };
    let corridor = UnitFn::new(along).with_predecessors(along);
    let table = AbstractionTable::new(
        &corridor,
        [(0, false), (0, true)],
        |at: &(u32, bool)| at.0,
        &Limits::new(),
    );
    assert_eq!(table.unwrap_err(), AbstractionError::Inconsistent);
}
