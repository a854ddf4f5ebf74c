//! A board and its tokens as SVG.

use std::fmt::{self, Write};

use svg::node::element::{Circle, Element, Group, Path, Rectangle, Text};
use svg::{Document, Node, node};

use super::error::{Error, MAX_MOVES, MAX_TOKENS};
use super::{Layout, Piece, Pipes, Spot};
use crate::{BLANK, Board, Cell, Move, Position, Puzzle, Steps, Token};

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
const PIPES: [&str; Piece::COLOURS] = ["#e5533d", "#e8b931", "#5aa867", "#3d8fd1"];

/// A position on its board. It prints as an SVG document.
///
/// ```
/// use perm_parity::draw::Picture;
/// use perm_parity::{Board, Goal, Puzzle};
///
/// let puzzle = Puzzle::with_goal(Board::rectangle(2, 3)?, Goal::Last)?;
/// let start = "1 2 3/0 4 5".parse()?;
/// let moves = puzzle.read_moves(&start, "4 5", None)?;
/// let svg = Picture::new(&puzzle, &start)?.animate(&moves, 3)?.to_string();
/// assert_eq!(svg.matches("<animateTransform").count(), 2);
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board,
    layout: Layout,
    position: Position,
    /// Whether the goal's free cells show `?` in place of the position's tokens.
    is_goal: bool,
    /// The position as pieces of pipe.
    painted: Option<Position>,
    tour: Option<Ring>,
    /// Legal from `position`. If there are any, they play in a loop.
    moves: &'a [Move],
    seconds_per_move: f64,
}

/// What is shown of a tour.
#[derive(Clone, Debug)]
struct Ring {
    cells: Vec<Cell>,
    garage: (Cell, Cell),
    filled_first: Vec<Cell>,
}

impl<'a> Picture<'a> {
    /// A picture of `position`.
    ///
    /// # Errors
    /// If it does not fit the puzzle, or has more than 100,000 tokens or 2²¹ cells.
    pub fn new(puzzle: &'a Puzzle, position: &Position) -> Result<Self, Error> {
        puzzle.admit(position)?;
        let board = puzzle.board();
        let tokens = board.cell_count() - puzzle.blank_count();
        if tokens > MAX_TOKENS {
            return Err(Error::TooManyTokens(tokens));
        }
        Ok(Self {
            puzzle,
            board,
            layout: Layout::new(board)?,
            position: position.clone(),
            is_goal: false,
            painted: None,
            tour: None,
            moves: &[],
            seconds_per_move: 1.0,
        })
    }

    /// A picture of the goal, with `?` on each cell that does not matter.
    ///
    /// # Errors
    /// As [`Picture::new`].
    pub fn of_goal(puzzle: &'a Puzzle) -> Result<Self, Error> {
        Ok(Self { is_goal: true, ..Self::new(puzzle, puzzle.goal())? })
    }

    /// Shows the tokens as pieces of the puzzle's [`Pipes`].
    ///
    /// # Errors
    /// As [`Pipes::new`].
    pub fn pipes(self) -> Result<Self, Error> {
        Ok(Self { painted: Some(Pipes::new(self.puzzle)?.paint(&self.position)?), ..self })
    }

    /// Plays `moves` in a loop, `per_second` of them a second. A still renderer shows the start.
    ///
    /// # Errors
    /// If one is illegal, or there are more than a million.
    pub fn animate(self, moves: &'a [Move], per_second: u16) -> Result<Self, Error> {
        if moves.len() > MAX_MOVES {
            return Err(Error::TooManyMoves(moves.len()));
        }
        self.puzzle.moved_tokens(&self.position, moves)?;
        let (is_goal, seconds_per_move) =
            (self.is_goal && moves.is_empty(), f64::from(per_second.max(1)).recip());
        Ok(Self { is_goal, moves, seconds_per_move, ..self })
    }

    /// Shows a tour of Lucas's method, with its garage and the cells that are filled first.
    ///
    /// # Errors
    /// If it is a tour of another board.
    #[cfg(feature = "solve")]
    pub fn tour(self, tour: &crate::solve::lucas::Tour) -> Result<Self, Error> {
        let (cells, filled_first) = (tour.cells().to_vec(), tour.filled_first().to_vec());
        if cells.len() + filled_first.len() != self.board.cell_count() {
            return Err(Error::ForeignTour);
        }
        Ok(Self { tour: Some(Ring { cells, garage: tour.garage().ends(), filled_first }), ..self })
    }

    fn document(&self) -> Document {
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
        let Some(tour) = &self.tour else { return Vec::new() };
        let mut rows = vec![
            (TOUR, format!("tour of {} cells", tour.cells.len())),
            (GARAGE, format!("garage {}-{}", tour.garage.0, tour.garage.1)),
        ];
        rows.extend((!tour.filled_first.is_empty()).then(|| (FILLED, "filled first".into())));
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
        if let Some(tour) = &self.tour {
            let cells = tour.cells.iter().copied();
            let round = self.path(cells.clone().zip(cells.cycle().skip(1)));
            lines.append(stroke(round, TOUR, 3.5).set("id", "tour"));
            lines.append(stroke(self.path([tour.garage]), GARAGE, 5.0).set("id", "garage"));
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
        let filled_first = self.tour.as_ref().map_or(&[][..], |tour| &tour.filled_first);
        let journeys = self.journeys();
        for (cell, &token) in self.board.cells().zip(self.position.tokens()) {
            let is_free = self.is_goal && self.puzzle.wanted(cell).is_none();
            if token != BLANK || is_free {
                let [x, y] = self.centre(cell);
                let pipe = self.painted.as_ref().and_then(|all| Piece::of(all.tokens()[cell]));
                let mut piece = match pipe {
                    _ if is_free => self.piece(None, true),
                    Some(pipe) => self::pipe(pipe),
                    None => self.piece(Some(token), filled_first.contains(&cell)),
                };
                if !journeys[cell].is_empty() {
                    piece.append(self.animation(cell, &journeys[cell]));
                }
                group.append(piece.set("transform", format!("translate({x} {y})")));
            }
        }
        group
    }

    /// A token or a `?` at the origin.
    fn piece(&self, token: Option<Token>, is_grey: bool) -> Group {
        let (face, ink) = match () {
            () if is_grey => (FILLED, TOKEN),
            () if self.has_tiles() => (TOUR, TOKEN),
            () => (TOKEN, INK),
        };
        let (mut shape, width): (Element, f64) = if self.has_tiles() {
            let tile = Rectangle::new().set("x", -29).set("y", -29).set("rx", 8);
            (tile.set("width", 58).set("height", 58).into(), 52.0)
        } else {
            (Circle::new().set("r", 17).set("stroke", INK).set("stroke-width", 1.5).into(), 32.0)
        };
        shape.assign("fill", face);
        let label = token.map_or("?".to_owned(), |token| token.to_string());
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

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document().fmt(f)
    }
}

/// A piece of pipe at the origin. A pipe ends in a valve.
fn pipe(piece: Piece) -> Group {
    let colour = PIPES[piece.colour()];
    let ways = Piece::WAYS.into_iter().zip(piece.openings()).filter(|&(_, is_open)| is_open);
    let arms: Vec<_> =
        ways.map(|((down, right), _)| format!("M0 0l{} {}", 31 * right, 31 * down)).collect();
    let tile = Rectangle::new().set("x", -31).set("y", -31).set("width", 62).set("height", 62);
    Group::new()
        .add(tile.set("rx", 4).set("fill", INK))
        .add(stroke(arms.concat(), colour, 16.0).set("stroke-linecap", "butt"))
        .add(Circle::new().set("r", if arms.len() > 1 { 8 } else { 14 }).set("fill", colour))
}

fn stroke(data: impl Into<node::Value>, colour: &str, width: f64) -> Path {
    Path::new().set("d", data).set("fill", "none").set("stroke", colour).set("stroke-width", width)
}
