use std::fmt;

use crate::{BLANK, Parity, Token, inversions};

/// The tokens in their order round a [`Tour`](super::Tour), from the least, without the blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chain {
    tokens: Vec<Token>,
}

impl Chain {
    pub(super) fn new(round: impl Iterator<Item = Token>) -> Self {
        let mut tokens: Vec<Token> = round.filter(|&token| token != BLANK).collect();
        let least = (0..tokens.len()).min_by_key(|&at| tokens[at]);
        tokens.rotate_left(least.unwrap_or(0));
        Self { tokens }
    }

    /// The tokens, in order.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The number of pairs of its tokens in which the greater comes first. O(n log n).
    pub fn inversions(&self) -> u64 {
        inversions(&self.tokens)
    }

    /// The parity of its inversions. On a tour of even length, no move along the tour or through
    /// its garage changes it. O(n log n).
    pub fn parity(&self) -> Parity {
        Parity::of(self.inversions())
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tokens.iter().map(Token::to_string).collect::<Vec<_>>().join(" "))
    }
}
