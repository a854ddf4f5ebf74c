use std::fmt;

use puzzle_graph::{Budget, Limits, Stats};

use crate::plan::list;
use crate::search::{Sweep, attempt, sweep};
use crate::{Error, Glasses, Unit};

/// The multiples of the gcd that cannot be measured without preparation, in ticks.
///
/// It holds one time for each residue of the smallest capacity, however many gaps there are. It
/// prints as a sentence, which names up to [`Gaps::MAX_NAMED`] of them.
///
/// ```
/// let gaps = hourglass_core::Glasses::new(&[4, 7])?.gaps(&puzzle_graph::Limits::new())?;
/// assert!(gaps.times().eq([1, 2, 3, 5, 6]));
/// assert!(gaps.to_string().ends_with("every whole time except 1, 2, 3, 5 and 6."));
/// # Ok::<(), hourglass_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gaps {
    gcd: u128,
    unit: Unit,
    sweep: Sweep,
    stats: Stats,
}

impl Glasses {
    /// Finds every gap. For two glasses `a < b` the search meets O(min(*ab*, *a*³)) states.
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit.
    pub fn gaps(&self, limits: &Limits) -> Result<Gaps, Error> {
        let budget = Budget::new(limits);
        let sweep = self.sweep_from_few(&budget).map_err(|error| error.spent_from(&budget))?;
        Ok(Gaps { gcd: self.gcd().into(), unit: self.unit(), sweep, stats: budget.stats() })
    }

    /// The smaller glasses alone leave a last gap, and adding glasses can only close gaps. Up to
    /// that horizon no longer glass runs right through, so all of those can count as equal.
    fn sweep_from_few(&self, budget: &Budget) -> Result<Sweep, Error> {
        let gcd = self.gcd();
        let mut capacities = self.capacities().to_vec();
        capacities.sort_unstable();
        let mut horizon = u128::MAX;
        for count in 2..capacities.len() {
            let few = Self::new(&capacities[..count])?;
            if few.gcd() != gcd {
                continue;
            }
            let Some(known) = attempt(budget, |budget| sweep_to(&few, horizon, budget))? else {
                break;
            };
            horizon = known.gaps().next_back().unwrap_or(0);
            let beyond = u64::try_from((horizon + 1) * u128::from(gcd)).unwrap_or(u64::MAX);
            for capacity in &mut capacities[count..] {
                *capacity = beyond.min(*capacity);
            }
        }
        sweep_to(&Self::new(&capacities)?, horizon, budget)
    }
}

/// A whole sweep, given that every time past `horizon` is measurable.
fn sweep_to(glasses: &Glasses, horizon: u128, budget: &Budget) -> Result<Sweep, Error> {
    let found = sweep(glasses, horizon, budget)?;
    Ok(Sweep { end: found.end.min(horizon.saturating_add(1)), ..found })
}

impl Gaps {
    /// The most gaps that the sentence names one by one.
    pub const MAX_NAMED: u128 = 20;

    /// Whether `time` is a gap. Logarithmic in the smallest capacity.
    pub fn contains(&self, time: u128) -> bool {
        time.is_multiple_of(self.gcd) && !self.sweep.is_measurable(time / self.gcd)
    }

    /// How many gaps there are. At most linear in the smallest capacity.
    pub fn count(&self) -> u128 {
        let Sweep { period, least, end } = &self.sweep;
        end - least.values().map(|least| (end - least).div_ceil(*period)).sum::<u128>()
    }

    /// The last gap, if there is any.
    pub fn largest(&self) -> Option<u128> {
        self.times().next_back()
    }

    /// The gaps in rising order, lazily. There may be too many to walk through: see [`Gaps::count`].
    pub fn times(&self) -> impl DoubleEndedIterator<Item = u128> {
        self.sweep.gaps().map(|time| time * self.gcd)
    }

    /// What the search spent.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl fmt::Display for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Without preparation, you can measure ")?;
        match self.unit.format(self.gcd).as_str() {
            "1" => f.write_str("every whole time")?,
            gcd => write!(f, "every multiple of {gcd}")?,
        }
        match (self.count(), self.largest()) {
            (_, None) => f.write_str("."),
            (..=Self::MAX_NAMED, _) => {
                let times: Vec<_> = self.times().map(|time| self.unit.format(time)).collect();
                write!(f, " except {}.", list(&times))
            }
            (count, Some(last)) => {
                write!(
                    f,
                    " except {count} of them, of which {} is the last.",
                    self.unit.format(last)
                )
            }
        }
    }
}
