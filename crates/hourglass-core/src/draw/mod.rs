//! Pictures of plans, and of glasses as they stand.

mod animation;
mod chart;
mod glass;
mod page;
mod table;
