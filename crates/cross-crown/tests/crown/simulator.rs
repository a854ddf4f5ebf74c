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

#[cfg(feature = "svg")]
#[test]
fn a_picture_has_each_screw_where_it_stands() {
    use cross_crown::{Error, Family, Form, Table};

    let table = Table::generate_mixed(Family::Nested, &[5, 3]).unwrap();
    let toy = Simulator::new(Puzzle::new(table.clone()), table.goal()).unwrap();
    let picture = toy.to_svg(Form::Straight).unwrap();
    let height = |head: &str| head.split("cy=\"").nth(1)?.split('"').next()?.parse().ok();
    let heights: Vec<_> = picture.split("data-screw").skip(1).map(height).collect();
    assert_eq!(heights, [Some(-88), Some(-44)]);

    let wide = table.scaled(400.into()).unwrap();
    let toy = Simulator::new(Puzzle::new(wide), table.start()).unwrap();
    assert_eq!(toy.to_svg(Form::DiscInDegrees), Err(Error::PastFullTurn(400.into())));
    assert!(toy.to_svg(Form::Disc).is_ok());
}
