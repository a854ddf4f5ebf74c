use std::fmt;
use std::str::FromStr;

use perm_parity::Token;

use crate::Error;

/// What it costs to move the token t. As text, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Costs {
    /// 1.
    #[default]
    Unit,
    /// t.
    Heavy,
    /// 1/t.
    Inverse,
    /// 1 + 1/(1 + t).
    Fraction,
    /// √t.
    Sqrt,
}

impl Costs {
    const NAMES: [(Self, &str); 5] = [
        (Self::Unit, "unit"),
        (Self::Heavy, "heavy"),
        (Self::Inverse, "inverse"),
        (Self::Fraction, "fraction"),
        (Self::Sqrt, "sqrt"),
    ];

    pub(super) fn of(self, token: Token) -> f64 {
        let token = f64::from(token);
        match self {
            Self::Unit => 1.0,
            Self::Heavy => token,
            Self::Inverse => 1.0 / token,
            Self::Fraction => 1.0 + 1.0 / (1.0 + token),
            Self::Sqrt => token.sqrt(),
        }
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES.iter().find(|(costs, _)| costs == self).map_or("", |(_, name)| name))
    }
}

impl FromStr for Costs {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Error::choose(name, "a kind of costs", &Self::NAMES)
    }
}
