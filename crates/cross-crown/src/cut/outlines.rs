//! The paths for the beam.
//!
//! A slot is all that lies within half its width of its centre line. A beam that follows the
//! outline of a stroke one kerf narrower burns away exactly that.

use std::f64::consts::TAU;

use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineCap, LineJoin, StrokeStyle};
use svg::Document;
use svg::node::element::{Group, Path};

use super::Disc;
use super::dimensions::Dimensions;
use crate::{Angle, Screw};

/// How far a chord may stray from its curve, in millimetres.
const FLATNESS: f64 = 0.002;
/// Round each part, in millimetres.
const MARGIN: f64 = 5.0;

type Point = [f64; 2];
type Contour = Vec<Point>;

impl Disc {
    /// An SVG for a laser cutter, in millimetres, with the disc on the left and the cross on the
    /// right. The one layer, `cut`, holds only closed paths of straight lines, within 0.002 mm of
    /// their curves. Holes come before the edge of their part, so that it stays put until the last.
    ///
    /// The paths are named `slot-A` and so on, `disc-pivot` and `disc`; then `channel-A` and so on,
    /// `cross-pivot` and `cross`. Screw `A` is at the top, and the others follow clockwise.
    pub fn to_svg(&self) -> String {
        let Dimensions { diameter, pin, kerf, .. } = self.layout.dimensions;
        let (slot, table) = (self.layout.dimensions.slot_width(), self.table());
        let arm = slot + 2.0 * self.layout.wall;
        // The arms stand out past the rim, to be held.
        let tip = diameter / 2.0 + slot;
        let reach = (tip + arm.midpoint(kerf) + MARGIN).ceil();

        let (mut disc, mut cross) = (Vec::new(), Vec::new());
        for screw in table.screws() {
            let ends = [0, table.slot(screw).len() - 1].map(|level| self.layout.radius(level));
            let channel = ends.map(|radius| polar(radius, self.origin(screw))).to_vec();
            disc.push((format!("slot-{screw}"), outline(&[self.centre_line(screw)], slot - kerf)));
            cross.push((format!("channel-{screw}"), outline(&[channel], slot - kerf)));
        }
        let arms = table.screws().map(|screw| vec![[0.0; 2], polar(tip, self.origin(screw))]);
        disc.push(("disc-pivot".into(), circle(pin - kerf)));
        disc.push(("disc".into(), circle(diameter + kerf)));
        cross.push(("cross-pivot".into(), circle(pin - kerf)));
        cross.push(("cross".into(), outline(&arms.collect::<Vec<_>>(), arm + kerf)));

        let mut layer = Group::new().set("id", "cut");
        for (part, centre) in [(disc, [reach, reach]), (cross, [3.0 * reach, reach])] {
            layer = part.iter().map(|(name, all)| path(name, all, centre)).fold(layer, Group::add);
        }
        let sheet = Document::new()
            .set("viewBox", (0.0, 0.0, 4.0 * reach, 2.0 * reach))
            .set("width", format!("{}mm", 4.0 * reach))
            .set("height", format!("{}mm", 2.0 * reach));
        format!("{}\n", sheet.add(layer))
    }

    /// In radians, clockwise from the top.
    fn origin(&self, screw: Screw) -> f64 {
        TAU * screw.index() as f64 / self.table().screw_count() as f64
    }

    fn centre_line(&self, screw: Screw) -> Contour {
        let first = self.table().slot(Screw::new(0))[0].low;
        let sweep = |(level, ends): (usize, [Angle; 2])| {
            let turned = ends.map(|angle| angle.minus(first).to_f64().to_radians());
            arc(self.layout.radius(level), turned.map(|angle| self.origin(screw) + angle))
        };
        self.table().sweeps(screw).enumerate().flat_map(sweep).collect()
    }
}

fn polar(radius: f64, bearing: f64) -> Point {
    [radius * bearing.sin(), -radius * bearing.cos()]
}

/// The radians that one chord may cover.
fn step(radius: f64) -> f64 {
    2.0 * (1.0 - FLATNESS / radius).acos()
}

fn arc(radius: f64, [from, to]: [f64; 2]) -> impl Iterator<Item = Point> {
    let chords = ((to - from).abs() / step(radius)).ceil().max(1.0);
    (0..=chords as u32).map(move |at| polar(radius, from + (to - from) * f64::from(at) / chords))
}

fn circle(diameter: f64) -> Vec<Contour> {
    vec![arc(diameter / 2.0, [0.0, TAU]).skip(1).collect()]
}

/// The edge of all that lies within half a `width` of some lines.
fn outline(lines: &[Contour], width: f64) -> Vec<Contour> {
    let step = step(width / 2.0);
    let style = StrokeStyle::new(width)
        .line_join(LineJoin::Round(step))
        .start_cap(LineCap::Round(step))
        .end_cap(LineCap::Round(step));
    // Nothing here encloses an island, so a shape's only true contour is its first.
    let shapes = lines.stroke(style, false);
    let edges: Vec<_> = shapes.into_iter().filter_map(|shape| shape.into_iter().next()).collect();
    if !edges.is_empty() {
        return edges;
    }
    // A line of no length has no stroke.
    let [x, y] = lines[0][0];
    vec![circle(width)[0].iter().map(|point| [x + point[0], y + point[1]]).collect()]
}

/// Each path has its own style, as not every cutter's software inherits one.
fn path(name: &str, contours: &[Contour], [x, y]: Point) -> Path {
    let closed = |contour: &Contour| {
        let points: Vec<_> =
            contour.iter().map(|at| format!("{:.4} {:.4}", x + at[0], y + at[1])).collect();
        format!("M {} Z", points.join(" L "))
    };
    Path::new()
        .set("id", name)
        .set("d", contours.iter().map(closed).collect::<Vec<_>>().join(" "))
        .set("fill", "none")
        .set("stroke", "#ff0000")
        .set("stroke-width", 0.1)
}
