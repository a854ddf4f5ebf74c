use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use crate::Change;

/// A word of a code: a slice of digits, with digit 0 first.
///
/// It prints with its most significant digit first, and with spaces if its code has a radix above
/// ten. [`Code::parse_word`](crate::Code::parse_word) reads it back; only the code can tell
/// whether `12` is one digit or two. Cloning takes constant time and never allocates.
///
/// `serde` stores the digits alone, so a loaded word is one of no particular code.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<u32>", into = "Vec<u32>"))]
pub struct Word {
    digits: Digits,
    spaced: bool,
}

const SHORT: usize = 16;

/// Room for one value a digit, on the stack for a short word.
pub(crate) type PerDigit = smallvec::SmallVec<[u32; SHORT]>;

#[derive(Clone)]
enum Digits {
    Short([u32; SHORT], u8),
    /// Shared with the iterator, which changes it in place unless the caller has kept the word.
    Long(Arc<[u32]>),
}

impl Word {
    pub(crate) fn new(digits: &[u32], spaced: bool) -> Self {
        let mut short = [0; SHORT];
        let digits = match short.get_mut(..digits.len()) {
            Some(prefix) => {
                prefix.copy_from_slice(digits);
                Digits::Short(short, digits.len() as u8)
            }
            None => Digits::Long(digits.into()),
        };
        Self { digits, spaced }
    }

    #[inline]
    pub(crate) fn apply(&mut self, change: Change) {
        match &mut self.digits {
            Digits::Short(digits, _) => digits[change.digit] = change.to,
            Digits::Long(digits) => Arc::make_mut(digits)[change.digit] = change.to,
        }
    }
}

impl Deref for Word {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        match &self.digits {
            Digits::Short(digits, len) => &digits[..usize::from(*len)],
            Digits::Long(digits) => digits,
        }
    }
}

impl<'a> IntoIterator for &'a Word {
    type Item = &'a u32;
    type IntoIter = core::slice::Iter<'a, u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl AsRef<[u32]> for Word {
    fn as_ref(&self) -> &[u32] {
        self
    }
}

/// A word of no particular code. It prints with spaces if a digit is above nine.
impl From<Vec<u32>> for Word {
    fn from(digits: Vec<u32>) -> Self {
        Self::new(&digits, digits.iter().any(|&digit| digit > 9))
    }
}

impl From<Word> for Vec<u32> {
    fn from(word: Word) -> Self {
        word.to_vec()
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Word {}

impl Hash for Word {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Word").field(&&**self).finish()
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::write_digits(f, self, if self.spaced { " " } else { "" })
    }
}
