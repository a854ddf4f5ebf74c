//! Explicit graphs, and the answers that trying every path gives.

use puzzle_graph::{Cost, EstimateFn, Heuristic, Outcome, ReportOf, Reversible, Search, Space};
use puzzle_strategies::Algorithm;
use quickcheck::{Arbitrary, Gen};

pub(crate) const OPTIMAL: [&str; 12] = [
    "fringe",
    "rbfs",
    "bts",
    "bidirectional-dijkstra",
    "bae",
    "nbs",
    "mm",
    "dvcbs",
    "ara:3",
    "focal:1",
    "ees:1",
    "dps:1",
];
pub(crate) const INEXACT: [&str; 6] =
    ["greedy", "weighted-once:1", "weighted-once:2", "focal:1.5", "ees:1.5", "dps:1.5"];

/// A search for node 0. A move is an index into `edges`, which are `(from, to, cost)`.
#[derive(Clone, Debug)]
pub(crate) struct Graph<C> {
    pub(crate) edges: Vec<(usize, usize, C)>,
    pub(crate) starts: Vec<usize>,
    /// By node, towards the goal and towards the starts. A node that is not listed has zero.
    pub(crate) estimates: [Vec<C>; 2],
}

impl<C: Cost> Space for Graph<C> {
    type State = usize;
    type Move = usize;
    type Cost = C;

    fn moves(&self, &from: &usize) -> impl Iterator<Item = usize> {
        self.edges.iter().enumerate().filter_map(move |(nth, edge)| (edge.0 == from).then_some(nth))
    }
    fn apply(&self, _: &usize, nth: usize) -> usize {
        self.edges[nth].1
    }
    fn cost(&self, _: &usize, &nth: &usize) -> C {
        self.edges[nth].2
    }
    fn has_unit_costs(&self) -> bool {
        self.edges.iter().all(|&(_, _, cost)| cost == C::ONE)
    }
    fn least_move_cost(&self) -> C {
        self.edges.iter().map(|edge| edge.2).reduce(puzzle_graph::parts::least).unwrap_or(C::ZERO)
    }
}

impl<C: Cost> Reversible for Graph<C> {
    fn predecessors(&self, &to: &usize) -> impl Iterator<Item = usize> {
        self.edges.iter().filter_map(move |edge| (edge.1 == to).then_some(edge.0))
    }
}

impl<C: Cost> Graph<C> {
    pub(crate) fn search(&self) -> Search<'_, Self> {
        Search::from_starts(self, self.starts.clone())
    }

    pub(crate) fn heuristic(&self, side: usize) -> impl Heuristic<Self, Memo = C> + Sync {
        EstimateFn(move |&node: &usize| self.estimates[side].get(node).copied().unwrap_or(C::ZERO))
    }

    /// Runs a strategy, and checks what every report owes.
    pub(crate) fn run(&self, name: &str, search: &Search<'_, Self>) -> ReportOf<Self> {
        let algorithm: Algorithm = name.parse().unwrap();
        self.check(
            name,
            algorithm.run_to(search, &0, &self.heuristic(0), &self.heuristic(1)).unwrap(),
        )
    }

    pub(crate) fn check(&self, name: &str, report: ReportOf<Self>) -> ReportOf<Self> {
        let (least, bound) = (self.cheapest(), report.lower_bound());
        assert!(
            least.is_none_or(|least| bound <= least || bound.matches(least)),
            "{name}: {report:?}"
        );
        match report.outcome() {
            Outcome::Found(path) => {
                assert!(self.starts.contains(path.start()) && *path.end() == 0, "{name}");
                let replayed =
                    puzzle_graph::Path::from_moves(self, *path.start(), path.moves().to_vec());
                assert_eq!(replayed.as_ref(), Ok(path), "{name}");
            }
            Outcome::NoSolution => assert_eq!(least, None, "{name}"),
            Outcome::GaveUp(_) => {}
        }
        report
    }

    pub(crate) fn cheapest(&self) -> Option<C> {
        self.paths(&self.starts, |node| node == 0).first().map(|path| path.0)
    }

    /// Each path that repeats no node and ends at its first goal, once, cheapest first.
    pub(crate) fn paths(
        &self,
        starts: &[usize],
        is_goal: impl Fn(usize) -> bool,
    ) -> Vec<(C, Vec<usize>)> {
        let mut pending: Vec<_> = starts.iter().map(|&start| (C::ZERO, vec![start])).collect();
        let mut paths = Vec::new();
        while let Some((cost, nodes)) = pending.pop() {
            let end = nodes[nodes.len() - 1];
            if is_goal(end) {
                paths.push((cost, nodes));
                continue;
            }
            for &(_, to, more) in
                self.edges.iter().filter(|edge| edge.0 == end && !nodes.contains(&edge.1))
            {
                pending.push((cost.plus(more).unwrap(), [&nodes[..], &[to]].concat()));
            }
        }
        paths.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let mut seen = std::collections::HashSet::new();
        paths.retain(|path| seen.insert(path.1.clone()));
        paths
    }
}

impl Graph<u32> {
    /// The same graph in costs that rounding affects.
    pub(crate) fn in_sevenths(&self) -> Graph<f64> {
        self.priced(|cost| f64::from(*cost) / 7.0)
    }

    /// Costs that are nearer to each other than the allowance for rounding, though no sum rounds.
    pub(crate) fn nearly_equal(&self) -> Graph<f32> {
        Graph {
            estimates: [vec![], vec![]],
            ..self.priced(|cost| 16_384.0 + (cost % 4) as f32 / 64.0)
        }
    }

    fn priced<C>(&self, price: impl Fn(&u32) -> C + Copy) -> Graph<C> {
        Graph {
            edges: self.edges.iter().map(|(from, to, cost)| (*from, *to, price(cost))).collect(),
            starts: self.starts.clone(),
            estimates: self.estimates.each_ref().map(|side| side.iter().map(price).collect()),
        }
    }

    /// With each estimate lowered by a factor of its own, which leaves it admissible.
    pub(crate) fn made_inconsistent(mut self) -> Self {
        for (nth, estimate) in (0..).zip(self.estimates.iter_mut().flatten()) {
            *estimate /= 1 + nth * nth % 5;
        }
        self
    }
}

/// Directed, with loops, parallel and free edges, and consistent estimates.
impl Arbitrary for Graph<u32> {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut below = |n: usize| usize::from(u16::arbitrary(g)) % n;
        let (nodes, (least, spread)) =
            (1 + below(10), [(1, 1), (0, 2), (0, 6), (1, 200)][below(4)]);
        let edges = (0..below(3 * nodes + 1))
            .map(|_| (below(nodes), below(nodes), (least + below(spread)) as u32))
            .collect();
        let starts = (0..=below(4) / 3).map(|_| below(nodes)).collect();
        let mut graph = Self { edges, starts, estimates: [vec![], vec![]] };
        // The true costs, capped, are consistent.
        let caps = [below(4 * spread) as u32, below(4 * spread) as u32];
        let capped = |side: usize, paths: Vec<(u32, _)>| {
            paths.first().map_or(caps[side], |path| path.0.min(caps[side]))
        };
        graph.estimates = [
            (0..nodes).map(|node| capped(0, graph.paths(&[node], |end| end == 0))).collect(),
            (0..nodes)
                .map(|node| capped(1, graph.paths(&graph.starts, |end| end == node)))
                .collect(),
        ];
        graph
    }
}

pub(crate) fn for_random_graphs(mut check: impl FnMut(Graph<u32>)) {
    let mut random = Gen::from_size_and_seed(1000, 15);
    for _ in 0..1200 {
        check(Graph::arbitrary(&mut random));
    }
}
