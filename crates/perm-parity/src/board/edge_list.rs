//! Boards written as their edges: plain lists, and DIMACS.

use std::collections::HashMap;

use super::Board;
use crate::{Error, text};

/// Reads DIMACS, if the text has its line `p FORMAT CELLS EDGES`.
pub(super) fn read_dimacs(text: &str) -> Option<Result<Board, Error>> {
    let mut lines = text::lines(text);
    let (line, cells, edges) = lines.find_map(|(line, text)| {
        let mut words = text::words(text);
        words.next().filter(|word| word.eq_ignore_ascii_case("p"))?;
        Some((line, text::whole(words.nth(1)?)?, text::whole(words.next()?)?))
    })?;
    Some(dimacs_edges(lines, cells).and_then(|found| {
        // Some files count each edge in both directions, yet list it once.
        if found.len() < edges && 2 * found.len() != edges {
            return Err(
                Error::Header { what: "edges", declared: edges, found: found.len() }.on_line(line)
            );
        }
        Board::from_edges(cells, found).map_err(|error| error.on_line(line))
    }))
}

fn dimacs_edges<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    cells: usize,
) -> Result<Vec<(usize, usize)>, Error> {
    let mut edges = Vec::new();
    for (line, text) in lines {
        let index = |word| match text::whole::<usize>(word) {
            Some(number) if (1..=cells).contains(&number) => Ok(number - 1),
            _ => Err(Error::syntax(word, "a cell from 1 to the header's count").on_line(line)),
        };
        match text::words(text::uncommented(text)).collect::<Vec<_>>()[..] {
            [] | ["c" | "C" | "n" | "N", ..] => {}
            ["e" | "E" | "a" | "A", a, b, ..] => edges.push((index(a)?, index(b)?)),
            _ => return Err(Error::syntax(text, "a DIMACS edge, `e U V`").on_line(line)),
        }
    }
    Ok(edges)
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    names: Vec<&'a str>,
}

/// Reads one edge, or one isolated cell, a line.
pub(super) fn read_edge_list(text: &str) -> Result<Board, Error> {
    let mut lines: Vec<Line> = text::lines(text)
        .map(|(number, text)| {
            let words = text::words(text::uncommented(text));
            let names = words.filter(|word| !matches!(*word, "-" | "--" | "->")).collect();
            Line { number, text, names }
        })
        .filter(|line| line.names.first().is_some_and(|name| !name.starts_with('%')))
        .collect();
    split_hyphens(&mut lines);
    read_table(&mut lines);
    let lines = &lines[heading_length(&lines)..];
    if let Some(line) = lines.iter().find(|line| line.names.len() > 2) {
        return Err(Error::syntax(line.text, "an edge `U V` or a lone cell").on_line(line.number));
    }
    let ends: Vec<&str> =
        lines.iter().flat_map(|line| [line.names[0], line.names[line.names.len() - 1]]).collect();
    let cells = in_numeric_order(&ends).unwrap_or_else(|| in_order_of_appearance(&ends));
    let count = cells.iter().max().ok_or(Error::Empty("board"))? + 1;
    Board::from_edges(count, cells.chunks(2).map(|edge| (edge[0], edge[1])))
}

fn is_number(name: &str) -> bool {
    text::whole::<i64>(name).is_some()
}

/// Reads `1-2` as an edge, and `a-b` too unless other lines show that names may hold hyphens.
fn split_hyphens(lines: &mut [Line]) {
    let all_lone = lines.iter().all(|line| line.names.len() == 1);
    for line in lines {
        if let [name] = line.names[..]
            && let Some((a, b)) = name.split_once('-')
            && let b = b.trim_start_matches(['-', '>'])
            && (is_number(a) && is_number(b) || all_lone && !a.is_empty() && !b.is_empty())
        {
            line.names = vec![a, b];
        }
    }
}

/// Under column names such as `source,target,weight`, keeps the first two columns of each row.
fn read_table(lines: &mut Vec<Line>) {
    let is_end = |name: &&str| ["source", "target", "from", "to"].contains(&&*name.to_lowercase());
    let names_columns = |line: &Line| line.names.get(..2).is_some_and(|two| two.iter().all(is_end));
    let Some(at) = lines.iter().take(3).position(names_columns) else { return };
    lines.drain(..=at);
    lines.retain_mut(|line| {
        let fields = text::uncommented(line.text).split([',', ';', '\t']);
        let fields: Vec<_> = fields.map(|field| field.trim().trim_matches('"')).collect();
        if fields.len() > 1 {
            line.names = fields[..2].iter().copied().filter(|name| !name.is_empty()).collect();
        }
        line.names.truncate(2);
        !line.names.is_empty()
    });
}

/// How many lines at the top are a title or column names, rather than cells.
fn heading_length(lines: &[Line]) -> usize {
    // Above named cells any words could be cells, but above numbered ones prose stands out.
    let is_prose = |line: &&Line| match line.names[..] {
        [_] => false,
        [a, b] => !is_number(a) && !is_number(b),
        _ => !is_number(line.names[0]),
    };
    let prose = lines.iter().take_while(is_prose).count();
    let mut names = lines[prose..].iter().flat_map(|line| &line.names);
    if prose < lines.len() && names.all(|name| is_number(name)) { prose } else { 0 }
}

fn in_numeric_order(names: &[&str]) -> Option<Vec<usize>> {
    let numbers: Vec<i64> = names.iter().map(|name| text::whole(name)).collect::<Option<_>>()?;
    let mut sorted = numbers.clone();
    sorted.sort_unstable();
    sorted.dedup();
    Some(numbers.iter().map(|number| sorted.partition_point(|less| less < number)).collect())
}

fn in_order_of_appearance(names: &[&str]) -> Vec<usize> {
    let mut cells = HashMap::new();
    let cell_of = |&name| {
        let next = cells.len();
        *cells.entry(name).or_insert(next)
    };
    names.iter().map(cell_of).collect()
}
