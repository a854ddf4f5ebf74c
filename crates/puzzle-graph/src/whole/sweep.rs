//! Breadth-first search over ranks, in two bits each, with free and unit moves.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::marks::{Layer, Marks};
use crate::meter::{Halt, Meter};
use crate::threads::on_threads;
use crate::{Cost, Error, Ranked};

/// The ranks or words that a thread takes at a time. Less is not worth sharing.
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

    /// Visits every rank up to `max_depth` from `starts`, and gives the number at each depth.
    pub(super) fn run(
        mut self,
        starts: impl Iterator<Item = u64>,
        max_depth: f64,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<Vec<u64>, Halt> {
        let (mut frontier, mut harvest, mut depths) =
            (Frontier::default(), Harvest::default(), Vec::new());
        for rank in starts {
            if rank >= self.count {
                return Err(Error::InvalidRank(rank).into());
            } else if self.marks.discover(rank, self.layer) {
                frontier.add(rank, self.room);
            }
        }
        while !frontier.is_empty() && meter.bound <= max_depth {
            self.round(&frontier, &mut harvest, threads, meter)?;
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
        Ok(depths)
    }

    fn round(
        &mut self,
        frontier: &Frontier,
        harvest: &mut Harvest,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let size = if frontier.overflowed { self.marks.word_count() } else { frontier.ranks.len() };
        self.marks.shared = threads > 1 && size > BATCH;
        if !self.marks.shared {
            return self.expand_part(frontier, 0..size, harvest, meter);
        }
        meter.settle();
        let cursor = AtomicUsize::new(0);
        let parts = on_threads(threads, || -> Result<Harvest, Halt> {
            let (mut part, mut meter) = (Harvest::default(), meter.fork(threads));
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

    /// Expands some of the listed ranks or, if there is no list, those in some of the words.
    fn expand_part(
        &self,
        frontier: &Frontier,
        part: std::ops::Range<usize>,
        harvest: &mut Harvest,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if frontier.overflowed {
            for at in part {
                for rank in self.marks.take_word(at, self.layer) {
                    if harvest.next.overflowed && !self.marks.shared {
                        self.expand::<true>(rank, harvest, meter)?;
                    } else {
                        self.expand::<false>(rank, harvest, meter)?;
                    }
                }
            }
        } else {
            for &rank in &frontier.ranks[part] {
                if self.marks.take(rank, self.layer) {
                    self.expand::<false>(rank, harvest, meter)?;
                }
            }
        }
        Ok(())
    }

    /// `BLIND` is for one thread that has given up listing the next layer.
    #[inline(always)]
    fn expand<const BLIND: bool>(
        &self,
        rank: u64,
        harvest: &mut Harvest,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        meter.expand()?;
        (self.visit)(rank, self.depth);
        harvest.expanded += 1;
        let (mut generated, mut fault, next) = (0, None, self.layer.other());
        self.space.successor_ranks(rank, |child, cost| {
            generated += 1;
            if child >= self.count {
                fault = Some(Halt::from(Error::InvalidRank(child)));
            } else if !COSTS || cost == S::Cost::ONE {
                if BLIND {
                    self.marks.discover_blindly(child, next);
                } else if self.marks.discover(child, next) {
                    harvest.next.add(child, self.room);
                }
            } else if cost != S::Cost::ZERO {
                fault = Some(Error::NotUnitCost.into());
            } else if self.marks.promote(child, self.layer) {
                harvest.same.add(child, self.room);
            }
        });
        fault.map_or_else(|| Ok(meter.generate_many(generated)?), Err)
    }
}
