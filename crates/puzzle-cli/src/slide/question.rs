//! One start with its puzzle, and how its answer is labelled.

use std::io::{self, Write};
use std::sync::Arc;

use perm_parity::draw::{self, Pipes};
use perm_parity::read::Error;
use perm_parity::{Cell, Instance, Position, Puzzle};
use serde_json::{Value, json};

use crate::output::{Output, Status, integer};

/// One start, with the puzzle that it belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// The same `Arc` for equal puzzles.
    pub(crate) puzzle: Arc<Puzzle>,
    pub(crate) start: Position,
    /// Its line and the index written there, in a file with one position a line.
    pub(crate) line: Option<usize>,
    pub(crate) index: Option<u64>,
    /// It comes from a scenario, whose author knows cells as (x, y).
    pub(crate) is_scenario: bool,
    /// The puzzle and the start as they were written, if their tokens have become pieces of pipe.
    numbered: Option<(Arc<Puzzle>, Position)>,
}

/// Turns the tokens of questions into pieces of pipe, for `--picture`.
pub(crate) struct Painter {
    is_on: bool,
    latest: Option<(Arc<Puzzle>, Pipes)>,
}

impl Painter {
    pub(crate) fn new(is_on: bool) -> Self {
        Self { is_on, latest: None }
    }

    pub(crate) fn paint(&mut self, question: Question) -> Result<Question, draw::Error> {
        if !self.is_on {
            return Ok(question);
        }
        let (_, pipes) = match self.latest.take().filter(|(own, _)| *own == question.puzzle) {
            Some(latest) => self.latest.insert(latest),
            None => {
                self.latest.insert((Arc::clone(&question.puzzle), Pipes::new(&question.puzzle)?))
            }
        };
        let (puzzle, start) = (Arc::clone(pipes.puzzle()), pipes.paint(&question.start)?);
        Ok(Question {
            puzzle,
            start,
            numbered: Some((question.puzzle, question.start)),
            ..question
        })
    }
}

/// Questions as they arrive. The lower bound of `size_hint` counts those that need no waiting.
pub(crate) type Questions = Box<dyn Iterator<Item = Result<Question, Error>> + Send>;

impl Question {
    /// What goes before its answer for people: `line 3: ` in a batch, else nothing.
    pub(crate) fn label(&self) -> String {
        match (self.index, self.line) {
            (Some(index), _) => format!("#{index}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        }
    }

    /// Adds `line` and `index` to its answer, where it has them.
    pub(crate) fn labelled(&self, mut object: Value) -> Value {
        if let Some(line) = self.line {
            object["line"] = line.into();
        }
        if let Some(index) = self.index {
            object["index"] = integer(index);
        }
        object
    }

    /// The puzzle and the start with the user's own tokens.
    pub(crate) fn numbered(&self) -> (&Puzzle, &Position) {
        self.numbered
            .as_ref()
            .map_or((&self.puzzle, &self.start), |(puzzle, start)| (puzzle, start))
    }

    /// A cell as the scenario has it, if there is one.
    pub(crate) fn xy(&self, cell: Cell) -> Option<[u32; 2]> {
        let (y, x) = self.puzzle.board().coordinates(cell).filter(|_| self.is_scenario)?;
        Some([x as u32, y as u32])
    }

    /// A sentence to follow one that names these cells, or nothing without a scenario.
    pub(crate) fn legend(&self, cells: &[Cell]) -> String {
        let place = |&cell: &Cell| self.xy(cell).map(|[x, y]| format!("cell {cell} is ({x}, {y})"));
        let places: Vec<String> = cells.iter().filter_map(place).collect();
        if places.is_empty() {
            String::new()
        } else {
            format!(" As (x, y), {}.", places.join(" and "))
        }
    }
}

impl From<Instance> for Question {
    fn from(instance: Instance) -> Self {
        let (line, index) = (instance.line(), instance.index());
        let (puzzle, start) = instance.into_parts();
        Self { puzzle, start, line, index, is_scenario: false, numbered: None }
    }
}

/// Reports a bad line of a batch. In JSON it also gets an object, so that answers keep their order.
pub(crate) fn bad_line(message: &str, line: Option<usize>, out: &mut Output) -> io::Result<Status> {
    if out.is_json() {
        out.object(&json!({ "error": message, "line": line }))?;
    }
    out.flush()?;
    let _ = writeln!(io::stderr(), "error: {message}");
    Ok(Status::BadInput)
}
