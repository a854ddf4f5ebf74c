//! Permutations against their definitions.

use num_bigint::BigUint;
use perm_parity::permutation::{Base, Error};
use perm_parity::{Parity, Permutation, inversions};
use quickcheck::{Gen, QuickCheck, Testable};

fn holds(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(300, 1)).quickcheck(property);
}

fn sorting(keys: &[u16]) -> Permutation {
    let mut images: Vec<u32> = (0..keys.len() as u32).collect();
    images.sort_by_key(|&at| keys[at as usize]);
    Permutation::new(images).unwrap()
}

fn pairs_out_of_order<T: Ord>(values: &[T]) -> u64 {
    (0..values.len()).flat_map(|j| (0..j).filter(move |&i| values[i] > values[j])).count() as u64
}

fn read(text: &str) -> Permutation {
    text.parse().unwrap()
}

#[test]
fn inversions_and_parity_match_the_definition() {
    holds(
        (|values| {
            assert_eq!(inversions(&values), pairs_out_of_order(&values));
            let p = sorting(&values);
            assert_eq!(p.inversions(), pairs_out_of_order(p.images()));
            assert_eq!(p.parity(), Parity::of(p.inversions()));
        }) as fn(Vec<u16>),
    );
}

#[test]
fn products_act_from_the_left() {
    holds(
        (|keys| {
            let p = sorting(&keys);
            let q = sorting(&keys.iter().map(|key| key.reverse_bits()).collect::<Vec<_>>());
            assert_eq!((&p * &q).apply(&keys), q.apply(&p.apply(&keys).unwrap()));
            assert_eq!((&p * &q).parity(), p.parity() + q.parity());
            assert_eq!(Ok(&p * &p.inverse()), Permutation::identity(p.len()));
            let mut moved = keys.clone();
            p.apply_in_place(&mut moved).unwrap();
            assert!((0..p.len()).all(|at| moved[p.image(at)] == keys[at]));
            assert_eq!(p.apply(&keys), Ok(moved));
        }) as fn(Vec<u16>),
    );
    assert_eq!(read("(1 2)(2 3)"), &read("(1 2)") * &read("(2,3)"));
    assert_eq!(read("(1 2)(2 3)").cycles().to_string(), "(1 3 2)");
}

#[test]
fn ranks_cycles_and_text_round_trip() {
    holds(
        (|keys| {
            let p = sorting(&keys);
            assert_eq!(Permutation::unrank(p.len(), p.rank()).unwrap(), p);
            let cycles = p.cycles();
            assert_eq!(
                Permutation::from_cycles(p.len(), &cycles.iter().collect::<Vec<_>>()).unwrap(),
                p
            );
            assert_eq!(read(&cycles.to_string()).cycles(), cycles);
            assert_eq!(read(&p.to_string()), p);
            assert_eq!(read(&p.display(Base::Zero).to_string()), p);
        }) as fn(Vec<u16>),
    );
}

#[test]
fn ranks_are_lexicographic_and_orders_are_least() {
    let all: Vec<_> = (0..720_u32).map(|rank| Permutation::unrank(6, rank).unwrap()).collect();
    assert!(all.is_sorted_by(|a, b| a.images() < b.images()));
    assert_eq!(Permutation::unrank(6, 720_u32), Err(Error::RankTooLarge(6)));
    for p in &all {
        let powers = std::iter::successors(Some(p.clone()), |power| Some(power * p));
        assert_eq!(p.order(), (1 + powers.take_while(|power| *power != all[0]).count()).into());
    }
}

#[test]
fn all_small_permutations_read_back_from_their_cycles() {
    for p in (0..24_u32).map(|rank| Permutation::unrank(4, rank).unwrap()) {
        assert_eq!(read(&p.cycles().to_string()).cycles(), p.cycles());
        assert_eq!(read(&p.cycles().display(Base::Zero).to_string()).parity(), p.parity());
    }
}

#[test]
fn large_orders_and_ranks_are_exact() {
    let primes: Vec<u32> = (2..200).filter(|&n| (2..n).all(|d| n % d != 0)).collect();
    let mut points = 0..;
    let cycles: Vec<Vec<u32>> =
        primes.iter().map(|&prime| points.by_ref().take(prime as usize).collect()).collect();
    assert_eq!(Permutation::from_cycles(5000, &cycles).unwrap().order(), primes.iter().product());
    let reversal = Permutation::new((0..100).rev().collect::<Vec<_>>()).unwrap();
    assert_eq!(reversal.rank() + 1_u8, (1..=100_u8).product::<BigUint>());
}

#[test]
fn reads_every_notation_and_names_each_fault() {
    for text in ["42153", "4 2 1 5 3\r\n", "[3,1,0,4,2]", "(1,4,5,3)", "(0 3 4 2)", "(1453)"] {
        assert_eq!(read(text).images(), [3, 1, 0, 4, 2], "{text}");
    }
    for (text, fault) in [
        ("1 2 2", "2 is repeated"),
        ("1 2 4", "3 numbers that count from 1 cannot include 4"),
        ("(1 2 1)", "1 is repeated"),
        ("(1 2)(3", "`(3` is not a cycle"),
        ("1 -2", "`-2` is not a point's number"),
        ("(1,4000000000)", "at most"),
        ("(2,1,3)", "write (2 1 3) or [2,1,3]"),
        (" ", "no permutation"),
    ] {
        let error = text.parse::<Permutation>().unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
}

#[test]
fn a_short_text_cannot_ask_for_more_points_than_the_limit() {
    assert_eq!("(26, 31e2)".parse::<Permutation>().unwrap().images().len(), 3100);
    for text in ["(26, 31e7)", "(26, 31e60)"] {
        assert!(text.parse::<Permutation>().is_err(), "{text}");
    }
}
