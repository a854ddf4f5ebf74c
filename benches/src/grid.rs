//! A square grid whose cells have prices.

use rand::{Rng, RngExt};

pub(crate) type Cell = (u16, u16);

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    side: u16,
    prices: &'static [u32],
}

impl Grid {
    pub(crate) fn random(side: u16, dearest: u32, random: &mut impl Rng) -> Self {
        let prices = (0..usize::from(side).pow(2)).map(|_| random.random_range(1..dearest + 1));
        Self { side, prices: prices.collect::<Vec<_>>().leak() }
    }

    pub(crate) fn corner(self) -> Cell {
        (self.side - 1, self.side - 1)
    }

    pub(crate) fn cell_count(self) -> usize {
        self.prices.len()
    }

    #[inline]
    pub(crate) fn number(self, (x, y): Cell) -> usize {
        usize::from(y) * usize::from(self.side) + usize::from(x)
    }

    pub(crate) fn to_corner(self, (x, y): Cell) -> u32 {
        u32::from(2 * (self.side - 1) - x - y)
    }

    /// A step costs the price of the cell that it enters.
    #[inline]
    pub(crate) fn steps(self, at: Cell) -> impl Iterator<Item = (Cell, u32)> {
        around(at).into_iter().filter_map(move |to| Some((to, self.price(to)?)))
    }

    #[inline]
    pub(crate) fn steps_back(self, at: Cell) -> impl Iterator<Item = (Cell, u32)> {
        let price = self.price(at);
        self.steps(at).filter_map(move |(from, _)| Some((from, price?)))
    }

    /// A vehicle steps ahead, or turns a quarter for 3.
    #[inline]
    pub(crate) fn drive(
        self,
        (at, heading): (Cell, u8),
    ) -> impl Iterator<Item = ((Cell, u8), u32)> {
        let to = around(at)[usize::from(heading % 4)];
        let turns = [1, 3].map(|turn| ((at, (heading + turn) % 4), 3));
        turns.into_iter().chain(self.price(to).map(|price| ((to, heading), price)))
    }

    #[inline]
    fn price(self, (x, y): Cell) -> Option<u32> {
        (x < self.side && y < self.side).then(|| self.prices[self.number((x, y))])
    }
}

#[inline]
fn around((x, y): Cell) -> [Cell; 4] {
    [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]
}
