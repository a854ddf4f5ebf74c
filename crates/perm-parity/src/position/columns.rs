//! Which columns of a table hold positions.

use super::rows;
use super::single::is_column_numbers;
use crate::text::{self, Header, Record};

const POSITION: [&str; 14] = [
    "position",
    "state",
    "start",
    "startstate",
    "startposition",
    "initial",
    "initialstate",
    "scramble",
    "tiles",
    "cells",
    "configuration",
    "puzzle",
    "board",
    "instance",
];
const GOAL: [&str; 5] = ["goal", "goalstate", "goalposition", "target", "solutionstate"];
const INDEX: [&str; 8] = ["index", "id", "no", "nr", "number", "instance", "unnamed0", ""];

#[derive(Clone, Debug)]
pub(super) struct Columns {
    /// One column with whole positions, or one for each cell.
    cells: Vec<usize>,
    index: Option<usize>,
    goal: Option<usize>,
}

impl Columns {
    /// Whether a line is worth trying as a header.
    pub(super) fn may_be_named_by(line: &str) -> bool {
        const LONGEST: usize = 1 << 20;
        let row = rows::Row { line: 0, text: line };
        line.len() < LONGEST
            && (rows::is_prose(&[row]) || has_numbers_and_more(line) || is_printed_header(line))
    }

    /// The columns, if the header and the first row show a table. A header that a caller vouches
    /// for, `is_certain`, needs no known name.
    pub(super) fn find(header: &Header, first: &[String], is_certain: bool) -> Option<Self> {
        let names = header.names();
        let field = |column: usize| first.get(column).map_or("", String::as_str);
        let is_position = |&column: &usize| {
            let words = text::words(field(column)).flat_map(text::split_dashes);
            words.count() > 3
                || field(column).len() > 3 && field(column).contains(['0', '_', '.', '/'])
        };
        let column = |name: &&str| header.column(&[name]);
        let named = POSITION.iter().filter_map(column).find(is_position);
        let is_index = |&at: &usize| Some(at) != named && text::whole::<u64>(field(at)).is_some();
        let index = INDEX.iter().filter_map(column).find(is_index);
        let is_filled = |&at: &usize| Some(at) != index && !names[at].is_empty();
        let others: Vec<usize> = (0..names.len()).filter(is_filled).collect();
        let is_even = !header.is_spaced() && first.len() <= names.len();
        let has_words = names.iter().any(|name| name.contains(char::is_alphabetic));
        let cells = match (named, numbered_run(names).filter(|_| first.len() <= names.len())) {
            (_, Some(run))
                if run.len() > 3 && (is_certain || has_words)
                    || run.len() == others.len() && index.is_some() =>
            {
                run
            }
            (Some(column), _) if is_certain || is_even && names.len() > 1 => vec![column],
            _ if is_certain || is_even && index == Some(0) && names[0].is_empty() => others,
            _ => return None,
        };
        let goal = header.column(&GOAL).filter(|_| cells.len() == 1);
        (!cells.is_empty()).then_some(Self { cells, index, goal })
    }

    pub(super) fn has_whole_positions(&self) -> bool {
        self.cells.len() == 1
    }

    /// A row's cells as one line.
    pub(super) fn text(&self, record: &Record) -> String {
        let fields: Vec<&str> = self.cells.iter().map(|&column| record.field(column)).collect();
        fields.join(",").replace('\n', "/")
    }

    pub(super) fn index(&self, record: &Record) -> Option<u64> {
        text::whole(record.field(self.index?))
    }

    pub(super) fn goal(&self, record: &Record) -> Option<String> {
        Some(record.field(self.goal?)).filter(|goal| !goal.is_empty()).map(str::to_owned)
    }
}

/// Whether a line is as `,0,1,2` or `0,1,2,length`: pandas's numbers for columns without names,
/// beside its index or other names.
fn has_numbers_and_more(line: &str) -> bool {
    let fields = line.split([',', ';', '\t']).map(|field| field.trim_matches(['"', ' ']));
    let is_name = |field: &str| field.len() > 1 && rows::token(field).is_none();
    let (others, numbers): (Vec<_>, Vec<_>) =
        fields.enumerate().partition(|&(at, field)| at == 0 && field.is_empty() || is_name(field));
    let numbers: Vec<&str> = numbers.into_iter().map(|(_, field)| field).collect();
    !others.is_empty() && is_column_numbers(&numbers.join(","))
}

/// Whether a line is as `   0  1  2`, which pandas prints over its rows and their numbers.
fn is_printed_header(line: &str) -> bool {
    line.starts_with("  ")
        && (0_usize..).zip(line.split_whitespace()).all(|(at, name)| name.parse() == Ok(at))
}

/// The columns with names such as `c1` to `c9`, in the order of their numbers: the most that share
/// a stem.
fn numbered_run(names: &[String]) -> Option<Vec<usize>> {
    let split = |(column, name): (usize, &String)| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_owned(), name[stem.len()..].parse::<u32>().ok()?, column))
    };
    let mut numbered: Vec<_> = names.iter().enumerate().filter_map(split).collect();
    numbered.sort_unstable();
    let runs = numbered.chunk_by(|a, b| a.0 == b.0);
    let runs = runs.filter(|run| run.len() > 1 && run.is_sorted_by(|a, b| b.1 - a.1 == 1));
    let run = runs.min_by_key(|run| (std::cmp::Reverse(run.len()), run[0].2))?;
    Some(run.iter().map(|&(.., column)| column).collect())
}
