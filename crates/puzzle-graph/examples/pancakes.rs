//! Sorts stacks of pancakes by flipping their tops: a space and a heuristic of one's own, checked
//! by `Laws`, and strategies chosen by name.

use std::error::Error;

use puzzle_graph::{Heuristic, Laws, Path, Reversible, Search, Space, Strategy, Trail};

/// Stacks of `N`, from the top. A move flips that many.
struct Pancakes<const N: usize>;

impl<const N: usize> Pancakes<N> {
    fn sorted() -> [u8; N] {
        std::array::from_fn(|size| size as u8)
    }
}

impl<const N: usize> Space for Pancakes<N> {
    type State = [u8; N];
    type Move = usize;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;

    fn moves(&self, _: &[u8; N]) -> impl Iterator<Item = usize> {
        2..=N
    }

    fn apply(&self, stack: &[u8; N], top: usize) -> [u8; N] {
        let mut next = *stack;
        next[..top].reverse();
        next
    }

    fn cost(&self, _: &[u8; N], _: &usize) -> u32 {
        1
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    /// The same flip twice undoes itself.
    fn pruned_moves(&self, stack: &[u8; N], last: Trail) -> impl Iterator<Item = (usize, Trail)> {
        self.moves(stack)
            .map(|top| (top, Trail(top as u32)))
            .filter(move |&(_, trail)| trail != last)
    }
}

impl<const N: usize> Reversible for Pancakes<N> {
    fn predecessors(&self, stack: &[u8; N]) -> impl Iterator<Item = [u8; N]> {
        self.moves(stack).map(|top| self.apply(stack, top))
    }
}

/// Counts the neighbours that are not next in size. A flip parts only one pair.
struct Gaps;

/// Whether `pancake` would leave a gap above place `at`, where the plate counts as the largest.
fn gap<const N: usize>(pancake: u8, stack: &[u8; N], at: usize) -> u32 {
    u32::from(pancake.abs_diff(*stack.get(at).unwrap_or(&(N as u8))) > 1)
}

impl<const N: usize> Heuristic<Pancakes<N>> for Gaps {
    type Memo = u32;

    fn start(&self, stack: &[u8; N]) -> u32 {
        (0..N).map(|at| gap(stack[at], stack, at + 1)).sum()
    }

    fn step(&self, gaps: &u32, stack: &[u8; N], &top: &usize) -> Option<u32> {
        Some(gaps + gap(stack[0], stack, top) - gap(stack[top - 1], stack, top))
    }

    fn value(&self, gaps: &u32) -> Option<u32> {
        Some(*gaps)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let laws = Laws::new(&Search::new(&Pancakes::<6>, Pancakes::sorted()))?;
    laws.predecessors()?;
    laws.pruning()?;
    laws.incremental(&Gaps)?;
    laws.admissible(&Gaps, |stack| stack.is_sorted())?;

    let search = Search::new(&Pancakes::<10>, [3, 7, 0, 9, 5, 1, 8, 4, 6, 2]);
    for name in ["bidirectional", "astar", "ida", "beam:3"] {
        let strategy: Strategy = name.parse()?;
        let report = search.run_to(strategy, &Pancakes::sorted(), &Gaps)?;
        let flips = report.solution().map(Path::moves);
        println!("{strategy:13} {:6} nodes: {flips:?}", report.stats().generated);
    }
    Ok(())
}
