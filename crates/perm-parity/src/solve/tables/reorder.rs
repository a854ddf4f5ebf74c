//! How the order of a pattern's tokens changes when one of them passes others.

use crate::solve::space::lehmer::{Code, FACTORIALS};

/// A token's move through the order. Its two halves count the tokens that now stand before the cell
/// that it left, and before the cell that it took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass(pub(super) u8);

impl Pass {
    /// A token that has moved back counts itself among those before the cell that it left.
    fn new(left: usize, taken: usize) -> Self {
        Self(((left + usize::from(left > taken)) << 4 | taken) as u8)
    }

    pub(super) fn keeps_order(self) -> bool {
        matches!((self.0 >> 4).checked_sub(self.0 & 15), Some(0 | 1))
    }
}

/// The places that a token can leave and take, if it passes from one to `most` others.
fn passes(size: usize, most: usize) -> impl Iterator<Item = (usize, usize)> {
    let pairs = (0..size * size).map(move |pair| (pair / size, pair % size));
    pairs.filter(move |&(left, taken)| (1..=most).contains(&left.abs_diff(taken)))
}

/// For building, which reads in sequence: a row for each pass, with the order after it by the
/// order before.
#[derive(Debug)]
pub(super) struct ByOrder {
    rows: [u32; 256],
    after: Vec<u16>,
}

impl ByOrder {
    pub(super) fn new(size: usize, most_passed: usize) -> Self {
        let codes: Vec<_> = (0..FACTORIALS[size]).map(|order| Code::new(order, size)).collect();
        let (mut rows, mut after) = ([0; 256], (0..codes.len() as u16).collect::<Vec<_>>());
        for (left, taken) in passes(size, most_passed) {
            rows[usize::from(Pass::new(left, taken).0)] = after.len() as u32;
            after.extend(codes.iter().map(|code| code.shifted(left, taken) as u16));
        }
        Self { rows, after }
    }

    /// All passes that keep the order share the first row.
    #[inline(always)]
    pub(super) fn row(&self, pass: Pass) -> u32 {
        self.rows[usize::from(pass.0)]
    }

    #[inline(always)]
    pub(super) fn after(&self, row: u32, order: u64) -> u16 {
        self.after[row as usize + order as usize]
    }
}

/// For searching, which reads at random and needs a small table. Only the Lehmer digits between a
/// pass's two places change, and they alone decide how. So the change is looked up by that window.
#[derive(Debug)]
pub(super) struct ByWindow {
    windows: [Window; 256],
    /// What to add to the order, wrapping.
    changes: Vec<u16>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Window {
    /// 2³² over the weight of the digit above the window, rounded up. An order times this wraps to
    /// its digits from the window down, as a fraction. That is exact for orders of 16 bits.
    scale: u32,
    /// How many values the window's digits take.
    values: u32,
    first_change: u32,
}

impl ByWindow {
    pub(super) fn new(size: usize, most_passed: usize) -> Self {
        let (mut windows, mut changes) = ([Window::default(); 256], vec![0]);
        for (left, taken) in passes(size, most_passed) {
            let above = FACTORIALS[size - left.min(taken)];
            let unit = FACTORIALS[size - 1 - left.max(taken)];
            windows[usize::from(Pass::new(left, taken).0)] = Window {
                scale: (1_u64 << 32).div_ceil(above) as u32,
                values: (above / unit) as u32,
                first_change: changes.len() as u32,
            };
            let change = |order| Code::new(order, size).shifted(left, taken).wrapping_sub(order);
            changes.extend((0..above / unit).map(|value| change(value * unit) as u16));
        }
        Self { windows, changes }
    }

    #[inline(always)]
    pub(super) fn after(&self, pass: Pass, order: u16) -> u16 {
        let Window { scale, values, first_change } = self.windows[usize::from(pass.0)];
        let value = (u64::from(scale.wrapping_mul(order.into())) * u64::from(values)) >> 32;
        order.wrapping_add(self.changes[first_change as usize + value as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::MAX_PATTERN;
    use super::*;
    use crate::solve::space::lehmer::rank;

    #[test]
    fn every_pass_gives_the_rank_of_the_moved_items() {
        for (size, &orders) in (1..=MAX_PATTERN).zip(&FACTORIALS[1..]) {
            let (rows, windows) = (ByOrder::new(size, size), ByWindow::new(size, size));
            for order in 0..orders {
                let mut items = Code::new(order, size).items();
                for (left, taken) in passes(size, size).chain([(0, 0), (size - 1, size - 1)]) {
                    let (item, pass) = (items.remove(left), Pass::new(left, taken));
                    items.insert(taken, item);
                    let given =
                        [rows.after(rows.row(pass), order), windows.after(pass, order as u16)];
                    assert_eq!(given, [rank(&items) as u16; 2], "{items:?} after {pass:?}");
                    assert_eq!(pass.keeps_order(), left == taken);
                    items.remove(taken);
                    items.insert(left, item);
                }
            }
        }
    }
}
