//! Results from rows files alone.

use std::cell::RefCell;
use std::fs;

use puzzle_lab::{Answers, Error, Experiment, Limits, Measure, Results, Shard};

use crate::toy::{Doubling, FAIR, Logged, Way, named};

#[test]
fn shards_merge_into_the_whole_experiment() {
    let folder = tempfile::tempdir().unwrap();
    let targets = [24, 7, 5000, 40, 33, 100, 61];
    let answers: Answers = (1..).zip(targets.map(Doubling::least_cost)).collect();
    let experiment = || {
        let experiment = Experiment::new(&FAIR, targets).strategies(named("beam:1 greedy"));
        experiment.answers(answers.clone()).limits(Limits::new().max_nodes(400))
    };
    // The last of them is empty.
    let paths: Vec<_> = (1..=8).map(|index| folder.path().join(index.to_string())).collect();
    for (index, path) in (1..).zip(&paths) {
        let shard = || experiment().shard(Shard::new(index, 8).unwrap()).rows_file(path);
        Experiment::run_jobs(2, shard, |_| Ok(())).unwrap();
    }
    let figures = |results: Results| -> Vec<_> {
        let of = |measure| {
            results
                .summaries()
                .iter()
                .map(move |it| (it.mean(measure), it.interval(measure), it.solved()))
        };
        of(Measure::Expanded).chain(of(Measure::CostRatio)).collect()
    };
    let whole = figures(experiment().run().unwrap());
    assert!(whole.iter().all(|(mean, ..)| mean.is_some()));

    let joined = folder.path().join("joined");
    fs::write(
        &joined,
        paths.iter().rev().flat_map(|path| fs::read(path).unwrap()).collect::<Vec<_>>(),
    )
    .unwrap();
    for paths in [paths.clone(), vec![joined.clone()], vec![paths[3].clone(), joined]] {
        assert_eq!(figures(Results::merge(&paths, &Answers::default()).unwrap()), whole);
    }
    let part = Results::merge(&paths, &answers).unwrap().of_instances(&[2, 4]).unwrap();
    let part = part.of_strategies(&["greedy"]).unwrap();
    assert_eq!((part.rows().len(), part.summaries().len()), (2, 1));
}

#[test]
fn rows_that_contradict_each_other_are_refused() {
    let (folder, log) = (tempfile::tempdir().unwrap(), RefCell::default());
    let save = |file: &str, domain: &Doubling, target: u64, name, way| {
        let (path, strategy) = (folder.path().join(file), Logged(name, way, &log));
        Experiment::new(domain, [target]).strategy(strategy).rows_file(&path).run().unwrap();
        path
    };
    let first = save("first", &FAIR, 16, "a", Way::AStar);
    for (second, expected) in [
        (save("domain", &Doubling { bias: 1 }, 16, "b", Way::AStar), "of another experiment"),
        (save("instance", &FAIR, 17, "b", Way::AStar), "another instance under the number 1"),
        (
            save("code", &FAIR, 16, "a", Way::Impatient(3)),
            "a on instance 1 contradicts an earlier row",
        ),
        (save("claim", &FAIR, 16, "b", Way::Pessimist), "b says that there is no solution"),
        (folder.path().join("missing"), "missing: "),
    ] {
        let error = Results::merge(&[&first, &second], &Answers::default()).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    let wrong = Results::merge(&[&first], &"1 5".parse().unwrap());
    assert!(matches!(wrong, Err(Error::Disagreement { .. })));
}
