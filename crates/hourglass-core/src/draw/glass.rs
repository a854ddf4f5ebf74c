//! The glasses themselves, in rows.

use svg::node::element::{ClipPath, Group, Path, Rectangle, Text};

use super::page::{INK, SAND, label};
use crate::Glasses;

/// A glass has its neck at the origin. These are the height of a bulb, and of all the sand in one.
pub(super) const BULB: f64 = 70.0;
const FULL: f64 = 54.0;
const OUTLINE: &str =
    "M-34-70H34V-40C34-18 3-12 3 0S34 18 34 40V70H-34V40C-34 18-3 12-3 0S-34-18-34-40Z";
const CAPS: &str = "M-39-73H39M-39 73H39";
const GLASS: &str = "#eef4f9";
const WOOD: &str = "#6b4a2b";

/// The room that a glass needs to turn.
const STALL: f64 = 176.0;
const PER_ROW: usize = 6;
const ROW_HEIGHT: f64 = STALL + 20.0;
const TOP: f64 = 48.0;

/// Where the glasses stand, on a page of some width.
pub(super) struct Shelf<'a> {
    glasses: &'a Glasses,
    pub(super) width: f64,
}

impl<'a> Shelf<'a> {
    pub(super) fn new(glasses: &'a Glasses, least_width: f64, margin: f64) -> Self {
        Self { glasses, width: row_width(glasses).max(least_width) + 2.0 * margin }
    }

    pub(super) fn bottom(&self) -> f64 {
        TOP + ROW_HEIGHT * self.glasses.capacities().len().div_ceil(PER_ROW) as f64
    }

    fn centre(&self, glass: usize) -> (f64, f64) {
        let left = (self.width - row_width(self.glasses)) / 2.0;
        let (column, row) = ((glass % PER_ROW) as f64, (glass / PER_ROW) as f64);
        (left + STALL * (column + 0.5), TOP + STALL / 2.0 + ROW_HEIGHT * row)
    }

    /// Puts a glass in its place, at a size that shows its capacity.
    pub(super) fn place(&self, glass: usize, body: Group) -> Group {
        let share = self.glasses.capacities()[glass] as f64 / self.glasses.largest().1 as f64;
        let ((x, y), size) = (self.centre(glass), share.cbrt().max(0.45));
        let on_the_table = y + (1.0 - size) * BULB;
        let place = format!("translate({x} {on_the_table:.1}) scale({size:.3})");
        Group::new().set("transform", place).add(body)
    }

    pub(super) fn caption(&self, glass: usize, words: &str) -> Text {
        let (x, y) = self.centre(glass);
        label(words, x, y + STALL / 2.0 + 12.0, "middle")
    }
}

fn row_width(glasses: &Glasses) -> f64 {
    STALL * glasses.capacities().len().min(PER_ROW) as f64
}

/// The shape that every [`body`] on a page cuts its contents to.
pub(super) fn bulbs() -> ClipPath {
    ClipPath::new().set("id", "bulbs").add(Path::new().set("d", OUTLINE))
}

pub(super) fn body(contents: Group) -> Group {
    let caps = Path::new().set("d", CAPS).set("stroke", WOOD).set("stroke-width", 7);
    Group::new()
        .add(Path::new().set("d", OUTLINE).set("fill", GLASS))
        .add(contents.set("clip-path", "url(#bulbs)"))
        .add(Path::new().set("d", OUTLINE).set("fill", "none").set("stroke", INK))
        .add(caps.set("stroke-linecap", "round"))
}

/// The top and the height of the sand in one bulb.
pub(super) type Layer = (f64, f64);

/// The upper bulb's sand, of which so much is `left`, lies on the neck, and the rest on the base.
pub(super) fn at_rest(left: u64, capacity: u64) -> [Layer; 2] {
    let upper = FULL * left as f64 / capacity as f64;
    [(-upper, upper), (BULB - (FULL - upper), FULL - upper)]
}

pub(super) fn sand((top, height): Layer) -> Rectangle {
    let across = Rectangle::new().set("x", -BULB / 2.0).set("width", BULB);
    across.set("y", top).set("height", height).set("fill", SAND)
}
