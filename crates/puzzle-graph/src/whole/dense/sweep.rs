//! Breadth-first search over ranks, in two bits each, with free and unit moves.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::marks::{Layer, Marks};
use crate::Meter;
use crate::parts::Halt;
use crate::{Block, Census, Cost, Error, Limits, Ranked};

/// The ranks or blocks that a thread takes at a time. Less is not worth sharing.
const BATCH: usize = 1024;

/// A layer's ranks are listed while at most one rank in this many is among them. Then a deep, thin
/// space is not scanned once for each of its layers.
pub(super) const SPARSE: u64 = 2048;

/// The ranks that were put into a layer, unless there are too many to list.
#[derive(Default)]
struct Frontier {
    ranks: Vec<u64>,
    overflowed: bool,
}

impl Frontier {
    #[inline]
    fn add(&mut self, rank: u64, room: usize) {
        if self.ranks.len() < room {
            self.ranks.push(rank);
        } else {
            self.overflowed = true;
        }
    }

    #[inline]
    fn add_all(&mut self, block: Block, room: usize) {
        if block.members != 0 && !self.overflowed {
            block.ranks().for_each(|rank| self.add(rank, room));
        }
    }

    fn absorb(&mut self, other: &Self, room: usize) {
        self.overflowed |= other.overflowed;
        other.ranks.iter().for_each(|&rank| self.add(rank, room));
    }

    fn is_empty(&self) -> bool {
        self.ranks.is_empty()
    }

    fn clear(&mut self) {
        self.ranks.clear();
        self.overflowed = false;
    }
}

/// What expanding a frontier yields.
#[derive(Default)]
struct Harvest {
    /// Reached by free moves, so still of this layer.
    same: Frontier,
    next: Frontier,
    expanded: u64,
}

/// With `COSTS`, moves cost 0 or 1 as the space says; without, each counts as one.
pub(super) struct Sweep<'a, S, V, const COSTS: bool> {
    space: &'a S,
    visit: V,
    count: u64,
    marks: Marks,
    room: usize,
    depth: u32,
    layer: Layer,
}

impl<'a, S: Ranked + Sync, V: Fn(u64, u32) + Sync, const COSTS: bool> Sweep<'a, S, V, COSTS> {
    pub(super) fn new(space: &'a S, count: u64, visit: V) -> Result<Self, Halt> {
        let room = (count / SPARSE) as usize + 16;
        Ok(Self {
            space,
            visit,
            count,
            marks: Marks::new(count)?,
            room,
            depth: 0,
            layer: Layer::Even,
        })
    }

    /// Visits every rank up to `max_depth` from `starts`.
    pub(super) fn run(
        mut self,
        starts: impl Iterator<Item = u64>,
        max_depth: f64,
        limits: &Limits,
        meter: &mut Meter,
    ) -> Result<Census, Halt> {
        let mut last = Frontier::default();
        let (mut frontier, mut harvest, mut depths) =
            (Frontier::default(), Harvest::default(), Vec::new());
        for rank in starts {
            if rank >= self.count {
                return Err(Error::InvalidRank(rank).into());
            }
            frontier.add_all(self.marks.discover(Block::of(rank), self.layer), self.room);
        }
        while !frontier.is_empty() && meter.bound <= max_depth {
            self.round(&frontier, &mut harvest, limits, meter)?;
            std::mem::swap(&mut frontier, &mut last);
            frontier.clear();
            if !harvest.same.is_empty() {
                std::mem::swap(&mut frontier, &mut harvest.same);
                continue;
            }
            std::mem::swap(&mut frontier, &mut harvest.next);
            // Free moves may have drawn every rank of this layer into the one before.
            if harvest.expanded > 0 {
                meter.stored += harvest.expanded;
                meter.push(&mut depths, std::mem::take(&mut harvest.expanded))?;
            }
            self.depth = self.depth.checked_add(1).ok_or(Error::TooDeep(u32::MAX))?;
            self.layer = self.layer.other();
            meter.bound += 1.0;
        }
        last.ranks.sort_unstable();
        let deepest_ranks = (!COSTS && !last.overflowed).then_some(last.ranks);
        Ok(Census { depths, deepest_ranks, stats: meter.stats() })
    }

    fn round(
        &mut self,
        frontier: &Frontier,
        harvest: &mut Harvest,
        limits: &Limits,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let size =
            if frontier.overflowed { self.marks.block_count() } else { frontier.ranks.len() };
        self.marks.shared = size > BATCH && limits.threads() > 1;
        if !self.marks.shared {
            return self.expand_part(frontier, 0..size, harvest, meter);
        }
        meter.settle();
        let cursor = AtomicUsize::new(0);
        let parts = limits.on_threads(|| -> Result<Harvest, Halt> {
            let (mut part, mut meter) = (Harvest::default(), meter.fork());
            while let begin = cursor.fetch_add(BATCH, Relaxed)
                && begin < size
            {
                self.expand_part(frontier, begin..size.min(begin + BATCH), &mut part, &mut meter)
                    .inspect_err(|_| cursor.store(size, Relaxed))?;
            }
            Ok(part)
        });
        for part in parts {
            let part = part?;
            harvest.same.absorb(&part.same, self.room);
            harvest.next.absorb(&part.next, self.room);
            harvest.expanded += part.expanded;
        }
        Ok(())
    }

    /// Expands some of the listed ranks or, if there is no list, those in some of the blocks.
    fn expand_part(
        &self,
        frontier: &Frontier,
        part: std::ops::Range<usize>,
        harvest: &mut Harvest,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        for at in part {
            let candidates = if frontier.overflowed {
                Block { index: at as u64, members: u32::MAX }
            } else {
                Block::of(frontier.ranks[at])
            };
            let block = self.marks.take(candidates, self.layer);
            if block.members == 0 {
                continue;
            }
            if harvest.next.overflowed && !self.marks.shared {
                self.expand::<true>(block, harvest, meter)?;
            } else {
                self.expand::<false>(block, harvest, meter)?;
            }
        }
        Ok(())
    }

    /// `BLIND` is for one thread that has given up listing the next layer.
    #[inline(always)]
    fn expand<const BLIND: bool>(
        &self,
        block: Block,
        harvest: &mut Harvest,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        for rank in block.ranks() {
            (self.visit)(rank, self.depth);
        }
        let expanded = u64::from(block.members.count_ones());
        harvest.expanded += expanded;
        meter.expanded += expanded;
        meter.tick()?;
        let (mut generated, mut fault, next) = (0, None, self.layer.other());
        let whole_blocks = self.count / Block::LEN;
        self.space.successor_blocks(
            block,
            #[inline(always)]
            |children, cost| {
                generated += u64::from(children.members.count_ones());
                if children.index >= whole_blocks && !self.admits(children, &mut fault) {
                    return;
                }
                if !COSTS || cost == S::Cost::ONE {
                    if BLIND {
                        self.marks.discover_blindly(children, next);
                    } else {
                        harvest.next.add_all(self.marks.discover(children, next), self.room);
                    }
                } else if cost == S::Cost::ZERO {
                    harvest.same.add_all(self.marks.promote(children, self.layer), self.room);
                } else {
                    fault = Some(Error::NotUnitCost.into());
                }
            },
        );
        fault.map_or_else(|| Ok(meter.generate_many(generated)?), Err)
    }

    /// Whether a block past the whole ones has ranks, and all of them below the count.
    #[cold]
    fn admits(&self, block: Block, fault: &mut Option<Halt>) -> bool {
        let invalid = block.ranks().find(|&rank| rank >= self.count);
        if let Some(rank) = invalid {
            *fault = Some(Error::InvalidRank(rank).into());
        }
        invalid.is_none() && block.members != 0
    }
}
