//! Tables and positions as people write them.

use cross_crown::{Angle, Error, Family, Format, Move, Position, Screw, Span, Table, Warning};

const CLEAN: &str = "0-40.5 0-30\n10-40.5 20-30\n10-50 20-50";

fn message(text: &str) -> String {
    text.parse::<Table>().unwrap_err().to_string()
}

#[test]
fn every_form_gives_the_same_table() {
    for text in [
        "\u{feff}B,A\r\n0-40.5,0-30\r\n\r\n10-40.5,20-30\r\n,\r\n10-50,20-50\r\n",
        "0 – 40.5 0 – 30\r10 –40.5 20— 30\r10 to 50\u{a0}20−50",
        "0 - 40.5,0 - 30\n10 - 40.5,20 - 30\n10 - 50, 20 - 50",
        "Burbank 1912-1913\n2024-01-15\ncross-crown-7\nb;a\n0-40,5;0-30\n10-40,5;20-30\n10-50;20-50",
        "0-40,5 0-30\n10-40,5 20-30\n10-50 20-50",
        "\"0-40,5\",\"0-30\"\n\"10-40,5\",\"20-30\"\n=\"10-50\",'20-50",
        "0°-40.50°\t0°-30°\n10°-40.5°\t20°-30°\n10°-50°\t20°-50°",
        "| Level | B | A |\n|---|:-:|---|\n| 0 | 0-40.5 | 0-30 |\n| 1 | 10-40.5 | 20-30 |\n| 2 | 10-50 | 20-50 |",
        "Screw A\tScrew B\n0-30\t0-40.5\n20-30\t10-40.5\n20-50\t10-50",
        "#,A,B\n3,20-50,10-50\n2,20-30,10-40.5\n1,0-30,0-40.5",
        "B,A,Level\n10-50,20-50,2\n10-40.5,20-30,1\n0-40.5,0-30,0",
        "# measured twice\nLevel 0: 0-40.5 0-30 # inner\nLevel 1: 10-40.5 20-30\nLevel 2: 10-50 20-50",
        "B,A,Notes\n0-40.5,0-30,checked twice\n10-40.5,20-30,\n10-50,20-50,worn",
        ",B,A\n0,0-40.5,0-30\n1,10-40.5,20-30\n2,10-50,20-50",
        ",0,1\n0,0-40.5,0-30\n1,10-40.5,20-30\n2,10-50,20-50",
        "\"B\"\t\"A\"\n\"1\"\t\"0-40.5\"\t\"0-30\"\n\"2\"\t\"10-40.5\"\t\"20-30\"\n\"3\"\t\"10-50\"\t\"20-50\"",
        "sep=;\nid;A;width;level;B\n101;20-50;5;2;10-50\n102;0-30;5;0;0-40,5\n103;20-30;5;1;10-40,5",
        "Notes,B,A\n\"cut by hand,\n\ntwice\n\",0-40.5,0-30\n#2 is worn,10-40.5,20-30\n# end\n,10-50,20-50",
        "B\t\tA\n0-40.5\t0-30\n10-40.5\t\t20-30\n10-50\t\t20-50",
        "B A Notes\n0-40.5 0-30 checked twice\n10-40.5 20-30\n10-50 20-50",
        "B,A,Notes\n0-40.5,0-30,\"open\n10-40.5,20-30\n10-50,20-50",
    ] {
        let reading = Table::read(text.as_bytes(), None).expect(text);
        assert_eq!(reading.warnings(), [], "{text}");
        assert_eq!(Ok(reading.into_table()), CLEAN.parse(), "{text}");
    }
}

#[test]
fn bytes_are_decoded() {
    let read = |bytes: &[u8]| Table::read(bytes, None).map(cross_crown::Reading::into_table);
    let text = format!("\u{feff}B A\r\n{}", CLEAN.replace('-', "°–"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(read(&text.encode_utf16().flat_map(order).collect::<Vec<_>>()), CLEAN.parse());
    }
    assert_eq!(read(&[b"Caf\xe9\n", CLEAN.as_bytes()].concat()), CLEAN.parse());
    assert!(read(b"B,A\n0\x964,0\x963").unwrap_err().to_string().contains("as UTF-8"));
    assert_eq!(read(b"PK\x03\x04\x14\x00"), Err(Error::NotText));
}

#[test]
fn one_screw_keeps_its_level_numbers_apart() {
    for text in ["Level,A\n0,0-4\n1,2-4", "Level A\n0 0-4\n1 2-4"] {
        assert_eq!(text.parse::<Table>(), "0-4\n2-4".parse());
    }
    assert_eq!(",A\n0,0-4\n1,2-4\n2,2-5".parse::<Table>(), "0-4\n2-4\n2-5".parse());
}

#[test]
fn nothing_doubtful_is_passed_over_in_silence() {
    for (text, doubt) in [
        ("12-May 11-Jun\n1-4 2-3", "line 1 was taken for a title"),
        ("0 4 0 3\n1-4 2-3", "line 1 was taken for a title"),
        ("the inner ring: 0-4 0-3\n1-4 2-3", "line 1 was taken for a title"),
        ("B A\nn/a n/a\n1-4 2-3", "line 2 was taken for a title"),
        ("A,B\n0-3,0-4,5", "line 2: \"5\" is in no column"),
        ("A B\n0-3 0-4 or so", "line 2: \"or so\" is in no column"),
        ("B,A,wear\n0-4,0-3,1\n1-4,2-3,0", "order of the column \"wear\""),
    ] {
        let reading = Table::read(text.as_bytes(), None).expect(text);
        assert!(matches!(reading.warnings(), [only] if only.to_string().contains(doubt)), "{text}");
    }
    let read = |format| Table::read(b"0,0-4\n1,2-4", format).unwrap();
    assert_eq!(read(None).warnings(), [Warning::OtherFormat(Format::Csv)]);
    assert_eq!(read(None).table(), read(Some(Format::Plain)).table());
    assert_eq!(Ok(read(Some(Format::Csv)).into_table()), "0-4\n2-4".parse());
}

#[test]
fn a_quote_cannot_hide_rows() {
    let fault = Table::read(b"B,A,Notes\n\n0-4,0-3,\"open\n1-4,2-3", Some(Format::Csv));
    assert!(matches!(fault, Err(Error::UnclosedQuote { line: 3, .. })));
}

#[test]
fn outsize_files_are_refused() {
    assert_eq!(Table::read(&vec![0; Table::MAX_FILE_BYTES + 1], None), Err(Error::FileTooLarge));
    assert_eq!("x".repeat(1 << 21).parse::<Table>(), Err(Error::FileTooLarge));
    assert_eq!("x\n".repeat(200_000).parse::<Table>(), Err(Error::FileTooLarge));
    assert_eq!("0-4\n".repeat(2000).parse::<Table>(), Err(Error::TooLarge));
    // A spreadsheet's empty rows do not count.
    assert_eq!(format!("{CLEAN}{}", "\n,".repeat(200_000)).parse::<Table>(), CLEAN.parse());
}

#[test]
fn angles_may_be_negative() {
    let table: Table = "-9--1 -9 - -2\n-5--1 -4--2".parse().unwrap();
    assert_eq!(table.slot(Screw::new(0))[1], Span::new((-4).into(), (-2).into()).unwrap());
}

#[test]
fn faults_name_their_cell() {
    for (text, place, cause) in [
        ("B A\n0-4 0-3\n1-4 2-x", "row 2, column 2 (line 3)", "not an arc"),
        ("O-4 0-3\n1-4 2-3", "row 1, column 1 (line 1)", "not an arc"),
        ("0-4 0-3\n4-1 2-3", "row 2, column 1", "backwards"),
        ("0-4 0-3\n1-4", "row 2, column 2", "has 1 arc,"),
        ("0-4 0-3\n1-5 2-3", "row 2, column 1", "shares neither"),
        ("A B\n0-3 0-4\n2-3 1-4\n1-3 1-5", "row 3, column 1", "alternate"),
        ("0-12 0-11\n12-May 11-Jun", "row 2, column 1", "made a date"),
        ("0,0-4,0-3\n#VALUE!,1-4,2-3", "row 2, column 1", "#VALUE!"),
        ("C B A\n0-4 0-3", "line 1", "header"),
        ("Cc,B,A\n0-5,0-4,0-3", "line 1", "each of A to C"),
        ("B,A\r\n\r\n12-May,11-Jun\r\n1-4,2-3", "row 1, column 1 (line 3)", "made a date"),
        ("Notes,B,A\nold and worn,0-4,?\n,1-4,2-3", "row 1, column 2 (line 2)", "not an arc"),
        ("B,A\n0-4,0-3\n,2-3", "row 2, column 1", "every screw needs an arc"),
        ("B,A\n0-4,0-3\nThe end", "row 2, column 1", "put # before it"),
        ("A 0-3 2-3\nB 0-4 1-4", "row 1, column 1", "each row is a level"),
        (",B,A\n0,0-4,0-3\n2,1-4,2-3", "line 3", "consecutive"),
        ("0 0-4 0-3\n2 1-4 2-3", "line 2", "consecutive"),
    ] {
        let message = message(text);
        assert!(message.starts_with(place) && message.contains(cause), "{message}");
    }
    assert_eq!("B A\n".parse::<Table>(), Err(Error::Empty));
}

#[test]
fn rows_of_arcs_make_a_table() {
    let arc = |text: &str| text.parse::<Span>().unwrap();
    let rows =
        [["0-40.5", "0-30"], ["10-40.5", "20-30"], ["10-50", "20-50"]].map(|row| row.map(arc));
    assert_eq!(Table::new(&rows), CLEAN.parse());
    let fault = Table::new(&[rows[0], rows[2]]).unwrap_err().to_string();
    assert!(fault.starts_with("row 2, column 2:"), "{fault}");
}

#[test]
fn positions_are_read_for_their_table() {
    let table = Table::generate(Family::Nested, 4, 5).unwrap();
    for text in ["0012", " 0012\n", "0 0 1 2", "0,0,1,2", "=\"0012\""] {
        assert_eq!(table.position(text).unwrap().levels(), [2, 1, 0, 0]);
    }
    assert_eq!(table.position("12"), Err(Error::WrongScrewCount { expected: 4, found: 2 }));
    assert!(matches!(table.position("0052"), Err(Error::NoSuchLevel { level: 5, .. })));
    assert!(matches!(table.position("00x2"), Err(Error::InvalidPosition(_))));
    let tall = Table::generate(Family::Pure, 1, 13).unwrap();
    assert_eq!(tall.label(&tall.position("12").unwrap()), "12");
}

#[test]
fn values_round_trip() {
    for (index, name) in [(0, "A"), (25, "Z"), (26, "AA"), (701, "ZZ"), (702, "AAA")] {
        assert_eq!(
            (Screw::new(index).to_string().as_str(), name.parse()),
            (name, Ok(Screw::new(index)))
        );
    }
    for text in ["0", "-0.25", "999999999999.000000000000000000000001"] {
        assert_eq!(text.parse::<Angle>().unwrap().to_string(), text);
    }
    for text in ["", ".", "1e3", "1.2.3", "1000000000000", "NaN"] {
        assert!(text.parse::<Angle>().is_err(), "{text}");
    }
    assert_eq!("b OUT".parse::<Move>().unwrap().to_string(), "B out");
    let lone = Position::from_iter([12]);
    assert_eq!(lone.to_string().parse(), Ok(lone));
}

#[test]
fn wide_tables_round_trip() {
    for screws in [1, 27, 800] {
        let table = Table::generate(Family::Nested, screws, 3).unwrap();
        assert_eq!(table.to_string().parse(), Ok(table));
    }
}

#[test]
fn words_are_read_as_they_print() {
    use cross_crown::{Direction, Family, Turn};

    fn round_trip<T: std::str::FromStr<Err = Error> + ToString>(names: [&str; 2]) {
        for name in names {
            assert_eq!(name.to_uppercase().parse::<T>().unwrap().to_string(), name);
        }
        let fault = "up".parse::<T>().err().unwrap().to_string();
        assert_eq!(fault, format!("\"up\" is not {} or {}", names[0], names[1]));
    }
    round_trip::<Direction>(["in", "out"]);
    round_trip::<Family>(["pure", "nested"]);
    round_trip::<Turn>(["clockwise", "anticlockwise"]);
    assert_eq!(Table::named(" Cross-Crown "), Table::generate(Family::Nested, 4, 5));
    assert_eq!(Table::named("tiara"), Err(Error::UnknownTable("tiara".into())));
}
