//! Saving runs, and going on from them.

use std::cell::RefCell;
use std::fs;
use std::path::Path;

use puzzle_graph::Reason;
use puzzle_lab::{Error, Experiment, Limits, Measure, Results};

use crate::toy::{Doubling, Logged, Way};

const FAIR: Doubling = Doubling { bias: 0 };

fn experiment(log: &RefCell<String>, targets: [u64; 2]) -> Experiment<'_, Doubling> {
    let strategies = [Logged("a", Way::AStar, log), Logged("b", Way::Impatient(20), log)];
    Experiment::new(&FAIR, targets).strategies(strategies).repeats(2)
}

/// The results, and the runs that had to be made.
fn resume(path: &Path) -> (Result<Results, Error>, String) {
    let log = RefCell::default();
    let results = experiment(&log, [6, 900]).rows_file(path).run();
    (results, log.into_inner())
}

#[test]
fn a_run_that_was_killed_at_any_byte_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows");
    let (whole, runs) = resume(&path);
    let (whole, bytes) = (whole.unwrap(), fs::read(&path).unwrap());
    assert_eq!(runs, "abbaabba");
    assert_eq!(resume(&path).0.unwrap(), whole);
    let figures = |results: &Results| {
        let rows = results.rows().iter();
        rows.map(|row| (row.cost(), row.gave_up(), row.get(Measure::Generated))).collect::<Vec<_>>()
    };
    let line_ends = (0..bytes.len()).filter(|&at| bytes[at] == b'\n');
    for cut in (0..bytes.len()).step_by(29).chain(line_ends.flat_map(|at| [at, at + 1])) {
        fs::write(&path, &bytes[..cut]).unwrap();
        let saved = bytes[..cut].split(|&byte| byte == b'\n').count().saturating_sub(2);
        let (results, made) = resume(&path);
        assert_eq!((figures(&results.unwrap()), &*made), (figures(&whole), &runs[saved..]));
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 9);
        assert_eq!(resume(&path).1, "");
    }
}

#[test]
fn another_experiment_is_refused_and_its_file_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (path, log) = (folder.path().join("rows"), RefCell::default());
    resume(&path).0.unwrap();
    let bytes = fs::read(&path).unwrap();
    let (same, biased) = (|| experiment(&log, [6, 900]), Doubling { bias: 1 });
    let other = || Logged("c", Way::AStar, &log);
    for (experiment, expected) in [
        (experiment(&log, [6, 901]), "on other instances"),
        (same().repeats(3), "with repeats 2 and not 3"),
        (same().strategy(other()), "with strategies"),
        (same().limits(Limits::new().max_nodes(5)), "with max_nodes null and not 5"),
        (Experiment::new(&biased, [6, 900]).strategy(other()), "with domain \"doubling 0\""),
    ] {
        let error = experiment.rows_file(&path).run().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    assert_eq!(*log.borrow(), "");

    let text = String::from_utf8(bytes).unwrap();
    for (text, expected) in [
        ("my notes".into(), "not a rows file"),
        ("{\"a\": 1}\n".into(), "not a rows file"),
        (text.replace("\"version\":1", "\"version\":2"), "version 2"),
        (text.replacen("\"expanded\"", "\"x\"", 1), "line 2 is not a saved run"),
    ] {
        fs::write(&path, &text).unwrap();
        let error = resume(&path).0.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

/// Every release must go on from this file.
#[test]
fn a_file_of_version_1_is_read_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("rows"), include_str!("rows-v1.jsonl"));
    fs::write(&path, text).unwrap();
    let (results, made) = resume(&path);
    let results = results.unwrap();
    assert_eq!(made, "");
    assert_eq!(results.rows()[0].get(Measure::Seconds), Some(0.25), "the quicker of two");
    assert_eq!(results.rows()[3].gave_up(), Some(Reason::MaxNodes));

    fs::write(&path, text.replacen("\"cost\":3", "\"cost\":2", 1)).unwrap();
    assert!(matches!(resume(&path).0, Err(Error::Disagreement { instance: 1, .. })));
}
