//! From bytes to numbered lines.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::Error;

/// The most bytes in a line. A position on the largest board takes about 150 million.
pub(crate) const MAX_LINE: usize = 1 << 28;
const MAX_TEXT: usize = 1 << 30;

type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

fn decoded<R: Read>(source: R) -> Decoded<R> {
    BufReader::with_capacity(1 << 16, DecodeReaderBytesBuilder::new().strip_bom(true).build(source))
}

/// Reads a whole file as every reader here does: as UTF-8, or as UTF-16 after a byte-order mark.
/// Bytes that are neither, such as a Latin-1 letter in a title, become `U+FFFD`.
///
/// ```
/// assert_eq!(perm_parity::read_text(&b"\xff\xfe2\0 \01\0"[..])?, "2 1");
/// # Ok::<(), perm_parity::Error>(())
/// ```
///
/// # Errors
/// If reading fails, the bytes are not text, or there are more than 2³⁰ of them.
pub fn read_text(source: impl Read) -> Result<String, Error> {
    let (mut source, mut bytes) = (decoded(source), Vec::new());
    while let chunk @ [_, ..] = fill(&mut source)? {
        append(&mut bytes, chunk, "bytes", MAX_TEXT)?;
        let length = chunk.len();
        source.consume(length);
    }
    Ok(into_text(bytes))
}

fn fill<R: Read>(source: &mut Decoded<R>) -> Result<&[u8], Error> {
    loop {
        match source.fill_buf() {
            Ok(_) => return Ok(source.buffer()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::Io(error.to_string())),
        }
    }
}

fn append(bytes: &mut Vec<u8>, chunk: &[u8], what: &'static str, most: usize) -> Result<(), Error> {
    if chunk.contains(&0) {
        return Err(Error::NotText);
    }
    if bytes.len() + chunk.len() > most {
        return Err(Error::TooMany { what, most });
    }
    let no_memory = |_| Error::Io(io::ErrorKind::OutOfMemory.to_string());
    bytes.try_reserve(chunk.len()).map_err(no_memory)?;
    bytes.extend_from_slice(chunk);
    Ok(())
}

fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|e| String::from_utf8_lossy(e.as_bytes()).into_owned())
}

/// Whether a line says nothing: it is blank, a Markdown fence, or a rule such as `+---+---+`.
fn is_filler(line: &str) -> bool {
    let is_stroke =
        |c: char| c.is_whitespace() || matches!(c, '-' | '=' | '+' | '|' | ':' | '─'..='╿');
    let is_rule =
        || line.chars().all(is_stroke) && ["--", "==", "─"].iter().any(|r| line.contains(r));
    line.trim_start().is_empty() || line.starts_with("```") || is_rule()
}

/// The lines of a text that say something, numbered from 1, whichever way they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| !is_filler(line))
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) number: usize,
    pub(crate) text: String,
}

/// As [`lines`], from bytes as they arrive. An error is the last item.
pub(crate) struct Lines<R> {
    source: Decoded<R>,
    put_back: VecDeque<Line>,
    number: usize,
    /// The last line ended with `\r`, so a `\n` that comes next belongs to it.
    after_return: bool,
    has_ended: bool,
}

fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: R) -> Self {
        let (source, put_back) = (decoded(source), VecDeque::new());
        Self { source, put_back, number: 0, after_return: false, has_ended: false }
    }

    /// Makes `line` the next one.
    pub(crate) fn put_back(&mut self, line: Line) {
        self.put_back.push_front(line);
    }

    /// Whether any of another line has arrived.
    pub(crate) fn has_more(&self) -> bool {
        !self.put_back.is_empty() || !self.source.buffer().trim_ascii_start().is_empty()
    }

    /// Whether all of another line has arrived, so that taking it does not wait.
    pub(crate) fn is_ready(&self) -> bool {
        !self.put_back.is_empty()
            || self.source.buffer().trim_ascii_start().iter().any(|&b| is_break(b))
    }

    fn read_line(&mut self) -> Result<String, Error> {
        let mut bytes = Vec::new();
        loop {
            let chunk = fill(&mut self.source)?;
            let skipped = usize::from(self.after_return && chunk.first() == Some(&b'\n'));
            let end = chunk[skipped..].iter().position(|&b| is_break(b)).map(|at| skipped + at);
            let length = end.unwrap_or(chunk.len());
            append(&mut bytes, &chunk[skipped..length], "bytes in a line", MAX_LINE)?;
            self.after_return = chunk.get(length) == Some(&b'\r');
            self.has_ended = chunk.is_empty();
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() || self.has_ended {
                return Ok(into_text(bytes));
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(line) = self.put_back.pop_front() {
            return Some(Ok(line));
        }
        while !self.has_ended {
            self.number = self.number.saturating_add(1);
            match self.read_line() {
                Ok(text) if is_filler(&text) => {}
                Ok(text) => return Some(Ok(Line { number: self.number, text })),
                Err(error) => {
                    self.has_ended = true;
                    let is_in_line = matches!(error, Error::TooMany { .. });
                    return Some(Err(if is_in_line { error.on_line(self.number) } else { error }));
                }
            }
        }
        None
    }
}
