//! Arguments that are a text itself, a file, or `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use perm_parity::read_text;

pub(crate) type Source = Box<dyn Read + Send>;

/// The file that `argument` names, if it names one.
pub(crate) fn file(argument: &str) -> anyhow::Result<Option<Source>> {
    let path = Path::new(argument);
    Ok(match argument {
        "-" => Some(Box::new(io::stdin())),
        _ if path.exists() => Some(Box::new(open(path)?)),
        _ => None,
    })
}

/// The text of that file.
pub(crate) fn file_text(argument: &str) -> anyhow::Result<Option<String>> {
    check_extension(argument)?;
    file(argument)?.map(read_text).transpose().with_context(|| name(argument).to_owned())
}

/// Refuses a file whose name shows a format that is not read.
pub(crate) fn check_extension(argument: &str) -> anyhow::Result<()> {
    perm_parity::read::check_extension(argument.as_ref()).with_context(|| argument.to_owned())
}

pub(crate) fn open(path: &Path) -> anyhow::Result<File> {
    let file =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.with_context(|| format!("cannot read {}", path.display()))
}

/// What a message calls that file.
pub(crate) fn name(argument: &str) -> &str {
    if argument == "-" { "standard input" } else { argument }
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
