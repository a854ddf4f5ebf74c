//! Explicit graphs, and answers about them found the slow way.

use puzzle_graph::{PathOf, Ranked, Reversible, Space};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub(crate) fn check(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(20, 7)).tests(1500).quickcheck(property);
}

/// A move is an index into `edges`, which are `(from, to, cost)`.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) nodes: usize,
    pub(crate) edges: Vec<(usize, usize, u32)>,
}

impl Space for Graph {
    type State = usize;
    type Move = usize;
    type Cost = u32;

    fn moves(&self, &node: &usize) -> impl Iterator<Item = usize> {
        (0..self.edges.len()).filter(move |&edge| self.edges[edge].0 == node)
    }
    fn apply(&self, _: &usize, edge: usize) -> usize {
        self.edges[edge].1
    }
    fn cost(&self, _: &usize, &edge: &usize) -> u32 {
        self.edges[edge].2
    }
    fn has_unit_costs(&self) -> bool {
        self.edges.iter().all(|edge| edge.2 == 1)
    }
}

impl Reversible for Graph {
    fn predecessors(&self, &node: &usize) -> impl Iterator<Item = usize> {
        self.edges.iter().filter(move |edge| edge.1 == node).map(|edge| edge.0)
    }
}

impl Ranked for Graph {
    fn count(&self) -> u128 {
        self.nodes as u128
    }
    fn rank(&self, &node: &usize) -> u64 {
        node as u64
    }
    fn unrank(&self, rank: u64) -> usize {
        rank as usize
    }
}

impl Graph {
    pub(crate) fn with_costs(&self, cost: impl Fn(u32) -> u32) -> Self {
        Self { edges: self.edges.iter().map(|&(a, b, old)| (a, b, cost(old))).collect(), ..*self }
    }

    pub(crate) fn reversed(&self) -> Self {
        Self { edges: self.edges.iter().map(|&(a, b, cost)| (b, a, cost)).collect(), ..*self }
    }

    /// Bellman and Ford's relaxation.
    pub(crate) fn distances(&self, starts: &[usize]) -> Vec<Option<u32>> {
        let mut best: Vec<_> =
            (0..self.nodes).map(|node| starts.contains(&node).then_some(0)).collect();
        for _ in 0..self.nodes {
            for &(from, to, cost) in &self.edges {
                best[to] = best[from].map(|so_far| so_far + cost).into_iter().chain(best[to]).min();
            }
        }
        best
    }

    /// The edges and the cost of each path that repeats no node and ends at its first goal.
    pub(crate) fn simple_paths(
        &self,
        route: &mut Vec<usize>,
        goals: &[usize],
    ) -> Vec<(Vec<usize>, u32)> {
        let here = route[route.len() - 1];
        if goals.contains(&here) {
            return vec![(Vec::new(), 0)];
        }
        let mut paths = Vec::new();
        for (edge, &(from, to, cost)) in self.edges.iter().enumerate() {
            if from == here && !route.contains(&to) {
                route.push(to);
                let onward = self.simple_paths(route, goals).into_iter();
                paths.extend(
                    onward.map(|(rest, more)| ([&[edge], &rest[..]].concat(), cost + more)),
                );
                route.pop();
            }
        }
        paths
    }

    pub(crate) fn replay(&self, path: &PathOf<Self>, starts: &[usize]) {
        assert!(starts.contains(path.start()));
        assert_eq!(path.states().len(), path.moves().len() + 1);
        for (pair, &edge) in path.states().windows(2).zip(path.moves()) {
            assert_eq!([self.edges[edge].0, self.edges[edge].1], pair);
        }
        assert_eq!(path.cost(), path.moves().iter().map(|&edge| self.edges[edge].2).sum::<u32>());
    }
}

/// A graph with loops, parallel and free edges, and an admissible estimate that is seldom consistent.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) graph: Graph,
    pub(crate) starts: Vec<usize>,
    pub(crate) goals: Vec<usize>,
    pub(crate) estimates: Vec<u32>,
}

impl Problem {
    pub(crate) fn cheapest(&self, graph: &Graph) -> Option<u32> {
        let distances = graph.distances(&self.starts);
        self.goals.iter().filter_map(|&goal| distances[goal]).min()
    }
}

impl Arbitrary for Problem {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut below = |n: usize| usize::from(u16::arbitrary(g)) % n;
        let nodes = 1 + below(9);
        let dearest = [2, 6, 300][below(3)];
        let edges = (0..below(3 * nodes))
            .map(|_| (below(nodes), below(nodes), below(dearest) as u32))
            .collect();
        let graph = Graph { nodes, edges };
        let starts = (0..=below(4) / 3).map(|_| below(nodes)).collect();
        let goals: Vec<_> = (0..=below(4) / 3).map(|_| below(nodes)).collect();
        let exact = graph.reversed().distances(&goals).into_iter();
        let estimates = exact.map(|exact| exact.unwrap_or(50) * below(3) as u32 / 2).collect();
        Self { graph, starts, goals, estimates }
    }
}

/// A cube of `2^bits` states, in which flipping bit 0 is free if `free_move`.
pub(crate) struct Cube {
    pub(crate) bits: u32,
    pub(crate) free_move: bool,
}

impl Space for Cube {
    type State = u64;
    type Move = u32;
    type Cost = u32;

    fn moves(&self, _: &u64) -> impl Iterator<Item = u32> {
        0..self.bits
    }
    fn apply(&self, state: &u64, bit: u32) -> u64 {
        state ^ 1 << bit
    }
    fn cost(&self, _: &u64, &bit: &u32) -> u32 {
        u32::from(bit > 0 || !self.free_move)
    }
    fn has_unit_costs(&self) -> bool {
        !self.free_move
    }
}

impl Reversible for Cube {
    fn predecessors(&self, state: &u64) -> impl Iterator<Item = u64> {
        self.moves(state).map(|bit| self.apply(state, bit))
    }
}

impl Ranked for Cube {
    fn count(&self) -> u128 {
        1 << self.bits
    }
    fn rank(&self, &state: &u64) -> u64 {
        state
    }
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

/// Numbers that look random, from a seed: a round of `SplitMix64`.
pub(crate) fn scatter(seed: u64) -> u64 {
    let mix = |x: u64, shift: u32, factor: u64| (x ^ x >> shift).wrapping_mul(factor);
    let x = mix(seed.wrapping_add(0x9e37_79b9_7f4a_7c15), 30, 0xbf58_476d_1ce4_e5b9);
    mix(mix(x, 27, 0x94d0_49bb_1331_11eb), 31, 1)
}
