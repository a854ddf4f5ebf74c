use crate::{Error, Meter, Reason};

/// Why a strategy's loop ends early: `?` makes one of a [`Reason`] or of an [`Error`].
///
/// It is one pointer, so that a recursive call returns its result in a register.
#[derive(Debug)]
pub struct Halt(Box<Cause>);

#[derive(Debug)]
enum Cause {
    Limit(Reason),
    Failed(Error),
}

impl Halt {
    /// The error for work that is of no use unfinished: a limit becomes [`Error::GaveUp`].
    pub fn into_error(self, meter: &Meter) -> Error {
        match *self.0 {
            Cause::Limit(reason) => Error::GaveUp { reason, stats: meter.stats() },
            Cause::Failed(error) => error,
        }
    }

    /// The limit that was reached, unless this is an error.
    pub fn reason(&self) -> Option<Reason> {
        match *self.0 {
            Cause::Limit(reason) => Some(reason),
            Cause::Failed(_) => None,
        }
    }
}

impl From<Reason> for Halt {
    #[cold]
    fn from(reason: Reason) -> Self {
        Self(Box::new(Cause::Limit(reason)))
    }
}

impl From<Error> for Halt {
    #[cold]
    fn from(error: Error) -> Self {
        Self(Box::new(Cause::Failed(error)))
    }
}
