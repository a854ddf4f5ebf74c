//! Filling a component from the outside in.

use puzzle_graph::Reason;

use super::state::{PebbleState, Reach, Stop};
use crate::solve::short::landmarks::Landmarks;
use crate::{BLANK, Cell, Move, Token};

/// An exchange of neighbours that takes more moves than this had to travel to its fork.
const LONG_EXCHANGE: usize = 100;
/// So few blanks are all needed for getting through corridors.
const FEW_BLANKS: usize = 16;
/// Landmarks take nine searches of the whole board, which fewer or shorter paths do not repay.
const LEAST_GUIDED_TOKENS: usize = 8;
const LEAST_GUIDED_CELLS: usize = 1 << 12;

/// Brings a start and a goal together, one cell at a time.
///
/// The goal moves too: where it has a blank that the open cells cannot spare, it draws a token
/// out to that cell. The solution ends with those moves in reverse.
pub(super) struct Placer<'a> {
    start: PebbleState<'a>,
    goal: PebbleState<'a>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(start: PebbleState<'a>, goal: PebbleState<'a>) -> Self {
        Self { start, goal }
    }

    /// Solves a component that has a junction.
    pub(super) fn solve(&mut self, cells: &[Cell], blanks: usize) -> Result<Vec<Move>, Reason> {
        match self.unite(cells, blanks) {
            Ok(()) => {}
            Err(Stop::Limit(reason)) => return Err(reason),
            Err(Stop::Blocked) => unreachable!("tokens of one orbit can trade places"),
        }
        let mut moves = self.start.take_moves();
        moves.extend(self.goal.take_moves().into_iter().rev().map(Move::inverse));
        Ok(moves)
    }

    fn unite(&mut self, cells: &[Cell], mut blanks: usize) -> Result<(), Stop> {
        let order = self.outside_in(cells)?;
        let mut tokens = cells.len() - blanks;
        let PebbleState { board, landmarks, meter, .. } = &mut self.start;
        // Among many tokens, the choice between equally short paths saves more than A* does.
        let is_guided = (LEAST_GUIDED_TOKENS..blanks / 8).contains(&tokens)
            && cells.len() >= LEAST_GUIDED_CELLS.max(board.cell_count() / 16);
        *landmarks = None;
        if is_guided {
            meter.claim(board.cell_count() * Landmarks::BYTES_PER_CELL)?;
            *landmarks = Some(Landmarks::new(board, cells[0], cells, meter)?);
        }
        let share = blanks as f64 / cells.len() as f64;
        for &cell in &order {
            // Tokens travel more freely among blanks. So one is given up only if they outnumber the
            // tokens, or if it costs no move and they keep half their share of the open cells.
            let is_plentiful =
                blanks > FEW_BLANKS && 2.0 * blanks as f64 > share * (blanks + tokens) as f64;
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
    fn outside_in(&mut self, cells: &[Cell]) -> Result<Vec<Cell>, Reason> {
        let PebbleState { board, route, meter, .. } = &mut self.start;
        let mut sweep = |source| -> Result<Vec<Cell>, Reason> {
            route.find_within(board, [source], |_| true, |_| false, meter)?;
            Ok(route.path_back(board, route.visited()[cells.len() - 1]).collect())
        };
        let radius = sweep(cells[0])?;
        let diameter = sweep(radius[0])?;
        let is_junction = |cell| board.neighbours(cell).len() > 2;
        let middle = diameter[diameter.len() / 2];
        let middle = route.find_within(board, [middle], |_| true, is_junction, meter)?;
        route.find_within(board, middle, |_| true, |_| false, meter)?;
        Ok(route.visited().iter().rev().copied().collect())
    }

    /// Empties a cell. Its token heads for its goal, or the advancing edge would herd it inwards.
    fn vacate(&mut self, cell: Cell) -> Result<(), Stop> {
        let (goal, token) = (&self.goal.tokens, self.start.tokens[cell]);
        if token == BLANK {
            return Ok(self.start.meter.tick()?);
        }
        let only_home = self.goal.place_of(token);
        self.start.attempt(|state| {
            let is_home = |at: Cell, there| goal[at] == token && there != token;
            let home = match only_home {
                Some(home) => home,
                None => state.path([cell], &[], Reach::Open, is_home)?[0],
            };
            state.carry(home, token, Some(cell))
        })?;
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
        self.start.attempt(|state| {
            for &cell in inside {
                state.clear([cell], &[], None, Reach::Open)?;
                state.is_open[cell] = false;
            }
            state.carry(mouth, wanted, state.place_of(wanted))?;
            state.slide_along(&way_in);
            Ok(())
        })?;
        for &cell in inside {
            self.start.is_open[cell] = true;
        }
        self.start.occupy(cell)
    }
}

impl PebbleState<'_> {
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

    /// Takes the `token` on `place`, or else the nearest such token, to `target` by a shortest path
    /// over open cells. Where there are several, each step goes to the side where a blank is nearest.
    fn carry(&mut self, target: Cell, token: Token, place: Option<Cell>) -> Result<(), Stop> {
        if !place.iter().chain([&target]).all(|&cell| self.is_open[cell]) {
            return Err(Stop::Blocked);
        }
        let path = place.map_or(Ok(None), |place| self.direct_path(place, target))?;
        let mut path = path.map(Vec::into_iter);
        let Self { board, route, tokens, is_open, meter, .. } = self;
        let is_wanted = |at| place.map_or(tokens[at] == token, |place| place == at);
        let found = match &mut path {
            Some(path) => path.next(),
            None => route.find_within(board, [target], |at| is_open[at], is_wanted, meter)?,
        };
        let mut place = found.ok_or(Stop::Blocked)?;
        let mut ahead = Vec::new();
        while place != target {
            ahead.clear();
            match &mut path {
                Some(path) => ahead.extend(path.next()),
                None => ahead.extend(self.route.nearer(self.board, place)),
            }
            let clear =
                |state: &mut Self| state.clear(ahead.iter().copied(), &[place], None, Reach::Open);
            if let Some(next) = self.attempt(clear)? {
                self.slide(place, next);
                place = next;
                continue;
            }
            // No blank lies ahead. One pass may be all that it takes, but where passes are long,
            // a single exchange with the token on the target is the cheaper way.
            let before = self.moves.len();
            self.exchange(place, ahead[0])?;
            place = ahead[0];
            if self.moves.len() - before > LONG_EXCHANGE
                && place != target
                && !self.is_blank(target)
            {
                return self.exchange(place, target);
            }
        }
        Ok(())
    }
}
