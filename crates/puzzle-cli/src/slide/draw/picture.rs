//! A board and its tokens as SVG.

use std::fmt::Write;

use perm_parity::solve::lucas::Tour;
use perm_parity::{BLANK, Board, Cell, Move, Position, Steps, Token};
use svg::Document;
use svg::node::element::{Circle, Element, Group, Path, Rectangle, Text};
use svg::{Node, node};

use super::layout::{Layout, Spot};

/// The side of a square, in pixels.
const UNIT: f64 = 64.0;
const MARGIN: f64 = 0.85 * UNIT;
const LEGEND_ROW: f64 = 24.0;

const PAPER: &str = "#fbf8f1";
const INK: &str = "#2b2a33";
const SQUARES: [&str; 2] = ["#efe7d4", "#e2d6ba"];
const EDGE: &str = "#b3a68a";
const TOKEN: &str = "#fffdf8";
const TOUR: &str = "#1f6f8b";
const GARAGE: &str = "#e0572b";
const FILLED: &str = "#77727f";

pub(super) struct Picture<'a> {
    pub(super) board: &'a Board,
    pub(super) layout: &'a Layout,
    pub(super) position: &'a Position,
    pub(super) tour: Option<&'a Tour>,
    /// Legal from `position`. If there are any, they play in a loop.
    pub(super) moves: &'a [Move],
    pub(super) seconds_per_move: f64,
}

impl Picture<'_> {
    pub(super) fn document(&self) -> Document {
        let legend = self.legend();
        let [board_width, board_height] =
            self.layout.extent.map(|side| (side * UNIT + 2.0 * MARGIN).ceil());
        let width = board_width.max(if legend.is_empty() { 0.0 } else { 220.0 });
        let height = board_height
            + LEGEND_ROW * legend.len() as f64
            + if legend.is_empty() { 0.0 } else { 8.0 };

        let mut document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, 'DejaVu Sans', sans-serif")
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER))
            .add(self.floor())
            .add(self.lines())
            .add(self.tokens());
        for (row, (colour, label)) in legend.into_iter().enumerate() {
            let y = board_height + LEGEND_ROW * row as f64 + 4.0;
            document.append(stroke(format!("M26 {y}h24"), colour, 5.0));
            let text = Text::new(label).set("x", 62).set("y", y + 5.0);
            document.append(text.set("font-size", 14).set("fill", INK));
        }
        document
    }

    fn legend(&self) -> Vec<(&'static str, String)> {
        let Some(tour) = self.tour else { return Vec::new() };
        let mut rows = vec![
            (TOUR, format!("tour of {} cells", tour.cells().len())),
            (GARAGE, format!("garage {}", tour.garage())),
        ];
        rows.extend((!tour.filled_first().is_empty()).then(|| (FILLED, "filled first".into())));
        rows
    }

    fn centre(&self, cell: Cell) -> Spot {
        self.layout.spots[cell].map(|at| ((at * UNIT + MARGIN) * 10.0).round() / 10.0)
    }

    /// Square tiles say by themselves how they move, but they would hide a tour.
    fn has_tiles(&self) -> bool {
        self.board.steps() == Some(Steps::Side) && self.tour.is_none()
    }

    /// A chequered floor, with walls between squares that look joined and are not.
    fn floor(&self) -> Group {
        let mut squares = [String::new(), String::new()];
        let mut walls = String::new();
        for cell in self.board.cells() {
            let Some((row, col)) = self.board.coordinates(cell) else { break };
            let [x, y] = self.centre(cell).map(|at| ((at - UNIT / 2.0) * 10.0).round() / 10.0);
            let shade = if self.has_tiles() { 1 } else { (row + col) % 2 };
            let _ = write!(squares[shade], "M{x} {y}h{UNIT}v{UNIT}h-{UNIT}z");
            let walled = |row, col| {
                let other = self.board.cell_at(row, col).filter(|_| self.board.steps().is_none());
                other.is_some_and(|other| !self.board.has_edge(cell, other))
            };
            if walled(row, col + 1) {
                let _ = write!(walls, "M{x} {y}m{UNIT} 0v{UNIT}");
            }
            if walled(row + 1, col) {
                let _ = write!(walls, "M{x} {y}m0 {UNIT}h{UNIT}");
            }
        }
        let filled = |(data, colour)| Path::new().set("d", data).set("fill", colour);
        let floor = squares.into_iter().zip(SQUARES).map(filled).fold(Group::new(), Group::add);
        floor.add(stroke(walls, INK, 4.0))
    }

    fn lines(&self) -> Group {
        let mut lines = Group::new();
        if !self.has_tiles() {
            let width = if self.tour.is_some() { 1.0 } else { 2.0 };
            lines.append(stroke(self.path(self.board.edges()), EDGE, width).set("id", "edges"));
        }
        if let Some(tour) = self.tour {
            let cells = tour.cells().iter().copied();
            let round = self.path(cells.clone().zip(cells.cycle().skip(1)));
            lines.append(stroke(round, TOUR, 3.5).set("id", "tour"));
            lines
                .append(stroke(self.path([tour.garage().ends()]), GARAGE, 5.0).set("id", "garage"));
        }
        lines
    }

    fn path(&self, edges: impl IntoIterator<Item = (Cell, Cell)>) -> String {
        edges.into_iter().fold(String::new(), |mut data, (a, b)| {
            let ([ax, ay], [bx, by]) = (self.centre(a), self.centre(b));
            let _ = write!(data, "M{ax} {ay}L{bx} {by}");
            data
        })
    }

    fn tokens(&self) -> Group {
        let mut group = Group::new().set("text-anchor", "middle").set("font-weight", "bold");
        if !self.has_tiles() {
            // A stroke of no length is a dot, which shows wherever a cell is blank.
            let dots = self.path(self.board.cells().map(|cell| (cell, cell)));
            let colour = if self.tour.is_some() { TOUR } else { EDGE };
            group = group.add(stroke(dots.clone(), colour, 17.0)).add(stroke(dots, PAPER, 11.0));
        }
        let filled_first = self.tour.map_or(&[][..], Tour::filled_first);
        let journeys = self.journeys();
        for (cell, &token) in self.board.cells().zip(self.position.tokens()) {
            if token != BLANK {
                let [x, y] = self.centre(cell);
                let mut piece = self.piece(token, filled_first.contains(&cell));
                if !journeys[cell].is_empty() {
                    piece.append(self.animation(cell, &journeys[cell]));
                }
                group.append(piece.set("transform", format!("translate({x} {y})")));
            }
        }
        group
    }

    /// A token at the origin.
    fn piece(&self, token: Token, filled_first: bool) -> Group {
        let (face, ink) = match () {
            () if self.has_tiles() => (TOUR, TOKEN),
            () if filled_first => (FILLED, TOKEN),
            () => (TOKEN, INK),
        };
        let (mut shape, width): (Element, f64) = if self.has_tiles() {
            let tile = Rectangle::new().set("x", -29).set("y", -29).set("rx", 8);
            (tile.set("width", 58).set("height", 58).into(), 52.0)
        } else {
            (Circle::new().set("r", 17).set("stroke", INK).set("stroke-width", 1.5).into(), 32.0)
        };
        shape.assign("fill", face);
        let label = token.to_string();
        let size = (width / 2.0).min(1.4 * width / label.len() as f64).round();
        let text = Text::new(label).set("y", (0.36 * size).round()).set("font-size", size);
        Group::new().add(shape).add(text.set("fill", ink))
    }

    /// For the token that starts on each cell: the number of each of its moves, and where it leads.
    fn journeys(&self) -> Vec<Vec<(usize, Cell)>> {
        let mut journeys = vec![Vec::new(); self.board.cell_count()];
        let mut started_on: Vec<Cell> = self.board.cells().collect();
        for (number, step) in self.moves.iter().enumerate() {
            journeys[started_on[step.from]].push((number, step.to));
            started_on.swap(step.from.index(), step.to.index());
        }
        journeys
    }

    fn animation(&self, start: Cell, journey: &[(usize, Cell)]) -> Element {
        // The loop rests for this many moves' time at the start, and twice that at the goal.
        const REST: f64 = 3.0;
        let beats = self.moves.len() as f64 + 3.0 * REST;
        let mut keys = vec![(0.0, start)];
        let mut here = start;
        for &(number, to) in journey {
            let beat = REST + number as f64;
            keys.extend([(beat, here), (beat + 0.8, to)]);
            here = to;
        }
        keys.push((beats, here));

        let times: Vec<_> = keys.iter().map(|(beat, _)| format!("{:.7}", beat / beats)).collect();
        let place = |&(_, cell): &(f64, Cell)| self.centre(cell).map(|at| at.to_string()).join(" ");
        let places: Vec<_> = keys.iter().map(place).collect();
        let mut animation = Element::new("animateTransform");
        animation.assign("attributeName", "transform");
        animation.assign("type", "translate");
        animation.assign("dur", format!("{:.3}s", beats * self.seconds_per_move));
        animation.assign("repeatCount", "indefinite");
        animation.assign("keyTimes", times.join(";"));
        animation.assign("values", places.join(";"));
        animation
    }
}

fn stroke(data: impl Into<node::Value>, colour: &str, width: f64) -> Path {
    Path::new().set("d", data).set("fill", "none").set("stroke", colour).set("stroke-width", width)
}
