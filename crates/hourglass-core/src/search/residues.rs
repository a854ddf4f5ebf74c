//! Measuring without preparation, by residues.
//!
//! A whole run of the smallest glass can precede any plan, so time matters only modulo its
//! capacity, and the first visit to each residue settles all targets. The search also ends once a
//! glass has run for one gcd, since echoing that reaches every later time.

use std::collections::BTreeMap;

use puzzle_graph::{Budget, Search, Space};

use super::sand::{Sand, wrapping_sub};
use super::tidy::Tidy;
use super::{solution, with_slots};
use crate::plan::{Lanes, Run};
use crate::{Error, GlassSet, Glasses, Plan, Step};

/// Times here are multiples of the gcd.
struct Residues<const N: usize> {
    sand: Sand<N>,
    period: u64,
    /// The time of `starts`.
    opening: u64,
    starts: Vec<Clock<N>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Clock<const N: usize> {
    remaining: [u64; N],
    residue: u64,
}

impl<const N: usize> Space for Residues<N> {
    type State = Clock<N>;
    type Move = Step;
    type Cost = u128;

    fn moves(&self, clock: &Clock<N>) -> impl Iterator<Item = Step> {
        self.sand.steps(clock.remaining)
    }

    fn apply(&self, clock: &Clock<N>, step: Step) -> Clock<N> {
        let residue = (clock.residue + step.wait) % self.period;
        Clock { remaining: self.sand.after(clock.remaining, step), residue }
    }

    fn cost(&self, _: &Clock<N>, step: &Step) -> u128 {
        step.wait.into()
    }
}

impl<const N: usize> Residues<N> {
    fn new(glasses: &Glasses) -> Self {
        let sand = Sand::new(glasses, glasses.gcd());
        let (small, large) = (glasses.smallest().0, glasses.largest().0);
        let period = sand.capacities[small];
        // Two glasses leave residue 0 only when the larger has run right through, with the smaller
        // at rest or kept turning. Starting there makes the work independent of the larger's size.
        let opening =
            if glasses.capacities().len() == 2 && period > 1 { sand.capacities[large] } else { 0 };
        let at_rest = Clock { remaining: [0; N], residue: opening % period };
        let mut turning = at_rest;
        turning.remaining[small] = wrapping_sub(0, opening, period);
        Self { sand, period, opening, starts: vec![at_rest, turning] }
    }

    fn search(&self, until: u128, budget: &Budget) -> Search<'_, Self> {
        let search = Search::from_starts(self, self.starts.iter().copied());
        search.limits(budget.limits()).max_cost(until.saturating_sub(self.opening.into()))
    }

    /// A glass that has run for exactly one gcd, and an empty one to echo it with.
    fn echo(&self, clock: &Clock<N>) -> Option<(usize, usize)> {
        let mut glasses = (0..N).filter(|&glass| self.sand.capacities[glass] > 1);
        let running =
            glasses.clone().find(|&i| clock.remaining[i] + 1 == self.sand.capacities[i])?;
        Some((running, glasses.find(|&glass| clock.remaining[glass] == 0)?))
    }
}

/// A plan for `target`, a multiple of the gcd, or `None` if it is proven that there is none.
pub(crate) fn plan_by_residues(
    glasses: &Glasses,
    target: u64,
    budget: &Budget,
) -> Result<Option<Plan>, Error> {
    with_slots!(glasses, plan_in(glasses, target, budget))
}

fn plan_in<const N: usize>(
    glasses: &Glasses,
    target: u64,
    budget: &Budget,
) -> Result<Option<Plan>, Error> {
    let space = Residues::<N>::new(glasses);
    let (gcd, period) = (space.sand.scale, space.period);
    let (target, residue) = (u128::from(target / gcd), target / gcd % period);
    let search = space.search(target, budget);
    let report =
        search.dijkstra(|clock| clock.residue == residue || space.echo(clock).is_some())?;
    let Some(path) = solution(&report)? else { return Ok(None) };
    let Some(missing) = target.checked_sub(u128::from(space.opening) + path.cost()) else {
        return Ok(None);
    };

    let (runs, echoes) = (missing / u128::from(period), missing % u128::from(period));
    let echo = space.echo(path.end()).filter(|_| echoes > 0);
    let steps = space.sand.replay(path.start().remaining, path.moves().iter().copied());
    let tidy =
        Tidy::new(&steps, 0, echo.map_or(GlassSet::EMPTY, |(running, _)| GlassSet::only(running)));

    let mut plan = Plan::new(glasses, 0);
    plan.push_runs(glasses.smallest().0, runs);
    if space.opening > 0 {
        let run = |(glass, capacity), times: u64| Run { glass, capacity, times: times.into() };
        let beside = run(glasses.smallest(), space.opening.div_ceil(period));
        let turning =
            path.start().remaining[beside.glass] > 0 && tidy.inherited.contains(beside.glass);
        let side = Vec::from_iter(turning.then_some(beside));
        plan.push_lanes(Lanes::new(vec![run(glasses.largest(), 1)], side));
    }
    tidy.append_to(&mut plan);
    if let Some((running, empty)) = echo {
        plan.push_echo(running, empty, gcd, echoes);
    }
    Ok(Some(plan))
}

/// Which multiples of the gcd can be measured, counted in gcds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sweep {
    pub(crate) period: u128,
    /// The least measurable time of each residue that is reached by `end`.
    pub(crate) least: BTreeMap<u128, u128>,
    /// A measurable time. Unless it is past the sweep's horizon, so is every later one.
    pub(crate) end: u128,
}

impl Sweep {
    /// Holds for times up to the horizon.
    pub(crate) fn is_measurable(&self, time: u128) -> bool {
        time >= self.end
            || self.least.get(&(time % self.period)).is_some_and(|&least| least <= time)
    }

    /// The times before `end` that cannot be measured.
    pub(crate) fn gaps(&self) -> impl DoubleEndedIterator<Item = u128> {
        (1..self.end).filter(|&time| !self.is_measurable(time))
    }

    /// The last measurable time up to `time`, and the first after it. Holds up to the horizon.
    pub(crate) fn around(&self, time: u128) -> (u128, u128) {
        if time >= self.end {
            return (time, time + 1);
        }
        self.least.values().fold((0, self.end), |(below, above), &least| {
            match time.checked_sub(least) {
                Some(since) => {
                    let last = time - since % self.period;
                    (below.max(last), above.min(last + self.period))
                }
                None => (below, above.min(least)),
            }
        })
    }
}

/// Settles every time up to `horizon` gcds.
pub(crate) fn sweep(glasses: &Glasses, horizon: u128, budget: &Budget) -> Result<Sweep, Error> {
    with_slots!(glasses, sweep_in(glasses, horizon, budget))
}

fn sweep_in<const N: usize>(
    glasses: &Glasses,
    horizon: u128,
    budget: &Budget,
) -> Result<Sweep, Error> {
    let space = Residues::<N>::new(glasses);
    // A goal test sees no times, so one search finds where to stop, and a second lists them.
    let mut unreached = Unreached::new(space.period, budget.limits().memory_limit());
    let report = space
        .search(horizon, budget)
        .dijkstra(|clock| unreached.reach(clock.residue) || space.echo(clock).is_some())?;
    solution(&report)?;
    let opening = u128::from(space.opening);
    let end = opening + report.lower_bound();
    drop(report);

    let times = space.search(end.min(horizon), budget).distances()?;
    let mut meter = budget.meter();
    let held = (times.stats().stored as usize).saturating_mul(size_of::<(Clock<N>, u128, u64)>());
    meter.claim(held).map_err(Error::gave_up)?;
    let mut least = BTreeMap::from([(0, 0)]);
    for (clock, cost) in times.iter() {
        meter.tick().map_err(Error::gave_up)?;
        let time = least.entry(clock.residue.into()).or_insert(u128::MAX);
        if *time == u128::MAX {
            // A B-tree's nodes are at least half full.
            meter.claim(2 * size_of::<(u128, u128)>()).map_err(Error::gave_up)?;
        }
        *time = (opening + cost).min(*time);
    }
    Ok(Sweep { period: space.period.into(), least, end })
}

/// The residues that a search has yet to reach.
struct Unreached {
    /// A bit for each that is reached. There are none if the memory is too small to reach them all.
    reached: Vec<u8>,
    count: u64,
}

impl Unreached {
    fn new(period: u64, memory: u64) -> Self {
        let most_states = (memory / size_of::<(Clock<2>, u128)>() as u64).min(u32::MAX.into());
        let bytes = if period <= most_states { period.div_ceil(8) } else { 0 };
        let mut all = Self { reached: vec![0; bytes as usize], count: period };
        all.reach(0);
        all
    }

    /// Marks a residue as reached, and tells whether all are.
    fn reach(&mut self, residue: u64) -> bool {
        if let Some(byte) = self.reached.get_mut((residue / 8) as usize) {
            let bit = 1 << (residue % 8);
            self.count -= u64::from(*byte & bit == 0);
            *byte |= bit;
        }
        self.count == 0
    }
}
