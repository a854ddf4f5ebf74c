//! Distance tables for moves of any small whole cost, by Dial's algorithm. The table is its own
//! buckets: each distance is one scan of it.

use super::DistanceTable;
use crate::parts::{Halt, add};
use crate::{Cost, Error, Meter, Ranked, Search};

const UNREACHED: u8 = DistanceTable::UNREACHED;

/// Fills `entries`, which are all unreached, and gives the number of states at each distance.
pub(super) fn fill<S: Ranked>(
    search: &Search<'_, S>,
    entries: &mut [u8],
    meter: &mut Meter,
) -> Result<Vec<u64>, Halt> {
    for start in &search.starts {
        *entry(entries, search.space.rank(start))? = 0;
    }
    let (mut depths, mut pending, mut children) = (Vec::new(), Vec::new(), Vec::new());
    // Ranks that were offered only a distance too large for an entry.
    let mut too_deep = Vec::new();
    for depth in 0..UNREACHED {
        meter.set_bound(depth.into());
        let (mut count, mut scanned) = (0, 0);
        while let Some(rank) = pending.pop().or_else(|| {
            scanned += entries[scanned..].iter().position(|&distance| distance == depth)? + 1;
            Some(scanned as u64 - 1)
        }) {
            meter.expand()?;
            count += 1;
            search.space.successor_ranks(rank, |child, cost| children.push((child, cost)));
            meter.generate_many(children.len() as u64)?;
            for (child, cost) in children.drain(..) {
                let distance = f64::from(depth) + add(S::Cost::ZERO, cost)?.to_f64();
                let old = entry(entries, child)?;
                if distance.fract() != 0.0 {
                    return Err(Error::NotUnitCost.into());
                } else if distance > search.max_cost.to_f64() {
                } else if distance < f64::from(*old) {
                    *old = distance as u8;
                    // The scan will not come back to a rank that a free move reaches behind it.
                    if *old == depth && child < scanned as u64 {
                        meter.push(&mut pending, child)?;
                    }
                } else if *old == UNREACHED {
                    meter.push(&mut too_deep, child)?;
                }
            }
        }
        meter.stored += count;
        meter.tick()?;
        depths.push(count);
    }
    if too_deep.iter().any(|&rank| entries[rank as usize] == UNREACHED) {
        return Err(Error::TooDeep(u32::from(UNREACHED) - 1).into());
    }
    depths.truncate(depths.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1));
    Ok(depths)
}

fn entry(entries: &mut [u8], rank: u64) -> Result<&mut u8, Error> {
    usize::try_from(rank).ok().and_then(|at| entries.get_mut(at)).ok_or(Error::InvalidRank(rank))
}
