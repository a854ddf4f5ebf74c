//! Ranks of short permutations, updated in place. Digit `i` counts the later items below item `i`.

/// The longest permutation whose rank fits a `u64`.
pub(crate) const MAX_LEN: usize = 20;

pub(crate) const FACTORIALS: [u64; MAX_LEN + 1] = {
    let mut table = [1; MAX_LEN + 1];
    let mut n = 1;
    while n <= MAX_LEN {
        table[n] = table[n - 1] * n as u64;
        n += 1;
    }
    table
};

pub(crate) fn rank<T: Ord>(items: &[T]) -> u64 {
    let digit =
        |at: usize| items[at + 1..].iter().filter(|&later| *later < items[at]).count() as u64;
    (0..items.len()).map(|at| digit(at) * FACTORIALS[items.len() - 1 - at]).sum()
}

/// A rank with its digits. They are stored from the last item on, so that digit `i` weighs `i!`.
pub(crate) struct Code {
    rank: u64,
    len: usize,
    digits: [u8; MAX_LEN],
}

impl Code {
    #[inline]
    pub(crate) fn new(rank: u64, len: usize) -> Self {
        let mut digits = [0; MAX_LEN];
        // A fixed range unrolls, and then the divisors are constants. No digit waits for another.
        let (low, high) = ((rank % FACTORIALS[12]) as u32, (rank / FACTORIALS[12]) as u32);
        for at in 1..12 {
            digits[at] = (low / FACTORIALS[at] as u32 % (at as u32 + 1)) as u8;
        }
        for at in 12..len {
            digits[at] =
                (u64::from(high) / (FACTORIALS[at] / FACTORIALS[12]) % (at as u64 + 1)) as u8;
        }
        Self { rank, len, digits }
    }

    /// The code with this rank among the odd, or the even, permutations of at least two items. The
    /// digits add up to the inversions, and ranks 2n and 2n + 1 differ only in the digit of weight 1.
    #[inline]
    pub(crate) fn with_parity(rank: u64, len: usize, is_odd: bool) -> Self {
        let mut code = Self::new(2 * rank, len);
        code.digits[1] = code.digits.iter().fold(u8::from(is_odd), |sum, digit| sum ^ digit) & 1;
        code.rank += u64::from(code.digits[1]);
        code
    }

    /// The permutation of `0..len`.
    pub(crate) fn items(&self) -> Vec<usize> {
        let mut unused: Vec<_> = (0..self.len).collect();
        self.digits[..self.len].iter().rev().map(|&digit| unused.remove(digit.into())).collect()
    }

    /// The rank after the item at index `from` moves to index `to`, passing those between.
    ///
    /// Of two neighbours, the first is the greater exactly if its digit is. So each pass is settled
    /// by the digits alone.
    #[inline]
    pub(crate) fn shifted(&self, from: usize, to: usize) -> u64 {
        let (from, to) = (self.len - 1 - from, self.len - 1 - to);
        let digit = |at: usize| u64::from(self.digits[at]);
        let mut carried = digit(from);
        let mut rank = self.rank - carried * FACTORIALS[from];
        for at in (to..from).rev() {
            let greater = u64::from(carried > digit(at));
            rank += (digit(at) + 1 - greater) * FACTORIALS[at + 1] - digit(at) * FACTORIALS[at];
            carried -= greater;
        }
        for at in from + 1..=to {
            let greater = u64::from(digit(at) > carried);
            rank = rank + (digit(at) - greater) * FACTORIALS[at - 1] - digit(at) * FACTORIALS[at];
            carried += 1 - greater;
        }
        rank + carried * FACTORIALS[to]
    }
}
