//! Dijkstra's algorithm with kept memory, on the closure that `pathfinding` gets.

use pathfinding::prelude as peer;
use puzzle_graph::{Reusable, Search, Space, WeightedFn};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Contest;
use crate::closures::cost;
use crate::grid::{Cell, Grid};

const SIDE: u16 = 700;

type Trips = &'static [(Cell, Cell)];

/// Across a weighted grid, and on many trips of five moves: from all over it, and within one district.
pub fn contests() -> Vec<Contest> {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let grid = Grid::random(SIDE, 9, &mut random);
    let mut hops = |side: u16| -> Trips {
        let hop = |_| {
            let [x, y, across] = [side - 5, side - 5, 6].map(|end| random.random_range(0..end));
            ((x, y), (x + across, y + 5 - across))
        };
        (0..20_000).map(hop).collect::<Vec<_>>().leak()
    };
    let (scattered, local) = (hops(SIDE), hops(20));
    let across: Trips = vec![((0, 0), grid.corner()); 4].leak();
    let steps = move |at: &Cell| grid.steps(*at);
    let indexed = |trips| {
        move || {
            travel(
                &Reusable::indexed(&WeightedFn::new(steps), grid.cell_count(), |at| {
                    grid.number(*at)
                }),
                trips,
            )
        }
    };
    let rival = |trips: Trips| {
        move || {
            let found =
                trips.iter().filter_map(|(from, to)| peer::dijkstra(from, steps, |at| at == to));
            found.map(|found| u64::from(found.1)).sum()
        }
    };
    let hashed = move || travel(&Reusable::hashed(&WeightedFn::new(steps)), local);
    vec![
        Contest::new("indexed Dijkstra, corner to corner", indexed(across), rival(across)),
        Contest::new("indexed Dijkstra, scattered hops", indexed(scattered), rival(scattered)),
        Contest::new("indexed Dijkstra, local hops", indexed(local), rival(local)),
        Contest::new("kept hash table, local hops", hashed, rival(local)),
    ]
}

fn travel(space: &impl Space<State = Cell>, trips: Trips) -> u64 {
    trips.iter().map(|&(from, to)| cost(Search::new(space, from).dijkstra(|&at| at == to))).sum()
}
