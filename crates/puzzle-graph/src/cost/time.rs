//! Time as a cost.

use std::fmt;
use std::time::Duration;

use crate::{Cost, Error};

/// A [`Duration`] as the [`Cost`] of a [`Space`](crate::Space). A cost must print, which a bare
/// `Duration` does not; this prints as seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Seconds(pub Duration);

impl Cost for Seconds {
    const ZERO: Self = Self(Duration::ZERO);
    const ONE: Self = Self(Duration::from_secs(1));
    const MAX: Self = Self(Duration::MAX);

    #[inline]
    fn plus(self, more: Self) -> Result<Self, Error> {
        self.0.checked_add(more.0).map(Self).ok_or(Error::CostOverflow)
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.0.as_secs_f64()
    }

    fn rounded_from(value: f64) -> Option<Self> {
        Duration::try_from_secs_f64(value).ok().map(Self)
    }

    #[inline]
    fn radix_key(self) -> Option<u128> {
        Some(self.0.as_nanos())
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

/// What the closures of [`dijkstra`](crate::dijkstra) and its like may give as a cost: any
/// [`Cost`], or a bare [`Duration`].
pub trait IntoCost: Copy + PartialOrd {
    /// The cost that is searched with.
    type Cost: Cost;

    /// Converts, keeping the order.
    fn into_cost(self) -> Self::Cost;

    /// Converts back.
    fn from_cost(cost: Self::Cost) -> Self;
}

impl<C: Cost> IntoCost for C {
    type Cost = C;

    #[inline]
    fn into_cost(self) -> C {
        self
    }

    #[inline]
    fn from_cost(cost: C) -> C {
        cost
    }
}

impl IntoCost for Duration {
    type Cost = Seconds;

    #[inline]
    fn into_cost(self) -> Seconds {
        Seconds(self)
    }

    #[inline]
    fn from_cost(cost: Seconds) -> Self {
        cost.0
    }
}
