//! What a goal asks of each cell, in the labels of a packed position.

use super::{Labels, Packed};
#[cfg(feature = "tables")]
use crate::solve::work::sort_by_number;
use crate::{BLANK, Position, Puzzle, Token};

/// A way to label a puzzle's tokens, and the test of the goal in those labels.
#[derive(Clone, Debug)]
pub(crate) struct Demands {
    tokens: Labels,
    /// The first label of each of the goal's different tokens.
    first_labels: Vec<u16>,
    /// Whether tokens that look alike get labels of their own.
    tells_apart: bool,
    /// The labels of one position that meets the goal.
    goal: Vec<u16>,
    /// By label. Tokens of one kind can stand for each other.
    kinds: Vec<u16>,
    /// The cells that matter, each with the kind that it wants.
    wanted: Vec<(usize, u16)>,
    /// Whether other labellings than `goal` meet the goal.
    is_loose: bool,
}

impl Demands {
    /// A label for each kind. The tokens that a partial goal wants nowhere are one kind.
    pub(crate) fn by_kind(puzzle: &Puzzle) -> Self {
        let (tokens, cells) = (Labels::new(puzzle.goal()), puzzle.board().cells());
        let named = cells.filter_map(|cell| Some((cell.index(), tokens.of(puzzle.wanted(cell)?)?)));
        let named: Vec<_> = named.collect();
        let mut is_wanted = vec![false; tokens.tokens().len()];
        is_wanted[BLANK as usize] = true;
        for &(_, token) in &named {
            is_wanted[token] = true;
        }
        let (mut first_labels, mut count) = (Vec::new(), 0);
        let unwanted = is_wanted.iter().filter(|&&is_wanted| is_wanted).count() as u16;
        for is_wanted in is_wanted {
            first_labels.push(if is_wanted { count } else { unwanted });
            count += u16::from(is_wanted);
        }
        let mut demands = Self {
            wanted: named.into_iter().map(|(cell, token)| (cell, first_labels[token])).collect(),
            tokens,
            first_labels,
            tells_apart: false,
            goal: Vec::new(),
            kinds: (0..=unwanted).collect(),
            is_loose: puzzle.is_partial(),
        };
        demands.goal = demands.labels(puzzle.goal());
        demands
    }

    /// A label for each token, as tables need. The puzzle has one blank.
    #[cfg(feature = "tables")]
    pub(crate) fn by_token(puzzle: &Puzzle) -> Self {
        let mut demands = Self::by_kind(puzzle);
        let mut tokens: Vec<_> = demands.tokens.of_cells(puzzle.goal()).collect();
        sort_by_number(&mut tokens, |&token| token as u64);
        demands.kinds = tokens.iter().map(|&token| demands.first_labels[token]).collect();
        for (token, first) in demands.first_labels.iter_mut().enumerate() {
            *first = tokens.partition_point(|&other| other < token) as u16;
        }
        demands.tells_apart = true;
        demands.is_loose |= !puzzle.has_distinct_tokens();
        demands.goal = demands.labels(puzzle.goal());
        demands
    }

    /// The label on each cell of a position that has the goal's tokens.
    pub(crate) fn labels(&self, position: &Position) -> Vec<u16> {
        let mut next = self.first_labels.clone();
        let label = |token: usize| {
            let label = next[token];
            next[token] += u16::from(self.tells_apart);
            label
        };
        self.tokens.of_cells(position).map(label).collect()
    }

    pub(crate) fn goal(&self) -> &[u16] {
        &self.goal
    }

    /// The puzzle of reaching [`Demands::goal`], whose tokens are the labels, unless `puzzle` itself
    /// has just that goal.
    pub(crate) fn relabelled(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        if !self.is_loose {
            return None;
        }
        let goal =
            Position::new(self.goal.iter().map(|&label| Token::from(label)).collect::<Vec<_>>());
        Puzzle::new(puzzle.board().clone(), goal.ok()?).ok()
    }

    /// The cells on which the token with this label may end.
    pub(crate) fn ends_of(&self, label: usize) -> Vec<usize> {
        let Some(&kind) = self.kinds.get(label) else { return Vec::new() };
        let tokens = self.goal.iter().filter(|&&label| self.kinds[usize::from(label)] == kind);
        let wanting = self.wanted.iter().filter(|&&(_, wanted)| wanted == kind);
        let mut ends: Vec<_> = wanting.map(|&(cell, _)| cell).collect();
        if ends.len() < tokens.count() {
            let is_free = |cell: &usize| self.wanted.binary_search_by_key(cell, |at| at.0).is_err();
            ends.extend((0..self.goal.len()).filter(is_free));
        }
        ends
    }

    /// A closure whose type names no heuristic, so that blind strategies are compiled once for all.
    pub(crate) fn test<P: Packed>(&self) -> impl Fn(&P) -> bool + Sync {
        let (goal, is_loose) = (P::pack(&self.goal), self.is_loose);
        move |state| *state == goal || (is_loose && self.are_met(state))
    }

    #[inline(never)]
    fn are_met(&self, state: &impl Packed) -> bool {
        self.wanted.iter().all(|&(cell, kind)| self.kinds[state.label(cell)] == kind)
    }
}
