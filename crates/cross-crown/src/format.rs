/// What separates the cells of a table's text. As text it is its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Any run of spaces or other separators, as people type. A comma within a lone arc is a
    /// decimal mark.
    Plain,
    /// Commas, with the quoting of spreadsheets.
    Csv,
    /// Semicolons, which spreadsheets write where the comma is the decimal mark.
    Semicolons,
    /// Tabs.
    Tsv,
    /// Bars.
    Markdown,
}

impl Format {
    /// Of formats that give the same table, the first is named.
    #[cfg(feature = "files")]
    pub(crate) const ALL: [Self; 5] =
        [Self::Tsv, Self::Semicolons, Self::Markdown, Self::Csv, Self::Plain];
    /// Far more than the rows of the largest table, or than the longest row of them.
    pub(crate) const MAX_LINES: usize = 100_000;
    pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

    #[cfg(feature = "files")]
    pub(crate) fn delimiter(self) -> Option<u8> {
        match self {
            Self::Plain => None,
            Self::Csv => Some(b','),
            Self::Semicolons => Some(b';'),
            Self::Tsv => Some(b'\t'),
            Self::Markdown => Some(b'|'),
        }
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Plain => "plain text",
            Self::Csv => "CSV",
            Self::Semicolons => "CSV with semicolons",
            Self::Tsv => "tab-separated text",
            Self::Markdown => "Markdown",
        }
    }
}
