//! Knuth's loopless reflected mixed-radix Gray code (TAOCP 7.2.1.1, Algorithm H), written by hand.

/// Calls `visit` with each change's digit, old value and new value. Every radix is at least 2.
#[inline]
pub fn for_each_change(radices: &[u32], mut visit: impl FnMut(usize, u32, u32)) {
    let n = radices.len();
    let mut digits = vec![0_u32; n];
    let mut directions = vec![1_i32; n];
    let mut focus: Vec<usize> = (0..=n).collect();
    loop {
        let j = focus[0];
        if j >= n {
            return;
        }
        focus[0] = 0;
        let from = digits[j];
        let to = from.wrapping_add_signed(directions[j]);
        digits[j] = to;
        if to == 0 || to == radices[j] - 1 {
            directions[j] = -directions[j];
            focus[j] = focus[j + 1];
            focus[j + 1] = j + 1;
        }
        visit(j, from, to);
    }
}
