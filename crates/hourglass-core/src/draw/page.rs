//! What all the pictures share.

use svg::Document;
use svg::node::element::{Line, Rectangle, Text};

use crate::{Error, Plan};

/// About the width of a digit in a label.
pub(super) const DIGIT: f64 = 8.5;

pub(super) const INK: &str = "#30343b";
pub(super) const FAINT: &str = "#c3c8d0";
pub(super) const SAND: &str = "#ecc06c";
pub(super) const SAND_EDGE: &str = "#a8741a";
pub(super) const MEASURED: &str = "#1f6fb2";

pub(super) fn check_steps(plan: &Plan, limit: u128) -> Result<(), Error> {
    let steps = plan.steps();
    if steps <= limit { Ok(()) } else { Err(Error::TooLongToDraw { steps, limit }) }
}

/// A white page with a title, for which it is widened if need be.
pub(super) fn page(width: f64, height: f64, title: &str) -> Document {
    let width = width.max(48.0 + 11.0 * title.len() as f64);
    Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .set("fill", INK)
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"))
        .add(label(title, 24.0, 32.0, "start").set("font-size", 18).set("font-weight", "bold"))
}

/// The caption over the measured interval, which lies between `from` and `to`.
pub(super) fn measured_label(plan: &Plan, (from, to): (f64, f64), y: f64) -> Text {
    let time = plan.glasses().unit().format(plan.total_time() - plan.preparation());
    let caption = format!("measured: {time}");
    let width = DIGIT * caption.len() as f64;
    let (x, anchor) = match (to - from > width, to > width) {
        (true, _) => (from.midpoint(to), "middle"),
        (false, true) => (to, "end"),
        (false, false) => (from, "start"),
    };
    label(&caption, x, y, anchor).set("font-weight", "bold").set("fill", MEASURED)
}

pub(super) fn label(text: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(text).set("x", x).set("y", y).set("text-anchor", anchor)
}

pub(super) fn line(from: (f64, f64), to: (f64, f64), colour: &str) -> Line {
    Line::new()
        .set("x1", from.0)
        .set("y1", from.1)
        .set("x2", to.0)
        .set("y2", to.1)
        .set("stroke", colour)
}
