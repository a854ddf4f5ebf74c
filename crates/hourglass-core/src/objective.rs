use std::fmt;
use std::str::FromStr;

use crate::Error;

/// What a best plan has least of. Preparation counts towards each. As text, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Objective {
    /// Steps.
    Steps,
    /// Glasses turned.
    Flips,
    /// Total time, in ticks.
    Time,
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Steps => "steps",
            Self::Flips => "flips",
            Self::Time => "time",
        })
    }
}

impl FromStr for Objective {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |objective: &Self| text.trim().eq_ignore_ascii_case(&objective.to_string());
        let named = [Self::Steps, Self::Flips, Self::Time].into_iter().find(is_named);
        named.ok_or_else(|| Error::UnknownObjective(text.into()))
    }
}
