//! What a strategy of your own is made of, beside a [`Search`](crate::Search) and its
//! [`Meter`](crate::Meter). The built-in strategies are made of the same.

mod array;
mod halt;
mod index;
mod named;
mod pruned;
mod queue;
mod ring;
mod store;

pub(crate) use array::filled;
pub use halt::Halt;
pub(crate) use index::Index;
pub use named::{Named, Parameter, check_weight};
pub use pruned::LeastPruned;
pub use queue::{Open, Queue};
pub(crate) use store::{Coded, HASHER, hash_of};
pub use store::{NodeId, Seen, Store};

pub use crate::cost::{add, add_estimate, greatest, least, order, rounding_in};
pub use crate::shortest::all_shortest_paths;
pub use crate::strategies::depth_first::settle_rounding;
pub use crate::strategies::ida::bounded_dfs;
