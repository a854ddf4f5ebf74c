//! Saving runs, and going on from them.

use std::cell::RefCell;
use std::fs;
use std::path::Path;

use puzzle_graph::Reason;
use puzzle_lab::{Answers, Error, Experiment, Limits, Measure, Results};

use crate::toy::{Doubling, FAIR, Logged, Way, named};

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
        let whole_lines =
            bytes[..(cut + 1).min(bytes.len())].split(|&byte| byte == b'\n').count() - 1;
        let saved = whole_lines.saturating_sub(1);
        // Each strategy that has a saved run repeats one.
        let (results, made) = resume(&path);
        assert_eq!(figures(&results.unwrap()), figures(&whole));
        assert_eq!(made, ["ab"[..saved.min(2)].to_owned(), runs[saved..].into()].concat());
        assert_eq!(fs::read_to_string(&path).unwrap().matches("\"repeat\"").count(), 8);
        assert_eq!(resume(&path).1, "ab");
    }
}

#[test]
fn another_experiment_is_refused_and_its_file_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (path, log) = (folder.path().join("rows"), RefCell::default());
    resume(&path).0.unwrap();
    let bytes = fs::read(&path).unwrap();
    let biased = Doubling { bias: 1 };
    let changed = [Logged("a", Way::AStar, &log), Logged("b", Way::Impatient(3), &log)];
    for (experiment, expected) in [
        (experiment(&log, [6, 901]), "with another instance 2"),
        (
            Experiment::new(&biased, [6, 900]).strategies(named("bfs")),
            "\"doubling 0\", not \"doubling 1\"",
        ),
        (
            Experiment::new(&FAIR, [6, 900, 5]).strategies(changed),
            "b has changed since these rows were saved: on instance 1",
        ),
    ] {
        let error = experiment.rows_file(&path).run().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    assert_eq!(*log.borrow(), "ab");

    let text = String::from_utf8(bytes).unwrap();
    for (text, expected) in [
        ("my notes".into(), "not a rows file"),
        ("{\"a\": 1}\n".into(), "not a rows file"),
        ("{\"a\": 1".into(), "not a rows file"),
        (text.replace('\n', "\r"), "not a rows file"),
        ("1 2 3\n".into(), "not a rows file"),
        (format!("{text}my notes"), "line 10 is not a saved run"),
        (text.replace("\"version\":2", "\"version\":3"), "version 3"),
        (text.replacen("\"expanded\"", "\"x\"", 1), "line 2 is not a saved run"),
    ] {
        fs::write(&path, &text).unwrap();
        let error = resume(&path).0.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn an_experiment_that_has_grown_runs_only_what_is_new() {
    let folder = tempfile::tempdir().unwrap();
    let (path, log) = (folder.path().join("rows"), RefCell::default());
    let run = |targets: &[u64], ways: &[(&'static str, Way)], limits| {
        let strategies = ways.iter().map(|&(name, way)| Logged(name, way, &log));
        let experiment = Experiment::new(&FAIR, targets.to_vec()).strategies(strategies);
        let results = experiment.limits(limits).rows_file(&path).run().unwrap();
        (log.take(), results.reused(), results.failures().count())
    };
    let (a, b, mended) = (("a", Way::AStar), ("b", Way::Brittle), ("b", Way::Dijkstra));
    assert_eq!(run(&[6, 900], &[a], Limits::new()), ("aa".into(), 0, 0));
    assert_eq!(run(&[6, 900, 3], &[b, a], Limits::new()), ("abbba".into(), 2, 1));
    assert_eq!(
        run(&[6, 900], &[mended], Limits::new()),
        ("bb".into(), 1, 0),
        "a failure is tried again"
    );
    assert_eq!(run(&[6], &[a], Limits::new().max_nodes(2)), ("a".into(), 0, 0));

    let all = Results::merge(&[&path], &Answers::default()).unwrap();
    let solved: Vec<_> = all.summaries().iter().map(|it| (it.label(), it.solved())).collect();
    assert_eq!(solved, [("a (any nodes)", 3), ("b (any nodes)", 3), ("a (2 nodes)", 0)]);
}

/// Every release must go on from this file.
#[test]
fn a_file_of_version_1_is_read_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("rows"), include_str!("rows-v1.jsonl"));
    fs::write(&path, text).unwrap();
    let (results, made) = resume(&path);
    let results = results.unwrap();
    assert_eq!((&*made, results.reused()), ("ab", 4));
    assert_eq!(results.rows()[0].get(Measure::Seconds), Some(0.25), "the quicker of two");
    assert_eq!(results.rows()[3].gave_up(), Some(Reason::MaxNodes));
    assert_eq!(Results::merge(&[&path], &Answers::default()).unwrap(), results);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);

    let log = RefCell::default();
    let other = experiment(&log, [6, 901]).rows_file(&path).run();
    assert!(other.unwrap_err().to_string().contains("on other instances"));

    // It grows, and keeps the runs that this experiment has no use for.
    let grown = Experiment::new(&FAIR, [6, 900, 7]).strategy(Logged("a", Way::AStar, &log));
    assert_eq!((grown.rows_file(&path).run().unwrap().reused(), log.take()), (2, "aa".into()));
    assert_eq!(resume(&path).0.unwrap(), results);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    fs::write(&path, text.replace("\"cost\":12", "\"cost\":3")).unwrap();
    assert!(matches!(resume(&path).0, Err(Error::Disagreement { instance: 2, .. })));
}

#[test]
fn a_run_that_a_limit_ended_is_told_in_version_1_too() {
    let folder = tempfile::tempdir().unwrap();
    let text = include_str!("rows-v1.jsonl").replace("\"max_nodes\":null", "\"max_nodes\":885");
    fs::write(folder.path().join("rows"), text.replace("\"optimal\":true", "\"optimal\":false"))
        .unwrap();
    let results = Results::merge(&[folder.path().join("rows")], &Answers::default()).unwrap();
    assert_eq!((results.summaries()[0].solved(), results.summaries()[0].cut_off()), (1, 1));
}

#[test]
fn a_standard_strategy_that_has_changed_since_version_1_is_run_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let [old, grown, new] = ["old", "grown", "new"].map(|name| folder.path().join(name));
    for path in [&old, &grown] {
        fs::write(path, include_str!("rows-v1-pancakes.jsonl")).unwrap();
    }
    let domain = puzzle_lab::domains::Pancake::new(7).unwrap();
    let run = |names, count, path: &Path| {
        let experiment =
            Experiment::new(&domain, domain.seeded(1).take(count)).strategies(named(names));
        experiment.rows_file(path).run().unwrap()
    };
    // This brings the file to version 2, before the others are looked at.
    assert_eq!(run("astar", 3, &grown).reused(), 2);
    let (results, fresh) =
        (run("astar dijkstra nbs", 3, &grown), run("astar dijkstra nbs", 3, &new));
    assert_eq!((results.reused(), results.outdated().join(" ")), (3, "dijkstra nbs".into()));
    let expanded = |results: &Results| -> Vec<_> {
        results.rows().iter().map(|row| row.get(Measure::Expanded)).collect()
    };
    assert_eq!(expanded(&results), expanded(&fresh));
    assert_eq!(run("astar dijkstra nbs", 3, &grown).reused(), 9);

    for paths in [vec![&grown], vec![&old, &new], vec![&new, &old], vec![&grown, &old]] {
        let all = Results::merge(&paths, &Answers::default()).unwrap();
        let mut rows: Vec<_> =
            all.summaries().iter().map(|it| (it.label(), it.instances())).collect();
        rows.sort_unstable();
        assert_eq!(
            rows,
            [("astar", 3), ("dijkstra", 3), ("dijkstra in 0.1", 2), ("nbs", 3), ("nbs in 0.1", 2)]
        );
    }
}
