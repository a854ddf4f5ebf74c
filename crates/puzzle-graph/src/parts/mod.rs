//! What a strategy of your own is made of, beside a [`Search`](crate::Search) and its
//! [`Meter`](crate::Meter). The built-in strategies are made of the same.

mod array;
mod halt;
mod index;
mod pruned;
mod queue;
mod store;

pub(crate) use array::filled;
pub use halt::Halt;
pub use pruned::LeastPruned;
pub use queue::{Open, Queue};
pub(crate) use store::{HASHER, Hashed, hash_of};
pub use store::{NodeId, Seen, Store};

pub use crate::closures::{weighted_report, weighted_space};
pub use crate::cost::{add, greatest, least, order};
pub use crate::strategies::ida::bounded_dfs;
