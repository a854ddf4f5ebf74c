use std::convert::Infallible;

use puzzle_graph::{Meter, Reason};

/// Lets a limit stop a pass over a board, at no cost to the callers that have none.
pub(crate) trait Poll {
    type Stop;

    fn tick(&mut self) -> Result<(), Self::Stop>;
}

pub(crate) struct Unlimited;

impl Poll for Unlimited {
    type Stop = Infallible;

    fn tick(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl Poll for Meter {
    type Stop = Reason;

    fn tick(&mut self) -> Result<(), Reason> {
        Meter::tick(self)
    }
}
