use alloc::boxed::Box;
use core::iter::repeat_n;
use core::ops::{Bound, RangeBounds};

use crate::natural::Natural;
use crate::{Changes, Error, Kind, Rank, Word, Words, nested, odometer, text};

/// A Gray code: every word of some radices once, with neighbours that differ in one digit.
///
/// Ranks start at 0, with the word of zeros. For `n` digits, ranking and unranking take `O(n)`
/// operations on numbers as long as the rank. A nested code of radix `r` takes that for each of its
/// at most `min(n, r / 2)` levels in use, and `log r` times as much to unrank.
///
/// ```
/// use gray_nary::{Code, Kind};
///
/// let code = Code::new(Kind::Reflected, [2, 3, 4])?; // digit 0 is binary
/// assert_eq!(code, "reflected 4,3,2".parse()?);
/// assert_eq!(code.length::<u64>()?, 24);
///
/// let word = code.parse_word("121")?;
/// assert_eq!(code.rank::<u64>(&word)?, 6);
/// assert_eq!(code.successor(&word)?, Some(code.unrank(7)?));
/// # Ok::<(), gray_nary::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    kind: Kind,
    radices: Box<[u32]>,
    length: Natural,
}

impl Code {
    /// The most digits of a code. A nested code with a radix above 99 has at most 500.
    pub const MAX_DIGITS: usize = 10_000;

    /// The code of this `kind` with these `radices`, that of digit 0 first. With none it has one
    /// empty word.
    ///
    /// ```
    /// use gray_nary::{Code, Kind};
    ///
    /// let code = Code::new(Kind::Nested, [5, 3])?; // As text, the radices 3,5.
    /// let words: Vec<_> = code.words_in(8..)?.map(|word| word.to_string()).collect();
    /// assert_eq!(words, ["22", "23", "13", "03", "04", "14", "24"]);
    /// # Ok::<(), gray_nary::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ZeroRadix`] or [`Error::TooManyDigits`]; for a nested code also
    /// [`Error::EvenRadix`].
    pub fn new(kind: Kind, radices: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let radices: Box<[u32]> = radices.into_iter().take(Self::MAX_DIGITS + 1).collect();
        let limit = match radices.iter().max() {
            // Each level costs a pass over the digits.
            Some(100..) if kind == Kind::Nested => 500,
            _ => Self::MAX_DIGITS,
        };
        if radices.len() > limit {
            return Err(Error::TooManyDigits { limit });
        }
        radices.iter().try_for_each(|&radix| check_radix(kind, radix))?;
        Ok(Self { kind, length: Natural::product(radices.iter().copied()), radices })
    }

    /// The code of this `kind` with so many `digits`, which all have one `radix`.
    ///
    /// ```
    /// let binary = gray_nary::Code::uniform(gray_nary::Kind::Reflected, 2, 8)?;
    /// assert_eq!(binary.unrank(5)?.to_string(), "00000111");
    /// # Ok::<(), gray_nary::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Code::new`].
    pub fn uniform(kind: Kind, radix: u32, digits: usize) -> Result<Self, Error> {
        check_radix(kind, radix)?;
        Self::new(kind, repeat_n(radix, digits))
    }

    /// The code's family.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The radix of each digit, that of digit 0 first.
    pub fn radices(&self) -> &[u32] {
        &self.radices
    }

    /// The number of digits in a word.
    pub fn digits(&self) -> usize {
        self.radices.len()
    }

    /// The number of words: at least one.
    ///
    /// # Errors
    /// [`Error::Overflow`] if it does not fit `R`.
    pub fn length<R: Rank>(&self) -> Result<R, Error> {
        R::from_natural(&self.length)
    }

    /// How many words come before `word`.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::DigitOutOfRange`] if the code has no such word;
    /// [`Error::Overflow`] if its rank does not fit `R`.
    pub fn rank<R: Rank>(&self, word: &[u32]) -> Result<R, Error> {
        R::from_natural(&self.rank_of(word)?)
    }

    /// The word with this rank.
    ///
    /// # Errors
    /// [`Error::RankOutOfRange`].
    #[expect(clippy::needless_pass_by_value, reason = "most ranks are plain integers")]
    pub fn unrank(&self, rank: impl Rank) -> Result<Word, Error> {
        let rank = rank.to_natural()?;
        if rank < self.length { Ok(self.word_at(rank)) } else { Err(Error::RankOutOfRange) }
    }

    /// The word after `word`, or `None` after the last. It costs a rank and an unrank: to take
    /// many steps use [`Code::words_from`].
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::DigitOutOfRange`] if the code has no such word.
    pub fn successor(&self, word: &[u32]) -> Result<Option<Word>, Error> {
        let rank = self.rank_of(word)?.plus(1);
        Ok((rank < self.length).then(|| self.word_at(rank)))
    }

    /// The word before `word`, or `None` before the first. It costs a rank and an unrank.
    ///
    /// # Errors
    /// As for [`Code::successor`].
    pub fn predecessor(&self, word: &[u32]) -> Result<Option<Word>, Error> {
        let rank = self.rank_of(word)?;
        Ok((rank > Natural::default()).then(|| self.word_at(rank.minus(1))))
    }

    /// Every word, in order.
    pub fn words(&self) -> Words {
        Words::new(self, Natural::default()..self.length.clone())
    }

    /// The change from each word to the next: one fewer than the words.
    pub fn changes(&self) -> Changes {
        self.words().changes()
    }

    /// The words with these ranks. To go backwards from a rank, reverse `words_in(..=rank)`.
    ///
    /// # Errors
    /// [`Error::RankOutOfRange`] if the range starts or ends outside the code.
    pub fn words_in<R: Rank>(&self, ranks: impl RangeBounds<R>) -> Result<Words, Error> {
        let start = match ranks.start_bound() {
            Bound::Included(rank) => rank.to_natural()?,
            Bound::Excluded(rank) => rank.to_natural()?.plus(1),
            Bound::Unbounded => Natural::default(),
        };
        let end = match ranks.end_bound() {
            Bound::Included(rank) => rank.to_natural()?.plus(1),
            Bound::Excluded(rank) => rank.to_natural()?,
            Bound::Unbounded => self.length.clone(),
        };
        if start > self.length || end > self.length {
            return Err(Error::RankOutOfRange);
        }
        Ok(Words::new(self, start..end))
    }

    /// `word` and the words after it, even if no rank type can hold its rank.
    ///
    /// # Errors
    /// As for [`Code::successor`].
    pub fn words_from(&self, word: &[u32]) -> Result<Words, Error> {
        Ok(Words::new(self, self.rank_of(word)?..self.length.clone()))
    }

    /// The words up to and including `word`. Reverse them to go backwards from it.
    ///
    /// # Errors
    /// As for [`Code::successor`].
    pub fn words_through(&self, word: &[u32]) -> Result<Words, Error> {
        Ok(Words::new(self, Natural::default()..self.rank_of(word)?.plus(1)))
    }

    /// Reads a word with its most significant digit first: `0213`, `0 2 1 3` or `[0, 2, 1, 3]`.
    /// Digits may run together wherever that leaves no doubt.
    ///
    /// # Errors
    /// [`Error::InvalidNumber`], [`Error::WrongLength`] or [`Error::DigitOutOfRange`].
    pub fn parse_word(&self, text: &str) -> Result<Word, Error> {
        let fields = text::fields(text);
        let one_character_each = fields.clone().map(str::len).sum::<usize>() == self.digits();
        let separated = fields.clone().count() == self.digits();
        let digits = if one_character_each || !(separated || self.is_spaced()) {
            text::single_digits(text)?
        } else {
            text::numbers(fields)?
        };
        self.check(&digits)?;
        Ok(Word::new(&digits, self.is_spaced()))
    }

    fn is_spaced(&self) -> bool {
        self.radices.iter().any(|&radix| radix > 10)
    }

    fn check(&self, word: &[u32]) -> Result<(), Error> {
        if word.len() != self.digits() {
            return Err(Error::WrongLength { expected: self.digits(), found: word.len() });
        }
        match word.iter().zip(&self.radices).position(|(value, radix)| value >= radix) {
            Some(digit) => Err(Error::DigitOutOfRange {
                digit,
                value: word[digit],
                radix: self.radices[digit],
            }),
            None => Ok(()),
        }
    }

    fn rank_of(&self, word: &[u32]) -> Result<Natural, Error> {
        self.check(word)?;
        Ok(match self.kind {
            Kind::Nested => nested::rank(self, word),
            _ => odometer::rank(self, word),
        })
    }

    /// The word at a rank that is below the length.
    pub(crate) fn word_at(&self, rank: Natural) -> Word {
        let digits = match self.kind {
            Kind::Nested => nested::unrank(self, rank),
            _ => odometer::unrank(self, rank),
        };
        Word::new(&digits, self.is_spaced())
    }
}

fn check_radix(kind: Kind, radix: u32) -> Result<(), Error> {
    match radix {
        0 => Err(Error::ZeroRadix),
        _ if kind == Kind::Nested && radix.is_multiple_of(2) => Err(Error::EvenRadix(radix)),
        _ => Ok(()),
    }
}
