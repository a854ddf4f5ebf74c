//! Simulate, solve and design Cross & Crown and Kugellager puzzles from their angle tables.
