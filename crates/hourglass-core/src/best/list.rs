//! Lists the paths of the cores' graph, each with the ways to share whole runs among its rests.

use std::iter::successors;

use crate::search::{Edge, Node};
use crate::{GlassSet, Glasses, Plan, Simulator, Step};

/// Nodes from time 0, each with the place of the edge that leaves it.
type Core = Vec<(usize, usize)>;

pub(super) fn plans(glasses: &Glasses, graph: &[Node]) -> impl Iterator<Item = Plan> {
    let first = graph.len().checked_sub(1).map(|start| finished(graph, vec![(start, 0)]));
    successors(first, move |core| next_core(graph, core)).flat_map(move |core| {
        let rests = core.iter().filter(|&&(node, _)| graph[node].is_rest).count();
        let mut shares = vec![0; rests];
        if let (Some(first), Edge::Finish(runs)) = (shares.first_mut(), last_edge(graph, &core)) {
            *first = runs;
        }
        let all = successors(Some(shares), |shares| next_shares(shares));
        all.map(move |shares| plan(glasses, graph, &core, &shares))
    })
}

fn last_edge(graph: &[Node], core: &Core) -> Edge {
    let (node, edge) = core[core.len() - 1];
    graph[node].edges[edge]
}

fn finished(graph: &[Node], mut core: Core) -> Core {
    while let Edge::Step(_, next) | Edge::Start(next) = last_edge(graph, &core) {
        core.push((next, 0));
    }
    core
}

fn next_core(graph: &[Node], core: &Core) -> Option<Core> {
    let fork = core.iter().rposition(|&(node, edge)| edge + 1 < graph[node].edges.len())?;
    let mut core = core[..=fork].to_vec();
    core[fork].1 += 1;
    Some(finished(graph, core))
}

/// The first rest that has runs passes one on, and gives the others back to the first of all.
fn next_shares(shares: &[u64]) -> Option<Vec<u64>> {
    let giver = shares.iter().position(|&runs| runs > 0).filter(|at| at + 1 < shares.len())?;
    let mut next = shares.to_vec();
    next[giver] = 0;
    next[giver + 1] += 1;
    next[0] = shares[giver] - 1;
    Some(next)
}

fn plan(glasses: &Glasses, graph: &[Node], core: &Core, shares: &[u64]) -> Plan {
    let (mut plan, mut table) = (Plan::new(glasses, 0), Simulator::new(glasses));
    let mut shares = shares.iter();
    for &(node, edge) in core {
        if let Some(&runs) = graph[node].is_rest.then(|| shares.next()).flatten() {
            plan.push_runs(glasses.largest().0, runs.into());
        }
        match graph[node].edges[edge] {
            Edge::Step(Step { flip, wait }, _) => {
                let flip = real_glasses(glasses, table.remaining(), flip);
                table.step(flip).expect("the search made this step");
                plan.push(Step { flip, wait }, 1);
            }
            Edge::Start(_) => plan.start_here(),
            Edge::Finish(_) => {}
        }
    }
    plan
}

/// The glasses that `flip` means, which counts equal ones in the order of their sand.
fn real_glasses(glasses: &Glasses, sand: &[u64], flip: GlassSet) -> GlassSet {
    let (mut slots, mut real): (Vec<_>, Vec<_>) = (0..sand.len()).map(|at| (at, at)).unzip();
    slots.sort_by_key(|&slot| glasses.capacities()[slot]);
    real.sort_by_key(|&glass| (glasses.capacities()[glass], sand[glass]));
    let turned = slots.into_iter().zip(real).filter(|&(slot, _)| flip.contains(slot));
    turned.fold(GlassSet::EMPTY, |all, (_, glass)| all | GlassSet::only(glass))
}
