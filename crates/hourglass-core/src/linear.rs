//! Linear equations in two whole numbers. With factors of at most 2⁶³, all of it fits an `i128`.

use num_integer::Integer;

/// The solutions of `x·a + y·b = sum`, for positive `a` and `b`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solutions {
    pub(crate) x: i128,
    /// The least `y` that is not negative.
    pub(crate) y: i128,
    /// The next solution takes this from `x`...
    pub(crate) x_period: i128,
    /// ...and adds this to `y`.
    pub(crate) y_period: i128,
}

pub(crate) fn solve(a: u64, b: u64, sum: i128) -> Option<Solutions> {
    let (a, b) = (i128::from(a), i128::from(b));
    let euclid = a.extended_gcd(&b);
    if sum % euclid.gcd != 0 {
        return None;
    }
    let y_period = a / euclid.gcd;
    let y = (sum / euclid.gcd % y_period * euclid.y).rem_euclid(y_period);
    Some(Solutions { x: (sum - y * b) / a, y, x_period: b / euclid.gcd, y_period })
}
