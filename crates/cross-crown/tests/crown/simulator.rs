//! What the mechanism refuses, and why.

use cross_crown::{Move, Puzzle, Refusal, Replay, Screw, Simulator, Turn};

use crate::named;

fn at_start(name: &str) -> Simulator {
    Simulator::new(Puzzle::new(named(name)), named(name).start()).unwrap()
}

fn step(text: &str) -> Move {
    text.parse().unwrap()
}

#[test]
fn the_cross_starts_far_from_the_first_cuts() {
    assert_eq!(at_start("cross-crown").angle(), 0.into());
    assert_eq!(at_start("kugellager").angle(), 17.into());
}

#[test]
fn refusals_are_named_and_change_nothing() {
    let (mut toy, a) = (at_start("cross-crown"), Screw::new(0));
    let blocked = Refusal::Blocked { screw: a, limit: 9.into(), wanted: 10.into() };
    assert_eq!(toy.play(step("B out")), Err(blocked));
    assert_eq!(toy.turn_to(10.into()), Err(blocked));
    let not_at_cut = Refusal::NotAtCut { screw: a, cut: 9.into(), angle: 0.into() };
    assert_eq!(toy.shift(step("A out")), Err(not_at_cut));
    assert_eq!(toy.play(step("A in")), Err(Refusal::EndOfSlot(step("A in"))));
    assert_eq!(toy.play(step("E out")), Err(Refusal::NoSuchScrew(Screw::new(4))));
    assert_eq!(toy, at_start("cross-crown"));

    assert_eq!(toy.play(step("A out")), Ok(Some(Turn::Clockwise)));
    assert_eq!(toy.play(step("A in")), Ok(None));
}

#[test]
fn verifying_finds_the_first_illegal_move() {
    let (puzzle, start) = (Puzzle::new(named("cross-crown")), named("cross-crown").start());
    assert_eq!(
        puzzle.verify(&start, &[step("A out")]),
        Ok(Replay::NotSolved("0001".parse().unwrap()))
    );
    let replayed = puzzle.verify(&start, &["A out", "B out"].map(step));
    assert!(matches!(replayed, Ok(Replay::Illegal { index: 1, .. })));
}

#[test]
fn a_search_refuses_positions_of_another_table() {
    let puzzle = Puzzle::new(named("cross-crown"));
    for text in ["44", "44444", "0006", "6000"] {
        let position = text.parse().unwrap();
        assert!(!puzzle.is_goal(&position));
        let report = puzzle_graph::Search::new(&puzzle, position).bfs(|at| puzzle.is_goal(at));
        assert_eq!(report, Err(puzzle_graph::Error::ForeignState));
    }
}
