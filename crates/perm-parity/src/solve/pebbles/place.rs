//! Filling a component from the outside in.

use std::mem;

use super::yard::{Reach, Stop, Yard};
use crate::{BLANK, Cell, Error, Move, Token};

/// An exchange of neighbours that takes more moves than this had to travel to its fork.
const DEAR: usize = 100;
/// So few blanks are all needed for getting through corridors.
const FEW: usize = 16;

/// Brings a start and a goal together, one cell at a time.
///
/// The goal moves too: where it has a blank that the open cells cannot spare, it draws a token
/// out to that cell. The solution ends with those moves in reverse.
pub(super) struct Placer<'a> {
    start: Yard<'a>,
    goal: Yard<'a>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(start: Yard<'a>, goal: Yard<'a>) -> Self {
        Self { start, goal }
    }

    /// Solves a component that has a junction.
    pub(super) fn solve(&mut self, cells: &[Cell], blanks: usize) -> Result<Vec<Move>, Error> {
        match self.unite(cells, blanks) {
            Ok(()) => {}
            Err(Stop::Limit(error)) => return Err(error),
            Err(Stop::Blocked) => unreachable!("tokens of one orbit can trade places"),
        }
        let mut moves = mem::take(&mut self.start.moves);
        moves.extend(self.goal.moves.drain(..).rev().map(Move::inverse));
        Ok(moves)
    }

    fn unite(&mut self, cells: &[Cell], mut blanks: usize) -> Result<(), Stop> {
        let order = self.outside_in(cells);
        let mut tokens = cells.len() - blanks;
        let share = blanks as f64 / cells.len() as f64;
        for &cell in &order {
            // Tokens travel more freely among blanks. So one is given up only if they outnumber the
            // tokens, or if it costs no move and they keep half their share of the open cells.
            let is_plentiful =
                blanks > FEW && 2.0 * blanks as f64 > share * (blanks + tokens) as f64;
            let is_spare = tokens == 0 || blanks > tokens + 2;
            if self.goal.is_blank(cell) && (is_spare || is_plentiful && self.start.is_blank(cell)) {
                self.vacate(cell)?;
                blanks -= 1;
            } else {
                self.goal.occupy(cell)?;
                self.fill(cell, blanks)?;
                tokens -= 1;
            }
            (self.start.is_open[cell], self.goal.is_open[cell]) = (false, false);
        }
        // The blanks now agree, so each orbit has the same cells on both sides.
        for &cell in &order {
            let (goal, wanted) = (&self.goal.tokens, self.goal.tokens[cell]);
            if self.start.tokens[cell] != wanted {
                let is_stray = |at: Cell, token| token == wanted && goal[at] != wanted;
                let stray = self.start.path([cell], &[], Reach::Everywhere, is_stray)?[0];
                self.start.exchange(stray, cell)?;
            }
        }
        Ok(())
    }

    /// The cells, farthest from the component's middle first, so that the rest stay connected.
    fn outside_in(&mut self, cells: &[Cell]) -> Vec<Cell> {
        let Yard { board, route, .. } = &mut self.start;
        let mut sweep = |source| {
            route.find(board, [source], |_| true, |_| false);
            let far = route.visited()[cells.len() - 1];
            std::iter::successors(Some(far), |&cell| route.nearer(board, cell).next()).collect()
        };
        let radius: Vec<_> = sweep(cells[0]);
        let diameter: Vec<_> = sweep(radius[0]);
        let is_junction = |cell| board.neighbours(cell).len() > 2;
        let middle = diameter[diameter.len() / 2];
        let middle = route.spread(board, [middle], |_| true, is_junction);
        route.find(board, [middle], |_| true, |_| false);
        route.visited().iter().rev().copied().collect()
    }

    /// Empties a cell. Its token heads for its goal, or the advancing edge would herd it inwards.
    fn vacate(&mut self, cell: Cell) -> Result<(), Stop> {
        let (goal, token) = (&self.goal.tokens, self.start.tokens[cell]);
        if token != BLANK {
            self.start.attempt(|yard| {
                let is_home = |at: Cell, there| goal[at] == token && there != token;
                let home = yard.path([cell], &[], Reach::Open, is_home)?[0];
                yard.carry(home, |at, _| at == cell)
            })?;
        }
        self.start.clear([cell], &[], None, Reach::Open).map(drop)
    }

    /// Puts the goal's token on a cell or, failing that, any token.
    fn fill(&mut self, cell: Cell, blanks: usize) -> Result<(), Stop> {
        let wanted = self.goal.tokens[cell];
        if self.start.tokens[cell] == wanted {
            return Ok(());
        }
        let mut dead_end = self.start.dead_end(cell, blanks);
        let deepest = dead_end.iter().find(|&&cell| !self.start.is_blank(cell));
        if deepest.is_some_and(|&cell| self.start.tokens[cell] == wanted) {
            dead_end = vec![cell];
        }
        // A token would push others into a dead end ahead of it, so that is emptied first.
        let (&mouth, inside) = dead_end.split_last().expect("it begins with the cell");
        let way_in: Vec<_> = dead_end.iter().rev().copied().collect();
        self.start.attempt(|yard| {
            for &cell in inside {
                yard.clear([cell], &[], None, Reach::Open)?;
                yard.is_open[cell] = false;
            }
            yard.carry(mouth, |_, token| token == wanted)?;
            yard.slide_along(&way_in);
            Ok(())
        })?;
        for &cell in inside {
            self.start.is_open[cell] = true;
        }
        self.start.occupy(cell)
    }
}

impl Yard<'_> {
    /// Brings the nearest token to a cell, unless one is there.
    fn occupy(&mut self, cell: Cell) -> Result<(), Stop> {
        let path = self.path([cell], &[], Reach::Open, |_, token| token != BLANK)?;
        self.slide_along(&path);
        Ok(())
    }

    /// The open cells from `cell` to the first that offers a choice of ways, or the first `most`.
    fn dead_end(&self, cell: Cell, most: usize) -> Vec<Cell> {
        let mut cells = vec![cell];
        while cells.len() < most {
            let (last, behind) = (cells[cells.len() - 1], cells[cells.len().saturating_sub(2)]);
            let neighbours = self.board.neighbours(last).iter();
            let mut ways = neighbours.filter(|&&next| self.is_open[next] && next != behind);
            match (ways.next(), ways.next()) {
                (Some(&only), None) => cells.push(only),
                _ => break,
            }
        }
        cells
    }

    /// Takes the nearest token that `is_wanted` to `target`, by a shortest path over open cells.
    /// At each step it goes to the side where a blank is nearest.
    fn carry(&mut self, target: Cell, is_wanted: impl Fn(Cell, Token) -> bool) -> Result<(), Stop> {
        let Self { board, route, tokens, is_open, .. } = self;
        let found = route.find(board, [target], |at| is_open[at], |at| is_wanted(at, tokens[at]));
        let mut place = found.ok_or(Stop::Blocked)?;
        let mut ahead = Vec::new();
        while place != target {
            ahead.clear();
            ahead.extend(self.route.nearer(self.board, place));
            let clear =
                |yard: &mut Self| yard.clear(ahead.iter().copied(), &[place], None, Reach::Open);
            if let Some(next) = self.attempt(clear)? {
                self.slide(place, next);
                place = next;
                continue;
            }
            // No blank lies ahead. One pass may be all that it takes, but where passes are dear,
            // a single exchange with the token on the target is the cheaper way.
            let before = self.moves.len();
            self.exchange(place, ahead[0])?;
            place = ahead[0];
            if self.moves.len() - before > DEAR && place != target && !self.is_blank(target) {
                return self.exchange(place, target);
            }
        }
        Ok(())
    }
}
