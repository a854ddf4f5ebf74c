//! Parts a text into its titles and its body, which begins with the header or the first row.

use super::cells::{self, count_arcs, is_arc, is_blank, is_word, level_number, without_comment};
use crate::{Error, Format, Screw};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
    /// The text from here to the end of the file.
    pub(super) rest: &'a str,
}

impl Line<'_> {
    /// Its cells, whatever separates them. `Level 2` is one.
    pub(super) fn cells(&self) -> Vec<String> {
        let mut cells = cells::split(without_comment(self.text));
        if matches!(&cells[..], [word, number, ..] if level_number(&format!("{word} {number}")).is_some())
        {
            cells.remove(0);
        }
        cells
    }

    /// Its cells as a header's, without the words that only adorn a name. Some programs put a `#`
    /// before their header.
    pub(super) fn names(&self) -> Vec<String> {
        let text = without_comment(self.text.trim_start().trim_start_matches('#'));
        let text: String = text.split(['(', ')', '[', ']']).step_by(2).collect();
        let mut names = cells::split(&text);
        names.retain(|name| !is_word(name, &["screw", "pin"]));
        names
    }

    /// A header names `A` and `B`, or has `A` in a cell of its own, or holds nothing but names. In a
    /// comment only the last counts.
    fn is_header(&self) -> bool {
        let (names, text) = (self.names(), without_comment(self.text));
        let most = names.len().max(26);
        let is_name = |name: &String| name.parse().is_ok_and(|screw: Screw| screw.index() < most);
        let screws = cells::screws_in(text, 2);
        names.iter().any(is_name) && names.iter().all(|at| is_name(at) || is_word(at, &["level"]))
            || [0, 1].iter().all(|&index| screws.contains(&Screw::new(index)))
            || text.split([',', ';', '\t', '|']).any(|cell| is_word(&cells::tidied(cell), &["a"]))
    }
}

pub(super) struct Layout<'a> {
    titles: Vec<Line<'a>>,
    /// Without empty lines, empty rows and rules. It is not empty.
    pub(super) body: Vec<Line<'a>>,
    pub(super) has_header: bool,
}

impl<'a> Layout<'a> {
    /// Lines end in a line feed.
    pub(super) fn of(text: &'a str) -> Result<Self, Error> {
        let mut titles = filled_lines(text)?;
        let (mut header, mut first_row) = (None, None);
        for (index, line) in titles.iter().enumerate() {
            let cells = line.cells();
            if is_row(&cells) {
                first_row = Some(index);
                break;
            }
            if count_arcs(&cells) == 0 && line.is_header() {
                header = Some(index);
            }
        }
        // If every row is spoilt, the first gets the blame.
        let has_figure = |line: &Line| without_comment(line.text).contains(char::is_numeric);
        let start = header.or(first_row).or_else(|| titles.iter().position(has_figure));
        let body = titles.split_off(start.ok_or(Error::Empty)?);
        titles.retain(|line| !is_blank(without_comment(line.text)));
        Ok(Self { titles, body, has_header: header.is_some() })
    }

    /// Counts the titles, unless one may be a level of so many screws: a lost level would make
    /// another puzzle.
    pub(super) fn count_titles(&self, screws: usize) -> Result<usize, Error> {
        let may_be_row = |line: &&Line| {
            let cells = line.cells();
            let is_figure = |cell: &&String| {
                cell.contains(|c: char| c.is_numeric() || "#?".contains(c))
                    || is_word(cell, &["n/a", "na", "nan"])
            };
            let figures = cells.iter().filter(is_figure).count();
            // pandas calls its columns 0, 1, 2.
            let counts = cells.iter().zip(0..).all(|(cell, at)| level_number(cell) == Some(at));
            if self.has_header {
                count_arcs(&cells) >= screws.max(2)
            } else {
                2 * count_arcs(&cells) >= screws || figures >= screws && !counts
            }
        };
        let doubt = self.titles.iter().find(may_be_row);
        doubt.map_or(Ok(self.titles.len()), |line| Err(Error::DoubtfulTitle { line: line.number }))
    }
}

fn filled_lines(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let (mut lines, mut rest) = (Vec::new(), text);
    for (number, text) in (1..).zip(text.split_inclusive('\n')) {
        if text.len() > Format::MAX_LINE_BYTES || lines.len() > Format::MAX_LINES {
            return Err(Error::FileTooLarge);
        }
        if !is_blank(text) {
            lines.push(Line { number, text, rest });
        }
        rest = &rest[text.len()..];
    }
    Ok(lines)
}

/// Tells the first row, even with slips in it, from a title that holds a date or a range of years.
fn is_row(cells: &[String]) -> bool {
    let words = cells.iter().filter(|cell| !cell.contains(char::is_numeric) && !is_blank(cell));
    count_arcs(cells) > words.count() || cells.first().is_some_and(|cell| is_arc(cell))
}
