use std::fmt;
use std::str::FromStr;

use num_integer::Integer;

use crate::{Duration, Error, MAX_TICKS, Unit};

#[rustfmt::skip]
pub(crate) const ORDINALS: [&str; Glasses::MAX] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth",
];

/// The glasses at hand: their capacities, in ticks of a common [`Unit`].
///
/// They are written, and read, as durations with spaces between. `serde` also keeps a finer unit
/// that a puzzle's target gave them.
///
/// ```
/// let glasses: hourglass_core::Glasses = "2.5 4/3".parse()?;
/// assert_eq!(glasses.unit().to_string(), "1/6");
/// assert_eq!(glasses.capacities(), [15, 8]);
/// # Ok::<(), hourglass_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Glasses {
    capacities: Vec<u64>,
    unit: Unit,
}

impl Glasses {
    /// The most glasses that a puzzle can have.
    pub const MAX: usize = 16;

    /// Glasses of whole capacities.
    ///
    /// # Errors
    /// [`Error::GlassCount`], [`Error::ZeroCapacity`] or [`Error::Overflow`].
    pub fn new(capacities: &[u64]) -> Result<Self, Error> {
        Self::from_ticks(capacities.to_vec(), Unit::WHOLE)
    }

    /// Glasses of rational capacities, in the unit of their least common denominator.
    ///
    /// # Errors
    /// As [`Glasses::new`].
    pub fn from_durations(capacities: &[Duration]) -> Result<Self, Error> {
        Self::in_unit(capacities, Unit::common(capacities)?)
    }

    pub(crate) fn in_unit(capacities: &[Duration], unit: Unit) -> Result<Self, Error> {
        let ticks = capacities.iter().map(|&capacity| unit.ticks(capacity));
        Self::from_ticks(ticks.collect::<Result<_, _>>()?, unit)
    }

    fn from_ticks(capacities: Vec<u64>, unit: Unit) -> Result<Self, Error> {
        if !(1..=Self::MAX).contains(&capacities.len()) {
            Err(Error::GlassCount(capacities.len()))
        } else if let Some(glass) = capacities.iter().position(|&capacity| capacity == 0) {
            Err(Error::ZeroCapacity(glass))
        } else if capacities.iter().any(|&capacity| capacity > MAX_TICKS) {
            Err(Error::Overflow)
        } else {
            Ok(Self { capacities, unit })
        }
    }

    /// The capacities in ticks, in the order given. A glass is known by its index here.
    pub fn capacities(&self) -> &[u64] {
        &self.capacities
    }

    /// The capacities as times, in the order given.
    pub fn durations(&self) -> impl ExactSizeIterator<Item = Duration> {
        self.capacities.iter().map(|&ticks| self.unit.duration(ticks))
    }

    /// The length of a tick.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The greatest common divisor of the capacities. Every event comes at a multiple of it.
    pub fn gcd(&self) -> u64 {
        self.capacities.iter().fold(0, |gcd, capacity| gcd.gcd(capacity))
    }

    /// What people call a glass: `the 7`, or among equal ones `the second 7`.
    ///
    /// # Panics
    /// If there is no such glass.
    pub fn name(&self, glass: usize) -> String {
        let capacity = self.capacities[glass];
        let equals = |among: &[u64]| among.iter().filter(|&&other| other == capacity).count();
        let size = self.unit.format(capacity);
        match ORDINALS.get(equals(&self.capacities[..glass])) {
            Some(ordinal) if equals(&self.capacities) > 1 => format!("the {ordinal} {size}"),
            _ => format!("the {size}"),
        }
    }

    /// The index and capacity of the first of the smallest glasses.
    pub(crate) fn smallest(&self) -> (usize, u64) {
        self.indexed()
            .fold((0, u64::MAX), |best, glass| if glass.1 < best.1 { glass } else { best })
    }

    /// The index and capacity of the first of the largest glasses.
    pub(crate) fn largest(&self) -> (usize, u64) {
        self.indexed().fold((0, 0), |best, glass| if glass.1 > best.1 { glass } else { best })
    }

    pub(crate) fn indexed(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        self.capacities.iter().copied().enumerate()
    }

    /// Every two indices once, the one with the larger capacity first.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let ordered = |i, j| if self.capacities[i] < self.capacities[j] { (j, i) } else { (i, j) };
        (0..self.capacities.len()).flat_map(move |j| (0..j).map(move |i| ordered(i, j)))
    }
}

impl FromStr for Glasses {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let capacities: Result<Vec<_>, _> = text.split_whitespace().map(str::parse).collect();
        Self::from_durations(&capacities?)
    }
}

impl fmt::Display for Glasses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes: Vec<_> = self.capacities.iter().map(|&ticks| self.unit.format(ticks)).collect();
        f.pad(&sizes.join(" "))
    }
}
