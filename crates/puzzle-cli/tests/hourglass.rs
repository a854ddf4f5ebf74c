//! `puzzle hourglass`, end to end.

mod common;

use common::{Run, puzzle};
use serde_json::json;

fn hourglass(args: &str) -> Run {
    puzzle(&["hourglass"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

#[test]
fn the_classic_reads_as_a_timeline() {
    let expected = "\
Glasses of 4 and 7 measure 9:

  at 0, start measuring, turn the 4 and the 7
  at 4, the 4 runs out: turn it
  at 7, the 7 runs out: turn it
  at 8, the 4 runs out: turn the 7 (leaving it 1 to run)
  at 9, the 7 runs out: stop

4 steps, 5 flips, total time 9. That is the fewest steps possible.
";
    assert_eq!(hourglass("4 7 --target 9").stdout, expected);
}

#[test]
fn a_plan_in_json_counts_ticks_and_marks_its_start() {
    let object = hourglass("2 7/2 --target 0.5 --prepare --minimize flips --json").object();
    assert_eq!((&object["unit"], &object["optimal"]), (&json!("1/2"), &json!(true)));
    let step = |flip: &[u8], wait: u8| json!({ "flip": flip, "wait": wait });
    let plan = json!([step(&[1, 2], 4), step(&[1], 3), { "start": true }, step(&[], 1)]);
    assert_eq!(object["plan"], plan);
}

#[test]
fn a_no_says_why() {
    for (args, cause, nearest) in [
        ("6 10 --target 3 --prepare", "gcd", [2, 4]),
        ("7 11 --target 16", "preparation", [15, 17]),
    ] {
        let run = hourglass(&format!("{args} --json"));
        let object = run.object();
        assert_eq!((run.code, &object["measurable"]), (1, &json!(false)));
        assert!(object["reason"].as_str().unwrap().contains(cause));
        assert_eq!(object["nearest"], json!(nearest));
    }
}

#[test]
fn a_long_plan_is_summarised() {
    let object = hourglass("4 7 --target 9223372036854775808 --json").object();
    assert_eq!(object["total_time"], "9223372036854775808");
    assert!(object["plan"].is_null() && object["summary"].is_string());
}

#[test]
fn gaps_are_listed_unless_too_many() {
    assert_eq!(hourglass("4 7 --gaps --json").object()["gaps"], json!([1, 2, 3, 5, 6]));
    let object = hourglass("2 1000000000001 --gaps --json").object();
    assert_eq!((&object["gaps"], &object["count"]), (&json!(null), &json!(500_000_000_000u64)));
}

#[test]
fn best_plans_are_counted_and_listed() {
    for (args, code, plans) in [
        ("4 7 --target 9", 0, json!(1)),
        ("6 10 15 --target 17", 0, json!(4)),
        ("4 7 --target 1", 1, json!(0)),
        ("4 7 --target 7000000000000000004", 0, json!("1000000000000000001")),
    ] {
        let run = hourglass(&format!("{args} --count --json"));
        assert_eq!((run.code, &run.object()["plans"]), (code, &plans), "{args}");
    }
    let lines = hourglass("4 7 --target 15 --all --json").stdout;
    let lines: std::collections::BTreeSet<_> = lines.lines().collect();
    assert_eq!(lines.len(), 3);
    for line in lines {
        assert_eq!(puzzle(&["hourglass", "4", "7", "--target", "15", "--verify", line]).code, 0);
    }
    assert_eq!(hourglass("4 7 --target 15 --all").stdout.matches("measure 15:").count(), 3);
    assert_eq!(hourglass("4 7 --target 15 --count --minimize none").code, 2);
}

#[test]
fn a_limit_gives_up() {
    for args in [
        "4 7 --target 15 --count",
        "23 29 --target 108",
        "23 29 --gaps",
        "4 7 --target 99 --minimize steps",
    ] {
        let run = hourglass(&format!("{args} --max-nodes 1 --json"));
        assert_eq!((run.code, &run.object()["gave_up"]), (3, &json!("max-nodes")));
    }
}

#[test]
fn bad_input_is_named() {
    for (args, cause) in [
        ("4 0 --target 9", "zero"),
        ("4 -7 --target 9", "negative"),
        ("4 7 --target -3/2", "negative"),
        ("4 seven --target 9", "cannot read"),
        ("4 7 --target 9223372036854775809", "overflow"),
        ("4 7", "--target"),
    ] {
        let run = hourglass(args);
        assert!(run.code == 2 && run.stderr.contains(cause), "{args}: {}", run.stderr);
    }
}

#[test]
fn the_picture_has_a_row_for_each_glass_and_a_dot_for_each_flip() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plan.svg");
    let draw = |target| {
        puzzle(&["hourglass", "4", "7", "--target", target, "--svg", file.to_str().unwrap()])
    };
    assert_eq!(draw("9").code, 0);
    let picture = std::fs::read_to_string(&file).unwrap();
    assert!(picture.contains("measured: 9"));
    // The legend has one more dot.
    assert_eq!(["<polygon", "<circle"].map(|tag| picture.matches(tag).count()), [2, 6]);
    assert!(draw("1000000").stderr.contains("at most 2000 steps"));
}

#[test]
fn the_equation_is_shown_where_it_applies() {
    for args in ["4 7 --target 1 --prepare", "4 7 --target 1"] {
        assert!(hourglass(args).stdout.contains("2 × 4 − 1 × 7 = 1"), "{args}");
    }
    assert!(hourglass("4 7 --target 15").stdout.contains("2 × 4 + 1 × 7 = 15"));
    assert!(!hourglass("6 10 --target 3 --prepare").stdout.contains("equation"));
}

#[test]
fn a_users_plan_gets_a_verdict() {
    let verify = |plan: &str| {
        let args = "hourglass 7 11 --target 16 --prepare --json --verify -";
        common::puzzle_with_input(&args.split(' ').collect::<Vec<_>>(), plan)
    };
    let json = hourglass("7 11 --target 16 --prepare --json");
    let text = hourglass("7 11 --target 16 --prepare").stdout;
    for plan in [&json.stdout, &json.object()["plan"].to_string(), &text] {
        let run = verify(plan);
        let object = run.object();
        assert_eq!((run.code, &object["valid"], &object["steps"]), (0, &json!(true), &json!(5)));
    }
    for plan in ["7; 11", r#"[{"flip": [1], "wait": 7}, {"flip": [2], "wait": 11}]"#] {
        let run = verify(plan);
        assert_eq!(
            (run.code, &run.object()["reason"]),
            (1, &json!("the plan measures 18, not 16"))
        );
    }
    for plan in ["7; 12", "plan.txt", "[{\"flip\": [0], \"wait\": 7}]", "{\"plan\": null}", "[1"] {
        assert_eq!(verify(plan).code, 2, "{plan}");
    }
}

#[test]
fn the_animation_turns_each_glass_as_the_plan_does() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plan.svg");
    let args = ["hourglass", "4", "7", "--target", "9", "--animate", "--svg"];
    assert_eq!(puzzle(&[&args[..], &[file.to_str().unwrap()]].concat()).code, 0);
    let picture = std::fs::read_to_string(&file).unwrap();
    let turns = picture.lines().filter(|line| line.contains("type=\"rotate\""));
    assert_eq!(turns.map(|line| line.matches(";180;").count()).collect::<Vec<_>>(), [2, 3]);
    assert!(picture.contains("at 9, the 7 runs out: stop"));
}
