//! A beam search made for sliding tokens.
//!
//! It differs from the core's beam where that pays here: it holds only one layer of positions, side
//! by side in one list, and it ranks them with a [`Potential`] that changes as it goes. It proves
//! nothing, so it may drop repeats by a hash alone.

#![allow(clippy::needless_bitwise_bool, reason = "the inner loops would mispredict a branch")]

mod history;
mod lines;
mod potential;
mod score;

use puzzle_graph::{Meter, Reason};
use xxhash_rust::xxh3::xxh3_64;

use self::history::{History, Link};
use self::potential::Potential;
use self::score::Score;
use crate::{Board, Cell, Move};

/// The largest board. Its score has an entry for each pair of cells.
pub(crate) const MAX_CELLS: usize = 1024;

/// A token, known by the index of its home. A blank is the number of cells.
type Label = u16;

/// What a beam is to solve: on each cell, the home of its token, or `None` for a blank.
pub(crate) struct Problem<'a> {
    pub(crate) board: &'a Board,
    pub(crate) homes: Vec<Option<Cell>>,
    /// Only solutions of fewer moves are of use.
    pub(crate) bound: usize,
}

/// How much a search may do: one beam, or several in turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// The nodes at which the first beam aims. All together stop at twice as many.
    nodes: u64,
    /// The memory to which the width is fitted, beside that of the tables.
    bytes: u64,
    /// The length of the best solution known, for a listener to progress.
    best: Option<usize>,
    spent: u64,
    /// The first beam's, which the others keep.
    width: Option<usize>,
}

impl Effort {
    pub(crate) const NONE: Self = Self::new(0, 0);

    pub(crate) const fn new(nodes: u64, bytes: u64) -> Self {
        Self { nodes, bytes, best: None, spent: 0, width: None }
    }

    pub(crate) fn with_best(self, moves: usize) -> Self {
        Self { best: self.best.or(Some(moves)), ..self }
    }

    /// A part of an effort that has not begun.
    pub(crate) fn share(self, share: f64) -> Self {
        Self { nodes: (self.nodes as f64 * share) as u64, ..self }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.spent >= self.nodes.saturating_mul(2)
    }

    /// The width at which a beam of the usual depth generates the nodes, or fills the memory.
    fn width(&mut self, score: &Score<'_>, start: &[Label], bound: usize) -> usize {
        // As found on random positions from 5x5 to 20x20.
        let depth = (3 * score.distance(start) as usize / 2 + start.len() / 4).min(bound).max(1);
        let by_nodes = self.nodes as f64 / (depth as f64 * score.branching());
        // Two layers, the candidates, and the history with its slack.
        let node_bytes = 5.0 * start.len() as f64 + 50.0 * score.branching() + 300.0;
        let width = by_nodes.min(self.bytes as f64 / node_bytes) as usize;
        *self.width.get_or_insert(width.clamp(1, History::MAX_WIDTH))
    }
}

/// Moves that solve the problem or, if the beam stalls or is stopped, lead to its best position.
///
/// # Errors
/// If a limit keeps it from starting.
pub(crate) fn search(
    problem: &Problem<'_>,
    effort: &mut Effort,
    mut meter: Meter,
) -> Result<Vec<Move>, Reason> {
    let Problem { board, ref homes, bound } = *problem;
    let label = |home: &Option<Cell>| home.map_or(homes.len(), Cell::index) as Label;
    let start: Vec<Label> = homes.iter().map(label).collect();
    meter.set_bound(effort.best.unwrap_or(bound) as f64);
    let score = Score::new(board, &start, &mut meter)?;
    let width = effort.width(&score, &start, bound);
    let mut beam = Beam::new(&score, start, width, bound, meter);
    // At a limit, the best position is still a step forwards.
    _ = beam.run(effort);
    Ok(beam.history.moves_to(beam.best.link))
}

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    /// Relative to the start's.
    score: i64,
    /// The sum of the tokens' distances from home.
    distance: u32,
}

/// A child that is scored but not yet made, as most never are.
#[derive(Clone, Copy)]
struct Candidate {
    /// Its score with the potential of its blank.
    rank: i64,
    /// Its parent's place in the layer.
    parent: u32,
    from: Label,
    to: Label,
}

/// Positions of one depth.
#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// Their labels, one position after another.
    labels: Vec<Label>,
}

#[derive(Clone, Copy)]
struct Best {
    score: i64,
    depth: usize,
    link: u32,
}

struct Beam<'a> {
    score: &'a Score<'a>,
    width: usize,
    bound: usize,
    meter: Meter,
    depth: usize,
    layer: Layer,
    next: Layer,
    candidates: Vec<Candidate>,
    ranks: Vec<i64>,
    history: History,
    potential: Potential,
    /// A position's hash is the sum of each token's key times its cell's.
    keys: Vec<[u64; 2]>,
    /// Parts of recent hashes. A new one overwrites an old.
    seen: Vec<u32>,
    best: Best,
}

impl<'a> Beam<'a> {
    /// Enough to remember several layers, so that the blank cannot circle a square for ever.
    const SEEN_PER_NODE: usize = 8;

    fn new(
        score: &'a Score<'a>,
        start: Vec<Label>,
        width: usize,
        bound: usize,
        meter: Meter,
    ) -> Self {
        let key = |index: usize| xxh3_64(&(index as u64).to_le_bytes()) | 1;
        let root = Node { hash: 0, score: 0, distance: score.distance(&start) };
        let blank = start.iter().position(|&label| label == score.blank()).unwrap_or(0) as Label;
        Self {
            score,
            width,
            bound,
            meter,
            depth: 0,
            next: Layer::default(),
            candidates: Vec::new(),
            ranks: Vec::new(),
            history: History::new(Link { parent: 0, from: blank, to: blank }),
            potential: Potential::new(score, &start),
            keys: (0..start.len()).map(|index| [key(2 * index), key(2 * index + 1)]).collect(),
            seen: Vec::new(),
            layer: Layer { nodes: vec![root], labels: start },
            best: Best { score: 0, depth: 0, link: 0 },
        }
    }

    fn run(&mut self, effort: &mut Effort) -> Result<(), Reason> {
        let cells = self.score.cell_count();
        // The blank may have to cross the board and back before anything improves.
        let patience = 40 + cells;
        let refit_every = (cells / self.width).clamp(4, 16);
        while !self.layer.nodes.is_empty()
            && self.depth <= self.best.depth + patience
            && !effort.is_spent()
            && !self.note_best()
        {
            if self.depth.is_multiple_of(refit_every) {
                self.refit_potential();
            }
            effort.spent += self.expand()?;
            self.select()?;
            self.descend()?;
        }
        Ok(())
    }

    /// Remembers the best position so far, and says whether it is the goal.
    fn note_best(&mut self) -> bool {
        for (node, link) in self.layer.nodes.iter().zip(self.history.layer_start()..) {
            if node.score < self.best.score || node.distance == 0 {
                self.best = Best { score: node.score, depth: self.depth, link };
                if node.distance == 0 {
                    return true;
                }
            }
        }
        false
    }

    fn refit_potential(&mut self) {
        let positions = self.layer.labels.chunks_exact(self.score.cell_count());
        let nodes = self.layer.nodes.iter().zip(self.history.layer()).zip(positions);
        let leader =
            nodes.min_by_key(|((node, link), _)| node.score + self.potential.at(link.from));
        if let Some((_, labels)) = leader {
            self.potential.refit(self.score, labels);
        }
    }

    /// Scores the children of the layer, and counts them.
    fn expand(&mut self) -> Result<u64, Reason> {
        let Self { score, layer, candidates, potential, meter, .. } = self;
        let moves_left = self.bound.saturating_sub(self.depth + 1);
        let positions = layer.labels.chunks_exact(score.cell_count());
        let nodes = layer.nodes.iter().zip(self.history.layer()).zip(positions);
        let mut generated = 0;
        candidates.clear();
        for (parent, ((node, last), labels)) in (0..).zip(nodes) {
            meter.expand()?;
            let blanks =
                if score.has_one_blank() { last.from..last.from + 1 } else { 0..score.blank() };
            for to in blanks.filter(|&at| labels[usize::from(at)] == score.blank()) {
                for cell in score.board().neighbours(Cell::new(to.into())) {
                    let from = cell.index() as Label;
                    if labels[*cell] == score.blank() || (from, to) == (last.to, last.from) {
                        continue;
                    }
                    meter.generate()?;
                    generated += 1;
                    let (change, farther) = score.change(labels, from, to);
                    if (node.distance.wrapping_add_signed(farther) as usize) < moves_left {
                        let rank = node.score + change + potential.at(from);
                        meter.push(candidates, Candidate { rank, parent, from, to })?;
                    }
                }
            }
        }
        Ok(generated)
    }

    /// Keeps the best candidates, in their order, so that their parents are read in turn.
    fn select(&mut self) -> Result<(), Reason> {
        let Self { candidates, ranks, .. } = self;
        if candidates.len() <= self.width {
            return Ok(());
        }
        reserve(ranks, candidates.len(), &mut self.meter)?;
        ranks.extend(candidates.iter().map(|candidate| candidate.rank));
        let (better, &mut cut, _) = ranks.select_nth_unstable(self.width);
        let mut ties = better.iter().filter(|&&rank| rank == cut).count();
        // Without a branch, which would be mispredicted half the time.
        let mut kept = 0;
        for at in 0..candidates.len() {
            let candidate = candidates[at];
            let is_tie = (candidate.rank == cut) & (ties > 0);
            ties -= usize::from(is_tie);
            candidates[kept] = candidate;
            kept += usize::from((candidate.rank < cut) | is_tie);
        }
        candidates.truncate(kept);
        Ok(())
    }

    /// Makes the candidates that are not repeats into the next layer.
    fn descend(&mut self) -> Result<(), Reason> {
        let Self { score, layer, next, candidates, history, keys, seen, meter, .. } = self;
        let (cells, count) = (score.cell_count(), candidates.len());
        if seen.len() <= Self::SEEN_PER_NODE * count {
            let slots = (Self::SEEN_PER_NODE * count + 1).next_power_of_two().max(1 << 12);
            reserve(seen, slots, meter)?;
            seen.resize(slots, 0);
        }
        reserve(&mut next.nodes, count, meter)?;
        reserve(&mut next.labels, count.saturating_mul(cells), meter)?;
        let parents = history.open_layer(count, &mut self.best.link, meter)?;
        meter.hold(layer.nodes.len() + count);
        for &Candidate { rank, parent, from, to } in &*candidates {
            meter.tick()?;
            let (node, labels) =
                (layer.nodes[parent as usize], &layer.labels[parent as usize * cells..]);
            let (old, new) = (usize::from(from), usize::from(to));
            let step = keys[new][1].wrapping_sub(keys[old][1]);
            let hash = node.hash.wrapping_add(keys[usize::from(labels[old])][0].wrapping_mul(step));
            let (slot, check) = (((hash >> 32) * seen.len() as u64) >> 32, hash as u32 | 1);
            if std::mem::replace(&mut seen[slot as usize], check) == check {
                continue;
            }
            let distance = node.distance.wrapping_add_signed(score.farther(labels[old], from, to));
            next.nodes.push(Node { hash, score: rank - self.potential.at(from), distance });
            let offset = next.labels.len();
            next.labels.extend_from_slice(&labels[..cells]);
            (next.labels[offset + old], next.labels[offset + new]) = (labels[new], labels[old]);
            history.push(Link { parent: parents + parent, from, to });
        }
        std::mem::swap(layer, next);
        self.depth += 1;
        Ok(())
    }
}

/// Empties `list`, and gives it room for `count` items within the memory limit.
fn reserve<T>(list: &mut Vec<T>, count: usize, meter: &mut Meter) -> Result<(), Reason> {
    list.clear();
    if count > list.capacity() {
        let capacity = count.saturating_add(count / 8);
        meter.claim((capacity - list.capacity()).saturating_mul(size_of::<T>()))?;
        *list = Vec::new();
        list.try_reserve_exact(capacity).map_err(|_| Reason::MaxMemory)?;
    }
    Ok(())
}
