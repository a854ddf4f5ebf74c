//! Gives each column its meaning, and accounts for every cell.

use super::cells::{self, count_arcs, is_blank, is_word, level_number, tidied, without_comment};
use super::layout::Layout;
use super::reading::{Reading, Warning};
use super::records::{Record, records};
use crate::error::excerpt;
use crate::table::Rows;
use crate::{Error, Format, Screw};

#[derive(PartialEq, Eq)]
enum Column {
    Arcs(Screw),
    Levels,
    /// Its name, and its cell in each row so far.
    Other(String, Vec<String>),
}

/// `reached` is left at the last line that was read, so that of several failures the one that got
/// furthest can be told.
pub(super) fn read(layout: &Layout, format: Format, reached: &mut usize) -> Result<Reading, Error> {
    let mut records = records(layout, format);
    let header = if layout.has_header { records.next().transpose()? } else { None };
    let mut columns = header.as_ref().map_or_else(Vec::new, |header| columns(&header.cells));
    let (mut rows, mut numbers, mut width) = (Rows::default(), Vec::new(), 0);
    for record in records {
        let Record { line, mut cells } = record?;
        *reached = line;
        if is_comment(&columns, &cells, line)? {
            continue;
        }
        // R's headers, like many that are typed, have no name for the column of levels.
        let leads_with_arcs = matches!(columns.first(), None | Some(Column::Arcs(_)));
        if numbers.is_empty() && leads_with_arcs && level_number(&cells[0]).is_some() {
            columns.insert(0, Column::Levels);
        }
        if format == Format::Plain && matches!(columns.last(), Some(Column::Other(..))) {
            join_note(&mut cells, columns.len() - 1);
        }
        let (number, arcs) = take_row(&mut columns, &cells, header.is_some(), line)?;
        rows.push(line, number, arcs.iter().map(String::as_str))?;
        numbers.push(number);
        width = arcs.len();
    }

    let screws = columns.iter().filter_map(|column| match column {
        Column::Arcs(screw) => Some(*screw),
        _ => None,
    });
    let screws: Vec<_> = screws.collect();
    let header = header.map(|header| (header.line, &screws[..]));
    let unused_columns =
        header.map_or(Ok(Vec::new()), |(line, _)| unused(&columns, line, width))?;
    let table = rows.into_table(header)?;
    Ok(Reading {
        title_lines: layout.count_titles(table.screw_count())?,
        table,
        format,
        has_header: layout.has_header,
        unused_columns,
        warnings: Vec::from_iter((!numbers.is_sorted()).then_some(Warning::Reordered)),
    })
}

/// A column holds arcs if its name holds one screw's, as `A`, `screw_a` and `A (degrees)` do.
fn columns(names: &[String]) -> Vec<Column> {
    let named = |words: &[&str]| names.iter().position(|name| is_word(name, words));
    let levels = named(&["level", "levels"]).or_else(|| named(&["row", "#"]));
    let column = |(at, name): (usize, &String)| match cells::screws_in(name, names.len() + 1)[..] {
        _ if Some(at) == levels => Column::Levels,
        [screw] => Column::Arcs(screw),
        _ => Column::Other(excerpt(name), Vec::new()),
    };
    names.iter().enumerate().map(column).collect()
}

/// A `#` at the start hides a row. In a column of notes it may only begin a note.
fn is_comment(columns: &[Column], cells: &[String], line: usize) -> Result<bool, Error> {
    let is_hidden = is_blank(without_comment(&cells.concat()));
    let may_be_note = matches!(columns.first(), Some(Column::Other(name, _)) if !name.is_empty());
    if is_hidden && may_be_note && cells.len() >= columns.len() && count_arcs(cells) > 0 {
        return Err(Error::DoubtfulComment { line });
    }
    Ok(is_hidden)
}

/// Makes one cell of the words from `start` on, unless an arc too many stands there.
fn join_note(cells: &mut Vec<String>, start: usize) {
    if cells.get(start).is_some_and(|word| !cells::is_arc(word)) {
        let note = cells.split_off(start).join(" ");
        cells.push(note);
    }
}

/// A row's level and the text of its arcs. Its other cells go to their columns.
fn take_row(
    columns: &mut [Column],
    cells: &[String],
    has_header: bool,
    line: usize,
) -> Result<(Option<usize>, Vec<String>), Error> {
    let (mut number, mut arcs, mut in_comment) = (None, Vec::new(), false);
    for at in 0..cells.len().max(columns.len()) {
        let cell = cells.get(at).filter(|_| !in_comment).map_or("", String::as_str);
        if let Some(Column::Other(name, values)) = columns.get_mut(at)
            && (!name.is_empty() || is_blank(cell) || level_number(cell).is_some())
        {
            values.push(excerpt(cell));
            continue;
        }
        let text = tidied(without_comment(cell));
        in_comment |= without_comment(cell) != cell;
        match columns.get(at) {
            Some(Column::Levels) => {
                number = Some(level_number(&text).ok_or(Error::InvalidRowNumber { line })?);
            }
            Some(Column::Arcs(_)) if at < cells.len() => arcs.push(text),
            _ if text.is_empty() => {}
            // With arcs too many, the header or the row's width is at fault.
            None if !has_header || cells::is_arc(&text) => arcs.push(text),
            _ => return Err(Error::StrayCell { line, text: excerpt(&text) }),
        }
    }
    Ok((number, arcs))
}

/// The names of the columns that hold something, but nothing that bears on the table. The header is
/// at `line`, and accounts for the arcs of so many `screws`.
fn unused(columns: &[Column], line: usize, screws: usize) -> Result<Vec<String>, Error> {
    let mut unused = Vec::new();
    for column in columns {
        let Column::Other(name, values) = column else { continue };
        if 2 * values.iter().filter(|cell| cells::is_arc(&tidied(cell))).count() > values.len() {
            return Err(Error::InvalidHeader { line, screws: screws + 1 });
        }
        let numbers: Option<Vec<_>> = values.iter().map(|cell| level_number(cell)).collect();
        let mut sorted = numbers.clone().unwrap_or_default();
        sorted.sort_unstable();
        let may_be_levels = sorted.first().is_some_and(|&least| least <= 1)
            && sorted.is_sorted_by(|a, b| a < b)
            && !columns.contains(&Column::Levels);
        if may_be_levels && !numbers.is_some_and(|all| all.is_sorted_by(|a, b| a + 1 == *b)) {
            return Err(Error::DoubtfulColumn(name.clone()));
        }
        if !may_be_levels && values.iter().any(|cell| !cell.is_empty()) {
            unused.push(name.clone());
        }
    }
    Ok(unused)
}
