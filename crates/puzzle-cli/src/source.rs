//! Arguments that are a text itself, a file, or `-` for standard input.

use std::path::Path;
use std::{fs, io};

use anyhow::Context;

/// The text of the file that `argument` names, if it names one.
pub(crate) fn file_text(argument: &str) -> anyhow::Result<Option<String>> {
    let path = Path::new(argument);
    if argument == "-" {
        io::read_to_string(io::stdin()).context("cannot read standard input").map(Some)
    } else if path.exists() {
        read(path).map(Some)
    } else {
        Ok(None)
    }
}

pub(crate) fn read(path: &Path) -> anyhow::Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Says that a faulty argument names no file either, where it may have been meant to.
pub(crate) fn not_a_file(argument: &str, error: impl Into<anyhow::Error>) -> anyhow::Error {
    let is_one_word = !argument.contains(char::is_whitespace);
    if is_one_word && argument.contains(['.', '/']) && argument.contains(char::is_alphabetic) {
        error.into().context(format!("no file is named {argument}"))
    } else {
        error.into()
    }
}
