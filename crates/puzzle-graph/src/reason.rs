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
}

impl Reason {
    const ALL: [Self; 6] = [
        Self::MaxNodes,
        Self::MaxTime,
        Self::MaxMemory,
        Self::MaxCost,
        Self::Cancelled,
        Self::BeamWidth,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::MaxNodes => "max-nodes",
            Self::MaxTime => "max-seconds",
            Self::MaxMemory => "max-memory",
            Self::MaxCost => "max-cost",
            Self::Cancelled => "cancelled",
            Self::BeamWidth => "beam-width",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Reason {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |reason: &Self| text.trim().eq_ignore_ascii_case(reason.name());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| Error::UnknownReason(text.to_owned()))
    }
}

impl std::error::Error for Reason {}
