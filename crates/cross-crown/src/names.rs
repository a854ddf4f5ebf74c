//! The text of the types whose values are words.

use std::fmt;
use std::str::FromStr;

use crate::error::excerpt;
use crate::{Direction, Error, Family, Format, Turn};

macro_rules! named {
    ($type:ident, $($variant:ident $name:literal),*) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name),* })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                match &*text.trim().to_ascii_lowercase() {
                    $($name => Ok(Self::$variant),)*
                    _ => Err(Error::UnknownName { found: excerpt(text), expected: &[$($name),*] }),
                }
            }
        }
    };
}
named!(Direction, In "in", Out "out");
named!(Family, Pure "pure", Nested "nested");
named!(Format, Plain "plain", Csv "csv", Semicolons "semicolons", Tsv "tsv", Markdown "markdown");
named!(Turn, Clockwise "clockwise", Anticlockwise "anticlockwise");
