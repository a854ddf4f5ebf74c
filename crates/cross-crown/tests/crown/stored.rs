//! The `serde` feature.

use cross_crown::{Move, Position, Puzzle, Table};
use serde_json::{from_str, to_string};

use crate::named;

#[test]
fn values_survive() {
    let puzzle = Puzzle::with_slack(named("kugellager"), "0.25".parse().unwrap()).unwrap();
    let values = (puzzle, named("kugellager").goal(), "B in".parse().unwrap());
    assert_eq!(from_str::<(Puzzle, Position, Move)>(&to_string(&values).unwrap()).unwrap(), values);
}

#[test]
fn what_releases_stored_still_loads() {
    let stored = r#"{"table":"B      A\n-1-4.5  -1-3\n1-4.5   2-3\n1-5     2-5\n","slack":"0.25"}"#;
    let puzzle: Puzzle = from_str(stored).unwrap();
    assert_eq!(Ok(puzzle.table()), "-1-4.5 -1-3\n1-4.5 2-3\n1-5 2-5".parse().as_ref());
}

#[test]
fn loading_checks() {
    let fault = from_str::<Table>(r#""0-4\n1-5""#).unwrap_err();
    assert!(fault.to_string().contains("shares neither"));
    let fault = from_str::<Puzzle>(r#"{"table": "0-4", "slack": "-1"}"#).unwrap_err();
    assert!(fault.to_string().contains("zero or more"));
}
