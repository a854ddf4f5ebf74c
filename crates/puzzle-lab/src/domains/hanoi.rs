//! The Towers of Hanoi on four pegs, with Felner, Korf and Hanan's additive tables.

use std::fmt;
use std::sync::Arc;

use puzzle_graph::{DistanceTable, Heuristic, Limits, Ranked, Reversible, Search, Space, Trail};

use super::records::{self, Record, Records, check_count};
use crate::error::within;
use crate::lines::Line;
use crate::random::Random;
use crate::{Domain, Error, Run, Runner, SearchStrategy};

/// Bring all discs to the last of four pegs, one at a time and never onto a smaller one.
///
/// An instance has each disc's peg from 1 to 4, smallest disc first. The discs are cut into
/// *patterns* from the largest down, and the estimate is the sum of the moves that each pattern
/// needs alone.
///
/// ```
/// use puzzle_lab::{Algorithm, Experiment, domains::Hanoi};
///
/// let domain = Hanoi::new(8)?;
/// let experiment = Experiment::numbered(&domain, domain.read("11111111")?);
/// let results = experiment.strategy("astar".parse::<Algorithm>()?).run()?;
/// assert_eq!(results.rows()[0].cost(), Some(33.0)); // Frame and Stewart's number
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Hanoi {
    towers: Towers,
    pattern: usize,
    to_goal: Tables,
}

impl Hanoi {
    /// The most discs.
    pub const MAX: usize = 32;

    /// The puzzle with the tables of [`Hanoi::default_pattern`].
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn new(discs: usize) -> Result<Self, Error> {
        Self::with_pattern(discs, Self::default_pattern(discs), &Limits::new())
    }

    /// The puzzle with tables for `pattern` discs each, of 4^`pattern` bytes. With a pattern of 0
    /// there is no estimate.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], or [`Error::Search`] if the limits do not allow the tables.
    pub fn with_pattern(discs: usize, pattern: usize, limits: &Limits) -> Result<Self, Error> {
        let towers = Towers { discs: within("the number of discs", discs, 1, Self::MAX)? };
        let pattern = within("the pattern", pattern, 0, discs)?;
        Ok(Self { towers, pattern, to_goal: Tables::new(towers, pattern, towers.goal(), limits)? })
    }

    /// All discs but two, so that there is something to search for, and at most twelve.
    pub fn default_pattern(discs: usize) -> usize {
        discs.saturating_sub(2).clamp(1, 12)
    }

    /// Uniformly random positions.
    pub fn seeded(&self, seed: u64) -> impl Iterator<Item = Vec<u8>> + use<> {
        let discs = self.towers.discs;
        Random::stream(seed, move |random| (0..discs).map(|_| random.below(4) as u8 + 1).collect())
    }

    /// The number of discs in a file's positions.
    ///
    /// # Errors
    /// [`Error::AmbiguousSize`] if each line's first number may or may not be an index; or as for
    /// reading them.
    pub fn size_in(text: &str) -> Result<usize, Error> {
        Records::parse(text, record)?.size(checked_pegs)
    }

    /// Reads a position from each line. Its pegs may be run together, as in `1124`. Or it may list
    /// each peg from `(0)` to `(3)` with its discs from the bottom, as HOG2 does:
    /// `(0) 2 1 (1) 3 (2) (3) 4`.
    ///
    /// # Errors
    /// [`Error::Line`] for the first that is none, or [`Error::Empty`].
    pub fn read(&self, text: &str) -> Result<Vec<(u64, Vec<u8>)>, Error> {
        Records::parse(text, record)?.read(self.towers.discs, checked_pegs)
    }
}

/// A line with one pair of brackets is a tuple, and one with more lists the pegs.
fn record(line: Line<'_>) -> Result<Record<'_>, Error> {
    let parts: Vec<_> = line.text.split(['(', ')']).collect();
    if parts.len() <= 3 {
        return Record::digits(line);
    }
    let numbers = |text| Ok::<_, Error>(Record::apart(Line { text, ..line })?.numbers);
    let is_named = |peg: usize| numbers(parts[2 * peg + 1]).is_ok_and(|name| name == [peg as u64]);
    if parts.len() != 9 || !(0..4).all(is_named) {
        return Err(line.fault("expected the pegs (0), (1), (2) and (3), each before its discs"));
    }
    let mut discs = Vec::new();
    for peg in 1..=4 {
        let stack = numbers(parts[2 * peg])?;
        if let Some([lower, upper]) = stack.windows(2).find(|pair| pair[0] < pair[1]) {
            return Err(line.fault(format!("disc {upper} lies on the smaller {lower}")));
        }
        discs.extend(stack.into_iter().map(|disc| (disc, peg as u64)));
    }
    discs.sort_unstable();
    if !(1..).zip(&discs).all(|(expected, &(disc, _))| disc == expected) {
        return Err(line.fault(format!("expected each disc from 1 to {} once", discs.len())));
    }
    let index = numbers(parts[0])?;
    if index.len() > 1 || discs.is_empty() {
        return Err(line.fault("expected at most an index before the pegs, and discs on them"));
    }
    let (has_index, pegs) = (index.len() == 1, discs.into_iter().map(|(_, peg)| peg));
    Ok(Record { line, numbers: index.into_iter().chain(pegs).collect(), index: Some(has_index) })
}

fn checked_pegs(pegs: &[u64]) -> Result<Vec<u8>, Error> {
    pegs.iter().map(|&peg| checked_peg(peg)).collect()
}

fn checked_peg(peg: u64) -> Result<u8, Error> {
    Ok(within("a peg", peg.try_into().unwrap_or(usize::MAX), 1, 4)? as u8)
}

impl Domain for Hanoi {
    type Instance = Vec<u8>;

    fn name(&self) -> String {
        let heuristic = match self.pattern {
            0 => "none".into(),
            pattern => format!("tables of {pattern}"),
        };
        format!("hanoi, {} discs, heuristic {heuristic}", self.towers.discs)
    }

    fn run(&self, pegs: &Vec<u8>, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        check_count(pegs.len(), self.towers.discs, "discs")?;
        let add = |larger: u64, &peg: &u8| {
            checked_peg(peg.into()).map(|p| larger << 2 | u64::from(p - 1))
        };
        let (start, goal) = (pegs.iter().try_rfold(0, add)?, self.towers.goal());
        let runner = runner.holding(self.to_goal.bytes());
        let (limits, hold) = (runner.setup_limits(), runner.holder());
        runner.try_run_to(&self.towers, start, goal, |&target| {
            if target == goal {
                return Ok(self.to_goal.clone());
            }
            Tables::new(self.towers, self.pattern, target, &limits).inspect(|it| hold(it.bytes()))
        })
    }

    fn describe(&self, pegs: &Vec<u8>) -> String {
        records::write(pegs)
    }
}

impl fmt::Debug for Hanoi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hanoi").field(&self.name()).finish()
    }
}

/// A state has two bits for each disc's peg, with the smallest disc lowest. It is its own rank, and
/// a move is the bits that change.
#[derive(Clone, Copy)]
struct Towers {
    discs: usize,
}

impl Towers {
    const LOW_BITS: u64 = u64::MAX / 3;

    /// Every disc on the last peg. It is also the mask of the discs' bits.
    #[inline]
    fn goal(self) -> u64 {
        u64::MAX >> (64 - 2 * self.discs)
    }
}

impl Space for Towers {
    type State = u64;
    type Move = u64;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;

    /// Between any two pegs, the smaller of their top discs can move.
    #[inline]
    fn moves(&self, &state: &u64) -> impl Iterator<Item = u64> {
        let discs = Self::LOW_BITS & self.goal();
        let (low, high) = (state & discs, state >> 1 & discs);
        let on_pairs = [discs ^ high, high, discs ^ low, low, discs ^ low ^ high, low ^ high];
        // The pairs are 0 and 1, 2 and 3, 0 and 2, 1 and 3, 0 and 3, 1 and 2.
        let changes = [1, 1, 2, 2, 3, 3];
        let moves: [u64; 6] =
            std::array::from_fn(|at| (on_pairs[at] & on_pairs[at].wrapping_neg()) * changes[at]);
        moves.into_iter().filter(|&change| change != 0)
    }

    #[inline]
    fn apply(&self, state: &u64, change: u64) -> u64 {
        state ^ change
    }

    #[inline]
    fn cost(&self, _: &u64, _: &u64) -> u32 {
        1
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    /// No disc moves twice running.
    #[inline]
    fn pruned_moves(&self, state: &u64, last: Trail) -> impl Iterator<Item = (u64, Trail)> {
        let moves =
            self.moves(state).map(|change| (change, Trail(change.trailing_zeros() / 2 + 1)));
        moves.filter(move |&(_, trail)| trail != last)
    }
}

impl Reversible for Towers {
    #[inline]
    fn predecessors(&self, state: &u64) -> impl Iterator<Item = u64> {
        self.moves(state).map(move |change| state ^ change)
    }
}

impl Ranked for Towers {
    fn count(&self) -> u128 {
        u128::from(self.goal()) + 1
    }

    #[inline]
    fn rank(&self, &state: &u64) -> u64 {
        state
    }

    #[inline]
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

/// For each pattern, the place of its bits in a state, and its distances to one target.
#[derive(Clone)]
struct Tables(Arc<[(usize, DistanceTable)]>);

impl Tables {
    fn new(towers: Towers, pattern: usize, target: u64, limits: &Limits) -> Result<Self, Error> {
        let (mut tables, mut discs_left) = (Vec::new(), towers.discs);
        let mut free_bytes = limits.memory_limit();
        while pattern > 0 && discs_left > 0 {
            let alone = Towers { discs: pattern.min(discs_left) };
            discs_left -= alone.discs;
            let search = Search::new(&alone, target >> (2 * discs_left) & alone.goal());
            let table = search.limits(limits.clone().max_memory(free_bytes)).dense_distances()?;
            free_bytes = free_bytes.saturating_sub(table.as_bytes().len() as u64);
            tables.push((2 * discs_left, table));
        }
        Ok(Self(tables.into()))
    }

    /// The largest discs' first.
    #[inline]
    fn entries(&self, state: u64) -> impl Iterator<Item = u32> {
        self.0.iter().map(move |(shift, table)| {
            let entries = table.as_bytes();
            u32::from(entries[(state >> shift) as usize & (entries.len() - 1)])
        })
    }

    fn bytes(&self) -> u64 {
        self.0.iter().map(|(_, table)| table.as_bytes().len() as u64).sum()
    }
}

impl Heuristic<Towers> for Tables {
    type Memo = u32;

    #[inline]
    fn start(&self, &state: &u64) -> u32 {
        self.entries(state).sum()
    }

    #[inline]
    fn value(&self, moves: &u32) -> Option<u32> {
        Some(*moves)
    }

    fn is_consistent(&self) -> bool {
        true
    }

    fn distance_to_go(&self, &moves: &u32, _: &u64) -> Option<f64> {
        Some(moves.into())
    }

    /// Smaller discs must keep out of the way of larger ones.
    fn best_guess(&self, _: &u32, &state: &u64) -> Option<f64> {
        Some(self.entries(state).fold(0.0, |larger, moves| 2.0 * larger + f64::from(moves)))
    }
}
