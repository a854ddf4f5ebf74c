use std::collections::VecDeque;

use perm_parity::read::Terrain;
use puzzle_graph::{Heuristic, KeptMemory, Reversible, Space};

/// √2 to 36 binary places. Sums of it below 2¹⁷ are exact, so paths of equal length tie, and
/// rounding never opens a cell again.
const DIAGONAL: f64 = {
    const SCALE: f64 = (1_u64 << 36) as f64;
    (std::f64::consts::SQRT_2 * SCALE) as u64 as f64 / SCALE
};

/// The straight directions, and then the diagonal ones. A move is an index here.
const DIRECTIONS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    x: u16,
    y: u16,
}

impl std::hash::Hash for Point {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(u32::from(self.y) << 16 | u32::from(self.x));
    }
}

impl Point {
    #[inline]
    fn shifted(self, (across, down): (i16, i16)) -> Self {
        Self { x: self.x.wrapping_add_signed(across), y: self.y.wrapping_add_signed(down) }
    }
}

/// A step joins squares of one terrain, and passes only the corners of such.
pub(super) struct Map {
    width: usize,
    squares: Vec<Terrain>,
    /// For each cell, a bit for each legal direction.
    exits: Vec<u8>,
    memory: KeptMemory,
}

impl Map {
    pub(super) fn new(width: usize, squares: Vec<Terrain>) -> Self {
        let memory = KeptMemory::with_slots(squares.len());
        let mut map = Self { width, squares, exits: Vec::new(), memory };
        map.exits =
            (0..map.squares.len()).map(|cell| map.exits_from(point_of(cell, width))).collect();
        map
    }

    fn exits_from(&self, here: Point) -> u8 {
        let kind = self.square(here);
        let is_legal = |&(across, down): &(i16, i16)| {
            let touched = [(across, 0), (0, down), (across, down)];
            kind != Terrain::Wall
                && touched.into_iter().all(|shift| self.square(here.shifted(shift)) == kind)
        };
        DIRECTIONS.iter().rfold(0, |bits, direction| bits << 1 | u8::from(is_legal(direction)))
    }

    /// Beyond the edge there are walls.
    pub(super) fn square(&self, point: Point) -> Terrain {
        let square =
            self.squares.get(self.index(point)).filter(|_| usize::from(point.x) < self.width);
        square.copied().unwrap_or(Terrain::Wall)
    }

    /// Row by row.
    pub(super) fn squares(&self) -> &[Terrain] {
        &self.squares
    }

    pub(super) fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn point(&self, x: usize, y: usize) -> Option<Point> {
        let is_within = x < self.width && y < self.height();
        is_within.then_some(Point { x: x as u16, y: y as u16 })
    }

    #[inline]
    pub(super) fn index(&self, Point { x, y }: Point) -> usize {
        usize::from(y) * self.width + usize::from(x)
    }

    /// Numbers the connected regions from 1, and gives each cell its own or 0.
    pub(super) fn regions(&self) -> Vec<u32> {
        let (mut regions, mut count) = (vec![0; self.squares.len()], 0);
        for (first, &square) in self.squares.iter().enumerate() {
            if square == Terrain::Wall || regions[first] > 0 {
                continue;
            }
            count += 1;
            regions[first] = count;
            let mut pending = VecDeque::from([point_of(first, self.width)]);
            while let Some(here) = pending.pop_front() {
                let is_new =
                    |&next: &Point| std::mem::replace(&mut regions[self.index(next)], count) == 0;
                pending.extend(self.predecessors(&here).filter(is_new));
            }
        }
        regions
    }
}

fn point_of(cell: usize, width: usize) -> Point {
    Point { x: (cell % width) as u16, y: (cell / width) as u16 }
}

impl Space for Map {
    type State = Point;
    type Move = u8;
    type Cost = f64;

    #[inline]
    fn moves(&self, &here: &Point) -> impl Iterator<Item = u8> {
        let mut exits = self.exits[self.index(here)];
        std::iter::from_fn(move || {
            let direction = (exits != 0).then(|| exits.trailing_zeros() as u8)?;
            exits &= exits - 1;
            Some(direction)
        })
    }

    #[inline]
    fn apply(&self, here: &Point, direction: u8) -> Point {
        here.shifted(DIRECTIONS[usize::from(direction % 8)])
    }

    #[inline]
    fn cost(&self, _: &Point, &direction: &u8) -> f64 {
        if direction < 4 { 1.0 } else { DIAGONAL }
    }

    fn least_move_cost(&self) -> f64 {
        1.0
    }

    #[inline]
    fn kept_memory(&self) -> Option<&KeptMemory> {
        Some(&self.memory)
    }

    #[inline]
    fn slot(&self, &here: &Point) -> Option<usize> {
        Some(self.index(here))
    }
}

impl Reversible for Map {
    #[inline]
    fn predecessors(&self, here: &Point) -> impl Iterator<Item = Point> {
        self.moves(here).map(|direction| self.apply(here, direction))
    }

    #[inline]
    fn predecessors_with_costs(&self, here: &Point) -> impl Iterator<Item = (Point, Option<f64>)> {
        self.moves(here).map(|step| (self.apply(here, step), Some(self.cost(here, &step))))
    }
}

/// The cost to a target on a map without walls. Without a target it is zero.
pub(super) struct Octile(pub(super) Option<Point>);

impl Octile {
    /// The greater and the lesser of the offsets across and down.
    #[inline]
    fn offsets(&self, here: Point) -> (f64, f64) {
        let target = self.0.unwrap_or(here);
        let (across, down) = (here.x.abs_diff(target.x), here.y.abs_diff(target.y));
        (across.max(down).into(), across.min(down).into())
    }
}

impl Heuristic<Map> for Octile {
    type Memo = f64;

    #[inline]
    fn start(&self, here: &Point) -> f64 {
        let (long, short) = self.offsets(*here);
        long + (DIAGONAL - 1.0) * short
    }

    #[inline]
    fn value(&self, &cost: &f64) -> Option<f64> {
        Some(cost)
    }

    fn is_consistent(&self) -> bool {
        true
    }

    fn distance_to_go(&self, _: &f64, here: &Point) -> Option<f64> {
        Some(self.offsets(*here).0)
    }

    /// Walls take away diagonal steps first.
    fn best_guess(&self, _: &f64, here: &Point) -> Option<f64> {
        let (long, short) = self.offsets(*here);
        Some(long + short)
    }
}
