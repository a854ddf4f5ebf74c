//! Boards written as plain lists: of edges, of edges under their counts, or of neighbours.

use std::collections::HashSet;

use super::fields::{Fields, MARK, Row, WEIGHT};
use super::names::{FIRST_WORD, push_edge};
use crate::Board;
use crate::read::readings::agree;
use crate::read::{BoardFormat, Choice, Error, ErrorKind, Item, Unit, text};
use crate::words::excerpt;

/// The most rows of a title.
const MAX_TITLE: usize = 20;

pub(super) struct Reading {
    pub(super) board: Board,
    pub(super) format: BoardFormat,
    pub(super) has_loop: bool,
    choice: Choice,
}

pub(super) fn read(text: &str, format: Option<BoardFormat>) -> Result<Reading, Error> {
    let mut fields = Fields::new(text)?;
    fields.split_lone_names()?;
    let lists = Lists { fields: &fields, is_named: format.is_some() };
    let (rows, (sure, most)) = (&fields.rows[..], lists.title(&fields.rows));
    match format {
        Some(BoardFormat::Counted) => return lists.counted(&rows[sure..]).ok_or(Item::Counts)?,
        Some(BoardFormat::Adjacency) => return lists.adjacency(&rows[sure..]),
        Some(_) => return lists.edges(rows),
        None => {}
    }
    // Names over three columns say that one of them is something else, and not which.
    if let [.., header] = &rows[..sure]
        && header.delimiter != b' '
        && fields.of(header).len() == 3
        && fields.of(&rows[sure]).len() == 3
    {
        return Err(fields.is_not(header, Item::EndColumns));
    }
    let mut readings = lists.all(&rows[sure..]);
    for title in sure + 1..=most {
        let choice = Choice::Title(fields.line_number(&rows[title - 1]));
        let all = lists.all(&rows[title..]).into_iter().flatten();
        readings.extend(all.map(|reading| Ok(Reading { choice, ..reading })));
    }
    let size = |Reading { board, .. }: &Reading| (board.cell_count(), board.edge_count());
    let sizes: HashSet<_> = readings.iter().flatten().map(size).collect();
    let describe = |reading: &Reading| {
        let (cells, edges) = size(reading);
        let mut shown = format!("{cells} cells and {edges} edges");
        if sizes.len() == 1 {
            let list = reading.board.to_string().replace('\n', ", ");
            shown = format!("{shown}, as `{}`", excerpt(&list));
        }
        (shown, reading.choice)
    };
    agree(readings, |a, b| a.board == b.board, describe).ok_or(Item::Board)?
}

fn may_be_connected(board: &Board) -> bool {
    board.edge_count() + 1 >= board.cell_count()
}

struct Lists<'a> {
    fields: &'a Fields<'a>,
    /// The format was named, so it is taken at its word.
    is_named: bool,
}

impl Lists<'_> {
    fn is_number(&self, id: u32) -> bool {
        self.fields.names.number(id).is_some()
    }

    /// How many rows at the top are surely a title, and how many may be. A title has words that no
    /// row below it has, and is sure to be one above numbered cells, if it cannot join any.
    fn title(&self, rows: &[Row]) -> (usize, usize) {
        let ends = |row| self.fields.of(row).iter().copied().take(2);
        let has_word = |row| ends(row).any(|id| !self.is_number(id));
        let has_number = |row| ends(row).any(|id| self.is_number(id));
        let top = &rows[..rows.len().saturating_sub(1).min(MAX_TITLE)];
        let prose = top.iter().take_while(|row| has_word(row)).count();
        let is_numbered = !rows[prose..].iter().any(has_word);
        // pandas numbers the columns that have no names.
        if top.first().is_some_and(|row| self.fields.of(row) == [0, 1])
            && !rows[1..].iter().any(has_number)
        {
            return (1, 1);
        }
        // Numbers above cells that all have names may count them.
        let counts = top.iter().take(2).take_while(|row| !has_word(row)).count();
        if counts > 0 && !rows[counts..].iter().any(has_number) {
            return (0, counts);
        }
        let is_word = |&id: &u32| {
            self.fields.names.word(id).is_some_and(|word| word.contains(text::is_letter))
        };
        let stands_apart = |&(at, row): &(usize, &Row)| {
            let words: HashSet<_> = self.fields.of(row).iter().copied().filter(is_word).collect();
            let others = rows[..at].iter().chain(&rows[at + 1..]);
            let is_shared = others.flat_map(ends).any(|id| id >= FIRST_WORD && words.contains(&id));
            !words.is_empty() && !is_shared
        };
        let apart = top[..prose].iter().enumerate().take_while(stands_apart).count();
        let is_weighted =
            |row| matches!(*self.fields.of(row), [_, _, w] if w == WEIGHT || self.is_number(w));
        if is_numbered {
            let may_join =
                |row| has_number(row) && (self.fields.of(row).len() == 2 || is_weighted(row));
            let is_sure = apart == prose && !top[..prose].iter().any(may_join)
                || self.edges(&top[..prose]).is_err()
                    && !top[..prose].iter().all(|row| row.has_colon);
            return (if is_sure { prose } else { 0 }, prose);
        }
        // Where most rows stand apart, that is how this graph is.
        let apart = if 2 * apart > rows.len() { 0 } else { apart };
        (0, top[..apart].iter().take_while(|row| !is_weighted(row)).count())
    }

    /// The readings of rows that have no title, with the likeliest fault first.
    fn all(&self, rows: &[Row]) -> Vec<Result<Reading, Error>> {
        let lone = |at: usize| match *self.fields.of(rows.get(at)?) {
            [number] if number < FIRST_WORD => Some(number as usize),
            _ => None,
        };
        let counted =
            self.counted(rows).filter(|_| rows.len() > 1 + usize::from(lone(1).is_some()));
        let mut readings = self.uncounted(rows);
        match (lone(0), lone(1), counted) {
            // Two counts on lines of their own, unless they are the last cells and have no edges.
            (Some(cells), Some(edges), Some(counted)) => {
                let is_plain = |plain: &Reading| plain.board.cell_count() == edges;
                readings.retain(|plain| {
                    edges == cells + 1
                        && plain.as_ref().is_ok_and(is_plain)
                        && !self.names(&rows[2..], cells)
                });
                readings.push(counted);
            }
            (Some(count), None, counted) if rows.len() > 1 => {
                // A count of the edges, or of what lists of neighbours hold, is no more than a title.
                let choice = Choice::Title(self.fields.line_number(&rows[0]));
                let is_counted = |Reading { board, format, .. }: &Reading| {
                    board.edge_count() == count
                        || *format == BoardFormat::Adjacency && board.cell_count() == count
                };
                let below = self.uncounted(&rows[1..]).into_iter().flatten().filter(is_counted);
                let mut below: Vec<_> =
                    below.map(|reading| Ok(Reading { choice, ..reading })).collect();
                let is_agreed = |counted: &Result<Reading, _>| {
                    below.iter().flatten().all(|other: &Reading| {
                        counted.as_ref().is_ok_and(|counted| counted.board == other.board)
                    })
                };
                readings.extend(counted.filter(is_agreed));
                readings.append(&mut below);
            }
            // As an edge, `4 4` would be a loop, so its count is taken at its word.
            (.., Some(counted)) if matches!(self.fields.of(&rows[0]), [a, b] if a == b) => {
                readings.retain(|_| counted.is_ok());
                readings.insert(0, counted);
            }
            (.., Some(miscounted @ Err(_))) => readings.insert(0, miscounted),
            (.., counted) => readings.extend(counted),
        }
        readings
    }

    /// Whether the rows name this cell, or the cell 0.
    fn names(&self, rows: &[Row], cell: usize) -> bool {
        rows.iter()
            .flat_map(|row| self.fields.of(row).iter().take(2))
            .any(|&id| id == 0 || id as usize == cell)
    }

    fn uncounted(&self, rows: &[Row]) -> Vec<Result<Reading, Error>> {
        // Three rows of three bits would pass for edges with weights.
        let is_bits = |row| matches!(self.fields.of(row), [0 | 1, 0 | 1, 0 | 1]);
        if rows.len() == 3 && rows.iter().all(is_bits) {
            return vec![Err(self.fields.is_not(&rows[0], Item::Edge))];
        }
        let mut readings = vec![self.edges(rows)];
        if rows.iter().any(|row| row.has_colon || self.fields.of(row).len() > 2) {
            readings.push(self.adjacency(rows));
            let numbered = readings[0].as_ref().ok().and_then(|edges| self.numbered(rows, edges));
            readings.extend(numbered.map(Ok));
        }
        readings
    }

    fn reading(&self, pairs: Vec<[u32; 2]>, format: BoardFormat) -> Result<Reading, Error> {
        let board = self.fields.names.board(pairs, self.is_named)?;
        Ok(Reading { board, format, has_loop: false, choice: Choice::Board(format) })
    }

    /// An edge or a lone cell on each row. If the first edge has a whole number as its weight, all
    /// rows have one: a list of neighbours has such rows among others.
    fn pairs(&self, rows: &[Row]) -> Result<Vec<[u32; 2]>, Error> {
        let first = rows.iter().find(|row| self.fields.of(row).len() > 1);
        let weight = first.and_then(|row| self.fields.of(row).get(2).copied());
        let is_weight = |id| id == WEIGHT || self.is_number(id);
        let mut pairs = Vec::with_capacity(rows.len());
        for row in rows {
            let ids = self.fields.of(row);
            let pair = [ids[0], ids[ids.len().min(2) - 1]];
            let has_fields = match *ids {
                [_] | [_, _] => weight.is_none_or(|id| id == WEIGHT),
                [_, _, own] => weight.is_some() && is_weight(own),
                _ => false,
            };
            // With another delimiter, `the hall` may be one cell or two.
            let is_alike = ids.len() == 1
                || first.is_some_and(|first| first.delimiter == row.delimiter)
                || pair.iter().all(|&id| id < FIRST_WORD);
            if pair.contains(&MARK) || row.has_colon || !(self.is_named || has_fields && is_alike) {
                return Err(self.fields.is_not(row, Item::Edge));
            }
            push_edge(&mut pairs, pair)?;
        }
        Ok(pairs)
    }

    fn edges(&self, rows: &[Row]) -> Result<Reading, Error> {
        let has_loop = rows.iter().any(|row| matches!(self.fields.of(row), [a, b, ..] if a == b));
        Ok(Reading { has_loop, ..self.reading(self.pairs(rows)?, BoardFormat::Edges)? })
    }

    /// `None` unless the first number can count the cells.
    fn counted(&self, rows: &[Row]) -> Option<Result<Reading, Error>> {
        let (cells, edges, body) =
            match (self.fields.of(rows.first()?), rows.get(1).map(|row| self.fields.of(row))) {
                (&[cells], Some(&[edges])) => (cells, Some(edges), &rows[2..]),
                (&[cells], _) => (cells, None, &rows[1..]),
                (&[cells, edges], _) => (cells, Some(edges), &rows[1..]),
                _ => return None,
            };
        let ends = || body.iter().flat_map(|row| self.fields.of(row).iter().take(2).copied());
        let first = u32::from(!ends().any(|id| id == 0));
        let found = ends().max().map_or(0, |last| (last - first).saturating_add(1));
        let miscounted = |unit, declared: u32, found| {
            Some(Err(ErrorKind::Miscounted(unit, declared as usize, found)
                .on(self.fields.line_number(&rows[0]))))
        };
        if found.max(cells).max(edges.unwrap_or(0)) >= FIRST_WORD {
            return None;
        } else if found > cells {
            return miscounted(Unit::Cells, cells, found as usize).filter(|_| self.is_named);
        }
        let mut pairs = match self.pairs(body) {
            Ok(pairs) => pairs,
            Err(error) => return self.is_named.then_some(Err(error)),
        };
        if let Some(edges) = edges.filter(|&edges| edges as usize != pairs.len()) {
            return miscounted(Unit::Edges, edges, pairs.len());
        }
        pairs.as_flattened_mut().iter_mut().for_each(|cell| *cell -= first);
        let (format, board) = (BoardFormat::Counted, Board::from_pairs(cells as usize, pairs));
        let reading =
            |board| Reading { board, format, has_loop: false, choice: Choice::Board(format) };
        Some(board.map(reading).map_err(Error::from))
    }

    /// A cell and its neighbours on each row. Without colons to show that, every cell has one row,
    /// and either every edge is listed from both ends or none is; or the rows make a tree, whose
    /// leaves need none.
    fn adjacency(&self, rows: &[Row]) -> Result<Reading, Error> {
        let is_shown = self.is_named || rows.iter().all(|row| row.has_colon);
        let (mut pairs, mut arcs) = (Vec::new(), 0);
        for row in rows {
            let ids = self.fields.of(row);
            if ids.iter().any(|&id| id >= WEIGHT) || row.has_colon && !is_shown {
                return Err(self.fields.is_not(row, Item::Neighbours));
            }
            ids.iter().try_for_each(|&id| push_edge(&mut pairs, [ids[0], id]))?;
            arcs += ids.len() - 1;
        }
        let heads: HashSet<u32> = rows.iter().map(|row| self.fields.of(row)[0]).collect();
        if !is_shown && heads.len() < rows.len() {
            return Err(Item::Neighbours.into());
        }
        let reading = self.reading(pairs, BoardFormat::Adjacency)?;
        let (cells, edges) = (reading.board.cell_count(), reading.board.edge_count());
        let is_whole = cells == rows.len() && [edges, 2 * edges].contains(&arcs);
        let is_tree = arcs == edges
            && edges + 1 == cells
            && self.edges(rows).is_ok_and(|weighted| !may_be_connected(&weighted.board));
        if is_shown || is_whole || is_tree { Ok(reading) } else { Err(Item::Neighbours.into()) }
    }

    /// A row's number and an edge, as a table without its header has them. That differs from a path
    /// with weights only in its numbers: it has no loop or repeat, nor one last cell throughout, and
    /// if the `weighted` board is in one piece, it names the first cells without a gap. If that has a
    /// loop, rising numbers are enough.
    fn numbered(&self, rows: &[Row], weighted: &Reading) -> Option<Reading> {
        let first = self.fields.of(rows.first()?)[0].min(1);
        let is_odd = weighted.has_loop
            && rows.is_sorted_by(|a, b| self.fields.of(a)[0] < self.fields.of(b)[0]);
        let pair = |(number, row)| match *self.fields.of(row) {
            [own, a, b] if (own == number || is_odd) && a != b && a.max(b) < WEIGHT => Some([a, b]),
            _ => None,
        };
        let pairs: Vec<_> = (first..).zip(rows).map(pair).collect::<Option<_>>()?;
        let last = *pairs.as_flattened().iter().max()? as usize;
        let is_constant = pairs.iter().all(|pair| pair[1] == pairs[0][1]);
        let reading = self.reading(pairs, BoardFormat::Table).ok()?;
        let is_likely = !is_constant
            && reading.board.edge_count() == rows.len()
            && may_be_connected(&reading.board)
            && (last <= reading.board.cell_count() || !may_be_connected(&weighted.board));
        (is_likely || is_odd).then_some(Reading { choice: Choice::Header, ..reading })
    }
}
