//! Hand-written baselines and peer set-ups for the benchmarks.

pub mod algorithm_h;
pub mod chart;
pub mod closures;
mod contest;
pub mod fifteen;
mod grid;
pub mod outside;
pub mod reuse;
pub mod sliding;
pub mod strategies;

pub use contest::{Contest, Entry};

/// Runs the manual's examples as doctests. This member alone depends on every library.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident $path:literal),* $(,)?) => {$(
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*};
    }

    pages! {
        readme "README.md",
        cross_crown "docs/cross-crown.md",
        files "docs/files.md",
        from_pathfinding "docs/from-pathfinding.md",
        gray_nary "docs/gray-nary.md",
        hourglass "docs/hourglass.md",
        perm_parity "docs/perm-parity.md",
        play "docs/play.md",
        puzzle_graph "docs/puzzle-graph.md",
        quick "docs/quick.md",
        own_strategy "docs/own-strategy.md",
        strategies "docs/strategies.md",
        lab "docs/lab.md",
        lab_readme "crates/puzzle-lab/README.md",
        solvability "docs/solvability.md",
        solving "docs/solving.md",
        cross_crown_readme "crates/cross-crown/README.md",
        gray_nary_readme "crates/gray-nary/README.md",
        hourglass_readme "crates/hourglass-core/README.md",
        perm_parity_readme "crates/perm-parity/README.md",
        puzzle_graph_readme "crates/puzzle-graph/README.md",
    }
}
