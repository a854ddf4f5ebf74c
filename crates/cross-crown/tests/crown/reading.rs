//! Tables as people keep them.

use cross_crown::{Error, Family, Format, Reading, Screw, Span, Table, Warning};

const CLEAN: &str = "0-40.5 0-30\n10-40.5 20-30\n10-50 20-50";

fn read(text: impl AsRef<[u8]>) -> Result<Table, Error> {
    Table::read(text.as_ref(), None).map(Reading::into_table)
}

fn message(text: &str) -> String {
    read(text).expect_err(text).to_string()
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
        "Notes,B,A\n\"cut by hand,\n\ntwice\n\",0-40.5,0-30\nscrew #2 is worn,10-40.5,20-30\n# end\n,10-50,20-50",
        "B\t\tA\n0-40.5\t0-30\n10-40.5\t\t20-30\n10-50\t\t20-50",
        "# Screw A (degrees), Screw B (degrees)\n0-30 0-40.5\n20-30 10-40.5\n20-50 10-50",
        "A disc by B. Smith\nRing,B,A\n1,0-40.5,0-30 # inner, worn\n2,10-40.5,20-30\n3,10-50,20-50",
        "My disc, mark II\n0-40.5,0-30 # inner, worn\n# 1-2,3-4\n10-40.5,20-30\n10-50,20-50",
        "B A Notes\n0-40.5 0-30 checked twice\n10-40.5 20-30\n10-50 20-50",
        "B,A,Notes\n0-40.5,0-30,\"open\n10-40.5,20-30\n10-50,20-50",
    ] {
        assert_eq!(read(text), CLEAN.parse(), "{text}");
    }
}

#[test]
fn a_dash_ends_a_slot_in_every_form() {
    let table = Table::generate_mixed(Family::Nested, &[3, 1, 1]).unwrap();
    for text in [
        "0-3 0-3 0-2\n- - 1-2\n- - 1-3",
        "0 0 - 3 0-3 0 - 2\n1 – — 1-2\n2 - - 1 - 3",
        "A B C\n0-2 0-3 0-3\n1-2 - -\n1 - 3 - -",
        "Level,B,A,C\n0,0-3,0-2,0-3\n1,-,1-2,-\n2,'-,1-3,-",
        "|C|B|A|\n|-|-|-|\n|0-3|0-3|0-2|\n|-|-|1-2|\n|-|-|1-3|",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&table), "{text}");
    }
}

#[test]
fn a_reading_tells_what_it_passed_over() {
    let text = b"My disc\n# measured\nWear,Level,A,Notes,\n0,1,2-4,,\n1,0,0-4,worn,";
    let reading = Table::read(text, None).unwrap();
    assert_eq!(Ok(reading.table()), "0-4\n2-4".parse().as_ref());
    assert_eq!((reading.title_lines(), reading.warnings()), (1, &[Warning::Reordered][..]));
    assert_eq!(reading.unused_columns(), ["Wear", "Notes"]);
}

#[test]
fn bytes_are_decoded() {
    let text = format!("\u{feff}B A\r\n{}", CLEAN.replace('-', "°–"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(read(text.encode_utf16().flat_map(order).collect::<Vec<_>>()), CLEAN.parse());
    }
    assert_eq!(read([b"Caf\xe9\n", CLEAN.as_bytes()].concat()), CLEAN.parse());
    assert!(read(b"B,A\n0\x964,0\x963").unwrap_err().to_string().contains("as UTF-8"));
    assert_eq!(read(b"PK\x03\x04\x14\x00"), Err(Error::NotText));
}

#[test]
fn one_screw_keeps_its_level_numbers_apart() {
    for text in ["Level,A\n0,0-4\n1,2-4", "Level A\n0 0-4\n1 2-4"] {
        assert_eq!(read(text), "0-4\n2-4".parse());
    }
    assert_eq!(read(",A\n0,0-4\n1,2-4\n2,2-5"), "0-4\n2-4\n2-5".parse());
}

#[test]
fn whatever_could_change_the_table_is_refused() {
    for (text, doubt) in [
        ("12-May 11-Jun\n1-4 2-3\n1-5 2-5", "line 1 may be a title or a level"),
        ("My disc\n5/12/2024,6/11/2024\n1-4,2-3", "line 2 may be a title"),
        ("May-12;Jun-11\n1-4;2-3", "line 1 may be a title"),
        ("45424\t45454\n1-4\t2-3", "line 1 may be a title"),
        ("0 4 0 3\n1-4 2-3", "line 1 may be a title"),
        ("#REF!,#REF!\n1-4,2-3", "line 1 may be a title"),
        ("########,########\n1-4,2-3", "line 1 may be a title"),
        ("n/a 0-3\n1-4 2-3", "line 1 may be a title"),
        ("Screw 1,Screw 2\n0-4,0-3", "line 1 may be a title"),
        ("the inner ring: 0-4 0-3\n1-4 2-3", "line 1 may be a title"),
        ("the inner ring: 0-4 0-3\nB A\n1-4 2-3", "line 1 may be a title"),
        ("A disc by B. Smith\n0-4 0-3", "A to B once. If the line is a title"),
        ("X Y\n0-4 0-3", "header"),
        ("B A\nn/a n/a\n1-4 2-3", "\"n/a\" is not an arc"),
        ("A,B\n0-3,0-4,5", "line 2: \"5\" is in no column"),
        ("A,,B\n0-3,old,0-4", "line 2: \"old\" is in no column"),
        ("A B\n0-3 0-4 or so", "line 2: \"or\" is in no column"),
        ("B,A,wear\n0-4,0-3,1\n1-4,2-3,0", "\"wear\" may number the levels"),
        ("Notes,B,A\nnew,0-4,0-3\n#2 is worn,1-4,2-3", "line 3 may be a comment"),
        ("B,A\n0-4,0-3\n1-4,", "a dash where its slot has ended"),
        ("[\n\"0-4\",\n\"2-4\"\n]", "not an arc"),
        ("0,0-4\n1,2-4", "the row \"2-4\", as CSV, and the other \"1.2-4\", as plain text"),
    ] {
        assert!(message(text).contains(doubt), "{text}: {}", message(text));
    }
}

#[test]
fn a_named_format_is_taken_at_its_word() {
    let read =
        |text: &str, format| Table::read(text.as_bytes(), Some(format)).map(Reading::into_table);
    assert_eq!(read("0,0-4\n1,2-4", Format::Plain), "0-4\n1.2-4".parse());
    assert_eq!(read("0,0-4\n1,2-4", Format::Csv), "0-4\n2-4".parse());
    assert!(read("0-4;0-3", Format::Csv).is_err());
}

#[test]
fn a_quote_cannot_hide_rows() {
    let fault = Table::read(b"B,A,Notes\n\n0-4,0-3,\"open\n1-4,2-3", Some(Format::Csv));
    assert!(matches!(fault, Err(Error::UnclosedQuote { line: 3, .. })));
}

#[test]
fn outsize_files_are_refused() {
    assert_eq!(Table::read(&vec![0; Table::MAX_FILE_BYTES + 1], None), Err(Error::FileTooLarge));
    assert_eq!(read("x".repeat(1 << 21)), Err(Error::FileTooLarge));
    assert_eq!(read("x\n".repeat(200_000)), Err(Error::FileTooLarge));
    assert_eq!(read("0-4\n".repeat(2000)), Err(Error::TooLarge));
    // A spreadsheet's empty rows do not count.
    assert_eq!(read(format!("{CLEAN}{}", "\n,".repeat(200_000))), CLEAN.parse());
}

#[test]
fn angles_may_be_negative() {
    let table = read("0 -9--1 -9 - -2\n1 -5--1 -4--2").unwrap();
    assert_eq!(table.slot(Screw::new(0))[1], Span::new((-4).into(), (-2).into()).unwrap());
}

#[test]
fn faults_name_their_cell() {
    for (text, place, cause) in [
        ("B A\n0-4 0-3\n1-4 2-x", "row 2, column 2 (line 3)", "not an arc"),
        ("O-4 0-3\n1-4 2-3", "row 1, column 1 (line 1)", "not an arc"),
        ("12-May 11-Jun\n4-Jan 3-Feb", "row 1, column 1 (line 1)", "made a date"),
        ("0-4 0-3\n4-1 2-3", "row 2, column 1", "backwards"),
        ("0-4 0-3\n1-4", "row 2, column 2", "has 1 arc,"),
        ("0-4 0-3\n1-5 2-3", "row 2, column 1", "shares neither"),
        ("A B\n0-3 0-4\n2-3 1-4\n1-3 1-5", "row 3, column 1", "alternate"),
        ("0-12 0-11\n12-May 11-Jun", "row 2, column 1", "made a date"),
        ("0,0-4,0-3\n#VALUE!,1-4,2-3", "line 2", "consecutive"),
        ("C B A\n0-4 0-3", "line 1", "header"),
        ("Cc,B,A\n0-5,0-4,0-3", "line 1", "each of A to C"),
        ("B,A\r\n\r\n12-May,11-Jun\r\n1-4,2-3", "row 1, column 1 (line 3)", "made a date"),
        ("Notes,B,A\nold and worn,0-4,?\n,1-4,2-3", "row 1, column 2 (line 2)", "not an arc"),
        ("B,A\n0-4,0-3\n,2-3", "row 2, column 1", "every screw needs an arc"),
        ("B,A\n0-4,0-3\nThe end", "row 2, column 1", "put # before it"),
        ("A 0-3 2-3\nB 0-4 1-4", "row 1, column 1", "each row is a level"),
        (",B,A\n0,0-4,0-3\n2,1-4,2-3", "the column", "consecutive"),
        ("Level,B,A\n0,0-4,0-3\n\n\n2,1-4,2-3", "line 5", "consecutive"),
        ("0 0-4 0-3\n2 1-4 2-3", "line 2", "consecutive"),
    ] {
        let message = message(text);
        assert!(message.starts_with(place) && message.contains(cause), "{message}");
    }
    assert_eq!(read("B A\n"), Err(Error::Empty));
}
