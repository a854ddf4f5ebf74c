//! Instances that have each of 1 to N once.

use super::records::{Record, check_count};
use crate::{Error, lines};

/// The numbers as bytes, if they are 1 to `size` in some order.
pub(super) fn check<T: Copy + Into<u64>>(numbers: &[T], size: usize) -> Result<Vec<u8>, Error> {
    check_count(numbers.len(), size, "numbers")?;
    let mut seen = vec![false; size];
    let check = |&number: &T| {
        let number = number.into();
        let fault = if !(1..=size as u64).contains(&number) {
            format!("{number} is not from 1 to {size}")
        } else if std::mem::replace(&mut seen[number as usize - 1], true) {
            format!("{number} is repeated")
        } else {
            return Ok(number as u8);
        };
        Err(Error::InvalidInstance(fault))
    };
    numbers.iter().map(check).collect()
}

pub(super) fn read(text: &str, size: usize) -> Result<Vec<(u64, Vec<u8>)>, Error> {
    Record { count: size, has_digits: size < 10 }.read(text, |numbers| check(numbers, size))
}

/// The size of a file's orderings. The first column is an index if more lines fit that way.
pub(super) fn size_in(text: &str) -> Result<usize, Error> {
    let (_, lines) = lines::split(text);
    let words: Vec<_> = lines.first().ok_or(Error::Empty("instances"))?.words().collect();
    if let [.., digits] = words[..]
        && words.len() <= 2
        && digits.len() > 1
    {
        return Ok(digits.len());
    }
    let fitting = |skipped: usize| {
        let fits = |line: &&lines::Line<'_>| {
            let numbers = line.words().skip(skipped).map(|word| line.whole(word));
            let numbers: Result<Vec<_>, _> = numbers.collect();
            numbers.is_ok_and(|numbers| check(&numbers, words.len() - skipped).is_ok())
        };
        lines.iter().filter(fits).count()
    };
    Ok(words.len() - usize::from(fitting(1) > fitting(0)))
}
