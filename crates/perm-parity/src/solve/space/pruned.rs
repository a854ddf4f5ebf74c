use puzzle_graph::{Limits, Reversible, Space, Trail};

use super::{Automaton, Packed, PackedSpace, Slide};
use crate::Error;
use crate::solve::SolveError;
use crate::solve::work::uncounted;

/// A [`PackedSpace`] with one blank, in which depth-first searches skip every short walk of the
/// blank that has the effect of an earlier one (Taylor and Korf, 1993).
///
/// Its states, moves and estimates are those of the space that it was made from, and IDA\* finds
/// the same solution in both. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct PrunedSpace<P> {
    plain: PackedSpace<P>,
    automaton: Automaton,
}

impl<P: Packed> PackedSpace<P> {
    /// The same space with pruning, for which it examines up to so many walks of the blank, and at
    /// most 2²¹. More take longer to examine, and prune more. With 0, only the move straight back
    /// is skipped, though faster than in this space.
    ///
    /// ```
    /// use perm_parity::solve::space::{Packed16, PackedSpace};
    /// use perm_parity::{Goal, Limits, Puzzle};
    /// use puzzle_graph::Search;
    ///
    /// let space = PackedSpace::<Packed16>::new(Puzzle::with_goal("3x3".parse()?, Goal::Last)?)?;
    /// let (start, goal) = (space.pack(&"0 8 7/6 5 4/3 2 1".parse()?)?, space.goal());
    /// let pruned = space.pruned(1 << 12, &Limits::new())?;
    /// let report = Search::new(&pruned, start).ida_with(|&at| at == goal, &space.distance_to(&goal))?;
    /// assert_eq!(report.solution().unwrap().cost(), 28);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`SolveError::CannotPrune`] with several blanks or past 64 cells; [`Error::GaveUp`] at a limit on
    /// time or memory.
    pub fn pruned(&self, walks: u64, limits: &Limits) -> Result<PrunedSpace<P>, Error> {
        let board = self.puzzle.board();
        if !Automaton::serves(&self.puzzle) {
            return Err(SolveError::CannotPrune.into());
        }
        Ok(self.pruned_by(Automaton::new(board, walks, &uncounted(limits))?))
    }

    pub(crate) fn pruned_by(&self, automaton: Automaton) -> PrunedSpace<P> {
        PrunedSpace { plain: self.clone(), automaton }
    }
}

impl<P: Packed> Space for PrunedSpace<P> {
    type State = P;
    type Move = Slide;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;

    #[inline]
    fn moves(&self, state: &P) -> impl Iterator<Item = Slide> {
        self.pruned_moves(state, Trail::START).map(|(step, _)| step)
    }

    #[inline]
    fn apply(&self, state: &P, step: Slide) -> P {
        self.plain.apply(state, step)
    }

    #[inline]
    fn cost(&self, _: &P, _: &Slide) -> u32 {
        1
    }

    fn contains(&self, state: &P) -> bool {
        self.plain.contains(state)
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    #[inline]
    fn pruned_moves(&self, state: &P, trail: Trail) -> impl Iterator<Item = (Slide, Trail)> {
        self.automaton.arcs(trail, || state.blanks().next().unwrap_or(0)).iter().copied()
    }
}

impl<P: Packed> Reversible for PrunedSpace<P> {
    #[inline]
    fn predecessors(&self, state: &P) -> impl Iterator<Item = P> {
        self.moves(state).map(|step| self.apply(state, step))
    }
}
