//! Boards written as plain lists: of edges, of edges under their counts, or of neighbours.

use std::collections::HashSet;
use std::io::Read;

use super::counts::Counts;
use super::edge_line::{self, Fields, is_weight, split_hyphen};
use super::named_edges::NamedEdges;
use super::{BoardFile, Format};
use crate::text::{self, Line, Lines, is_number};
use crate::{Error, Warning};

/// An entry among the first lines.
struct Entry<'a> {
    line: &'a Line,
    fields: Fields<'a>,
}

/// A few thousand entries are enough to go by, however many share a line.
fn first_entries(head: &[Line], format: Format) -> Vec<Entry<'_>> {
    let entries = head.iter().flat_map(|line| {
        edge_line::entries(&line.text, format == Format::Adjacency)
            .map(move |fields| Entry { line, fields })
    });
    entries.take(1 << 12).collect()
}

/// Which kind of list this is. Counts show only once all of it has been read.
pub(super) fn guess(head: &[Line]) -> Result<Format, Error> {
    let entries = first_entries(head, Format::Edges);
    if is_matrix(&entries) {
        return Err(Error::UnreadFormat("an adjacency matrix"));
    }
    // NetworkX dates its adjacency lists, and algs4 puts a colon after each line's cell.
    let is_dated = head.iter().take(3).any(|line| line.text.starts_with("# GMT "));
    let has_colon = |entry: &&Entry| entry.fields[0].strip_suffix(':').is_some_and(is_number);
    let has_colons = 2 * entries.iter().filter(has_colon).count() > entries.len();
    Ok(if is_dated || has_colons { Format::Adjacency } else { Format::Edges })
}

/// Whether the rows are a square of 0s and 1s, perhaps with a header and labels.
fn is_matrix(entries: &[Entry]) -> bool {
    let [first, rest @ ..] = entries else { return false };
    let width = rest.last().map_or(0, |last| last.fields.len());
    let is_bit = |field: &&str| matches!(text::whole(field), Some(0 | 1));
    let has_bits = |entry: &Entry, labels| {
        entry.fields.len() == width && entry.fields[labels..].iter().all(is_bit)
    };
    width == entries.len()
        && width > 2
        && (has_bits(first, 0) || width > 3)
        && rest.iter().all(|entry| has_bits(entry, usize::from(width > 3)))
}

/// What the first lines show of how to read all of them.
#[derive(Default)]
struct Style {
    /// The last line of the title.
    title_end: usize,
    /// `a-b` is an edge, as no line shows that names may hold hyphens.
    splits_hyphens: bool,
    /// Every edge has a third field, so even a whole number there is a weight.
    has_weights: bool,
}

impl Style {
    fn new(
        head: &[Line],
        format: Format,
        is_named: bool,
        edges: &mut NamedEdges,
    ) -> Result<Self, Error> {
        let entries = first_entries(head, format);
        let title = title_length(&entries, format, is_named, edges);
        let (title, body) = entries.split_at(title);
        let rows = &body[possible_counts(body)..];
        let has_weights = !rows.is_empty() && rows.iter().all(|entry| entry.fields.len() == 3);
        if has_weights && format == Format::Edges && !is_named {
            check_weights(title.last(), rows, edges)?;
        }
        Ok(Self {
            title_end: title.last().map_or(0, |entry| entry.line.number),
            splits_hyphens: body.iter().all(|entry| entry.fields.len() == 1),
            has_weights,
        })
    }
}

/// How many entries at the top could be counts.
fn possible_counts(entries: &[Entry]) -> usize {
    let [first, rest @ ..] = entries else { return 0 };
    let names = rest.iter().flat_map(|entry| entry.fields.iter().take(2));
    let most = names.filter_map(|name| text::whole::<u64>(name)).max();
    match first.fields[..] {
        [cells, _] => usize::from(text::whole(cells) >= most.or(Some(0))),
        _ => entries.iter().take(2).take_while(|entry| entry.fields.len() == 1).count(),
    }
}

/// How many entries at the top are a title, rather than cells.
fn title_length(
    entries: &[Entry],
    format: Format,
    is_named: bool,
    edges: &mut NamedEdges,
) -> usize {
    let names = |entry: &'_ Entry| {
        let count = if format == Format::Adjacency { usize::MAX } else { 2 };
        entry.fields.iter().take(count).all(|name| is_number(name.trim_end_matches(':')))
    };
    // Above numbered cells prose stands out.
    let is_prose = |entry: &&Entry| match entry.fields[..] {
        [a, b] => {
            !is_number(a.trim_end_matches(':')) && !is_number(b)
                || a.ends_with(':') && !names(entry)
        }
        [_, _, weight] if is_weight(weight) && is_number(entry.fields[1]) => false,
        _ => !names(entry),
    };
    let prose = entries.iter().take_while(is_prose).count();
    let may_skip = !is_named || format == Format::Counted;
    if may_skip && prose < entries.len() && entries[prose..].iter().all(names) {
        return prose;
    }
    // Above named cells any words could be cells, unless no other line has them.
    let [first, rest @ ..] = entries else { return 0 };
    let others: HashSet<&str> =
        rest.iter().flat_map(|entry| entry.fields.iter().take(2).copied()).collect();
    let stands_apart = first.fields.iter().all(|word| !others.contains(word)) && rest.len() > 1;
    if is_named
        || format != Format::Edges
        || !stands_apart
        || names(first) && others.iter().any(|name| is_number(name))
    {
        return 0;
    }
    match first.fields[..] {
        // pandas numbers the columns that have no names.
        ["0", "1"] => 1,
        [_] if rest.iter().all(|entry| entry.fields.len() == 1) => 0,
        [_] | [_, _] => {
            edges.warn_once(Warning::LooksLikeTitle(first.line.number));
            0
        }
        [_, _, weight] if is_weight(weight) && rest[0].fields.len() == 3 => 0,
        _ if rest[0].fields.len() == first.fields.len() && !is_weight(rest[0].fields[2]) => 0,
        _ => {
            edges.warn_once(Warning::SkippedTitle(first.line.number));
            1
        }
    }
}

/// Three whole numbers may also be a row's number and an edge, or a cell and two neighbours.
fn check_weights(
    header: Option<&Entry>,
    rows: &[Entry],
    edges: &mut NamedEdges,
) -> Result<(), Error> {
    if let Some(Entry { line, fields }) = header
        && fields.len() == 3
        && line.text.contains([',', ';', '\t'])
    {
        return Err(Error::NoEndColumns.on_line(line.number));
    }
    let firsts: HashSet<&str> = rows.iter().map(|row| row.fields[0]).collect();
    if firsts.len() == rows.len()
        && rows.iter().all(|row| row.fields.iter().all(|f| f.parse::<u64>().is_ok()))
    {
        if let Some(Entry { line, .. }) = rows.iter().find(|row| row.fields[0] == row.fields[1]) {
            let expected = "an edge with a weight: if the first number is the row's, add the header `id,source,target`";
            return Err(Error::syntax(&line.text, expected).on_line(line.number));
        }
        edges.warn_once(Warning::MaybeNotWeights(rows[0].line.number));
    }
    Ok(())
}

pub(super) fn read(
    head: Vec<Line>,
    lines: Lines<impl Read>,
    format: Format,
    is_named: bool,
) -> Result<BoardFile, Error> {
    let mut edges = NamedEdges::default();
    let style = Style::new(&head, format, is_named, &mut edges)?;
    // The line and the number of fields of the first two entries, which may be counts.
    let mut top = Vec::new();
    for line in
        head.into_iter().skip_while(|line| line.number <= style.title_end).map(Ok).chain(lines)
    {
        let Line { number, text } = line?;
        let fault = |expected| Error::syntax(&text, expected).on_line(number);
        if format == Format::Adjacency && text.contains('{') {
            return Err(fault("a cell and its neighbours"));
        }
        for fields in edge_line::entries(&text, format == Format::Adjacency) {
            if top.len() < 2 {
                top.push((number, fields.len()));
            }
            let is_weighty = |field: &str| {
                is_weight(field) && (style.has_weights || field.parse::<i64>().is_err())
            };
            match fields[..] {
                [cell, ..] if format == Format::Adjacency => {
                    let cell = cell.trim_end_matches(':');
                    let others = fields[1..].iter().copied().filter(|&other| other != ":");
                    [cell]
                        .into_iter()
                        .chain(others)
                        .try_for_each(|other| edges.push(number, [cell, other]))?;
                }
                [name] => {
                    edges.push(
                        number,
                        split_hyphen(name).filter(|_| style.splits_hyphens).unwrap_or([name; 2]),
                    )?;
                }
                [a, b] => edges.push(number, [a, b])?,
                [a, b, weight] if is_weighty(weight) => edges.push(number, [a, b])?,
                [a, b, ..] if is_named => edges.push(number, [a, b])?,
                _ => return Err(Error::NotAnEdge(text::excerpt(&text)).on_line(number)),
            }
        }
    }
    let counts = Counts::new(&top, &mut edges);
    match (format, counts) {
        (Format::Counted, Some(counts)) => counts.into_file(edges),
        (Format::Counted, None) => {
            Err(Error::Empty("count of cells above edges between numbered cells"))
        }
        (Format::Edges, Some(counts)) if !is_named => counts.settle(edges, style.has_weights),
        _ => edges.into_file(format),
    }
}
