//! How each strategy looks. Colour, dashes and mark all differ, so that a plot reads in grey too.

use svg::node::element::{Path, Text};

pub(super) const INK: &str = "#222222";
pub(super) const FONT_SIZE: f64 = 11.0;
/// A little over the mean width of a letter, as there are no fonts here to measure.
pub(super) const LETTER_WIDTH: f64 = 0.6 * FONT_SIZE;

/// Okabe and Ito's colours for readers who are colour-blind, without the yellow.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00", "#56b4e9"];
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

/// The look of the strategy with this index.
#[derive(Clone, Copy)]
pub(super) struct Style(pub(super) usize);

impl Style {
    pub(super) fn line(self, data: String) -> Path {
        stroke(data, self.colour(), 1.5).set("stroke-dasharray", DASHES[self.0 % DASHES.len()])
    }

    /// Marks are hollow, so that one does not hide another.
    pub(super) fn mark(self, (x, y): (f64, f64)) -> Path {
        stroke(format!("M{x:.1},{y:.1} {}", MARKS[self.0 % MARKS.len()]), self.colour(), 1.3)
    }

    fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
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
