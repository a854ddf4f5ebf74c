//! Named boards, board files and scenarios.

use perm_parity::{Board, Error, Goal, Scenario, Steps};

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
    assert!(matches!("mandala".parse::<Board>(), Err(Error::UnknownBoard(_))));
    for name in ["0x4", "4x0", "cycle:0", "cycle:99999999999"] {
        assert!(matches!(name.parse::<Board>(), Err(Error::BoardSize(_))), "{name}");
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
    assert_eq!(Goal::Snail.position(&Board::manda(), 1), Err(Error::SnailNeedsRectangle));
}

#[test]
fn every_form_of_an_edge_list_gives_one_board() {
    let board = Board::from_edges(4, [(0, 1), (1, 2)]).unwrap();
    for text in [
        "2 3\n1 2\n4",
        "\u{feff}# a path\r\n10,20\r\n\r\n\"20\";\"30\"\r\n100\r\n",
        "0-1\n1 -- 2 # again\n2\t1\n3",
        "My small board\nu,v\n1,2\n2,3\n4,\n,",
        "source,target\nhall,den\nden,attic\nshed",
        "```\nTarget,Source,Weight\nthe hall,den,2\nden,attic,1\nshed,,0\n```",
        "b a\na T\nO",
        "c two edges\np edge 4 2\ne 1 2\ne 3 2\n",
    ] {
        assert_eq!(Board::read(text).as_ref(), Ok(&board), "{text}");
    }
}

#[test]
fn every_form_of_a_map_gives_one_board() {
    let board = Board::from_grid(3, 3, Steps::Side, |row, col| row > 0 && row + col > 1).unwrap();
    for text in [
        "###\n#..\n...",
        "type octile\r\nheight 3\r\nwidth 3\r\nmap\r\n@TO\r\n@..\r\n...\r\n",
        "The cellar\n\n# # #\n# . .\n. . .\n",
    ] {
        assert_eq!(Board::read(text).as_ref(), Ok(&board), "{text}");
    }
    assert_eq!(Board::from_map("...\n...", Steps::Knight), Board::knight(2, 3));
}

#[test]
fn faults_in_board_files_name_their_lines() {
    for (text, fault) in [
        ("1 2\n2 3 4", "line 2: `2 3 4` is not an edge"),
        ("p edge 3 1\ne 1 4", "line 2: `4` is not a cell"),
        ("p edge 3 3\ne 1 2", "line 1: this line declares 3 edges, but 1 follow"),
        ("p edge 99999999999 0", "line 1: a board needs"),
        ("...\n..\n...", "line 2: ragged"),
        ("....\n..?.", "line 2: `?` is not"),
        ("XXXX\n....", "line 1: `X` is not"),
        ("..\n ..", "line 2: `..` is not indented"),
        ("height 3\nwidth 2\nmap\n..\n..", "line 1: this line declares 3 rows, but 2 follow"),
        ("\n", "the text holds no board"),
    ] {
        let error = Board::read(text).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text}: {error}");
    }
}

#[test]
fn scenarios_place_agents_by_column_and_row() {
    let place = |second: &str, agents| {
        let text = format!("version 1\n0\tmy hall.map\t3\t2\t2\t0\t0\t1\t3\n0 hall 3 2 {second} 1");
        let board = Board::read(".#.\n...")?;
        text.parse::<Scenario>()?.instance(board, agents)
    };
    let instance = place("0 0 2 1", 2).unwrap();
    assert_eq!(instance.start().tokens(), [2, 1, 0, 0, 0]);
    assert_eq!(instance.puzzle().goal().tokens(), [0, 0, 1, 0, 2]);
    assert_eq!(place("1 0 2 1", 1).unwrap().start().tokens(), [0, 1, 0, 0, 0]);
    for (second, agents, fault) in [
        ("1 0 2 1", 2, "line 3: the agent's start (1, 0) is on a wall"),
        ("0 0 0 1", 2, "line 3: the agent's goal (0, 1) is also that of the agent on line 2"),
        ("0 0 two 1", 2, "line 3: `0 hall"),
        ("0 0 2 1", 3, "the scenario has 2 agents, not 3"),
    ] {
        let error = place(second, agents).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{error}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn stored_values_are_checked_on_load() {
    use perm_parity::{Permutation, Puzzle};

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
