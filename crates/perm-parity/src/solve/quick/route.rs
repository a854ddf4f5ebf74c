use super::block::{self, Draft};
use super::budget::Budget;
use super::part::Part;
use super::small;
use crate::{Error, Move};

/// The nodes for the first beam on a board that is all one small block.
const BEAM_NODES: u64 = 1_000_000;
/// A beam with fewer nodes for each cell seldom beats the draft.
const LEAST_NODES_PER_CELL: u64 = 200;

/// A solution in legs. Searches for shorter ones wait until it is whole, so that they cannot
/// spend the limits that its other legs need.
pub(super) struct Route<'a> {
    budget: &'a Budget<'a>,
    legs: Vec<Vec<Move>>,
    /// The legs that a search may replace, each with the puzzle that it solves.
    small_parts: Vec<(usize, Part)>,
}

impl<'a> Route<'a> {
    pub(super) fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, legs: Vec::new(), small_parts: Vec::new() }
    }

    pub(super) fn add(&mut self, moves: Vec<Move>) -> Result<(), Error> {
        self.budget.keep(moves.len());
        self.legs.push(moves);
        self.budget.check(0)
    }

    /// Adds the moves that solve a block.
    pub(super) fn add_block(&mut self, part: Part) -> Result<(), Error> {
        let Draft { opening, ending, closing, rest } =
            block::solve(part, small::MAX_CELLS, self.budget)?;
        self.add(opening)?;
        self.small_parts.extend(rest.map(|rest| (self.legs.len(), rest)));
        self.add(ending)?;
        self.add(closing)
    }

    /// All the moves. Each small part gets a search in proportion to its share of them.
    pub(super) fn finish(mut self) -> Vec<Move> {
        let total: u64 = self.legs.iter().map(|leg| leg.len() as u64).sum();
        for (leg, part) in self.small_parts {
            let leg = &mut self.legs[leg];
            let share = BEAM_NODES * leg.len() as u64 / total;
            let nodes = share.max(LEAST_NODES_PER_CELL * part.tokens.len() as u64);
            // A limit ends the search, and leaves the best so far.
            _ = improve(leg, part, nodes, self.budget);
        }
        self.legs.concat()
    }
}

/// Replaces `best` by any shorter solution of `part` that a staged beam finds. Where a beam
/// stalls, the outer cells are retired and another takes over, with half the nodes.
fn improve(
    best: &mut Vec<Move>,
    mut part: Part,
    mut nodes: u64,
    budget: &Budget,
) -> Result<(), Error> {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    loop {
        let walk = small::approach(&part, nodes, budget)?;
        before.extend(part.moves(part.blank, &walk));
        part.follow(&walk);

        let keep = part.tokens.len() * 3 / 5;
        let Draft { opening, ending, closing, rest } = block::solve(part, keep, budget)?;
        before.extend(opening);
        after.splice(..0, closing);
        if before.len() + ending.len() + after.len() < best.len() {
            *best = [&before[..], &ending, &after].concat();
        }
        let Some(rest) = rest else { return Ok(()) };
        (part, nodes) = (rest, nodes / 2);
    }
}
