//! `puzzle crown`.

mod common;

use std::fs;

use common::{Run, puzzle, puzzle_with_input};
use serde_json::{Value, json};

/// Screw A blocks the only cut of B.
const STUCK: &str = "0-5 0-4\n1-5 1-4";

fn crown(line: &str, table: &str) -> Run {
    let args: Vec<_> = ["crown"].into_iter().chain(line.split(' ')).collect();
    puzzle_with_input(&args, table)
}

fn fields(run: &Run, names: &str) -> Value {
    let object = run.object();
    names.split(' ').map(|name| object.get(name).expect(name).clone()).collect()
}

#[test]
fn solves() {
    let whole = crown("solve cross-crown --json", "").object();
    assert_eq!((&whole["length"], &whole["positions"][81]), (&json!(624), &json!("2223")));
    let end = crown("solve cross-crown --from 4442 --json", "");
    assert_eq!(
        fields(&end, "solvable length positions"),
        json!([true, 2, ["4442", "4443", "4444"]])
    );
    assert_eq!(crown("solve cross-crown --slack 1 --json", "").object()["length"], 48);
    assert!(crown("solve cross-crown --slack 3", "").stdout.contains("a shortcut"));
}

#[test]
fn writes_positions_that_a_spreadsheet_keeps() {
    let sheet = crown("solve cross-crown --csv", "").stdout;
    let lines: Vec<_> = sheet.lines().collect();
    assert_eq!((lines.len(), lines[0]), (626, "step,position,turn,angle,screw,direction"));
    assert_eq!(lines[4], r#"3,"=""0012""",clockwise,10,B,out"#);
}

#[test]
fn hints() {
    let names = "next remaining turn angle screw direction";
    let lost = crown("hint kugellager 2223 --json", "");
    assert_eq!(fields(&lost, names), json!(["2213", 543, "clockwise", 10, "B", "in"]));
    assert_eq!(
        fields(&crown("hint kugellager 4444 --json", ""), "next remaining"),
        json!([null, 0])
    );

    let wide = crown("table --screws 40 --levels 3", "").stdout;
    let far = crown(&format!("hint - {} --json", "0".repeat(40)), &wide);
    assert_eq!(far.object()["remaining"], (3_u64.pow(40) - 1).to_string());
}

#[test]
fn checks_what_it_generates() {
    for (flags, code) in [("5", "nested"), ("5 --pure --mirrored", "reflected")] {
        let table = crown(&format!("table --screws 3 --levels {flags}"), "").stdout;
        let names = "solvable length reachable single_path tolerance code";
        assert_eq!(
            fields(&crown("check - --json", &table), names),
            json!([true, 124, 125, true, 1, code])
        );
    }
}

#[test]
fn slots_differ_in_length() {
    let table = crown("table --levels 5,7,3", "").stdout;
    let solved = crown("solve - --json", &table).object();
    assert_eq!((&solved["length"], &solved["positions"][104]), (&json!(104), &json!("462")));
    assert_eq!(fields(&crown("check - --json", &table), "code tolerance"), json!(["nested", 1]));
}

#[test]
fn lists_shortcuts() {
    assert_eq!(
        crown("shortcuts cross-crown --slack 0.9 --json", "").object()["shortcuts"],
        json!([])
    );
    let first = &crown("shortcuts cross-crown --slack 1 --json", "").object()["shortcuts"][0];
    assert_eq!(first["slack"], 1);
}

#[test]
fn a_no_has_a_reason() {
    for line in ["solve - --json", "hint - 00 --json", "check - --json"] {
        let run = crown(line, STUCK);
        assert_eq!(run.code, 1);
        assert_eq!(
            fields(&run, "solvable reason"),
            json!([false, "No moves lead from 00 to the goal."])
        );
    }
}

#[test]
fn a_limit_is_not_a_no() {
    let run = crown("solve cross-crown --max-nodes 10 --json", "");
    assert_eq!((run.code, fields(&run, "gave_up generated")), (3, json!(["max-nodes", 10])));
}

#[test]
fn bad_input_names_its_cause() {
    for (line, table, cause) in [
        ("check no-such-table", "", "kugellager-7"),
        ("check -", "0-4 0-3\n1-5 2-3", "row 2, column 1"),
        ("hint - 10", "0-9 0-3\n5-9 2-3", "cannot exist"),
        ("hint cross-crown 12", "", "4 screws"),
        ("solve cross-crown --slack -1", "", "zero or more"),
        ("solve cross-crown --csv --json", "", "together"),
        ("table --screws 3 --levels 4", "", "odd"),
        ("table --levels 5,4", "", "skips positions"),
        ("table --levels 5", "", "--screws"),
        ("table --screws 3 --levels 5,3", "", "2 numbers"),
        ("check -", "12-May 11-Jun\n1-4 2-3\n1-5 2-5", "dates"),
    ] {
        let run = crown(line, table);
        assert!(run.code == 2 && run.stderr.contains(cause), "{line}: {}", run.stderr);
    }
}

#[test]
fn draws_both_forms() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crown.svg");
    let draw = |args: &[&str]| {
        puzzle(&[&["crown", "draw", "--svg", path.to_str().unwrap()], args].concat())
    };
    // Four screws, and a pivot in the disc.
    for (name, circles) in [("cross-crown", 5), ("kugellager", 4)] {
        assert_eq!(draw(&[name, "--at", "2103", "--angle", "8"]).code, 0);
        let drawing = fs::read_to_string(&path).unwrap();
        assert!(drawing.contains("2103 at angle 8"));
        assert_eq!(drawing.matches("<circle").count(), circles);
    }
    assert!(
        draw(&["cross-crown", "--angle", "12"]).stderr.contains("screw A stops the cross at 9")
    );
}

#[test]
fn says_what_it_read() {
    let file = "My disc\nNotes,A,B\nworn,0-3,0-4\n,2-3,1-4\n,2-5,1-5";
    let sentence = "Read standard input: 2 screws and 3 levels, as CSV with a header; \
                    not used: 1 title line, the column \"Notes\".\n";
    for verb in ["check -", "solve -", "hint - 00", "shortcuts - --slack 1"] {
        assert!(crown(verb, file).stdout.starts_with(sentence), "{verb}");
        let run = crown(&format!("{verb} --json"), file);
        assert_eq!(fields(&run, "screws levels read_as"), json!([2, 3, "csv"]));
    }
    assert!(crown("solve - --csv", file).stdout.starts_with("step,"));
}

#[test]
fn a_second_reading_is_named_with_its_flag() {
    let refused = crown("table -", "0,0-4\n1,2-4");
    assert_eq!((refused.code, &*refused.stdout), (2, ""));
    assert!(refused.stderr.contains("--format csv or --format plain"));
    let named = crown("table - --format csv", "0,0-4\n1,2-4");
    assert_eq!((&*named.stdout, named.stderr.contains("warning")), ("A\n0-4\n2-4\n", false));
}

#[test]
fn warns_of_discs_that_cannot_be_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("disc.svg");
    let draw = |table: &str| {
        let args = ["crown", "draw", "-", "--degrees", "--svg", path.to_str().unwrap()];
        puzzle_with_input(&args, table).stderr
    };
    for (span, merges) in [(80, false), (99, true)] {
        let table = crown(&format!("table cross-crown --span {span}"), "").stdout;
        let check = crown("check - --json", &table);
        assert_eq!(fields(&check, "span length"), json!([span, 624]));
        assert_eq!(check.stderr.contains("run into each other"), merges);
        assert_eq!(draw(&table), check.stderr);
    }
    assert!(draw(&crown("table cross-crown", "").stdout).contains("ordinals"));
    assert_eq!(crown("check -", &crown("table --screws 20 --levels 5", "").stdout).stderr, "");
}

#[test]
fn cuts_a_disc_or_tells_the_least_diameter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("disc.svg");
    let cut = |flags: &str| {
        let args = ["crown", "cut", "cross-crown-7", "--json", "--svg", path.to_str().unwrap()];
        puzzle(&args.into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
    };
    let small = cut("--pin 3 --diameter 40");
    assert_eq!((small.code, path.exists()), (1, false));
    assert_eq!(cut(&format!("--pin 3 --diameter {}", small.object()["least_diameter"])).code, 0);

    let tight = cut("--pin 3 --diameter 150 --kerf 0.15");
    assert_eq!(fields(&tight, "length shortcuts least_wall"), json!([2400, [], 3.45]));
    let outlines = fs::read_to_string(&path).unwrap();
    assert!(["<mask", "<text", "transform"].iter().all(|word| !outlines.contains(word)));
    assert!(outlines.contains("mm\"") && outlines.matches("<path").count() == 12);

    let loose = cut("--pin 3 --diameter 150 --clearance 1").object();
    assert!(loose["length"].as_u64().unwrap() < 2400 && loose["shortcuts"][0].is_object());
    let stopped = cut("--pin 3 --diameter 150 --clearance 1 --max-nodes 5");
    assert_eq!((stopped.code, fields(&stopped, "length gave_up")), (3, json!([null, "max-nodes"])));
    assert_eq!(cut("--pin -3 --diameter 150").code, 2);
}

#[test]
fn every_form_marks_the_same_shortcuts() {
    let steps = fields(&crown("solve cross-crown --slack 1 --json", ""), "shortcut_steps");
    let sheet = crown("solve cross-crown --slack 1 --csv", "").stdout;
    assert!(sheet.starts_with("step,position,turn,angle,screw,direction,shortcut,slack\n"));
    let marked = sheet.lines().skip(1).enumerate().filter(|(_, row)| row.ends_with(",yes,1"));
    assert_eq!(json!([marked.map(|(step, _)| step).collect::<Vec<_>>()]), steps);
    assert_ne!(steps, json!([[]]));
}

#[test]
fn json_keeps_the_digits_of_an_angle() {
    let table = "0-4 0-3.000000000000000000000001\n1-4 2-3.000000000000000000000001\n1-5 2-5";
    for (line, field) in [
        ("hint - 00", "\"angle\":3.000000000000000000000001"),
        ("check -", "\"tolerance\":0.999999999999999999999999"),
        ("shortcuts - --slack 1", "\"slack\":0.999999999999999999999999"),
    ] {
        let run = crown(&format!("{line} --json"), table);
        assert!(run.object().is_object() && run.stdout.contains(field), "{}", run.stdout);
    }
}

#[test]
fn exports_the_librarys_model() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crown.xmpuzzle");
    let run = puzzle(&["crown", "export", "kugellager", "--burrtools", path.to_str().unwrap()]);
    let model = cross_crown::Table::named("kugellager").unwrap().to_burrtools().unwrap();
    assert_eq!((run.code, fs::read_to_string(path).unwrap()), (0, model));
}
