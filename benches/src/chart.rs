//! The chart of docs/performance.md.

use svg::Document;
use svg::node::element::{Line, Rectangle, Text};

/// Bars on a logarithmic scale, from the line where both sides are equally fast.
pub fn ratios(bars: &[(String, f64)]) -> String {
    const PER_DOUBLING: f64 = 72.0;
    const EVEN: f64 = 330.0;
    let x = |ratio: f64| (EVEN + PER_DOUBLING * ratio.log2()).round();
    let y = |row: usize| 44 + 24 * row;
    let label = |text: &str, x: f64, y: usize, anchor: &str| {
        Text::new(text).set("x", x).set("y", y).set("text-anchor", anchor)
    };
    let (width, height) = (780, y(bars.len()) + 28);
    let mut chart = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .set("fill", "#1f2933")
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"))
        .add(label("Times as fast as the rival", EVEN, 24, "start").set("font-weight", "bold"));
    for tick in [1, 2, 4, 8, 16, 32] {
        let at = x(tick.into());
        let line =
            Line::new().set("x1", at).set("x2", at).set("y1", y(0) - 6).set("y2", y(bars.len()));
        chart = chart.add(line.set("stroke", "#d9dee3")).add(label(
            &tick.to_string(),
            at,
            y(bars.len()) + 16,
            "middle",
        ));
    }
    for (row, (name, ratio)) in bars.iter().enumerate() {
        let (left, right) = (x(ratio.min(1.0)), x(ratio.max(1.0)));
        let bar = Rectangle::new()
            .set("x", left)
            .set("y", y(row))
            .set("width", right - left)
            .set("height", 16);
        chart = chart
            .add(label(name, EVEN - 36.0, y(row) + 13, "end"))
            .add(bar.set("fill", if *ratio < 1.0 { "#c2410c" } else { "#2563a8" }))
            .add(label(&format!("{ratio:.2}"), right + 6.0, y(row) + 13, "start"));
    }
    format!("{chart}\n")
}
