use std::fmt;
use std::str::FromStr;

use crate::Error;

const DECIMALS: usize = 24;
const WHOLE_DIGITS: usize = 12;
const UNIT: i128 = 10_i128.pow(DECIMALS as u32);

/// An exact decimal: an ordinal, a number of degrees, or a difference of two such as a slack.
///
/// It is read from up to 12 digits before a decimal point or comma and 24 after it. Angles lie on
/// a line, not on a circle: 360 is not 0.
///
/// ```
/// use cross_crown::Angle;
///
/// let angle: Angle = "22.50°".parse()?;
/// assert_eq!(angle.to_string(), "22.5");
/// assert!(angle > Angle::from(22));
/// # Ok::<(), cross_crown::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Angle(i128);

impl Angle {
    /// No angle at all.
    pub const ZERO: Self = Self(0);

    /// The nearest `f64`.
    #[expect(clippy::missing_panics_doc, reason = "a decimal always reads as a float")]
    pub fn to_f64(self) -> f64 {
        // Dividing two floats would round twice, and print 0.3 as 0.30000000000000004.
        self.to_string().parse().expect("a decimal")
    }

    /// The last `decimals` of the `digits` stand after the point.
    #[cfg(feature = "cut")]
    pub(crate) fn decimal(digits: i128, decimals: u32) -> Self {
        Self(digits * 10_i128.pow(DECIMALS as u32 - decimals))
    }

    // An `i128` holds a hundred times the greatest angle, and no formula here adds more than a few.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[cfg(feature = "codes")]
    pub(crate) fn midpoint(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0))
    }

    pub(crate) fn times(self, factor: usize) -> Self {
        Self(self.0 * factor as i128)
    }

    pub(crate) fn modulo(self, period: Self) -> Self {
        Self(self.0.rem_euclid(period.0))
    }

    pub(crate) fn is_whole(self) -> bool {
        self.0 % UNIT == 0
    }

    pub(crate) fn whole(self) -> i128 {
        self.0 / UNIT
    }

    /// Multiplies distinct angles, which rise from zero, by `to / from`. They are rounded to a
    /// decimal place that is at most a hundredth of their least gap, and at which `to` is exact.
    pub(crate) fn scale_all(angles: &[Self], from: Self, to: Self) -> Option<Vec<Self>> {
        if from <= Self::ZERO || to <= Self::ZERO {
            return None;
        }
        let exact = |angle: Self| product_over(angle.0, to.0, from.0);
        let least_gap = exact(angles.windows(2).map(|pair| pair[1].minus(pair[0])).min()?)?;
        let mut places = (0..=DECIMALS as u32).rev().map(|zeros| 10_i128.pow(zeros));
        let place = places.find(|&place| 100 * place <= least_gap && to.0 % place == 0)?;
        let round = |&angle: &Self| {
            let rounded = exact(angle)?.checked_add(place / 2)? / place * place;
            (rounded / UNIT < 10_i128.pow(WHOLE_DIGITS as u32)).then_some(Self(rounded))
        };
        angles.iter().map(round).collect()
    }
}

/// `a * b / divisor` rounded down, for angles above zero, by long multiplication: their product may
/// not fit.
fn product_over(a: i128, b: i128, divisor: i128) -> Option<i128> {
    let (mut quotient, mut rest) = (0_i128, 0);
    for bit in (0..i128::BITS - b.leading_zeros()).rev() {
        rest = 2 * rest + a * (b >> bit & 1);
        quotient = quotient.checked_mul(2)?.checked_add(rest / divisor)?;
        rest %= divisor;
    }
    Some(quotient)
}

impl From<i32> for Angle {
    fn from(whole: i32) -> Self {
        Self(i128::from(whole) * UNIT)
    }
}

impl FromStr for Angle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = text.trim().trim_end_matches(['°', 'º']);
        let (sign, digits) = match number.strip_prefix(['-', '−']) {
            Some(digits) => (-1, digits),
            None => (1, number.strip_prefix('+').unwrap_or(number)),
        };
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let is_number = whole.len() + fraction.len() > 0
            && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        if !is_number || whole.len() > WHOLE_DIGITS || fraction.len() > DECIMALS {
            return Err(Error::InvalidAngle(crate::error::excerpt(text)));
        }
        let digits = whole.bytes().chain(fraction.bytes());
        let value = digits.fold(0, |value, digit| value * 10 + i128::from(digit - b'0'));
        Ok(Self(sign * value * 10_i128.pow((DECIMALS - fraction.len()) as u32)))
    }
}

impl fmt::Display for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, fraction) = (self.0.abs() / UNIT, self.0.abs() % UNIT);
        if fraction == 0 {
            return f.pad_integral(self.0 >= 0, "", &whole.to_string());
        }
        let digits = format!("{whole}.{fraction:0DECIMALS$}");
        f.pad_integral(self.0 >= 0, "", digits.trim_end_matches('0'))
    }
}

impl fmt::Debug for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The angles that one arc of a slot covers, both ends included. As text it is `low-high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub(crate) low: Angle,
    pub(crate) high: Angle,
}

impl Span {
    /// The arc from `low` to `high`.
    ///
    /// # Errors
    /// [`Error::ReversedArc`] if `low` is the greater.
    pub fn new(low: Angle, high: Angle) -> Result<Self, Error> {
        if low <= high { Ok(Self { low, high }) } else { Err(Error::ReversedArc { low, high }) }
    }

    /// The least angle.
    pub fn low(self) -> Angle {
        self.low
    }

    /// The greatest angle.
    pub fn high(self) -> Angle {
        self.high
    }

    /// The end that turning this way leads to.
    pub fn end(self, turn: Turn) -> Angle {
        match turn {
            Turn::Clockwise => self.high,
            Turn::Anticlockwise => self.low,
        }
    }

    pub(crate) fn width(self) -> Angle {
        self.high.minus(self.low)
    }

    /// How far `angle` lies outside the arc: zero if it is inside.
    pub fn distance(self, angle: Angle) -> Angle {
        self.low.minus(angle).max(angle.minus(self.high)).max(Angle::ZERO)
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = || Error::InvalidArc(crate::error::excerpt(text));
        let text = text.trim();
        // A dash at the very start is the low end's sign.
        let (at, dash) = text.match_indices(is_dash).find(|&(at, _)| at > 0).ok_or_else(invalid)?;
        let end = |text: &str| text.parse().map_err(|_| invalid());
        Self::new(end(&text[..at])?, end(&text[at + dash.len()..])?)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}", self.low, self.high))
    }
}

/// The hyphen, and what word processors put in its place.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// A way to turn the cross against the disc. Angles grow clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Turn {
    /// Towards the high ends of the arcs; to the right in the straight form.
    Clockwise,
    /// Towards the low ends of the arcs; to the left in the straight form.
    Anticlockwise,
}

impl Turn {
    /// The turn that leads from one angle to another, if they differ.
    pub fn between(from: Angle, to: Angle) -> Option<Self> {
        (from != to).then_some(if from < to { Self::Clockwise } else { Self::Anticlockwise })
    }

    /// The other way.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
        }
    }
}
