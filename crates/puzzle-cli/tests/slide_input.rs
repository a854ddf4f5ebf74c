//! `puzzle slide check`, `verify`, `scramble` and `tour`, and the input that all verbs share.

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use common::{Run, puzzle, puzzle_with_input};
use serde_json::json;

fn slide(args: &[&str]) -> Run {
    puzzle(&[&["slide", "--json"], args].concat())
}

#[test]
fn a_no_names_the_goal_that_is_reached() {
    let run = slide(&["check", "8 1 2/0 4 3/7 6 5"]);
    assert_eq!((run.code, &run.object()["other_goals"]), (1, &json!(["snail"])));
    assert_eq!(slide(&["check", "8 1 2/0 4 3/7 6 5", "--goal", "snail"]).code, 0);
}

#[test]
fn a_batch_keeps_its_order_and_exits_with_the_highest_code() {
    let run = puzzle_with_input(&["slide", "check", "-", "--json"], "1 2 0 3\n1 2 2 0\n2 1 3 0\n");
    let objects = run.objects();
    let solvable: Vec<_> = objects.iter().map(|object| object["solvable"].as_bool()).collect();
    assert_eq!((run.code, solvable), (2, vec![Some(true), None, Some(false)]));
    assert!(objects[1]["error"].is_string() && run.stderr.contains("line 2: token 2 is repeated"));
}

#[test]
fn boards_goals_and_scenarios_come_from_files() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let map = file("hall.map", "...\n.#.\n...\n");
    let goal = file("goal.txt", "2 0 2\n0 0\n1 0 1\n");
    let knight = format!("knight:{map}");
    assert_eq!(slide(&["check", "1 0 1/0 0/2 0 2", "--board", &knight, "--goal", &goal]).code, 0);
    let agents = ["0 0 1 0", "1 0 0 0", "2 0 2 0"].map(|a| format!("0 maps/hall.map 3 3 {a} 1\n"));
    let scenario = file("hall.scen", &agents.concat());
    let stuck = slide(&["check", "--scenario", &scenario]);
    assert_eq!((stuck.code, stuck.object()["obstacle_xy"].as_array().unwrap().len()), (1, 1));
    let one_step = file("step.scen", "0 hall.map 0 0 2 1 2 2 1");
    assert_eq!(
        slide(&["solve", "--scenario", &one_step]).object()["moves_xy"],
        json!([[[2, 1], [2, 2]]])
    );
    assert_eq!(slide(&["check", "--scenario", &scenario, "--agents", "2"]).code, 0);
    let missing = slide(&["check", "missing.txt"]);
    assert!(missing.code == 2 && missing.stderr.contains("no file is named missing.txt"));
}

#[test]
fn a_line_is_answered_before_the_next_is_written() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    command.args(["slide", "check"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in
        [("1 2 3 4 5 6 7 0 8\n", "1: Solvable"), ("2 1 3 4 5 6 7 8 0\n", "Swap any two")]
    {
        child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(answer));
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn two_readings_are_refused_and_a_named_one_is_reported() {
    let count = |args: &[&str]| {
        puzzle_with_input(
            &[&["slide", "count", "--board", "-"], args].concat(),
            "4 3\n1 2\n1 3\n1 4\n",
        )
    };
    let refused = count(&[]);
    let both = "4 cells and 4 edges (--board-format edges), or 4 cells and 3 edges (--board-format counted)";
    assert!(refused.code == 2 && refused.stdout.is_empty() && refused.stderr.contains(both));
    let named = count(&["--board-format", "counted", "--json"]);
    assert_eq!((&named.object()["edges"], &*named.stderr), (&json!(3), ""));
}

#[test]
fn count_gives_the_solvable_share() {
    let expected = json!({ "solvable_positions": 840, "positions": 5040, "classes": 6 });
    assert_eq!(slide(&["count", "--board", "theta0"]).object(), expected);
    assert_eq!(
        slide(&["count", "--board", "manda"]).object()["positions"],
        "15511210043330985984000000"
    );
}

#[test]
fn verify_replays_moves() {
    let verify =
        |args: &[&str]| slide(&[&["verify", "1 2 3/4 5 6/0 7 8", "--moves"], args].concat());
    assert_eq!(verify(&["7 8"]).object()["solved"], true);
    assert_eq!(verify(&["LL", "--letters", "tile"]).code, 0);
    assert_eq!(verify(&["8-7"]).code, 1);
    assert_eq!(verify(&["7 1"]).object()["illegal_move"], 2);
    assert!(verify(&["LL"]).stderr.contains("--letters"));
}

#[test]
fn scrambles_are_seeded_and_read_back_as_solvable() {
    let scramble =
        || puzzle(&["slide", "scramble", "--board", "manda", "--seed", "7", "--count", "9"]);
    assert_eq!(scramble().stdout, scramble().stdout);
    let run =
        puzzle_with_input(&["slide", "check", "--board", "manda", "--json"], &scramble().stdout);
    assert_eq!((run.code, run.objects().len()), (0, 9));
}

#[test]
fn tour_shows_a_tour_or_why_there_is_none() {
    let cells: Vec<u8> = (1..=16).collect();
    let expected =
        json!({ "tour": cells, "garage": [1, 4], "garages": [[1, 4]], "filled_first": [] });
    assert_eq!(slide(&["tour", "--board", "hexadecagon"]).object(), expected);
    let none = slide(&["tour", "--board", "knight:3x3"]);
    assert!(none.code == 1 && none.stdout.contains("from cell 1 to cell 5"));
    let classic =
        slide(&["tour", "--board", "hexadecagon", "1 13 5 3 6 9 14 2 15 12 7 11 8 4 10 0"])
            .object();
    assert_eq!(classic["chain"], json!([1, 13, 5, 3, 6, 9, 14, 2, 15, 12, 7, 11, 8, 4, 10]));
    assert_eq!(
        (&classic["chain_inversions"], &classic["chain_parity"]),
        (&json!(44), &json!("even"))
    );
    let own = |flag, cells| slide(&["tour", "--board", "3x3", flag, cells]);
    assert_eq!(own("--fill", "3").object()["filled_first"], json!([3]));
    assert_eq!(own("--tour", "2-3-6-9-8-7-4-5").object()["filled_first"], json!([1]));
    assert!(own("--tour", "2 3 9 8 5").stderr.contains("from cell 3 to cell 9"));
    assert_eq!(slide(&["tour", "--board", "manda", "--max-nodes", "3"]).code, 3);
}
