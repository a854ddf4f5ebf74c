//! Holds the strategies' claims about one instance against each other.

use super::plan::Case;
use crate::{Answer, Error, Run};

/// Someone's word on the least cost, good to within `slack`.
#[derive(Clone, Copy)]
struct Claim<'a> {
    who: &'a str,
    cost: f64,
    slack: f64,
}

/// The claims agree as long as the cheapest solution is not below the highest lower bound.
pub(super) struct Claims<'a> {
    instance: u64,
    answer: Option<Answer>,
    cheapest: Option<Claim<'a>>,
    highest_bound: Option<Claim<'a>>,
    proven: Option<f64>,
}

impl<'a> Claims<'a> {
    pub(super) fn new(case: &Case) -> Self {
        Self {
            instance: case.number,
            answer: case.answer,
            cheapest: None,
            highest_bound: None,
            proven: None,
        }
    }

    pub(super) fn add(&mut self, who: &'a str, run: &Run) -> Result<(), Error> {
        let claim = |cost| Claim { who, cost, slack: 0.0 };
        if let Some(cost) = run.cost
            && self.cheapest.is_none_or(|cheapest| cost < cheapest.cost)
        {
            self.cheapest = Some(claim(cost));
        }
        if self.highest_bound.is_none_or(|highest| run.lower_bound > highest.cost) {
            self.highest_bound = Some(claim(run.lower_bound));
        }
        self.proven = self.proven.or(run.cost.filter(|_| run.optimal));
        let known = self.known();
        let pairs = [
            (self.cheapest, self.highest_bound),
            (self.cheapest, known),
            (known, self.highest_bound),
        ];
        let mut pairs = pairs.into_iter().filter_map(|(finder, denier)| finder.zip(denier));
        match pairs.find(|(finder, denier)| is_below(finder, denier)) {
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

    /// A cost over the least, if that is known and not zero. Rounding does not move it from 1.
    pub(super) fn ratio(&self, cost: f64) -> Option<f64> {
        let exact = |cost| Claim { who: "", cost, slack: 0.0 };
        let least = self.proven.map(exact).or(self.known()).filter(|least| least.cost > 0.0)?;
        Some(if is_below(&least, &exact(cost)) { cost / least.cost } else { 1.0 })
    }

    fn known(&self) -> Option<Claim<'static>> {
        let who = "the known answer";
        self.answer.map(|answer| Claim { who, cost: answer.cost(), slack: answer.tolerance() })
    }
}

fn is_below(low: &Claim<'_>, high: &Claim<'_>) -> bool {
    // Sums of the same floats differ with their order. Costs come here as `f64`, so their own
    // precision is told from their digits.
    let both = |holds: fn(f64) -> bool| holds(low.cost) && holds(high.cost);
    let rounding =
        if both(|cost| cost.fract() == 0.0 && cost < f64::from(1 << f32::MANTISSA_DIGITS)) {
            0.0
        } else if both(|cost| f64::from(cost as f32).to_bits() == cost.to_bits()) {
            1e-5
        } else {
            1e-9
        };
    low.cost * (1.0 + rounding) + low.slack + high.slack < high.cost
}
