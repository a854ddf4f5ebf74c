//! Positions and moves as people write them.

use std::io::{self, Read};
use std::sync::Arc;

use perm_parity::position::Format;
use perm_parity::{
    Board, Error, Goal, IllegalMove, Instance, Letters, Move, Permutation, Position, Reader,
    Replay, Scenario, Warning,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn on(board: &str) -> Reader {
    Reader::on(board.parse().unwrap())
}

/// Each start, or its error.
fn outcomes(mut reader: Reader, text: &str) -> Vec<String> {
    let show = |result: Result<Instance, Error>| {
        result.map_or_else(|error| error.to_string(), |instance| instance.start().to_string())
    };
    reader.file(text).into_iter().map(show).collect()
}

#[test]
fn every_form_gives_one_position() {
    let expected = Reader::new().position("8 1 2 0 4 3 7 6 5").unwrap();
    for text in [
        "8 1 2/0 4 3/7 6 5",
        "[[8, 1, 2], [0, 4, 3], [7, 6, 5]]",
        "[8 1 2; _ 4 3; 7 6 5]",
        "(8,1,2,x,4,3,7,6,5)",
        "8;1;2;0;4;3;7;6;5",
        "812043765",
        "8.0e+00 1E+00 2\n0.0e+00 4 3\n7 6 5",
        "812 X43 765",
        "812\n_43\n765",
        "3\n812\n043\n765",
        "# scrambled\n3\n8 1 2 # top\n\n0 4   3\n7 6 5\n",
        "3x3\n8 1 2 0 4 3 7 6 5",
        "3 3\r8 1 2\r0 4 3\r7 6 5",
        "\u{feff}Puzzle 7;;\r\n;;\r\n\"8\";\"1\";\"2\"\r\n0;4;3\r\n7;6;5\r\n;;\r\n",
        "a,b,c\n8.0,1.0,2.0\n,4.0,3.0\n7.0,6.0,5.0",
        "8-1-2-0-4-3-7-6-5",
        "[[8, 1, 2], [None, 4, 3], [7, 6, 5]]",
        "08 01 02\n00 04 03\n07 06 05",
        "  8  1  2\n     4  3\n  7  6  5",
        "+---+---+---+\n| 8 | 1 | 2 |\n+---+---+---+\n|   | 4 | 3 |\n+---+---+---+\n| 7 | 6 | 5 |",
        "hab.dcgfe",
        "array([[8, 1, 2],\n       [0, 4, 3],\n       [7, 6, 5]])",
        "   0  1  2\n0  8  1  2\n1  0  4  3\n2  7  6  5",
        "Puzzle\nH A B\n_ D C\nG F E",
        ",0,1,2\n0,8,1,2\n1,0,4,3\n2,7,6,5",
        ",a,b,c\n0,8,1,2\n1,,4,3\n2,7,6,5",
        "0,1,2\n8,1,2\n0,4,3\n7,6,5",
        "\t8\t1\t2\n\t\t4\t3\n\t7\t6\t5",
    ] {
        for mut reader in [Reader::new(), on("3x3")] {
            assert_eq!(reader.position(text).as_ref(), Ok(&expected), "{text}");
            assert_eq!(outcomes(reader, text), [expected.start().to_string()], "{text}");
        }
    }
}

#[test]
fn rows_or_the_goal_imply_the_board() {
    let size = |instance: Result<Instance, _>| instance.unwrap().puzzle().board().rectangle_size();
    assert_eq!(size(Reader::new().position("1 2/0 4/5 3")), Some((3, 2)));
    assert_eq!(size(Reader::new().file("1 2 3 0\n5 6 7 4").remove(0)), Some((2, 4)));
    let mut reader = Reader::new().goal_text("1 1 2/2 0 0").unwrap();
    assert_eq!(size(reader.position("2 2 1 1 0 0")), Some((2, 3)));
    assert_eq!(Reader::new().puzzle(1), Err(Error::NoBoard));
    let drawn = Reader::on(Board::read("#.\n..").unwrap()).position("# 2\n0 1").unwrap();
    assert_eq!(drawn.start().tokens(), [2, 0, 1]);
}

#[test]
fn faults_name_their_line_and_cause() {
    let repeats = || Reader::new().goal_text("1 1/2 0").unwrap();
    for (reader, text, fault) in [
        (Reader::new(), "1 2\n3 4 5\n6 7 0", "line 1: ragged rows: this one has 2 cells, not 3"),
        (Reader::new(), "1 2 3 4\n5 6 7\n8 9 10 11\n12 13 14 0", "line 2: ragged"),
        (Reader::new(), "1 2 3\n4 5 6\n7 8 10", "line 1: the position has no blank"),
        (Reader::new(), "1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 8 0", "the text holds 2 positions"),
        (on("2x2"), "Start\n1 2\n0 3\nGoal\n1 2\n3 0", "the text holds 2 positions"),
        (Reader::new(), "[[1, 2, 3, 0], [1, 2, 0, 3]]", "the text holds 2 positions"),
        (Reader::new(), "size: 3\ntiles:\n- 1\n- 0", "this looks like YAML"),
        (Reader::new(), "1 2 3\n4 5 5\n7 8 0", "line 2: token 5 is repeated and 6 is missing"),
        (Reader::new(), "1 2 3\n4 5 6\n7 9 0", "line 3: token 9 is too large and 8 is missing"),
        (Reader::new(), "1 2 3\n4 five 6\n7 8 0", "line 2: `five` is not"),
        (Reader::new(), "4\n1 2 3\n4 5 6\n7 8 0", "line 1: this line declares 16 cells, but 9"),
        (Reader::new(), "1 2 3 4 5 0", "line 1: 6 cells make no square"),
        (Reader::new(), "1,N/A,3\n4,5,6\n7,8,0", "line 1: `N` is not"),
        (Reader::new(), "# nothing", "the text holds no position"),
        (on("3x3"), "1 2 3 0", "line 1: the position has 4 cells, but the board has 9"),
        (on("2x3"), "1 2\n3 4\n5 0", "line 1: the position is 3x2, but the board is 2x3"),
        (repeats(), "1 2\n2 0", "line 2: the position has 2 of token 2, but the goal has 1"),
    ] {
        let outcomes = outcomes(reader, text);
        assert!(outcomes.len() == 1 && outcomes[0].starts_with(fault), "{text}: {outcomes:?}");
    }
}

#[test]
fn digits_run_together_even_where_a_row_is_all_blanks() {
    let mut reader = Reader::new().goal_text("222/000/111").unwrap();
    assert_eq!(reader.position("111 000 222").unwrap().start().to_string(), "1 1 1 0 0 0 2 2 2");
    for (text, tokens) in [
        ("  0  1  2  3\n  4  5  6  7", "0 1 2 3 4 5 6 7"),
        ("12/00/34", "1 2 0 0 3 4"),
        ("001\n000\n002", "0 0 1 0 0 0 0 0 2"),
        ("01\n02\n03\n04\n05\n06\n07\n08\n09\n10\n00", "1 2 3 4 5 6 7 8 9 10 0"),
        ("CDEF\n89AB\n0123\n4567", "12 13 14 15 8 9 10 11 0 1 2 3 4 5 6 7"),
    ] {
        assert_eq!(outcomes(Reader::new(), text), [tokens]);
    }
}

#[test]
fn doubtful_readings_are_warned_of() {
    for (text, tokens, warning) in [
        ("1 4\n3 2", "1 0 3 2", Warning::HighestIsBlank(4)),
        ("1 2 3\n4 5\n7 8 6", "1 2 3 4 5 0 7 8 6", Warning::BlankEndsRow(2)),
        ("x.\n..", "0 0 0 0", Warning::NoToken),
        ("0,1,2,3\n1,2,3,0", "0 1 2 3", Warning::MaybeHeader(1)),
    ] {
        let first = Reader::new().file(text).remove(0).unwrap();
        assert_eq!((&*first.start().to_string(), first.warnings()), (tokens, &[warning][..]));
    }
    assert_eq!(outcomes(Reader::new().format(Format::Table), "0,1,2,3\n1,2,3,0"), ["1 2 3 0"]);
    assert_eq!(outcomes(Reader::new().format(Format::Lines), "1 2 3 0\n5 6 7 4").len(), 2);
}

#[test]
fn a_table_is_read_by_the_names_of_its_columns() {
    for text in [
        "id\tstate\tlength\n7\t1 2 0 3\t1\n9\t0 2 1 3\t2",
        "Results,,\nMoves,Position,Index\n1,\"[1, 2, 0, 3]\",7\n,,\n2,\"[[0 2]\n [1 3]]\",9",
        "c3;c4;length;c1;c2;ID\n0;3;1;1;2;7\n1;3;2;0;2;9",
        ",0,1,2,3,length\n7,1,2,0,3,1\n9,0,2,1,3,2",
    ] {
        let batch = Reader::new().file(text).into_iter().map(|instance| instance.expect(text));
        let read: Vec<_> = batch.map(|one| (one.index(), one.start().to_string())).collect();
        assert_eq!(read, [(Some(7), "1 2 0 3".into()), (Some(9), "0 2 1 3".into())], "{text}");
    }
    let with_goals = "start,goal\n1 2 0 3,0 1 2 3";
    let own = Reader::new().file(with_goals).remove(0).unwrap();
    assert_eq!(own.puzzle().goal().tokens(), [0, 1, 2, 3]);
    let given = Reader::new().goal(Goal::Last).file(with_goals).remove(0).unwrap();
    assert_eq!(given.warnings(), [Warning::GoalColumnUnused]);
}

#[test]
fn bytes_become_text_whatever_their_encoding() {
    let utf16 = "\u{feff}1 2\r\n0 3\r\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [utf16, b"D\xe9part du jeu\n1 2\n0 3".to_vec()] {
        let instance = Reader::new().stream(&bytes[..]).next().unwrap().unwrap();
        assert_eq!(instance.start().tokens(), [1, 2, 0, 3]);
    }
}

/// A source that has not yet written its next line.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for more")
    }
}

#[test]
fn a_position_is_given_as_soon_as_it_has_arrived() {
    for (reader, text, count) in [
        (Reader::new(), "# one\n1 2 3 4 5 6 7 0 8\r\n", 1),
        (Reader::new(), "1 2 0 3\n1 2 3 0\n1 2", 2),
        (on("2x2"), "1 2 0 3\n", 1),
        (Reader::new(), "id,state\n1,1 2 0 3\n# more soon\n", 1),
    ] {
        let mut instances = reader.stream(text.as_bytes().chain(Silent));
        for left in (0..count).rev() {
            assert!(instances.next().unwrap().is_ok(), "{text}");
            assert_eq!(instances.size_hint().0, left, "{text}");
        }
    }
    // The first row of this is a position too.
    let rows: Vec<_> = (0..81)
        .map(|token| format!("{token}{}", if token % 9 == 8 { '\n' } else { ' ' }))
        .collect();
    assert_eq!(outcomes(Reader::new(), &rows.concat()).len(), 1);
    let faulty = "1 2 3\n".repeat(2000);
    assert!(Reader::new().stream(faulty.as_bytes().chain(Silent)).next().unwrap().is_err());
}

#[test]
fn a_bad_line_spoils_no_other() {
    let text = "1 1 2 3 4 5 6 7 8 0\n2 1 3 4 5 6 7 8 0\n\n3: 1 2 3 4 5 6 7 0 8\noops\n087654321";
    for mut reader in [Reader::new(), on("3x3")] {
        let batch = reader.file(text);
        let lines: Vec<_> = batch.iter().map(|result| result.as_ref().err()?.line()).collect();
        assert_eq!(lines, [None, Some(2), None, Some(5), None]);
        let good: Vec<_> = batch.iter().flatten().collect();
        assert_eq!((good[1].line(), good[1].index()), (Some(4), Some(3)));
        assert!(Arc::ptr_eq(good[0].puzzle(), good[2].puzzle()));
    }
}

#[test]
fn moves_read_and_print_in_every_notation() {
    let instance = Reader::new().position("8 2 0/4 6 1/3 7 5").unwrap();
    let (puzzle, start) = (instance.puzzle(), instance.start());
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
    assert_eq!(puzzle.read_moves(start, "RR", None), Err(Error::LettersUnlabelled));
}

#[test]
fn the_first_illegal_move_is_named() {
    let replay = |start: &str, moves| {
        let instance = Reader::new().position(start).unwrap();
        instance.puzzle().verify_text(instance.start(), moves, Some(Letters::Blank))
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
    assert_eq!(replay("1 0/0 2", "2"), Err(Error::AmbiguousMove { index: 0, token: 2 }));
    assert_eq!(replay("0 1/0 2", "1 1"), Err(Error::AmbiguousMove { index: 1, token: 1 }));
    assert_eq!(replay("1 0/2 0", "U"), Err(Error::LettersNeedRectangle));
    assert_eq!(replay("1 2/3 0", "L99999999999999999999"), Err(Error::TooManyMoves));
}

#[test]
fn a_start_tells_which_other_goals_it_reaches() {
    let instance = Reader::new().position("8 1 2/0 4 3/7 6 5").unwrap();
    assert_eq!(instance.puzzle().other_goals(instance.start()), Ok(vec![Goal::Snail]));
}

#[test]
fn any_text_is_refused_or_read_as_what_prints_back() {
    let pieces = "0~1~2~3~4~ ~ ~ ~\n~\n~,~;~/~(~)~[~]~_~x~.~#~-~\t~R~é~map~p edge ~e ~4294967295";
    let pieces: Vec<_> = pieces.split('~').collect();
    let (mut rng, small) = (ChaCha8Rng::seed_from_u64(1), on("2x2").position("1230").unwrap());
    for _ in 0..6000 {
        let length = rng.random_range(0..14);
        let text: String = (0..length).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        for instance in Reader::new().file(&text).into_iter().chain(on("2x2").file(&text)).flatten()
        {
            assert_eq!(
                instance.start().to_string().parse::<Position>().as_ref(),
                Ok(instance.start())
            );
        }
        if let Ok(board) = Board::read(&text) {
            assert_eq!(board.to_string().parse(), Ok(board), "{text:?}");
        }
        if let Ok(permutation) = text.parse::<Permutation>() {
            assert_eq!(permutation.to_string().parse(), Ok(permutation));
        }
        if let Ok(moves) = small.puzzle().read_moves(small.start(), &text, Some(Letters::Tile)) {
            assert!(small.puzzle().moved_tokens(small.start(), &moves).is_ok());
        }
        assert!(text.parse::<Scenario>().is_err());
    }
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
