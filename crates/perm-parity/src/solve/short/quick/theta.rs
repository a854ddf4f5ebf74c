//! The endgame on a theta graph, which has no ear to spare: 3-cycles, set up through its longest
//! arm.

use puzzle_graph::Reason;

use super::ears::Ear;
use super::part::{Walk, reversed};
use super::slider::Slider;
use crate::solve::work::sort_by_number;
use crate::{Board, Cell};

/// Two cells joined by three paths.
pub(super) struct Theta {
    /// The blank's home.
    pub(super) hub: Cell,
    far: Cell,
    /// The cells between the two, from the hub on; the longest arm is first.
    arms: [Vec<Cell>; 3],
}

impl Theta {
    /// The theta that `ear` makes with `cycle`, whose cells are in order.
    pub(super) fn new(mut cycle: Vec<Cell>, ear: Ear) -> Self {
        let find = |cycle: &[Cell], end| {
            cycle.iter().position(|&cell| cell == end).expect("the ear ends on the cycle")
        };
        let hub = find(&cycle, ear.entry);
        cycle.rotate_left(hub);
        let far = find(&cycle, ear.exit);
        let backwards = cycle[far + 1..].iter().rev().copied().collect();
        let mut arms = [ear.cells, cycle[1..far].to_vec(), backwards];
        sort_by_number(&mut arms, |arm| !(arm.len() as u64));
        Self { hub: ear.entry, far: ear.exit, arms }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        [self.hub, self.far].into_iter().chain(self.arms.iter().flatten().copied())
    }

    /// Whether its cells make the one theta on which no walk is a 3-cycle.
    pub(super) fn is_theta0(&self, board: &Board) -> bool {
        let degree = |&cell: &Cell| self.cells().filter(|&c| board.has_edge(cell, c)).count();
        self.arms.each_ref().map(Vec::len) == [2, 2, 1]
            && self.arms.iter().flatten().all(|cell| degree(cell) == 2)
    }

    /// Takes `ear` in exchange for an arm that it does not touch, which becomes an ear in turn.
    /// The two together must hold an odd cycle.
    pub(super) fn exchange(self, ear: Ear) -> (Self, Ear) {
        let is_free = |arm: &Vec<Cell>| !arm.contains(&ear.entry) && !arm.contains(&ear.exit);
        let free = self.arms.iter().position(is_free).expect("two ends touch at most two arms");
        let theta = Self::new(self.round((free + 1) % 3, (free + 2) % 3), ear);
        let is_odd = !theta.is_odd(0, 1) && !theta.is_odd(1, 2);
        (theta, Ear { is_odd, ..self.arm(free) })
    }

    /// Solves a position whose other cells are done. The longest arm has at least three cells.
    pub(super) fn solve(&self, outer: &Slider) -> Result<Walk, Reason> {
        // Without chords, which would change the parity unseen.
        let rounds = [self.round(0, 1), self.round(1, 2), self.round(2, 0)].concat();
        let edges = rounds.windows(2).map(|pair| (pair[0].index(), pair[1].index()));
        let board = Board::from_edges(outer.board.cell_count(), edges).expect("they are its cells");
        let slider =
            |tokens, blank| Slider::new(&board, tokens, blank, outer.landmarks, outer.budget);

        let mut position = slider(outer.tokens().to_vec(), outer.blank());
        let ear = Ear { is_odd: self.is_odd(0, 1) && !self.is_odd(1, 2), ..self.arm(0) };
        position.retire(&ear)?;
        position.travel(self.hub, None)?;
        if position.is_odd() {
            position.follow(self.round(1, 2))?;
        }

        if self.next_triple(&position).is_none() {
            return Ok(position.walk);
        }
        let turn = self.three_cycle(&ear, || {
            let mut solved = slider(board.cells().collect(), self.hub);
            solved.close(&ear.cells);
            solved
        })?;
        while let Some(tokens) = self.next_triple(&position) {
            let mark = position.walk.len();
            position.load(&ear, tokens)?;
            let way_back = reversed(self.hub, &position.walk[mark..]);
            position.follow(turn.iter().copied().chain(way_back))?;
        }
        Ok(position.walk)
    }

    /// Three tokens such that the first gets home, and the second if it can, when each takes the
    /// place of the next. An even permutation that moves any token moves three.
    fn next_triple(&self, position: &Slider) -> Option<[Cell; 3]> {
        let tokens = position.tokens();
        let mut wrong = self.cells().filter(|&cell| tokens[cell] != cell);
        let first = wrong.next()?;
        let second = tokens[first];
        let third = if tokens[second] == first { wrong.find(|&c| c != second)? } else { second };
        Some([first, second, tokens[third]])
    }

    /// A walk from the hub that puts each of the last three tokens loaded into `ear` in the place
    /// of the next, and changes nothing else. It is used often, so the shortest of a few is taken.
    fn three_cycle<'a>(&self, ear: &Ear, solved: impl Fn() -> Slider<'a>) -> Result<Walk, Reason> {
        let mut walks = Vec::new();
        for walk in self.double_commutators() {
            let mut trial = solved();
            trial.follow(walk.iter().copied())?;
            let moved: Vec<Cell> = self.cells().filter(|&c| trial.tokens()[c] != c).collect();
            let [first, _, _] = moved[..] else { continue };
            let second = trial.place_of(first);
            // Tokens just inside the ear are cheaper to draw out than to push through.
            for draws in 0..4 {
                let mut setup = solved();
                setup.follow(self.round(0, 1).repeat(draws))?;
                setup.load(ear, [first, second, trial.place_of(second)])?;
                walks.push(self.relocated(&walk, &setup.walk));
                sort_by_number(&mut walks, |walk| walk.len() as u64);
                walks.truncate(1);
            }
        }
        Ok(walks.pop().expect("only theta0 has no 3-cycle"))
    }

    /// Short walks, of which some are 3-cycles.
    ///
    /// The commutator of two rounds swaps a pair of tokens at each fork. Where a shifted copy
    /// shares one token with the pair at one fork, and none or both at the other, the square of
    /// their product is a 3-cycle. Two rounds shift it enough: they reach only a few cells into an
    /// arm, so that the short thetas, which the tests try, stand for all.
    fn double_commutators(&self) -> impl Iterator<Item = Walk> {
        let swaps = [self.round(0, 1), self.round(2, 0), self.round(1, 2)].concat();
        let rounds = || (0..9).map(|pair| self.round(pair / 3, pair % 3));
        let shifts = rounds().flat_map(move |a| rounds().map(move |b| [&a[..], &b].concat()));
        shifts.map(move |shift| [&swaps[..], &self.relocated(&swaps, &shift)].concat().repeat(2))
    }

    /// What `walk` does, done to the cells where `setup` takes its tokens.
    fn relocated(&self, walk: &[Cell], setup: &[Cell]) -> Walk {
        [&reversed(self.hub, setup), walk, setup].concat()
    }

    /// The walk from the hub out along one arm and back along another.
    fn round(&self, out: usize, back: usize) -> Walk {
        let (out, back) = (self.arms[out].iter(), self.arms[back].iter().rev());
        out.chain([&self.far]).chain(back).chain([&self.hub]).copied().collect()
    }

    fn is_odd(&self, out: usize, back: usize) -> bool {
        (self.arms[out].len() + self.arms[back].len()) % 2 == 1
    }

    fn arm(&self, arm: usize) -> Ear {
        Ear { entry: self.hub, cells: self.arms[arm].clone(), exit: self.far, is_odd: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The shifts reach at most five cells into an arm, so a longer one acts like one of twelve.
    #[test]
    fn every_theta_with_an_arm_of_three_has_a_short_three_cycle() {
        let shapes =
            (3..=12).flat_map(|a| (1..=a).flat_map(move |b| (0..=b).map(move |c| (a, b, c))));
        for (a, b, c) in shapes {
            let mut cells = (2..).map(Cell::new);
            let arms = [a, b, c].map(|len| cells.by_ref().take(len).collect());
            let theta = Theta { hub: Cell::new(0), far: Cell::new(1), arms };
            let moved = |walk: Walk| {
                let mut tokens: Vec<_> = theta.cells().collect();
                let mut blank = theta.hub;
                for next in walk {
                    tokens.swap(std::mem::replace(&mut blank, next).index(), next.index());
                }
                theta.cells().filter(|&cell| tokens[cell] != cell).count()
            };
            assert!(theta.double_commutators().any(|walk| moved(walk) == 3), "{a} {b} {c}");
        }
    }
}
