//! Reflected and modular codes. Both change the highest digit that an ordinary counter would, and
//! differ only in the value that they show for it.

use alloc::boxed::Box;

use crate::natural::Natural;
use crate::walker::{Direction, Run};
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
#[derive(Clone, Debug)]
pub(crate) struct Odometer {
    /// Digits of radix 1 are left out, so that each wheel at least halves the carries.
    wheels: Box<[Wheel]>,
    reflects: bool,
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
        Self { wheels: wheels.collect(), reflects }
    }

    /// Takes one step, which must exist, and then the run of the fastest wheel.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> (Change, Run) {
        let mut at = 0;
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
        let change = Change { digit: wheel.digit as usize, from, to: wheel.value };

        let fastest = &mut self.wheels[0];
        let steps = if self.reflects { fastest.left } else { fastest.left.min(fastest.room()) };
        let from = fastest.value;
        fastest.value = from.wrapping_add(fastest.delta.wrapping_mul(steps));
        fastest.left -= steps;
        (change, Run { digit: fastest.digit, from, to: fastest.value, delta: fastest.delta })
    }
}
