//! The manual.

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/puzzle-graph.md")]
pub mod search {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/own-strategy.md")]
pub mod own_strategy {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/from-pathfinding.md")]
pub mod from_pathfinding {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/platforms.md")]
pub mod platforms {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/pictures.md")]
#[doc = include_str!("../manual/performance.md")]
pub mod performance {}

#[doc = include_str!("../manual/links.md")]
#[doc = include_str!("../manual/architecture.md")]
pub mod architecture {}
