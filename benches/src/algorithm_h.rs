//! Knuth's loopless reflected mixed-radix Gray code (TAOCP 7.2.1.1, Algorithm H), written by hand
//! for speed: its state is `i8` arrays on the stack, indexed without bounds checks.

/// A power of two, so that a mask proves every index to be in range.
const PLACES: usize = 64;

/// Calls `visit` with each change's digit, old value and new value.
///
/// # Panics
/// Unless there are under 64 radices, each from 2 to 128.
#[inline]
pub fn for_each_change(radices: &[u32], mut visit: impl FnMut(usize, u32, u32)) {
    let n = radices.len();
    assert!(n < PLACES && radices.iter().all(|radix| (2..=128).contains(radix)));
    let tops: [i8; PLACES] = std::array::from_fn(|j| radices.get(j).map_or(0, |r| (r - 1) as i8));
    let mut digits = [0_i8; PLACES];
    let mut directions = [1_i8; PLACES];
    let mut focus: [i8; PLACES + 1] = std::array::from_fn(|j| j as i8);
    loop {
        let j = focus[0] as usize % PLACES;
        if j == n {
            return;
        }
        focus[0] = 0;
        let from = digits[j];
        let to = from + directions[j];
        digits[j] = to;
        if to == 0 || to == tops[j] {
            directions[j] = -directions[j];
            focus[j] = focus[j + 1];
            focus[j + 1] = j as i8 + 1;
        }
        visit(j, u32::from(from as u8), u32::from(to as u8));
    }
}
