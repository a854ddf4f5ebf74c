//! Files as people and programs write them.

mod boards;
mod permutations;
mod positions;
