//! Solves a scenario file of the Moving AI benchmarks with `f64` costs, and checks each length
//! against the file's.
//!
//! ```text
//! cargo run --release -p puzzle-graph --example movingai -- arena.map arena.map.scen
//! ```

use std::error::Error;
use std::f64::consts::SQRT_2;
use std::fs::File;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use puzzle_graph::{Outcome, Search, Space};

type Point = (i32, i32);

/// Eight directions, without cutting corners.
struct Map<'a> {
    rows: Vec<&'a [u8]>,
}

impl Map<'_> {
    fn is_open(&self, (x, y): Point) -> bool {
        let cell = self.rows.get(y as usize).and_then(|row| row.get(x as usize));
        matches!(cell, Some(b'.' | b'G' | b'S' | b'E'))
    }
}

impl Space for Map<'_> {
    type State = Point;
    type Move = Point;
    type Cost = f64;

    fn moves(&self, &(x, y): &Point) -> impl Iterator<Item = Point> {
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter(
            move |&(dx, dy)| {
                [(x + dx, y + dy), (x + dx, y), (x, y + dy)]
                    .into_iter()
                    .all(|point| self.is_open(point))
            },
        )
    }

    fn apply(&self, &(x, y): &Point, (dx, dy): Point) -> Point {
        (x + dx, y + dy)
    }

    fn cost(&self, _: &Point, &(dx, dy): &Point) -> f64 {
        if dx != 0 && dy != 0 { SQRT_2 } else { 1.0 }
    }
}

fn octile(a: Point, b: Point) -> f64 {
    let (dx, dy) = (f64::from(a.0.abs_diff(b.0)), f64::from(a.1.abs_diff(b.1)));
    dx.max(dy) + (SQRT_2 - 1.0) * dx.min(dy)
}

/// A line of a scenario.
struct Pair {
    start: Point,
    goal: Point,
    length: f64,
    /// Files round to eight decimals, to six digits or, in `version 1.0`, to two decimals.
    tolerance: f64,
}

impl Pair {
    fn read(line: &str) -> Option<Self> {
        let [_bucket, _map, .., x0, y0, x1, y1, length] =
            line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let point = |x: &str, y: &str| x.parse().ok().zip(y.parse().ok());
        let decimals = length.split_once('.').map_or(0, |(_, fraction)| fraction.len()).max(2);
        let length: f64 = length.parse().ok()?;
        let tolerance = 0.5 * 0.1_f64.powi(decimals as i32) + 1e-5 * length;
        Some(Self { start: point(x0, y0)?, goal: point(x1, y1)?, length, tolerance })
    }
}

fn read(path: &str) -> Result<String, String> {
    let mut text = String::new();
    let read =
        File::open(path).and_then(|file| DecodeReaderBytes::new(file).read_to_string(&mut text));
    read.map(|_| text).map_err(|error| format!("{path}: {error}"))
}

fn main() -> Result<(), Box<dyn Error>> {
    let [map, scenarios]: [_; 2] = std::env::args()
        .skip(1)
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| "usage: movingai MAP SCENARIOS")?;
    let (map, scenarios) = (read(&map)?, read(&scenarios)?);
    let rows = map.lines().map(str::trim).skip_while(|&line| line != "map").skip(1);
    let map = Map { rows: rows.filter(|row| !row.is_empty()).map(str::as_bytes).collect() };
    if map.rows.is_empty() {
        return Err("the map has no rows below a line `map`".into());
    }
    let (mut solved, mut without_path) = (0, 0);
    for (number, line) in (1..).zip(scenarios.lines()) {
        if line.trim().is_empty() || line.to_lowercase().contains("version ") && solved == 0 {
            continue;
        }
        let Pair { start, goal, length, tolerance } = Pair::read(line)
            .ok_or_else(|| format!("line {number} does not end in x y x y length: {line}"))?;
        let report = Search::new(&map, start).astar(|&at| at == goal, |&at| octile(at, goal))?;
        match report.into_outcome() {
            Outcome::Found(path) if (path.cost() - length).abs() <= tolerance => solved += 1,
            // The files record a pair that has no path with the length 0.
            Outcome::NoSolution if length == 0.0 => without_path += 1,
            Outcome::Found(path) => {
                return Err(format!("line {number}: found {}, not {length}", path.cost()).into());
            }
            Outcome::NoSolution => {
                return Err(format!("line {number}: found no path, not {length}").into());
            }
            Outcome::GaveUp(why) => {
                return Err(format!("line {number}: gave up at {}", why.reason).into());
            }
        }
    }
    if solved + without_path == 0 {
        return Err("no line of the scenario holds a pair".into());
    }
    println!("all {} lengths match; {without_path} pairs have no path", solved + without_path);
    Ok(())
}
