//! `puzzle perm`.

mod common;

use common::{puzzle, puzzle_with_input};
use serde_json::json;

#[test]
fn answers_in_the_base_of_the_input() {
    let answer = |base: u8, cycle: [u8; 4]| {
        let inverse = [2, 1, 4, 0, 3].map(|point| point + base);
        json!({ "inversions": 5, "parity": "odd", "order": 4, "base": base, "cycles": [cycle], "inverse": inverse, "read_as": "one-line" })
    };
    assert_eq!(puzzle(&["perm", "42153", "--json"]).object(), answer(1, [1, 4, 5, 3]));
    let piped = puzzle_with_input(&["perm", "-", "--json"], "[3,1,0,4,2]\n");
    assert_eq!(piped.object(), answer(0, [0, 3, 4, 2]));
    assert_eq!(
        puzzle(&["perm", "(1 2)(3 4)", "--json"]).object()["cycles"],
        json!([[1, 2], [3, 4]])
    );
    assert!(puzzle(&["perm", "2", "3", "1"]).stdout.contains("(1 2 3)"));
}

#[test]
fn cycles_read_back_and_multiply_either_way() {
    let cycles =
        |args: &[&str]| puzzle(&[&["perm", "--json"], args].concat()).object()["cycles"].clone();
    let product = cycles(&["(1235)(413)", "--right-to-left"]);
    assert_eq!(product, json!([[1, 5], [2, 3, 4]]));
    assert_eq!(cycles(&[&product.to_string()]), product);
    assert!(puzzle(&["perm", "(2,1,3)"]).stderr.contains("(2 1 3) or [2,1,3]"));
    assert_eq!(cycles(&["(2,1,3)", "--format", "one-line"]), json!([[1, 2]]));
}

#[test]
fn refuses_what_is_no_permutation() {
    let run = puzzle(&["perm", "1 2 2"]);
    assert_eq!((run.code, run.stderr.trim()), (2, "error: not a permutation: 2 is repeated"));
}
