//! The text of the types whose values are words.

use std::fmt;
use std::str::FromStr;

use crate::board::Format as BoardFormat;
use crate::permutation::Notation;
use crate::position::{End, Format as PositionFormat};
use crate::solve::Estimate;
use crate::text::excerpt;
use crate::{Error, Goal, Letters, Method, Metric, Parity, Steps};

macro_rules! named {
    ($type:ident, $unknown:expr, $($variant:ident $name:literal),*) => {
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
                    _ => Err($unknown(text.to_owned())),
                }
            }
        }
    };
}

fn not(expected: &'static str) -> impl Fn(String) -> Error {
    move |text| Error::syntax(&text, expected)
}

named!(Method, Error::UnknownMethod, Auto "auto", Quick "quick", Optimal "optimal", Lucas "lucas", Anytime "anytime");
named!(Metric, not("single or multi"), Single "single", Multi "multi");
named!(Estimate, Error::UnknownEstimate, Distance "distance", Tables "tables");
named!(Goal, |text: String| Error::UnknownGoal(excerpt(&text)), Last "last", First "first", Snail "snail");
named!(End, not("start or goal"), Start "start", Goal "goal");
named!(Letters, not("tile or blank"), Tile "tile", Blank "blank");
named!(Parity, not("even or odd"), Even "even", Odd "odd");
named!(Steps, not("side or knight"), Side "side", Knight "knight");
named!(Notation, not("one-line or cycles"), OneLine "one-line", Cycles "cycles");
named!(PositionFormat, not("rows, lines or table"), Rows "rows", Lines "lines", Table "table");
named!(
    BoardFormat, not("edges, counted, adjacency, table, dimacs or map"),
    Edges "edges", Counted "counted", Adjacency "adjacency", Table "table", Dimacs "dimacs", Map "map"
);
