use std::fmt;
use std::io::Read;

use super::Format;
use super::entries::{Entries, Entry};
use crate::{Error, Instance, Reader, Warning};

/// The iterator of [`Reader::stream`].
///
/// The lower bound of its `size_hint` counts the items that have arrived. Where that is 0, the next
/// may wait for the source, so it is the time to flush any answers.
#[must_use = "iterators are lazy"]
pub struct Instances<R> {
    entries: Entries<R>,
    reader: Reader,
    /// The latest text in a table's column of goals, and the reader that has that goal.
    row_goal: Option<(String, Reader)>,
}

impl<R: Read> Instances<R> {
    pub(super) fn new(entries: Entries<R>, reader: Reader) -> Self {
        Self { entries, reader, row_goal: None }
    }

    pub(super) fn into_reader(self) -> Reader {
        self.reader
    }

    /// The file's format, which is known once a position has been read.
    pub fn format(&self) -> Option<Format> {
        self.entries.format()
    }

    fn instance(&mut self, Entry { written, line, index, goal }: Entry) -> Result<Instance, Error> {
        let is_unused = goal.is_some() && self.reader.has_goal();
        let reader = match goal.filter(|_| !is_unused) {
            Some(goal) => {
                self.reader_for(goal).map_err(|error| error.on_line(line.unwrap_or(1)))?
            }
            None => &mut self.reader,
        };
        let mut instance = reader.instance(written)?;
        (instance.line, instance.index) = (line, index);
        instance.warnings.extend(is_unused.then_some(Warning::GoalColumnUnused));
        Ok(instance)
    }

    fn reader_for(&mut self, goal: String) -> Result<&mut Reader, Error> {
        let reader = match self.row_goal.take() {
            Some((latest, reader)) if latest == goal => reader,
            _ => self
                .reader
                .clone()
                .goal_text(&goal)
                .map_err(|error| error.without_line().clone())?,
        };
        Ok(&mut self.row_goal.insert((goal, reader)).1)
    }
}

impl<R: Read> Iterator for Instances<R> {
    type Item = Result<Instance, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.entries.next()?.and_then(|entry| self.instance(entry)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.entries.size_hint()
    }
}

impl<R> fmt::Debug for Instances<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instances").field("reader", &self.reader).finish_non_exhaustive()
    }
}
