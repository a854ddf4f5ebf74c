//! A plain list as rows of fields, before any format gives them a meaning.

use std::ops::Range;

use super::names::{MAX_EDGES, Names};
use crate::read::text::{self, Nesting, begins_comment, is_number, unquoted};
use crate::read::{Error, ErrorKind, Item, Unit};

/// The id of a third field that can only be a weight, such as `0.5`.
pub(super) const WEIGHT: u32 = u32::MAX - 1;
/// The id of a field that cannot be a name, such as `}` or `.`.
pub(super) const MARK: u32 = u32::MAX;

/// A line, or an item of a Python list.
#[derive(Clone, Debug)]
pub(super) struct Row {
    text: Range<u32>,
    ids: Range<u32>,
    pub(super) delimiter: u8,
    /// A colon follows its first field.
    pub(super) has_colon: bool,
}

pub(super) struct Fields<'a> {
    text: &'a str,
    pub(super) names: Names,
    pub(super) rows: Vec<Row>,
    ids: Vec<u32>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, Error> {
        let mut this = Self { text, names: Names::default(), rows: Vec::new(), ids: Vec::new() };
        let lines = text::lines(text).map(|(_, line)| without_comment(line));
        let lines = lines.filter(|line| !line.trim().is_empty());
        let first = lines.clone().next().unwrap_or_default().trim_start();
        // `[(1, 2), (2, 3)]`, over any number of lines.
        let is_list = first.strip_prefix(['[', '{']).is_some_and(|rest| {
            rest.trim_start().is_empty() || rest.trim_start().starts_with(['(', '['])
        });
        let rest = text[this.offset(first).min(text.len())..].trim_end();
        if is_list && let Some(items) = unbracketed(rest) {
            split(items, b',').try_for_each(|item| this.push(item.trim(), true))?;
        } else {
            // A tuple alone is an edge, unless the cells have such names.
            let has_pairs = lines.clone().take(1000).any(|line| {
                let delimiter = text::delimiter(line);
                split(line, delimiter).filter(|field| field.trim().starts_with('(')).count() > 1
            });
            lines.into_iter().try_for_each(|line| this.push(line, !has_pairs))?;
        }
        Ok(this)
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }

    fn push(&mut self, line: &str, unwraps: bool) -> Result<(), Error> {
        let at = self.offset(line) as u32;
        let (begin, mut has_colon, mut delimiter) = (self.ids.len(), false, b' ');
        if line.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b' ' | b'\t')) {
            line.split_ascii_whitespace().try_for_each(|field| self.push_field(field, begin))?;
        } else {
            let item = line.trim().trim_end_matches([',', ';']);
            let mut line = unbracketed(item).filter(|_| unwraps).unwrap_or(line);
            if let Some((head, rest)) = line.trim_start().split_once(':')
                && !head.trim_end().contains([' ', '\t', ',', ';', '{', '"'])
                && (rest.is_empty() || rest.starts_with([' ', '\t']) || is_number(head))
            {
                self.push_field(head, begin)?;
                (line, has_colon) = (rest, true);
            }
            // The only comma of `a b 1,5` is a decimal one.
            let is_weighted = |(ends, weight): (&str, &str)| {
                ends.trim().contains(' ')
                    && !ends.contains([',', ';', '|', '\t'])
                    && is_decimal(weight)
            };
            if !line.trim_end().rsplit_once(' ').is_some_and(is_weighted) {
                delimiter = text::delimiter(line);
            }
            split(line, delimiter).try_for_each(|field| self.push_field(field, begin))?;
        }
        if self.ids.len() > 3 * MAX_EDGES {
            return Err(ErrorKind::TooMany(Unit::Edges, MAX_EDGES).into());
        }
        if self.ids.len() > begin {
            let (text, ids) = (at..at + line.len() as u32, begin as u32..self.ids.len() as u32);
            self.rows.push(Row { text, ids, delimiter, has_colon });
        }
        Ok(())
    }

    /// `begin` is where the row's ids do.
    fn push_field(&mut self, field: &str, begin: usize) -> Result<(), Error> {
        let (name, place) = (unquoted(field), self.ids.len() - begin);
        let id = if let Ok(number @ 0..0x8000_0000) = name.parse() {
            number
        } else if matches!(name, "" | "-" | "--" | "->" | "<->")
            || place > 1 && name.starts_with('{') && name.ends_with('}')
        {
            return Ok(());
        } else if place > 1 && is_decimal(name) {
            WEIGHT
        } else if let parts = name.split([' ', '\t', '-', '>']).filter(|part| !part.is_empty())
            && !name.starts_with('-')
            && parts.clone().nth(1).is_some()
            && parts.clone().all(is_number)
            && (place == 0 && self.is_alone(field) || !name.contains('-'))
        {
            // `1-2`, or numbers that a spreadsheet holds in one field.
            return parts.into_iter().try_for_each(|part| self.push_field(part, begin));
        } else if is_name(field.trim()) {
            self.names.id(name)?
        } else {
            MARK
        };
        self.ids.push(id);
        Ok(())
    }

    /// Whether nothing follows a field on its line, but a comment.
    fn is_alone(&self, field: &str) -> bool {
        let rest = self.text[self.offset(field) + field.len()..].lines().next().unwrap_or("");
        text::is_filler(without_comment(rest))
    }

    /// Makes edges of `a-b` and of `"a b"`, if no row has a second field to show that they are names.
    pub(super) fn split_lone_names(&mut self) -> Result<(), Error> {
        if self.rows.iter().any(|row| row.ids.len() > 1) {
            return Ok(());
        }
        for row in std::mem::take(&mut self.rows) {
            let (line, begin) = (unquoted(self.line(&row)), self.ids.len());
            let parts = line.split([' ', '\t', ',', ';', '-', '>']);
            parts.into_iter().try_for_each(|part| self.push_field(part, begin))?;
            let ids =
                if self.ids.len() > begin { begin as u32..self.ids.len() as u32 } else { row.ids };
            self.rows.push(Row { ids, ..row });
        }
        Ok(())
    }

    pub(super) fn of(&self, row: &Row) -> &[u32] {
        &self.ids[row.ids.start as usize..row.ids.end as usize]
    }

    fn line(&self, row: &Row) -> &'a str {
        &self.text[row.text.start as usize..row.text.end as usize]
    }

    pub(super) fn line_number(&self, row: &Row) -> usize {
        text::breaks(&self.text.as_bytes()[..row.text.start as usize]) + 1
    }

    pub(super) fn is_not(&self, row: &Row, item: Item) -> Error {
        item.is_not(self.line(row), self.line_number(row))
    }
}

fn is_decimal(field: &str) -> bool {
    field.replacen(',', ".", 1).parse::<f64>().is_ok()
}

fn split(line: &str, delimiter: u8) -> impl Iterator<Item = &str> {
    let mut nesting = Nesting::default();
    let parts = move |c: char| c == delimiter.into() || delimiter == b' ' && c.is_whitespace();
    line.split(move |c| nesting.is_outside(c) && parts(c))
}

/// What is inside the brackets, if one pair encloses the whole text.
fn unbracketed(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['(', '[', '{'])?.strip_suffix([')', ']', '}'])?;
    let mut nesting = Nesting::default();
    (text.chars().filter(|&c| nesting.is_outside(c)).count() == 1).then_some(inside)
}

/// A name has a letter or a digit, closes its quotes and brackets, and is no list or comment.
fn is_name(field: &str) -> bool {
    let mut nesting = Nesting::default();
    field.chars().fold(false, |_, c| nesting.is_outside(c))
        && field.contains(|c: char| c.is_alphanumeric() || !c.is_ascii())
        && !field.starts_with(['#', '{', '[', '<'])
}

fn without_comment(line: &str) -> &str {
    let start = line.trim_start_matches([' ', '"']);
    if start.starts_with(['#', '%']) && !text::is_sheet_error(start) {
        return "";
    }
    let mut nesting = Nesting::default();
    let marks = line.char_indices().take(if line.contains('#') { usize::MAX } else { 0 });
    let mut marks = marks.filter(|&(_, c)| nesting.is_outside(c) && c == '#');
    marks.find(|&(at, _)| begins_comment(line, at)).map_or(line, |(at, _)| &line[..at])
}
