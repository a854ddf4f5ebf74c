use std::fmt;

use num_integer::Integer;

use crate::plan::{Lanes, Run};
use crate::{Glasses, Plan, Puzzle, linear};

/// The target as a sum of whole runs, some of them subtracted.
///
/// The added runs go one after another, and so do the subtracted ones beside them. The target is
/// what is left of the first row when the second ends. It prints as an equation.
///
/// ```
/// let bezout = hourglass_core::Puzzle::new(&[4, 7], 1)?.bezout().unwrap();
/// assert_eq!(bezout.coefficients(), [2, -1]);
/// assert_eq!(bezout.to_string(), "2 × 4 − 1 × 7 = 1");
/// assert_eq!(bezout.plan().total_time(), 8);
/// # Ok::<(), hourglass_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bezout {
    glasses: Glasses,
    coefficients: Vec<i128>,
}

impl Puzzle {
    /// Bézout's identity for the target, or `None` if the gcd does not divide it. Its plan may
    /// need preparation, whether or not this puzzle allows any.
    ///
    /// For two glasses no other coefficients need less preparation. For more, each pair is tried
    /// as the main one. It cannot overflow, and runs Euclid's algorithm O(n³) times for n glasses.
    pub fn bezout(&self) -> Option<Bezout> {
        Bezout::new(self.glasses(), self.target())
    }
}

impl Bezout {
    pub(crate) fn new(glasses: &Glasses, target: u64) -> Option<Self> {
        let capacities = glasses.capacities();
        let coefficients = if let [only] = *capacities {
            target.is_multiple_of(only).then(|| vec![(target / only).into()])?
        } else {
            let runs = |all: &[i128]| all.iter().map(|x| x.unsigned_abs()).sum::<u128>();
            let candidates = glasses.pairs().filter_map(|pair| around(capacities, pair, target));
            candidates.flatten().min_by_key(|all| (subtracted(capacities, all), runs(all)))?
        };
        Some(Self { glasses: glasses.clone(), coefficients })
    }

    /// One number for each glass. Times the capacities, they sum to the target.
    pub fn coefficients(&self) -> &[i128] {
        &self.coefficients
    }

    /// The ticks that the subtracted runs take.
    pub fn preparation(&self) -> u128 {
        subtracted(self.glasses.capacities(), &self.coefficients)
    }

    /// The plan, in memory that does not grow with its steps.
    pub fn plan(&self) -> Plan {
        let lane = |sign: i128| {
            let terms = self.glasses.indexed().zip(&self.coefficients);
            terms
                .filter(|(_, x)| x.signum() == sign)
                .map(|((glass, capacity), x)| Run { glass, capacity, times: x.unsigned_abs() })
                .collect()
        };
        let mut plan = Plan::new(&self.glasses, self.preparation());
        plan.push_lanes(Lanes::new(lane(1), lane(-1)));
        plan
    }
}

impl fmt::Display for Bezout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = self.glasses.unit();
        let terms = || self.coefficients.iter().zip(self.glasses.capacities());
        let side = |sign: i128| {
            let terms = terms().filter(move |(x, _)| x.signum() == sign);
            terms.map(|(x, &capacity)| format!("{} × {}", x.abs(), unit.format(capacity)))
        };
        let added: Vec<_> = side(1).collect();
        f.write_str(&if added.is_empty() { "0".into() } else { added.join(" + ") })?;
        side(-1).try_for_each(|term| write!(f, " − {term}"))?;
        let sum: i128 = terms().map(|(x, &capacity)| x * i128::from(capacity)).sum();
        write!(f, " = {}", unit.format(sum.unsigned_abs()))
    }
}

fn subtracted(capacities: &[u64], coefficients: &[i128]) -> u128 {
    let terms = capacities.iter().zip(coefficients);
    terms.map(|(&capacity, &x)| u128::from(capacity) * x.min(0).unsigned_abs()).sum()
}

/// The two best identities in which the other glasses do only what `first` and `second` cannot.
///
/// Each further glass shrinks the gcd by some factor, and needs a coefficient of at most half that
/// factor. The factors multiply to at most a capacity, so no sum reaches 2¹²⁷.
fn around(
    capacities: &[u64],
    (first, second): (usize, usize),
    target: u64,
) -> Option<[Vec<i128>; 2]> {
    let mut gcd = capacities[first].gcd(&capacities[second]);
    let mut helpers = Vec::new();
    for (glass, capacity) in capacities.iter().enumerate() {
        if !target.is_multiple_of(gcd) && !capacity.is_multiple_of(&gcd) {
            helpers.push((glass, gcd));
            gcd = gcd.gcd(capacity);
        }
    }
    let mut coefficients = vec![0; capacities.len()];
    let mut rest = i128::from(target);
    for (glass, gcd_before) in helpers.into_iter().rev() {
        let linear::Solutions { y, y_period, .. } =
            linear::solve(gcd_before, capacities[glass], rest)?;
        coefficients[glass] = if 2 * y > y_period { y - y_period } else { y };
        rest -= coefficients[glass] * i128::from(capacities[glass]);
    }
    let pair = linear::solve(capacities[first], capacities[second], rest)?;
    Some([0, 1].map(|back| {
        coefficients[first] = pair.x + back * pair.x_period;
        coefficients[second] = pair.y - back * pair.y_period;
        coefficients.clone()
    }))
}
