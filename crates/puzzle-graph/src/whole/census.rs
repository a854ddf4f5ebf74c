use crate::parts::Halt;
use crate::strategies::Layers;
use crate::{Cost, Error, Search, Space, Stats};

/// How many states lie at each depth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(super) depths: Vec<u64>,
    pub(super) deepest_ranks: Option<Vec<u64>>,
    pub(super) stats: Stats,
}

impl Census {
    /// The number of states at each depth, from the starts to the farthest.
    pub fn depths(&self) -> &[u64] {
        &self.depths
    }

    /// The number of states reached.
    pub fn total(&self) -> u64 {
        self.depths.iter().sum()
    }

    /// The ranks of the last depth, ascending. Only `Search::dense_census` has them, and only if they
    /// are under one rank in 2,048.
    pub fn deepest_ranks(&self) -> Option<&[u64]> {
        self.deepest_ranks.as_deref()
    }

    /// What the census spent.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<S: Space> Search<'_, S> {
    /// Counts the states at each number of moves from the starts, by hashing. Every move counts as
    /// one, for [`Search::max_cost`] too. O(*E*) time and O(*V*) memory.
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit.
    pub fn census(&self) -> Result<Census, Error> {
        let mut meter = self.meter()?;
        let mut layers = Layers::new(self.space);
        let mut depths = Vec::new();
        let counted = (|| -> Result<(), Halt> {
            layers.begin(&self.starts, &mut |_| false, &mut meter)?;
            while layers.width() > 0 {
                meter.push(&mut depths, layers.width() as u64)?;
                meter.bound += 1.0;
                if meter.bound > self.max_cost.to_f64() {
                    break;
                }
                layers.advance(layers.width(), &mut |_| false, &mut meter)?;
            }
            Ok(())
        })();
        counted.map_err(|halt| halt.into_error(&meter))?;
        Ok(Census { depths, deepest_ranks: None, stats: meter.stats() })
    }
}
