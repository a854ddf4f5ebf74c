//! The values' own spellings, and moves.

use perm_parity::board::Error;
use perm_parity::position::{self, MoveError};
use perm_parity::{Board, Goal, IllegalMove, Letters, Limits, Move, Position, Puzzle, Replay};

const NAMED: [(&str, usize, usize); 9] = [
    ("4x4", 16, 24),
    ("1X5", 5, 4),
    ("knight:3x3", 9, 8),
    ("Knight:8x8", 64, 168),
    ("manda", 25, 52),
    ("hexadecagon", 16, 17),
    ("walls", 16, 17),
    ("cycle:5", 5, 5),
    ("theta0", 7, 8),
];

#[test]
fn named_boards_have_their_sizes_and_round_trip() {
    for (name, cells, edges) in NAMED {
        let board: Board = name.parse().unwrap();
        assert_eq!((board.cell_count(), board.edge_count()), (cells, edges), "{name}");
        assert_eq!(board.rectangle_size().is_some(), name.starts_with(char::is_numeric));
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    assert!(matches!("mandala".parse::<Board>(), Err(Error::Unknown(_))));
    for name in ["0x4", "4x0", "cycle:0", "cycle:99999999999"] {
        assert!(matches!(name.parse::<Board>(), Err(Error::Size { .. })), "{name}");
    }
    let side = 99_999_999_999;
    let too_large = format!("{side}x{side}").parse::<Board>();
    assert_eq!(too_large, Err(Error::GridSize { rows: side, cols: side }));
}

#[test]
fn named_goals_follow_the_shape() {
    for (board, goal, blanks, tokens) in [
        ("3x4", Goal::Snail, 1, "1 2 3 4 10 11 0 5 9 8 7 6"),
        ("4x2", Goal::Snail, 2, "1 2 0 3 0 4 6 5"),
        ("3x1", Goal::Snail, 1, "1 2 0"),
        ("2x2", Goal::First, 2, "0 0 1 2"),
    ] {
        assert_eq!(goal.position(&board.parse().unwrap(), blanks).unwrap().to_string(), tokens);
    }
    assert_eq!(Goal::Snail.position(&Board::manda(), 1), Err(position::Error::SnailNeedsRectangle));
}

#[cfg(feature = "serde")]
#[test]
fn stored_values_are_checked_on_load() {
    use perm_parity::Permutation;

    let puzzle = Puzzle::with_goal(Board::manda(), Goal::First).unwrap();
    let stored = serde_json::to_string(&puzzle).unwrap();
    assert_eq!(serde_json::from_str::<Puzzle>(&stored).unwrap(), puzzle);
    for (board, goal) in [("2x2", "[1,2,0]"), ("2x2", "[1,2,3,4]"), ("0x2", "[0]")] {
        let stored = format!(r#"{{"board":"{board}","goal":{goal}}}"#);
        assert!(serde_json::from_str::<Puzzle>(&stored).is_err(), "{stored}");
    }
    assert_eq!(serde_json::from_str::<Permutation>("[1,0]").unwrap().images(), [1, 0]);
    assert!(serde_json::from_str::<Permutation>("[1,1]").is_err());
}

#[test]
fn moves_read_and_print_in_every_notation() {
    let puzzle = Puzzle::with_goal("3x3".parse().unwrap(), Goal::Last).unwrap();
    let start = &"8 2 0/4 6 1/3 7 5".parse().unwrap();
    let moves = puzzle.read_moves(start, "R2U2LDLDRURDLULDRULURDLU", Some(Letters::Tile)).unwrap();
    assert_eq!((moves.len(), puzzle.verify(start, &moves)), (24, Ok(Replay::Solved)));
    let pairs: Vec<_> = moves.iter().map(|step| [step.from.number(), step.to.number()]).collect();
    for text in [
        puzzle.letters(&moves, Letters::Blank).unwrap().to_lowercase(),
        format!("{:?}", puzzle.moved_tokens(start, &moves).unwrap()),
        format!("{pairs:?}"),
        moves.iter().map(Move::to_string).collect::<Vec<_>>().join(", "),
    ] {
        assert_eq!(puzzle.read_moves(start, &text, Some(Letters::Blank)).as_ref(), Ok(&moves));
    }
    assert_eq!(moves[0].to_string().parse(), Ok(moves[0]));
    assert_eq!(puzzle.read_moves(start, "RR", None), Err(MoveError::LettersUnlabelled));
}

#[test]
fn the_first_illegal_move_is_named() {
    let replay = |start: &str, moves| {
        let start: Position = start.parse().unwrap();
        let puzzle =
            Puzzle::with_blanks("2x2".parse().unwrap(), Goal::Last, start.blanks().count());
        puzzle.unwrap().replay_text(&start, moves, Some(Letters::Blank)).map(|(replay, _)| replay)
    };
    for (moves, index, why) in [
        ("left up U", 2, IllegalMove::OffBoard),
        ("3 2", 1, IllegalMove::Stuck(2)),
        ("9", 0, IllegalMove::NoSuchToken(9)),
        ("1-4", 0, IllegalMove::NoEdge("1-4".parse().unwrap())),
        ("1-2", 0, IllegalMove::Occupied(1.into())),
        ("3-4 3-1", 1, IllegalMove::NothingToMove(2.into())),
        ("5-4", 0, IllegalMove::NoSuchCell(4.into())),
    ] {
        assert_eq!(replay("1 2/3 0", moves), Ok(Replay::Illegal { index, why }), "{moves}");
    }
    assert_eq!(replay("1 2/3 0", "2"), Ok(Replay::NotSolved("1 0 3 2".parse().unwrap())));
    assert_eq!(replay("1 0/0 2", "2"), Err(MoveError::Ambiguous { index: 0, token: 2 }));
    assert_eq!(replay("0 1/0 2", "1 1"), Err(MoveError::Ambiguous { index: 1, token: 1 }));
    assert_eq!(replay("1 0/2 0", "U"), Err(MoveError::LettersNeedRectangle));
    assert_eq!(replay("1 2/3 0", "L99999999999999999999"), Err(MoveError::TooMany));
}

#[test]
fn a_start_tells_which_other_goals_it_reaches() {
    let puzzle = Puzzle::with_goal("3x3".parse().unwrap(), Goal::Last).unwrap();
    let start = "8 1 2/0 4 3/7 6 5".parse().unwrap();
    assert_eq!(puzzle.other_goals(&start, &Limits::new()), Ok(vec![Goal::Snail]));
}

#[cfg(feature = "serde")]
#[test]
fn words_are_stored_as_they_print_and_cells_are_checked() {
    use perm_parity::{Cell, Parity, Steps};
    use serde_json::{from_str, json};

    assert_eq!(
        json!([Goal::Snail, "odd".parse::<Parity>().unwrap(), Steps::Knight]),
        json!(["snail", "odd", Steps::Knight.to_string()])
    );
    assert_eq!((json!(Cell::new(7)), from_str::<Cell>("7").unwrap()), (json!(7), Cell::new(7)));
    assert!(from_str::<Cell>("16777216").is_err());
}

#[test]
fn from_str_takes_only_what_display_writes() {
    for text in ["4 3\n1 2 7\n", "a b\n", "from,to\n1,2\n", "\n.T\n.."] {
        assert!(matches!(text.parse::<Board>(), Err(Error::Unknown(_))), "{text}");
    }
    for text in ["1,2,3,0", "1 2/_ 3", "1230 x"] {
        assert!(matches!(text.parse::<Position>(), Err(position::Error::NotAToken(_))), "{text}");
    }
    let lake = "\n.~~\n.#~";
    let board: Board = lake.parse().unwrap();
    assert_eq!((board.edge_count(), &*board.to_string()), (3, lake));
}

#[cfg(feature = "serde")]
#[test]
fn puzzles_stored_by_earlier_versions_load() {
    let clique = (0..4).flat_map(|a| (0..a).map(move |b| (a, b)));
    for (board, stored) in [
        (Board::from_edges(6, clique), r"5\n6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n"),
        (Board::from_edges(6, []), r"1\n2\n3\n4\n5\n6\n"),
        (Board::knight(2, 3), "knight:2x3"),
        (Board::from_grid(3, 3, perm_parity::Steps::Side, |row, _| row > 0), r"\n###\n...\n..."),
        (
            Board::from_grid(2, 4, perm_parity::Steps::Knight, |_, col| col > 0),
            r"knight:\n#...\n#...",
        ),
    ] {
        let stored = format!(r#"{{"board":"{stored}","goal":[1,2,3,4,5,0]}}"#);
        let puzzle = Puzzle::with_goal(board.unwrap(), Goal::Last).unwrap();
        assert_eq!(serde_json::from_str::<Puzzle>(&stored).unwrap(), puzzle);
    }
    let (goal, start) = ("1 ? ? 0".parse().unwrap(), "3 1 0 2".parse().unwrap());
    let partial = Puzzle::partial(Board::cycle(4).unwrap(), &goal, &start).unwrap();
    let stored = serde_json::to_string(&partial).unwrap();
    assert_eq!(serde_json::from_str::<Puzzle>(&stored).unwrap(), partial);
}
