use super::budget::Budget;
use super::part::Part;
use crate::{Cell, Error};

const LANDMARKS: usize = 8;

/// Coordinates for any graph: each cell's distances from a few cells that lie far apart.
pub(super) struct Compass {
    coordinates: Vec<[u32; LANDMARKS]>,
}

impl Compass {
    /// Takes the landmarks from the cells with a wrong token, so that the centre is the middle
    /// of the disorder, and a position that is nearly solved is left mostly alone.
    pub(super) fn new(part: &Part, budget: &Budget) -> Result<Self, Error> {
        let mut coordinates = vec![[0; LANDMARKS]; part.tokens.len()];
        let mut gaps = part.board.distances_from([part.blank]);
        for axis in 0..LANDMARKS {
            budget.check(0)?;
            let wrong = part.board.cells().filter(|&cell| part.tokens[cell] != cell);
            let landmark = wrong.max_by_key(|&cell| gaps[cell]).unwrap_or(part.blank);
            let distances = part.board.distances_from([landmark]);
            for ((point, gap), distance) in coordinates.iter_mut().zip(&mut gaps).zip(distances) {
                point[axis] = distance;
                *gap = if axis == 0 { distance } else { distance.min(*gap) };
            }
        }
        Ok(Self { coordinates })
    }

    /// The cell whose farthest landmark is nearest.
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
