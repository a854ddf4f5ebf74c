//! Tables and plots.

use std::cell::RefCell;

use puzzle_lab::domains::Pancake;
use puzzle_lab::{Algorithm, Experiment, Format, Measure, Plot, Results, TableWriter};
use serde_json::{Value, json};
use svg::parser::Event;

use crate::toy::{Doubling, FAIR, Logged, Way, named};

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
        let figure = results(&[target], "bfs").svg_of(&[
            Plot::Time,
            Plot::Nodes,
            Plot::Cost,
            Plot::Weight,
            Plot::Anytime,
            Plot::Scatter(0, 1),
            Plot::Scatter(1, 9),
        ]);
        assert!(texts(&figure).contains(&"bfs"));
    }
}

#[test]
fn a_family_shares_a_colour_and_no_two_strategies_a_look() {
    let names = "astar weighted:2 beam:2 weighted:3 beam:3 weighted:4 beam:4";
    let results = Experiment::new(&FAIR, [6]).strategies(named(names)).run().unwrap();
    let figure = results.svg_of(&[Plot::Nodes]);
    let curve = |event| match event {
        Event::Tag("path", _, it) => {
            Some((it["stroke"].to_string(), it.get("stroke-dasharray")?.to_string()))
        }
        _ => None,
    };
    let looks: Vec<_> = svg::read(&figure).unwrap().filter_map(curve).take(7).collect();
    let first_alike = |at: usize| looks.iter().position(|look| look.0 == looks[at].0).unwrap();
    assert_eq!((0..7).map(first_alike).collect::<Vec<_>>(), [0, 1, 2, 1, 2, 1, 2]);
    assert_eq!(looks.iter().collect::<std::collections::HashSet<_>>().len(), 7);
}

#[test]
fn a_paper_s_table_has_strategies_by_heuristic() {
    let (gap, log) = (Pancake::new(7).unwrap(), RefCell::default());
    let weak = gap.ignoring(3);
    let results = Experiment::new(&gap, gap.seeded(1).take(4))
        .strategies(named("bfs astar"))
        .strategies_on(&weak, named("bfs astar"))
        .strategy(Logged("[a_b] & 5% \\end{x}--ε é 中\n", Way::Dijkstra, &log))
        .run()
        .unwrap();
    let mean = |at: usize| results.summaries()[at].mean(Measure::Expanded).unwrap();
    let table = results.latex_of(&[Measure::Expanded]);
    for line in [
        r" & \multicolumn{1}{c}{gap} & \multicolumn{1}{c}{gap:3} \\".to_owned(),
        format!(r"{{astar}} & \textbf{{{:.0}}} & \textbf{{{:.0}}} \\", mean(1), mean(3)),
        r"{[a\_b] \& 5\% \texttt{\char92}end\texttt{\char123}x\texttt{\char125}-{}-${\varepsilon}$ é [U+4E2D] } & ".into(),
    ] {
        assert!(table.contains(&line), "{line}\n{table}");
    }
    assert_eq!(table.matches("textbf").count(), 2);
    assert_eq!(results.scatter("bfs", "A*").unwrap(), [Plot::Scatter(0, 1), Plot::Scatter(2, 3)]);
    assert_eq!(results.scatter("astar/gap", "astar/gap:3").unwrap(), [Plot::Scatter(1, 3)]);
}
