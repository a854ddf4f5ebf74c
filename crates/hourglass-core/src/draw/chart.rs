//! A plan as an SVG: a row for each glass, showing the sand in its upper bulb over time.

use svg::node::element::{Circle, Group, Polygon, Rectangle};

use super::page::{
    DIGIT, FAINT, INK, MEASURED, SAND, SAND_EDGE, check_steps, label, line, measured_label, page,
};
use crate::{Error, Moment, Plan};

/// More steps would be narrower than a pixel.
const MAX_STEPS: u128 = 2_000;

const PLOT_WIDTH: f64 = 720.0;
const TOP: f64 = 84.0;
const ROW_HEIGHT: f64 = 84.0;
const TALLEST_GLASS: f64 = 64.0;

const TURN: &str = "#c2362b";

struct Chart<'a> {
    plan: &'a Plan,
    moments: Vec<Moment<'a>>,
    left: f64,
    bottom: f64,
}

impl Plan {
    /// An SVG chart of the sand in each glass over time, with the turns and the measured interval.
    ///
    /// ```
    /// let plan = hourglass_core::Puzzle::new(&[4, 7], 9)?.read_plan("4 7; 4; 7; 7")?;
    /// assert!(plan.to_svg()?.contains("measured: 9"));
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLongToDraw`] past 2,000 steps.
    pub fn to_svg(&self) -> Result<String, Error> {
        check_steps(self, MAX_STEPS).map(|()| draw(self))
    }
}

fn draw(plan: &Plan) -> String {
    let rows = 0..plan.glasses().capacities().len();
    let longest_name =
        rows.clone().map(|glass| plan.glasses().name(glass).len()).fold(0, usize::max);
    let left = 32.0 + DIGIT * longest_name as f64;
    let bottom = TOP + ROW_HEIGHT * rows.len() as f64;
    let chart = Chart { plan, moments: plan.timeline().collect(), left, bottom };

    let end_label = plan.glasses().unit().format(plan.total_time());
    let width = left + PLOT_WIDTH + 24.0 + DIGIT / 2.0 * end_label.len() as f64;
    let page = page(width, bottom + 64.0, &plan.headline())
        .add(chart.measured_interval())
        .add(chart.time_axis())
        .add(chart.legend());
    rows.fold(page, |page, glass| page.add(chart.row(glass))).to_string()
}

impl Chart<'_> {
    fn x(&self, time: u128) -> f64 {
        self.left + PLOT_WIDTH * time as f64 / self.plan.total_time().max(1) as f64
    }

    fn measured_interval(&self) -> Group {
        let (start, end) = (self.plan.preparation(), self.plan.total_time());
        let (from, to, y) = (self.x(start), self.x(end), TOP - 12.0);
        let band = Rectangle::new().set("x", from).set("y", y).set("width", to - from);
        Group::new()
            .set("fill", MEASURED)
            .add(band.set("height", self.bottom - y).set("opacity", 0.1))
            .add(line((from, y), (to, y), MEASURED).set("stroke-width", 3))
            .add(measured_label(self.plan, (from, to), y - 8.0))
    }

    /// A rule and a time at each event that has room, counting back from the end.
    fn time_axis(&self) -> Group {
        let mut axis = Group::new();
        let mut free_until = f64::INFINITY;
        for moment in self.moments.iter().rev() {
            let (x, time) =
                (self.x(moment.time()), self.plan.glasses().unit().format(moment.time()));
            let half_width = DIGIT / 2.0 * time.len() as f64 + 3.0;
            if x + half_width <= free_until && x >= half_width {
                free_until = x - half_width;
                let rule = line((x, TOP - 10.0), (x, self.bottom + 5.0), FAINT);
                axis = axis.add(rule.set("stroke-dasharray", "2 3"));
                axis = axis.add(label(&time, x, self.bottom + 20.0, "middle"));
            }
        }
        axis
    }

    fn row(&self, glass: usize) -> Group {
        let capacities = self.plan.glasses().capacities();
        let capacity = capacities[glass];
        let share = capacity as f64 / capacities.iter().copied().fold(1, u64::max) as f64;
        let floor = TOP + ROW_HEIGHT * (glass + 1) as f64;
        let y = |sand: u64| floor - TALLEST_GLASS * share.max(0.25) * sand as f64 / capacity as f64;
        let right = self.x(self.plan.total_time());

        let mut outline = Vec::new();
        let mut turns = Group::new();
        for moment in &self.moments {
            let (x, sand) = (self.x(moment.time()), moment.remaining()[glass]);
            outline.push((x, y(sand)));
            if moment.turned().contains(glass) {
                outline.push((x, y(capacity - sand)));
                turns = turns.add(dot(x, y(capacity - sand)));
            }
        }
        let sand = Polygon::new().set("fill", SAND).set("stroke", SAND_EDGE);
        outline.push((right, floor));
        let points: Vec<_> = outline.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
        Group::new()
            .add(sand.set("points", points.join(" ")))
            .add(line((self.left, floor), (right, floor), INK))
            .add(turns)
            .add(label(&self.plan.glasses().name(glass), self.left - 12.0, floor - 4.0, "end"))
    }

    fn legend(&self) -> Group {
        let (x, y) = (self.left, self.bottom + 48.0);
        let swatch = Rectangle::new().set("x", x).set("y", y - 10.0).set("fill", SAND);
        Group::new()
            .add(swatch.set("width", 11).set("height", 11).set("stroke", SAND_EDGE))
            .add(label("sand in the upper bulb", x + 18.0, y, "start"))
            .add(dot(x + 200.0, y - 4.5))
            .add(label("turned", x + 211.0, y, "start"))
    }
}

fn dot(x: f64, y: f64) -> Circle {
    Circle::new().set("cx", x).set("cy", y).set("r", 3.5).set("fill", TURN)
}
