//! One pair of axes, with curves or points between them.

use std::collections::HashSet;
use std::fmt::Write;

use svg::Node;
use svg::node::element::Group;

use super::axis::{Axis, Label, Tick};
use super::style::{INK, LETTER_WIDTH, Style, stroke, text};

pub(super) const WIDTH: f64 = 320.0;
pub(super) const HEIGHT: f64 = 236.0;

const LEFT: f64 = 58.0;
const RIGHT: f64 = WIDTH - 14.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = HEIGHT - 42.0;

pub(super) struct Panel {
    x: Axis,
    y: Axis,
    drawing: Group,
}

impl Panel {
    pub(super) fn new(x: Axis, y: Axis) -> Self {
        let mut panel = Self { x, y, drawing: Group::new() };
        panel.draw_axes();
        panel
    }

    pub(super) fn finish(self) -> Group {
        self.drawing
    }

    /// A curve that rises by one at each of `efforts`, which ascend.
    pub(super) fn staircase(&mut self, efforts: &[f64], style: Style) {
        let mut corners: Vec<(f64, f64)> = Vec::new();
        for (count, &effort) in (1_u32..).zip(efforts) {
            let (x, y) = self.place((effort, count.into()));
            // Steps too narrow to see are merged, which bounds the size of the file.
            match corners.last_mut() {
                Some(last) if x - last.0 < 0.2 => last.1 = y,
                _ => corners.push((x, y)),
            }
        }
        let mut data = format!("M{:.1},{BOTTOM}", corners.first().map_or(LEFT, |first| first.0));
        for (x, y) in &corners {
            let _ = write!(data, " H{x:.1} V{y:.1}");
        }
        self.drawing.append(style.line(format!("{data} H{RIGHT}")));
        // Each strategy's marks are at other heights, so that equal curves both show.
        let phase = (style.index as f64 * 0.382 + 0.5).fract();
        for quarter in (0..4).filter(|_| !efforts.is_empty()) {
            let at = ((f64::from(quarter) + phase) / 4.0 * efforts.len() as f64) as usize;
            self.drawing.append(style.mark(self.place((efforts[at], at as f64 + 1.0))));
        }
    }

    /// A curve that begins at the first of `corners`, and holds each one's height until the next.
    pub(super) fn steps(&mut self, corners: &[(f64, f64)], style: Style) {
        let mut places: Vec<_> = corners.iter().map(|&corner| self.place(corner)).collect();
        let (Some(&first), Some(&last)) = (places.first(), places.last()) else { return };
        places.dedup_by(|next, kept| {
            next.0 - kept.0 < 0.2 && {
                kept.1 = next.1;
                true
            }
        });
        let mut data = format!("M{:.1},{:.1}", first.0, first.1);
        for (x, y) in places {
            let _ = write!(data, " H{x:.1} V{y:.1}");
        }
        self.drawing.append(style.line(format!("{data} H{RIGHT}")));
        self.drawing.append(style.mark(first));
        self.drawing.append(style.mark(last));
    }

    /// A thin line through points that belong together.
    pub(super) fn join(&mut self, points: &[(f64, f64)], colour: &str) {
        let places = points.iter().map(|&point| self.place(point));
        let places: Vec<_> = places.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.drawing.append(stroke(format!("M{}", places.join(" L")), colour, 0.8));
    }

    /// Marks that would fall on one another are drawn once, which bounds the size of the file.
    pub(super) fn points(&mut self, points: impl IntoIterator<Item = (f64, f64)>, style: Style) {
        let mut taken = HashSet::new();
        for point in points {
            let (x, y) = self.place(point);
            if taken.insert((x as u32, y as u32)) {
                self.drawing.append(style.mark((x, y)));
            }
        }
    }

    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (LEFT + (RIGHT - LEFT) * self.x.fraction(x), BOTTOM - (BOTTOM - TOP) * self.y.fraction(y))
    }

    fn draw_axes(&mut self) {
        let (mut grid, mut frame) = (String::new(), format!("M{LEFT},{TOP} V{BOTTOM} H{RIGHT}"));
        let (mut labels, mut widest) = (Group::new(), 0);
        let length = |label: &Label| if matches!(label, Label::Minor) { 2 } else { 4 };
        for Tick { value, label } in &self.x.ticks {
            let (x, _) = self.place((*value, 0.0));
            let _ = write!(frame, " M{x:.1},{BOTTOM} v{}", length(label));
            if write_label(&mut labels, label, (x, BOTTOM + 19.0), "middle") > 0 {
                let _ = write!(grid, "M{x:.1},{TOP} V{BOTTOM} ");
            }
        }
        for Tick { value, label } in &self.y.ticks {
            let (_, y) = self.place((0.0, *value));
            let _ = write!(frame, " M{LEFT},{y:.1} h-{}", length(label));
            let letters = write_label(&mut labels, label, (LEFT - 7.0, y + 3.8), "end");
            if letters > 0 {
                let _ = write!(grid, "M{LEFT},{y:.1} H{RIGHT} ");
            }
            widest = widest.max(letters);
        }
        labels.append(text(&self.x.title, (LEFT.midpoint(RIGHT), HEIGHT - 6.0), "middle"));
        let beside = (LEFT - 16.0 - LETTER_WIDTH * widest as f64).max(10.0);
        let upright = format!("translate({beside:.1},{}) rotate(-90)", TOP.midpoint(BOTTOM));
        labels.append(text(&self.y.title, (0.0, 0.0), "middle").set("transform", upright));
        self.drawing.append(stroke(grid, "#e3e3e3", 0.6));
        self.drawing.append(stroke(frame, INK, 0.8));
        self.drawing.append(labels);
    }
}

/// Returns about how many letters wide it is.
fn write_label(labels: &mut Group, label: &Label, (x, y): (f64, f64), anchor: &str) -> usize {
    match label {
        Label::Minor => 0,
        Label::Number(number) => {
            labels.append(text(number, (x, y), anchor));
            number.len()
        }
        Label::PowerOfTen(exponent) => {
            let exponent = exponent.to_string().replace('-', "−");
            let letters = exponent.chars().count();
            let joint = if anchor == "end" { x - 4.5 * letters as f64 } else { x + 3.0 };
            labels.append(text("10", (joint, y), "end"));
            labels.append(text(&exponent, (joint, y - 5.0), "start").set("font-size", 8));
            2 + letters
        }
    }
}
