//! How the order of a pattern's tokens changes when one of them passes others.

use super::layout::MAX_PATTERN;
use crate::solve::space::lehmer::{Code, FACTORIALS};

const PASSES: usize = MAX_PATTERN * MAX_PATTERN;

/// The place in the order that a token leaves, and the place that it takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    left: usize,
    taken: usize,
}

impl Pass {
    #[inline(always)]
    pub(super) fn new(left: usize, taken: usize) -> Self {
        Self { left, taken }
    }

    fn all(size: usize) -> impl Iterator<Item = Self> {
        (0..size * size).map(move |pair| Self::new(pair / size, pair % size))
    }

    pub(super) fn keeps_order(self) -> bool {
        self.left == self.taken
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.left * MAX_PATTERN + self.taken) % PASSES
    }
}

/// The faster look-up for a search, which reads at random.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would add a load to every look-up")]
pub(super) enum Reorders {
    ByOrder(ByOrder),
    ByWindow(ByWindow),
}

impl Reorders {
    pub(super) fn new(size: usize) -> Self {
        // Past six tokens, rows of whole orders no longer stay in the cache.
        if size <= 6 {
            Self::ByOrder(ByOrder::new(size))
        } else {
            Self::ByWindow(ByWindow::new(size))
        }
    }

    #[inline(always)]
    pub(super) fn after(&self, pass: Pass, order: u16) -> u16 {
        match self {
            Self::ByOrder(rows) => rows.after(rows.row(pass), order.into()),
            Self::ByWindow(windows) => windows.after(pass, order),
        }
    }
}

/// A row for each pass, with the order after it by the order before.
#[derive(Debug)]
pub(super) struct ByOrder {
    rows: [u32; PASSES],
    after: Vec<u16>,
}

impl ByOrder {
    pub(super) fn new(size: usize) -> Self {
        let codes: Vec<_> = (0..FACTORIALS[size]).map(|order| Code::new(order, size)).collect();
        let (mut rows, mut after) = ([0; PASSES], Vec::new());
        for pass in Pass::all(size) {
            if pass.keeps_order() && !after.is_empty() {
                continue;
            }
            rows[pass.index()] = after.len() as u32;
            after.extend(codes.iter().map(|code| code.shifted(pass.left, pass.taken) as u16));
        }
        Self { rows, after }
    }

    /// All passes that keep the order share the first row.
    #[inline(always)]
    pub(super) fn row(&self, pass: Pass) -> u32 {
        self.rows[pass.index()]
    }

    #[inline(always)]
    pub(super) fn after(&self, row: u32, order: u64) -> u16 {
        self.after[row as usize + order as usize]
    }
}

/// Only the Lehmer digits between a pass's two places change, and they alone decide how. So the
/// change is looked up by that window of digits.
#[derive(Debug)]
pub(super) struct ByWindow {
    windows: [Window; PASSES],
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
    fn new(size: usize) -> Self {
        let (mut windows, mut changes) = ([Window::default(); PASSES], vec![0]);
        for pass @ Pass { left, taken } in Pass::all(size).filter(|pass| !pass.keeps_order()) {
            let above = FACTORIALS[size - left.min(taken)];
            let unit = FACTORIALS[size - 1 - left.max(taken)];
            windows[pass.index()] = Window {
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
    fn after(&self, pass: Pass, order: u16) -> u16 {
        let Window { scale, values, first_change } = self.windows[pass.index()];
        let value = (u64::from(scale.wrapping_mul(order.into())) * u64::from(values)) >> 32;
        order.wrapping_add(self.changes[first_change as usize + value as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::space::lehmer::rank;

    #[test]
    fn every_pass_gives_the_rank_of_the_moved_items() {
        for (size, &orders) in (1..=MAX_PATTERN).zip(&FACTORIALS[1..]) {
            let (rows, windows) = (ByOrder::new(size), ByWindow::new(size));
            for order in 0..orders {
                let mut items = Code::new(order, size).items();
                for pass in Pass::all(size) {
                    let item = items.remove(pass.left);
                    items.insert(pass.taken, item);
                    let given =
                        [rows.after(rows.row(pass), order), windows.after(pass, order as u16)];
                    assert_eq!(given, [rank(&items) as u16; 2], "{items:?} after {pass:?}");
                    items.remove(pass.taken);
                    items.insert(pass.left, item);
                }
            }
        }
    }
}
