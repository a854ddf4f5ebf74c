//! What both forms are made of: a slotted plate over a carrier, and the screws that join them.

use svg::Document;
use svg::node::element::{Circle, Group, Mask, Path, Rectangle, Text, Title};

use crate::{Simulator, Table};

/// The distance between levels.
pub(super) const PITCH: f64 = 22.0;
pub(super) const SLOT: f64 = 8.0;
/// The width of an arm of the carrier.
pub(super) const ARM: f64 = 34.0;
/// How far an arm reaches past the outermost level.
pub(super) const OVERHANG: f64 = 66.0;
/// How far the plate reaches past the outermost level.
pub(super) const RIM: f64 = 26.0;

const PAPER: &str = "#faf7f0";
const INK: &str = "#2b2a28";
const BRASS: &str = "#e8bc52";
const BRASS_EDGE: &str = "#8a6420";
const SHADOW: &str = "#33230a";
const STEEL: &str = "#5f7f9c";
const STEEL_EDGE: &str = "#2c4257";
const SCREW: &str = "#c8372d";
const CAPTION_HEIGHT: f64 = 34.0;

pub(super) type Point = (f64, f64);

/// A form's geometry, as SVG path data and points.
pub(super) struct Layout {
    /// The corners of the drawing: top left and bottom right.
    pub(super) bounds: [Point; 2],
    pub(super) plate: String,
    /// The centre lines of the zigzag slots.
    pub(super) slots: String,
    /// The centre lines of the carrier's bars.
    pub(super) carrier: String,
    /// The centre lines of the carrier's own straight slots.
    pub(super) channels: String,
    pub(super) screws: Vec<Point>,
    /// Where each screw's name stands.
    pub(super) names: Vec<Point>,
    pub(super) pivot: Option<Point>,
}

/// The least angle of a table, and the width from there to the greatest.
pub(super) fn extent(table: &Table) -> (f64, f64) {
    let (low, high) = (table.extent().low().to_f64(), table.extent().high().to_f64());
    (low, if high > low { high - low } else { 1.0 })
}

pub(super) fn text((x, y): Point) -> String {
    format!("{} {}", round(x), round(y))
}

pub(super) fn round(length: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (length * 100.0).round() / 100.0 + 0.0
}

pub(super) fn assemble(layout: &Layout, toy: &Simulator) -> Document {
    let [(left, top), (right, bottom)] = layout.bounds.map(|(x, y)| (x.round(), y.round()));
    let (width, height) = (right - left, bottom - top + CAPTION_HEIGHT);
    let sheet = |colour| {
        let corner = Rectangle::new().set("x", left).set("y", top);
        corner.set("width", width).set("height", height).set("fill", colour)
    };
    let caption =
        format!("{} at angle {}", toy.puzzle().table().label(toy.position()), toy.angle());
    let carrier = |edge, face| {
        let bars =
            [(ARM + 3.0, edge), (ARM, face)].map(|(w, colour)| line(&layout.carrier, w, colour));
        let channels = [(SLOT + 3.0, edge), (SLOT, PAPER)]
            .map(|(w, colour)| line(&layout.channels, w, colour));
        bars.into_iter().chain(channels).fold(Group::new(), Group::add)
    };
    let cut_out = Mask::new().set("id", "slots").add(sheet("white"));
    let plate = Path::new().set("d", &*layout.plate).set("fill", BRASS).set("fill-opacity", 0.74);
    let plate = Group::new()
        .set("mask", "url(#slots)")
        .add(plate.set("stroke", BRASS_EDGE).set("stroke-width", 2))
        .add(line(&layout.slots, SLOT + 2.0, BRASS_EDGE));
    let mut drawing = Document::new()
        .set("viewBox", (left, top, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .set("text-anchor", "middle")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Title::new(caption.as_str()))
        .add(cut_out.add(line(&layout.slots, SLOT, "black")))
        .add(sheet(PAPER))
        .add(carrier(STEEL_EDGE, STEEL))
        .add(plate)
        .add(line(&layout.slots, SLOT, SHADOW).set("stroke-opacity", 0.72))
        .add(label((left.midpoint(right), bottom + 10.0), &caption, INK));
    if let Some(pivot) = layout.pivot {
        drawing = drawing.add(head(pivot, 13.0, STEEL));
    }
    let places = layout.screws.iter().zip(&layout.names);
    for (screw, (&centre, &name)) in toy.puzzle().table().screws().zip(places) {
        let name = label(name, &screw.to_string(), "white").set("font-weight", "bold");
        drawing =
            drawing.add(head(centre, 8.5, SCREW).set("data-screw", screw.to_string())).add(name);
    }
    drawing
}

fn line(data: &str, width: f64, colour: &str) -> Path {
    Path::new().set("d", data).set("fill", "none").set("stroke", colour).set("stroke-width", width)
}

fn label((x, y): Point, words: &str, colour: &str) -> Text {
    let placed = Text::new(words).set("x", round(x)).set("y", round(y + 5.5));
    placed.set("font-size", 15).set("fill", colour)
}

/// A slotted screw head.
fn head((x, y): Point, radius: f64, colour: &str) -> Group {
    let disc = Circle::new().set("cx", round(x)).set("cy", round(y)).set("r", radius);
    let half = radius * 0.42;
    let groove = format!("M{}L{}", text((x - half, y + half)), text((x + half, y - half)));
    Group::new()
        .add(disc.set("fill", colour).set("stroke", INK).set("stroke-width", 1.5))
        .add(line(&groove, 2.0, INK))
}
