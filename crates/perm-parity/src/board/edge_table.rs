//! Boards written as a table of edges under a header, as pandas and Gephi do.

use std::io::Read;

use super::edge_line;
use super::named_edges::NamedEdges;
use super::{BoardFile, Format};
use crate::text::{self, Header, Line, Lines, Table};
use crate::{Error, Warning};

const ENDS: [[&str; 2]; 10] = [
    ["source", "target"],
    ["from", "to"],
    ["source", "destination"],
    ["origin", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["fromnodeid", "tonodeid"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["cell1", "cell2"],
];
const INDEX: [&str; 5] = ["", "id", "index", "unnamed0", "edge"];
const ATTRIBUTES: [&str; 8] =
    ["weight", "cost", "length", "distance", "label", "type", "key", "color"];

struct Heading {
    /// The header's place among the first lines.
    at: usize,
    header: Header,
    ends: [usize; 2],
}

/// The two columns that are named as an edge's ends, or else the only two that are nothing else.
fn end_columns(header: &Header, first_row: &[String]) -> Option<[usize; 2]> {
    let named = |[a, b]: &[&str; 2]| Some([header.column(&[a])?, header.column(&[b])?]);
    let is_whole_row = first_row.len() == header.names().len();
    // `Edges from source to target` is a title.
    let is_header = |&[a, b]: &[usize; 2]| !header.is_spaced() || is_whole_row || a.max(b) == 1;
    let ends = ENDS.iter().find_map(named).filter(is_header).or_else(|| {
        let is_other = |at: usize, name: &str| {
            ATTRIBUTES.contains(&name) && (at > 1 || !header.is_spaced())
                || INDEX.contains(&name)
                    && first_row.get(at).is_some_and(|row| text::is_number(row))
        };
        let names = header.names().iter().enumerate();
        let rest = names.filter(|(at, name)| !name.is_empty() && !is_other(*at, name));
        let has_other = header.names().iter().enumerate().any(|(at, name)| is_other(at, name));
        let rest: Vec<usize> = rest.map(|(at, _)| at).collect();
        rest.try_into().ok().filter(|_| has_other && is_whole_row)
    });
    ends.map(|[a, b]| [a.min(b), a.max(b)])
}

/// The lines above a header are a title, so none of them may be an edge that leads anywhere.
fn heading(head: &[Line], is_named: bool) -> Option<Heading> {
    const MOST_LINES_ABOVE: usize = 8;
    let names = |line| edge_line::entries(line, false).next();
    let filled: Vec<_> = head
        .iter()
        .enumerate()
        .filter_map(|(at, line)| Some((at, line, names(&line.text)?)))
        .collect();
    for (place, (at, line, fields)) in filled.iter().enumerate().take(MOST_LINES_ABOVE) {
        let below = &filled[place + 1..];
        let mut header = Header::new(&line.text);
        let first_row = below.first().map_or("", |(_, line, _)| &line.text);
        header.fit(first_row);
        if let Some(ends) = end_columns(&header, &header.split(first_row)) {
            return Some(Heading { at: *at, header, ends });
        }
        if fields.len() == 2
            && below
                .iter()
                .any(|(.., others)| others.iter().take(2).any(|name| fields.contains(name)))
        {
            break;
        }
    }
    let (at, line, _) = filled.first().filter(|(.., fields)| is_named && fields.len() == 2)?;
    Some(Heading { at: *at, header: Header::new(&line.text), ends: [0, 1] })
}

pub(super) fn has_header(head: &[Line]) -> bool {
    heading(head, false).is_some()
}

pub(super) fn read(
    mut head: Vec<Line>,
    mut lines: Lines<impl Read>,
    is_named: bool,
) -> Result<BoardFile, Error> {
    let Heading { at, header, ends } = heading(&head, is_named).ok_or(Error::NoEndColumns)?;
    head.drain(at + 1..).rev().for_each(|line| lines.put_back(line));
    let (mut table, mut edges) = (Table::new(&header, lines), NamedEdges::default());
    while let Some(record) = table.next()? {
        let (line, width) = (record.line, record.width());
        if width > header.names().len() && !record.field(header.names().len()).starts_with('#') {
            edges.warn_once(Warning::ExtraFields(line));
        }
        let name = |column| {
            let field = record.field(column);
            if column + 1 == width { without_comment(field) } else { field }
        };
        match ends.map(name) {
            ["", ""] => {}
            [a, b] if a.contains('\n') || b.contains('\n') => {
                return Err(Error::OpenQuote.on_line(line));
            }
            // Rows in another delimiter than the header's would all be cells without edges.
            [only, ""]
                if width == 1 && only.contains([',', ';', '\t', '|']) && !only.contains(", ") =>
            {
                return Err(Error::syntax(only, "parted as the header is").on_line(line));
            }
            [only, ""] | ["", only] => {
                if (0..width)
                    .any(|column| !ends.contains(&column) && !record.field(column).is_empty())
                {
                    edges.warn_once(Warning::MissingEnd(line));
                }
                edges.push(line, [only; 2])?;
            }
            names => edges.push(line, names)?,
        }
    }
    edges.into_file(Format::Table)
}

/// `den # by the stairs` has a comment, and `Dock #1` has none.
fn without_comment(field: &str) -> &str {
    let comment = field.find(" #").filter(|&at| !edge_line::is_in_name(field, at + 1));
    comment.map_or(field, |at| field[..at].trim_end())
}
