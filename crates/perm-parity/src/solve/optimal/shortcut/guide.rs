//! An estimate as the guide of a beam.

use puzzle_graph::{Heuristic, Meter, Reason};

use crate::solve::short::beam::{Candidate, Guide, reserve};
use crate::solve::space::{Packed, PrunedSpace, Slide};

/// What a move of the estimate counts in the beam's score.
pub(super) const WEIGHT: i64 = 150;

/// So many children are looked up at once, so that their reads overlap.
const BATCH: usize = 128;

pub(super) struct TableGuide<'a, P: Packed, H: Heuristic<PrunedSpace<P>>> {
    tables: &'a H,
    layer: Vec<(P, H::Memo)>,
    next: Vec<(P, H::Memo)>,
    memos: Vec<H::Memo>,
}

impl<'a, P: Packed, H: Heuristic<PrunedSpace<P>>> TableGuide<'a, P, H> {
    pub(super) fn new(tables: &'a H, start: &[u16]) -> Self {
        let start = P::pack(start);
        let memo = tables.start(&start);
        Self { tables, layer: vec![(start, memo)], next: Vec::new(), memos: Vec::new() }
    }

    /// Fills `memos` with those of `children`.
    fn look_up(&mut self, children: &[Candidate]) {
        self.memos.clear();
        for &Candidate { parent, from, to, .. } in children {
            let (state, memo) = &self.layer[parent as usize];
            self.memos.extend(self.tables.begin_step(memo, state, &Slide { from, to }));
        }
        self.tables.finish_steps(&mut self.memos);
    }
}

impl<P: Packed, H: Heuristic<PrunedSpace<P>>> Guide for TableGuide<'_, P, H> {
    fn judge(&mut self, children: &mut Vec<Candidate>, moves_left: usize) {
        let mut kept = 0;
        for first in (0..children.len()).step_by(BATCH) {
            self.look_up(&children[first..children.len().min(first + BATCH)]);
            for (at, memo) in (first..).zip(&self.memos) {
                let (child, value) = (children[at], |memo| self.tables.value(memo).unwrap_or(0));
                let (before, after) = (value(&self.layer[child.parent as usize].1), value(memo));
                let rank = child.rank + WEIGHT * (i64::from(after) - i64::from(before));
                children[kept] = Candidate { rank, ..child };
                kept += usize::from(after as usize <= moves_left);
            }
        }
        children.truncate(kept);
    }

    fn descend(&mut self, children: &[Candidate], meter: &mut Meter) -> Result<(), Reason> {
        reserve(&mut self.next, children.len(), meter)?;
        for batch in children.chunks(BATCH) {
            self.look_up(batch);
            for (child, memo) in batch.iter().zip(self.memos.drain(..)) {
                let parent = &self.layer[child.parent as usize].0;
                self.next.push((parent.slide(child.from.into(), child.to.into()), memo));
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }
}
