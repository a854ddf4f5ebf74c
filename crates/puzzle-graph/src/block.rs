/// Some of [`Block::LEN`] neighbouring ranks, which a dense search handles as one word.
///
/// ```
/// use puzzle_graph::Block;
///
/// assert!(Block { index: 2, members: 0b101 }.ranks().eq([64, 66]));
/// assert_eq!(Block::of(66), Block { index: 2, members: 0b100 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    /// The ranks begin at `index * LEN`.
    pub index: u64,
    /// A bit for each rank that is meant, the lowest bit for the first.
    pub members: u32,
}

impl Block {
    /// The most ranks in a block.
    pub const LEN: u64 = u32::BITS as u64;

    /// The block of one rank.
    #[inline]
    pub fn of(rank: u64) -> Self {
        Self { index: rank / Self::LEN, members: 1 << (rank % Self::LEN) }
    }

    /// The ranks, ascending. They stop rising at `u64::MAX`.
    #[inline]
    pub fn ranks(self) -> impl Iterator<Item = u64> {
        let (first, mut members) = (self.index.saturating_mul(Self::LEN), self.members);
        std::iter::from_fn(move || {
            let place = (members != 0).then(|| members.trailing_zeros())?;
            members &= members - 1;
            Some(first | u64::from(place))
        })
    }
}
