//! The codes built straight from their definitions, and seeded random cases.
#![allow(dead_code, reason = "each test file uses a part")]

use gray_nary::{Change, Code, Kind};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub(crate) const KINDS: [Kind; 3] = [Kind::Reflected, Kind::Modular, Kind::Nested];

pub(crate) fn check(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(30, 1)).tests(200).quickcheck(property);
}

/// A code of at most a few thousand words.
#[derive(Clone, Debug)]
pub(crate) struct Small(pub(crate) Code);

impl Arbitrary for Small {
    fn arbitrary(g: &mut Gen) -> Self {
        let kind = *g.choose(&KINDS).unwrap();
        let odd = *g.choose(&[1, 3, 5, 5, 7, 7, 9, 13, 41]).unwrap();
        let is_mixed = bool::arbitrary(g);
        let digits = usize::arbitrary(g) % 8;
        let mut length = 1;
        let radices = (0..digits)
            .map(|_| {
                if kind == Kind::Nested && is_mixed {
                    *g.choose(&[1, 3, 3, 5, 5, 7, 9, 15]).unwrap()
                } else if kind == Kind::Nested {
                    odd
                } else {
                    *g.choose(&[1, 2, 2, 3, 4, 5, 6, 11]).unwrap()
                }
            })
            .take_while(|radix| {
                length *= radix;
                length < 4000
            });
        Self(Code::new(kind, radices).unwrap())
    }
}

pub(crate) fn naive(code: &Code) -> Vec<Vec<u32>> {
    match code.kind() {
        Kind::Reflected => reflected(code.radices()),
        Kind::Modular => modular(code.radices()),
        _ => nested(code.radices()),
    }
}

pub(crate) fn difference(before: &[u32], after: &[u32]) -> Change {
    let changed: Vec<_> = (0..before.len()).filter(|&at| before[at] != after[at]).collect();
    let [digit] = changed[..] else { panic!("{before:?} and {after:?} are not neighbours") };
    Change { digit, from: before[digit], to: after[digit] }
}

fn reflected(radices: &[u32]) -> Vec<Vec<u32>> {
    let Some((&leading, rest)) = radices.split_last() else { return vec![vec![]] };
    let mut shorter = reflected(rest);
    let mut words = Vec::new();
    for value in 0..leading {
        words.extend(shorter.iter().map(|word| [word.as_slice(), &[value]].concat()));
        shorter.reverse();
    }
    words
}

fn modular(radices: &[u32]) -> Vec<Vec<u32>> {
    let mut counter = vec![0; radices.len()];
    let mut words = vec![counter.clone()];
    while let Some(digit) = (0..radices.len()).find(|&at| counter[at] + 1 < radices[at]) {
        counter[..digit].fill(0);
        counter[digit] += 1;
        let mut word = words.last().unwrap().clone();
        word[digit] = (word[digit] + 1) % radices[digit];
        words.push(word);
    }
    words
}

fn nested(radices: &[u32]) -> Vec<Vec<u32>> {
    let greatest = radices.iter().copied().max().unwrap_or(1);
    if greatest == 1 {
        return vec![vec![0; radices.len()]];
    }
    // A digit of a smaller radix is always 0 in the map.
    let in_map: Vec<_> =
        radices.iter().map(|&radix| if radix == greatest { 3 } else { 1 }).collect();
    let mut words = Vec::new();
    for (k, map) in reflected(&in_map).into_iter().enumerate() {
        let free = map.iter().zip(radices).filter(|&(&digit, _)| digit == 0);
        let mut inner =
            nested(&free.map(|(_, &radix)| radix.min(greatest - 2)).collect::<Vec<_>>());
        if k % 2 == 1 {
            inner.reverse();
        }
        for filling in inner {
            let mut filling = filling.into_iter();
            let fill =
                |&digit| if digit == 0 { filling.next().unwrap() } else { greatest - 3 + digit };
            words.push(map.iter().map(fill).collect());
        }
    }
    words
}
