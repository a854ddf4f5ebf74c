//! `puzzle gray`.

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use common::{Run, puzzle};
use serde_json::json;

fn gray(args: &str) -> Run {
    puzzle(&["gray"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

fn lines(args: &str) -> String {
    let run = gray(args);
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout.replace('\n', "/")
}

#[test]
fn lists_words() {
    assert_eq!(lines("reflected --radix 3 --digits 2"), "00/01/02/12/11/10/20/21/22/");
    assert_eq!(lines("Modular --radix 3 --digits 2"), "00/01/02/12/10/11/21/22/20/");
    assert_eq!(lines("nested --radix 5 --digits 4 --from 80 --count 3"), "2222/2223/2213/");
    assert_eq!(lines("reflected --radices 3,2"), "00/01/11/10/20/21/");
    assert_eq!(lines("reflected --radices 2,11 --from 10 --count 2"), "0 10/1 10/");
    assert_eq!(lines("nested --radix 5 --digits 0"), "/");
    assert_eq!(lines("modular --radix 1 --digits 3"), "000/");
}

#[test]
fn stops_at_either_end() {
    assert_eq!(lines("reflected --radices 3,2 --from 4 --count 99999999999999999999999"), "20/21/");
    assert_eq!(lines("reflected --radices 3,2 --reverse --count 2"), "21/20/");
    assert_eq!(lines("reflected --radices 3,2 --reverse --from 2 --count 9"), "11/01/00/");
    assert_eq!(lines("reflected --radices 3,2 --count 0"), "");
}

#[test]
fn lists_changes_in_the_direction_walked() {
    assert_eq!(lines("modular --radices 2,2 --changes"), "0 0 1/1 0 1/0 1 0/");
    assert_eq!(lines("modular --radices 2,2 --changes --reverse --from 2"), "1 1 0/0 1 0/");
    let step = gray("nested --radix 5 --digits 4 --from 80 --count 1 --changes --json").object();
    assert_eq!(step, json!({ "digit": 0, "from": 2, "to": 3 }));
}

#[test]
fn ranks_words_of_200_digits() {
    let word = "3141024".repeat(29)[..200].to_owned();
    for kind in ["reflected", "modular", "nested"] {
        let code = format!("{kind} --radix 5 --digits 200 --json");
        let ranked = gray(&format!("{code} --rank {word}")).object();
        let rank = ranked["rank"].as_str().expect("a large rank is a string");
        assert_eq!(ranked["word"], word);
        assert_eq!(gray(&format!("{code} --from {rank} --count 1")).object(), ranked);
    }
    assert_eq!(lines("reflected --radix 2 --digits 7 --rank 1011001"), "110/");
    let backwards = gray("reflected --radices 3,2 --reverse --from 1 --json").objects();
    assert_eq!(backwards, [json!({ "rank": 1, "word": "01" }), json!({ "rank": 0, "word": "00" })]);
}

#[test]
fn names_what_is_wrong() {
    for (args, cause) in [
        ("nested --radix 4 --digits 2", "odd radix"),
        ("nested --radices 5,4", "odd radix"),
        ("reflected --radices 3,0", "at least 1"),
        ("reflected --radices 3,x", "\"x\""),
        ("reflected --radix 3 --digits 99999999999", "at most 10000"),
        ("reflected --radix 3 --digits 2 --from 9", "last rank, 8"),
        ("reflected --radix 3 --digits 2 --from -1", "whole number"),
        ("reflected --radix 3 --digits 2 --rank 13", "radix is 3"),
        ("reflected --radix 3 --digits 2 --rank 111", "2 digits"),
        ("reflected --radix 3", "--digits"),
        ("balanced --radix 3 --digits 2", "reflected, modular or nested"),
    ] {
        let run = gray(args);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{args}");
        assert!(run.stderr.contains(cause), "{args}: {}", run.stderr);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_listing_quietly() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_puzzle"))
        .args(["gray", "nested", "--radix", "7", "--digits", "200"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first, "0".repeat(200));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
