//! Reflected and modular codes. Both change the highest digit that an ordinary counter would, and
//! differ only in the value that they show for it.
//!
//! Let `c` be the counter's digit in some place, `r` its radix, and `q` the number that the higher
//! places spell. The reflected code shows `c` for even `q`, and otherwise `r - 1 - c`. The modular
//! code shows `(c - q) mod r`.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::natural::Natural;
use crate::walker::{Direction, MAX_BATCH, Run, resize};
use crate::word::PerDigit;
use crate::{Change, Code, Kind};

/// The digit shown for a counter's digit `count`, after `sweeps` whole sweeps of its range.
fn shown(kind: Kind, radix: u32, count: u32, sweeps: &Natural) -> u32 {
    match kind {
        Kind::Modular => add_modulo(count, radix - sweeps.modulo(radix), radix),
        _ if sweeps.is_odd() => radix - 1 - count,
        _ => count,
    }
}

fn add_modulo(a: u32, b: u32, radix: u32) -> u32 {
    ((u64::from(a) + u64::from(b)) % u64::from(radix)) as u32
}

pub(crate) fn rank(code: &Code, word: &[u32]) -> Natural {
    let mut sweeps = Natural::default();
    for (&value, &radix) in word.iter().zip(code.radices()).rev() {
        let count = match code.kind() {
            Kind::Modular => add_modulo(value, sweeps.modulo(radix), radix),
            // A reflection is its own inverse.
            kind => shown(kind, radix, value, &sweeps),
        };
        sweeps.mul_add(radix, count);
    }
    sweeps
}

pub(crate) fn unrank(code: &Code, mut rank: Natural) -> PerDigit {
    let digit = |&radix| shown(code.kind(), radix, rank.div_rem(radix), &rank);
    code.radices().iter().map(digit).collect()
}

/// A digit that can change.
#[derive(Clone, Debug)]
struct Wheel {
    digit: u32,
    value: u32,
    top: u32,
    /// 1 or, wrapping, -1.
    delta: u32,
    /// The steps left in this sweep.
    left: u32,
}

impl Wheel {
    /// The steps before the value would leave its range.
    fn room(&self) -> u32 {
        if self.delta == 1 { self.top - self.value } else { self.value }
    }
}

/// Steps through a reflected or a modular code.
///
/// The fastest few wheels form a *block*. A *sweep* is a carry into the slower wheels, and then
/// the block's whole code. After an even number of sweeps a reflected block is back where it began,
/// so one batch of them serves again and again, with only its carries made anew.
#[derive(Clone, Debug)]
pub(crate) struct Odometer {
    /// Digits of radix 1 are left out, so that each wheel at least halves the carries.
    wheels: Box<[Wheel]>,
    reflects: bool,
    /// Steps that `wheels` have made, and no batch holds yet.
    run: Run,
    /// The wheels of the block: none if the fastest is too large for a batch.
    block: usize,
    /// The steps of a sweep.
    sweep: usize,
    /// Whether the last batch can serve again. From then on the block's wheels stand still.
    repeats: bool,
    /// In a modular code, how else each such batch differs from the one before.
    shifts: Vec<Shift>,
}

/// A change whose values rise by `by`, modulo its radix, from batch to batch. With equal radices
/// only those of the block's slowest wheel do.
#[derive(Clone, Copy, Debug)]
struct Shift {
    at: u16,
    by: u16,
    radix: u16,
}

/// The number of wheels in the block, and the steps of its sweep.
fn block(wheels: &[Wheel]) -> (usize, usize) {
    let (mut block, mut sweep) = (0, 1);
    for wheel in wheels {
        if wheel.top as usize >= MAX_BATCH / 2 / sweep {
            break;
        }
        (block, sweep) = (block + 1, sweep * (wheel.top as usize + 1));
    }
    (block, sweep)
}

impl Odometer {
    pub(crate) fn new(code: &Code, mut rank: Natural, direction: Direction) -> Self {
        let reflects = code.kind() == Kind::Reflected;
        let backward = direction == Direction::Backward;
        let wheel = |(digit, &radix)| {
            let count = rank.div_rem(radix);
            let falling = backward != (reflects && rank.is_odd());
            Wheel {
                digit,
                value: shown(code.kind(), radix, count, &rank),
                top: radix - 1,
                delta: if falling { u32::MAX } else { 1 },
                left: if backward { count } else { radix - 1 - count },
            }
        };
        let wheels = (0..).zip(code.radices()).filter(|&(_, &radix)| radix > 1).map(wheel);
        let wheels: Box<[Wheel]> = wheels.collect();
        let (block, sweep) = block(&wheels);
        let shifts = Vec::with_capacity(if reflects { 0 } else { MAX_BATCH });
        Self { wheels, reflects, run: Run::default(), block, sweep, repeats: false, shifts }
    }

    /// Replaces the last batch with the next, of which at most `most` steps count. They must exist.
    pub(crate) fn refill(&mut self, batch: &mut Vec<Change>, most: usize) {
        if self.repeats {
            return self.repeat(batch, most);
        }
        if self.block == 0 && self.run.len() > 0 {
            resize(batch, most.min(self.run.len()));
            self.run = self.run.fill_within(batch);
            return;
        }
        let whole_sweeps = MAX_BATCH - MAX_BATCH % (2 * self.sweep);
        let length = match self.steps_to_carry() {
            _ if self.block == 0 => 1,
            0 => most.min(whole_sweeps),
            steps => most.min(steps),
        };
        resize(batch, length);
        self.run = self.run.fill(batch, || self.advance());
        self.repeats = length == whole_sweeps;
        if self.repeats && !self.reflects {
            self.find_shifts(batch);
        }
    }

    fn find_shifts(&mut self, batch: &[Change]) {
        for wheel in &self.wheels[..self.block] {
            let own = (0..).zip(batch).filter(|(_, change)| change.digit == wheel.digit as usize);
            let radix = wheel.top + 1;
            let first = own.clone().next().map_or(wheel.value, |(_, change)| change.from);
            let (by, radix) = (((wheel.value + radix - first) % radix) as u16, radix as u16);
            self.shifts.extend(own.filter(|_| by > 0).map(|(at, _)| Shift { at, by, radix }));
        }
    }

    /// The steps that are left of the present sweep.
    fn steps_to_carry(&self) -> usize {
        let wheels = self.wheels[..self.block].iter();
        let unmade = wheels.rfold(0, |steps, wheel| steps * (wheel.top + 1) + wheel.left);
        unmade as usize + self.run.len()
    }

    fn repeat(&mut self, batch: &mut [Change], most: usize) {
        for &Shift { at, by, radix } in &self.shifts {
            let shifted = |value: u32| {
                let sum = value + u32::from(by);
                sum.checked_sub(radix.into()).unwrap_or(sum)
            };
            let change = &mut batch[usize::from(at)];
            (change.from, change.to) = (shifted(change.from), shifted(change.to));
        }
        for carry in batch.iter_mut().take(most).step_by(self.sweep) {
            *carry = self.carry_into(self.block);
        }
    }

    /// Turns the first wheel from `at` on that has steps left, and renews those before it.
    #[inline(always)]
    fn carry_into(&mut self, mut at: usize) -> Change {
        while self.wheels[at].left == 0 {
            let wheel = &mut self.wheels[at];
            wheel.left = wheel.top;
            if self.reflects {
                wheel.delta = wheel.delta.wrapping_neg();
            }
            at += 1;
        }
        let wheel = &mut self.wheels[at];
        let from = wheel.value;
        let wraps = !self.reflects && wheel.room() == 0;
        wheel.value = if wraps { wheel.top - from } else { from.wrapping_add(wheel.delta) };
        wheel.left -= 1;
        Change { digit: wheel.digit as usize, from, to: wheel.value }
    }

    /// Takes one step, which must exist, and then the run of the fastest wheel.
    #[inline(always)]
    fn advance(&mut self) -> (Change, Run) {
        let change = self.carry_into(0);
        let fastest = &mut self.wheels[0];
        let steps = if self.reflects { fastest.left } else { fastest.left.min(fastest.room()) };
        let from = fastest.value;
        fastest.value = from.wrapping_add(fastest.delta.wrapping_mul(steps));
        fastest.left -= steps;
        (change, Run { digit: fastest.digit, from, to: fastest.value, delta: fastest.delta })
    }
}
