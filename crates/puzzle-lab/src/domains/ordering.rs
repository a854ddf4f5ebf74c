//! Instances that have each of 1 to N once.

use std::collections::{BTreeMap, BTreeSet};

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
    record(size).read(text, |numbers| check(numbers, size))
}

/// The size that most lines are orderings of, with an index or without; if none is, the length of
/// the first. Of two sizes that fit equally often, the greater needs no index, and is taken.
pub(super) fn size_in(text: &str) -> Result<usize, Error> {
    let (_, lines) = lines::split(text);
    let first = lines.first().ok_or(Error::Empty("instances"))?.words().count();
    let mut votes = BTreeMap::<_, usize>::new();
    for line in &lines {
        let count = line.words().count();
        let digits = line.words().last().map_or(0, str::len);
        for size in BTreeSet::from([count, count - 1, digits]) {
            let numbers = record(size).numbers(line).unwrap_or_default();
            if let Some(index @ 0..=1) = numbers.len().checked_sub(size).filter(|_| size > 0) {
                *votes.entry(size).or_default() +=
                    usize::from(check(&numbers[index..], size).is_ok());
            }
        }
    }
    let best = votes.into_iter().filter(|&(_, votes)| votes > 0).max_by_key(|&(_, votes)| votes);
    Ok(best.map_or(first, |(size, _)| size))
}

fn record(size: usize) -> Record {
    Record { count: size, has_digits: size < 10 }
}
