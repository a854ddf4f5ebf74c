//! Whether a position can reach the goal, and why.
