use puzzle_graph::{Limits, Stats};

use crate::search::{Budget, Sweep, sweep};
use crate::{Error, Glasses};

/// The multiples of the gcd that cannot be measured without preparation, in ticks.
///
/// It holds one time for each residue of the smallest capacity, however many gaps there are.
///
/// ```
/// let gaps = hourglass_core::Glasses::new(&[4, 7])?.gaps(&puzzle_graph::Limits::new())?;
/// assert!(gaps.times().eq([1, 2, 3, 5, 6]));
/// # Ok::<(), hourglass_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gaps {
    gcd: u128,
    sweep: Sweep,
    stats: Stats,
}

impl Glasses {
    /// Finds every gap. For two glasses `a < b` the search meets O(min(*ab*, *a*³)) states.
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit.
    pub fn gaps(&self, limits: &Limits) -> Result<Gaps, Error> {
        let mut budget = Budget::new(limits);
        let sweep = sweep(self, u128::MAX, &mut budget)?;
        Ok(Gaps { gcd: self.gcd().into(), sweep, stats: budget.spent })
    }
}

impl Gaps {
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

    /// The gaps in rising order, lazily.
    pub fn times(&self) -> impl DoubleEndedIterator<Item = u128> {
        (1..self.sweep.end)
            .filter(|&time| !self.sweep.is_measurable(time))
            .map(|time| time * self.gcd)
    }

    /// What the search spent.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
