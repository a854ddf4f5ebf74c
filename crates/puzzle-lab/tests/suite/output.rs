//! Tables and plots.

use std::cell::RefCell;

use puzzle_lab::{Algorithm, Experiment, Format, Plot, Results, TableWriter};
use serde_json::{Value, json};
use svg::parser::Event;

use crate::toy::{Doubling, Logged, Way};

const ODD_NAME: &str = "=1+1,\"<b>&\u{1}";

fn results(targets: &[u64], second: &str) -> Results {
    let (domain, log) = (Doubling::default(), RefCell::default());
    Experiment::new(&domain, targets.to_vec())
        .strategy(Logged(ODD_NAME, Way::Impatient(200), &log))
        .strategy(second.parse::<Algorithm>().unwrap())
        .run()
        .unwrap()
}

fn written(results: &Results, format: Format) -> String {
    let mut bytes = Vec::new();
    let mut table = TableWriter::new(&mut bytes, format);
    results.rows().chunks(2).try_for_each(|rows| table.rows(rows)).unwrap();
    table.summaries(results).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn json_and_csv_have_the_same_figures() {
    let results = results(&[6, 5000], "bfs");
    let json = written(&results, Format::Json);
    let objects: Vec<Value> =
        json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fields = |at: usize, names: [&str; 4]| json!(names.map(|name| &objects[at][name]));
    assert_eq!(fields(0, ["instance", "cost", "optimal", "gave_up"]), json!([1, 3, true, null]));
    assert_eq!(
        fields(2, ["cost", "length", "generated", "gave_up"]),
        json!([null, null, 200, "max-nodes"])
    );
    assert_eq!(fields(5, ["summary", "solved", "compared", "mean_cost"]), json!([true, 2, 1, 3.0]));

    let csv = written(&results, Format::Csv);
    let (rows, summaries) = csv.split_once("\n\n").unwrap();
    let mut objects = objects.iter();
    for table in [rows, summaries] {
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        let header = reader.headers().unwrap().clone();
        for (record, object) in reader.records().zip(&mut objects) {
            for (name, cell) in header.iter().zip(&record.unwrap()) {
                let expected = match &object[name] {
                    Value::String(text) if text == ODD_NAME => format!("'{text}"),
                    Value::String(text) => text.clone(),
                    Value::Null => String::new(),
                    other => other.to_string(),
                };
                assert_eq!(cell, expected);
            }
        }
    }
    assert_eq!(objects.len(), 0);
    assert_eq!(written(&results, Format::Text).matches("instance ").count(), 1);
}

/// The figure's texts, after checking that it parses and has only finite numbers.
fn texts(figure: &str) -> Vec<&str> {
    assert!(!figure.contains("NaN") && !figure.contains("inf") && !figure.contains('\u{1}'));
    let text = |event| match event {
        Event::Error(error) => panic!("{error}"),
        Event::Tag(name, ..) => {
            assert_ne!(name, "b");
            None
        }
        Event::Text(text) => Some(text),
        _ => None,
    };
    svg::read(figure).unwrap().filter_map(text).collect()
}

#[test]
fn the_cost_plot_comes_with_suboptimal_strategies() {
    let optimal = results(&[6, 40], "bfs").svg();
    assert!(texts(&optimal).contains(&"instances solved"));
    assert!(!texts(&optimal).contains(&"mean nodes expanded"));
    let quick = results(&[24, 40, 5000], "beam:1").svg();
    assert!(texts(&quick).contains(&"mean cost / least cost"));
    assert!(texts(&quick).iter().any(|text| text.contains("2 of 3")));
    assert!(texts(&quick).iter().any(|text| text.contains("&lt;b&gt;&amp;")));
}

#[test]
fn a_figure_can_be_drawn_of_next_to_nothing() {
    // The start is the goal; and there is no solution.
    for target in [1, 0] {
        let figure = results(&[target], "bfs").svg_of(&[Plot::Time, Plot::Nodes, Plot::Cost]);
        assert!(texts(&figure).contains(&"bfs"));
    }
}
