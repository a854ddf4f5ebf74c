//! The generator behind seeded instances and resamples. It is ours, so that no dependency can
//! change them.

/// Steele, Lea and Flood's `SplitMix64`.
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// An endless iterator of what `draw` makes.
    pub(crate) fn stream<T>(
        seed: u64,
        mut draw: impl FnMut(&mut Self) -> T,
    ) -> impl Iterator<Item = T> {
        let mut random = Self::new(seed);
        std::iter::repeat_with(move || draw(&mut random))
    }

    /// A number below `count`. Its bias, under `count` in 2⁶⁴, cannot be seen.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ mixed >> 31) * count as u128) >> 64) as usize
    }

    #[allow(dead_code, reason = "the domains that are switched on may not use it")]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
