//! The manual.

#[doc = include_str!("../manual/gray-nary.md")]
pub mod codes {}
