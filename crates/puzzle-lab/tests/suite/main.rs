//! The crate's tests, as one binary.

mod costs;
mod experiment;
mod laws;
mod output;
mod reading;
mod rows_file;
mod toy;
