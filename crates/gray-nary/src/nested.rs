//! Nested codes.
//!
//! Level `l` owns the values `2l - 1` and `2l`. Its *map* is a word of the reflected ternary code
//! over the digits whose radices have those values and that no higher level owns, with 1 and 2 for
//! the values, and 0 for a digit left free. The free digits, with those of smaller radices, run
//! through their whole code at each map word, backwards if the map holds an odd number of ones.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::natural::Natural;
use crate::walker::{Direction, Run, resize};
use crate::word::PerDigit;
use crate::{Change, Code};

/// The words of some digits in which none is above `level`.
fn words_up_to(level: u32, radices: impl Iterator<Item = u32>) -> Natural {
    Natural::product(radices.map(|radix| radix.min(2 * level + 1)))
}

/// Reads or writes one level's map, from its most significant digit down.
struct Map {
    radix: u32,
    /// The ranks that share the map digits chosen so far.
    block: Natural,
    /// Whether those digits hold an odd number of ones.
    reflected: bool,
}

impl Map {
    /// `radices` are those of all the digits that no higher level owns.
    fn new(level: u32, radices: impl Iterator<Item = u32>) -> Self {
        Self { radix: 2 * level + 1, block: words_up_to(level, radices), reflected: false }
    }

    /// Chooses the next map digit. `is_within` sees each in the code's order, with its number of
    /// ranks, until it accepts one; the last needs no asking.
    fn choose(&mut self, mut is_within: impl FnMut(u32, &Natural) -> bool) -> u32 {
        self.block.div_rem(self.radix);
        let mut free = self.block.clone();
        free.mul_add(self.radix - 2, 0);
        let [first, last] = if self.reflected { [2, 0] } else { [0, 2] };
        let size = |digit| if digit == 0 { &free } else { &self.block };
        let digit = [first, 1].into_iter().find(|&d| is_within(d, size(d))).unwrap_or(last);
        match digit {
            0 => self.block = free,
            1 => self.reflected = !self.reflected,
            _ => {}
        }
        digit
    }

    /// Turns a rank in the inner code into its offset in the finished map word's block, or back.
    fn orient(&self, rank: Natural) -> Natural {
        if !self.reflected {
            return rank;
        }
        let mut mirrored = self.block.minus(1);
        mirrored -= &rank;
        mirrored
    }
}

pub(crate) fn rank(code: &Code, word: &[u32]) -> Natural {
    // A level that owns no digit is at its first map word, and adds nothing.
    let mut levels: PerDigit = word.iter().map(|value| value.div_ceil(2)).collect();
    levels.retain(|level| *level > 0);
    levels.sort_unstable();
    levels.dedup();
    levels.into_iter().fold(Natural::default(), |inner, level| {
        let free = word.iter().zip(code.radices()).rev().filter(|&(&value, _)| value <= 2 * level);
        let mut map = Map::new(level, free.clone().map(|(_, &radix)| radix));
        let mut rank = Natural::default();
        for (value, _) in free.filter(|&(_, &radix)| radix > 2 * level) {
            let wanted = value.saturating_sub(2 * level - 2);
            map.choose(|digit, size| {
                if digit != wanted {
                    rank += size;
                }
                digit == wanted
            });
        }
        rank += &map.orient(inner);
        rank
    })
}

pub(crate) fn unrank(code: &Code, mut rank: Natural) -> PerDigit {
    let mut word = PerDigit::from_elem(0, code.digits());
    let mut highest = code.radices().iter().max().map_or(0, |radix| radix / 2);
    while rank > Natural::default() {
        let free = word.iter().zip(code.radices()).filter(|&(&value, _)| value == 0);
        let free = free.map(|(_, &radix)| radix);
        let level = level_of(&rank, &free, highest);
        let mut map = Map::new(level, free);
        let digits = word.iter_mut().zip(code.radices()).rev();
        for (value, _) in digits.filter(|(value, radix)| **value == 0 && **radix > 2 * level) {
            let digit = map.choose(|_, size| {
                let within = rank < *size;
                if !within {
                    rank -= size;
                }
                within
            });
            if digit > 0 {
                *value = 2 * level - 2 + digit;
            }
        }
        rank = map.orient(rank);
        highest = level - 1;
    }
    word
}

/// The lowest level whose code of these digits reaches `rank`, which is not zero.
fn level_of(rank: &Natural, radices: &(impl Iterator<Item = u32> + Clone), highest: u32) -> u32 {
    let (mut low, mut high) = (1, highest);
    while low < high {
        let middle = low.midpoint(high);
        if *rank < words_up_to(middle, radices.clone()) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    digit: u32,
    value: u32,
}

impl Slot {
    /// The slot's level, with zeros at level 1, then its digit.
    fn key(self) -> (u32, u32) {
        (self.value.div_ceil(2).max(1), self.digit)
    }
}

/// Steps through a nested code.
///
/// Unrolling the levels leaves two kinds of step, which alternate. One swaps 0↔1, 2↔3, … in the
/// digit whose such pair is lowest, passing over digits at their greatest value; the other swaps
/// 1↔2, 3↔4, … likewise, passing over zeros. Ties go to the lower digit. Starting with the other
/// kind walks backwards.
#[derive(Clone, Debug)]
pub(crate) struct Nest {
    /// The digits that can change, sorted by key. A step reaches the `k`-th slot only as a carry or
    /// as the end of an inner code of `k` digits, so scanning from the front takes constant
    /// amortised time.
    slots: Box<[Slot]>,
    radices: Box<[u32]>,
    /// Whether the next step is of the first kind.
    even: bool,
    /// Steps that `slots` have made, and no batch holds yet.
    run: Run,
}

impl Nest {
    pub(crate) fn new(code: &Code, word: &[u32], direction: Direction) -> Self {
        let radices: Box<[u32]> = code.radices().into();
        let slots = (0..).zip(word).map(|(digit, &value)| Slot { digit, value });
        let mut slots: Box<[Slot]> =
            slots.filter(|slot| radices[slot.digit as usize] > 1).collect();
        slots.sort_unstable_by_key(|slot| slot.key());
        let even_rank = word.iter().fold(0, |sum, value| sum ^ value) % 2 == 0;
        let even = even_rank == (direction == Direction::Forward);
        Self { slots, radices, even, run: Run::default() }
    }

    /// Makes a batch of the next `length` steps, which must exist.
    pub(crate) fn refill(&mut self, batch: &mut Vec<Change>, length: usize) {
        resize(batch, length);
        self.run = self.run.fill(batch, || self.advance());
    }

    /// Takes one step, which must exist, and then the run of the innermost digit.
    #[inline(always)]
    fn advance(&mut self) -> (Change, Run) {
        let change = if self.even { self.even_step() } else { self.odd_step() };
        self.even = !self.even;

        let Slot { digit, value } = &mut self.slots[0];
        let from = *value;
        let (start, delta) = if self.even { (0, 1) } else { (2, u32::MAX) };
        if from == start {
            *value = 2 - start;
        }
        (change, Run { digit: *digit, from, to: *value, delta })
    }

    #[inline]
    fn even_step(&mut self) -> Change {
        let top = 2 * self.slots[0].key().0;
        let past_top = self.slots.iter().position(|slot| slot.value != top);
        match past_top.filter(|&at| self.slots[at].value < top) {
            Some(at) if top == 2 => self.set(at, self.slots[at].value ^ 1),
            Some(at) => self.fall(at),
            None => self.leave_level(past_top.unwrap_or(self.slots.len())),
        }
    }

    /// The lowest level is finished, and its slots end at `past_top`. The first digit that can rise
    /// does, unless a lower one falls to join it.
    fn leave_level(&mut self, past_top: usize) -> Change {
        let can_swap = |slot: &Slot| slot.value + 1 < self.radices[slot.digit as usize];
        let first = self.slots.iter().position(can_swap).expect("the step exists");
        let Slot { digit, value } = self.slots[first];
        // An odd value is in a lower pair than an even one of its level, and ties with those below.
        let mut rivals = (past_top.max(first)..self.slots.len())
            .take_while(|&at| self.slots[at].key() < (value / 2 + 1, digit));
        match rivals.find(|&at| self.slots[at].value % 2 == 1) {
            Some(at) => self.fall(at),
            None if value % 2 == 1 => self.fall(first),
            None => self.rise(first),
        }
    }

    #[inline]
    fn odd_step(&mut self) -> Change {
        let at = self.slots.iter().take_while(|slot| slot.value == 0).count();
        self.set(at, ((self.slots[at].value - 1) ^ 1) + 1)
    }

    #[inline]
    fn set(&mut self, at: usize, to: u32) -> Change {
        let slot = &mut self.slots[at];
        Change { digit: slot.digit as usize, from: core::mem::replace(&mut slot.value, to), to }
    }

    /// Takes a digit up to the next level.
    #[inline]
    fn rise(&mut self, mut at: usize) -> Change {
        let change = self.set(at, self.slots[at].value + 1);
        let key = self.slots[at].key();
        while self.slots.get(at + 1).is_some_and(|next| next.key() < key) {
            self.slots.swap(at, at + 1);
            at += 1;
        }
        change
    }

    /// Takes a digit down to the level before.
    #[inline]
    fn fall(&mut self, mut at: usize) -> Change {
        let change = self.set(at, self.slots[at].value - 1);
        let key = self.slots[at].key();
        while at > 0 && self.slots[at - 1].key() > key {
            self.slots.swap(at - 1, at);
            at -= 1;
        }
        change
    }
}
