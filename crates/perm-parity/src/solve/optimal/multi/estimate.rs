//! A lower bound in the multi-tile metric.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use ahash::AHasher;
use puzzle_graph::{Heuristic, Search, UnitFn};

use super::space::{Push, PushSpace};
use crate::solve::space::{Labels, Packed};
use crate::{Error, Position, Puzzle};

type Table = HashMap<u64, u8, BuildHasherDefault<AHasher>>;

/// A table's key has four bits for each line and each home line.
const TABLE_LINES: usize = 4;
/// The longest lines, by their number, whose table stays near 100,000 entries or below.
const LONGEST_LINE: [usize; TABLE_LINES + 1] = [0, 0, 15, 15, 5];

/// Takahashi's walking distance, for pushes: a bound on the vertical ones and one on the horizontal.
/// As the two kinds take turns, a solution is also about twice as long as the greater.
#[derive(Debug)]
pub(crate) struct WalkingDistance {
    labels: Labels,
    cols: usize,
    axes: [Axis; 2],
}

/// A position seen only by the line that each token is in: by rows, or by columns.
#[derive(Debug)]
struct Axis {
    lines: usize,
    /// For each label, the first and last lines in which the goal has it.
    homes: Vec<[usize; 2]>,
    /// The fewest pushes, by how many tokens of each home line are in each line. Without a table, a
    /// key is the tokens' summed distances.
    table: Option<Table>,
}

#[derive(Clone, Copy)]
pub(crate) struct Memo {
    keys: [u64; 2],
    pushes: [u32; 2],
    estimate: u32,
}

impl WalkingDistance {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        let (rows, cols) = puzzle.multi_tile_size()?;
        if puzzle.is_partial() {
            return Err(crate::solve::SolveError::PartialGoal.into());
        }
        let labels = Labels::new(puzzle.goal());
        let goal: Vec<_> = labels.of_cells(puzzle.goal()).collect();
        let axes =
            [Axis::new(&goal, rows, |at| at / cols)?, Axis::new(&goal, cols, |at| at % cols)?];
        Ok(Self { labels, cols, axes })
    }

    pub(crate) fn of(&self, position: &Position) -> u32 {
        self.memo(self.labels.of_cells(position)).estimate
    }

    fn memo(&self, labels: impl Iterator<Item = usize>) -> Memo {
        let mut keys = [0; 2];
        for (cell, label) in labels.enumerate().filter(|&(_, label)| label != 0) {
            keys[0] += self.axes[0].term(label, cell / self.cols);
            keys[1] += self.axes[1].term(label, cell % self.cols);
        }
        let pushes = [0, 1].map(|axis| self.axes[axis].pushes(keys[axis]));
        Memo { keys, pushes, estimate: in_turns(pushes, 0).min(in_turns(pushes, 1)) }
    }
}

/// The fewest pushes, if those of the two axes take turns and `first` begins.
#[inline]
fn in_turns(pushes: [u32; 2], first: usize) -> u32 {
    (2 * pushes[first]).saturating_sub(1).max(2 * pushes[1 - first])
}

impl Axis {
    fn new(goal: &[usize], lines: usize, line_of: impl Fn(usize) -> usize) -> Result<Self, Error> {
        let mut homes = vec![[usize::MAX, 0]; goal.iter().max().map_or(0, |last| last + 1)];
        for (cell, &label) in goal.iter().enumerate() {
            let [first, last] = &mut homes[label];
            (*first, *last) = (line_of(cell).min(*first), line_of(cell).max(*last));
        }
        let length = goal.len() / lines;
        let fits = LONGEST_LINE.get(lines).is_some_and(|&longest| length <= longest);
        let has_table = fits && homes.iter().all(|[first, last]| first == last);
        let tokens = goal.iter().filter(|&&label| label != 0).map(|&label| homes[label][0]);
        let solved = || tokens.map(|home| count_unit(home, home)).sum();
        let table = has_table.then(|| table(solved(), lines, length)).transpose()?;
        Ok(Self { lines, homes, table })
    }

    /// What a token in a line adds to the key.
    #[inline]
    fn term(&self, label: usize, line: usize) -> u64 {
        let [first, last] = self.homes[label];
        match self.table {
            Some(_) => count_unit(line, first),
            None => line.abs_diff(line.clamp(first, last)) as u64,
        }
    }

    #[inline]
    fn pushes(&self, key: u64) -> u32 {
        match &self.table {
            Some(table) => table.get(&key).map_or(0, |&pushes| pushes.into()),
            // A push moves at most one token out of each line but the blank's.
            None => key.div_ceil((self.lines as u64 - 1).max(1)).min(1 << 30) as u32,
        }
    }
}

#[inline]
fn count_unit(line: usize, home: usize) -> u64 {
    1 << (4 * (TABLE_LINES * line + home))
}

/// The distance of every key from the goal's. A push takes any one token from each line that it
/// passes, and so can be undone.
fn table(goal: u64, lines: usize, length: usize) -> Result<Table, Error> {
    let keys = UnitFn::new(|&key: &u64| {
        let count = |line, home| key / count_unit(line, home) % 16;
        let is_full =
            |&line: &usize| (0..lines).map(|home| count(line, home)).sum::<u64>() == length as u64;
        let blank = (0..lines).take_while(is_full).count();
        let mut children = Vec::new();
        for side in [-1, 1] {
            let (mut pushed, mut to) = (vec![key], blank);
            while let Some(from) = to.checked_add_signed(side).filter(|&from| from < lines) {
                let homes = (0..lines).filter(|&home| count(from, home) > 0);
                let slid = |key: u64, home| key - count_unit(from, home) + count_unit(to, home);
                pushed =
                    homes.flat_map(|home| pushed.iter().map(move |&key| slid(key, home))).collect();
                children.extend(&pushed);
                to = from;
            }
        }
        children
    });
    let distances = Search::new(&keys, goal).distances()?;
    Ok(distances.iter().map(|(&key, pushes)| (key, pushes as u8)).collect())
}

impl<P: Packed> Heuristic<PushSpace<P>> for WalkingDistance {
    type Memo = Memo;

    fn start(&self, state: &P) -> Memo {
        self.memo((0..self.axes[0].lines * self.cols).map(|cell| state.label(cell)))
    }

    /// It counts on the other axis being next, as it is on every shortest solution.
    #[inline]
    fn step(&self, memo: &Memo, parent: &P, push: &Push) -> Option<Memo> {
        let (mut memo, index) = (*memo, usize::from(push.axis));
        let (axis, blank) = (&self.axes[index], usize::from(push.blank));
        let mut to = if index == 0 { blank / self.cols } else { blank % self.cols };
        for slide in push.slides() {
            let (label, from) =
                (parent.label(slide.from.into()), if push.is_onward { to + 1 } else { to - 1 });
            memo.keys[index] = memo.keys[index] - axis.term(label, from) + axis.term(label, to);
            to = from;
        }
        memo.pushes[index] = axis.pushes(memo.keys[index]);
        memo.estimate = in_turns(memo.pushes, 1 - index);
        Some(memo)
    }

    #[inline]
    fn value(&self, memo: &Memo) -> Option<u32> {
        Some(memo.estimate)
    }
}
