//! Kinds, codes and digits as text, where the most significant digit comes first.

use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use smallvec::SmallVec;

use crate::{Code, Error, Kind};

/// Writes the digits in one piece, so that the formatter's width and alignment apply.
pub(crate) fn write_digits(f: &mut fmt::Formatter<'_>, digits: &[u32], gap: &str) -> fmt::Result {
    let mut text = Buffer::default();
    for (at, &digit) in digits.iter().rev().enumerate() {
        if at > 0 && !gap.is_empty() {
            text.write_str(gap)?;
        }
        match digit {
            0..10 => text.0.push(b'0' + digit as u8),
            _ => write!(text, "{digit}")?,
        }
    }
    f.pad(str::from_utf8(&text.0).map_err(|_| fmt::Error)?)
}

#[derive(Default)]
struct Buffer(SmallVec<[u8; 256]>);

impl Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

/// The pieces of `text` between spaces, commas and the marks that come with a pasted list.
pub(crate) fn fields(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || ",;()[]\"'\u{feff}".contains(c))
        .filter(|field| !field.is_empty())
}

/// One number from each field, with digit 0 first.
pub(crate) fn numbers<'a>(
    fields: impl DoubleEndedIterator<Item = &'a str>,
) -> Result<Vec<u32>, Error> {
    fields
        .rev()
        .map(|field| field.parse().map_err(|_| Error::InvalidNumber(field.into())))
        .collect()
}

/// One number from each character, with digit 0 first.
pub(crate) fn single_digits(text: &str) -> Result<Vec<u32>, Error> {
    numbers(fields(text).flat_map(|field| field.split_inclusive(|_| true)))
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |kind: &Self| kind.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| Error::UnknownKind(text.into()))
    }
}

/// The kind, then the radices with the most significant first: `reflected 4,3,2`.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind().name())?;
        for (at, radix) in self.radices().iter().rev().enumerate() {
            write!(f, "{}{radix}", if at == 0 { ' ' } else { ',' })?;
        }
        Ok(())
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut fields = fields(text);
        let kind = fields.next().unwrap_or_default().parse()?;
        Self::new(kind, numbers(fields)?)
    }
}

/// Stores a type as its text, so that loading makes the same checks as parsing.
#[cfg(feature = "serde")]
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(loader: D) -> Result<Self, D::Error> {
                alloc::string::String::deserialize(loader)?
                    .parse()
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}
#[cfg(feature = "serde")]
serde_as_text!(Code);
#[cfg(all(feature = "serde", feature = "rings"))]
serde_as_text!(crate::rings::Position);
#[cfg(all(feature = "serde", feature = "rings"))]
serde_as_text!(crate::rings::Rings);
