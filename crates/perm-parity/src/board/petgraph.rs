use petgraph::visit::{EdgeRef, IntoEdgeReferences, NodeCompactIndexable};

use super::Board;
use super::Error;

impl Board {
    /// The board with a `petgraph` graph's nodes, in the order of their indices, and its edges,
    /// whatever their weights and directions.
    ///
    /// ```
    /// let graph = petgraph::graph::UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 0)]);
    /// let board = perm_parity::Board::from_petgraph(&graph)?;
    /// assert_eq!(board, "cycle:3".parse()?);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the graph has no nodes, or more than [`Board::MAX_CELLS`].
    pub fn from_petgraph(
        graph: impl IntoEdgeReferences + NodeCompactIndexable,
    ) -> Result<Self, Error> {
        let edges = graph
            .edge_references()
            .map(|edge| (graph.to_index(edge.source()), graph.to_index(edge.target())));
        Self::from_edges(graph.node_count(), edges)
    }
}
