//! Instances as lines of whole numbers.

use std::fmt::Display;

use crate::Error;
use crate::lines::{self, Line};

/// What a line holds after its optional index.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) count: usize,
    /// Whether each number is one digit, so that they may be run together.
    pub(super) has_digits: bool,
}

impl Record {
    /// Each line's number or index, with what `make` makes of its numbers.
    pub(super) fn read<T>(
        self,
        text: &str,
        make: impl Fn(&[u64]) -> Result<T, Error>,
    ) -> Result<Vec<(u64, T)>, Error> {
        let (headings, lines) = lines::split(text);
        let first = lines.first().ok_or(Error::Empty("instances"))?;
        let is_index = |word: &str| lines::INDEX_NAMES.contains(&&*word.to_ascii_lowercase());
        if let Some(header) = headings.last()
            && header.words().count() == first.words().count()
            && header.words().skip(1).any(is_index)
        {
            return Err(header.fault("the index must be the first column"));
        }
        // All lines or none have one, so that it never stands in for a number that was left out.
        let has_more = |line: &&Line<'_>| self.numbers(line).is_ok_and(|n| n.len() > self.count);
        let has_index = 2 * lines.iter().filter(has_more).count() >= lines.len();
        let instance = |(ordinal, line): (u64, &Line<'_>)| {
            let numbers = self.numbers(line)?;
            if numbers.len() != self.count + usize::from(has_index) {
                let index = if has_index { "an index and " } else { "" };
                let (expected, found) = (self.count, numbers.len());
                return Err(
                    line.fault(format!("expected {index}{expected} numbers, found {found}"))
                );
            }
            let (index, rest) = numbers.split_at(has_index.into());
            let instance = make(rest).map_err(|error| line.fault(error.to_string()))?;
            Ok((index.first().copied().unwrap_or(ordinal), instance))
        };
        (1..).zip(&lines).map(instance).collect()
    }

    pub(super) fn numbers(self, line: &Line<'_>) -> Result<Vec<u64>, Error> {
        let mut words: Vec<_> = line.words().collect();
        if let [.., last] = words[..]
            && self.has_digits
            && words.len() <= 2
            && last.len() == self.count
            && last.bytes().all(|byte| byte.is_ascii_digit())
        {
            words.pop();
            words.extend((0..last.len()).map(|at| &last[at..=at]));
        }
        words.into_iter().map(|word| line.whole(word)).collect()
    }
}

/// The line that [`Record::read`] reads back.
pub(super) fn write(numbers: impl IntoIterator<Item = impl Display>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

/// Checks that an instance has `expected` of `what`.
pub(super) fn check_count(found: usize, expected: usize, what: &str) -> Result<(), Error> {
    if found == expected {
        return Ok(());
    }
    Err(Error::InvalidInstance(format!("expected {expected} {what}, found {found}")))
}
