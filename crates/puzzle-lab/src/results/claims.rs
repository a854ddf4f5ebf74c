//! Holds the strategies' claims about one instance against each other, and makes its rows.

use std::sync::Arc;

use crate::entrant::Entrant;
use crate::row::Evidence;
use crate::{Answer, Error, Row, Run};

/// Someone's word on the least cost, good to within `slack`.
#[derive(Clone, Copy)]
struct Claim<'a> {
    who: &'a str,
    cost: f64,
    slack: f64,
}

impl Claim<'_> {
    fn exact(cost: f64) -> Self {
        Self { who: "", cost, slack: 0.0 }
    }

    fn is_below(&self, other: &Self) -> bool {
        is_below(self.cost + self.slack + other.slack, other.cost)
    }
}

/// The runs on one instance. They agree as long as the cheapest solution is not below the highest
/// lower bound.
pub(crate) struct Claims<'a> {
    instance: u64,
    entrants: &'a [Arc<Entrant>],
    /// Each entrant's repeats.
    runs: Vec<Vec<Run>>,
    known: Option<Claim<'a>>,
    cheapest: Option<Claim<'a>>,
    highest_bound: Option<Claim<'a>>,
    proven: Option<Claim<'a>>,
}

impl<'a> Claims<'a> {
    pub(crate) fn new(instance: u64, answer: Option<Answer>, entrants: &'a [Arc<Entrant>]) -> Self {
        let who = "the known answer";
        Self {
            instance,
            entrants,
            runs: vec![Vec::new(); entrants.len()],
            known: answer.map(|it| Claim { who, cost: it.cost(), slack: it.tolerance() }),
            cheapest: None,
            highest_bound: None,
            proven: None,
        }
    }

    /// Adds a run of the entrant with this index.
    pub(crate) fn add(&mut self, entrant: usize, run: Run) -> Result<(), Error> {
        let claim = |cost| Claim { who: &self.entrants[entrant].label, cost, slack: 0.0 };
        if let Some(cost) = run.cost
            && self.cheapest.is_none_or(|cheapest| cost < cheapest.cost)
        {
            self.cheapest = Some(claim(cost));
        }
        if self.highest_bound.is_none_or(|highest| run.lower_bound > highest.cost) {
            self.highest_bound = Some(claim(run.lower_bound));
        }
        // Proofs differ only by rounding. The least is taken, so that their order does not matter.
        if let Some(cost) = run.cost.filter(|_| run.optimal)
            && self.proven.is_none_or(|proven| cost < proven.cost)
        {
            self.proven = Some(claim(cost));
        }
        self.runs[entrant].push(run);
        let pairs = [
            (self.cheapest, self.highest_bound),
            (self.cheapest, self.known),
            (self.known, self.highest_bound),
        ];
        let mut pairs = pairs.into_iter().filter_map(|(finder, denier)| finder.zip(denier));
        match pairs.find(|(finder, denier)| finder.is_below(denier)) {
            None => Ok(()),
            Some((finder, denier)) => Err(Error::Disagreement {
                instance: self.instance,
                finder: finder.who.into(),
                cost: finder.cost,
                denier: denier.who.into(),
                bound: denier.cost,
            }),
        }
    }

    /// A row for each entrant that has a run. One failed repeat fails the row.
    pub(crate) fn into_rows(mut self) -> Vec<Row> {
        let all_runs = std::mem::take(&mut self.runs);
        let row = |(entrant, mut runs): (&Arc<Entrant>, Vec<Run>)| {
            let median = runs.len().checked_sub(1)? / 2;
            for run in &mut runs {
                run.error = run.error.take().or_else(|| self.broken_bound(run));
            }
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            let shown = runs.iter().position(|run| run.error.is_some()).unwrap_or(median);
            Some(self.row(entrant, runs.swap_remove(shown)))
        };
        self.entrants.iter().zip(all_runs).filter_map(row).collect()
    }

    fn row(&self, entrant: &Arc<Entrant>, run: Run) -> Row {
        let least = self.proven.or(self.known);
        // Rounding does not move a ratio from 1.
        let ratio = |(cost, least): (f64, Claim<'_>)| {
            if least.is_below(&Claim::exact(cost)) { cost / least.cost } else { 1.0 }
        };
        let necessary = |(keys, least): (&Vec<(f64, u64)>, Claim<'_>)| {
            let below = keys.iter().filter(|(key, _)| Claim::exact(*key).is_below(&least));
            below.fold(0, |sum: u64, (_, count)| sum.saturating_add(*count))
        };
        Row {
            instance: self.instance,
            entrant: Arc::clone(entrant),
            least_cost: self.known.map(|_| Evidence::Given).or(least.map(|_| Evidence::Proven)),
            cost_ratio: run.cost.zip(least.filter(|least| least.cost > 0.0)).map(ratio),
            necessary: run.keys.as_ref().filter(|_| run.is_solved()).zip(least).map(necessary),
            run: Arc::new(Run { keys: None, ..run }),
        }
    }

    /// Any solution will do as the witness, as the least cost is no greater.
    fn broken_bound(&self, run: &Run) -> Option<String> {
        let (cost, bound) = run.cost.zip(run.bound).filter(|_| run.is_solved())?;
        let is_witness = |claim: &Claim<'_>| is_below(bound * (claim.cost + claim.slack), cost);
        let Claim { who, cost: less, .. } =
            self.cheapest.into_iter().chain(self.known).find(is_witness)?;
        Some(format!(
            "its cost {cost} breaks its bound of {bound} times the least: {who} has {less}"
        ))
    }
}

/// Whether one cost is below another by more than rounding.
pub(crate) fn is_below(low: f64, high: f64) -> bool {
    // Sums of the same floats differ with their order. Costs come here as `f64`, so their own
    // precision is told from their digits.
    let both = |holds: fn(f64) -> bool| holds(low) && holds(high);
    let rounding =
        if both(|cost| cost.fract() == 0.0 && cost < f64::from(1 << f32::MANTISSA_DIGITS)) {
            0.0
        } else if both(|cost| f64::from(cost as f32).to_bits() == cost.to_bits()) {
            1e-5
        } else {
            1e-9
        };
    low * (1.0 + rounding) < high
}
