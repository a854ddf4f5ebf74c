//! Strategies whose memory is linear in the length of the path.

mod bts;
mod rbfs;

pub use bts::bts;
pub use rbfs::rbfs;
