//! Hints and checks, which come from a Gray code where a table has one, and else from searches.

mod check;
mod hint;
mod tolerance;

pub use check::Check;
pub use hint::Hint;
