//! Pictures of a puzzle as it stands.

mod disc;
mod parts;
mod straight;

use crate::{Error, Simulator};

/// How [`Simulator::to_svg`] draws a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A disc over a cross, as in Cross & Crown. The angles are stretched to fill it.
    Disc,
    /// The same with the angles as real degrees.
    DiscInDegrees,
    /// A plate over a slider, as in Kugellager.
    Straight,
}

impl Simulator {
    /// An SVG picture in this `form`, of the slots, the cross at its angle and the screws at their
    /// levels. For a web page, each screw's head has its name in the attribute `data-screw`.
    ///
    /// ```
    /// use cross_crown::{Form, Puzzle, Simulator, Table};
    ///
    /// let puzzle = Puzzle::new(Table::named("cross-crown")?);
    /// let picture = Simulator::new(puzzle, "2100".parse()?)?.to_svg(Form::Disc)?;
    /// assert!(picture.contains("2100 at angle 6"));
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::PastFullTurn`], only for [`Form::DiscInDegrees`].
    pub fn to_svg(&self, form: Form) -> Result<String, Error> {
        let width = self.puzzle().table().extent().width();
        let layout = match form {
            Form::DiscInDegrees if width >= 360.into() => return Err(Error::PastFullTurn(width)),
            Form::Disc | Form::DiscInDegrees => disc::layout(self, form == Form::DiscInDegrees),
            Form::Straight => straight::layout(self),
        };
        Ok(parts::assemble(&layout, self).to_string())
    }
}
