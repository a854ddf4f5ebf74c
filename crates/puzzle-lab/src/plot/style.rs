//! How each strategy looks. A family shares a colour, and its members differ in dashes and mark.

use svg::node::element::{Path, Text};

use crate::Summary;

pub(super) const INK: &str = "#222222";
pub(super) const FONT_SIZE: f64 = 11.0;
/// A little over the mean width of a letter, as there are no fonts here to measure.
pub(super) const LETTER_WIDTH: f64 = 0.6 * FONT_SIZE;

/// Okabe and Ito's colours for readers who are colour-blind, without the yellow, and then four
/// of Paul Tol's.
const COLOURS: [&str; 11] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00", "#56b4e9", "#882255",
    "#999933", "#332288", "#888888",
];
const DASHES: [&str; 5] = ["none", "6 2.5", "1.5 2", "7 2 1.5 2", "3.5 2"];
/// Outlines around the origin: circle, square, triangle, diamond, inverted triangle and cross.
const MARKS: [&str; 6] = [
    "m-3.3,0 a3.3,3.3 0 1 0 6.6,0 a3.3,3.3 0 1 0 -6.6,0z",
    "m-3,-3 h6 v6 h-6z",
    "m0,-4.2 l3.9,6.8 h-7.8z",
    "m0,-4.2 l4.2,4.2 l-4.2,4.2 l-4.2,-4.2z",
    "m0,4.2 l3.9,-6.8 h-7.8z",
    "m-1.3,-4 h2.6 v2.7 h2.7 v2.6 h-2.7 v2.7 h-2.6 v-2.7 h-2.7 v-2.6 h2.7z",
];

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The summary's.
    pub(super) index: usize,
    /// Strategies that differ only in their parameter, heuristic or limits have the same.
    pub(super) family: usize,
    /// Chooses the dashes and the mark.
    form: usize,
}

impl Style {
    /// The look that the strategy with this index has among strategies without kin.
    pub(super) fn plain(index: usize) -> Self {
        Self { index, family: index, form: index }
    }

    /// A style for each summary. Every family goes through the same forms, so that a weight or a
    /// heuristic looks alike in each. Strategies without kin differ in form too, and read in grey.
    pub(super) fn all(summaries: &[Summary]) -> Vec<Self> {
        let mut families: Vec<(&str, usize)> = Vec::new();
        let mut styles = Vec::new();
        for (index, summary) in summaries.iter().enumerate() {
            let name = summary.entrant.family().0;
            let family =
                families.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                    families.push((name, 0));
                    families.len() - 1
                });
            styles.push(Self { index, family, form: families[family].1 });
            families[family].1 += 1;
        }
        for style in styles.iter_mut().filter(|style| families[style.family].1 == 1) {
            style.form = style.family;
        }
        styles
    }

    pub(super) fn line(self, data: String) -> Path {
        stroke(data, self.colour(), 1.5).set("stroke-dasharray", DASHES[self.form % DASHES.len()])
    }

    /// Marks are hollow, so that one does not hide another.
    pub(super) fn mark(self, (x, y): (f64, f64)) -> Path {
        stroke(format!("M{x:.1},{y:.1} {}", MARKS[self.form % MARKS.len()]), self.colour(), 1.3)
    }

    pub(super) fn colour(self) -> &'static str {
        COLOURS[self.family % COLOURS.len()]
    }
}

pub(super) fn stroke(data: String, colour: &str, width: f64) -> Path {
    Path::new().set("d", data).set("fill", "none").set("stroke", colour).set("stroke-width", width)
}

/// Text at a point. XML cannot hold control characters, even escaped.
pub(super) fn text(words: &str, (x, y): (f64, f64), anchor: &str) -> Text {
    let is_refused = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    Text::new(words.replace(is_refused, " "))
        .set("x", format!("{x:.1}"))
        .set("y", format!("{y:.1}"))
        .set("text-anchor", anchor)
}
