//! Standard output, exit codes, and the JSON conventions that all commands share.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::process::ExitCode;

use puzzle_graph::{Cancel, Reason, Stats};
use serde_json::{Map, Value, json};

/// How a question ended. A batch exits with the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Yes = 0,
    No = 1,
    BadInput = 2,
    GaveUp = 3,
}

impl Status {
    /// The status of a batch that is left unfinished. It cannot say yes for the rest.
    pub(crate) fn unfinished(self) -> Self {
        if self == Self::Yes { Self::GaveUp } else { self }
    }
}

impl From<bool> for Status {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Buffered standard output that knows whether JSON is wanted, and whether its reader has left.
///
/// Once the reader has left, text is dropped and the work goes on, so that files are still written
/// and the exit code still gives the answer.
#[derive(Debug)]
pub(crate) struct Output {
    stdout: BufWriter<Stdout>,
    json: bool,
    closed: Cancel,
    is_listing: bool,
    /// What was read from files, for every object.
    input: Map<String, Value>,
    /// The text is for another program, so notes on the input stay out of it.
    is_data: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self {
            stdout: BufWriter::new(io::stdout()),
            json,
            closed: Cancel::new(),
            is_listing: false,
            input: Map::new(),
            is_data: false,
        }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.closed.is_cancelled()
    }

    /// A switch that is thrown when the reader leaves.
    pub(crate) fn closing(&self) -> Cancel {
        self.closed.clone()
    }

    /// Says that the answer is yes, and that what follows may be endless. Writes then fail once
    /// the reader has left.
    pub(crate) fn begin_listing(&mut self) {
        self.is_listing = true;
    }

    pub(crate) fn ended_listing(&self) -> bool {
        self.is_listing && self.is_closed()
    }

    /// Sends later notes on the input to standard error, as the text is for another program.
    pub(crate) fn reserve_for_data(&mut self) {
        self.is_data = true;
    }

    /// Says what was read from a file: as a line of text, or as fields of every later object.
    pub(crate) fn note_input(&mut self, text: &str, fields: Value) -> io::Result<()> {
        match fields {
            Value::Object(fields) if self.json => self.input.extend(fields),
            _ if self.is_data => drop(writeln!(io::stderr(), "{text}")),
            _ => writeln!(self, "{text}")?,
        }
        self.flush()
    }

    /// Adds those fields to an object that is to be written by hand.
    pub(crate) fn with_input(&self, mut object: Value) -> Value {
        for (name, value) in &self.input {
            object[name] = value.clone();
        }
        object
    }

    /// Prints one object on a line.
    pub(crate) fn object(&mut self, object: &Value) -> io::Result<()> {
        if self.input.is_empty() {
            return writeln!(self, "{object}");
        }
        let object = self.with_input(object.clone());
        writeln!(self, "{object}")
    }

    /// Prints an object with one more field: null, or a list too long to hold as a [`Value`].
    pub(crate) fn object_with_list(
        &mut self,
        mut object: Value,
        name: &str,
        items: Option<impl Iterator<Item = Value>>,
    ) -> io::Result<()> {
        let Some(items) = items else {
            object[name] = Value::Null;
            return self.object(&object);
        };
        let head = unclosed(&self.with_input(object));
        write!(self, "{head},\"{name}\":[")?;
        for (at, item) in items.enumerate() {
            write!(self, "{}{item}", if at == 0 { "" } else { "," })?;
        }
        writeln!(self, "]}}")
    }

    /// Reports a search that stopped at a limit with nothing else to show.
    pub(crate) fn gave_up(&mut self, reason: Reason, stats: Stats) -> io::Result<Status> {
        if self.json {
            self.object(&with_counters(json!({ "gave_up": reason.to_string() }), stats))?;
        } else {
            writeln!(self, "Gave up at {reason}: {}.", counters_text(stats))?;
        }
        Ok(Status::GaveUp)
    }

    fn watch<T>(&mut self, result: io::Result<T>, dropped: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.closed.cancel();
                if self.is_listing { Err(error) } else { Ok(dropped) }
            }
            result => result,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.stdout.write(bytes);
        self.watch(result, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.stdout.flush();
        self.watch(result, ())
    }
}

/// An integer as JSON: a string past 2^53, where readers that use doubles would round it.
pub(crate) fn integer(value: impl Display) -> Value {
    let digits = value.to_string();
    match digits.parse::<i64>() {
        Ok(small) if small.unsigned_abs() <= 1 << 53 => small.into(),
        _ => digits.into(),
    }
}

/// The text of an object, which has fields, without its last brace: more can be streamed after it.
pub(crate) fn unclosed(object: &Value) -> String {
    let mut text = object.to_string();
    text.pop();
    text
}

/// Adds a search's counters to an object.
pub(crate) fn with_counters(mut object: Value, stats: Stats) -> Value {
    object["expanded"] = integer(stats.expanded);
    object["generated"] = integer(stats.generated);
    object["stored"] = integer(stats.stored);
    object["seconds"] = stats.elapsed.as_secs_f64().into();
    object
}

pub(crate) fn counters_text(stats: Stats) -> String {
    let Stats { expanded, generated, elapsed, .. } = stats;
    format!("{expanded} expanded, {generated} generated, {:.3} s", elapsed.as_secs_f64())
}

pub(crate) fn moves_text(count: impl Display) -> String {
    counted(count, "move")
}

/// `1 cell` or `2 cells`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
