//! Where the levels lie, and how wide the slots can swing.
//!
//! One thickness, the *wall*, settles a layout: it stands at the rim and between levels. A thinner
//! wall moves the inner levels outwards, where there is more room, so whatever fits with some wall
//! fits with a thinner one, and on a larger disc. Both are therefore found by bisection.

use std::f64::consts::TAU;

use super::dimensions::Dimensions;
use super::error::{CutError, Length};
use crate::{Angle, Direction, Screw, Span, Table, Turn};

/// The share of the radius that lies inside level 0, where there is room to choose.
const HUB: f64 = 0.4;
/// The share of its sector that a slot of ordinals gets before walls grow past the least.
const AMPLE: f64 = 0.85;
/// With a smaller share than this it would hardly zigzag, and does not count as fitting.
const SCANT: f64 = 0.5;

/// In millimetres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) dimensions: Dimensions,
    pub(super) wall: f64,
    pub(super) levels: usize,
}

impl Layout {
    pub(super) fn radius(&self, level: usize) -> f64 {
        let outermost = (self.dimensions.diameter - self.dimensions.slot_width()) / 2.0 - self.wall;
        outermost - self.pitch() * (self.levels - 1 - level) as f64
    }

    fn pitch(&self) -> f64 {
        self.dimensions.slot_width() + self.wall
    }

    /// The radians that keep a wall between the ends of two arcs. A cut that leads inwards from
    /// one of them comes nearer to the other than its end does.
    fn angle_between(&self, neighbours: &Neighbours) -> f64 {
        let chord = self.pitch() / self.radius(neighbours.level);
        if neighbours.has_cut { chord.min(1.0).asin() } else { 2.0 * (chord / 2.0).min(1.0).asin() }
    }
}

/// Two arcs that follow each other clockwise round a level.
struct Neighbours {
    level: usize,
    /// Whether a cut leads inwards from either of the ends that face each other.
    has_cut: bool,
    /// The radians from the first's origin to the second's.
    apart: f64,
    /// How much of that they take up, in the table's unit.
    taken: f64,
}

/// A table's arcs in their order round each level.
struct Rings {
    neighbours: Vec<Neighbours>,
    /// For ordinals, the radians in one with which the widest slot spans a sector, and the circle.
    stretch: Option<[f64; 2]>,
    levels: usize,
}

impl Rings {
    fn of(table: &Table) -> Self {
        let (sector, span) = (TAU / table.screw_count() as f64, table.span().to_f64());
        let is_ordinal = table.is_ordinal() && span > 0.0;
        let mut neighbours = Vec::new();
        for level in 0..table.level_count() {
            let placed = |screw: Screw| {
                let arc = table.slot(screw).get(level)?;
                let [low, high] = [arc.low, arc.high].map(Angle::to_f64);
                // Degrees can carry a slot into any sector.
                let origin = sector * screw.index() as f64;
                let start = origin + if is_ordinal { 0.0 } else { low.to_radians() };
                let (turns, start) = (start.div_euclid(TAU), start.rem_euclid(TAU));
                let cut = table.cut(screw, level, Direction::In).map(|cut| cut.turn);
                Some((start, origin - TAU * turns, low, high, cut))
            };
            let mut arcs: Vec<_> = table.screws().filter_map(placed).collect();
            arcs.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (at, &(_, origin, _, high, cut)) in arcs.iter().enumerate() {
                let (_, next_origin, next_low, _, next_cut) = arcs[(at + 1) % arcs.len()];
                neighbours.push(Neighbours {
                    level,
                    has_cut: cut == Some(Turn::Clockwise) || next_cut == Some(Turn::Anticlockwise),
                    apart: next_origin - origin + if at + 1 == arcs.len() { TAU } else { 0.0 },
                    taken: high - next_low,
                });
            }
        }
        let stretch = is_ordinal.then(|| [sector / span, TAU / span]);
        Self { neighbours, stretch, levels: table.level_count() }
    }

    /// The most radians in the table's unit with which a layout keeps its walls. Ordinals have to
    /// get this `share` of a sector.
    fn unit(&self, layout: &Layout, share: f64) -> Option<f64> {
        let Dimensions { pin, .. } = layout.dimensions;
        if layout.radius(0) < layout.dimensions.slot_width().midpoint(pin) + layout.wall {
            return None;
        }
        let room = |pair: &Neighbours| pair.apart - layout.angle_between(pair);
        let [least, most] =
            self.stretch.map_or([1_f64.to_radians(); 2], |[sector, all]| [share * sector, all]);
        let widest = self.neighbours.iter().filter(|pair| pair.taken > 0.0);
        let unit = widest.map(|pair| room(pair) / pair.taken).fold(most, f64::min);
        let has_room = |pair: &Neighbours| pair.taken > 0.0 || pair.taken * unit <= room(pair);
        (unit >= least && self.neighbours.iter().all(has_room)).then_some(unit)
    }
}

/// The layout with the thickest walls that [`HUB`] leaves room for, and the table in degrees.
pub(super) fn fit(table: &Table, dimensions: Dimensions) -> Result<(Layout, Table), CutError> {
    let rings = Rings::of(table);
    if let Some(overlap) = rings.stretch.is_none().then(|| table.overlap()).flatten() {
        return Err(CutError::Overlap(overlap));
    }
    let layout = |diameter, wall| Layout {
        dimensions: Dimensions { diameter, ..dimensions },
        wall,
        levels: rings.levels,
    };
    let fits = |diameter, wall, share| rings.unit(&layout(diameter, wall), share).is_some();
    let Dimensions { diameter, wall: least, .. } = dimensions;

    let levels = rings.levels as f64;
    let roomy = ((1.0 - HUB) * diameter / 2.0 - (levels - 0.5) * dimensions.slot_width()) / levels;
    let too_thick = first_step(roomy, 100.0, |wall| !fits(diameter, wall, AMPLE));
    let hundredths = too_thick.map_or((roomy * 100.0).floor(), |wall| (wall * 100.0).round() - 1.0);
    let layout = layout(diameter, least.max(hundredths / 100.0));
    let Some(unit) = rings.unit(&layout, SCANT) else {
        let least_diameter =
            first_step(Length::MOST, 10.0, |diameter| fits(diameter, least, SCANT));
        return Err(CutError::SlotsMerge { wall: least, least_diameter });
    };
    let table = if rings.stretch.is_some() { stretched(table, unit) } else { table.clone() };
    Ok((layout, table))
}

/// The least multiple of `1 / steps`, up to `most`, from which `holds` is true.
fn first_step(most: f64, steps: f64, holds: impl Fn(f64) -> bool) -> Option<f64> {
    let last = (most * steps) as u32;
    let (mut low, mut high) = (0, last + 1);
    while low < high {
        let middle = low.midpoint(high);
        if holds(f64::from(middle) / steps) { high = middle } else { low = middle + 1 }
    }
    (low <= last).then(|| f64::from(low) / steps)
}

/// Ordinals as degrees from 0, with `unit` rounded down to four digits.
fn stretched(table: &Table, unit: f64) -> Table {
    let decimals = 3 - unit.to_degrees().log10().floor() as i32;
    let digits = (unit.to_degrees() * 10_f64.powi(decimals)) as i128;
    let (unit, least) = (Angle::decimal(digits, decimals as u32), table.extent().low);
    let degrees = |angle: Angle| unit.times(angle.minus(least).whole() as usize);
    table.map_arcs(|arc| Span { low: degrees(arc.low), high: degrees(arc.high) })
}
