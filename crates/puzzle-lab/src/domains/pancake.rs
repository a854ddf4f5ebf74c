//! The pancake puzzle, with Helmert's gap estimate.

use puzzle_graph::{Heuristic, Reversible, Space, Trail};

use super::{ordering, records};
use crate::error::within;
use crate::random::Random;
use crate::{Domain, Error, Run, Runner, SearchStrategy};

/// Sort a stack of pancakes by flipping its top part, at a cost of 1 a flip.
///
/// An instance has the pancakes 1 to N from the top, and the goal is ascending. The estimate counts
/// the *gaps*: neighbours that are not neighbours in the goal, where the plate counts as the
/// largest pancake. See [`Experiment`](crate::Experiment) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pancake {
    size: usize,
    ignored: usize,
}

impl Pancake {
    /// The most pancakes.
    pub const MAX: usize = 128;

    /// Stacks of `size`, with the full gap estimate.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn new(size: usize) -> Result<Self, Error> {
        Ok(Self { size: within("the number of pancakes", size, 1, Self::MAX)?, ignored: 0 })
    }

    /// The number of pancakes in a file's stacks.
    ///
    /// # Errors
    /// [`Error::AmbiguousSize`] if each line's first number may or may not be an index; or as for
    /// reading them.
    pub fn size_in(text: &str) -> Result<usize, Error> {
        ordering::size_in(text)
    }

    /// Weakens the estimate to the papers' GAP-K: no gap between one of the `smallest` pancakes and
    /// another pancake counts. Towards the start those are the ones on its top. With all of them
    /// ignored, there is no estimate.
    #[must_use]
    pub fn ignoring(self, smallest: usize) -> Self {
        Self { ignored: smallest.min(self.size), ..self }
    }

    /// Uniformly random stacks.
    pub fn seeded(&self, seed: u64) -> impl Iterator<Item = Vec<u8>> + use<> {
        let size = self.size as u8;
        Random::stream(seed, move |random| {
            let mut stack: Vec<_> = (1..=size).collect();
            random.shuffle(&mut stack);
            stack
        })
    }

    /// Reads a stack from each line. A file may count from 0 throughout.
    ///
    /// # Errors
    /// [`Error::Line`] for the first that is none, or [`Error::Empty`].
    pub fn read(&self, text: &str) -> Result<Vec<(u64, Vec<u8>)>, Error> {
        ordering::read(text, self.size)
    }

    fn run_in<const N: usize>(
        self,
        stack: &[u8],
        runner: Runner<'_, impl SearchStrategy>,
    ) -> Result<Run, Error> {
        let plate = self.size as u8;
        let start = Stack(std::array::from_fn(|at| stack.get(at).map_or(plate, |size| size - 1)));
        let goal = Stack(std::array::from_fn(|at| plate.min(at as u8)));
        runner.run_to(&Flips::<N> { plate }, start, goal, |target| Gaps::new(self, &target.0))
    }
}

impl Domain for Pancake {
    type Instance = Vec<u8>;

    fn name(&self) -> String {
        let heuristic = match self.ignored {
            0 => "gap".into(),
            all if all == self.size => "none".into(),
            some => format!("gap:{some}"),
        };
        format!("pancake, size {}, heuristic {heuristic}", self.size)
    }

    fn run(&self, stack: &Vec<u8>, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        ordering::check(stack, self.size)?;
        match self.size {
            ..=16 => self.run_in::<16>(stack, runner),
            17..=32 => self.run_in::<32>(stack, runner),
            _ => self.run_in::<{ Self::MAX }>(stack, runner),
        }
    }

    fn describe(&self, stack: &Vec<u8>) -> String {
        records::write(stack)
    }
}

/// Pancakes from 0, and then the plate in every spare place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stack<const N: usize>([u8; N]);

// An array would hash its length too.
impl<const N: usize> std::hash::Hash for Stack<N> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        for word in self.0.as_chunks().0 {
            hasher.write_u128(u128::from_le_bytes(*word));
        }
    }
}

/// A move is the number of pancakes flipped.
struct Flips<const N: usize> {
    /// The plate's number, which is also the count of the pancakes.
    plate: u8,
}

impl<const N: usize> Space for Flips<N> {
    type State = Stack<N>;
    type Move = u8;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;

    #[inline]
    fn moves(&self, _: &Stack<N>) -> impl Iterator<Item = u8> {
        (1..self.plate).map(|lowest| lowest + 1)
    }

    #[inline]
    fn apply(&self, stack: &Stack<N>, count: u8) -> Stack<N> {
        let mut next = *stack;
        if count <= 16
            && let Some(top) = next.0.first_chunk_mut()
        {
            let (word, spare) = (u128::from_le_bytes(*top), 128 - 8 * u32::from(count));
            *top = (word & !(u128::MAX >> spare) | word.swap_bytes() >> spare).to_le_bytes();
        } else {
            next.0[..count.into()].reverse();
        }
        next
    }

    #[inline]
    fn cost(&self, _: &Stack<N>, _: &u8) -> u32 {
        1
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    #[inline]
    fn pruned_moves(&self, stack: &Stack<N>, last: Trail) -> impl Iterator<Item = (u8, Trail)> {
        let flips = self.moves(stack).map(|count| (count, Trail(count.into())));
        flips.filter(move |&(_, trail)| trail != last)
    }
}

impl<const N: usize> Reversible for Flips<N> {
    #[inline]
    fn predecessors(&self, stack: &Stack<N>) -> impl Iterator<Item = Stack<N>> {
        self.moves(stack).map(|count| self.apply(stack, count))
    }
}

struct Gaps {
    /// Each pancake's place in the target.
    places: [u8; 256],
    plate: u8,
    ignored: u8,
    /// The place on which a gap counts whatever lies there: the plate's, unless all are ignored.
    floor: u8,
}

impl Gaps {
    fn new(domain: Pancake, target: &[u8]) -> Self {
        let plate = domain.size as u8;
        let mut places = [plate; 256];
        (0..plate).zip(target).for_each(|(place, &pancake)| places[usize::from(pancake)] = place);
        let ignored = domain.ignored as u8;
        Self { places, plate, ignored, floor: if ignored < plate { plate } else { u8::MAX } }
    }

    /// Whether `upper` would leave a gap on what lies at `depth`.
    #[inline]
    fn gap(&self, upper: u8, stack: &[u8], depth: usize) -> u32 {
        let lower = stack.get(depth).copied().unwrap_or(self.plate);
        self.gap_between(self.places[usize::from(upper)], self.places[usize::from(lower)])
    }

    /// The same for two places in the target.
    #[inline]
    fn gap_between(&self, upper: u8, lower: u8) -> u32 {
        let counts = u32::from(upper.min(lower) >= self.ignored) | u32::from(lower == self.floor);
        counts & u32::from(upper.abs_diff(lower) > 1)
    }

    /// A flip parts only one pair, and joins one.
    #[inline]
    fn after(&self, gaps: u32, stack: &[u8], count: u8) -> u32 {
        let depth = usize::from(count);
        gaps + self.gap(stack[0], stack, depth) - self.gap(stack[depth - 1], stack, depth)
    }
}

impl<const N: usize> Heuristic<Flips<N>> for Gaps {
    type Memo = u32;

    // Most flips pass the bound of IDA*, and a glance saves making their stacks.
    const GLANCES: bool = N > 16;

    fn start(&self, Stack(stack): &Stack<N>) -> u32 {
        let upwards = stack[..self.plate.into()].iter().rev();
        let count = |(gaps, lower), &pancake: &u8| {
            let upper = self.places[usize::from(pancake)];
            (gaps + self.gap_between(upper, lower), upper)
        };
        upwards.fold((0, self.plate), count).0
    }

    #[inline]
    fn step(&self, &gaps: &u32, stack: &Stack<N>, &count: &u8) -> Option<u32> {
        Some(self.after(gaps, &stack.0, count))
    }

    #[inline]
    fn glance(&self, &gaps: &u32, stack: &Stack<N>, &count: &u8) -> u32 {
        self.after(gaps, &stack.0, count)
    }

    #[inline]
    fn value(&self, gaps: &u32) -> Option<u32> {
        Some(*gaps)
    }

    fn is_consistent(&self) -> bool {
        true
    }

    fn distance_to_go(&self, &gaps: &u32, _: &Stack<N>) -> Option<f64> {
        Some(gaps.into())
    }

    fn best_guess(&self, &gaps: &u32, Stack(stack): &Stack<N>) -> Option<f64> {
        let is_stuck =
            gaps > 0 && (2..=self.plate).all(|count| self.after(gaps, stack, count) >= gaps);
        // An ignored pancake hides its pairs above and below.
        let (all, hidden) = (f64::from(self.plate), 2.0 * f64::from(self.ignored));
        Some(f64::from(gaps) * all / (all - hidden).max(all / 2.0) + f64::from(is_stuck))
    }
}
