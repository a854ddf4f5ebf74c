//! What a game needs beside solutions: hints, and scrambles of a given difficulty.

mod depth;
mod hints;

pub use depth::DepthScrambles;
pub use hints::Hints;
