//! The picture for `--picture`: a tree of pipes that covers the goal's tokens.

use perm_parity::{BLANK, Board, Cell, Position, Puzzle, Token};
use ratatui::style::Color;

use crate::slide::draw::layout::{Layout, between};

/// The ways out of a square, as rows and columns: up, right, down, left.
pub(super) const WAYS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// The water cools on its way from the source.
const COLOURS: [Color; 4] =
    [Color::Indexed(203), Color::Indexed(221), Color::Indexed(114), Color::Indexed(75)];

/// A piece of pipe. Its token is its looks, so pieces that look alike are interchangeable.
#[derive(Clone, Copy)]
pub(super) struct Piece(pub(super) Token);

impl Piece {
    fn new(openings: u32, colour: usize) -> Self {
        Self(1 + openings + 16 * colour as u32)
    }

    fn openings(self) -> usize {
        (self.0 as usize - 1) % 16
    }

    /// Whether the pipe leaves by this one of [`WAYS`].
    pub(super) fn opens(self, way: usize) -> bool {
        self.openings() >> way & 1 == 1
    }

    pub(super) fn colour(self) -> Color {
        COLOURS[(self.0 as usize - 1) / 16]
    }

    /// What stands in the piece's middle. A pipe ends in a valve.
    pub(super) fn joint(self) -> char {
        ['◉', '◉', '◉', '╚', '◉', '║', '╔', '╠', '◉', '╝', '═', '╩', '╗', '╣', '╦', '╬']
            [self.openings()]
    }
}

/// The puzzle and start with each token replaced by the piece that lies on its goal cell.
pub(super) fn painted(
    puzzle: &Puzzle,
    start: &Position,
    layout: &Layout,
) -> anyhow::Result<(Puzzle, Position)> {
    anyhow::ensure!(puzzle.has_distinct_tokens(), "--picture needs a goal without repeated tokens");
    let pieces = pieces(puzzle, layout);
    let by_token: std::collections::HashMap<_, _> =
        puzzle.goal().tokens().iter().zip(&pieces).collect();
    let start: Vec<_> = start.tokens().iter().map(|token| *by_token[token]).collect();
    Ok((Puzzle::new(puzzle.board().clone(), Position::new(pieces)?)?, Position::new(start)?))
}

/// The cells that a pipe can lead to from `cell`, each with its way.
fn adjoining(board: &Board, layout: &Layout, cell: Cell) -> Vec<(usize, Cell)> {
    if let Some((row, col)) = board.coordinates(cell) {
        let beside = |(down, right)| {
            board.cell_at(row.checked_add_signed(down)?, col.checked_add_signed(right)?)
        };
        return (0..).zip(WAYS).filter_map(|(way, step)| Some((way, beside(step)?))).collect();
    }
    let way = |other: Cell| match between(layout.spots[cell], layout.spots[other]) {
        [x, y] if x.abs() > y.abs() => 1 + 2 * usize::from(x < 0.0),
        [_, y] => 2 * usize::from(y > 0.0),
    };
    // A hub has only four sides, and its neighbours are listed again at each return to it.
    board.neighbours(cell).iter().take(16).map(|&other| (way(other), other)).collect()
}

/// The goal's pieces. The tree mostly grows from its newest tip, for long runs, and at times from
/// an older one, for branches. A board always gets the same picture.
fn pieces(puzzle: &Puzzle, layout: &Layout) -> Vec<Token> {
    let (board, goal) = (puzzle.board(), puzzle.goal().tokens());
    let mut openings = vec![0; goal.len()];
    let mut depths: Vec<Option<usize>> = vec![None; goal.len()];
    let mut state = 1_u64;
    let mut pick = |choices: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % choices
    };
    for source in board.cells() {
        if goal[source] == BLANK || depths[source].is_some() {
            continue;
        }
        depths[source] = Some(0);
        let mut tips = vec![source];
        while !tips.is_empty() {
            let at = if pick(4) == 0 { pick(tips.len()) } else { tips.len() - 1 };
            let tip = tips[at];
            let mut dry = adjoining(board, layout, tip);
            dry.retain(|&(_, cell)| goal[cell] != BLANK && depths[cell].is_none());
            if dry.is_empty() {
                tips.swap_remove(at);
                continue;
            }
            let (way, cell) = dry[pick(dry.len())];
            openings[tip] |= 1 << way;
            openings[cell] |= 1 << ((way + 2) % 4);
            depths[cell] = depths[tip].map(|depth| depth + 1);
            tips.push(cell);
        }
    }
    let deepest = depths.iter().flatten().max().map_or(1, |depth| depth + 1);
    let piece = |(openings, depth): (u32, &Option<usize>)| {
        depth.map_or(BLANK, |depth| Piece::new(openings, depth * COLOURS.len() / deepest).0)
    };
    openings.into_iter().zip(&depths).map(piece).collect()
}

#[cfg(test)]
mod tests {
    use perm_parity::Goal;

    use super::*;

    #[test]
    fn the_goal_is_one_tree_without_a_leak() {
        for board in [Board::manda(), Board::rectangle(4, 4).unwrap(), Board::walls()] {
            let layout = Layout::new(&board).unwrap();
            let pieces = pieces(&Puzzle::with_goal(board.clone(), Goal::Last).unwrap(), &layout);
            let opens = |cell: Cell, way| pieces[cell] != BLANK && Piece(pieces[cell]).opens(way);
            let mut ends = 0;
            for (cell, way) in board.cells().flat_map(|cell| (0..4).map(move |way| (cell, way))) {
                let met = |&(to, other): &(usize, Cell)| to == way && opens(other, (way + 2) % 4);
                assert_eq!(opens(cell, way), adjoining(&board, &layout, cell).iter().any(met));
                ends += usize::from(opens(cell, way));
            }
            assert_eq!(ends / 2, board.cell_count() - 2);
        }
    }
}
