//! Reads tables as people keep them: one reading, or a refusal.
//!
//! [`layout`] sets the titles aside. Each format that may fit then splits the rest into
//! [`records`], and [`sheet`] accounts for all their cells or fails. The readings that remain have
//! to agree.

mod cells;
mod layout;
mod reading;
mod records;
mod sheet;

use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use layout::Layout;
pub use reading::{Reading, Warning};

use crate::error::excerpt;
use crate::{Error, Format, Table};

impl Table {
    /// Reads a file, in time linear in its size, and tells what it made of it.
    ///
    /// The `bytes` are UTF-8, or UTF-16 with a byte-order mark. A `format` is taken at its word.
    /// Without one, all the formats that account for the whole text have to give the same table.
    ///
    /// ```
    /// use cross_crown::{Format, Table};
    ///
    /// let reading = Table::read(b"Notes,A,B\nworn,0-3,0-4\n,2-3,1-4\n,2-5,1-5", None)?;
    /// assert_eq!(reading.format(), Format::Csv);
    /// assert_eq!(reading.unused_columns(), ["Notes"]);
    /// assert_eq!(reading.table().to_string(), "B    A\n0-4  0-3\n1-4  2-3\n1-5  2-5\n");
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first fault, with its line; [`Error::AmbiguousFormat`]; or [`Error::FileTooLarge`].
    #[expect(clippy::missing_panics_doc, reason = "reading a slice cannot fail")]
    pub fn read(bytes: &[u8], format: Option<Format>) -> Result<Reading, Error> {
        if bytes.len() > Self::MAX_FILE_BYTES {
            return Err(Error::FileTooLarge);
        }
        let mut decoded = Vec::new();
        DecodeReaderBytes::new(bytes).read_to_end(&mut decoded).expect("a slice is readable");
        let text = String::from_utf8_lossy(&decoded).replace("\r\n", "\n").replace('\r', "\n");
        read(text.trim_start_matches('\u{feff}'), format)
            .map_err(|error| if text.contains('\0') { Error::NotText } else { error })
    }
}

fn read(text: &str, named: Option<Format>) -> Result<Reading, Error> {
    let layout = Layout::of(text)?;
    // Without its delimiter a format has one column, which it reads as plain text does.
    let is_delimited = |byte| layout.body[0].text.as_bytes().contains(&byte);
    let may_fit = |format: &Format| {
        named.map_or_else(|| format.delimiter().is_none_or(is_delimited), |named| named == *format)
    };
    let (mut readings, mut furthest) = (Vec::new(), (0, Error::Empty));
    for format in Format::ALL.into_iter().filter(may_fit) {
        let mut reached = 1;
        match sheet::read(&layout, format, &mut reached) {
            Ok(reading) => readings.push(reading),
            // These are two readings within one format, which no other format settles.
            Err(doubt @ (Error::DoubtfulComment { .. } | Error::DoubtfulColumn(_))) => {
                return Err(doubt);
            }
            Err(error) if reached > furthest.0 => furthest = (reached, error),
            Err(_) => {}
        }
    }
    let mut readings = readings.into_iter();
    let first = readings.next().ok_or(furthest.1)?;
    match readings.find(|other| other.table != first.table) {
        None => Ok(first),
        Some(other) => Err(ambiguity([&first, &other])),
    }
}

/// Shows each reading by its first row that the other does not have.
fn ambiguity(readings: [&Reading; 2]) -> Error {
    let texts = readings.map(|reading| reading.table.to_string());
    let row = |text: &str, at| {
        let cells = text.lines().nth(at).unwrap_or_default().split_whitespace();
        excerpt(&cells.collect::<Vec<_>>().join(" "))
    };
    let differs = |&at: &usize| row(&texts[0], at) != row(&texts[1], at);
    let at = (1..=readings[0].table.level_count()).find(differs).unwrap_or(1);
    Error::AmbiguousFormat([0, 1].map(|which| (readings[which].format, row(&texts[which], at))))
}
