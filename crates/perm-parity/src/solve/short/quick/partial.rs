//! A partial goal, by way of a whole one that meets it.

use std::collections::HashSet;

use puzzle_graph::{Budget, Limits, Meter, Reason, Search, UnitFn};

use crate::board::CellBfs;
use crate::solve::short::beam::Effort;
use crate::solve::short::detours::remove_detours;
use crate::{BLANK, Cell, Move, Position, Puzzle, Token};

/// Each token that is fetched takes a search of the board. They may visit so many cells in all.
const MOST_FETCHING: usize = 1 << 28;

/// Solves a whole goal: the puzzle, a start, and the beams' effort.
type Whole<'a> = &'a dyn Fn(&Puzzle, &Position, Effort) -> Result<Vec<Move>, Reason>;

/// The shorter of two solutions. One goes to a whole goal, which suits a goal that wants most cells.
/// The other first fetches the wanted tokens one by one, and leaves the rest where they fall.
pub(super) fn solve(
    puzzle: &Puzzle,
    start: &Position,
    effort: Effort,
    budget: &Budget,
    whole: Whole<'_>,
) -> Result<Vec<Move>, Reason> {
    let finish = |mut moves: Vec<Move>, from: &Position, effort| {
        if !puzzle.is_goal(from.tokens()) {
            let (puzzle, from) = with_whole_goal(puzzle, from, &mut budget.meter())?;
            moves.extend(whole(&puzzle, &from, effort)?);
        }
        remove_detours(start, &mut moves, budget);
        puzzle.cut_at_goal(start, &mut moves);
        Ok(moves)
    };
    let wanted = puzzle.board().cells().filter_map(|cell| puzzle.wanted(cell)).count();
    if wanted.saturating_mul(start.tokens().len()) > MOST_FETCHING {
        return finish(Vec::new(), start, effort);
    }
    let mut fetcher = Fetcher::new(puzzle, start, budget.meter());
    fetcher.fetch_all()?;
    let is_done = puzzle.is_goal(fetcher.position.tokens());
    let fetched = finish(fetcher.moves, &fetcher.position, Effort::NONE)?;
    if is_done && (effort.is_spent() || 4 * wanted < start.tokens().len()) {
        return Ok(fetched);
    }
    let direct = finish(Vec::new(), start, effort).ok();
    Ok(direct.filter(|direct| direct.len() < fetched.len()).unwrap_or(fetched))
}

/// A puzzle whose goal meets the partial one, and its start. Tokens that no cell wants are made one
/// kind, so that each may take a near place.
fn with_whole_goal(
    puzzle: &Puzzle,
    start: &Position,
    meter: &mut Meter,
) -> Result<(Puzzle, Position), Reason> {
    let goal = puzzle.completion(start, meter)?.ok_or(Reason::MaxNodes)?;
    let wanted: HashSet<_> =
        puzzle.board().cells().filter_map(|cell| puzzle.wanted(cell)).collect();
    let is_spare = |token: &Token| *token != BLANK && !wanted.contains(token);
    let spare = start.tokens().iter().copied().find(is_spare);
    let merged = |position: &Position| {
        let tokens = position.tokens().iter().map(|t| spare.filter(|_| is_spare(t)).unwrap_or(*t));
        Position::new(tokens.collect::<Vec<_>>()).expect("the blanks stay")
    };
    let whole = Puzzle::new(puzzle.board().clone(), merged(&goal)).expect("the cells stay");
    Ok((whole, merged(start)))
}

/// Brings the nearest token of the right kind to each cell in turn, as far as the way is open.
struct Fetcher<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    moves: Vec<Move>,
    is_placed: Vec<bool>,
    bfs: CellBfs,
    meter: Meter,
}

impl<'a> Fetcher<'a> {
    fn new(puzzle: &'a Puzzle, start: &Position, meter: Meter) -> Self {
        let (is_placed, bfs) = (vec![false; start.tokens().len()], CellBfs::new(puzzle.board()));
        Self { puzzle, position: start.clone(), moves: Vec::new(), is_placed, bfs, meter }
    }

    fn fetch_all(&mut self) -> Result<(), Reason> {
        let puzzle = self.puzzle;
        let wants = || puzzle.board().cells().filter_map(|cell| Some((cell, puzzle.wanted(cell)?)));
        for (cell, token) in wants().filter(|&(_, token)| token != BLANK) {
            self.is_placed[cell] = self.fetch(token, cell)?;
        }
        for (cell, _) in wants().filter(|&(_, token)| token == BLANK) {
            self.is_placed[cell] = self.clear(cell, None)?;
        }
        Ok(())
    }

    fn fetch(&mut self, token: Token, home: Cell) -> Result<bool, Reason> {
        let way = self.way(home, token, None)?;
        for pair in way.windows(2) {
            // At the end of a row, only placed tokens lead round to the last cell.
            if !self.clear(pair[1], Some(pair[0]))? && !self.turn_in(pair[0], pair[1])? {
                return Ok(false);
            }
            if self.position.tokens()[pair[1]] == BLANK {
                self.slide(pair[0], pair[1])?;
            }
        }
        Ok(!way.is_empty())
    }

    /// Brings the nearest blank to `cell`, by a way that avoids `kept`.
    fn clear(&mut self, cell: Cell, kept: Option<Cell>) -> Result<bool, Reason> {
        let way = self.way(cell, BLANK, kept)?;
        way.windows(2).try_for_each(|pair| self.slide(pair[1], pair[0]))?;
        Ok(!way.is_empty())
    }

    /// A shortest way from the nearest `token` to `cell`, or nothing.
    fn way(&mut self, cell: Cell, token: Token, kept: Option<Cell>) -> Result<Vec<Cell>, Reason> {
        let (board, tokens) = (self.puzzle.board(), self.position.tokens());
        let is_open = |cell| Some(cell) != kept && !self.is_placed[cell];
        let end = self.bfs.find_within(
            board,
            [cell],
            is_open,
            |at| tokens[at] == token,
            &mut self.meter,
        )?;
        Ok(end.map_or_else(Vec::new, |end| self.bfs.path_back(board, end).collect()))
    }

    /// Takes the token on `from` into the dead end `to` by the fewest moves on the cells near it that
    /// leave the placed tokens as they are.
    fn turn_in(&mut self, from: Cell, to: Cell) -> Result<bool, Reason> {
        const CELLS: usize = 10;
        const NODES: u64 = 1 << 17;
        let board = self.puzzle.board();
        let mut count = 1..;
        self.bfs.find(board, [to, from], |_| true, |_| count.next() == Some(CELLS));
        let cells = self.bfs.visited().to_vec();
        let Some(&door) = cells[2..].iter().find(|&&cell| !self.is_placed[cell]) else {
            return Ok(false);
        };
        if !self.clear(door, Some(from))? {
            return Ok(false);
        }
        // The token is 2, those that are placed count from 3, and all others are alike.
        let mut start = [1; CELLS];
        for (at, &cell) in cells.iter().enumerate() {
            start[at] = match at {
                _ if self.position.tokens()[cell] == BLANK => 0,
                1 => 2,
                _ if self.is_placed[cell] => at as u8 + 3,
                _ => 1,
            };
        }
        let pairs = (0..cells.len()).flat_map(|a| (0..cells.len()).map(move |b| (a, b)));
        let arcs: Vec<_> = pairs.filter(|&(a, b)| board.has_edge(cells[a], cells[b])).collect();
        let space = UnitFn::new(|state: &[u8; CELLS]| {
            let legal = arcs.iter().filter(|&&(a, b)| state[a] != 0 && state[b] == 0);
            let slid = |&(a, b)| {
                let mut next = *state;
                next.swap(a, b);
                next
            };
            legal.map(slid).collect::<Vec<_>>()
        });
        let is_done = |state: &[u8; CELLS]| {
            state[0] == 2 && state.iter().zip(start).all(|(&now, was)| was < 3 || now == was)
        };
        self.meter.tick()?;
        let report = Search::new(&space, start).limits(Limits::new().max_nodes(NODES)).bfs(is_done);
        let Some(path) = report.as_ref().ok().and_then(|report| report.solution()) else {
            return Ok(false);
        };
        for pair in path.states().windows(2) {
            let emptied =
                |a: usize, b: usize| (0..CELLS).find(|&at| pair[a][at] != 0 && pair[b][at] == 0);
            if let Some((from, to)) = emptied(0, 1).zip(emptied(1, 0)) {
                self.slide(cells[from], cells[to])?;
            }
        }
        Ok(true)
    }

    fn slide(&mut self, from: Cell, to: Cell) -> Result<(), Reason> {
        let step = Move { from, to };
        self.position.apply(self.puzzle.board(), step).expect("the way is clear");
        self.meter.push(&mut self.moves, step)
    }
}

impl Puzzle {
    /// Ends legal moves from `start` where they first meet a partial goal.
    pub(crate) fn cut_at_goal(&self, start: &Position, moves: &mut Vec<Move>) {
        if !self.is_partial() {
            return;
        }
        let mut tokens = start.tokens().to_vec();
        let is_wrong =
            |tokens: &[Token], cell| self.wanted(cell).is_some_and(|t| t != tokens[cell]);
        let mut wrong = self.board().cells().filter(|&cell| is_wrong(&tokens, cell)).count();
        let needed = moves.iter().take_while(|&&Move { from, to }| {
            let was_wrong = wrong > 0;
            wrong -= usize::from(is_wrong(&tokens, from)) + usize::from(is_wrong(&tokens, to));
            tokens.swap(from.index(), to.index());
            wrong += usize::from(is_wrong(&tokens, from)) + usize::from(is_wrong(&tokens, to));
            was_wrong
        });
        moves.truncate(needed.count());
    }
}
