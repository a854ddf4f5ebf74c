//! Instances that have each of 1 to N once. A file may count them from 0 instead.

use std::cell::OnceCell;

use super::records::{Record, Records, check_count};
use crate::Error;

/// Checks that the numbers are 1 to `size` in some order.
pub(super) fn check(numbers: &[u8], size: usize) -> Result<(), Error> {
    check_count(numbers.len(), size, "numbers")?;
    from_one(numbers, 1).map(drop)
}

pub(super) fn read(text: &str, size: usize) -> Result<Vec<(u64, Vec<u8>)>, Error> {
    // The first line says how the whole file counts.
    let least = OnceCell::new();
    let ordering = |numbers: &[u64]| from_one(numbers, *least.get_or_init(|| least_in(numbers)));
    Records::parse(text, Record::digits)?.read(size, ordering)
}

pub(super) fn size_in(text: &str) -> Result<usize, Error> {
    let ordering = |numbers: &[u64]| from_one(numbers, least_in(numbers));
    match Records::parse(text, Record::digits)?.size(ordering) {
        // One token alone is no puzzle.
        Err(Error::AmbiguousSize { size: 2 }) => Ok(2),
        size => size,
    }
}

fn least_in(numbers: &[u64]) -> u64 {
    (!numbers.contains(&0)).into()
}

/// An ordering of the numbers from `least` up, as one of those from 1.
fn from_one<T: Copy + Into<u64>>(numbers: &[T], least: u64) -> Result<Vec<u8>, Error> {
    let (mut seen, end) = (vec![false; numbers.len()], least + numbers.len() as u64);
    let check = |&number: &T| {
        let number = number.into();
        let fault = if !(least..end).contains(&number) {
            format!("{number} is not from {least} to {}", end - 1)
        } else if std::mem::replace(&mut seen[(number - least) as usize], true) {
            format!("{number} is repeated")
        } else {
            return Ok((number - least + 1) as u8);
        };
        Err(Error::InvalidInstance(fault))
    };
    numbers.iter().map(check).collect()
}
