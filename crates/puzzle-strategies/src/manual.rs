//! The manual.

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/strategies.md")]
pub mod strategies {}
