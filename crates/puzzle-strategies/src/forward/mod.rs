//! Strategies that keep every state they meet, and search from the starts alone.

mod ara;
mod fringe;
mod greedy;
mod rounds;
mod tree;
mod weighted_once;

pub use ara::ara;
pub use fringe::fringe;
pub use greedy::greedy;
pub(crate) use tree::{Node, Tree};
pub use weighted_once::weighted_once;
