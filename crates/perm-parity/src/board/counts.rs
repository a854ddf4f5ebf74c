//! The counts of cells and edges that some lists begin with.

use super::named_edges::NamedEdges;
use super::{Board, BoardFile, Format};
use crate::{Error, Warning};

/// The first entries of a numbered list, read as counts.
pub(super) struct Counts {
    line: usize,
    /// How many entries they take.
    entries: usize,
    cells: u32,
    edges: Option<u32>,
    /// The least and the greatest name below them.
    names: Option<(u32, u32)>,
}

impl Counts {
    /// `top` has the line and the number of fields of the first two entries.
    pub(super) fn new(top: &[(usize, usize)], list: &mut NamedEdges) -> Option<Self> {
        let pairs = list.number_by_names().then_some(&list.pairs)?;
        let (entries, edges) = match top {
            [(_, 1), (_, 1)] => (2, Some(pairs[1][0])),
            [(_, 1), ..] => (1, None),
            [(_, 2), ..] => (1, Some(pairs[0][1])),
            _ => return None,
        };
        let names = pairs[entries..].as_flattened().iter().copied();
        let names = names.clone().min().zip(names.max());
        Some(Self { line: top[0].0, entries, cells: pairs[0][0], edges, names })
    }

    /// Cells count from 1 unless one is 0.
    fn first_cell(&self) -> u32 {
        self.names.map_or(1, |(least, _)| least.min(1))
    }

    fn check_cells(&self) -> Result<(), Error> {
        let found = self.names.map_or(0, |(_, most)| most + 1 - self.first_cell()) as usize;
        let declared = self.cells as usize;
        let fault = Error::Header { what: "cells", declared, found }.on_line(self.line);
        if found <= declared { Ok(()) } else { Err(fault) }
    }

    fn check_edges(&self, list: &NamedEdges) -> Result<(), Error> {
        let found = list.pairs.len() - self.entries;
        match self.edges.map(|edges| edges as usize).filter(|&declared| declared != found) {
            Some(declared) => {
                Err(Error::Header { what: "edges", declared, found }.on_line(self.line))
            }
            None => Ok(()),
        }
    }

    pub(super) fn into_file(self, mut list: NamedEdges) -> Result<BoardFile, Error> {
        self.check_cells().and_then(|()| self.check_edges(&list))?;
        list.pairs.drain(..self.entries);
        list.pairs.as_flattened_mut().iter_mut().for_each(|cell| *cell -= self.first_cell());
        let board =
            Board::from_pairs(self.cells as usize, list.pairs).map_err(|e| e.on_line(self.line))?;
        list.warnings.retain(|warning| !matches!(warning, Warning::MaybeNotWeights(_)));
        Ok(BoardFile { board, format: Format::Counted, warnings: list.warnings })
    }

    /// Takes them as counts where nothing else fits, and otherwise as cells, with a warning if
    /// counts fit too and make another board.
    pub(super) fn settle(self, list: NamedEdges, has_weights: bool) -> Result<BoardFile, Error> {
        let Some((least, most)) = self.names else { return list.into_file(Format::Edges) };
        let (has_cells, has_edges) = (self.check_cells().is_ok(), self.check_edges(&list).is_ok());
        // A plain list gives a line of its own only to a cell that has no edge.
        let may_be_lone_cells =
            least == 1 && most < self.cells && self.edges == Some(self.cells + 1);
        if has_cells && has_edges && self.entries == 2 && !may_be_lone_cells {
            return self.into_file(list);
        }
        // A line without a weight is not one of the weighted edges.
        if has_weights && self.edges.is_some() && has_cells {
            return self.into_file(list);
        }
        let [a, b] = list.pairs[0];
        let adds_edge =
            a != b && !list.pairs[1..].iter().any(|&pair| pair == [a, b] || pair == [b, a]);
        let may_be_counts = has_cells && (has_edges || self.entries == 2);
        let mut file = list.into_file(Format::Edges)?;
        if may_be_counts
            && (adds_edge || least == 0 || file.board.cell_count() != self.cells as usize)
        {
            file.warnings.push(Warning::MaybeCounts(self.line));
        }
        Ok(file)
    }
}
