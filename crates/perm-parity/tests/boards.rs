//! Named boards, board files and scenarios.

use perm_parity::board::{BoardFile, BoardReader, Format};
use perm_parity::{Board, Error, Goal, Scenario, Steps, Warning};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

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

fn read(text: &str) -> BoardFile {
    BoardReader::new().read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn what_common_programs_write_gives_one_board() {
    // A triangle with a tail, so that any other order of the cells is another board.
    let board = Board::from_edges(4, [(0, 1), (0, 2), (1, 2), (2, 3)]).unwrap();
    let tables = [
        ",source,target\n0,0,1\n1,0,2\n2,1,2\n3,2,3",
        ",0,1\n0,0,1\n1,0,2\n2,1,2\n3,2,3",
        "\"\",\"u\",\"v\"\n\"1\",5,6\n\"2\",5,7\n\"3\",6,7\n\"4\",7,8",
        "   source  target\n0       0       1\n1       0       2\n2       1       2\n3       2       3",
        "Weight;Target;Id;Source\n1,5;a;1;b\n1,5;a;2;c\n2;b;3;c\n2;c;4;d",
        "sep=;\nMy house;;\nfrom;to\na;b\n;\na;c # a door\n# and\nb;c\nc;d",
        "Source,Target,Label\n\"a, 1\",Dock #1,\"two\nlines\"\n\"a, 1\",Dock #2,\nDock #1,Dock #2,\nDock #2,\"a, 2\",",
        "| from | to |\n|---|---|\n| 1 | 2 |\n| 1 | 3 |\n| 2 | 3 |\n| 3 | 4 |",
        "u,v,weight\n0,1,7\n0,2,7\n1,2,7\n2,3,7",
    ];
    let edges = [
        "0 1 {'weight': 1.5, 'colour': '#fff'}\n0 2 {}\n1 2 {'w': (1, 2)}\n2 3 {}",
        "0 1 0.5\n0 2\n1 2 1e-3\n2 3 2.0",
        "a b 4\na c 4\nb c 1\nc d 2",
        "# Nodes: 4 Edges: 4\n# FromNodeId\tToNodeId\n10\t20\n10\t30\n20\t30\n30\t9000000000",
        "[(0, 1), (0, 2), (1, 2), (2, 3)]",
        "(0, 0) (1, 0) {}\n(0, 0) (0, 1) {}\n(0, 1) (1, 0) {}\n(1, 0) (1, 1) {}",
        "the hall,Dock #1\nthe hall,\"Dock, east\"\nDock #1,\"Dock, east\"\n\"Dock, east\",Room 2",
        "[((0, 0), (1, 0)), ((0, 0), (0, 1)), ((0, 1), (1, 0)), ((1, 0), (1, 1))]",
        "0,1\na,b\na,c\nb,c\nc,d",
        "House\n1 2\n1 3\n2 3\n3 4",
    ];
    let counted = ["4\n4\n0 1\n0 2\n1 2\n2 3", "4 4\n1 2 0.5\n1 3 0.5\n2 3 1\n3 4 2"];
    let adjacency = [
        "#make.py\n# GMT Mon Jan  5 10:00:00 2026\n# \n0 1 2\n1 2\n2 3\n3",
        "#\n# GMT Mon\n(0, 0) (1, 0) (0, 1)\n(0, 1) (1, 0)\n(1, 0) (1, 1)\n(1, 1)",
        "4 vertices, 4 edges\n0: 2 1\n1: 2 0\n2: 3 1 0\n3: 2",
    ];
    let dimacs = [
        "c no header\ne 1 2\ne 1 3\ne 2 3\ne 3 4",
        "p tw 4 4\n1 2\n1 3\n2 3\n3 4",
        "p sp 4 4\na 1 2 9\na 2 1 9\na 1 3 9\na 2 3 9\na 3 4 9",
    ];
    for (format, texts) in [
        (Format::Table, &tables[..]),
        (Format::Edges, &edges),
        (Format::Counted, &counted),
        (Format::Adjacency, &adjacency),
        (Format::Dimacs, &dimacs),
    ] {
        for text in texts {
            let file = read(text);
            assert_eq!(
                (file.board(), file.format(), file.warnings()),
                (&board, format, &[][..]),
                "{text}"
            );
        }
    }
}

#[test]
fn where_two_readings_fit_one_is_warned_of_and_can_be_named() {
    let size = |file: &BoardFile| (file.board().cell_count(), file.board().edge_count());
    for (text, guessed, warning, format, named) in [
        ("3\n0 1\n1 2", (4, 2), Warning::MaybeCounts(1), Format::Counted, (3, 2)),
        ("# star\n5 2\n1 2\n1 3", (4, 3), Warning::MaybeCounts(2), Format::Counted, (5, 2)),
        ("1 2 3\n2 3 4", (3, 2), Warning::MaybeNotWeights(1), Format::Adjacency, (4, 4)),
        ("My old house\na b\nb c", (3, 2), Warning::SkippedTitle(1), Format::Edges, (5, 3)),
        ("My house\na b\nb c", (5, 3), Warning::LooksLikeTitle(1), Format::Table, (3, 2)),
    ] {
        let file = read(text);
        assert_eq!((size(&file), file.warnings()), (guessed, &[warning][..]), "{text}");
        let file = BoardReader::new().format(format).read(text.as_bytes()).unwrap();
        assert_eq!((size(&file), file.warnings()), (named, &[][..]), "{text}");
    }
    let half = Warning::EdgeCount { declared: 4, found: 2 };
    assert_eq!(read("p edge 3 4\ne 1 2\ne 2 3").warnings(), [half]);
    assert_eq!(read("from,to\nhall, east,den").warnings(), [Warning::ExtraFields(2)]);
    assert_eq!(read("hall den\nden shed\nshed Hall").warnings(), [Warning::SimilarName(3)]);
    assert_eq!(read("from,to,cost\na,b,1\nTotal,,1").warnings(), [Warning::MissingEnd(3)]);
    let latin = BoardReader::new().read(&b"from,to\nhall,K\xfcche"[..]).unwrap();
    assert_eq!(latin.warnings(), [Warning::NameNotUtf8(2)]);
}

#[test]
fn formats_that_are_not_read_are_named() {
    for (text, name) in [
        ("agents:\n- start: [0, 0]\n  goal: [1, 1]\nmap:\n  dimensions: [2, 2]", "YAML"),
        ("{\"nodes\": [1, 2],\n\"links\": []}", "JSON"),
        ("[\n [\n  1,\n  2\n ]\n]", "JSON"),
        ("{0: [1], 1: [0]}", "JSON"),
        ("<?xml version='1.0'?>\n<graphml>", "XML"),
        ("graph {\na -- b\n}", "a Graphviz"),
        ("graph [\nnode [\nid 0\n]\n]", "a GML"),
        ("*vertices 2\n*edges\n1 2", "a Pajek"),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1", "a Matrix Market"),
        ("0 1 1\n1 0 1\n1 1 0", "an adjacency matrix"),
        (",a,b,c\na,0,1,1\nb,1,0,1\nc,1,1,0", "an adjacency matrix"),
    ] {
        let error = Board::read(text).unwrap_err();
        assert!(
            matches!(error, Error::UnreadFormat(found) if found.starts_with(name)),
            "{text}: {error}"
        );
    }
}

#[test]
fn every_board_parses_from_its_own_text() {
    // Cells without edges print first, where counts would stand.
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let clique = (0..4).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut boards = vec![Board::from_edges(6, clique).unwrap()];
    for _ in 0..2000 {
        let (cells, density) = (rng.random_range(1..9), rng.random_range(0.0..1.0));
        let pairs = (0..cells).flat_map(|a| (0..a).map(move |b| (a, b)));
        let edges: Vec<_> = pairs.filter(|_| rng.random_bool(density)).collect();
        let board = Board::from_edges(cells, edges.iter().copied()).unwrap();
        assert!(edges.iter().all(
            |&(a, b)| board.has_edge(a.into(), b.into()) && board.has_edge(b.into(), a.into())
        ));
        boards.push(board);
        let steps = if cells % 2 == 0 { Steps::Side } else { Steps::Knight };
        boards.extend(Board::from_grid(cells, 3, steps, |_, _| rng.random_bool(density)));
    }
    for board in boards {
        assert_eq!(board.to_string().parse().as_ref(), Ok(&board), "{board}");
    }
}

#[test]
fn endless_input_is_refused() {
    let read = |byte| BoardReader::new().read(std::io::repeat(byte)).unwrap_err();
    assert_eq!(read(0), Error::NotText);
    assert_eq!(
        read(b'1').to_string(),
        "line 1: there are too many bytes in a line: the limit is 268435456"
    );
}

#[test]
fn every_form_of_a_map_gives_one_board() {
    let board = Board::from_grid(3, 3, Steps::Side, |row, col| row > 0 && row + col > 1).unwrap();
    for text in [
        "###\n#..\n...",
        "type octile\r\nheight 3\r\nwidth 3\r\nmap\r\n@TO\r\n@..\r\n...\r\n",
        "type octile\nheight 3\nwidth 3\nmap\nWWW\nWSG\nESS",
        "WWW\nWS.\nG.E",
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
        ("0,0,1\n1,0,2\n2,1,2", "line 1: `0,0,1` is not an edge with a weight"),
        ("w,a,b\n5,0,1\n5,1,2", "line 1: no header says"),
        ("from,to,note\na,b,\"oops\nb,c,", "line 2: a quote opens"),
        ("from,to\na;b", "line 2: `a;b` is not parted as"),
        ("3 3\n0 1 0.5\n1 2 0.5", "line 1: this line declares 3 edges, but 2"),
        ("\n", "the text holds no board"),
    ] {
        let error = Board::read(text).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text}: {error}");
    }
}

#[test]
fn scenarios_place_agents_by_column_and_row() {
    let place = |second: &str, agents| {
        let text = format!(
            "version 1\n0\tmy hall.map\t3\t2\t2\t0\t0\t1\t3\n0 maps/my hall.map 3 2 {second} 1"
        );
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
        ("0 0 two 1", 2, "line 3: `0 maps"),
        ("0 0 2 1", 3, "the scenario has 2 agents, not 3"),
    ] {
        let error = place(second, agents).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{error}");
    }
}

#[test]
fn scenarios_are_read_as_planners_write_them() {
    for text in [
        "version 1.0\n0 a.map 3 2 2 0 0 1 2.41",
        "0\ta.map\t0\t0\t2\t0\t0\t1\t2.41421356",
        "goal_y,goal_x,Start X,Start Y,length\n1,0,2,0,\"2,414\"",
    ] {
        let scenario: Scenario = text.parse().unwrap();
        let instance = scenario.instance(Board::rectangle(2, 3).unwrap(), 1).unwrap();
        assert_eq!(instance.start().tokens(), [0, 0, 1, 0, 0, 0], "{text}");
        let agent = scenario.agents()[0];
        assert!(
            agent.goal() == (0, 1)
                && agent.has_length(1.0 + 2_f64.sqrt())
                && !agent.has_length(2.42)
        );
    }
    let error = "0 a.map 3 2 2 0 0 1 2\n0 b.map 3 2 1 0 1 1 1".parse::<Scenario>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2: this agent is on the map `b.map`, but those above it are on `a.map`"
    );
    let yaml = "agents:\n- start: [0, 0]\n  goal: [1, 1]".parse::<Scenario>();
    assert_eq!(yaml, Err(Error::UnreadFormat("YAML")));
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
