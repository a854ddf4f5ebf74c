//! A component with one blank. Each block keeps its own tokens, and is solved by itself.

use puzzle_graph::Reason;

use super::part::{Part, Walk, downhill, moves_along};
use super::route::Route;
use crate::board::Subgraphs;
use crate::solvability::blocks::{Block, Blocks};
use crate::{Board, Cell};

/// Solves the components of these blanks, each of which is alone in its own. `homes` gives the
/// cell on which the token or blank on each cell must end.
pub(super) fn solve(
    board: &Board,
    homes: &[Cell],
    blanks: &[Cell],
    route: &mut Route,
) -> Result<(), Reason> {
    let roots = || blanks.iter().map(|&blank| homes[blank]);
    let blocks = Blocks::new_within(board, roots(), |_| true, &mut route.meter)?;
    let mut blocks: Vec<Option<Block>> = blocks.iter().map(Some).collect();
    let mut owners = vec![None; board.cell_count()];
    for (index, block) in blocks.iter().flatten().enumerate() {
        block.cells.iter().for_each(|&cell| owners[cell] = Some(index as u32));
    }
    let mut subgraphs = Subgraphs::new(board);
    let mut solve_block = |block: Block, blank, route: &mut Route| {
        // In the board's own order, which keeps neighbours near each other in memory.
        let mut cells = block.cells.to_vec();
        if cells.len() > board.cell_count() / 16 {
            let owner = owners[cells[0]];
            cells = board.cells().filter(|&cell| owners[cell] == owner).collect();
        } else {
            cells.sort_unstable();
        }
        let home = |cell| homes[cell];
        let part = Part::cut(&mut subgraphs, block.head, cells, blank, home, &mut route.meter)?;
        route.add_block(part)
    };

    // The blocks on a blank's way home are solved in passing.
    for &(mut blank) in blanks {
        while let Some(block) = owners[blank].and_then(|owner| blocks[owner as usize].take()) {
            solve_block(block, blank, route)?;
            blank = block.head;
        }
    }

    // The rest are visited along a tree, in which a walk that comes back changes nothing.
    let tree = Tree { board, depths: board.distances_within(roots(), &mut route.meter)? };
    let mut blank = None;
    for block in blocks.into_iter().flatten() {
        if block.cells.iter().any(|&cell| homes[cell] != cell) {
            tree.travel(blank, Some(block.head), route)?;
            solve_block(block, block.head, route)?;
            blank = Some(block.head);
        }
    }
    tree.travel(blank, None, route)
}

/// The shortest paths from the blanks' homes.
struct Tree<'a> {
    board: &'a Board,
    depths: Vec<u32>,
}

impl Tree<'_> {
    /// Takes a blank from one cell to another, or if they are in different components, the first
    /// blank home and the second out. `None` stands for home.
    fn travel(
        &self,
        mut from: Option<Cell>,
        mut to: Option<Cell>,
        route: &mut Route,
    ) -> Result<(), Reason> {
        let (mut up, mut down) = (Walk::new(), Walk::new());
        let depth = |cell: Option<Cell>| cell.map(|cell| self.depths[cell]);
        while from != to {
            let (end, path) =
                if depth(from) > depth(to) { (&mut from, &mut up) } else { (&mut to, &mut down) };
            path.extend(*end);
            *end = end.and_then(|cell| downhill(self.board, &self.depths, cell));
        }
        up.extend(from);
        down.extend(to);
        down.reverse();
        [up, down]
            .iter()
            .filter_map(|path| path.split_first())
            .try_for_each(|(&start, walk)| route.add(moves_along(start, walk.iter().copied())))
    }
}
