//! Numbers in JSON, written so that every reader gets them whole.

use serde_json::Value;

/// The greatest integer that readers of JSON who use doubles do not round.
const EXACT: u64 = 1 << 53;

pub(crate) fn integer(value: u64) -> Value {
    if value <= EXACT { value.into() } else { value.to_string().into() }
}

pub(crate) fn as_integer(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

/// A whole number has no point, and infinity is null.
pub(crate) fn number(value: f64) -> Value {
    let is_whole = value.fract() == 0.0 && (0.0..=EXACT as f64).contains(&value);
    if is_whole { (value as u64).into() } else { value.into() }
}

/// A cost or a time.
pub(crate) fn as_amount(value: &Value) -> Option<f64> {
    value.as_f64().filter(|&amount| amount >= 0.0)
}

/// A value that is not what its field should hold.
pub(crate) struct Malformed;

/// Reads a field that may be null or missing.
pub(crate) fn optional<'a, T>(
    value: &'a Value,
    read: impl FnOnce(&'a Value) -> Option<T>,
) -> Result<Option<T>, Malformed> {
    if value.is_null() { Ok(None) } else { read(value).map(Some).ok_or(Malformed) }
}
