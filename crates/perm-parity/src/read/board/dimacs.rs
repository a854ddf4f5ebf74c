//! The DIMACS format for graphs.

use super::names::push_edge;
use crate::Board;
use crate::read::text::{self, is_number};
use crate::read::{Error, ErrorKind, Item, Unit};
use crate::words::{uncommented, whole, words};

enum Statement<'a> {
    /// `p FORMAT CELLS EDGES`.
    Problem(usize, usize),
    Edge([&'a str; 2]),
    /// An arc `a U V`, or two numbers alone as the PACE challenges write an edge.
    OtherEdge([&'a str; 2]),
    /// A comment, or a cell's weight, its coordinates or a parameter.
    Remark,
    Other,
}

fn statement(line: &str) -> Statement<'_> {
    let mut words = words(uncommented(line));
    let [kind, a, b, c, rest] = [(); 5].map(|()| words.next().unwrap_or(""));
    let is_edge = is_number(a) && is_number(b) && rest.is_empty();
    match kind {
        "" | "c" | "C" | "n" | "N" | "d" | "D" | "v" | "V" | "x" | "X" => Statement::Remark,
        "p" | "P" if !is_number(a) && rest.is_empty() => {
            whole(b).zip(whole(c)).map_or(Statement::Other, |(n, m)| Statement::Problem(n, m))
        }
        "e" | "E" if is_edge => Statement::Edge([a, b]),
        "a" | "A" if is_edge => Statement::OtherEdge([a, b]),
        _ if is_number(kind) && is_number(a) && b.is_empty() => Statement::OtherEdge([kind, a]),
        _ => Statement::Other,
    }
}

/// Whether there is a `p` line, or else most lines are edges `e U V`.
pub(super) fn is_announced(text: &str) -> bool {
    let statements = text::lines(text).map(|(_, line)| statement(line));
    let mut lead = 0;
    for statement in statements.filter(|one| !matches!(one, Statement::Remark)).take(20) {
        match statement {
            Statement::Problem(..) => return true,
            Statement::Edge(_) => lead += 1,
            _ => lead -= 1,
        }
    }
    lead > 0
}

pub(super) fn read(text: &str) -> Result<Board, Error> {
    let (mut problem, mut pairs) = (None, Vec::new());
    for (number, line) in text::lines(text) {
        let fault = || Item::DimacsEdge.is_not(line, number);
        let is_above = problem.is_none() && pairs.is_empty();
        match statement(line) {
            Statement::Remark => {}
            Statement::Other if is_above && !line.starts_with("e ") && !line.starts_with("p ") => {}
            Statement::Problem(cells, edges) if is_above => {
                Board::check_size(cells).map_err(|error| ErrorKind::from(error).on(number))?;
                problem = Some((number, cells, edges));
            }
            Statement::Edge(ends) | Statement::OtherEdge(ends) => {
                let most = problem.map_or(Board::MAX_CELLS, |(_, cells, _)| cells) as u32;
                let index = |word| whole::<u32>(word)?.checked_sub(1).filter(|&index| index < most);
                let [Some(a), Some(b)] = ends.map(index) else { return Err(fault()) };
                push_edge(&mut pairs, [a, b])?;
            }
            _ => return Err(fault()),
        }
    }
    let listed = pairs.len();
    let named = || pairs.as_flattened().iter().max().map(|&last| (0, last as usize + 1, listed));
    let (line, cells, declared) = problem.or_else(named).ok_or(Item::DimacsEdge)?;
    let board = Board::from_pairs(cells, pairs)?;
    // Some files list each edge in both directions, yet count it once.
    if declared == listed || declared == board.edge_count() {
        Ok(board)
    } else {
        Err(ErrorKind::Miscounted(Unit::Edges, declared, listed).on(line))
    }
}
