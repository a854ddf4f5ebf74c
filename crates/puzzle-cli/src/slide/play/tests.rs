use std::sync::Arc;

use perm_parity::{Board, Goal, Instance, Position, Puzzle};
use ratatui::crossterm::event::KeyCode;

use super::game::Sliding;
use crate::game::{Game, Session};
use crate::slide::input::Painter;

fn session(board: &str, start: &[u32], goal: &[u32]) -> Session<Sliding> {
    let puzzle = Puzzle::new(Board::named(board).unwrap(), Position::new(goal).unwrap()).unwrap();
    Session::new(Sliding::new(&Arc::new(puzzle), &Position::new(start).unwrap(), false).unwrap())
}

fn scrambled(board: &str, picture: bool) -> Session<Sliding> {
    let puzzle = Arc::new(Puzzle::with_goal(Board::named(board).unwrap(), Goal::Last).unwrap());
    let start = puzzle.scrambles(1).next().unwrap();
    let question =
        Painter::new(picture).paint(Instance::new(puzzle, start).unwrap().into()).unwrap();
    Session::new(Sliding::new(&question.puzzle, &question.start, picture).unwrap())
}

#[test]
fn arrows_numbers_and_clicks_move_tiles_and_undo_takes_them_back() {
    let mut game = session("2x3", &[0, 2, 3, 1, 4, 5], &[1, 2, 3, 4, 5, 0]);
    let start = game.screen(80, 24);
    assert!(start.contains("‹1›") && start.contains("‹2›") && start.matches('‹').count() == 2);

    game.hit(KeyCode::Down);
    assert!(game.screen(80, 24).contains("Nothing slides that way."));
    game.click_on(" 5 ");
    assert_eq!(game.moves(), 0);

    game.hit(KeyCode::Up);
    game.type_keys("4 ");
    game.click_on("‹5›");
    assert!(game.screen(80, 24).contains("Solved in 3 moves."));

    game.click_on("undo");
    assert_eq!((game.moves(), game.game().is_solved()), (2, false));
    game.type_keys("r");
    assert_eq!(game.screen(80, 24), start);
}

#[test]
fn a_token_between_two_blanks_waits_for_a_choice() {
    let mut game = session("1x3", &[0, 7, 0], &[0, 0, 7]);
    game.click_on("7");
    assert_eq!(game.moves(), 0);
    game.click_on(" ○ ");
    assert!(game.game().is_solved());

    game.type_keys("u7 ");
    game.hit(KeyCode::Tab);
    game.hit(KeyCode::Enter);
    assert!(game.game().is_solved());
}

#[test]
fn hints_lead_to_the_goal_even_after_a_detour() {
    for (board, picture) in [("5x5", false), ("2x4", true), ("theta0", true)] {
        let mut game = scrambled(board, picture);
        game.type_keys("h");
        assert_eq!(game.screen(80, 24).matches('»').count(), 2, "{board}");
        game.type_keys("nnh");
        game.hit(KeyCode::Tab);
        game.hit(KeyCode::Enter);
        game.type_keys(&"n".repeat(5000));
        assert!(game.game().is_solved(), "{board}");
    }
}

#[test]
fn a_hint_says_that_it_is_coming_and_keeps_out_of_the_goal_view() {
    let mut game = session("2x3", &[0, 2, 3, 1, 4, 5], &[1, 2, 3, 4, 5, 0]);
    game.hit_without_waiting(KeyCode::Char('h'));
    assert!(game.screen(80, 24).contains("Looking for a hint…"));
    game.find_hint();
    assert!(game.screen(80, 24).contains("Move 1. This way takes 3 moves."));

    game.type_keys("g");
    let goal = game.screen(80, 24);
    assert!(goal.contains("This is the goal.") && !goal.contains("Move 1"));
    game.type_keys("g");
    assert!(game.screen(80, 24).contains("Move 1."));

    // Along the plan there is nothing to wait for.
    game.hit_without_waiting(KeyCode::Char('n'));
    game.hit_without_waiting(KeyCode::Char('n'));
    assert_eq!((game.moves(), game.is_seeking_hint()), (2, false));
}

#[test]
fn the_blank_stays_in_view_on_any_screen() {
    let mut game = scrambled("40x40", false);
    for (width, height) in [(80, 24), (20, 8), (300, 90), (9, 4)] {
        assert!(game.screen(width, height).contains('○'), "{width}x{height}");
    }
    for (width, height) in [(0, 0), (1, 1), (80, 3)] {
        assert!(!game.screen(width, height).contains('○'));
    }
}
