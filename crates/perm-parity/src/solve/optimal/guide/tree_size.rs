//! How large an iteration of IDA\* would be, by stratified sampling (Chen, 1992).

use puzzle_graph::{Heuristic, Meter, Reason};

use crate::solvability::random::Random;
use crate::solve::space::{Packed, PrunedSpace, Slide};
use crate::{Board, Cell};

/// The estimates that are told apart at one depth.
const LEVELS: usize = 32;

/// About the nodes within a bound, by their estimates.
pub(super) struct TreeSize(Vec<f64>);

/// A node, and how many it stands for.
struct Sample<P, Memo> {
    state: P,
    memo: Memo,
    last: Slide,
    weight: f64,
}

impl TreeSize {
    /// Nodes are alike if they agree in depth, estimate and the blank's cell. Of each such stratum up
    /// to `samples` are followed, which stand for them all.
    pub(super) fn sample<P: Packed, H: Heuristic<PrunedSpace<P>>>(
        board: &Board,
        heuristic: &H,
        start: &[u16],
        bound: u32,
        samples: usize,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let state = P::pack(start);
        let blank = state.blanks().next().unwrap_or(0) as u16;
        let (memo, last) = (heuristic.start(&state), Slide { from: blank, to: blank });
        let mut layer = vec![Sample { state, memo, last, weight: 1.0 }];
        let mut places = vec![usize::MAX; LEVELS * board.cell_count() * samples];
        meter.claim(size_of_val(&*places))?;
        let (mut parents, mut taken) = (Vec::new(), Vec::new());
        let (mut sizes, mut random) = (vec![0.0; bound as usize], Random::new(0));
        for moves_left in (0..bound).rev() {
            std::mem::swap(&mut parents, &mut layer);
            for Sample { state, memo, last, weight } in parents.drain(..) {
                meter.tick()?;
                for cell in board.neighbours(Cell::new(last.from.into())) {
                    let step = Slide { from: cell.index() as u16, to: last.from };
                    let child =
                        (step.from != last.to).then(|| heuristic.step(&memo, &state, &step));
                    let Some(memo) = child.flatten() else { continue };
                    let within = heuristic.value(&memo).filter(|&estimate| estimate <= moves_left);
                    let Some(estimate) = within else { continue };
                    sizes[estimate as usize] += weight;
                    let stratum = estimate as usize % LEVELS * board.cell_count() + cell.index();
                    let slot = stratum * samples + random.below(samples);
                    let child = |weight| {
                        let state = state.slide(cell.index(), step.to.into());
                        Sample { state, memo, last: step, weight }
                    };
                    if let Some(held) = layer.get_mut(places[slot]) {
                        held.weight += weight;
                        if random.below(1 << 16) as f64 * held.weight < weight * 65_536.0 {
                            *held = child(held.weight);
                        }
                    } else {
                        places[slot] = layer.len();
                        meter.push(&mut layer, child(weight))?;
                        meter.push(&mut taken, slot)?;
                    }
                }
            }
            for slot in taken.drain(..) {
                places[slot] = usize::MAX;
            }
        }
        Ok(Self(sizes))
    }

    pub(super) fn nodes(&self) -> f64 {
        self.0.iter().sum()
    }

    /// The least estimate that more than this share of the nodes do not pass.
    pub(super) fn quantile(&self, share: f64) -> u32 {
        let mut left = share * self.nodes();
        let is_past = |nodes: &f64| {
            left -= nodes;
            left < 0.0
        };
        self.0.iter().position(is_past).unwrap_or(0) as u32
    }
}
