//! The manual.

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/perm-parity.md")]
pub mod values {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/files.md")]
pub mod files {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/solvability.md")]
pub mod solvability {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/solving.md")]
pub mod solving {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/quick.md")]
pub mod quick {}
