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
    /// The comma is last, as it also stands within cells that something else separates.
    pub(super) const DELIMITED: [Self; 4] =
        [Self::Tsv, Self::Semicolons, Self::Markdown, Self::Csv];

    pub(super) fn delimiter(self) -> u8 {
        match self {
            Self::Plain => b' ',
            Self::Csv => b',',
            Self::Semicolons => b';',
            Self::Tsv => b'\t',
            Self::Markdown => b'|',
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Plain => "plain text",
            Self::Csv => "CSV",
            Self::Semicolons => "CSV with semicolons",
            Self::Tsv => "tab-separated text",
            Self::Markdown => "Markdown",
        }
    }
}
