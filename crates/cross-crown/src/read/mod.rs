//! Reads tables. [`layout`] finds the titles and the header; then [`columns`] reads a delimited
//! table by the names of its columns, and [`rows`] any other by the order of its cells.

mod cells;
mod columns;
mod format;
mod layout;
mod reading;
mod rows;

use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytes;
pub use format::Format;
use layout::Layout;
pub(crate) use layout::{MAX_LINE_BYTES, MAX_LINES};
pub use reading::{Reading, Warning};

use crate::{Error, Table};

impl Table {
    /// The most bytes in a table's file: room for the largest table with the longest angles.
    pub const MAX_FILE_BYTES: usize = 96 << 20;

    /// Reads a file, in time linear in its size, and tells what it made of it.
    ///
    /// The bytes are UTF-8, or UTF-16 with a byte-order mark. Without a `format`, the separator in
    /// the header chooses one.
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
    /// The first fault, with its line, or [`Error::FileTooLarge`].
    #[expect(clippy::missing_panics_doc, reason = "reading a slice cannot fail")]
    pub fn read(bytes: &[u8], format: Option<Format>) -> Result<Reading, Error> {
        if bytes.len() > Self::MAX_FILE_BYTES {
            return Err(Error::FileTooLarge);
        }
        let mut decoded = Vec::new();
        DecodeReaderBytes::new(bytes).read_to_end(&mut decoded).expect("a slice is readable");
        let text = String::from_utf8_lossy(&decoded);
        read(&text, format)
            .map_err(|error| if text.contains('\0') { Error::NotText } else { error })
    }
}

impl FromStr for Table {
    type Err = Error;

    /// Reads as [`Table::read`] does without a format, and keeps only the table.
    fn from_str(text: &str) -> Result<Self, Error> {
        read(text, None).map(Reading::into_table)
    }
}

fn read(text: &str, format: Option<Format>) -> Result<Reading, Error> {
    let layout = Layout::of(text)?;
    let read_as = |format| match (format, &layout.header) {
        (Format::Plain, _) | (_, None) => rows::read(&layout, format),
        (_, Some(header)) => columns::read(&layout, header.index, format),
    };
    if let Some(format) = format {
        return read_as(format);
    }
    let Some(delimited) = layout.delimited_format() else { return read_as(Format::Plain) };
    if layout.header.is_some() {
        // People line columns up with several tabs, or separate only the header's names.
        return read_as(delimited).or_else(|error| read_as(Format::Plain).map_err(|_| error));
    }
    match (read_as(Format::Plain), read_as(delimited)) {
        (Ok(mut plain), Ok(other)) if plain.table != other.table => {
            plain.warnings.push(Warning::OtherFormat(delimited));
            Ok(plain)
        }
        (plain, Err(_)) => plain,
        (_, fits) => fits,
    }
}
