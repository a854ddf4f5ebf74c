//! Two bits for each rank, shared between threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Reason;

/// A rank waits in the even or the odd layer. The other two marks are unseen (0) and done (3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Even = 1,
    Odd = 2,
}

impl Layer {
    #[inline]
    pub(super) fn other(self) -> Self {
        if self == Self::Even { Self::Odd } else { Self::Even }
    }
}

const UNSEEN: u64 = 0;
const DONE: u64 = 3;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
pub(super) const RANKS_PER_WORD: u64 = 32;

pub(super) struct Marks {
    words: Vec<AtomicU64>,
    /// Whether other threads may be writing. If not, a plain store is much cheaper than a swap.
    pub(super) shared: bool,
}

impl Marks {
    pub(super) fn new(count: u64) -> Result<Self, Reason> {
        Ok(Self {
            words: filled(count.div_ceil(RANKS_PER_WORD), AtomicU64::default)?,
            shared: false,
        })
    }

    pub(super) fn word_count(&self) -> usize {
        self.words.len()
    }

    #[inline]
    fn locate(&self, rank: u64) -> (&AtomicU64, u64) {
        (&self.words[(rank / RANKS_PER_WORD) as usize], rank % RANKS_PER_WORD * 2)
    }

    /// Puts `rank` into `layer` if it is unseen, and tells whether it did.
    #[inline]
    pub(super) fn discover(&self, rank: u64, layer: Layer) -> bool {
        self.mark_if(rank, layer as u64, |mark| mark == UNSEEN)
    }

    /// [`Marks::discover`] without a branch or an answer, for one thread alone.
    #[inline]
    pub(super) fn discover_blindly(&self, rank: u64, layer: Layer) {
        let (word, shift) = self.locate(rank);
        let old = word.load(Relaxed);
        word.store(old | (u64::from(old >> shift & 3 == UNSEEN) * layer as u64) << shift, Relaxed);
    }

    /// As [`Marks::discover`], but takes a rank from the other layer too: a free move beats a unit
    /// one.
    #[inline]
    pub(super) fn promote(&self, rank: u64, layer: Layer) -> bool {
        self.mark_if(rank, layer as u64, |mark| mark == UNSEEN || mark == layer.other() as u64)
    }

    /// Marks `rank` done if it is in `layer`, and tells whether it was.
    #[inline]
    pub(super) fn take(&self, rank: u64, layer: Layer) -> bool {
        self.mark_if(rank, DONE, |mark| mark == layer as u64)
    }

    /// Marks done the ranks of one word that are in `layer`, and gives them. No other thread may
    /// be taking from this word.
    #[inline]
    pub(super) fn take_word(&self, at: usize, layer: Layer) -> impl Iterator<Item = u64> + use<> {
        let differences = self.words[at].load(Relaxed) ^ (LOW_BITS * layer as u64);
        let mut waiting = !(differences | differences >> 1) & LOW_BITS;
        if waiting != 0 {
            self.update(&self.words[at], |old| Some(old | (waiting * DONE)));
        }
        std::iter::from_fn(move || {
            let bit = (waiting != 0).then(|| waiting.trailing_zeros())?;
            waiting &= waiting - 1;
            Some(at as u64 * RANKS_PER_WORD + u64::from(bit / 2))
        })
    }

    #[inline]
    fn mark_if(&self, rank: u64, mark: u64, applies: impl Fn(u64) -> bool) -> bool {
        let (word, shift) = self.locate(rank);
        let update =
            |old: u64| applies(old >> shift & 3).then(|| old & !(3 << shift) | mark << shift);
        self.update(word, update)
    }

    #[inline]
    fn update(&self, word: &AtomicU64, change: impl Fn(u64) -> Option<u64>) -> bool {
        let Some(new) = change(word.load(Relaxed)) else { return false };
        if self.shared {
            return word.fetch_update(Relaxed, Relaxed, change).is_ok();
        }
        word.store(new, Relaxed);
        true
    }
}

/// An array, or a refusal where the system has less memory than the limit allows.
pub(super) fn filled<T>(len: u64, item: impl FnMut() -> T) -> Result<Vec<T>, Reason> {
    let len = usize::try_from(len).map_err(|_| Reason::MaxMemory)?;
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Reason::MaxMemory)?;
    items.resize_with(len, item);
    Ok(items)
}
