//! The order in which cells are retired: an ear decomposition, read backwards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use puzzle_graph::{Meter, Reason};

use crate::board::CellBfs;
use crate::{Board, Cell};

/// A path of cells that joins two different cells of a biconnected rest.
///
/// Unless it is a single cell, it has no other edge to itself or to the rest.
#[derive(Clone, Debug)]
pub(super) struct Ear {
    /// The neighbour of the first cell in the rest.
    pub(super) entry: Cell,
    pub(super) cells: Vec<Cell>,
    /// The neighbour of the last cell in the rest.
    pub(super) exit: Cell,
    /// The rest is bipartite and the ear closes an odd cycle: the last chance to mend parity.
    pub(super) is_odd: bool,
}

/// Builds up a biconnected board from an edge at `centre`, the nearest cells first. The first
/// ear closes a cycle with that edge.
pub(super) fn decompose(
    board: &Board,
    centre: Cell,
    meter: &mut Meter,
) -> Result<Vec<Ear>, Reason> {
    let distances = board.distances_within([centre], meter)?;
    let mut growth = Growth {
        board,
        colours: vec![None; board.cell_count()],
        is_bipartite: true,
        bfs: CellBfs::new(board),
    };
    let second = board.neighbours(centre)[0];
    (growth.colours[centre], growth.colours[second]) = (Some(false), Some(true));

    let around = |cell| board.neighbours(cell).iter().map(|&next| Reverse((distances[next], next)));
    let mut frontier: BinaryHeap<_> = around(centre).chain(around(second)).collect();
    let mut ears = Vec::new();
    while let Some(Reverse((_, cell))) = frontier.pop() {
        while growth.colours[cell].is_none() {
            meter.tick()?;
            let ear = growth.ear_near(cell, meter)?;
            frontier.extend(ear.cells.iter().flat_map(|&cell| around(cell)));
            ears.push(growth.attach(ear));
        }
    }
    Ok(ears)
}

struct Growth<'a> {
    board: &'a Board,
    /// `None` outside the piece built so far. Neighbours differ for as long as it is bipartite.
    colours: Vec<Option<bool>>,
    is_bipartite: bool,
    bfs: CellBfs,
}

impl Growth<'_> {
    /// A shortest way from `first`, which touches the piece, back to another of its cells.
    fn ear_near(&mut self, first: Cell, meter: &mut Meter) -> Result<Ear, Reason> {
        let Self { board, colours, bfs, .. } = self;
        let links = |cell| board.neighbours(cell).iter().copied().filter(|&c| colours[c].is_some());
        let entry = links(first).next().expect("the frontier touches the piece");
        let exit_of = |cell| links(cell).find(|&link| link != entry);
        let is_outside = |cell: Cell| colours[cell].is_none();
        let last = bfs.find_within(board, [first], is_outside, |c| exit_of(c).is_some(), meter)?;
        let last = last.expect("the board is biconnected");
        let exit = exit_of(last).expect("the search ended at an exit");

        // Where one cell makes an ear by itself, links of both colours show an odd cycle.
        let others = links(last).filter(|&link| link != exit);
        if let Some(entry) = others.max_by_key(|&link| colours[link] != colours[exit]) {
            return Ok(Ear { entry, cells: vec![last], exit, is_odd: false });
        }
        let mut cells: Vec<Cell> = successors(Some(last), |&cell| {
            bfs.nearer(board, cell).next().filter(|_| !board.has_edge(cell, entry))
        })
        .collect();
        cells.reverse();
        Ok(Ear { entry, cells, exit, is_odd: false })
    }

    fn attach(&mut self, mut ear: Ear) -> Ear {
        let mut colour = self.colours[ear.entry];
        for &cell in &ear.cells {
            colour = colour.map(|previous| !previous);
            self.colours[cell] = colour;
        }
        ear.is_odd = self.is_bipartite && colour == self.colours[ear.exit];
        self.is_bipartite &= !ear.is_odd;
        ear
    }
}
