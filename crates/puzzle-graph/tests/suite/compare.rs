use puzzle_graph::{Error, Limits, Reason, Search, Solver, compare};

use crate::graph::Graph;

fn astar<'a>(name: &str, graph: &'a Graph, estimates: [u32; 3]) -> Solver<'a, usize, u32> {
    Solver::new(name, move |&start, limits| {
        Search::new(graph, start).limits(limits).astar(|&node| node == 2, |&node| estimates[node])
    })
}

fn detour() -> Graph {
    Graph { nodes: 3, edges: vec![(0, 1, 1), (1, 2, 1), (0, 2, 5)] }
}

#[test]
fn every_solver_meets_every_instance_under_the_limits() {
    let graph = detour();
    let solvers = [astar("blind", &graph, [0; 3]), astar("exact", &graph, [2, 1, 0])];
    let table = compare(&solvers, &[0, 1], &Limits::new().max_nodes(2)).unwrap();
    let rows: Vec<_> = table
        .rows()
        .iter()
        .map(|row| (row.instance, &*row.solver, row.trial.length, row.trial.gave_up))
        .collect();
    let stopped = Some(Reason::MaxNodes);
    assert_eq!(
        rows,
        [
            (0, "blind", None, stopped),
            (0, "exact", None, stopped),
            (1, "blind", Some(1), None),
            (1, "exact", Some(1), None)
        ]
    );
    let text = table.to_string();
    assert!(
        text.lines().nth(3).unwrap().starts_with("       2  blind   optimal         1     1"),
        "{text}"
    );
}

#[test]
fn a_false_claim_of_optimality_is_caught() {
    let graph = detour();
    let solvers = [astar("greedy", &graph, [0, 9, 0]), astar("blind", &graph, [0; 3])];
    let expected =
        Error::Disagreement { instance: 0, finder: "blind".into(), denier: "greedy".into() };
    assert_eq!(compare(&solvers, &[0], &Limits::new()), Err(expected));
}
