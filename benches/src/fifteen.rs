//! The fifteen puzzle by hand, and through the `pathfinding` crate. The goal has the blank first.

use std::hash::{Hash, Hasher};

/// A token on each cell.
pub type Tiles = [u8; 16];

/// The first of the hundred instances in R. E. Korf, "Depth-first iterative-deepening" (1985).
pub const KORF_FIRST: Tiles = [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];

/// By tile and cell.
static MANHATTAN: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut at = 16_usize;
    while at < 256 {
        let (tile, cell) = (at / 16, at % 16);
        table[tile][cell] = ((tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4)) as u8;
        at += 1;
    }
    table
};

#[rustfmt::skip]
static NEIGHBOURS: [&[u8]; 16] = [
    &[1, 4], &[0, 2, 5], &[1, 3, 6], &[2, 7],
    &[0, 5, 8], &[1, 4, 6, 9], &[2, 5, 7, 10], &[3, 6, 11],
    &[4, 9, 12], &[5, 8, 10, 13], &[6, 9, 11, 14], &[7, 10, 15],
    &[8, 13], &[9, 12, 14], &[10, 13, 15], &[11, 14],
];

fn manhattan(tiles: &Tiles) -> u8 {
    tiles.iter().enumerate().map(|(cell, &tile)| MANHATTAN[usize::from(tile)][cell]).sum()
}

fn blank(tiles: &Tiles) -> usize {
    tiles.iter().take_while(|&&tile| tile != 0).count()
}

/// Korf's IDA\*: one board changed in place, an incremental estimate, and no move straight back.
/// Gives the length and the nodes generated.
pub fn hand_written_ida(start: &Tiles) -> (u64, u64) {
    struct Search {
        tiles: Tiles,
        generated: u64,
    }

    impl Search {
        fn descend(&mut self, blank: usize, back: usize, estimate: u8, budget: u8) -> bool {
            for &cell in NEIGHBOURS[blank % 16] {
                let cell = usize::from(cell) % 16;
                if cell == back {
                    continue;
                }
                self.generated += 1;
                let tile = self.tiles[cell];
                let row = &MANHATTAN[usize::from(tile) % 16];
                let next = estimate + row[blank % 16] - row[cell];
                if next < budget {
                    self.tiles[blank % 16] = tile;
                    if next == 0 || self.descend(cell, blank, next, budget - 1) {
                        return true;
                    }
                    self.tiles[cell] = tile;
                }
            }
            false
        }
    }

    let (mut search, estimate) = (Search { tiles: *start, generated: 0 }, manhattan(start));
    let mut bound = estimate;
    while estimate > 0 && !search.descend(blank(start), usize::MAX, estimate, bound) {
        bound += 2;
    }
    (bound.into(), search.generated)
}

/// A packed position that carries its blank, the blank's last cell and its estimate.
#[derive(Clone, Copy, Debug, Eq)]
struct Node {
    tiles: u64,
    blank: u8,
    back: u8,
    estimate: u8,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tiles.hash(state);
    }
}

impl Node {
    fn new(tiles: &Tiles) -> Self {
        let packed = tiles.iter().rfold(0, |word, &tile| word << 4 | u64::from(tile));
        Self { tiles: packed, blank: blank(tiles) as u8, back: u8::MAX, estimate: manhattan(tiles) }
    }

    fn children(&self) -> impl Iterator<Item = (Self, u8)> + use<> {
        let Self { tiles, blank, back, estimate } = *self;
        NEIGHBOURS[usize::from(blank)].iter().filter(move |&&cell| cell != back).map(move |&cell| {
            let tile = tiles >> (4 * cell) & 15;
            let row = &MANHATTAN[tile as usize];
            let estimate = estimate + row[usize::from(blank)] - row[usize::from(cell)];
            (
                Self {
                    tiles: tiles ^ tile << (4 * cell) ^ tile << (4 * blank),
                    blank: cell,
                    back: blank,
                    estimate,
                },
                1,
            )
        })
    }
}

/// The length that `pathfinding`'s A\* finds.
pub fn peer_astar(start: &Tiles) -> u64 {
    let found = pathfinding::prelude::astar(
        &Node::new(start),
        Node::children,
        |node| node.estimate,
        |node| node.estimate == 0,
    );
    found.map_or(0, |(_, cost)| cost.into())
}

/// The length that `pathfinding`'s IDA\* finds.
pub fn peer_ida(start: &Tiles) -> u64 {
    let found = pathfinding::prelude::idastar(
        &Node::new(start),
        Node::children,
        |node| node.estimate,
        |node| node.estimate == 0,
    );
    found.map_or(0, |(_, cost)| cost.into())
}

/// The positions of a rectangle of up to 16 cells that `pathfinding` reaches.
pub fn peer_census(rows: usize, cols: usize) -> u64 {
    let cells = rows * cols;
    let touch =
        |a: usize, b: usize| (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols) == 1;
    let around: Vec<Vec<_>> =
        (0..cells).map(|a| (0..cells).filter(|&b| touch(a, b)).collect()).collect();
    // A state is a bare word, whose blank is its lowest empty nibble.
    let goal = (0..cells as u64).rfold(0, |word, tile| word << 4 | tile);
    let children = |&tiles: &u64| {
        let pairs = tiles | tiles >> 2;
        let blank = (!(pairs | pairs >> 1) & 0x1111_1111_1111_1111).trailing_zeros() as usize / 4;
        around[blank].iter().map(move |&cell| {
            let tile = tiles >> (4 * cell) & 15;
            tiles ^ tile << (4 * cell) ^ tile << (4 * blank)
        })
    };
    pathfinding::prelude::bfs_reach(goal, children).count() as u64
}
