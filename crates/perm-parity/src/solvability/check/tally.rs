//! Comparing lists of tokens without sorting them.

use crate::solvability::poll::Poll;
use crate::{BLANK, Puzzle, Token};

/// The tokens of a puzzle as small numbers that keep their order.
#[derive(Clone, Copy)]
pub(super) struct Keys<'a> {
    /// The sorted tokens, where they are too large to be their own keys.
    sparse: Option<&'a [Token]>,
    bound: usize,
}

impl<'a> Keys<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let bound = puzzle.board().cell_count() + 1;
        let is_sparse =
            |sorted: &&[Token]| sorted.last().is_some_and(|&most| most as usize >= bound);
        Self { sparse: puzzle.unnumbered_tokens().filter(is_sparse), bound }
    }

    fn of(self, token: Token) -> usize {
        self.sparse.map_or(token as usize, |sorted| sorted.partition_point(|&less| less < token))
    }
}

/// Counts tokens by kind. All counts are zero between calls.
pub(super) struct Tally<'a> {
    keys: Keys<'a>,
    counts: Vec<u32>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(keys: Keys<'a>) -> Self {
        Self { keys, counts: vec![0; keys.bound] }
    }

    /// The index of the least token that `ours` has more of than `theirs`.
    pub(super) fn surplus<P: Poll>(
        &mut self,
        ours: &[Token],
        theirs: &[Token],
        poll: &mut P,
    ) -> Result<Option<usize>, P::Stop> {
        self.add(theirs, poll)?;
        let mut least: Option<usize> = None;
        for (at, &token) in ours.iter().enumerate().filter(|&(_, &token)| token != BLANK) {
            poll.tick()?;
            match &mut self.counts[self.keys.of(token)] {
                0 => least = least.filter(|&least| ours[least] <= token).or(Some(at)),
                count => *count -= 1,
            }
        }
        self.clear(theirs, poll).map(|()| least)
    }

    pub(super) fn has_repeat<P: Poll>(
        &mut self,
        tokens: &[Token],
        poll: &mut P,
    ) -> Result<bool, P::Stop> {
        let has_repeat = self.add(tokens, poll)?;
        self.clear(tokens, poll).map(|()| has_repeat)
    }

    /// Tells whether a token came twice.
    fn add<P: Poll>(&mut self, tokens: &[Token], poll: &mut P) -> Result<bool, P::Stop> {
        let mut has_repeat = false;
        for &token in tokens.iter().filter(|&&token| token != BLANK) {
            poll.tick()?;
            let count = &mut self.counts[self.keys.of(token)];
            has_repeat |= *count > 0;
            *count += 1;
        }
        Ok(has_repeat)
    }

    fn clear<P: Poll>(&mut self, tokens: &[Token], poll: &mut P) -> Result<(), P::Stop> {
        tokens
            .iter()
            .try_for_each(|&token| poll.tick().map(|()| self.counts[self.keys.of(token)] = 0))
    }
}

/// A set of keys that knows whether an odd number of them lie below any other.
///
/// It is a tree of 64-bit words, in which a bit is the parity of the word below it. Two megabytes
/// serve the largest board, so this stays in the cache where following cycles would not.
pub(super) struct ParityTree<'a> {
    keys: Keys<'a>,
    levels: Vec<Vec<u64>>,
}

impl<'a> ParityTree<'a> {
    pub(super) fn new(keys: Keys<'a>) -> Self {
        let above = |&words: &usize| (words > 1).then(|| words.div_ceil(64));
        let sizes = std::iter::successors(Some(keys.bound.div_ceil(64)), above);
        Self { keys, levels: sizes.map(|words| vec![0; words]).collect() }
    }

    /// Whether an odd number of swaps turns one order of the same distinct tokens into the other.
    /// Blanks are left out.
    pub(super) fn differ<P: Poll>(
        &mut self,
        ours: &[Token],
        theirs: &[Token],
        poll: &mut P,
    ) -> Result<bool, P::Stop> {
        // Putting in `ours` meets its ascending pairs, and taking out `theirs` its descending ones.
        let (mut met, mut count) = (0, 0_u64);
        for &token in ours.iter().chain(theirs).filter(|&&token| token != BLANK) {
            poll.tick()?;
            count += 1;
            let mut key = self.keys.of(token);
            for level in &mut self.levels {
                let (word, bit) = (&mut level[key / 64], 1 << (key % 64));
                met ^= *word & (bit - 1);
                *word ^= bit;
                key /= 64;
            }
        }
        let pairs = count / 2 * (count / 2).saturating_sub(1) / 2;
        Ok((u64::from(met.count_ones()) + pairs) % 2 == 1)
    }
}
