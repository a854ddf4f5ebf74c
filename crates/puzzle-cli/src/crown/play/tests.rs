use cross_crown::{Family, Puzzle, Simulator, Table};
use ratatui::crossterm::event::KeyCode;

use super::game::Crown;
use crate::game::{Game, Session};

fn session(name: &str) -> Session<Crown> {
    let table = Table::named(name).unwrap();
    Session::new(Crown::new(Simulator::new(Puzzle::new(table.clone()), table.start()).unwrap()))
}

fn assert_shows(game: &mut Session<Crown>, text: &str) {
    let screen = game.screen(80, 24);
    assert!(screen.contains(text), "no {text:?} in\n{screen}");
}

#[test]
fn keys_turn_and_move_and_refusals_name_the_screw() {
    let mut game = session("cross-crown");
    game.hit(KeyCode::BackTab);
    game.hit(KeyCode::Up);
    assert_shows(&mut game, "Screw A stops the cross at 9");

    for key in
        [KeyCode::Right, KeyCode::Up, KeyCode::Left, KeyCode::Up, KeyCode::Right, KeyCode::Up]
    {
        game.hit(key);
    }
    assert_shows(&mut game, "position 0012");
    game.type_keys("u");
    assert_shows(&mut game, "position 0002");
    assert_eq!(game.moves(), 2);
}

#[test]
fn the_marks_are_the_legal_moves_and_can_be_clicked() {
    let mut game = session("kugellager-7");
    game.click_on("▲");
    game.click_on("▲");
    assert_shows(&mut game, "position 0002");
    game.click_on("▼");
    assert_shows(&mut game, "position 0001");
}

#[test]
fn hints_solve_in_the_fewest_moves() {
    let mut game = session("cross-crown");
    game.type_keys("h");
    assert_shows(&mut game, "Turn clockwise (→), then move A out. 624 moves to go.");
    game.type_keys(&"n".repeat(700));
    assert_eq!((game.game().is_solved(), game.moves()), (true, 624));
}

#[test]
fn a_short_slot_ends_below_the_others() {
    let table = Table::generate_mixed(Family::Nested, &[5, 3]).unwrap();
    let toy = Simulator::new(Puzzle::new(table.clone()), table.start()).unwrap();
    let mut game = Session::new(Crown::new(toy));
    game.type_keys(&"n".repeat(20));
    assert_shows(&mut game, "position 24");
    assert_eq!((game.game().is_solved(), game.moves()), (true, 14));
}
