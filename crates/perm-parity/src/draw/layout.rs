//! Where a board's cells lie in the plane.

use std::f64::consts::TAU;

use super::error::{Error, MAX_CELLS};
use crate::board::CellBfs;
use crate::{Board, Cell};

/// A place, with `y` growing downwards.
pub type Spot = [f64; 2];

/// Springs between all pairs take quadratic time, so larger graphs are laid out in layers.
const MAX_SPRUNG_CELLS: usize = 400;
const ROUNDS: i32 = 60;

/// One spot for each cell. The least coordinates are 0, and unit squares on the spots do not overlap.
///
/// ```
/// use perm_parity::draw::Layout;
///
/// let layout = Layout::new(&"2x3".parse()?)?;
/// assert_eq!((layout.spots()[4], layout.extent()), ([1.0, 1.0], [2.0, 1.0]));
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(super) spots: Vec<Spot>,
    pub(super) extent: Spot,
}

impl Layout {
    /// Puts a board with rows on its grid, a cycle on a circle, and any other so that distances on
    /// the page follow those in the graph. Past 400 cells those stand in columns, by their distance
    /// from the first.
    ///
    /// # Errors
    /// If the board has more than 2²¹ cells.
    pub fn new(board: &Board) -> Result<Self, Error> {
        let cells = board.cell_count();
        if cells > MAX_CELLS {
            return Err(Error::TooManyCells(cells));
        }
        let on_grid = |cell| board.coordinates(cell).map(|(row, col)| [col as f64, row as f64]);
        let mut spots = match board.cells().map(on_grid).collect() {
            Some(spots) => spots,
            None if cells > MAX_SPRUNG_CELLS => layers(board),
            None if is_ring(board) => spaced(circle(cells)),
            None => spaced(upright(untangled(board, springs(board)))),
        };
        let bound = |spots: &[Spot], pick: fn(f64, f64) -> f64| {
            spots.iter().fold(spots[0], |a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
        };
        let least = bound(&spots, f64::min);
        for spot in &mut spots {
            *spot = between(least, *spot);
        }
        Ok(Self { extent: bound(&spots, f64::max), spots })
    }

    /// Each cell's spot.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The greatest coordinates.
    pub fn extent(&self) -> Spot {
        self.extent
    }
}

pub(super) fn between(from: Spot, to: Spot) -> Spot {
    [to[0] - from[0], to[1] - from[1]]
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|b| (0..b).map(move |a| (a, b)))
}

/// The cells that `start` reaches, nearest first, with their distances.
fn distances(board: &Board, start: Cell, bfs: &mut CellBfs) -> Vec<(Cell, usize)> {
    bfs.find(board, [start], |_| true, |_| false);
    bfs.visited().iter().map(|&cell| (cell, bfs.depth(cell) as usize)).collect()
}

/// Whether the cells form a cycle in their own order, perhaps with chords.
fn is_ring(board: &Board) -> bool {
    board.cells().all(|cell| board.has_edge(cell, Cell::new(cell.number() % board.cell_count())))
}

fn circle(count: usize) -> Vec<Spot> {
    let spot = |at| (TAU * at as f64 / count as f64).sin_cos();
    (0..count).map(spot).map(|(sin, cos)| [sin, -cos]).collect()
}

/// A column for each distance from a component's first cell, and components one below another.
fn layers(board: &Board) -> Vec<Spot> {
    let mut spots = vec![None; board.cell_count()];
    let (mut top, mut bfs) = (0, CellBfs::new(board));
    for start in board.cells() {
        if spots[start].is_none() {
            let component = distances(board, start, &mut bfs);
            let columns = || component.chunk_by(|a, b| a.1 == b.1);
            let height = columns().map(<[_]>::len).max().unwrap_or(0);
            for column in columns() {
                for (row, &(cell, distance)) in (top + (height - column.len()) / 2..).zip(column) {
                    spots[cell] = Some([1.5 * distance as f64, row as f64]);
                }
            }
            top += height;
        }
    }
    spots.into_iter().flatten().collect()
}

/// Stress minimisation by stochastic descent (Zheng, Pawar and Goodman): each pair in turn moves
/// towards its distance in the graph, by less in each round.
fn springs(board: &Board) -> Vec<Spot> {
    /// A prime above the number of pairs, so that striding by it shuffles them.
    const STRIDE: u64 = 2_654_435_761;

    let count = board.cell_count();
    let mut bfs = CellBfs::new(board);
    let mut apart = vec![vec![None; count]; count];
    for cell in board.cells() {
        for (other, distance) in distances(board, cell, &mut bfs) {
            apart[cell][other] = Some(distance as f64);
        }
    }
    let diameter = apart.iter().flatten().flatten().fold(1.0, |a: f64, &b| a.max(b));
    let unjoined = (0.6 * diameter).max(1.5);
    let springs: Vec<_> =
        pairs(count).map(|(a, b)| (a, b, apart[a][b].unwrap_or(unjoined))).collect();

    let mut spots = circle(count);
    let stiffest = diameter.max(unjoined).powi(2);
    for round in 0..ROUNDS {
        let pace = stiffest * (0.01 / stiffest).powf(f64::from(round) / f64::from(ROUNDS - 1));
        for at in 0..springs.len() as u64 {
            let (a, b, length) =
                springs[((at + round as u64) * STRIDE % springs.len() as u64) as usize];
            pull(&mut spots, a, b, length, (pace / length.powi(2)).min(1.0));
        }
    }
    spots
}

/// Springs draw cells with the same neighbours to one spot, and leave cells on edges that are not
/// theirs. This pushes them clear.
fn untangled(board: &Board, mut spots: Vec<Spot>) -> Vec<Spot> {
    const CELL_ROOM: f64 = 0.7;
    const EDGE_ROOM: f64 = 0.25;
    // In a dense graph there is no room between the edges to be found.
    let edges: Vec<_> = board.edges().filter(|_| board.edge_count() <= 3 * spots.len()).collect();
    for _ in 0..ROUNDS {
        for &(a, b) in &edges {
            for cell in board.cells().filter(|&cell| cell != a && cell != b) {
                let ([x, y], [u, v]) =
                    (between(spots[a], spots[b]), between(spots[a], spots[cell]));
                let length = (x * x + y * y).sqrt();
                let (along, across) = ((u * x + v * y) / length, (v * x - u * y) / length);
                if (0.0..length).contains(&along) && across.abs() < EDGE_ROOM {
                    let push = (EDGE_ROOM.copysign(across) - across) / length / 2.0;
                    spots[cell] = [spots[cell][0] - push * y, spots[cell][1] + push * x];
                }
            }
        }
        for (a, b) in pairs(spots.len()) {
            let [x, y] = between(spots[a], spots[b]);
            if x.hypot(y) < CELL_ROOM {
                pull(&mut spots, a, b, CELL_ROOM, 1.0);
            }
        }
    }
    spots
}

/// Moves two spots a `share` of the way to being `length` apart.
fn pull(spots: &mut [Spot], a: usize, b: usize, length: f64, share: f64) {
    let [x, y] = between(spots[a], spots[b]);
    let (sin, cos) = y.atan2(x).sin_cos();
    let shift = share * (x.hypot(y) - length) / 2.0;
    spots[a] = [spots[a][0] + shift * cos, spots[a][1] + shift * sin];
    spots[b] = [spots[b][0] - shift * cos, spots[b][1] - shift * sin];
}

/// Turns the spots so that their long axis is level.
fn upright(spots: Vec<Spot>) -> Vec<Spot> {
    let moment = |(a, b)| {
        let [x, y] = between(spots[a], spots[b]);
        (x * x - y * y, 2.0 * x * y)
    };
    let (level, skew) =
        pairs(spots.len()).map(moment).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
    let (sin, cos) = (f64::atan2(skew, level) / 2.0).sin_cos();
    spots.into_iter().map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect()
}

/// Scales the spots so that the closest unit squares touch.
fn spaced(spots: Vec<Spot>) -> Vec<Spot> {
    let gaps = pairs(spots.len()).map(|(a, b)| between(spots[a], spots[b]));
    let closest = gaps.map(|[x, y]| x.abs().max(y.abs())).reduce(f64::min).unwrap_or(1.0);
    spots.into_iter().map(|spot| spot.map(|coordinate| coordinate / closest)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_never_overlap() {
        let star = |cells| Board::from_edges(cells, (1..cells).map(|leaf| (0, leaf)));
        let boards = [
            Ok(Board::manda()),
            Ok(Board::theta0()),
            Ok(Board::hexadecagon()),
            Board::from_edges(1, []),
            Board::from_edges(9, [(0, 1), (4, 5)]),
            Board::from_edges(12, pairs(11)),
            star(60),
            star(MAX_SPRUNG_CELLS + 1),
        ];
        for board in boards {
            let board = board.unwrap();
            let Layout { spots, extent } = Layout::new(&board).unwrap();
            assert_eq!(spots.len(), board.cell_count());
            assert!(extent.iter().all(|&side| side <= board.cell_count() as f64), "{extent:?}");
            for (a, b) in pairs(spots.len()) {
                assert!(between(spots[a], spots[b]).iter().any(|gap| gap.abs() > 0.999));
            }
        }
    }
}
