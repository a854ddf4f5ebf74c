//! From bytes to lines.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Error, ErrorKind, Unit};
use crate::words::{STRAY_BYTES, whole};

/// The most bytes in a line or a position. One on the largest board takes about 150 million.
pub(super) const MAX_LINE: usize = 1 << 28;
const MAX_TEXT: usize = 1 << 30;

/// Reads a whole file as every reader here does: as UTF-8, or as UTF-16 after a byte-order mark,
/// with `\n` for any line break. Each other byte, such as a Latin-1 letter, becomes a character of
/// its own for private use, so names in any encoding stay apart.
///
/// ```
/// assert_eq!(perm_parity::read_text(&b"\xff\xfe2\0 \01\0"[..])?, "2 1");
/// # Ok::<(), perm_parity::Error>(())
/// ```
///
/// # Errors
/// If reading fails, the bytes are not text, or there are more than 2³⁰ of them.
pub fn read_text(source: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    Source::new(source, MAX_TEXT).read_to_end(&mut bytes)?;
    Ok(into_text(bytes))
}

/// Refuses a file by its name, where that shows a format which no reader takes. The text of some,
/// such as TGF, would otherwise pass for a list of edges.
///
/// ```
/// assert!(perm_parity::read::check_extension("rooms.tgf".as_ref()).is_err());
/// ```
///
/// # Errors
/// [`ErrorKind::UnreadFormat`].
pub fn check_extension(path: &Path) -> Result<(), Error> {
    const UNREAD: &str = "dot gexf gml graphml gv metis mtx net ods tgf xls xlsx xml yaml yml";
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_unread = UNREAD.split(' ').any(|unread| unread == extension);
    if is_unread { Err(ErrorKind::UnreadFormat(extension).into()) } else { Ok(()) }
}

/// A file's bytes as UTF-8 with `\n` for line breaks, and how many lines have arrived.
pub(super) struct Source<R> {
    decoded: DecodeReaderBytes<R, Vec<u8>>,
    after_return: bool,
    most: usize,
    /// The bytes since the caller last set this to 0.
    pub(super) taken: usize,
    breaks: usize,
    /// The last line that has arrived whole and is not empty.
    pub(super) last_whole: usize,
    /// Whether a part of a later line has arrived.
    pub(super) has_part: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(source: R, most: usize) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
        Self {
            decoded,
            after_return: false,
            most,
            taken: 0,
            breaks: 0,
            last_whole: 0,
            has_part: false,
        }
    }

    /// Turns `\r\n` and `\r` into `\n`, and returns the new length.
    fn unify_breaks(&mut self, chunk: &mut [u8]) -> usize {
        if !self.after_return && !chunk.contains(&b'\r') {
            return chunk.len();
        }
        let mut length = 0;
        for at in 0..chunk.len() {
            let byte = chunk[at];
            chunk[length] = if byte == b'\r' { b'\n' } else { byte };
            length += usize::from(byte != b'\n' || !self.after_return);
            self.after_return = byte == b'\r';
        }
        length
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = loop {
            let read = self.decoded.read(buffer)?;
            let length = self.unify_breaks(&mut buffer[..read]);
            if length > 0 || read == 0 {
                break length;
            }
        };
        let chunk = &buffer[..length];
        self.taken += length;
        if chunk.contains(&0) {
            return Err(io::Error::other(ErrorKind::NotText));
        }
        if self.taken > self.most {
            return Err(io::Error::other(ErrorKind::TooMany(Unit::Bytes, self.most)));
        }
        let (whole, part) = chunk.split_at(match breaks(chunk) {
            0 => 0,
            _ => chunk.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1),
        });
        let filled = whole.trim_ascii_end();
        if !filled.is_empty() {
            self.last_whole = self.breaks + breaks(filled) + 1;
        }
        self.breaks += breaks(whole);
        self.has_part = !part.trim_ascii().is_empty();
        Ok(length)
    }
}

#[expect(clippy::naive_bytecount, reason = "the compiler vectorises it")]
pub(super) fn breaks(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

pub(super) fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| decoded(error.as_bytes()).into_owned())
}

pub(super) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let stray = |&byte: &u8| STRAY_BYTES.clone().nth(byte.into());
    let chunks = bytes.utf8_chunks();
    let chars =
        chunks.flat_map(|part| part.valid().chars().chain(part.invalid().iter().filter_map(stray)));
    str::from_utf8(bytes).map_or_else(|_| chars.collect(), Cow::from)
}

pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || STRAY_BYTES.contains(&c)
}

pub(super) fn is_number(word: &str) -> bool {
    whole::<i64>(word).is_some()
}

/// Whether a line says nothing: it is an empty row, a rule such as `+---+`, a Markdown fence, or
/// Excel's note of its delimiter.
pub(super) fn is_filler(line: &str) -> bool {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\u{feff}');
    let is_stroke = |c| is_gap(c) || matches!(c, '-' | '=' | '+' | ':' | '─'..='╿');
    let is_rule = || ["--", "==", "─", "+-+"].iter().any(|rule| line.contains(rule));
    line.chars().all(is_gap)
        || line.starts_with("```")
        || line.len() == 5 && line.starts_with("sep=")
        || line.chars().all(is_stroke) && is_rule()
}

/// The lines of a text that say something, numbered from 1.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| !is_filler(line))
}

/// Tells for each character of a line in turn whether it is outside all quotes and brackets.
#[derive(Default)]
pub(super) struct Nesting {
    depth: isize,
    is_quoted: bool,
}

impl Nesting {
    pub(super) fn is_outside(&mut self, c: char) -> bool {
        match c {
            '"' => self.is_quoted = !self.is_quoted,
            '(' | '[' | '{' if !self.is_quoted => self.depth += 1,
            ')' | ']' | '}' if !self.is_quoted => self.depth -= 1,
            _ => {}
        }
        self.depth == 0 && !self.is_quoted
    }
}

/// What parts a line's fields: the first of tab, semicolon, bar and comma that it has outside
/// quotes and brackets, or else a space.
pub(super) fn delimiter(line: &str) -> u8 {
    const DELIMITERS: &str = "\t;|, ";
    let mut nesting = Nesting::default();
    let marks = line.trim().chars().filter(|&c| nesting.is_outside(c));
    DELIMITERS.as_bytes()[marks.filter_map(|c| DELIMITERS.find(c)).min().unwrap_or(4)]
}

/// A field without the spaces and quotes round it.
pub(super) fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let inside = |(open, close)| field.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().find_map(inside).map_or(field, str::trim)
}

/// Whether the `#` at this place of a line or a field begins a comment. In `C#` and `Dock #1` it
/// does not.
pub(super) fn begins_comment(text: &str, at: usize) -> bool {
    let (before, after) = (&text[..at], text[at + 1..].trim_start());
    let is_numbering =
        before.trim_end().ends_with(is_letter) && after.starts_with(|c: char| c.is_ascii_digit());
    !before.ends_with(|c| is_letter(c) || c == '#') && !is_numbering && !is_sheet_error(&text[at..])
}

/// Whether a text begins with what a spreadsheet shows for a field that went wrong.
pub(super) fn is_sheet_error(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];
    ERRORS.iter().any(|error| text.starts_with(error))
}
