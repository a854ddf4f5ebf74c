use puzzle_graph::{Meter, Reason};

use crate::{Board, Cell};

const COUNT: usize = 8;

/// Coordinates for any graph: each cell's distances from a few cells that lie far apart, as in
/// Goldberg and Harrelson's estimates for A\*.
pub(super) struct Landmarks {
    coordinates: Vec<[u32; COUNT]>,
}

impl Landmarks {
    pub(super) const BYTES_PER_CELL: usize = size_of::<[u32; COUNT]>();

    /// Chooses them among `candidates`, which are connected to `origin`: each as far as can be
    /// from those before it, and the first from the origin.
    pub(super) fn new(
        board: &Board,
        origin: Cell,
        candidates: &[Cell],
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let mut coordinates = vec![[0; COUNT]; board.cell_count()];
        let mut gaps = board.distances_within([origin], meter)?;
        for axis in 0..COUNT {
            let landmark = candidates.iter().copied().max_by_key(|&cell| gaps[cell]);
            let distances = board.distances_within([landmark.unwrap_or(origin)], meter)?;
            for ((point, gap), distance) in coordinates.iter_mut().zip(&mut gaps).zip(distances) {
                meter.tick()?;
                point[axis] = distance;
                *gap = if axis == 0 { distance } else { distance.min(*gap) };
            }
        }
        Ok(Self { coordinates })
    }

    /// The cell of a connected board whose farthest landmark is nearest.
    pub(super) fn centre(&self) -> Cell {
        let remoteness = |&cell: &usize| {
            let distances = self.coordinates[cell].map(u64::from);
            (distances.into_iter().max(), distances.map(|d| d * d).into_iter().sum::<u64>())
        };
        Cell::new((0..self.coordinates.len()).min_by_key(remoteness).unwrap_or(0))
    }

    /// No path between the two cells is shorter.
    pub(super) fn least_distance(&self, a: Cell, b: Cell) -> u32 {
        self.differences(a, b).max().unwrap_or(0)
    }

    /// A rough measure that grows as the square of the distance between two cells.
    pub(super) fn separation(&self, a: Cell, b: Cell) -> i64 {
        self.differences(a, b).map(|difference| i64::from(difference).pow(2)).sum()
    }

    fn differences(&self, a: Cell, b: Cell) -> impl Iterator<Item = u32> {
        self.coordinates[a].iter().zip(&self.coordinates[b]).map(|(&a, &b)| a.abs_diff(b))
    }
}
