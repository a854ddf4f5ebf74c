//! The endgame on a theta graph, which has no ear to spare: 3-cycles, set up through its longest
//! arm.

use super::ears::Ear;
use super::part::{Walk, reversed};
use super::slider::Slider;
use crate::{Board, Cell, Error};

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
        arms.sort_by_key(|arm| std::cmp::Reverse(arm.len()));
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
    pub(super) fn solve(&self, outer: &Slider) -> Result<Walk, Error> {
        // Without chords, which would change the parity unseen.
        let rounds = [self.round(0, 1), self.round(1, 2), self.round(2, 0)].concat();
        let edges = rounds.windows(2).map(|pair| (pair[0].index(), pair[1].index()));
        let board = Board::from_edges(outer.board.cell_count(), edges)?;
        let slider =
            |tokens, blank| Slider::new(&board, tokens, blank, outer.compass, outer.budget);

        let mut position = slider(outer.tokens().to_vec(), outer.blank());
        let ear = Ear { is_odd: self.is_odd(0, 1) && !self.is_odd(1, 2), ..self.arm(0) };
        position.retire(&ear)?;
        position.travel(self.hub, None)?;
        if position.is_odd() {
            position.follow(self.round(1, 2))?;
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
    /// of the next, and changes nothing else.
    fn three_cycle<'a>(&self, ear: &Ear, solved: impl Fn() -> Slider<'a>) -> Result<Walk, Error> {
        let effect = |walk: &[Cell]| {
            let mut trial = solved();
            trial.follow(walk.iter().copied())?;
            let moved: Vec<Cell> = self.cells().filter(|&c| trial.tokens()[c] != c).collect();
            Ok::<_, Error>((trial, moved))
        };
        // What `walk` does, done to the cells where `setup` takes its tokens.
        let relocated =
            |walk: &[Cell], setup: &[Cell]| [&reversed(self.hub, setup), walk, setup].concat();

        // The commutator of two rounds swaps two tokens at each end of the arm that they share.
        // If that arm is an edge, the pairs overlap in a 3-cycle.
        let mut walk = [self.round(0, 1), self.round(2, 0), self.round(1, 2)].concat();
        if let [a, b, c, outsider] = effect(&walk)?.1[..] {
            // Two permutations that share one point have a 3-cycle as their commutator.
            let mut setup = solved();
            setup.load(ear, [a, b, c])?;
            setup.eject(ear, outsider)?;
            let swaps = relocated(&walk, &setup.walk);
            walk = [&swaps[..], &self.round(1, 2), &swaps, &self.round(2, 1)].concat();
        }
        let (trial, moved) = effect(&walk)?;
        let second = trial.place_of(moved[0]);
        let mut setup = solved();
        setup.load(ear, [moved[0], second, trial.place_of(second)])?;
        Ok(relocated(&walk, &setup.walk))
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
