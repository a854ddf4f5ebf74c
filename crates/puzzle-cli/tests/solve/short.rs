//! Anytime solving, `slide shorten`, scrambles of a difficulty, and the multi-tile metric.

use serde_json::json;

use crate::common::{Run, puzzle};

fn slide(position: &str, rest: &str) -> Run {
    let (verb, flags) = rest.split_once(' ').unwrap();
    let position = Some(position).filter(|position| !position.is_empty());
    let args = ["slide", verb].into_iter().chain(position).chain(flags.split(' '));
    puzzle(&args.collect::<Vec<_>>())
}

#[test]
fn running_out_is_the_normal_end_of_anytime() {
    let start = slide("", "scramble --board 7x7 --seed 1").stdout;
    for limit in ["--max-nodes 50000", "--max-seconds 0"] {
        let run = slide(start.trim(), &format!("solve --method anytime --json {limit}"));
        let answer = run.object();
        assert_eq!((run.code, answer.get("gave_up"), &answer["optimal"]), (0, None, &json!(false)));
        assert_eq!(answer["cost"], answer["moves"].as_array().unwrap().len());
    }
}

#[test]
fn shorten_takes_a_solution_and_nothing_else() {
    let start = "1 2 3/4 5 6/7 0 8";
    let answer = slide(start, "shorten --json --moves 5,6,8,5,6,8,5,6,8,5,6").object();
    assert_eq!((&answer["moves"], &answer["optimal"]), (&json!([[9, 8]]), &json!(true)));
    for (moves, cause) in [("5", "do not reach the goal"), ("1", "illegal"), ("L", "--letters")] {
        let run = slide(start, &format!("shorten --moves {moves}"));
        assert!(run.code == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn scrambles_have_the_difficulty_asked_for() {
    let starts = slide("", "scramble --board 2x3 --depth 21 --count 2").stdout;
    assert_eq!(starts, "4 5 0 1 2 3\n4 5 0 1 2 3\n");
    for none in ["2x3 --depth 22", "2x3 --depth 0 --unsolved", "1x1 --unsolved"] {
        let run = slide("", &format!("scramble --board {none}"));
        assert_eq!((run.code, run.stdout.as_str(), run.stderr.is_empty()), (1, "", false));
    }
    let stopped = slide("", "scramble --board 6x6 --depth 150 --max-nodes 1000 --json");
    assert_eq!((stopped.code, &stopped.object()["gave_up"]), (3, &json!("max-nodes")));
    assert_eq!(slide("", "scramble --board 1x4 --walk 2").stdout, "1 0 2 3\n");
    assert!(!slide("", "scramble --board 2x2 --unsolved --count 99").stdout.contains("1 2 3 0"));
}

#[test]
fn the_multi_tile_metric_changes_the_cost_and_not_the_length() {
    for verb in ["verify --moves 1,4,7,8", "shorten --moves 1,4,7,8", "solve"] {
        for (metric, cost) in [("single", 4), ("multi", 2)] {
            let answer = slide("0 2 3/1 5 6/4 7 8", &format!("{verb} --json --metric {metric}"));
            let answer = answer.object();
            assert_eq!((&answer["length"], &answer["cost"]), (&json!(4), &json!(cost)));
        }
    }
    let refused = slide("0 2 3/1 5 6/4 7 0", "solve --metric multi");
    assert!(refused.code == 2 && refused.stderr.contains("one blank"), "{}", refused.stderr);
    let census = slide("", "census --board 2x3 --metric multi --json").object();
    let depths = census["depths"].as_array().unwrap();
    assert_eq!((depths.len(), &depths[1], &census["total"]), (21, &json!(3), &json!(360)));
}
