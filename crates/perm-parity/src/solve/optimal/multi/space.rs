use std::marker::PhantomData;

use puzzle_graph::{Reversible, Space, Trail};

use crate::solve::SolveError;
use crate::solve::space::{Packed, Slide};
use crate::{Error, Puzzle};

/// One move of the multi-tile metric: all the tiles from a cell up to the blank slide one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub(super) blank: u16,
    /// What is added, with wrapping, to a cell for the next one away from the blank.
    stride: u16,
    pub(super) tiles: u16,
    /// 0 if the tiles change their rows, and 1 if their columns.
    pub(super) axis: u8,
    /// Whether the blank goes down or right.
    pub(super) is_onward: bool,
}

impl Push {
    #[inline]
    pub(super) fn slides(self) -> impl Iterator<Item = Slide> {
        let cell = move |nth: u16| self.blank.wrapping_add(nth.wrapping_mul(self.stride));
        (0..self.tiles).map(move |nth| Slide { from: cell(nth + 1), to: cell(nth) })
    }
}

/// The positions of a rectangle with one blank, where each push costs one.
pub(crate) struct PushSpace<P> {
    size: [u16; 2],
    packing: PhantomData<P>,
}

impl<P: Packed> PushSpace<P> {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        let (rows, cols) = puzzle.multi_tile_size()?;
        let side = |len| u16::try_from(len).map_err(|_| SolveError::TooLargeToSearch(rows * cols));
        Ok(Self { size: [side(rows)?, side(cols)?], packing: PhantomData })
    }

    #[inline]
    fn pushes(&self, state: &P, axes: std::ops::Range<u8>) -> impl Iterator<Item = Push> + use<P> {
        let (blank, size) = (state.blanks().next().unwrap_or(0) as u16, self.size);
        axes.flat_map(move |axis| {
            let (at, stride) =
                if axis == 0 { (blank / size[1], size[1]) } else { (blank % size[1], 1) };
            (0..size[usize::from(axis)] - 1).map(move |nth| {
                let (is_onward, line) = (nth >= at, nth + u16::from(nth >= at));
                let stride = if is_onward { stride } else { stride.wrapping_neg() };
                Push { blank, stride, tiles: line.abs_diff(at), axis, is_onward }
            })
        })
    }
}

impl<P: Packed> Space for PushSpace<P> {
    type State = P;
    type Move = Push;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;

    #[inline]
    fn moves(&self, state: &P) -> impl Iterator<Item = Push> {
        self.pushes(state, 0..2)
    }

    #[inline]
    fn apply(&self, state: &P, push: Push) -> P {
        let slide = |state: P, step: Slide| state.slide(step.from.into(), step.to.into());
        push.slides().fold(state.clone(), slide)
    }

    fn cost(&self, _: &P, _: &Push) -> u32 {
        1
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    /// Two pushes along one line are one push or none, so the axes take turns.
    #[inline]
    fn pruned_moves(&self, state: &P, trail: Trail) -> impl Iterator<Item = (Push, Trail)> {
        let axes = match trail {
            Trail(1) => 1..2,
            Trail(2) => 0..1,
            _ => 0..2,
        };
        self.pushes(state, axes).map(|push| (push, Trail(u32::from(push.axis) + 1)))
    }
}

impl<P: Packed> Reversible for PushSpace<P> {
    fn predecessors(&self, state: &P) -> impl Iterator<Item = P> {
        self.moves(state).map(|push| self.apply(state, push))
    }
}
