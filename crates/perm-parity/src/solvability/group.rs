//! The groups by which moves can permute the tokens of one orbit.

use std::array;
use std::sync::LazyLock;

use super::blocks::{Block, Shape, theta_layout};
use super::count::Product;
use super::random::Random;
use crate::permutation::{Parity, Permutation};
use crate::{Board, Token};

/// The permutations of an orbit's seats that moves can bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Trivial,
    Rotations,
    /// The group of theta0, with the seat whose token stands on each cell of the hexagon once the
    /// blank is in the centre.
    Theta([u8; 6]),
    Even,
    Symmetric,
}

/// What the blank does to the hexagon by going from the centre round either half, over and over.
static THETA: LazyLock<Vec<[u8; 6]>> = LazyLock::new(|| {
    let mut group = vec![[0, 1, 2, 3, 4, 5]];
    let mut done = 0;
    while let Some(&element) = group.get(done) {
        for half in [[1, 2, 3, 0, 4, 5], [3, 1, 2, 4, 5, 0]] {
            let product = half.map(|at: usize| element[at]);
            if !group.contains(&product) {
                group.push(product);
            }
        }
        done += 1;
    }
    group
});

impl Group {
    /// The group of a block's own cells under one blank, which stands on its head.
    pub(super) fn of_block(board: &Board, block: Block<'_>) -> Self {
        match block.shape {
            Shape::Bridge => Self::Trivial,
            Shape::Cycle => Self::Rotations,
            Shape::Bipartite => Self::Even,
            Shape::NonBipartite => Self::Symmetric,
            Shape::Theta0 => {
                let layout = theta_layout(board, block.head, block.cells).expect("it is theta0");
                let mut seats = layout.map(|cell| block.cells.iter().position(|&own| own == cell));
                // The blank goes back along the hexagon to its first cell, then to the centre.
                if let Some(blank) = seats[..6].iter().position(Option::is_none) {
                    seats[..=blank].rotate_right(1);
                    seats.swap(0, 6);
                }
                Self::Theta(array::from_fn(|at| seats[at].expect("the blank has left") as u8))
            }
        }
    }

    /// A permutation of the group that turns `start` into `goal`, as the seat to which each token
    /// goes. Identical tokens keep their order where the group lets them.
    pub(crate) fn carry(self, start: &[Token], goal: &[Token]) -> Option<Vec<u32>> {
        let len = start.len() as u32;
        match self {
            Self::Trivial => (start == goal).then(|| (0..len).collect()),
            Self::Rotations => {
                let shift = shifts(start, goal).next()? as u32;
                Some((0..len).map(|seat| (seat + shift) % len).collect())
            }
            Self::Theta(frame) => theta(frame)
                .find(|to| start.iter().zip(to).all(|(&token, &seat)| goal[seat as usize] == token))
                .map(Vec::from),
            Self::Even | Self::Symmetric => {
                let (ours, theirs) = (by_token(start), by_token(goal));
                let mut to = vec![0; start.len()];
                for (&(token, seat), &(wanted, target)) in ours.iter().zip(&theirs) {
                    if token != wanted {
                        return None;
                    }
                    to[seat as usize] = target;
                }
                if self == Self::Even && is_odd(&to) {
                    let twins = ours.windows(2).find(|pair| pair[0].0 == pair[1].0)?;
                    to.swap(twins[0].1 as usize, twins[1].1 as usize);
                }
                Some(to)
            }
        }
    }

    /// An order of `start` that the group makes, with the `wanted` tokens on their seats. `filled`
    /// is some order of `start` that has them there.
    pub(super) fn meet(
        self,
        start: &[Token],
        wanted: &[Option<Token>],
        mut filled: Vec<Token>,
    ) -> Option<Vec<Token>> {
        if self == Self::Symmetric || self.carry(start, &filled).is_some() {
            return Some(filled);
        }
        let (len, mut free) =
            (start.len(), (0..start.len()).filter(|&seat| wanted[seat].is_none()));
        let named: Vec<_> = (0..len).filter_map(|seat| Some((seat, wanted[seat]?))).collect();
        let meets =
            |token: &dyn Fn(usize) -> Token| named.iter().all(|&(seat, t)| token(seat) == t);
        match self {
            // The tokens are distinct, or either parity would have done.
            Self::Even => filled.swap(free.next()?, free.next()?),
            Self::Rotations => {
                filled = start.to_vec();
                filled
                    .rotate_left((0..len).find(|turn| meets(&|seat| start[(seat + turn) % len]))?);
            }
            Self::Theta(frame) => {
                let mut orders = theta(frame).map(|from| from.map(|seat| start[seat as usize]));
                filled = orders.find(|order| meets(&|seat| order[seat]))?.into();
            }
            Self::Trivial | Self::Symmetric => return None,
        }
        Some(filled)
    }

    /// Applies a uniformly random permutation of the group.
    pub(super) fn shuffle(self, tokens: &mut [Token], random: &mut Random) {
        match self {
            Self::Trivial => {}
            Self::Rotations => tokens.rotate_left(random.below(tokens.len())),
            Self::Theta(frame) => {
                let from = theta(frame).nth(random.below(THETA.len())).expect("in range");
                let shuffled = from.map(|seat| tokens[seat as usize]);
                tokens.copy_from_slice(&shuffled);
            }
            Self::Symmetric => random.shuffle(tokens),
            // Fisher and Yates, with the last swap dictated by the parity.
            Self::Even => {
                let mut odd = false;
                for last in (2..tokens.len()).rev() {
                    let other = random.below(last + 1);
                    tokens.swap(last, other);
                    odd ^= other != last;
                }
                tokens.swap(0, usize::from(odd));
            }
        }
    }

    /// Multiplies `product` by the number of different arrangements that the group makes.
    pub(super) fn count(self, tokens: &[Token], product: &mut Product) {
        match self {
            Self::Trivial => {}
            Self::Rotations => product.times(shifts(tokens, tokens).nth(1).unwrap_or(tokens.len())),
            Self::Theta(frame) => {
                let mut images: Vec<_> =
                    theta(frame).map(|from| from.map(|seat| tokens[seat as usize])).collect();
                images.sort_unstable();
                images.dedup();
                product.times(images.len());
            }
            Self::Even | Self::Symmetric => {
                let sorted = by_token(tokens);
                let repeats = || sorted.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len);
                // An even permutation can hide its last swap between two identical tokens.
                let halved = self == Self::Even && repeats().all(|count| count == 1);
                product.times_multinomial(tokens.len(), repeats().chain(halved.then_some(2)));
            }
        }
    }
}

/// The group of theta0 as permutations of the seats.
fn theta(frame: [u8; 6]) -> impl Iterator<Item = [u32; 6]> {
    THETA.iter().map(move |element| {
        let mut seats = [0; 6];
        for (&seat, &image) in frame.iter().zip(element) {
            seats[usize::from(seat)] = u32::from(frame[usize::from(image)]);
        }
        seats
    })
}

/// The tokens with their seats, sorted.
pub(crate) fn by_token(tokens: &[Token]) -> Vec<(Token, u32)> {
    let mut pairs: Vec<_> = tokens.iter().copied().zip(0..).collect();
    pairs.sort_unstable();
    pairs
}

/// Every rotation to the right that turns `start` into `goal`, ascending, by Knuth, Morris and
/// Pratt. The two have the same length, which is not zero.
pub(crate) fn shifts(start: &[Token], goal: &[Token]) -> impl Iterator<Item = usize> {
    let extend = move |borders: &[u32], mut matched: usize, token| {
        while matched > 0 && start.get(matched) != Some(&token) {
            matched = borders[matched - 1] as usize;
        }
        matched + usize::from(start[matched] == token)
    };
    let mut borders = vec![0; start.len()];
    for at in 1..start.len() {
        borders[at] = extend(&borders, borders[at - 1] as usize, start[at]) as u32;
    }
    let mut matched = 0;
    goal.iter().chain(&goal[..goal.len() - 1]).enumerate().filter_map(move |(at, &token)| {
        matched = extend(&borders, matched, token);
        (matched == start.len()).then(|| at + 1 - matched)
    })
}

pub(crate) fn is_odd(images: &[u32]) -> bool {
    Permutation::new(images).expect("each seat is taken once").parity() == Parity::Odd
}
