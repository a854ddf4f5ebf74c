//! `puzzle bench` and `puzzle report`.

mod common;

use std::fs;

use common::{Run, puzzle, puzzle_with_input};
use serde_json::{Value, json};

const OPTIMAL: &str = "dijkstra,astar,ida,fringe,rbfs,bts";
const BIDIRECTIONAL: &str = "bidirectional-dijkstra,bae,nbs,mm,dvcbs";
const OTHERS: &str = "bfs,greedy,weighted:2,weighted-once:2,ara:3,beam:500,focal:2,ees:2,dps:2";

fn bench(arguments: &str, input: &str) -> Run {
    puzzle_with_input(&format!("bench {arguments}").split(' ').collect::<Vec<_>>(), input)
}

fn column(objects: &[Value], name: &str) -> Value {
    objects.iter().map(|object| object[name].clone()).collect()
}

#[test]
fn every_strategy_runs_on_every_domain() {
    for domain in [
        "slide --board 2x3",
        "slide --board 2x3 --costs inverse",
        "slide --board 2x3 --heuristic tables",
        "slide --board 2x3 --heuristic tables --costs heavy",
        "slide --board 2x2 --heuristic none --costs fraction",
        "slide --board 2x3 --partition 1,2/3,4,5 --costs sqrt",
        "slide --board cycle:26",
        "slide --board cycle:26 --heuristic tables",
        "pancake --size 6 --heuristic gap:1",
        "topspin --size 6 --flip 2",
        "hanoi --discs 3",
        "grid --size 6",
        "crown --screws 2 --levels 5",
        "rings --size 5 --heuristic none",
        "hourglass --glasses 2 --capacity 6",
    ] {
        let from_both_ends = (!domain.starts_with("hourglass")).then_some(BIDIRECTIONAL);
        let optimal = [OPTIMAL].into_iter().chain(from_both_ends).collect::<Vec<_>>().join(",");
        let run = bench(&format!("{domain} --count 2 --json --strategies {optimal},{OTHERS}"), "");
        assert_eq!(run.code, 0, "{domain}: {}", run.stderr);
        let objects = run.objects();
        let (rows, summaries) = objects.split_at(objects.len() / 3 * 2);
        assert!(rows.iter().all(|row| row["cost"].is_number() && row.get("summary").is_none()));
        assert!(summaries.iter().all(|one| one["summary"] == true && one["solved"] == 2));
        for summary in &summaries[..optimal.split(',').count()] {
            assert_eq!(summary["optimal"], 2, "{domain}: {summary}");
        }
    }
}

#[test]
fn a_file_is_checked_against_its_answers() {
    let folder = tempfile::tempdir().unwrap();
    let answers = folder.path().join("answers");
    let positions =
        "# index, then cells\n4 1 2 3 4 5 6 0 7 8\n7 0 8 7 6 5 4 3 2 1\n9 1 2 3 4 5 6 7 0 8\n";
    let run = |text: &str, flags: &str| {
        fs::write(&answers, text).unwrap();
        bench(&format!("slide - --answers {} {flags}", answers.display()), positions)
    };
    let objects = run("4 2\n7 28\n", "--only 4,7 --strategies weighted:3 --json").objects();
    assert_eq!(column(&objects[..2], "instance"), json!([4, 7]));
    let ratio = objects[1]["cost"].as_f64().unwrap() / 28.0;
    assert_eq!(objects[2]["mean_cost_ratio"], ratio.midpoint(1.0));

    let wrong = run("4 3\n", "--strategies astar");
    assert_eq!(wrong.code, 2);
    assert!(wrong.stderr.contains("no cost for 2 of the instances"), "{}", wrong.stderr);
    assert!(wrong.stderr.contains("instance 4, astar has the cost 2"), "{}", wrong.stderr);
}

#[test]
fn a_scenario_finds_its_map() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = folder.path().join("a.scen");
    fs::write(&scenario, "version 1\n0\tmaps/a.map\t3\t2\t0\t0\t2\t1\t3\n").unwrap();
    let run = || puzzle(&["bench", "grid", scenario.to_str().unwrap(), "--json"]);
    assert!(run().stderr.contains("give --map"));
    fs::write(folder.path().join("a.map"), "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n")
        .unwrap();
    assert_eq!(column(&run().objects()[..1], "cost"), json!([3]));
}

#[test]
fn exit_codes_tell_limits_from_proofs() {
    let stopped = bench("pancake --count 1 --max-nodes 5 --json", "");
    assert_eq!((stopped.code, &stopped.objects()[0]["gave_up"]), (3, &json!("max-nodes")));
    let unsolvable = bench("topspin - --flip 4 --strategies ida --json", "2 1 3 4 5 6 7\n");
    let row = &unsolvable.objects()[0];
    assert_eq!((unsolvable.code, &row["cost"], &row["gave_up"]), (1, &Value::Null, &Value::Null));
    let no_tables = bench("hanoi --discs 14 --max-memory 1 --json", "");
    assert_eq!((no_tables.code, &no_tables.object()["gave_up"]), (3, &json!("max-memory")));
    let no_map = bench("grid --size 8192 --max-memory 50 --json", "");
    assert_eq!((no_map.code, &no_map.object()["gave_up"]), (3, &json!("max-memory")));
    let failed = bench("hourglass --count 1 --strategies astar,bae --max-nodes 1 --json", "");
    assert_eq!((failed.code, column(&failed.objects()[2..], "failed")), (2, json!([0, 1])));
    for (arguments, input, expected) in [
        ("pancake --size 0", "", "must be from 1 to 128"),
        ("pancake --heuristic octile", "", "use gap, gap:K or none"),
        ("pancake --heuristic gap:x", "", "whole number"),
        ("pancake --only 11", "", "--only names 11"),
        ("pancake - --seed 2", "2 1", "--seed has no use"),
        ("pancake - --size 3", "2 1", "line 1: expected 3 numbers"),
        ("pancake missing.txt", "", "no file is named missing.txt"),
        ("hanoi -", "1 1 1", "give --discs 3 or --discs 2"),
        ("topspin -", "0 2 3 1 4", "give --size 5 or --size 4"),
        ("rings -", "1 1 1", "give --size"),
        ("slide --board 4000x4000", "", "16384"),
        ("slide --board 2x2 --goal 1,?,?,?", "", "a goal without `?`"),
        ("pancake --shard 0/2", "", "from 1 to 2"),
        ("pancake --compare ida", "", "use astar"),
        ("pancake --heuristic gap,gap:0", "", "named twice"),
        ("hourglass --strategies bae", "", "cannot be searched backwards"),
        ("slide -", "1 2 3 0\n1 2 3 4 5 6 7 8 0\n", "another board"),
    ] {
        let run = bench(arguments, input);
        assert!(run.code == 2 && run.stderr.contains(expected), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn listed_instances_give_the_same_rows_as_their_seed() {
    let folder = tempfile::tempdir().unwrap();
    let (rows, svg) = (folder.path().join("rows"), folder.path().join("plot.svg"));
    let flags = format!("--strategies astar,greedy --csv --rows {}", rows.display());
    let seeded = bench(&format!("pancake --size 8 --seed 5 {flags} --svg {}", svg.display()), "");
    assert_eq!(seeded.stdout.lines().count(), 21);
    assert!(fs::read_to_string(svg).unwrap().contains("mean nodes expanded"));

    // Even the times are the same, as the rows come from the file.
    let listed = bench("pancake --size 8 --seed 5 --list", "").stdout;
    assert_eq!(bench(&format!("pancake - {flags}"), &listed).stdout, seeded.stdout);
    let summaries = bench(&format!("pancake - {flags} --summary"), &listed).stdout;
    assert!(summaries.starts_with("strategy,instances,solved,") && summaries.lines().count() == 3);

    let other = bench(&format!("pancake --size 8 --seed 6 {flags}"), "");
    assert!(other.code == 2 && other.stderr.contains("another experiment"), "{}", other.stderr);
}

#[test]
fn a_report_of_shards_has_the_summaries_of_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let flags =
        "pancake --size 8 --count 7 --heuristic gap,gap:2 --strategies astar,bae --summary --json";
    for shard in ["1", "2"] {
        let run = bench(&format!("{flags} --shard {shard}/2 --jobs 2 --rows {}", path(shard)), "");
        assert_eq!(run.code, 0, "{}", run.stderr);
    }
    let report = |flags: &[&str]| puzzle(&[&["report", &path("1"), &path("2")], flags].concat());
    let merged =
        report(&["--json", "--latex", &path("t"), "--svg", &path("s"), "--scatter", "astar,bae"]);
    let whole = bench(&format!("{flags} --rows {}", path("1")), "");
    assert!(whole.stderr.contains("Reused 16 of 28 rows"), "{}", whole.stderr);
    for name in
        ["strategy", "heuristic", "solved", "mean_expanded", "geomean_expanded", "ci_expanded"]
    {
        assert_eq!(column(&merged.objects(), name), column(&whole.objects(), name));
    }
    assert_eq!(column(&merged.objects(), "heuristic"), json!(["gap", "gap", "gap:2", "gap:2"]));
    assert!(fs::read_to_string(path("s")).unwrap().contains("expanded by bae/gap:2"));

    // A table replaces a table, and nothing else.
    fs::write(path("paper"), "\\documentclass{article}").unwrap();
    let codes = ["t", "paper", "s", "1"].map(|name| report(&["--latex", &path(name)]).code);
    assert_eq!(codes, [0, 2, 2, 2]);
    assert_eq!(report(&["--latex", &path("new"), "--svg", &path("new")]).code, 2);
}

#[test]
fn a_list_is_read_back_without_a_flag() {
    let costs = |run: &Run| run.objects().iter().map(|row| row["cost"].clone()).collect::<Vec<_>>();
    for (domain, size) in
        [("hanoi", "--discs 4"), ("rings", "--size 5"), ("hourglass", "--glasses 2")]
    {
        let listed = bench(&format!("{domain} {size} --count 3 --list"), "").stdout;
        let seeded = bench(&format!("{domain} {size} --count 3 --json"), "");
        assert_eq!(costs(&bench(&format!("{domain} - --json"), &listed)), costs(&seeded));
    }
    assert_eq!(bench("pancake -", "stack,cost\n3 1 2 4 5,3\n2 1 3 5 4,2").code, 2);
}
