//! An experiment's results as SVG.
//!
//! The axes are our own. `plotters` rounds to whole pixels, writes each dash as a line of its own,
//! has neither dash-dots nor raised exponents, and lays its legend over the curves.

mod axis;
mod charts;
mod panel;
mod style;

use std::str::FromStr;

use svg::node::element::{Group, Rectangle};
use svg::{Document, Node};

use self::style::{FONT_SIZE, INK, LETTER_WIDTH, Style, text};
use crate::{Error, Results};

/// One panel of a figure. As text: `time`, `nodes`, `cost`, `weight` or `anytime`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plot {
    /// How many instances each strategy solves if each run may take so long, with its setup.
    Time,
    /// The same, if each run may expand so many nodes.
    Nodes,
    /// Each strategy's mean cost against its mean expansions, over the
    /// [compared](crate::Summary) instances. The cost is its ratio to the least, if all of them
    /// have one.
    Cost,
    /// Mean expansions against the number after the colon in a strategy's name. If some strategies
    /// declare a [bound](crate::SearchStrategy::bound), only those are drawn.
    Weight,
    /// The mean cost of the best solutions so far against time, from when there is one for every
    /// instance. It covers the instances on which all had a solution, also when a limit ended them.
    Anytime,
    /// A point for each instance, at the expansions of the two summaries with these indices.
    /// [`Results::scatter`] finds them by name.
    Scatter(usize, usize),
}

impl FromStr for Plot {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let plots = [
            (Self::Time, "time"),
            (Self::Nodes, "nodes"),
            (Self::Cost, "cost"),
            (Self::Weight, "weight"),
            (Self::Anytime, "anytime"),
        ];
        Error::choose(name, "a plot", &plots)
    }
}

const LINE_HEIGHT: f64 = 16.0;
const MARGIN: f64 = 10.0;
const MOST_ABREAST: usize = 3;

impl Results {
    /// A figure of [`Plot::Time`] and [`Plot::Nodes`], and of [`Plot::Cost`] too if some solution
    /// is not proven cheapest.
    pub fn svg(&self) -> String {
        let has_costs = self.has_unproven() && self.compared_count() > 0;
        self.svg_of(&[Plot::Time, Plot::Nodes, Plot::Cost][..2 + usize::from(has_costs)])
    }

    /// A figure of these `plots`, up to three abreast, above one legend. A single plot is 85 mm
    /// wide: a column of a paper.
    ///
    /// ```
    /// # #[cfg(feature = "pancake")] {
    /// use puzzle_lab::{Algorithm, Experiment, Plot, domains::Pancake};
    ///
    /// let domain = Pancake::new(9)?;
    /// let results = Experiment::new(&domain, domain.seeded(1).take(10))
    ///     .strategies(["astar".parse::<Algorithm>()?, "bae".parse()?])
    ///     .run()?;
    /// let plots = [vec![Plot::Nodes], results.scatter("astar", "bae")?].concat();
    /// assert!(results.svg_of(&plots).contains("expanded by bae"));
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn svg_of(&self, plots: &[Plot]) -> String {
        let lines = plots.len().div_ceil(MOST_ABREAST).max(1);
        let abreast = plots.len().div_ceil(lines).max(1);
        let (width, styles) = (panel::WIDTH * abreast as f64, Style::all(self.summaries()));
        let (mut figure, mut notes) = (Group::new(), Vec::new());
        let top = paragraph(&mut figure, self.domain(), width, 2.0, "bold") + 6.0;
        let pitch = panel::HEIGHT + 6.0;
        for (nth, &plot) in plots.iter().enumerate() {
            let (panel, note) = self.chart(plot, &styles);
            let (x, y) = ((nth % abreast) as f64 * panel::WIDTH, (nth / abreast) as f64 * pitch);
            figure.append(panel.finish().set("transform", format!("translate({x},{})", top + y)));
            notes.extend(note.filter(|note| !notes.contains(note)));
        }
        let mut bottom = top + pitch * lines as f64 - 4.0;
        if !plots.iter().all(|plot| matches!(plot, Plot::Scatter(..))) {
            bottom = self.legend(&mut figure, &styles, width, bottom);
        }
        for note in notes {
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

    /// The [`Plot::Scatter`] of the strategies named `x` and `y`, as for [`Results::comparing`]. If
    /// both ran with several heuristics, there is one for each that they share.
    ///
    /// # Errors
    /// [`Error::UnknownName`].
    pub fn scatter(&self, x: &str, y: &str) -> Result<Vec<Plot>, Error> {
        let (xs, ys) = (self.named(x)?, self.named(y)?);
        let pairs = xs.iter().flat_map(|&x| ys.iter().map(move |&y| (x, y)));
        let heuristic = |at: usize| self.summaries()[at].heuristic();
        let is_alike = |&(x, y): &(usize, usize)| heuristic(x) == heuristic(y);
        let takes_all = xs.len().min(ys.len()) == 1 || !pairs.clone().any(|pair| is_alike(&pair));
        Ok(pairs
            .filter(|pair| takes_all || is_alike(pair))
            .map(|(x, y)| Plot::Scatter(x, y))
            .collect())
    }

    /// Draws the legend in centred columns below `top`, and returns where it ends. A family is
    /// kept on one line where it fits.
    fn legend(&self, figure: &mut Group, styles: &[Style], width: f64, top: f64) -> f64 {
        const SAMPLE: f64 = 30.0;
        let label = |style: &Style| self.summaries()[style.index].label();
        let longest = styles.iter().map(|style| label(style).chars().count()).max().unwrap_or(0);
        let pitch = SAMPLE + 14.0 + LETTER_WIDTH * longest as f64;
        let room = (((width - MARGIN) / pitch) as usize).max(1);
        let mut styles = styles.to_vec();
        styles.sort_by_key(|style| style.family);
        let mut lines: Vec<Vec<Style>> = Vec::new();
        for family in styles.chunk_by(|a, b| a.family == b.family) {
            match lines.last_mut() {
                Some(line) if line.len() + family.len() <= room => line.extend(family),
                _ => lines.extend(family.chunks(room).map(Vec::from)),
            }
        }
        let columns = lines.iter().map(Vec::len).max().unwrap_or(0);
        let left = ((width - pitch * columns as f64) / 2.0 + 8.0).max(MARGIN);
        for (down, line) in lines.iter().enumerate() {
            for (across, style) in line.iter().enumerate() {
                let (x, y) =
                    (left + pitch * across as f64, top + LINE_HEIGHT * (down as f64 + 0.75));
                figure.append(style.line(format!("M{x:.1},{y:.1} h{SAMPLE}")));
                figure.append(style.mark((x + SAMPLE / 2.0, y)));
                figure.append(text(label(style), (x + SAMPLE + 5.0, y + 3.8), "start"));
            }
        }
        top + LINE_HEIGHT * (lines.len() as f64 + 0.25)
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
