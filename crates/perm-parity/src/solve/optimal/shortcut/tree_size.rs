//! How large an iteration of IDA\* would be, by stratified sampling (Chen, 1992).

use puzzle_graph::{Meter, Reason};

use super::guide::WEIGHT;
use crate::solvability::random::Random;
use crate::solve::short::beam::{Candidate, Guide};
use crate::{Board, Cell};

/// The values of cost plus estimate that are told apart.
const LEVELS: usize = 32;

/// About the nodes within `bound`, below the start of `guide`, which has its blank on `blank`.
///
/// Nodes are alike if they agree in depth, estimate and the blank's cell. Of each such stratum up to
/// `samples` are followed, which stand for them all.
pub(super) fn tree_size(
    board: &Board,
    blank: Cell,
    bound: usize,
    samples: usize,
    guide: &mut dyn Guide,
    meter: &mut Meter,
) -> Result<f64, Reason> {
    let blank = blank.index() as u16;
    let (mut layer, mut weights) =
        (vec![Candidate { rank: 0, parent: 0, from: blank, to: blank }], vec![1.0]);
    let mut places = vec![usize::MAX; LEVELS * board.cell_count() * samples];
    let (mut size, mut random) = (1.0, Random::new(0));
    for moves_left in (0..bound).rev() {
        let mut children = Vec::new();
        for (parent, last) in (0..).zip(&layer) {
            meter.tick()?;
            for cell in board.neighbours(Cell::new(last.from.into())) {
                let from = cell.index() as u16;
                if from != last.to {
                    children.push(Candidate { rank: last.rank, parent, from, to: last.from });
                }
            }
        }
        guide.judge(&mut children, moves_left);
        let parents = std::mem::take(&mut weights);
        let mut taken = Vec::new();
        layer.clear();
        for child in children {
            let level = (child.rank / WEIGHT).rem_euclid(LEVELS as i64) as usize;
            let stratum = level * board.cell_count() + usize::from(child.from);
            let slot = stratum * samples + random.below(samples);
            if places[slot] == usize::MAX {
                places[slot] = layer.len();
                layer.push(child);
                weights.push(0.0);
                taken.push(slot);
            }
            let (place, weight) = (places[slot], parents[child.parent as usize]);
            size += weight;
            weights[place] += weight;
            if random.below(1 << 16) as f64 * weights[place] < weight * 65_536.0 {
                layer[place] = child;
            }
        }
        for slot in taken {
            places[slot] = usize::MAX;
        }
        guide.descend(&layer, meter)?;
    }
    Ok(size)
}
