//! Positions as people write them.

use std::io::{self, Read};
use std::sync::Arc;

use perm_parity::board::BoardReader;
use perm_parity::position::Format;
use perm_parity::read::Error;
use perm_parity::{Goal, Instance, Letters, Permutation, Position, Reader, Scenario, Warning};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn on(board: &str) -> Reader {
    Reader::on(board.parse().unwrap())
}

fn file(reader: Reader, text: &str) -> Vec<Result<Instance, Error>> {
    reader.stream(text.as_bytes()).collect()
}

/// Each start, or its error.
fn outcomes(reader: Reader, text: &str) -> Vec<String> {
    let show = |result: Result<Instance, Error>| {
        result.map_or_else(|error| error.to_string(), |instance| instance.start().to_string())
    };
    file(reader, text).into_iter().map(show).collect()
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
        "8-1-2/_-4-3/7-6-5",
        "8 1 2 B 4 3 7 6 5",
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
    assert_eq!(size(file(Reader::new(), "1 2 3 0\n5 6 7 4").remove(0)), Some((2, 4)));
    let mut reader = Reader::new().goal_text("1 1 2/2 0 0").unwrap();
    assert_eq!(size(reader.position("2 2 1 1 0 0")), Some((2, 3)));
    assert!(Reader::new().puzzle(1).is_err());
    for goal in ["0,1,2\n3,4,5\n6,7,8", "1,2,3\n4,5,6\n7,8,0"] {
        let puzzle = Reader::new().goal_text(goal).unwrap().puzzle(1).unwrap();
        assert_eq!(puzzle.board().rectangle_size(), Some((3, 3)));
    }
    let drawn = on("\n#.\n..").position("# 2\n0 1").unwrap();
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
        (Reader::new(), "1 2 3\n5 6\n4 7 8", "line 2: ragged"),
        (Reader::new(), "..x\n...\n...", "line 1: `x` is not a blank here"),
        (Reader::new(), ". .\n. .", "line 1: expected a token"),
        (Reader::new(), "0 1 2\n3 _ 4\n5 6 7", "line 2: `_` is not a blank here"),
        (Reader::new(), "1 2\n? 0", "line 1: `?` is not"),
        (Reader::new(), "1;2;3;4\n1;2;3;0", "this is either a batch"),
        (Reader::new(), "0,1,2,3\n1,2,3,0", "this is either a batch"),
        (Reader::new(), "2 2\neach tile's cell:\n3\n0\n2\n1", "line 2: `each` is not"),
        (
            Reader::new(),
            "no,first,best\n1,1 2 0 3,1",
            "which column holds the positions? There are `no`,",
        ),
        (Reader::new(), "start,state\n1 2 0 3,1 0 3 2", "which column"),
        (Reader::new().column("nope"), "id,state\n1,1 2 0 3", "which column"),
        (Reader::new(), "id,state\n1,1 2 0 3,7\n", "line 2:"),
        (Reader::new(), "1 2 3\n4 5 5\n7 8 0", "line 2: token 5 is repeated and 6 is missing"),
        (Reader::new(), "1 2 3\n4 5 6\n7 9 0", "line 3: token 9 is too large and 8 is missing"),
        (Reader::new(), "1 2 3\n4 five 6\n7 8 0", "line 2: `five` is not"),
        (Reader::new(), "4\n1 2 3\n4 5 6\n7 8 0", "line 1: this line declares 16 cells, but 9"),
        (Reader::new(), "1 2 3 4 5 0", "line 1: 6 cells make no square"),
        (Reader::new(), "1,N/A,3\n4,5,6\n7,8,0", "line 1: `N` is not"),
        (Reader::new(), "# nothing", "expected a position"),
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
fn a_table_is_read_by_the_names_of_its_columns() {
    for text in [
        "id\tstate\tlength\n7\t1 2 0 3\t1\n9\t0 2 1 3\t2",
        "Results,,\nMoves,Position,Index\n1,\"[1, 2, 0, 3]\",7\n,,\n2,\"[[0 2]\n [1 3]]\",9",
        "c3;c4;length;c1;c2;ID\n0;3;1;1;2;7\n1;3;2;0;2;9",
        ",0,1,2,3,length\n7,1,2,0,3,1\n9,0,2,1,3,2",
    ] {
        let batch = file(Reader::new(), text).into_iter().map(|instance| instance.expect(text));
        let read: Vec<_> = batch.map(|one| (one.index(), one.start().to_string())).collect();
        assert_eq!(read, [(Some(7), "1 2 0 3".into()), (Some(9), "0 2 1 3".into())], "{text}");
    }
    let with_goals = "start,goal\n1 2 0 3,0 1 2 3";
    let own = file(Reader::new(), with_goals).remove(0).unwrap();
    assert_eq!(own.puzzle().goal().tokens(), [0, 1, 2, 3]);
    let given = file(Reader::new().goal(Goal::Last), with_goals).remove(0).unwrap();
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
    let endless = Reader::new().stream(io::repeat(b'1')).next().unwrap().unwrap_err();
    assert_eq!(endless.to_string(), "there are too many bytes: the limit is 268435456");
}

#[test]
fn a_bad_line_spoils_no_other() {
    let text = "1 1 2 3 4 5 6 7 8 0\n2 1 3 4 5 6 7 8 0\n\n3: 1 2 3 4 5 6 7 0 8\noops\n087654321";
    for reader in [Reader::new(), on("3x3")] {
        let batch = file(reader, text);
        let lines: Vec<_> = batch.iter().map(|result| result.as_ref().err()?.line()).collect();
        assert_eq!(lines, [None, Some(2), None, Some(5), None]);
        let good: Vec<_> = batch.iter().flatten().collect();
        assert_eq!((good[1].line(), good[1].index()), (Some(4), Some(3)));
        assert!(Arc::ptr_eq(good[0].puzzle(), good[2].puzzle()));
    }
}

#[test]
fn any_text_is_refused_or_read_as_what_prints_back() {
    let pieces = "0~1~2~3~4~ ~ ~ ~\n~\n~,~;~/~(~)~[~]~_~x~.~#~-~\t~R~é~map~p edge ~e ~4294967295";
    let pieces: Vec<_> = pieces.split('~').collect();
    let (mut rng, small) = (ChaCha8Rng::seed_from_u64(1), on("2x2").position("1230").unwrap());
    for _ in 0..6000 {
        let length = rng.random_range(0..14);
        let text: String = (0..length).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        for instance in
            file(Reader::new(), &text).into_iter().chain(file(on("2x2"), &text)).flatten()
        {
            assert_eq!(
                instance.start().to_string().parse::<Position>().as_ref(),
                Ok(instance.start())
            );
        }
        if let Ok(file) = BoardReader::new().read(text.as_bytes()) {
            let board = file.into_board();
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

#[test]
fn a_named_format_or_column_is_taken_at_its_word() {
    assert_eq!(outcomes(Reader::new().format(Format::Table), "0,1,2,3\n1,2,3,0"), ["1 2 3 0"]);
    assert_eq!(outcomes(Reader::new().format(Format::Lines), "0,1,2,3\n1,2,3,0").len(), 2);
    let text = "Runs\nrow #\tinit state\tnodes\n7\t1 2 0 3\t1,204,000";
    assert_eq!(outcomes(Reader::new().column("Init State"), text), ["1 2 0 3"]);
}

#[test]
fn without_a_blank_the_highest_number_is_one() {
    let instance = Reader::new().position("1 4\n3 2").unwrap();
    assert_eq!(instance.start().tokens(), [1, 0, 3, 2]);
    assert_eq!(instance.warnings(), [Warning::HighestIsBlank(4)]);
}

#[test]
fn a_partial_goal_takes_its_tokens_from_each_start() {
    for goal in ["1 ?/? ?", "1?/??", "1,?\n?,?"] {
        let batch = file(Reader::new().goal_text(goal).unwrap(), "2 1 3 0\n5 0 0 1\n2 2 3 0");
        let goals: Vec<_> =
            batch.iter().flatten().map(|one| one.puzzle().goal().tokens()).collect();
        assert_eq!((goals, batch.len()), (vec![&[1, 2, 3, 0][..], &[1, 5, 0, 0]], 3), "{goal}");
    }
}

#[test]
fn an_open_bracket_or_a_last_field_apart_is_refused() {
    for (reader, text) in
        [(Reader::new(), "[[1,2,3],[4,0,5],"), (on("3x3"), "1 2 3 4 5 6 7 0 8\t1")]
    {
        assert!(matches!(file(reader, text)[..], [Err(_)]), "{text}");
    }
    assert!(matches!(file(Reader::new(), "+-+-+\n|1|2|\n+-+-+\n|0|3|\n+-+-+")[..], [Ok(_)]));
}

#[test]
fn an_empty_position_column_does_not_make_the_index_a_position() {
    let none = |line: usize| format!("line {line}: expected a position, and found none");
    assert_eq!(outcomes(Reader::new(), "id,position\n1,\n2,\n3,"), [2, 3, 4].map(none));
    let gap = outcomes(Reader::new(), "id,position\n1,\n2,1 2 3 0");
    assert_eq!(gap, [none(2), "1 2 3 0".to_owned()]);
}
