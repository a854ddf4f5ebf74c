//! The manual.

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/hourglass.md")]
pub mod measuring {}
