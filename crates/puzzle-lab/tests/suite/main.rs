//! The crate's tests, as one binary.

mod costs;
mod experiment;
mod figures;
mod laws;
mod merging;
mod output;
mod reading;
mod rows_file;
mod toy;
