//! The straight form: the slots stand side by side in a plate, over a slider with a channel each.

use super::parts::{self, ARM, Layout, OVERHANG, PITCH, RIM, text};
use crate::{Screw, Simulator};

/// The plate that is left between two slots.
const WALL: f64 = 34.0;

pub(super) fn layout(toy: &Simulator) -> Layout {
    let table = toy.puzzle().table();
    let (least, width) = parts::extent(table);
    let lane = (table.screw_count() as f64 * table.level_count() as f64 * 8.0).clamp(90.0, 400.0);
    // The last screw is on the left, as in a position's text, and level 0 at the bottom.
    let x = |screw: Screw, angle: f64| {
        let column = table.screw_count() - 1 - screw.index();
        column as f64 * (lane + WALL) + (angle - least) / width * lane
    };
    let y = |level: usize| -PITCH * level as f64;
    let (top, right) =
        (y(table.level_count() - 1), table.screw_count() as f64 * (lane + WALL) - WALL);

    let slot = |screw| {
        let corners = table
            .sweeps(screw)
            .enumerate()
            .flat_map(|(level, ends)| ends.map(|at| text((x(screw, at.to_f64()), y(level)))));
        format!("M{}", corners.collect::<Vec<_>>().join("L"))
    };
    let angle = toy.angle().to_f64();
    let across = |screw| x(screw, angle);
    let uprights = |from, to: &dyn Fn(Screw) -> f64| -> String {
        let upright = |screw| format!("M{}V{}", text((across(screw), from)), to(screw));
        table.screws().map(upright).collect()
    };
    let (tip, bar) = (top - OVERHANG + 17.0, RIM + ARM / 2.0 + 8.0);
    let (first, last) = table
        .screws()
        .map(across)
        .fold((f64::MAX, f64::MIN), |(first, last), x| (first.min(x), last.max(x)));
    let levels = table.screws().zip(toy.position().levels());
    Layout {
        bounds: [
            (first.min(0.0) - RIM - 16.0, top - OVERHANG - 16.0),
            (last.max(right) + RIM + 16.0, bar + ARM - 4.0),
        ],
        plate: format!("M{}H{}V{RIM}H{}Z", text((-RIM, top - RIM)), right + RIM, -RIM),
        slots: table.screws().map(slot).collect(),
        carrier: format!(
            "{}M{}H{}",
            uprights(bar, &|_| tip),
            text((first, bar)),
            parts::round(last)
        ),
        channels: uprights(0.0, &|screw| y(table.slot(screw).len() - 1)),
        screws: levels.map(|(screw, &level)| (across(screw), y(level.into()))).collect(),
        names: table.screws().map(|screw| (across(screw), tip + 2.0)).collect(),
        pivot: None,
    }
}
