use std::fmt;

use num_bigint::BigUint;

use super::orbits::Orbits;
use crate::Puzzle;

/// A number of positions, of any size. It is held as its prime factors, so it stays small even
/// where its digits would fill megabytes.
///
/// It prints in full up to [`Count::MAX_DIGITS`] digits, and past that as `about 4.1320e5565708`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    factors: Vec<(u32, u32)>,
}

impl Count {
    /// The most digits that are printed in full.
    pub const MAX_DIGITS: usize = 10_000;

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.prime_factors().try_fold(1, |product: u128, (prime, power)| {
            product.checked_mul(u128::from(prime).checked_pow(power)?)
        })
    }

    /// Its logarithm to base ten.
    pub fn log10(&self) -> f64 {
        let terms = self.prime_factors();
        terms.fold(0.0, |sum, (prime, power)| sum + f64::from(power) * f64::from(prime).log10())
    }

    /// The quotient, if it is a whole number.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        let mut factors = self.factors.clone();
        for (prime, power) in divisor.prime_factors() {
            let at = factors.binary_search_by_key(&prime, |&(own, _)| own).ok()?;
            factors[at].1 = factors[at].1.checked_sub(power)?;
        }
        factors.retain(|&(_, power)| power > 0);
        Some(Self { factors })
    }

    /// Its primes in ascending order, each with its exponent: the exact value, at any size.
    pub fn prime_factors(&self) -> impl Iterator<Item = (u32, u32)> {
        self.factors.iter().copied()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let log = self.log10();
        if log < Self::MAX_DIGITS as f64 {
            let powers = self.prime_factors().map(|(prime, power)| BigUint::from(prime).pow(power));
            powers.product::<BigUint>().fmt(f)
        } else {
            f.pad(&format!("about {:.4}e{}", 10_f64.powf(log.fract()), log.trunc()))
        }
    }
}

/// A product of factorials and their inverses, which must come out whole.
pub(super) struct Product {
    /// The exponent of each number's factorial.
    factorials: Vec<i64>,
}

impl Product {
    /// Multiplies by a positive number.
    pub(super) fn times(&mut self, factor: usize) {
        self.times_multinomial(factor, [factor - 1]);
    }

    /// Multiplies by the factorial of `whole`, and divides by those of `parts`, which are no larger.
    pub(super) fn times_multinomial(
        &mut self,
        whole: usize,
        parts: impl IntoIterator<Item = usize>,
    ) {
        if self.factorials.len() <= whole {
            self.factorials.resize(whole + 1, 0);
        }
        self.factorials[whole] += 1;
        for part in parts {
            self.factorials[part] -= 1;
        }
    }

    fn factorise(self) -> Count {
        // A number is a factor of every factorial from its own upwards.
        let mut exponents = self.factorials;
        let end = exponents.len();
        for number in (1..end).rev() {
            exponents[number - 1] += exponents[number];
        }
        let mut composite = vec![false; end];
        let mut factors = Vec::new();
        for prime in 2..end {
            if composite[prime] {
                continue;
            }
            let (mut power, mut exponent) = (prime, 0);
            while power < end {
                for multiple in (power..end).step_by(power) {
                    composite[multiple] = true;
                    exponent += exponents[multiple];
                }
                power = power.saturating_mul(prime);
            }
            if exponent > 0 {
                factors.push((prime as u32, exponent as u32));
            }
        }
        Count { factors }
    }
}

impl Puzzle {
    /// The number of ways to put the goal's tokens on the board, solvable or not. Positions that
    /// differ only by an exchange of identical tokens are one.
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal(Board::theta0(), Goal::Last)?;
    /// let (all, solvable) = (puzzle.position_count(), puzzle.reachable_count());
    /// assert_eq!((all.to_u128(), solvable.to_u128()), (Some(5040), Some(840)));
    /// assert_eq!(all.checked_div(&solvable).unwrap().to_string(), "6");
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    pub fn position_count(&self) -> Count {
        let kinds = self.unnumbered_tokens().unwrap_or_default().chunk_by(|a, b| a == b);
        let alike = kinds.map(<[_]>::len).chain([self.blank_count()]);
        let mut product = Product { factorials: Vec::new() };
        product.times_multinomial(self.board().cell_count(), alike);
        product.factorise()
    }

    /// The number of positions that can reach the goal, the goal among them. Positions that differ
    /// only by an exchange of identical tokens are one.
    ///
    /// It is exact for any board, blanks and tokens, and costs about as much as [`Puzzle::check`].
    /// Of a partial goal it counts for the one position [`Puzzle::goal`].
    pub fn reachable_count(&self) -> Count {
        let orbits = Orbits::new(self.board(), self.goal().tokens());
        let goal = orbits.seat(self.goal().tokens());
        let mut product = Product { factorials: Vec::new() };
        for (cells, blanks) in orbits.components() {
            product.times_multinomial(cells.len(), [blanks, cells.len() - blanks]);
        }
        for (group, seats) in orbits.iter() {
            group.count(&goal.tokens[seats], &mut product);
        }
        product.factorise()
    }
}
