//! Swapping two tokens: bring them to a fork, let them pass, and retrace the way there.

use super::fork::{Fork, Pair};
use super::state::{PebbleState, Reach, Stop};
use crate::{Cell, Move};

impl PebbleState<'_> {
    /// Swaps the tokens on `a` and `b`, if any moves can. Every closed cell ends as it was; tokens
    /// on open cells may have been pushed.
    pub(super) fn exchange(&mut self, a: Cell, b: Cell) -> Result<(), Stop> {
        if !self.can_trade(a, b) {
            return Err(Stop::Blocked);
        }
        let begin = self.moves.len();
        let pair = self.meet(a, b)?;
        self.pass_and_retrace(begin, pair, &[a, b], Reach::Open)
    }

    /// Lets a pair pass, and then undoes the moves from `begin` on, as far as it takes to restore
    /// the `pinned` cells and those out of `reach`.
    fn pass_and_retrace(
        &mut self,
        begin: usize,
        pair: Pair,
        pinned: &[Cell],
        reach: Reach,
    ) -> Result<(), Stop> {
        let fork = self.reach_fork(pair)?;
        // A move that depends on none that touched a pinned cell might as well have come before
        // them all, and so can stay. Mostly these fetched a blank, which is now at hand.
        let mut undone = Vec::new();
        for &step in &self.moves[begin..] {
            let is_pinned = |cell| {
                self.marks[cell]
                    || pinned.contains(&cell)
                    || reach == Reach::Open && !self.is_open[cell]
            };
            if is_pinned(step.from) || is_pinned(step.to) {
                (self.marks[step.from], self.marks[step.to]) = (true, true);
                undone.push(step);
            }
        }
        self.pass(fork);
        for Move { from, to } in undone.into_iter().rev() {
            (self.marks[from], self.marks[to]) = (false, false);
            self.slide(to, from);
        }
        Ok(())
    }

    /// Makes the tokens on `a` and `b` adjacent.
    fn meet(&mut self, a: Cell, b: Cell) -> Result<Pair, Stop> {
        let path = self.path([b], &[], Reach::Everywhere, |cell, _| cell == a)?;
        let mut may_wait = true;
        for step in path[..path.len() - 1].windows(2) {
            let (head, next) = (step[0], step[1]);
            if self.attempt(|state| state.push(head, next, b))?.is_some() {
                continue;
            }
            let pair = Pair { head, tail: next };
            if std::mem::take(&mut may_wait)
                && let Some(met) = self.attempt(|state| state.wait_in_siding(pair, b))?
            {
                return Ok(met);
            }
            // No blank lies between two tokens that can trade places, so this one can too.
            self.pass_and_retrace(self.moves.len(), pair, &[head, next, b], Reach::Everywhere)?;
        }
        Ok(Pair { head: path[path.len() - 2], tail: b })
    }

    /// Moves a token one step, pushing aside any but the one on `spared`.
    fn push(&mut self, from: Cell, to: Cell, spared: Cell) -> Result<(), Stop> {
        self.clear([to], &[from, spared], None, Reach::Everywhere)?;
        self.slide(from, to);
        Ok(())
    }

    /// Parks the pair's head beside a junction and brings the token on `other` there. On a long
    /// cycle that is one turn, where passing each token between the two would be a turn for each.
    fn wait_in_siding(&mut self, pair: Pair, other: Cell) -> Result<Pair, Stop> {
        let begin = self.moves.len();
        let Fork { pair: Pair { head: junction, tail }, prongs } = self.reach_fork(pair)?;
        for (siding, aside) in [(prongs[0], prongs[1]), (prongs[1], prongs[0])] {
            let met = self.attempt(|state| {
                if state.follow(pair.head, begin) == tail {
                    state.slide(junction, aside);
                    state.slide(tail, junction);
                }
                state.slide(junction, siding);
                let other = state.follow(other, begin);
                let path = state
                    .path([junction], &[siding], Reach::Everywhere, |cell, _| cell == other)?;
                path.windows(2).try_for_each(|step| state.push(step[0], step[1], siding))
            })?;
            if met.is_some() {
                return Ok(Pair { head: junction, tail: siding });
            }
        }
        Err(Stop::Blocked)
    }

    /// Where the token is that stood on `cell` before the moves from `begin` on.
    fn follow(&self, cell: Cell, begin: usize) -> Cell {
        self.moves[begin..].iter().fold(cell, |at, step| if step.from == at { step.to } else { at })
    }
}
