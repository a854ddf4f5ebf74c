//! Solving one block: ears are retired from the outside in, down to a core.

use std::iter::successors;

use puzzle_graph::{Budget, Meter, Reason};

use super::ears::{self, Ear};
use super::part::{Part, Walk, path_down};
use super::slider::Slider;
use super::small_core;
use super::theta::Theta;
use crate::solve::short::landmarks::Landmarks;
use crate::solve::short::move_memory::claim_moves;
use crate::{Board, Cell, Move};

/// A block's solution, in three legs.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) opening: Vec<Move>,
    pub(super) ending: Vec<Move>,
    pub(super) closing: Vec<Move>,
    /// What the ending solves, if that is small enough and a search might do better.
    pub(super) rest: Option<Part>,
}

/// Solves `part`, which is a bridge or biconnected. The ending begins once at most `small` cells
/// are left.
pub(super) fn solve(part: Part, small: usize, budget: &Budget) -> Result<Draft, Reason> {
    let size = part.board.cell_count();
    let mut meter = budget.meter();
    let mut misplaced = part.board.cells().filter(|&cell| part.tokens[cell] != cell).peekable();
    if misplaced.peek().is_none() {
        return Ok(Draft::default());
    }
    if part.board.edge_count() <= size {
        let ending = part.moves(part.blank, &rotation(&part, &mut meter)?);
        return Ok(Draft { ending, ..Draft::default() });
    }
    // The centre is then the middle of the disorder, so a position that is nearly solved is left
    // mostly alone.
    let misplaced: Vec<Cell> = misplaced.collect();
    let landmarks = Landmarks::new(&part.board, part.blank, &misplaced, &mut meter)?;
    // Refuse at once what no solution could fit.
    let loaded = misplaced.into_iter().filter(|&cell| cell != part.blank);
    let distance = |cell| u64::from(landmarks.least_distance(cell, part.tokens[cell]));
    claim_moves(&mut budget.meter(), loaded.map(distance).sum())?;
    let (theta, mut ears) = plan(&part.board, landmarks.centre(), &mut meter)?;

    // The blank must end in the core, so aim at the goal with its blank walked there.
    let from_root = part.board.distances_within([Part::ROOT], &mut meter)?;
    let way_home = path_down(&part.board, &from_root, theta.hub);
    let mut homes: Vec<Cell> = part.board.cells().collect();
    homes[Part::ROOT] = theta.hub;
    for (&cell, &onward) in [theta.hub].iter().chain(&way_home).zip(&way_home) {
        homes[cell] = onward;
    }
    let tokens = part.tokens.iter().map(|&token| homes[token]).collect();
    let mut slider = Slider::new(&part.board, tokens, part.blank, &landmarks, budget);

    while slider.open_count() > small
        && let Some(ear) = ears.pop()
    {
        slider.retire(&ear)?;
    }
    let (pause, middle, rest) = (slider.walk.len(), slider.blank(), slider.open_part()?);
    ears.iter().rev().try_for_each(|ear| slider.retire(ear))?;
    let last = if slider.open_count() <= small_core::MAX_CELLS {
        let core = slider.open_part()?;
        core.named(&small_core::shortest(&core, budget)?).collect()
    } else {
        theta.solve(&slider)?
    };
    slider.follow(last)?;
    debug_assert!(part.board.cells().all(|cell| slider.tokens()[cell] == cell));

    let opening = part.moves(part.blank, &slider.walk[..pause]);
    let mut ending = part.moves(middle, &slider.walk[pause..]);
    let mut closing = part.moves(theta.hub, &way_home);
    let rest = if size <= small {
        // A search can aim at the goal itself.
        ending.append(&mut closing);
        part
    } else {
        rest.within(&part)
    };
    let rest = (rest.tokens.len() <= small && !ending.is_empty()).then_some(rest);
    Ok(Draft { opening, ending, closing, rest })
}

/// A core that can reach all its even permutations, and the ears that build the board from it.
fn plan(board: &Board, centre: Cell, meter: &mut Meter) -> Result<(Theta, Vec<Ear>), Reason> {
    let mut ears = ears::decompose(board, centre, meter)?;
    let first = ears.remove(0);
    let cycle = [first.entry].into_iter().chain(first.cells).chain([first.exit]).collect();
    let mut theta = Theta::new(cycle, ears.remove(0));
    if theta.is_theta0(board) && !ears.is_empty() {
        // A short ear stays open, as part of a core that is still small enough to search.
        let ear = ears.remove(0);
        if theta.cells().count() + ear.cells.len() > small_core::MAX_CELLS {
            let arm;
            (theta, arm) = theta.exchange(ear);
            ears.insert(0, arm);
        }
    }
    Ok((theta, ears))
}

/// The shorter way round a cycle, or the way over a bridge.
fn rotation(part: &Part, meter: &mut Meter) -> Result<Walk, Reason> {
    let size = part.board.cell_count();
    let onward = |&(last, cell): &(Cell, Cell)| {
        Some((cell, *part.board.neighbours(cell).iter().find(|&&next| next != last)?))
    };
    let steps = successors(Some((Part::ROOT, part.board.neighbours(Part::ROOT)[0])), onward);
    let ring: Vec<Cell> = [Part::ROOT].into_iter().chain(steps.map(|s| s.1)).take(size).collect();
    let index = |cell| ring.iter().position(|&c| c == cell).expect("the ring has every cell");

    // Once the blank has backed up to the root, each lap draws the tokens back by one cell.
    let blank = index(part.blank);
    let leader = index(part.tokens[ring[usize::from(blank == 0)]]) as u64;
    let (cells, blank) = (size as u64, blank as u64);
    let period = cells * (cells - 1);
    let forwards = ((cells - leader) * cells - blank) % period;
    let (length, stride) =
        if forwards <= period / 2 { (forwards, 1) } else { (period - forwards, cells - 1) };
    claim_moves(meter, length)?;
    let cell = |step: u64| ring[((blank + step % cells * stride) % cells) as usize];
    (1..=length).map(|step| meter.tick().map(|()| cell(step))).collect()
}
