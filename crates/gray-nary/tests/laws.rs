//! The laws of codes and of iterators, on random small codes.

mod common;

use std::collections::HashSet;
use std::fmt::Debug;

use common::{Small, check, difference, naive};
use gray_nary::{Code, Kind, Word};

#[test]
fn every_word_comes_once_and_one_digit_changes() {
    fn property(Small(code): Small) {
        let words: Vec<Word> = code.words().collect();
        assert_eq!(words.len(), code.radices().iter().product::<u32>() as usize);
        assert_eq!(words.iter().collect::<HashSet<_>>().len(), code.length().unwrap());
        for pair in words.windows(2) {
            let change = difference(&pair[0], &pair[1]);
            match code.kind() {
                Kind::Modular => {
                    assert_eq!(change.to, (change.from + 1) % code.radices()[change.digit]);
                }
                _ => assert_eq!(change.from.abs_diff(change.to), 1),
            }
        }
    }
    check(property as fn(_));
}

#[test]
fn ranks_and_neighbours_follow_the_definitions() {
    fn property(Small(code): Small) {
        let words: Vec<Word> = naive(&code).into_iter().map(Word::from).collect();
        for (rank, word) in words.iter().enumerate() {
            assert_eq!(code.unrank(rank).as_ref(), Ok(word));
            assert_eq!(code.rank(word), Ok(rank));
            assert_eq!(code.successor(word).unwrap().as_ref(), words.get(rank + 1));
            assert_eq!(code.predecessor(word).unwrap().as_ref(), words[..rank].last());
        }
        assert!(code.unrank(words.len()).is_err());
    }
    check(property as fn(_));
}

/// Drives both iterators with the same calls, then drains them both ways.
fn assert_alike<T: PartialEq + Debug + Clone>(
    mut actual: impl DoubleEndedIterator<Item = T> + Clone,
    expected: &[T],
    calls: &[(u8, u8)],
) {
    let mut expected = expected.iter().cloned();
    assert!(actual.clone().eq(expected.clone()));
    for &(call, n) in calls {
        let n = usize::from(n);
        match call % 8 {
            0 => assert_eq!(actual.nth(n), expected.nth(n)),
            1 => assert_eq!(actual.nth_back(n), expected.nth_back(n)),
            2..5 => assert_eq!(actual.next(), expected.next()),
            _ => assert_eq!(actual.next_back(), expected.next_back()),
        }
        assert_eq!(actual.size_hint(), expected.size_hint());
        assert_eq!(actual.clone().count(), expected.len());
        assert_eq!(actual.clone().last(), expected.clone().next_back());
    }
    assert!(actual.clone().eq(expected.clone()));
    let mut folded = expected.clone();
    actual.clone().for_each(|item| assert_eq!(Some(item), folded.next()));
    assert_eq!(folded.next(), None);
    assert!(actual.rev().eq(expected.rev()));
}

#[test]
fn iterators_act_like_slices_of_the_definitions() {
    #[expect(clippy::needless_pass_by_value, reason = "quickcheck passes values")]
    fn property(Small(code): Small, cuts: (usize, usize), calls: Vec<(u8, u8)>) {
        let all: Vec<Word> = naive(&code).into_iter().map(Word::from).collect();
        let (a, b) = (cuts.0 % all.len(), cuts.1 % (all.len() + 1));
        for (words, expected) in [
            (code.words(), &all[..]),
            (code.words_in(a..b).unwrap(), all.get(a..b).unwrap_or_default()),
            (code.words_from(&all[a]).unwrap(), &all[a..]),
            (code.words_through(&all[a]).unwrap(), &all[..=a]),
        ] {
            let changes: Vec<_> = expected.windows(2).map(|w| difference(&w[0], &w[1])).collect();
            assert_alike(words.clone().changes(), &changes, &calls);
            assert_alike(words, expected, &calls);
        }
    }
    check(property as fn(_, _, _));
}

/// A batch serves again only after some thousands of steps.
#[test]
fn long_walks_follow_the_definitions_wherever_their_ends_meet() {
    let radices = ["5,5,5,5,5,5", "3,7,6,1,5,4,3,2", "17,23,23", "9,512,2", "3,513,4", "20,513"];
    let codes =
        radices.iter().flat_map(|all| ["reflected", "modular"].map(|k| format!("{k} {all}")));
    for code in codes
        .chain(["5,5,5,5,5,5", "5,9,3,7,1,9", "11,3,7,11,5"].map(|all| format!("nested {all}")))
    {
        let code: Code = code.parse().unwrap();
        let words: Vec<Word> = naive(&code).into_iter().map(Word::from).collect();
        assert!(code.words().eq(words.iter().cloned()), "{code}");
        assert!(code.words().rev().eq(words.iter().rev().cloned()), "{code}");
        let all: Vec<_> = words.windows(2).map(|pair| difference(&pair[0], &pair[1])).collect();
        for (first, from_the_back) in [(0, 0), (37, 3500), (600, all.len() - 700)] {
            let mut changes = code.words_in(first..).unwrap().changes();
            let (front, back) = all[first..].split_at(all.len() - first - from_the_back);
            assert!(changes.by_ref().rev().take(back.len()).eq(back.iter().rev().copied()));
            assert_alike(changes, front, &[(2, 0), (5, 0), (0, 200), (2, 0), (1, 200)]);
        }
    }
}

#[test]
fn every_small_nested_code_follows_its_definition() {
    for choice in 0..5_u32.pow(4) {
        let radices = [1, 5, 25, 125].map(|place| 2 * (choice / place % 5) + 1);
        let code = Code::new(Kind::Nested, radices).unwrap();
        let words = naive(&code);
        assert!(code.words().map(Vec::from).eq(words.iter().cloned()), "{code}");
        assert!(code.words().rev().map(Vec::from).eq(words.into_iter().rev()), "{code}");
    }
}

#[test]
fn text_round_trips() {
    fn property(Small(code): Small) {
        assert_eq!(code.to_string().parse().as_ref(), Ok(&code));
        for word in code.words().step_by(7) {
            assert_eq!(code.parse_word(&word.to_string()), Ok(word));
        }
    }
    check(property as fn(_));
}
