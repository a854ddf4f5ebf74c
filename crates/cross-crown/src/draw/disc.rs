//! The round form: each screw has a sector of the disc, and an arm of the cross below.

use std::f64::consts::{PI, TAU};

use super::parts::{self, Layout, OVERHANG, PITCH, Point, RIM, SLOT, text};
use crate::{Angle, Screw, Simulator};

pub(super) fn layout(toy: &Simulator, in_degrees: bool) -> Layout {
    let table = toy.puzzle().table();
    let (screws, levels) = (table.screw_count() as f64, table.level_count() as f64);
    let inner = (screws * (levels + 4.0) * 2.8).max(70.0);
    let radius = |level: usize| inner + PITCH * level as f64;
    let outer = radius(table.level_count() - 1);

    let (least, width) = parts::extent(table);
    let sector = TAU / screws;
    // Stretched slots keep a wall between them, even where the sectors are narrowest.
    let scale = if in_degrees { PI / 180.0 } else { (sector - 2.5 * SLOT / inner) / width };
    let bearing = |screw: Screw, angle: f64| {
        sector * screw.index() as f64 + (angle - least - width / 2.0) * scale
    };

    let slot = |screw| {
        let arcs = table.sweeps(screw).enumerate().map(|(level, ends)| {
            let [from, to] = ends.map(Angle::to_f64).map(|angle| bearing(screw, angle));
            let pen = if level == 0 { 'M' } else { 'L' };
            format!("{pen}{}{}", text(polar(radius(level), from)), arc(radius(level), from, to))
        });
        arcs.collect::<String>()
    };
    let on_arm = |screw, radius| polar(radius, bearing(screw, toy.angle().to_f64()));
    let spokes = |from, to: &dyn Fn(Screw) -> f64| {
        let spoke =
            |screw| format!("M{}L{}", text(on_arm(screw, from)), text(on_arm(screw, to(screw))));
        table.screws().map(spoke).collect()
    };
    let levels = table.screws().zip(toy.position().levels());
    let (rim, tip, edge) = (outer + RIM, outer + OVERHANG - 17.0, outer + OVERHANG + 12.0);
    Layout {
        bounds: [(-edge, -edge), (edge, edge)],
        plate: format!("M{}{}{}Z", text(polar(rim, 0.0)), arc(rim, 0.0, PI), arc(rim, PI, TAU)),
        slots: table.screws().map(slot).collect(),
        carrier: spokes(0.0, &|_| tip),
        channels: spokes(inner, &|screw| radius(table.slot(screw).len() - 1)),
        screws: levels.map(|(screw, &level)| on_arm(screw, radius(level.into()))).collect(),
        names: table.screws().map(|screw| on_arm(screw, tip - 2.0)).collect(),
        pivot: Some((0.0, 0.0)),
    }
}

/// Bearings run clockwise from the top.
fn polar(radius: f64, bearing: f64) -> Point {
    (radius * bearing.sin(), -radius * bearing.cos())
}

fn arc(radius: f64, from: f64, to: f64) -> String {
    let (is_long, is_clockwise) = (u8::from((to - from).abs() > PI), u8::from(to > from));
    format!("A{} 0 {is_long} {is_clockwise} {}", text((radius, radius)), text(polar(radius, to)))
}
