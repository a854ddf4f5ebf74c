//! What it is worth to have the blank on a cell.

use super::Label;
use super::score::Score;

/// The part of the score that the blank gains by merely going somewhere, and loses on its way back.
///
/// On a large scrambled board the tokens at the rim all want to go inwards, so the score falls as
/// the blank goes outwards, and a beam would keep it in a corner for good. The changes along the
/// edges split into a gradient and a circulation (Hodge's decomposition), and only the circulation
/// is progress. This is the gradient's potential, with the sign that cancels it.
pub(super) struct Potential {
    levels: Vec<f32>,
    /// By how much the score rises, in sum, if the tokens around a cell cross its edges outwards.
    divergences: Vec<f32>,
    rounded: Vec<i64>,
}

impl Potential {
    /// The share that is cancelled: part of the gradient is only the noise of one position.
    const SHARE: f32 = 0.85;
    const OVER_RELAXATION: f32 = 1.5;

    pub(super) fn new(score: &Score<'_>, labels: &[Label]) -> Self {
        let zeros = vec![0.0; labels.len()];
        let rounded = vec![0; labels.len()];
        let mut potential = Self { levels: zeros.clone(), divergences: zeros, rounded };
        potential.relax(score, labels, labels.len() / 4);
        potential
    }

    #[inline]
    pub(super) fn at(&self, cell: Label) -> i64 {
        self.rounded[usize::from(cell)]
    }

    /// Follows a position that differs little from the last.
    pub(super) fn refit(&mut self, score: &Score<'_>, labels: &[Label]) {
        self.relax(score, labels, 2);
    }

    /// Solves Poisson's equation by so many sweeps of Gauss and Seidel.
    fn relax(&mut self, score: &Score<'_>, labels: &[Label], sweeps: usize) {
        let Self { levels, divergences, rounded } = self;
        let board = score.board();
        if !score.has_one_blank() {
            return;
        }
        divergences.fill(0.0);
        for (a, b) in board.edges() {
            let rise = |label| score.cost(label, b) - score.cost(label, a);
            let mean = (rise(labels[a]) + rise(labels[b])) as f32 / 2.0;
            divergences[a] += mean;
            divergences[b] -= mean;
        }
        for cell in (0..sweeps).flat_map(|_| board.cells()) {
            let neighbours = board.neighbours(cell);
            let around: f32 = neighbours.iter().map(|&next| levels[next]).sum();
            let level = (around - divergences[cell]) / neighbours.len().max(1) as f32;
            levels[cell] += Self::OVER_RELAXATION * (level - levels[cell]);
        }
        for (rounded, level) in rounded.iter_mut().zip(levels) {
            *rounded = (Self::SHARE * *level) as i64;
        }
    }
}
