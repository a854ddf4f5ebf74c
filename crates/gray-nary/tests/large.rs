//! Codes that are too long to list.

mod common;

use common::{KINDS, check, difference};
use gray_nary::{Code, Error, Kind};

#[test]
fn a_length_that_does_not_fit_is_an_error() {
    let code = |digits| Code::uniform(Kind::Reflected, 2, digits).unwrap();
    assert_eq!(code(63).length(), Ok(1_u64 << 63));
    assert_eq!(code(64).length::<u64>(), Err(Error::Overflow));
    assert_eq!(code(64).length(), Ok(1_u128 << 64));
    assert_eq!(code(128).length::<u128>(), Err(Error::Overflow));

    let last = code(128).words().last().unwrap();
    assert_eq!(code(128).rank(&last), Ok(u128::MAX));
    assert_eq!(code(128).rank::<u64>(&last), Err(Error::Overflow));
}

#[test]
fn binary_words_are_the_rank_xor_its_half() {
    fn property(rank: u128) {
        let code = Code::uniform(Kind::Reflected, 2, 128).unwrap();
        let word = code.unrank(rank).unwrap();
        assert_eq!(word.to_string(), format!("{:0128b}", rank ^ rank >> 1));
        assert_eq!(code.rank(&word), Ok(rank));
    }
    check(property as fn(_));
}

#[test]
fn size_hints_stay_true_past_a_machine_word() {
    let code = Code::uniform(Kind::Modular, 2, 65).unwrap();
    let mut words = code.words();
    assert_eq!(words.size_hint(), (usize::MAX, None));
    words.next();
    words.next_back();
    assert_eq!(words.nth(usize::MAX), code.unrank(1_u128 << 64).ok());
    assert_eq!(words.size_hint(), (usize::MAX - 1, Some(usize::MAX - 1)));
    assert_eq!(words.next_back(), code.unrank((1_u128 << 65) - 2).ok());
    assert_eq!(words.nth_back(usize::MAX), None);
}

#[test]
fn stepping_agrees_with_ranking_from_any_word() {
    fn property(seeds: Vec<u32>, choice: (usize, usize)) {
        // Half of the codes have one radix.
        let radix = |at| [3, 5, 7, 9, 21, u32::MAX][(choice.0 % 6 + at * (choice.1 % 2)) % 6];
        let code = Code::new(KINDS[choice.1 % 3], (0..seeds.len()).map(radix)).unwrap();
        let start: Vec<u32> =
            seeds.into_iter().zip(code.radices()).map(|(seed, r)| seed % r).collect();

        let ahead: Vec<_> = code.words_from(&start).unwrap().take(40).collect();
        assert_eq!(*ahead[0], start);
        for (pair, change) in ahead.windows(2).zip(code.words_from(&start).unwrap().changes()) {
            assert_eq!(difference(&pair[0], &pair[1]), change);
        }
        let end = ahead.last().unwrap();
        assert!(
            code.words_through(end)
                .unwrap()
                .rev()
                .take(ahead.len())
                .eq(ahead.iter().rev().cloned())
        );

        let stepped =
            code.words_from(&start).unwrap().take(1001).enumerate().find(|&(at, _)| at == 1000);
        assert_eq!(code.words_from(&start).unwrap().nth(1000), stepped.map(|(_, word)| word));
    }
    check(property as fn(_, _));
}

#[test]
fn long_words_are_changed_in_place_unless_kept() {
    let mut words = Code::uniform(Kind::Nested, 5, 200).unwrap().words();
    let place = words.next().unwrap().as_ptr();
    assert!(words.by_ref().take(1000).all(|word| word.as_ptr() == place));
    let (kept, next) = (words.next().unwrap(), words.next().unwrap());
    assert_ne!(kept, next);
}

#[cfg(feature = "bigint")]
#[test]
fn big_ranks_invert_unranks() {
    use num_bigint::BigUint;

    fn property(limbs: Vec<u32>, choice: usize) {
        let code = Code::uniform(KINDS[choice % 3], 7, 200).unwrap();
        let length = BigUint::from(7_u8).pow(200);
        assert_eq!(code.length().as_ref(), Ok(&length));
        let rank = BigUint::new(limbs) % length;
        let word = code.unrank(rank.clone()).unwrap();
        assert_eq!(code.rank(&word).as_ref(), Ok(&rank));
        assert_eq!(code.successor(&word).unwrap(), code.words_in(rank..).unwrap().nth(1));
    }
    check(property as fn(_, _));
}
