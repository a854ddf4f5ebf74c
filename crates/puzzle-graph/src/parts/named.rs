//! Strategies as text.

use crate::Error;

/// What follows the colon in a strategy's name.
#[derive(Debug)]
#[non_exhaustive]
pub enum Parameter<'a> {
    /// The name stands alone.
    None,
    /// A finite number of at least 1.
    Weight(&'a mut f64),
    /// A whole number of at least 1.
    Width(&'a mut usize),
}

/// A list of strategies. Reading, printing and help texts all follow from its two methods.
pub trait Named: Copy {
    /// Each strategy, with the parameter that its bare name means.
    fn all() -> impl Iterator<Item = Self>;

    /// The name in lower case, and the parameter.
    fn entry(&mut self) -> (&'static str, Parameter<'_>);

    /// All names, for a help text: `bfs, …, weighted:WEIGHT or beam:WIDTH`.
    fn usage() -> String {
        let form = |mut strategy: Self| match strategy.entry() {
            (name, Parameter::None) => name.to_owned(),
            (name, Parameter::Weight(_)) => format!("{name}:WEIGHT"),
            (name, Parameter::Width(_)) => format!("{name}:WIDTH"),
        };
        let mut forms: Vec<_> = Self::all().map(form).collect();
        let last = forms.pop().unwrap_or_default();
        if forms.is_empty() { last } else { format!("{} or {last}", forms.join(", ")) }
    }

    /// The name with its parameter, as [`Named::from_text`] reads it.
    fn to_text(mut self) -> String {
        match self.entry() {
            (name, Parameter::None) => name.to_owned(),
            (name, Parameter::Weight(weight)) => format!("{name}:{weight}"),
            (name, Parameter::Width(width)) => format!("{name}:{width}"),
        }
    }

    /// The strategy that `text` names, if any. Case is ignored, and so is the star of `IDA*`.
    ///
    /// # Errors
    /// [`Error::InvalidWeight`] or [`Error::InvalidWidth`].
    fn from_text(text: &str) -> Result<Option<Self>, Error> {
        let lower = text.trim().to_ascii_lowercase();
        let (name, value) = lower.split_once(':').map_or((&*lower, None), |(a, b)| (a, Some(b)));
        let name = if name == "a*" { "astar" } else { name.strip_suffix('*').unwrap_or(name) };
        let Some(mut strategy) = Self::all().find(|&(mut known)| known.entry().0 == name) else {
            return Ok(None);
        };
        match (strategy.entry().1, value) {
            (_, None) => {}
            (Parameter::None, Some(_)) => return Ok(None),
            (Parameter::Weight(weight), Some(value)) => {
                *weight = check_weight(value.parse().map_err(|_| Error::InvalidWeight)?)?;
            }
            (Parameter::Width(width), Some(value)) => {
                *width = value.parse().ok().filter(|&n| n > 0).ok_or(Error::InvalidWidth)?;
            }
        }
        Ok(Some(strategy))
    }
}

/// The weight of a bounded-suboptimal strategy, if it is one.
///
/// # Errors
/// [`Error::InvalidWeight`] if it is below 1 or not finite.
pub fn check_weight(weight: f64) -> Result<f64, Error> {
    if (1.0..f64::INFINITY).contains(&weight) { Ok(weight) } else { Err(Error::InvalidWeight) }
}
