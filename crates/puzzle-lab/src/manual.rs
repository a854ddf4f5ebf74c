//! The manual.

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/pictures.md")]
#[doc = include_str!("../manual/lab.md")]
pub mod lab {}
