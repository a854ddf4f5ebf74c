//! Nested codes.
//!
//! Level `l` owns the values `2l - 1` and `2l`. Its *map* is a word of the reflected ternary code
//! over the digits that no higher level owns, with 1 and 2 for those values, and 0 for a digit left
//! free for the levels below. They run through their whole code at each map word, backwards if the
//! map holds an odd number of ones.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter::repeat_n;

use crate::natural::Natural;
use crate::walker::{Direction, Run, resize};
use crate::word::PerDigit;
use crate::{Change, Code};

fn power(radix: u32, digits: usize) -> Natural {
    Natural::product(repeat_n(radix, digits))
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
    fn new(level: u32, digits: usize) -> Self {
        let radix = 2 * level + 1;
        Self { radix, block: power(radix, digits), reflected: false }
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

pub(crate) fn rank(word: &[u32]) -> Natural {
    // A level that owns no digit is at its first map word, and adds nothing.
    let mut levels: PerDigit = word.iter().map(|value| value.div_ceil(2)).collect();
    levels.retain(|level| *level > 0);
    levels.sort_unstable();
    levels.dedup();
    levels.into_iter().fold(Natural::default(), |inner, level| {
        let values = word.iter().rev().filter(|&&value| value <= 2 * level);
        let mut map = Map::new(level, values.clone().count());
        let mut rank = Natural::default();
        for value in values {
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
    let mut free = word.len();
    let mut highest = code.radices().first().map_or(0, |radix| radix / 2);
    while rank > Natural::default() {
        let level = level_of(&rank, free, highest);
        let mut map = Map::new(level, free);
        for value in word.iter_mut().rev().filter(|value| **value == 0) {
            let digit = map.choose(|_, size| {
                let within = rank < *size;
                if !within {
                    rank -= size;
                }
                within
            });
            if digit > 0 {
                *value = 2 * level - 2 + digit;
                free -= 1;
            }
        }
        rank = map.orient(rank);
        highest = level - 1;
    }
    word
}

/// The lowest level whose code of `digits` digits reaches `rank`, which is not zero.
fn level_of(rank: &Natural, digits: usize, highest: u32) -> u32 {
    let (mut low, mut high) = (1, highest);
    while low < high {
        let middle = low.midpoint(high);
        if *rank < power(2 * middle + 1, digits) {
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
/// digit whose such pair is lowest; the other swaps 1↔2, 3↔4, … likewise, passing over zeros. Ties
/// go to the lower digit. Starting with the other kind walks backwards.
#[derive(Clone, Debug)]
pub(crate) struct Nest {
    /// Sorted by key. A step reaches the `k`-th slot only as a carry or as the end of an inner code
    /// of `k` digits, so scanning from the front takes constant amortised time.
    slots: Box<[Slot]>,
    /// Whether the next step is of the first kind.
    even: bool,
    /// Steps that `slots` have made, and no batch holds yet.
    run: Run,
}

impl Nest {
    pub(crate) fn new(word: &[u32], direction: Direction) -> Self {
        let mut slots: Box<[Slot]> =
            (0..).zip(word).map(|(digit, &value)| Slot { digit, value }).collect();
        slots.sort_unstable_by_key(|slot| slot.key());
        let even_rank = word.iter().fold(0, |sum, value| sum ^ value) % 2 == 0;
        Self { slots, even: even_rank == (direction == Direction::Forward), run: Run::default() }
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
        let (level, first) = self.slots[0].key();
        let top = 2 * level;
        let past_top = self.slots.iter().position(|slot| slot.value != top);
        if let Some(at) = past_top.filter(|&at| self.slots[at].value < top) {
            return self.resorted(at, self.slots[at].value ^ 1);
        }
        // The lowest level is finished. Its first digit rises, unless a lower one falls to join it.
        let falling = (past_top.unwrap_or(self.slots.len())..self.slots.len())
            .take_while(|&at| self.slots[at].key() < (level + 1, first))
            .find(|&at| self.slots[at].value == top + 1);
        match falling {
            Some(at) => self.resorted(at, top),
            None => self.resorted(0, top + 1),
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

    /// Sets a value that may belong to another level.
    #[inline]
    fn resorted(&mut self, at: usize, to: u32) -> Change {
        let change = self.set(at, to);
        if to > change.from.max(1) {
            let key = self.slots[at].key();
            let passed = self.slots[at + 1..].iter().take_while(|slot| slot.key() < key).count();
            self.slots[at..=at + passed].rotate_left(1);
        } else if to > 1 {
            // A falling digit is lower than all those of its new level.
            self.slots[..=at].rotate_right(1);
        }
        change
    }
}
