//! The manual.

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/command.md")]
pub mod command {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/pictures.md")]
#[doc = include_str!("../manual/play.md")]
pub mod play {}
