//! The public spaces and estimates, as an outside strategy meets them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use perm_parity::solve::SolveError;
use perm_parity::solve::space::{Packed16, Packed25, PackedHeap, PackedSpace};
use perm_parity::solve::tables::{PatternDatabase, TableError};
use perm_parity::{BLANK, Error, Limits, Move, Position, Puzzle, Token};
use puzzle_graph::{EstimateFn, Heuristic, Laws, Search, Space};

use crate::common::{distances, position, replay};
use crate::{named, walked};

fn value<S: Space>(_: &S, heuristic: &impl Heuristic<S>, state: &S::State) -> S::Cost {
    heuristic.value(&heuristic.start(state)).unwrap()
}

fn is_consistent<S: Space>(_: &S, heuristic: &impl Heuristic<S>) -> bool {
    heuristic.is_consistent()
}

/// The least cost to the goal from every position, by Dijkstra's method at its plainest.
fn costs(puzzle: &Puzzle, weight: impl Fn(Token) -> u32) -> BTreeMap<Vec<Token>, u32> {
    let (mut done, mut open) =
        (BTreeMap::new(), BTreeSet::from([(0, puzzle.goal().tokens().to_vec())]));
    while let Some((cost, tokens)) = open.pop_first() {
        if done.contains_key(&tokens) {
            continue;
        }
        for (a, b) in puzzle.board().edges() {
            if (tokens[a] == BLANK) != (tokens[b] == BLANK) {
                let mut next = tokens.clone();
                next.swap(a.index(), b.index());
                open.insert((cost + weight(tokens[a].max(tokens[b])), next));
            }
        }
        done.insert(tokens, cost);
    }
    done
}

#[test]
fn weighted_searches_find_the_least_cost() {
    let twins = Puzzle::new("2x3".parse().unwrap(), position(&[1, 1, 5, 0, 3, 0])).unwrap();
    for puzzle in [named("2x3"), named("theta0"), twins] {
        let space = PackedSpace::<Packed16>::new(puzzle.clone()).unwrap();
        let (goal, inverse) =
            (space.goal(), space.weighted(|token| 1.0 / f64::from(token)).unwrap());
        let estimate = inverse.distance_to(&goal);
        for (start, sixtieths) in costs(&puzzle, |token| 60 / token).iter().step_by(17) {
            let search = Search::new(&inverse, space.pack(&position(start)).unwrap());
            let report = search.astar_with(|&at| at == goal, &estimate).unwrap();
            let path = report.solution().unwrap();
            assert!((path.cost() * 60.0 - f64::from(*sixtieths)).abs() < 1e-9);
            let moves: Vec<_> = path.moves().iter().map(|&step| Move::from(step)).collect();
            assert_eq!(replay(puzzle.board(), start, &moves), puzzle.goal().tokens());
        }
    }
}

#[test]
fn tables_raise_a_weighted_estimate_and_keep_its_laws() {
    let puzzle = named("2x3");
    let builder = PatternDatabase::builder(&puzzle).partition([&[1, 2, 4][..], &[3, 5]]).unwrap();
    let space = PackedSpace::<Packed16>::new(puzzle.clone()).unwrap();
    let (goal, heavy) = (space.goal(), space.weighted(|token| token + 1).unwrap());
    let plain = heavy.distance_to(&goal);
    let raised = plain.clone().raised_by(builder.build(&Limits::new()).unwrap());
    let laws = Laws::new(&Search::new(&heavy, goal)).unwrap();
    assert!(is_consistent(&heavy, &plain) && is_consistent(&heavy, &raised));
    assert!(!is_consistent(&heavy, &plain.clone().raised_by(EstimateFn(|_: &Packed16| 0))));
    assert_eq!(heavy.least_move_cost(), 2);
    laws.consistent(&plain).unwrap();
    laws.consistent(&raised).unwrap();
    laws.incremental(&raised).unwrap();
    laws.pruning().unwrap();
    let mut gain = 0;
    for (start, cost) in costs(&puzzle, |token| token + 1) {
        let state = space.pack(&position(&start)).unwrap();
        let estimate = value(&heavy, &raised, &state);
        assert!(estimate <= cost);
        gain += estimate - value(&heavy, &plain, &state);
    }
    assert!(gain > 0);
}

#[test]
fn estimates_can_aim_at_the_start() {
    let puzzle = named("2x3");
    let (start, space) =
        (walked(&puzzle, 13, 1), PackedSpace::<Packed25>::new(puzzle.clone()).unwrap());
    let builder = PatternDatabase::builder(&puzzle).towards(&start).unwrap();
    let tables = builder.build(&Limits::new()).unwrap();
    let packed = space.distance_to(&space.pack(&start).unwrap());
    for (tokens, distance) in distances(puzzle.board(), start.tokens()) {
        let (at, distance) = (position(&tokens), distance as u32);
        let state = space.pack(&at).unwrap();
        assert_eq!(space.unpack(&state).as_ref(), Ok(&at));
        assert_eq!(value(&space, &tables, &state), distance, "one pattern has all five tokens");
        let estimate = value(&space, &packed, &state);
        assert!(estimate <= distance && (estimate == 0) == (distance == 0));
    }
}

#[test]
fn what_does_not_fit_is_refused() {
    let small = PackedSpace::<Packed16>::new(named("2x3")).unwrap();
    let refusal = PackedSpace::<Packed16>::new(named("5x5")).unwrap_err();
    assert!(matches!(
        refusal,
        Error::Solve(SolveError::TooLargeToPack { cells: 25, most: 16, .. })
    ));
    let unsolvable: Position = "2 1 3 4 5 0".parse().unwrap();
    assert!(matches!(small.pack(&unsolvable), Err(Error::Unsolvable(_))));
    for weight in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let refusal = small.weighted(|token| if token == 4 { weight } else { 1.0 }).unwrap_err();
        assert_eq!(refusal, SolveError::InvalidWeight(4).into());
    }
    assert_eq!(small.weighted(|_| 50_u8).unwrap_err(), SolveError::InvalidWeight(1).into());
    let large = Arc::new(named("9x9"));
    assert!(matches!(
        PatternDatabase::builder(&large).build(&Limits::new()),
        Err(Error::Tables(TableError::Unsupported))
    ));
    let pruned = PackedSpace::<PackedHeap>::new(large).unwrap().pruned(0, &Limits::new());
    assert!(matches!(pruned, Err(Error::Solve(SolveError::CannotPrune))));
}

#[test]
fn parts_of_another_puzzle_cause_no_panic() {
    let [small, large] =
        ["2x3", "3x3"].map(|board| PackedSpace::<Packed16>::new(named(board)).unwrap());
    for (own, other) in [(&small, &large), (&large, &small)] {
        assert!(own.unpack(&other.goal()).is_err());
        let foreign = Search::new(own, other.goal()).bfs(|_| false);
        assert_eq!(foreign, Err(puzzle_graph::Error::ForeignState));
        let builder = PatternDatabase::builder(other.puzzle()).table_memory(1 << 14);
        let tables = builder.build(&Limits::new()).unwrap();
        let start = own.pack(&walked(own.puzzle(), 6, 1)).unwrap();
        let report = Search::new(own, start).ida_with(|&at| at == own.goal(), &tables).unwrap();
        assert_eq!(report.solution().unwrap().cost(), 6);
    }
}
