//! The moves: fill the cells off the tour, then sort the chain through the garage.

use puzzle_graph::{Budget, Limits, Meter, Reason, Stats};

use super::{Tour, find};
use crate::board::CellBfs;
use crate::solve::work::gave_up;
use crate::{BLANK, Board, Cell, Error, Move, Position, Puzzle, Token};

/// Solves a solvable start. The counters are those of the search for the tour.
pub(crate) fn solve(
    puzzle: &Puzzle,
    start: &Position,
    limits: &Limits,
) -> Result<(Vec<Move>, Stats), Error> {
    let budget = Budget::new(limits);
    puzzle.admit(start)?;
    if puzzle.is_partial() {
        let goal = puzzle.completion(start, &mut budget.meter()).map_err(gave_up)?;
        let whole =
            Puzzle::new(puzzle.board().clone(), goal.unwrap_or_else(|| puzzle.goal().clone()))?;
        let (mut moves, stats) = solve(&whole, start, &budget.limits())?;
        puzzle.cut_at_goal(start, &mut moves);
        return Ok((moves, stats));
    }
    let tour = find::find(puzzle, None, &budget.limits())?;
    let mut sorter = Sorter {
        board: puzzle.board(),
        tour: &tour,
        position: start.clone(),
        blank: start.blanks().next().ok_or(crate::position::Error::NoBlank)?,
        moves: Vec::new(),
        meter: budget.meter(),
    };
    let outcome = sorter.fill(puzzle.goal()).and_then(|()| sorter.sort(puzzle.goal()));
    outcome.map_err(|reason| Error::GaveUp { reason, stats: budget.stats() })?;
    Ok((sorter.moves, budget.stats()))
}

struct Sorter<'a> {
    board: &'a Board,
    tour: &'a Tour,
    position: Position,
    blank: Cell,
    moves: Vec<Move>,
    meter: Meter,
}

impl Sorter<'_> {
    /// Slides the token on `from` into the blank.
    fn slide(&mut self, from: Cell) -> Result<(), Reason> {
        self.meter.tick()?;
        let step = Move { from, to: self.blank };
        self.position.apply(self.board, step).expect("the blank follows the board's edges");
        self.blank = from;
        if self.moves.last() == Some(&step.inverse()) {
            self.moves.pop();
            return Ok(());
        }
        self.meter.set_bound(self.moves.len() as f64);
        self.meter.push(&mut self.moves, step)
    }

    /// Brings each cell off the tour its token. As the rest is biconnected, the blank can always
    /// get round that token.
    fn fill(&mut self, goal: &Position) -> Result<(), Reason> {
        let mut is_closed = vec![false; self.board.cell_count()];
        let mut bfs = CellBfs::new(self.board);
        for &target in self.tour.filled_first() {
            let holds_token = |&cell: &Cell| self.position.tokens()[cell] == goal.tokens()[target];
            let mut at = self.board.cells().find(holds_token).expect("the start has the token");
            for next in self.route(&mut bfs, at, target, |cell| !is_closed[cell])? {
                for cell in self.route(&mut bfs, self.blank, next, |c| !is_closed[c] && c != at)? {
                    self.slide(cell)?;
                }
                self.slide(at)?;
                at = next;
            }
            is_closed[target] = true;
        }
        Ok(())
    }

    /// The cells after `from` on a shortest open path to `to`, which must exist.
    fn route(
        &mut self,
        bfs: &mut CellBfs,
        from: Cell,
        to: Cell,
        is_open: impl Fn(Cell) -> bool,
    ) -> Result<Vec<Cell>, Reason> {
        bfs.find_within(self.board, [to], is_open, |cell| cell == from, &mut self.meter)?;
        Ok(bfs.path_back(self.board, from).skip(1).collect())
    }

    /// An insertion sort of the chain, in hops over two tokens.
    fn sort(&mut self, goal: &Position) -> Result<(), Reason> {
        let tour = self.tour;
        let chain_of = |position: &Position| tour.chain(position).expect("both fit the board");
        let wanted = chain_of(goal);
        if tour.cells().len().is_multiple_of(2)
            && chain_of(&self.position).parity() != wanted.parity()
            && let Some((a, b)) = tour.odd_chord(self.board)
        {
            self.steer(a, b)?;
            self.slide(tour.cells()[b])?;
        }
        let (mut chain, wanted) = (chain_of(&self.position).tokens().to_vec(), wanted.tokens());
        let last = chain.len() - 1;
        for place in 1..last - 1 {
            let mut at = place + chain[place..].iter().take_while(|&&t| t != wanted[place]).count();
            while at >= place + 2 {
                self.hop_back(chain[at])?;
                chain[at - 2..=at].rotate_right(1);
                at -= 2;
            }
            if at > place {
                self.hop_on(chain[place])?;
                chain[place..=place + 2].rotate_left(1);
            }
        }
        // Only an odd tour can leave the last two swapped. One passes all the others instead.
        if chain[last] != wanted[last] {
            (0..last / 2).try_for_each(|_| self.hop_on(chain[last]))?;
        }
        let home = self.place_of(goal, BLANK);
        self.drive(wanted[0], self.place_of(goal, wanted[0]), home)
    }

    /// Carries `token` past the two before it.
    fn hop_back(&mut self, token: Token) -> Result<(), Reason> {
        self.drive(token, 3, 0)?;
        self.slide(self.tour.cells()[3])
    }

    /// Carries `token` past the two after it.
    fn hop_on(&mut self, token: Token) -> Result<(), Reason> {
        self.drive(token, 0, 3)?;
        self.slide(self.tour.cells()[0])
    }

    /// Turns the chain until `token` and the blank are at these places on the tour.
    fn drive(&mut self, token: Token, place: usize, blank_place: usize) -> Result<(), Reason> {
        let cells = self.tour.cells();
        let ahead = self.gap(place, self.place_of(&self.position, token));
        // The tokens go round against the blank.
        let stride = if 2 * ahead < cells.len() { 1 } else { cells.len() - 1 };
        let mut at = self.place_of(&self.position, BLANK);
        while self.position.tokens()[cells[place]] != token {
            at = (at + stride) % cells.len();
            self.slide(cells[at])?;
        }
        self.steer(blank_place, place)
    }

    /// Takes the blank along the tour to `place`, the way round that does not cross `avoided`.
    fn steer(&mut self, place: usize, avoided: usize) -> Result<(), Reason> {
        let (cells, mut at) = (self.tour.cells(), self.place_of(&self.position, BLANK));
        let stride = if self.gap(at, place) < self.gap(at, avoided) { 1 } else { cells.len() - 1 };
        while at != place {
            at = (at + stride) % cells.len();
            self.slide(cells[at])?;
        }
        Ok(())
    }

    /// The steps forward round the tour from one place to another.
    fn gap(&self, from: usize, to: usize) -> usize {
        (to + self.tour.cells().len() - from) % self.tour.cells().len()
    }

    fn place_of(&self, position: &Position, token: Token) -> usize {
        let place = self.tour.cells().iter().position(|&cell| position.tokens()[cell] == token);
        place.expect("the cells off the tour hold their own tokens")
    }
}
