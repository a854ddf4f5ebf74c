//! What each plot takes from the rows.

use std::collections::{BTreeMap, BTreeSet};

use super::Plot;
use super::axis::Axis;
use super::panel::Panel;
use super::style::Style;
use crate::{Measure, Results, Row, Summary};

type Point = (f64, f64);

impl Results {
    /// A plot, and a note on the instances that it leaves out.
    pub(super) fn chart(&self, plot: Plot, styles: &[Style]) -> (Panel, Option<String>) {
        let (compared, all) = (self.compared_count(), self.instance_count());
        let of_means = (compared < all)
            .then(|| format!("Means cover the same {compared} of {all} instances."));
        let seconds = |row: &Row| row.run.setup_seconds + row.run.seconds;
        match plot {
            Plot::Time => (self.solved_within(seconds, "seconds per instance", styles), None),
            Plot::Nodes => {
                (self.solved_within(expanded, "nodes expanded per instance", styles), None)
            }
            Plot::Cost => (self.cost_against_effort(styles), of_means),
            Plot::Weight => (self.effort_against_weight(styles), of_means),
            Plot::Anytime => self.cost_against_time(styles),
            Plot::Scatter(x, y) => scatter([x, y].map(|at| self.summaries().get(at))),
        }
    }

    fn solved_within(&self, effort: fn(&Row) -> f64, title: &str, styles: &[Style]) -> Panel {
        let efforts_of = |summary: &Summary| {
            let mut efforts: Vec<_> =
                summary.rows.iter().filter(|row| row.is_solved()).map(effort).collect();
            efforts.sort_by(f64::total_cmp);
            efforts
        };
        let curves: Vec<_> = self.summaries().iter().map(efforts_of).collect();
        let counts = [0.0, self.instance_count() as f64].into_iter();
        let mut panel = Panel::new(
            Axis::logarithmic(title, curves.iter().flatten().copied()),
            Axis::linear("instances solved", counts, 1.0),
        );
        curves.iter().zip(styles).for_each(|(efforts, &style)| panel.staircase(efforts, style));
        panel
    }

    fn cost_against_effort(&self, styles: &[Style]) -> Panel {
        let has_ratios = self.rated_count() == self.compared_count();
        let (cost, title) = if has_ratios {
            (Measure::CostRatio, "mean cost / least cost")
        } else {
            (Measure::Cost, "mean cost")
        };
        let point = |summary: &Summary| summary.mean(Measure::Expanded).zip(summary.mean(cost));
        let points: Vec<_> = self.summaries().iter().map(point).collect();
        let costs = points.iter().flatten().map(|point| point.1).chain(has_ratios.then_some(1.0));
        let panel = Panel::new(
            Axis::logarithmic("mean nodes expanded", points.iter().flatten().map(|point| point.0)),
            Axis::linear(title, costs, 0.01),
        );
        self.with_families(panel, &points, styles)
    }

    fn effort_against_weight(&self, styles: &[Style]) -> Panel {
        let is_bounded = |summary: &Summary| {
            parameter(summary).is_some() && summary.rows.iter().any(|row| row.run.bound.is_some())
        };
        let takes_all = !self.summaries().iter().any(is_bounded);
        let point = |summary: &Summary| {
            parameter(summary)
                .filter(|_| takes_all || is_bounded(summary))
                .zip(summary.mean(Measure::Expanded))
        };
        let points: Vec<_> = self.summaries().iter().map(point).collect();
        let panel = Panel::new(
            Axis::linear("weight", points.iter().flatten().map(|point| point.0), 0.01),
            Axis::logarithmic("mean nodes expanded", points.iter().flatten().map(|point| point.1)),
        );
        self.with_families(panel, &points, styles)
    }

    /// Draws each summary's point, and joins those that differ only in their parameter.
    fn with_families(&self, mut panel: Panel, points: &[Option<Point>], styles: &[Style]) -> Panel {
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for ((summary, point), style) in self.summaries().iter().zip(points).zip(styles) {
            let kin = (style.family, style.colour(), summary.heuristic(), &summary.entrant.limits);
            families
                .entry(kin)
                .or_default()
                .extend(point.map(|it| (parameter(summary).unwrap_or(it.0), it)));
        }
        for ((_, colour, ..), mut family) in families.into_iter().filter(|(_, it)| it.len() > 1) {
            family.sort_by(|a, b| a.0.total_cmp(&b.0));
            panel.join(&family.into_iter().map(|(_, point)| point).collect::<Vec<_>>(), colour);
        }
        points.iter().zip(styles).for_each(|(&point, &style)| panel.points(point, style));
        panel
    }

    fn cost_against_time(&self, styles: &[Style]) -> (Panel, Option<String>) {
        let has_solution = |row: &&Row| row.cost().is_some() && row.error().is_none();
        let found = |summary: &Summary| -> BTreeSet<_> {
            summary.rows.iter().filter(has_solution).map(Row::instance).collect()
        };
        let sets = self.summaries().iter().map(found).filter(|set| !set.is_empty());
        let common = sets.reduce(|a, b| &a & &b).unwrap_or_default();
        let curve = |summary: &Summary| {
            let rows = summary.rows.iter().filter(has_solution);
            mean_best_costs(&rows.filter(|row| common.contains(&row.instance)).collect::<Vec<_>>())
        };
        let curves: Vec<_> = self.summaries().iter().map(curve).collect();
        let mut panel = Panel::new(
            Axis::logarithmic("seconds per instance", curves.iter().flatten().map(|point| point.0)),
            Axis::linear("mean cost so far", curves.iter().flatten().map(|point| point.1), 0.01),
        );
        curves.iter().zip(styles).for_each(|(corners, &style)| panel.steps(corners, style));
        let (some, all) = (common.len(), self.instance_count());
        (
            panel,
            (some < all).then(|| format!("Costs so far cover the same {some} of {all} instances.")),
        )
    }
}

fn expanded(row: &Row) -> f64 {
    row.run.expanded as f64
}

fn parameter(summary: &Summary) -> Option<f64> {
    summary.entrant.family().1.parse().ok().filter(|value: &f64| (0.0..1e15).contains(value))
}

/// The mean of the rows' best costs at each time when it falls, once every row has one.
fn mean_best_costs(rows: &[&Row]) -> Vec<Point> {
    let mut events = Vec::new();
    for (at, Row { run, .. }) in rows.iter().enumerate() {
        let announced = run.improvements.iter().map(|one| (one.seconds, one.cost));
        let solutions = announced.chain(run.cost.map(|cost| (run.seconds, cost)));
        events.extend(solutions.map(|(seconds, cost)| (run.setup_seconds + seconds, at, cost)));
    }
    events.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut best, mut lacking, mut sum) = (vec![None; rows.len()], rows.len(), 0.0);
    let mut corners = Vec::new();
    for (seconds, at, cost) in events {
        if best[at].is_some_and(|best| best <= cost) {
            continue;
        }
        lacking -= usize::from(best[at].is_none());
        sum += cost - best[at].replace(cost).unwrap_or(0.0);
        corners.extend((lacking == 0).then_some((seconds, sum / rows.len() as f64)));
    }
    corners
}

/// Both axes are the same, so that the diagonal parts the instances by who expanded fewer.
fn scatter(pair: [Option<&Summary>; 2]) -> (Panel, Option<String>) {
    let [xs, ys] = pair.map(|summary| -> BTreeMap<_, _> {
        let effort = |row: &Row| if row.is_solved() { expanded(row) } else { f64::INFINITY };
        summary.iter().flat_map(|it| &it.rows).map(|row| (row.instance, effort(row))).collect()
    });
    let points = xs.iter().filter_map(|(instance, &x)| Some((x, *ys.get(instance)?)));
    let points: Vec<_> = points.filter(|(x, y)| x.is_finite() || y.is_finite()).collect();
    let [x, y] = pair.map(|summary| {
        let title = format!("nodes expanded by {}", summary.map_or("none", Summary::label));
        Axis::logarithmic(&title, points.iter().flat_map(|&(x, y)| [x, y]))
    });
    let mut panel = Panel::new(x, y);
    panel.join(&[(0.0, 0.0), (f64::INFINITY, f64::INFINITY)], "#888888");
    let (solved, by_one): (Vec<_>, Vec<_>) = points.iter().partition(|(x, y)| (x + y).is_finite());
    let note = (!by_one.is_empty())
        .then(|| "A square at the edge is an instance that only one of the two solved.".into());
    panel.points(solved, Style::plain(0));
    panel.points(by_one, Style::plain(1));
    (panel, note)
}
