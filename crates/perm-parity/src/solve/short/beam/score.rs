//! How far a position seems from the goal. It is no lower bound.
//!
//! The constants were fitted by stochastic descent on the lengths of solutions to random positions:
//! of 5x5 to 10x10, and of knight's boards. All these boards asked for much the same values.

use puzzle_graph::{Meter, Reason};

use super::Label;
use super::lines::{Span, Spans};
use crate::{Board, Cell};

/// The score is rounded to this fraction of its unit.
const RESOLUTION: f32 = 32.0;
/// A token costs (distance + `LINEAR`) · (distance − `CHOICE` · choices). On a rectangle that is
/// near the square of the straight distance, so that far tokens come first.
const LINEAR: f32 = 1.3;
const CHOICE: f32 = 0.43;
/// A cell weighs this much more at the rim, and this much more far from the blank's home. The beam
/// then works inwards, and leaves no stray tokens far from each other.
const RIM: f32 = 0.9;
const FAR: f32 = 0.25;
/// The cost of a linear conflict (Hansson, Mayer and Yung): a reversed pair in a line.
const CONFLICT: f32 = 9.0;
/// The cost of each step between the homes of two adjacent tokens, beyond the first. Tokens that
/// belong together can travel together.
const SEPARATION: f32 = 0.7;
const SEPARATION_CHOICE: f32 = 0.5;
/// Where a cell has more neighbours, all tokens are close, and only distances are worth scoring.
const MAX_DEGREE: usize = 8;

const NO_LINE: u16 = u16::MAX;

/// What is known of a token on a cell.
#[derive(Clone, Copy)]
struct Entry {
    cost: i32,
    distance: u16,
    /// The line through the cell and the token's home.
    line: u16,
}

struct Line {
    cells: Vec<Label>,
    /// For each label, the place of its home in the line from 1, or else 0.
    places: Vec<u16>,
    conflict_cost: i64,
}

impl Line {
    /// What the conflicts of a token on `cell` cost. Both the cell and its home are in the line.
    #[inline(always)]
    fn conflicts(&self, labels: &[Label], label: Label, cell: Label) -> i64 {
        let place = |label: Label| i32::from(self.places[usize::from(label)]);
        let (home, mut ahead) = (place(label), 1 - place(cell));
        let mut count = 0;
        for &other in &self.cells {
            let rival = place(labels[usize::from(other)]);
            count += i64::from((rival != 0) & ((rival - home) * ahead < 0));
            ahead += 1;
        }
        count * self.conflict_cost
    }
}

/// The sum of three things: the weighted distances of the tokens from home, the conflicts in the
/// lines, and the separations of adjacent tokens.
pub(super) struct Score<'a> {
    board: &'a Board,
    cells: usize,
    blanks: usize,
    /// By label and then by cell.
    entries: Vec<Entry>,
    /// By two labels.
    separations: Vec<i16>,
    /// The neighbours of each cell, padded with the cell itself so that a loop has a fixed length.
    around: Vec<Label>,
    degree: usize,
    lines: Vec<Line>,
    lines_through: Vec<Vec<u16>>,
}

impl<'a> Score<'a> {
    pub(super) fn new(
        board: &'a Board,
        start: &[Label],
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let cells = start.len();
        meter.claim((cells + 1) * (cells + 1) * (size_of::<Entry>() + size_of::<i16>()))?;
        let spans = Spans::new(board, meter)?;
        let mut is_home = vec![false; cells + 1];
        for &label in start {
            is_home[usize::from(label)] = true;
        }
        let blanks = is_home[..cells].iter().filter(|&&is_home| !is_home).count();
        let weights = weights(&spans, cells, is_home.iter().position(|&is| !is).unwrap_or(0));

        let degree = board.cells().map(|cell| board.neighbours(cell).len()).max().unwrap_or(0);
        let degree = if degree <= MAX_DEGREE { degree } else { 0 };
        let padded =
            |cell| board.neighbours(cell).iter().copied().chain([cell; MAX_DEGREE]).take(degree);
        let mut score = Self {
            board,
            cells,
            blanks,
            entries: vec![Entry { cost: 0, distance: 0, line: NO_LINE }; (cells + 1) * cells],
            separations: vec![0; (cells + 1) * (cells + 1)],
            around: board.cells().flat_map(padded).map(|cell| cell.index() as Label).collect(),
            degree,
            lines: Vec::new(),
            lines_through: vec![Vec::new(); cells],
        };
        // Among many blanks, a token would rather shun the others than join its own neighbours.
        let separation = if 8 * blanks <= cells.max(8) { SEPARATION } else { 0.0 };
        for home in 0..cells {
            meter.tick()?;
            for (cell, &Span { distance, choices }) in spans.from(home).iter().enumerate() {
                let steps = f32::from(distance);
                // No rectangle offers more than one choice in two at each step.
                let choices = choices.min(steps);
                let cost =
                    (steps + LINEAR) * (steps - CHOICE * choices) * weights[home] * weights[cell];
                score.entries[home * cells + cell] =
                    Entry { cost: (RESOLUTION * cost) as i32, distance, line: NO_LINE };
                let apart = (steps - 1.0 - SEPARATION_CHOICE * choices).max(0.0);
                score.separations[home * (cells + 1) + cell] =
                    (RESOLUTION * separation * apart) as i16;
            }
        }
        if degree > 0 {
            let lines = spans.lines(board);
            meter.claim(lines.len() * cells * size_of::<u16>())?;
            for line in lines {
                score.add_line(line, &weights);
            }
        }
        Ok(score)
    }

    fn add_line(&mut self, cells: Vec<Label>, weights: &[f32]) {
        let (line, indices) =
            (self.lines.len() as u16, || cells.iter().map(|&cell| usize::from(cell)));
        let mut places = vec![0; self.cells + 1];
        for (home, place) in indices().zip(1..) {
            places[home] = place;
            indices().for_each(|cell| self.entries[home * self.cells + cell].line = line);
            self.lines_through[home].push(line);
        }
        let weight = indices().map(|cell| weights[cell]).sum::<f32>() / cells.len() as f32;
        let conflict_cost = (RESOLUTION * CONFLICT * weight.sqrt()) as i64;
        self.lines.push(Line { cells, places, conflict_cost });
    }

    pub(super) fn board(&self) -> &'a Board {
        self.board
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells
    }

    pub(super) fn blank(&self) -> Label {
        self.cells as Label
    }

    pub(super) fn has_one_blank(&self) -> bool {
        self.blanks == 1
    }

    /// The usual number of children of a position. Copying a long one is worth a few more.
    pub(super) fn branching(&self) -> f64 {
        let (cells, blanks) = (self.cells as f64, self.blanks as f64);
        let degree = 2.0 * self.board.edge_count() as f64 / cells;
        let moves = degree * blanks * (cells - blanks) / (cells - 1.0) - 1.0;
        moves.max(1.0) + if self.has_one_blank() { cells / 512.0 } else { cells / 32.0 }
    }

    /// The sum of the tokens' distances from home.
    pub(super) fn distance(&self, labels: &[Label]) -> u32 {
        (0..).zip(labels).map(|(cell, &label)| u32::from(self.entry(label, cell).distance)).sum()
    }

    /// The weighted distance of a token on a cell.
    pub(super) fn cost(&self, label: Label, cell: Cell) -> i32 {
        self.entry(label, cell.index() as Label).cost
    }

    /// By how much a slide changes the token's distance.
    #[inline]
    pub(super) fn farther(&self, label: Label, from: Label, to: Label) -> i32 {
        i32::from(self.entry(label, to).distance) - i32::from(self.entry(label, from).distance)
    }

    /// By how much a slide changes the score, and the token's distance.
    #[inline(always)]
    pub(super) fn change(&self, labels: &[Label], from: Label, to: Label) -> (i64, i32) {
        let label = labels[usize::from(from)];
        let (old, new) = (self.entry(label, from), self.entry(label, to));
        let separations = &self.separations[usize::from(label) * (self.cells + 1)..][..=self.cells];
        let apart = |&cell: &Label| i32::from(separations[usize::from(labels[usize::from(cell)])]);
        let around = |cell: Label| &self.around[usize::from(cell) * self.degree..][..self.degree];
        let separation: i32 =
            around(to).iter().zip(around(from)).map(|(a, b)| apart(a) - apart(b)).sum();
        let mut change = i64::from(new.cost - old.cost + separation);
        if old.line & new.line != NO_LINE {
            // Within the line of the slide itself, no token passes another.
            let along = self.entry(from, to).line;
            change += self.conflicts(labels, label, to, along)
                - self.conflicts(labels, label, from, along);
        }
        (change, i32::from(new.distance) - i32::from(old.distance))
    }

    /// What the conflicts of a token on `cell` cost, in all lines but `ignored`.
    #[inline(always)]
    fn conflicts(&self, labels: &[Label], label: Label, cell: Label, ignored: u16) -> i64 {
        let own = [self.entry(label, cell).line];
        let lines = if label == cell { &self.lines_through[usize::from(cell)][..] } else { &own };
        let mut cost = 0;
        for &line in lines {
            if (line != ignored) & (line != NO_LINE) {
                cost += self.lines[usize::from(line)].conflicts(labels, label, cell);
            }
        }
        cost
    }

    #[inline(always)]
    fn entry(&self, label: Label, cell: Label) -> Entry {
        self.entries[usize::from(label) * self.cells + usize::from(cell)]
    }
}

/// The weight of each cell, with a mean of one.
fn weights(spans: &Spans, cells: usize, blank_home: usize) -> Vec<f32> {
    let scaled = |values: Vec<f32>| {
        let least = values.iter().copied().fold(f32::MAX, f32::min);
        let range = values.iter().copied().fold(least + 1.0, f32::max) - least;
        values.into_iter().map(move |value| (value - least) / range)
    };
    let distances = |cell| spans.from(cell).iter().map(|span| f32::from(span.distance));
    let rims = scaled((0..cells).map(|cell| distances(cell).map(|d| d * d).sum()).collect());
    let fars = scaled(distances(blank_home).collect());
    let weights: Vec<f32> = rims.zip(fars).map(|(rim, far)| 1.0 + RIM * rim + FAR * far).collect();
    let mean = weights.iter().sum::<f32>() / cells as f32;
    weights.into_iter().map(|weight| weight / mean).collect()
}
