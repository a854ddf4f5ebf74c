//! What all the readers share: bytes to lines, lines to words, and tables with a header.

pub(crate) mod foreign;
mod lines;
mod table;
mod words;

pub use lines::read_text;
pub(crate) use lines::{Line, Lines, MAX_LINE, lines};
pub(crate) use table::{Header, Record, Table};
pub(crate) use words::{
    dimensions, excerpt, is_number, is_separator, plain_numbers, split_dashes, uncommented, whole,
    words,
};
