use std::fmt;
use std::str::FromStr;

use crate::Error;

/// What stops a search early. As text, the name of its limit, such as `max-nodes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reason {
    /// [`Limits::max_nodes`](crate::Limits::max_nodes).
    MaxNodes,
    /// [`Limits::max_time`](crate::Limits::max_time).
    #[cfg_attr(feature = "serde", serde(rename = "max-seconds"))]
    MaxTime,
    /// [`Limits::max_memory`](crate::Limits::max_memory), or 2³² stored states.
    MaxMemory,
    /// [`Search::max_cost`](crate::Search::max_cost).
    MaxCost,
    /// [`Cancel::cancel`](crate::Cancel::cancel).
    Cancelled,
    /// A beam ran empty after dropping states.
    BeamWidth,
    /// A strategy's [own reason](Reason::own). As text, `own:NAME`.
    Own(OwnReason),
}

impl Reason {
    const LIMITS: [(Self, &str); 6] = [
        (Self::MaxNodes, "max-nodes"),
        (Self::MaxTime, "max-seconds"),
        (Self::MaxMemory, "max-memory"),
        (Self::MaxCost, "max-cost"),
        (Self::Cancelled, "cancelled"),
        (Self::BeamWidth, "beam-width"),
    ];

    /// A reason that only your strategy has, such as a hill climber's plateau.
    ///
    /// ```
    /// use puzzle_graph::Reason;
    ///
    /// let plateau = Reason::own("plateau")?;
    /// assert_eq!("own:plateau".parse(), Ok(plateau));
    /// # Ok::<(), puzzle_graph::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::UnknownReason`] unless `name` is 1 to 23 ASCII letters, digits, hyphens or spaces.
    pub fn own(name: &str) -> Result<Self, Error> {
        OwnReason::try_from(name.to_owned()).map(Self::Own)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(own) => f.pad(&format!("own:{}", own.name())),
            _ => f.pad(Self::LIMITS.iter().find(|limit| limit.0 == *self).ok_or(fmt::Error)?.1),
        }
    }
}

impl FromStr for Reason {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(name) = text.trim().strip_prefix("own:") {
            return Self::own(name);
        }
        let limit = Self::LIMITS.iter().find(|limit| text.trim().eq_ignore_ascii_case(limit.1));
        limit.map(|limit| limit.0).ok_or_else(|| Error::UnknownReason(text.to_owned()))
    }
}

impl std::error::Error for Reason {}

/// The name in a [`Reason::Own`]. It is held in place, so that a reason stays `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "String", try_from = "String"))]
pub struct OwnReason([u8; Self::LONGEST]);

impl OwnReason {
    const LONGEST: usize = 23;

    /// The name that the strategy gave.
    pub fn name(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl TryFrom<String> for OwnReason {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"- ".contains(&byte);
        let text = name.trim();
        if !(1..=Self::LONGEST).contains(&text.len()) || !text.bytes().all(is_plain) {
            return Err(Error::UnknownReason(name));
        }
        let mut bytes = [0; Self::LONGEST];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Ok(Self(bytes))
    }
}

impl From<OwnReason> for String {
    fn from(reason: OwnReason) -> Self {
        reason.name().to_owned()
    }
}

impl fmt::Debug for OwnReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}
