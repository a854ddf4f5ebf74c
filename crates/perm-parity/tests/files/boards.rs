//! Board files and scenarios.

use perm_parity::board::{BoardFile, BoardReader, Format};
use perm_parity::read::{Choice, Error, ErrorKind, Map, check_extension};
use perm_parity::{Board, Scenario, Steps, Warning};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn every_form_of_an_edge_list_gives_one_board() {
    let board = Board::from_edges(4, [(0, 1), (1, 2)]).unwrap();
    for text in [
        "2 3\n1 2\n4",
        "\u{feff}# a path\r\n10,20\r\n\r\n\"20\";\"30\"\r\n100\r\n",
        "0-1\n1 -- 2 # again\n2\t1\n3",
        "My small board\nu,v\n1,2\n2,3\n4,\n,",
        "source,target\nhall,den\nden,attic\nshed,",
        "```\nTarget,Source,Weight\nthe hall,den,2\nden,attic,1\nshed,,\n```",
        "b a\na T\nO",
        "c two edges\np edge 4 2\ne 1 2\ne 3 2\n",
    ] {
        assert_eq!(board_of(text).as_ref(), Ok(&board), "{text}");
    }
}

fn board_of(text: &str) -> Result<Board, Error> {
    BoardReader::new().read(text.as_bytes()).map(BoardFile::into_board)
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
        "(0, 0),(1, 0),{}\n(0, 0),(0, 1),{}\n(0, 1),(1, 0),{'w': 1, 'c': 2}\n(1, 0),(1,1),{}",
        "C# D # a third\nC# C\nD C\nC F#",
        "0 1 9\n1 2 9\n2 3 9\n0 2 9",
        "a b 1,5\na c 2,5\nb c 1,5\nc d 3,5",
        "My old house\na b\na c\nb c\nc d",
        "[(0, 1),\n (0, 2),\n (1, 2),\n (2, 3)]",
        "(0, 1)\n(0, 2)\n(1, 2)\n(2, 3)",
        "a-b\na-c\nb-c\nc-d",
        "caf\u{e9} b\ncafe\u{301} c\nb c\nc d",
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
        "p edge 4 4\nd 2 L2\nx MIN 1\nv 0 0\ne 1 2\ne 1 3\ne 2 3\ne 3 4",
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
fn every_board_parses_from_its_own_text() {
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
        if board.to_string().contains('\n') && board.steps() != Some(Steps::Knight) {
            assert_eq!(board_of(&board.to_string()).as_ref(), Ok(&board), "{board}");
        }
    }
}

#[test]
fn endless_input_is_refused() {
    let read = |byte| BoardReader::new().read(std::io::repeat(byte)).unwrap_err();
    assert_eq!(*read(0).kind(), ErrorKind::NotText);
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
        assert_eq!(board_of(text).as_ref(), Ok(&board), "{text}");
    }
    assert_eq!(
        "...\n...".parse::<Map>().unwrap().board(Steps::Knight).ok(),
        Board::knight(2, 3).ok()
    );
}

#[test]
fn faults_in_board_files_name_their_lines() {
    for (text, fault) in [
        ("1 2\n2 3 4", "line 2: `2 3 4` is not an edge"),
        ("p edge 3 1\ne 1 4", "line 2: `e 1 4` is not a DIMACS"),
        ("p edge 3 3\ne 1 2", "line 1: this line declares 3 edges, but 1 follow"),
        ("p edge 99999999999 0", "line 1: a board needs"),
        ("...\n..\n...", "line 2: ragged"),
        ("....\n..?.", "line 2: `..?.` is not"),
        ("XXXX\n....", "line 1: `XXXX` is not"),
        ("..\n ..", "line 2: `..` is not a row of a map, in line"),
        ("height 3\nwidth 2\nmap\n..\n..", "line 1: this line declares 3 rows, but 2 follow"),
        ("p edge 3 4\ne 1 2\ne 2 3", "line 1: this line declares 4 edges, but 2 follow"),
        ("5\n4\n0 1\n1 2\n2 3", "line 1: this line declares 4 edges, but 3 follow"),
        ("from,to\nhall, east,den", "line 2: ragged rows: this one has 3 fields, not 2"),
        ("from,to,cost\na,b,1\nTotal,,1", "line 3: `Total  1` is not an edge"),
        ("from,to\r\n\r\na,b\r\nfrom,to\r\nb,c", "line 4: `from` is not a cell's name"),
        ("hall den\nden shed\nshed Hall", "`hall` and `Hall` may be one cell"),
        ("a,b\nb,the hall\nthe shed", "line 3: `the shed` is not an edge"),
        ("[(1, 2), (2, 3), (3,", "line 1: `[(1, 2), (2, 3), (3,` is not an edge"),
        ("w,a,b\n5,0,1\n5,1,2", "line 1: `w,a,b` is not a header"),
        ("from,to,note\na,b,\"oops\nb,c,", "line 2: `oops` is not a field whose quote"),
        ("from,to\na;b", "line 2: ragged rows"),
        ("3 3\n0 1 0.5\n1 2 0.5", "line 1: this line declares 3 edges, but 2"),
        ("\n", "expected a board"),
    ] {
        let error = board_of(text).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text}: {error}");
    }
}

#[test]
fn scenarios_place_agents_by_column_and_row() {
    let place = |second: &str, agents| {
        let text = format!(
            "version 1\n0\tmy hall.map\t3\t2\t2\t0\t0\t1\t3\n0 maps/my hall.map 3 2 {second} 1"
        );
        let board = board_of(".#.\n...")?;
        text.parse::<Scenario>()?.instance(board, agents)
    };
    let instance = place("0 0 2 1", 2).unwrap();
    assert_eq!(instance.start().tokens(), [2, 1, 0, 0, 0]);
    assert_eq!(instance.puzzle().goal().tokens(), [0, 0, 1, 0, 2]);
    assert_eq!(place("1 0 2 1", 1).unwrap().start().tokens(), [0, 1, 0, 0, 0]);
    for (second, agents, fault) in [
        ("1 0 2 1", 2, "line 3: the agent's (1, 0) is on a wall"),
        ("0 0 0 1", 2, "line 3: the agent shares (0, 1) with the agent on line 2"),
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
        "  1 a.map   2   0   0   1 2.414214",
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
    for text in ["agents:\n- start: [0, 0]", "version 1\n0 a.map 3 2 2 0 0", "0 a.map 3 2 2 0 0 1"]
    {
        assert!(text.parse::<Scenario>().is_err(), "{text}");
    }
}

#[test]
fn water_is_on_the_board_only_for_agents_on_it_and_joins_only_water() {
    let map: Map = ".WW\n..W".parse().unwrap();
    let scenario: Scenario = "0 m 3 2 0 0 1 1 2\n0 m 3 2 1 0 2 1 2".parse().unwrap();
    let sizes = [1, 2].map(|agents| size(&scenario.board(&map, agents).unwrap()));
    assert_eq!(sizes, [(3, 2), (6, 4)]);
}

fn size(board: &Board) -> (usize, usize) {
    (board.cell_count(), board.edge_count())
}

#[test]
fn two_readings_are_refused_with_the_way_to_choose_each() {
    let edges = Choice::Board(Format::Edges);
    for (text, other) in [
        ("3\n0 1\n1 2", Choice::Board(Format::Counted)),
        ("# star\n5 2\n1 2\n1 3", Choice::Board(Format::Counted)),
        ("1 2 5\n2 1 3\n3 2 4\n4 3 5\n5 1 4", Choice::Board(Format::Adjacency)),
        ("My house\na b\nb c", Choice::Title(1)),
        ("1 den\n2 hall\n3 loft\n#\n1 2\n2 3", Choice::Title(3)),
        ("6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4", Choice::Title(1)),
        ("0;1;2\n1;2;3\n2;3;1", Choice::Header),
    ] {
        let error = board_of(text).expect_err(text);
        let ErrorKind::Ambiguous(readings) = error.kind() else { panic!("{text}: {error}") };
        assert!(
            readings[0].1 == edges && readings.iter().any(|one| one.1 == other),
            "{text}: {error}"
        );
        for (shown, choice) in readings {
            if let &Choice::Board(format) = choice {
                let file = BoardReader::new().format(format).read(text.as_bytes()).unwrap();
                let (cells, edges) = size(file.board());
                assert_eq!(*shown, format!("{cells} cells and {edges} edges"));
            }
        }
    }
}

#[test]
fn names_are_compared_as_bytes_and_exactly_under_a_named_format() {
    let cyrillic = BoardReader::new().read(&b"from,to\n\xe4\xee,\xf1\xe0\n\xf1\xe0,\xeb\xa0"[..]);
    assert_eq!(size(cyrillic.unwrap().board()), (3, 2));
    let named = BoardReader::new().format(Format::Edges).read("a b\nb A\nA A".as_bytes()).unwrap();
    assert_eq!((size(named.board()), named.warnings()), ((3, 2), &[Warning::Loop][..]));
}

#[test]
fn formats_that_are_not_read_are_refused() {
    for text in [
        "agents:\n- start: [0, 0]\n  goal: [1, 1]\nmap:\n  dimensions: [2, 2]",
        "{\"nodes\": [1, 2],\n\"links\": []}",
        "{0: [1], 1: [0]}",
        "1 First room\n2 Second room\n#\n1 2 door",
        "<?xml version='1.0'?>\n<graphml>",
        "graph {\na -- b\n}",
        "graph [\nnode [\nid 0\n]\n]",
        "*vertices 2\n*edges\n1 2",
        "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1",
        "0 1 1\n1 0 1\n1 1 0",
        ",a,b,c\na,0,1,1\nb,1,0,1\nc,1,1,0",
    ] {
        assert_eq!(board_of(text).ok(), None, "{text}");
    }
    assert!(
        check_extension("a/rooms.TGF".as_ref()).is_err() && check_extension("tgf".as_ref()).is_ok()
    );
}

#[test]
fn random_lists_of_edges_are_never_misread() {
    let (mut rng, mut refused) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..2000 {
        let (cells, base) = (rng.random_range(4..12), rng.random_range(0..2));
        let edges: Vec<_> = (1..cells).map(|cell| (rng.random_range(0..cell), cell)).collect();
        let (delimiter, has_weights) = ([" ", ",", "\t", ";"][cells % 4], rng.random());
        let line = |&(a, b): &(usize, usize)| {
            let fields = [a + base, b + base, rng.random_range(1..10)].map(|n| n.to_string());
            fields[..if has_weights { 3 } else { 2 }].join(delimiter)
        };
        let text = edges.iter().map(line).collect::<Vec<_>>().join("\n");
        match board_of(&text) {
            Ok(board) => assert_eq!(Ok(board), Board::from_edges(cells, edges), "{text}"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused < 10, "{refused} clean lists were refused");
}

#[test]
fn a_list_with_a_line_that_nothing_explains_is_refused() {
    for text in [
        // Numbered rows, after one was dropped, and in both directions.
        "0,1,2\n1,2,3\n3,3,4\n4,4,1",
        "0,1,2\n1,2,1\n2,2,3\n3,3,2\n4,3,1\n5,1,3",
        // Cut off.
        "4 4\n1 2\n2 3\n3 4",
        "source,target\n1,2\n2,3\n3,4\n4,",
        // A spreadsheet's errors.
        "source,target\n1,2\n2,3\n5,#N/A",
        "1,2\n2,3\n5,#REF!",
        "1,2\n#N/A,3",
        // Counts above names.
        "4 3\nhall den\nden attic\nattic loft",
        "4\nhall den\nden attic\nattic loft",
        // A tree whose leaves have no lines.
        "1 2 3\n2 4 5\n3 6 7",
    ] {
        assert!(board_of(text).is_err(), "{text}");
    }
    let ring = read("4 4\n1 2\n2 3\n3 4\n4 1");
    assert_eq!((ring.format(), ring.warnings()), (Format::Counted, &[][..]));
}
