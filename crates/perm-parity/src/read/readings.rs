//! The rule that settles between formats: one reading, or a refusal.

use super::{Choice, Error, ErrorKind};

/// The one value that all readings give. If they differ, the error shows each by `describe`. If
/// there is none, it is the first error, so the likeliest format should come first.
pub(super) fn agree<T>(
    readings: impl IntoIterator<Item = Result<T, Error>>,
    is_same: impl Fn(&T, &T) -> bool,
    describe: impl Fn(&T) -> (String, Choice),
) -> Option<Result<T, Error>> {
    let (mut values, mut fault) = (Vec::new(), None);
    for reading in readings {
        match reading {
            Ok(value) if values.iter().any(|other| is_same(other, &value)) => {}
            Ok(value) => values.push(value),
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    if values.len() > 1 {
        return Some(Err(ErrorKind::Ambiguous(values.iter().map(describe).collect()).into()));
    }
    values.pop().map(Ok).or(fault.map(Err))
}
