//! An experiment's results as SVG.

mod axis;
mod panel;
mod style;

use std::collections::BTreeMap;
use std::str::FromStr;

use svg::node::element::{Group, Rectangle};
use svg::{Document, Node};

use self::axis::Axis;
use self::panel::Panel;
use self::style::{FONT_SIZE, INK, LETTER_WIDTH, Style, text};
use crate::{Error, Measure, Results, Summary};

/// One panel of a figure. As text: `time`, `nodes` or `cost`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plot {
    /// How many instances each strategy solves if each run may take so long.
    Time,
    /// The same, if each run may expand so many nodes.
    Nodes,
    /// Each strategy's mean cost against its mean expansions, over the
    /// [compared](crate::Summary) instances. The cost is its ratio to the least, if all of them
    /// have one.
    Cost,
}

impl FromStr for Plot {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.trim().to_ascii_lowercase().as_str() {
            "time" => Ok(Self::Time),
            "nodes" => Ok(Self::Nodes),
            "cost" => Ok(Self::Cost),
            _ => Err(Error::UnknownName {
                name: name.into(),
                what: "a plot",
                choices: "time, nodes or cost",
            }),
        }
    }
}

const LINE_HEIGHT: f64 = 16.0;
const MARGIN: f64 = 10.0;

impl Results {
    /// A figure of [`Plot::Time`] and [`Plot::Nodes`], and of [`Plot::Cost`] too if some solution
    /// is not proven cheapest.
    pub fn svg(&self) -> String {
        let all_optimal = self.summaries().iter().all(|one| one.optimal() == one.solved());
        let has_costs = !all_optimal && self.compared_count() > 0;
        self.svg_of(&[Plot::Time, Plot::Nodes, Plot::Cost][..2 + usize::from(has_costs)])
    }

    /// A figure of these plots side by side, above one legend. A single plot is 85 mm wide: a
    /// column of a paper.
    pub fn svg_of(&self, plots: &[Plot]) -> String {
        let width = panel::WIDTH * plots.len().max(1) as f64;
        let mut figure = Group::new();
        let top = paragraph(&mut figure, self.domain(), width, 2.0, "bold") + 6.0;
        for (nth, &plot) in plots.iter().enumerate() {
            let shift = format!("translate({},{top})", panel::WIDTH * nth as f64);
            figure.append(self.panel(plot).finish().set("transform", shift));
        }
        let mut bottom = self.legend(&mut figure, width, top + panel::HEIGHT + 2.0);
        let (compared, all) = (self.compared_count(), self.instance_count());
        if plots.contains(&Plot::Cost) && compared < all {
            let note = format!("Means cover the same {compared} of {all} instances.");
            bottom = paragraph(&mut figure, &note, width, bottom, "normal");
        }
        let height = bottom + MARGIN;
        let document = Document::new()
            .set("viewBox", (0.0, 0.0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("font-size", FONT_SIZE)
            .set("fill", INK)
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
        format!("{}\n", document.add(figure))
    }

    fn panel(&self, plot: Plot) -> Panel {
        match plot {
            Plot::Time => self.solved_within(Measure::Seconds, "seconds per instance"),
            Plot::Nodes => self.solved_within(Measure::Expanded, "nodes expanded per instance"),
            Plot::Cost => self.cost_against_effort(),
        }
    }

    fn solved_within(&self, effort: Measure, title: &'static str) -> Panel {
        let strategies = self.summaries().len();
        let efforts_of = |at: usize| {
            let rows = self.rows().iter().skip(at).step_by(strategies);
            let solved = rows.filter(|row| row.cost().is_some());
            let mut efforts: Vec<_> = solved.filter_map(|row| row.get(effort)).collect();
            efforts.sort_by(f64::total_cmp);
            efforts
        };
        let curves: Vec<_> = (0..strategies).map(efforts_of).collect();
        let counts = [0.0, self.instance_count() as f64].into_iter();
        let mut panel = Panel::new(
            Axis::logarithmic(title, curves.iter().flatten().copied()),
            Axis::linear("instances solved", counts, 1.0),
        );
        for (at, efforts) in curves.iter().enumerate() {
            panel.staircase(efforts, Style(at));
        }
        panel
    }

    fn cost_against_effort(&self) -> Panel {
        let has_ratios = self.rated_count() == self.compared_count();
        let (cost, title) = if has_ratios {
            (Measure::CostRatio, "mean cost / least cost")
        } else {
            (Measure::Cost, "mean cost")
        };
        let point = |summary: &Summary| summary.mean(Measure::Expanded).zip(summary.mean(cost));
        let points = || self.summaries().iter().filter_map(point);
        let costs = points().map(|(_, cost)| cost).chain(has_ratios.then_some(1.0));
        let mut panel = Panel::new(
            Axis::logarithmic("mean nodes expanded", points().map(|(effort, _)| effort)),
            Axis::linear(title, costs, 0.01),
        );
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for summary in self.summaries() {
            if let Some((family, _)) = summary.strategy().split_once(':') {
                families.entry(family).or_default().extend(point(summary));
            }
        }
        for family in families.values_mut().filter(|family| family.len() > 1) {
            family.sort_by(|a, b| a.0.total_cmp(&b.0));
            panel.join(family);
        }
        for (at, summary) in self.summaries().iter().enumerate() {
            if let Some(point) = point(summary) {
                panel.point(point, Style(at));
            }
        }
        panel
    }

    /// Draws the legend in centred columns below `top`, and returns where it ends.
    fn legend(&self, figure: &mut Group, width: f64, top: f64) -> f64 {
        const SAMPLE: f64 = 30.0;
        let names: Vec<_> = self.summaries().iter().map(Summary::strategy).collect();
        let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let pitch = SAMPLE + 20.0 + LETTER_WIDTH * longest as f64;
        let lines = names.len().div_ceil((((width - MARGIN) / pitch) as usize).max(1));
        let columns = names.len().div_ceil(lines);
        let left = ((width - pitch * columns as f64) / 2.0 + 8.0).max(MARGIN);
        for (at, name) in names.into_iter().enumerate() {
            let x = left + pitch * (at % columns) as f64;
            let y = top + LINE_HEIGHT * ((at / columns) as f64 + 0.75);
            figure.append(Style(at).line(format!("M{x:.1},{y:.1} h{SAMPLE}")));
            figure.append(Style(at).mark((x + SAMPLE / 2.0, y)));
            figure.append(text(name, (x + SAMPLE + 5.0, y + 3.8), "start"));
        }
        top + LINE_HEIGHT * (lines as f64 + 0.25)
    }
}

/// Draws centred text below `top`, in as many lines as it needs, and returns where it ends.
fn paragraph(figure: &mut Group, words: &str, width: f64, top: f64, weight: &str) -> f64 {
    let room = ((width - 2.0 * MARGIN) / LETTER_WIDTH) as usize;
    let mut lines: Vec<String> = Vec::new();
    for word in words.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < room => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines.iter().fold(top, |above, line| {
        let place = (width / 2.0, above + LINE_HEIGHT - 2.0);
        figure.append(text(line, place, "middle").set("font-weight", weight));
        above + LINE_HEIGHT
    })
}
