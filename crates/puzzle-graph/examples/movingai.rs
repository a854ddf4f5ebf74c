//! Solves a scenario file of the Moving AI benchmarks with `f64` costs, and checks each length
//! against the file's.
//!
//! ```text
//! cargo run --release -p puzzle-graph --example movingai -- arena.map arena.map.scen
//! ```

use std::error::Error;
use std::f64::consts::SQRT_2;
use std::fs::read_to_string;

use puzzle_graph::{Search, Space};

type Point = (i32, i32);

/// Eight directions, without cutting corners.
struct Map<'a> {
    rows: Vec<&'a [u8]>,
}

impl Map<'_> {
    fn is_open(&self, (x, y): Point) -> bool {
        let cell = self.rows.get(y as usize).and_then(|row| row.get(x as usize));
        matches!(cell, Some(b'.' | b'G' | b'S'))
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

fn main() -> Result<(), Box<dyn Error>> {
    let [map, scenarios]: [_; 2] = std::env::args()
        .skip(1)
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| "usage: movingai MAP SCENARIOS")?;
    let (map, scenarios) = (read_to_string(map)?, read_to_string(scenarios)?);
    let map = Map {
        rows: map.lines().skip_while(|&line| line != "map").skip(1).map(str::as_bytes).collect(),
    };
    let mut solved = 0;
    for line in scenarios.lines().skip(1).filter(|line| !line.is_empty()) {
        let [.., x0, y0, x1, y1, length] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(format!("too few fields: {line}").into());
        };
        let (start, goal) = ((x0.parse()?, y0.parse()?), (x1.parse()?, y1.parse()?));
        let report = Search::new(&map, start).astar(|&at| at == goal, |&at| octile(at, goal))?;
        let (cost, length) = (report.solution().ok_or("no path")?.cost(), length.parse::<f64>()?);
        // Some files round to six digits.
        if (cost - length).abs() > 1e-5 * length {
            return Err(format!("found {cost}, not {length}: {line}").into());
        }
        solved += 1;
    }
    println!("all {solved} lengths match");
    Ok(())
}
