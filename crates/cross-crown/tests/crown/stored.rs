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
fn loading_checks() {
    let fault = from_str::<Table>(r#""0-4\n1-5""#).unwrap_err();
    assert!(fault.to_string().contains("shares neither"));
    let fault = from_str::<Puzzle>(r#"{"table": "0-4", "slack": "-1"}"#).unwrap_err();
    assert!(fault.to_string().contains("zero or more"));
}
