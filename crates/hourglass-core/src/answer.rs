use std::fmt;

use puzzle_graph::Stats;

use crate::{Plan, Unit};

/// A plan, or the proof that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) outcome: Result<Plan, Impossible>,
    pub(crate) optimal: bool,
    pub(crate) stats: Stats,
}

impl Answer {
    /// The plan, or why there is none.
    #[expect(clippy::missing_errors_doc, reason = "a no is an answer")]
    pub fn outcome(&self) -> Result<&Plan, &Impossible> {
        self.outcome.as_ref()
    }

    /// The plan, if the target can be measured.
    pub fn plan(&self) -> Option<&Plan> {
        self.outcome().ok()
    }

    /// Whether there is a plan, and it is proven best at what the call minimises.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// What all the searches spent together.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// Whether a target can be measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// There is a plan.
    Measurable,
    /// It is proven that there is none.
    Impossible(Impossible),
}

impl Verdict {
    /// Whether there is a plan.
    pub fn is_measurable(self) -> bool {
        self == Self::Measurable
    }
}

/// What stands in the way of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The target is no multiple of this, the gcd of the capacities.
    Gcd(u64),
    /// The target is a gap: it can be measured, but only with preparation.
    NeedsPreparation,
}

/// A proven "no". It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Impossible {
    pub(crate) target: u64,
    pub(crate) unit: Unit,
    pub(crate) obstacle: Obstacle,
    pub(crate) nearest: Option<(u64, u64)>,
}

impl Impossible {
    /// Why the target cannot be measured.
    pub fn obstacle(&self) -> Obstacle {
        self.obstacle
    }

    /// The nearest measurable times below and above the target, in ticks. `None` only if they
    /// need a search, and a small fixed budget or the limits do not cover it.
    pub fn nearest(&self) -> Option<(u64, u64)> {
        self.nearest
    }
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = |ticks| self.unit.format(ticks);
        write!(f, "{} cannot be measured", time(self.target))?;
        match self.obstacle {
            Obstacle::Gcd(gcd) => {
                let gcd = time(gcd);
                write!(f, ": every glass holds a multiple of {gcd} (their gcd), ")?;
                write!(f, "and so all that they measure is a multiple of {gcd}")?;
            }
            Obstacle::NeedsPreparation => {
                f.write_str(" from the first turn, but it can with preparation")?;
                f.write_str(" (running some glasses beforehand)")?;
            }
        }
        if let Some((below, above)) = self.nearest {
            write!(f, "; the nearest measurable times are {} and {}", time(below), time(above))?;
        }
        f.write_str(".")
    }
}
