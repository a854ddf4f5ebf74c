//! Boards written as a table of edges under a header, as pandas and Gephi do.

use std::collections::HashSet;

use super::names::{Names, push_edge};
use crate::Board;
use crate::read::table::{self, Found, Header};
use crate::read::text::{begins_comment, is_number, is_sheet_error};
use crate::read::{Error, Item};
use crate::words::words;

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

/// The two columns that are named as an edge's ends, or else the only two that are nothing else.
fn end_columns(header: &Header) -> Option<[usize; 2]> {
    let named = |[a, b]: &[&str; 2]| Some([header.column(&[a])?, header.column(&[b])?]);
    // `Edges from source to target` is a title.
    let is_header = |&[a, b]: &[usize; 2]| !header.is_spaced() || header.fits() || a.max(b) == 1;
    let ends = ENDS.iter().find_map(named).filter(is_header).or_else(|| {
        let is_other = |&at: &usize| {
            ATTRIBUTES.contains(&&*header.keys[at]) && (at > 1 || !header.is_spaced())
                || INDEX.contains(&&*header.keys[at]) && is_number(header.field(at))
        };
        let (others, rest): (Vec<_>, Vec<_>) = (0..header.keys.len()).partition(is_other);
        let rest: Vec<_> = rest.into_iter().filter(|&at| !header.keys[at].is_empty()).collect();
        rest.try_into().ok().filter(|_| !others.is_empty() && header.fits())
    });
    ends.map(|[a, b]| [a.min(b), a.max(b)])
}

pub(super) fn is_announced(text: &str) -> bool {
    table::find(text, end_columns).is_some()
}

pub(super) fn read(text: &str, is_named: bool) -> Result<Board, Error> {
    let any_two = || table::find(text, |header| (header.names.len() == 2).then_some([0, 1]));
    let Found { header, columns: ends, above, mut rows } =
        table::find(text, end_columns).or_else(any_two).ok_or(Item::EndColumns)?;
    // If these are cells too, then the header is an edge, or there are edges above it.
    let pairs_above = above.iter().filter(|line| (2..=3).contains(&words(line).count()));
    let mut taken: Vec<&str> = pairs_above.flat_map(|line| words(line).take(2)).collect();
    taken.retain(|word| !is_named && (above.len() > 1 || !is_number(word)));
    let named_ends = ends.iter().filter(|&&at| ENDS.as_flattened().contains(&&*header.keys[at]));
    taken.extend(named_ends.filter(|_| !is_named).map(|&at| &*header.names[at]));
    let (mut names, mut pairs) = (Names::default(), Vec::new());
    // A row with one end is a cell without edges. If that has some, the row has lost its other end.
    let mut halves = Vec::new();
    while let Some((line, row)) = rows.next()? {
        let name = |column: usize| {
            let field = &*row[column];
            let comment = field.find(" #").filter(|&at| begins_comment(field, at + 1));
            comment.filter(|_| column + 1 == row.len()).map_or(field, |at| field[..at].trim_end())
        };
        let pair = match row.iter().filter(|field| !field.is_empty()).count() {
            0 => continue,
            filled => match ends.map(name) {
                [only, ""] | ["", only] if filled == 1 && !only.is_empty() => [only; 2],
                ["", _] | [_, ""] => return Err(Item::Edge.is_not(&row.join(" "), line)),
                pair if pair.into_iter().any(is_sheet_error) => {
                    return Err(Item::Edge.is_not(&row.join(" "), line));
                }
                pair => pair,
            },
        };
        if let Some(name) = pair.iter().find(|name| taken.contains(name)) {
            return Err(Item::Name.is_not(name, line));
        }
        if let Some(name) = pair.iter().find(|name| name.contains('\n')) {
            return Err(Item::ClosedQuote.is_not(name, line));
        }
        let ids = [names.id(pair[0])?, names.id(pair[1])?];
        if ends.map(name).contains(&"") {
            halves.push((ids[0], Item::Edge.is_not(pair[0], line)));
        }
        push_edge(&mut pairs, ids)?;
    }
    let joined = pairs.iter().filter(|[a, b]| a != b && !halves.is_empty());
    let joined: HashSet<_> = joined.flatten().collect();
    if let Some((_, error)) = halves.into_iter().find(|(cell, _)| joined.contains(cell)) {
        return Err(error);
    }
    names.board(pairs, is_named)
}
