//! Exact durations, and the unit in which several of them are whole numbers.

use std::fmt;
use std::str::FromStr;

use num_integer::Integer;
use num_rational::Ratio;

use crate::Error;

/// The greatest capacity or target, in ticks of the common [`Unit`]: 2⁶³.
pub const MAX_TICKS: u64 = 1 << 63;

/// An exact length of time, in whatever the glasses are marked in.
///
/// ```
/// use hourglass_core::Duration;
///
/// assert_eq!("2.5".parse::<Duration>()?, "10/4".parse()?);
/// assert_eq!(Duration::new(14, 6)?.to_string(), "7/3");
/// # Ok::<(), hourglass_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "String", into = "String"))]
pub struct Duration(Ratio<u64>);

impl Duration {
    /// The fraction `numerator / denominator`.
    ///
    /// # Errors
    /// [`Error::ZeroDenominator`].
    pub fn new(numerator: u64, denominator: u64) -> Result<Self, Error> {
        Self::reduced(numerator.into(), denominator.into())
    }

    /// The numerator, in lowest terms.
    pub fn numerator(self) -> u64 {
        *self.0.numer()
    }

    /// The denominator, in lowest terms.
    pub fn denominator(self) -> u64 {
        *self.0.denom()
    }

    fn reduced(numerator: u128, denominator: u128) -> Result<Self, Error> {
        if denominator == 0 {
            return Err(Error::ZeroDenominator);
        }
        let (numerator, denominator) = Ratio::new(numerator, denominator).into_raw();
        let narrow = |n| u64::try_from(n).map_err(|_| Error::Overflow);
        Ok(Self(Ratio::new_raw(narrow(numerator)?, narrow(denominator)?)))
    }
}

impl From<u64> for Duration {
    fn from(whole: u64) -> Self {
        Self(whole.into())
    }
}

impl FromStr for Duration {
    type Err = Error;

    /// Reads `7`, `2.5` or `3/2`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let number = |digits: &str| {
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(Error::InvalidDuration(text.into()));
            }
            digits.parse::<u128>().map_err(|_| Error::Overflow)
        };
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (numerator, denominator) = if let Some((above, below)) = unsigned.split_once('/') {
            (number(above.trim_end())?, number(below.trim_start())?)
        } else {
            let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
            let numerator = number(&[whole, decimals].concat())?;
            let scale = decimals.bytes().try_fold(1u128, |scale, _| scale.checked_mul(10));
            (numerator, scale.ok_or(Error::Overflow)?)
        };
        if text.starts_with('-') && numerator != 0 {
            return Err(Error::Negative(text.into()));
        }
        Self::reduced(numerator, denominator)
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Unit(self.denominator()).format(self.numerator()))
    }
}

impl TryFrom<String> for Duration {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Duration> for String {
    fn from(duration: Duration) -> Self {
        duration.to_string()
    }
}

/// The length of one tick: `1` or `1/d`. All times in this crate are whole numbers of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit(u64);

impl Unit {
    pub(crate) const WHOLE: Self = Self(1);

    /// One over the least common denominator.
    pub(crate) fn common<'a>(all: impl IntoIterator<Item = &'a Duration>) -> Result<Self, Error> {
        let lcm =
            |d: u64, next: &Duration| (d / d.gcd(next.0.denom())).checked_mul(*next.0.denom());
        all.into_iter().try_fold(1, lcm).map(Self).ok_or(Error::Overflow)
    }

    /// The ticks in one of the durations that this unit is common to.
    pub(crate) fn ticks(self, duration: Duration) -> Result<u64, Error> {
        duration.numerator().checked_mul(self.0 / duration.denominator()).ok_or(Error::Overflow)
    }

    /// The time that so many ticks take.
    pub fn duration(self, ticks: u64) -> Duration {
        Duration(Ratio::new(ticks, self.0))
    }

    /// The `d` of `1/d`.
    pub fn denominator(self) -> u64 {
        self.0
    }

    /// Writes `ticks` for people: as a decimal if nine places are exact, else as a fraction.
    pub fn format(self, ticks: impl Into<u128>) -> String {
        const BILLION: u128 = 1_000_000_000;
        let (numerator, denominator) = Ratio::new(ticks.into(), self.0.into()).into_raw();
        if !BILLION.is_multiple_of(denominator) {
            return format!("{numerator}/{denominator}");
        }
        let (whole, part) = numerator.div_rem(&denominator);
        let decimal = format!("{whole}.{:09}", part * (BILLION / denominator));
        decimal.trim_end_matches('0').trim_end_matches('.').into()
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::WHOLE { f.pad("1") } else { f.pad(&format!("1/{}", self.0)) }
    }
}
