//! Instances as lines of whole numbers.
//!
//! Either every line begins with an index or none does. The instances' size settles which; so does
//! a header, or a colon after the index. Without those, both readings are tried on the whole file.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;

use crate::Error;
use crate::lines::{self, Line};

pub(super) struct Record<'a> {
    pub(super) line: Line<'a>,
    pub(super) numbers: Vec<u64>,
    /// Whether its first number is an index, if the way that it is written says so.
    pub(super) index: Option<bool>,
}

impl<'a> Record<'a> {
    /// Numbers that stand apart.
    pub(super) fn apart(line: Line<'a>) -> Result<Self, Error> {
        let numbers = line.words().map(|word| line.whole(word)).collect::<Result<_, _>>()?;
        let has_index = line.text.split_once(':').is_some_and(|(before, after)| {
            before.trim().parse::<u64>().is_ok() && !after.contains(':')
        });
        // In `3 1 2,3` the field apart is the last, and the first belongs with its neighbours.
        let fields =
            line.text.split([',', ';', '\t']).map(|text| Line { text, ..line }.words().count());
        let ends_apart = matches!(fields.filter(|&n| n > 0).collect::<Vec<_>>()[..], [(3..), 1]);
        Ok(Self { line, numbers, index: (has_index || ends_apart).then_some(has_index) })
    }

    /// The same, or digits that are run together. It is for instances in which no number of several
    /// digits could stand alone.
    pub(super) fn digits(line: Line<'a>) -> Result<Self, Error> {
        match &line.words().collect::<Vec<_>>()[..] {
            [index @ .., last]
                if index.len() < 2
                    && last.len() > 1
                    && last.bytes().all(|it| it.is_ascii_digit()) =>
            {
                let digits = last.bytes().map(|digit| Ok((digit - b'0').into()));
                let numbers = index.iter().map(|word| line.whole(word)).chain(digits);
                Ok(Self {
                    line,
                    numbers: numbers.collect::<Result<_, _>>()?,
                    index: Some(index.len() == 1),
                })
            }
            _ => Self::apart(line),
        }
    }
}

/// A file's records: at least one.
pub(super) struct Records<'a> {
    all: Vec<Record<'a>>,
    /// A heading with a name for each column, none of them an index's.
    header: Option<Line<'a>>,
}

impl<'a> Records<'a> {
    pub(super) fn parse(
        text: &'a str,
        spelling: fn(Line<'a>) -> Result<Record<'a>, Error>,
    ) -> Result<Self, Error> {
        let (headings, lines) = lines::split(text);
        let first = lines.first().ok_or(Error::Empty("instances"))?;
        let columns = first.words().count();
        let is_table =
            first.text.contains([',', ';', '\t']) && !first.text.contains([':', '[', '(']);
        if headings.is_empty()
            && is_table
            && columns > 2
            && lines.len() > 1
            && first.counts_columns()
        {
            return Err(first.fault(
                "this may be an instance, or a header that numbers the columns: put names above an \
                 instance, or # before a header",
            ));
        }
        let heading = headings.last().copied();
        // Between spaces, a title may have as many words by chance.
        let header = heading.filter(|line| is_table && line.text.contains([',', ';', '\t']));
        let has_all_names = |line: &Line<'_>| columns > 1 && line.words().count() == columns;
        let index_in = |line: Line<'_>| line.words().position(lines::is_index_name);
        let index_at = match header.map(|line| (index_in(line), has_all_names(&line))) {
            Some((Some(at), true) | (Some(at @ 0), false)) => Some(at),
            None if heading.filter(has_all_names).and_then(index_in).is_none_or(|at| at == 0) => {
                None
            }
            Some((None, _)) => None,
            _ => return Err(heading.unwrap_or(*first).fault("the index must be the first column")),
        };
        let mut all: Vec<_> = lines.into_iter().map(spelling).collect::<Result<_, _>>()?;
        for (record, at) in all.iter_mut().zip(index_at.into_iter().cycle()) {
            if let Some(up_to_index) = record.numbers.get_mut(..=at) {
                up_to_index.rotate_right(1);
            }
            record.index.get_or_insert(true);
        }
        Ok(Self { all, header: header.filter(|line| index_at.is_none() && has_all_names(line)) })
    }

    /// Each line's index or else its ordinal, with what `make` makes of its `size` other numbers.
    pub(super) fn read<T>(
        &self,
        size: usize,
        make: impl Fn(&[u64]) -> Result<T, Error>,
    ) -> Result<Vec<(u64, T)>, Error> {
        // Lines that differ are refused anyway. The majority says which of them are at fault.
        let may_have_index = self.all.iter().all(|record| record.index != Some(false));
        let has_index = self.must_have_index() || may_have_index && self.usual_length() > size;
        let mut seen = HashSet::new();
        let instance = |(ordinal, Record { line, numbers, index }): (u64, &Record<'_>)| {
            if has_index && *index == Some(false) {
                return Err(line.fault("this line has no index, and others have one"));
            }
            if numbers.len() != size + usize::from(has_index) {
                let (index, found) = (if has_index { "an index and " } else { "" }, numbers.len());
                return Err(line.fault(format!("expected {index}{size} numbers, found {found}")));
            }
            let (index, rest) = numbers.split_at(has_index.into());
            let instance = make(rest).map_err(|error| line.fault(error.to_string()))?;
            match index.first().copied().unwrap_or(ordinal) {
                number if seen.insert(number) => Ok((number, instance)),
                number => Err(line.fault(Error::RepeatedInstance(number).to_string())),
            }
        };
        let instances = (1..).zip(&self.all).map(instance).collect::<Result<_, _>>()?;
        match self.header.filter(|_| has_index && !self.must_have_index()) {
            None => Ok(instances),
            Some(header) => Err(header.fault(format!(
                "there is one column more than the {size} of an instance: if the first is an \
                 index, name it `index`"
            ))),
        }
    }

    /// The size under which the file can be read.
    pub(super) fn size<T>(
        &self,
        make: impl Fn(&[u64]) -> Result<T, Error>,
    ) -> Result<usize, Error> {
        let size = self.usual_length();
        let attempt = |size| self.read(size, &make).map(|_| size);
        if self.must_have_index() {
            return attempt(size - 1);
        }
        match (attempt(size), (size > 1).then(|| attempt(size - 1))) {
            (Ok(_), Some(Ok(_))) => Err(Error::AmbiguousSize { size }),
            (Err(_), Some(Ok(size))) => Ok(size),
            (Err(plain), Some(Err(indexed))) => Err(later(plain, indexed)),
            (plain, _) => plain,
        }
    }

    fn must_have_index(&self) -> bool {
        self.all.iter().any(|record| record.index == Some(true))
    }

    /// Of two that are as common, the greater.
    fn usual_length(&self) -> usize {
        let mut counts = BTreeMap::<_, usize>::new();
        self.all.iter().for_each(|record| *counts.entry(record.numbers.len()).or_default() += 1);
        counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(length, _)| length)
    }
}

/// Of two readings' errors, that of the one that came further. The first wins a tie.
fn later(first: Error, second: Error) -> Error {
    let line = |error: &Error| if let Error::Line { line, .. } = error { *line } else { 0 };
    if line(&second) > line(&first) { second } else { first }
}

/// The line that [`Records::read`] reads back.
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
