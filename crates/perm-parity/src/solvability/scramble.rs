use std::iter::FusedIterator;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::orbits::Orbits;
use crate::{BLANK, Position, Puzzle, Token};

/// The endless iterator of [`Puzzle::scrambles`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Scrambles {
    orbits: Orbits,
    cell_count: usize,
    /// The goal's token on each seat.
    seated: Vec<Token>,
    rng: ChaCha8Rng,
}

impl Puzzle {
    /// Random solvable positions, without end. Each is drawn independently, and every position that
    /// can reach the goal is equally likely, the goal included.
    ///
    /// A seed gives the same positions on every platform. Each takes time linear in the cells.
    pub fn scrambles(&self, seed: u64) -> Scrambles {
        let goal = self.goal().tokens();
        let orbits = Orbits::new(self.board(), goal);
        let seated = orbits.seat(goal).tokens;
        Scrambles { orbits, cell_count: goal.len(), seated, rng: ChaCha8Rng::seed_from_u64(seed) }
    }
}

impl Iterator for Scrambles {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        // Every placing of the blanks has equally many solvable positions, so they are drawn first.
        let mut position = vec![Token::MAX; self.cell_count];
        for (cells, blanks) in self.orbits.components() {
            for &cell in &*cells.to_vec().partial_shuffle(&mut self.rng, blanks).0 {
                position[cell] = BLANK;
            }
        }
        let mut tokens = self.seated.clone();
        for (group, seats) in self.orbits.iter() {
            group.shuffle(&mut tokens[seats], &mut self.rng);
        }
        for (cell, token) in self.orbits.seat(&position).cells.into_iter().zip(tokens) {
            position[cell] = token;
        }
        Some(Position::new(position).expect("the goal has a blank"))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

impl FusedIterator for Scrambles {}
