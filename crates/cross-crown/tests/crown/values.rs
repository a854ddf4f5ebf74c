//! The one spelling of each value.

use cross_crown::{Angle, Error, Family, Move, Position, Screw, Span, Table};

const CLEAN: &str = "0-40.5 0-30\n10-40.5 20-30\n10-50 20-50";

#[test]
fn a_table_is_parsed_only_as_it_prints() {
    assert_eq!(
        "\nA B\r\n0-30 0-40.5\n\n 20-30\t10-40.5\n20-50 10-50".parse::<Table>(),
        CLEAN.parse()
    );
    for (text, cause) in [
        ("My first disc\n0-4 0-3", "not an arc"),
        ("0-4,0-3", "not an arc"),
        ("C B A\n0-4 0-3", "header"),
        ("0-4 0-3\n1-4", "has 1 arc,"),
        ("0-4 -\n1-4 2-3", "row 1, column 2 (line 1): a dash"),
        ("0-4 0-3\n- 2-3\n1-4 2-5", "row 2, column 1 (line 2): a dash"),
    ] {
        let fault = text.parse::<Table>().unwrap_err().to_string();
        assert!(fault.contains(cause), "{text}: {fault}");
    }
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
    let uneven = Table::generate_mixed(Family::Nested, &[5, 3]).unwrap();
    assert!(matches!(uneven.position("34"), Err(Error::NoSuchLevel { outermost: 2, .. })));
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
