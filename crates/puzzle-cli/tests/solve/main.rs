//! `slide solve` and `census`.

#[path = "../common/mod.rs"]
mod common;
mod short;
mod stages;

use common::{puzzle, puzzle_with_input};
use serde_json::json;

const HARD: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";

#[test]
fn moves_name_the_tokens_cells_and_letters_are_labelled() {
    let start = "1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12";
    let answer = puzzle(&["slide", "solve", start, "--json"]).object();
    assert_eq!((&answer["moves"], &answer["optimal"]), (&json!([[16, 12]]), &json!(true)));
    let text = puzzle(&["slide", "solve", start]).stdout;
    assert!(
        text.ends_with("tokens moved:  12\n  tile letters:  U\n  blank letters: D\n"),
        "{text}"
    );
}

#[test]
fn every_method_passes_verify() {
    for method in ["auto", "quick", "anytime", "optimal", "lucas"] {
        let answer = puzzle(&["slide", "solve", HARD, "--json", "--method", method]).object();
        let moves = answer["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|pair| format!("{}-{} ", pair[0], pair[1]));
        assert_eq!(
            puzzle(&["slide", "verify", HARD, "--moves", &moves.collect::<String>()]).code,
            0,
            "{method}"
        );
        assert!(if answer["optimal"] == true {
            answer["length"] == 52
        } else {
            answer["lower_bound"].as_u64().unwrap() <= 52
        });
    }
}

#[test]
fn a_batch_answers_in_order_and_exits_with_the_highest_code() {
    let input = "1 2 0 4 5 3\n2 1 3 4 5 0\n1 2 3 4 0\n4 5 0 1 2 3\n";
    let run = puzzle_with_input(&["slide", "solve", "-", "--board", "2x3", "--json"], input);
    let answers = run.objects();
    assert_eq!((&answers[0]["length"], &answers[1]["solvable"]), (&json!(1), &json!(false)));
    assert_eq!((&answers[2]["line"], &answers[3]["length"], run.code), (&json!(3), &json!(21), 2));
}

#[test]
fn giving_up_is_not_a_no() {
    let run =
        puzzle(&["slide", "solve", HARD, "--method", "optimal", "--max-nodes", "500", "--json"]);
    let answer = run.object();
    assert_eq!(
        (run.code, &answer["gave_up"], &answer["generated"]),
        (3, &json!("max-nodes"), &json!(500))
    );
    assert_eq!((&answer["solvable"], &answer["optimal"]), (&json!(true), &json!(false)));
}

#[test]
fn a_damaged_table_is_reported() {
    let directory = tempfile::tempdir().unwrap();
    let args = [
        "slide",
        "solve",
        "0 8 7/6 5 4/3 2 1",
        "--json",
        "--tables",
        directory.path().to_str().unwrap(),
    ];
    assert_eq!(puzzle(&args).stderr, "");
    for file in std::fs::read_dir(&directory).unwrap() {
        std::fs::write(file.unwrap().path(), "PERM").unwrap();
    }
    let run = puzzle(&args);
    assert!(run.stderr.contains("truncated"), "{}", run.stderr);
    assert_eq!(run.object()["length"], 28);
}

#[test]
fn the_census_counts_or_refuses() {
    let census = puzzle(&["slide", "census", "--board", "2x2", "--json"]).object();
    assert_eq!((&census["depths"], &census["total"]), (&json!([1, 2, 2, 2, 2, 2, 1]), &json!(12)));
    let run = puzzle(&["slide", "census", "--board", "4x4"]);
    assert!(run.code == 3 && run.stderr.contains("MiB"), "{}", run.stderr);
}

#[test]
fn an_unproven_answer_names_the_flag_for_a_better_one() {
    let run = puzzle(&["slide", "solve", HARD, "--max-seconds", "0", "--json"]);
    let answer = run.object();
    assert!(answer["length"].as_u64().unwrap() >= 52, "{answer}");
    assert!(answer["advice"].as_str().unwrap().contains("--max-seconds"));
    let text = puzzle(&["slide", "solve", HARD, "--method", "lucas"]).stdout;
    assert!(text.contains("give --method optimal"), "{text}");
}

#[test]
fn tables_for_a_blind_strategy_get_a_warning() {
    let args = ["slide", "solve", "4 5 0/1 2 3", "--strategy", "bfs", "--heuristic", "tables"];
    assert!(puzzle(&args).stderr.contains("bfs uses no estimate"));
}

#[test]
fn a_batch_is_answered_while_its_input_is_still_open() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    for threads in ["1", "2"] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_puzzle"))
            .args(["slide", "solve", "-", "--board", "2x3", "--format", "lines", "--json"])
            .args(["--threads", threads])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (start, length) in [("1 2 0 4 5 3", 1), ("4 5 0 1 2 3", 21)] {
            writeln!(input, "{start}").unwrap();
            let answer: serde_json::Value = answers.next().unwrap().unwrap().parse().unwrap();
            assert_eq!(answer["length"], length);
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}
