//! Searches in arrays of bits, indexed by rank.

mod dial;
mod marks;
mod sweep;

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use self::sweep::{SPARSE, Sweep};
use super::Census;
use crate::parts::filled;
use crate::{Cost, Error, Meter, Ranked, Search};

/// The distance to each rank of a space, in a byte each, from [`Search::dense_distances`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceTable {
    entries: Vec<u8>,
    census: Census,
}

impl DistanceTable {
    /// The entry of a rank that was not reached.
    pub const UNREACHED: u8 = u8::MAX;

    /// The distance to the state with this rank, if it was reached.
    #[inline]
    pub fn get(&self, rank: u64) -> Option<u8> {
        let entry = self.entries.get(usize::try_from(rank).ok()?);
        entry.copied().filter(|&distance| distance != Self::UNREACHED)
    }

    /// The entries, by rank.
    pub fn as_bytes(&self) -> &[u8] {
        &self.entries
    }

    /// How many states lie at each distance.
    pub fn census(&self) -> &Census {
        &self.census
    }
}

/// Searches in arrays indexed by rank. They run on [`Limits::threads`](crate::Limits::threads)
/// threads, take O(*E*) time, and need two bits for each rank, reachable or not.
impl<S: Ranked + Sync> Search<'_, S> {
    /// [`Search::census`] in two bits a rank.
    ///
    /// # Errors
    /// [`Error::TooLarge`] at once if the bits cannot fit, [`Error::GaveUp`] at another limit, and
    /// [`Error::InvalidRank`].
    pub fn dense_census(&self) -> Result<Census, Error> {
        let (count, mut meter) = self.admit(0)?;
        self.sweep::<false>(count, &mut meter, |_, _| {})
    }

    /// Calls `visit` once with the rank and the distance of each reachable state, nearest first.
    /// Moves may be free or cost one. This is the way to fill a table in a format of one's own.
    ///
    /// # Errors
    /// As for [`Search::dense_census`], and [`Error::NotUnitCost`].
    pub fn dense_for_each(&self, visit: impl Fn(u64, u32) + Sync) -> Result<Census, Error> {
        let (count, mut meter) = self.admit(0)?;
        self.sweep::<true>(count, &mut meter, visit)
    }

    /// The distance from the starts to every state, in a further byte a rank. Moves may cost
    /// any whole number. Where some cost more than one, it runs on one thread.
    ///
    /// # Errors
    /// As for [`Search::dense_census`], [`Error::NotUnitCost`] for a cost that is not whole, and
    /// [`Error::TooDeep`] past a distance of 254.
    pub fn dense_distances(&self) -> Result<DistanceTable, Error> {
        const DEEPEST: u32 = DistanceTable::UNREACHED as u32 - 1;
        let (count, mut meter) = self.admit(1)?;
        let entries = filled(count, || AtomicU8::new(DistanceTable::UNREACHED))
            .map_err(|reason| Error::GaveUp { reason, stats: meter.stats() })?;
        let record = |rank: u64, depth: u32| entries[rank as usize].store(depth as u8, Relaxed);
        let swept = self.sweep::<true>(count, &mut meter, record);
        let mut entries: Vec<_> = entries.into_iter().map(AtomicU8::into_inner).collect();
        let census = if swept == Err(Error::NotUnitCost) {
            entries.fill(DistanceTable::UNREACHED);
            meter.stored = 0;
            let depths = dial::fill(self, &mut entries, &mut meter);
            let depths = depths.map_err(|halt| halt.into_error(&meter))?;
            Census { depths, deepest_ranks: None, stats: meter.stats() }
        } else {
            swept?
        };
        if census.depths.len() > DEEPEST as usize + 1 {
            return Err(Error::TooDeep(DEEPEST));
        }
        Ok(DistanceTable { entries, census })
    }

    /// The count of ranks and a meter charged for them, unless they cannot fit.
    fn admit(&self, extra_bytes_per_rank: u128) -> Result<(u64, Meter), Error> {
        let (states, limit) = (self.space.count(), self.limits.memory_limit());
        let lists = states / u128::from(SPARSE) * 32;
        let bytes = match states {
            u128::MAX => u128::MAX,
            _ => (states.div_ceil(4) + lists).saturating_add(states * extra_bytes_per_rank),
        };
        let too_large = || Error::TooLarge { states, bytes, limit };
        let count = u64::try_from(states).map_err(|_| too_large())?;
        let mut meter = self.meter()?;
        meter.total = Some(count);
        meter.claim(usize::try_from(bytes).map_err(|_| too_large())?).map_err(|_| too_large())?;
        Ok((count, meter))
    }

    fn sweep<const COSTS: bool>(
        &self,
        count: u64,
        meter: &mut Meter,
        visit: impl Fn(u64, u32) + Sync,
    ) -> Result<Census, Error> {
        let starts = self.starts.iter().map(|start| self.space.rank(start));
        Sweep::<S, _, COSTS>::new(self.space, count, visit)
            .and_then(|sweep| sweep.run(starts, self.max_cost.to_f64(), &self.limits, meter))
            .map_err(|halt| halt.into_error(meter))
    }
}
