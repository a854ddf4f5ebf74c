//! Published sequences, edge cases and refusals.

mod common;

use common::KINDS;
use gray_nary::{Change, Changes, Code, Error, Kind, Word, Words};

fn uniform(kind: Kind, radix: u32, digits: usize) -> Code {
    Code::uniform(kind, radix, digits).unwrap()
}

fn listing(words: Words) -> String {
    words.map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn codes_match_the_oeis() {
    let sequences: [(_, _, &[u32]); 3] = [
        (Kind::Reflected, 2, &[0, 1, 3, 2, 6, 7, 5, 4, 12]), // A003188
        (Kind::Reflected, 3, &[0, 1, 2, 5, 4, 3, 6, 7, 8, 17, 16, 15]), // A128173
        (Kind::Modular, 3, &[0, 1, 2, 5, 3, 4, 7, 8, 6, 15]), // A105530
    ];
    for (kind, radix, terms) in sequences {
        let value = |word: Word| u32::from_str_radix(&word.to_string(), radix).unwrap();
        let values: Vec<_> = uniform(kind, radix, 4).words().map(value).take(terms.len()).collect();
        assert_eq!(values, terms);
    }
}

#[test]
fn nested_codes_hold_the_smaller_ones() {
    let quinary = uniform(Kind::Nested, 5, 4);
    assert!(quinary.words().take(81).eq(uniform(Kind::Reflected, 3, 4).words()));
    assert_eq!(listing(quinary.words_in(81..86).unwrap()), "2223 2213 2203 2103 2113");
    assert_eq!(quinary.unrank(107).unwrap().to_string(), "0003");
    let tail = uniform(Kind::Nested, 5, 3).words().map(|word| format!("4{word}"));
    assert!(quinary.words().skip(500).map(|word| word.to_string()).eq(tail));

    let septenary = uniform(Kind::Nested, 7, 4);
    assert_eq!(septenary.length(), Ok(2401));
    assert!(septenary.words().take(625).eq(quinary.words()));
}

#[test]
fn only_the_greatest_radix_follows_the_map() {
    let tail = |code: &str| listing(code.parse::<Code>().unwrap().words_in(8..).unwrap());
    assert_eq!(tail("nested 3,5"), "22 23 13 03 04 14 24");
    assert_eq!(tail("nested 5,3"), "22 32 31 30 40 41 42");
}

#[test]
fn a_modular_code_of_equal_radices_is_a_cycle() {
    assert_eq!(uniform(Kind::Modular, 4, 3).words().last().unwrap().to_string(), "300");
}

#[test]
fn no_digits_or_radix_one_leave_one_word() {
    for kind in KINDS {
        for (code, word) in [(uniform(kind, 5, 0), ""), (uniform(kind, 1, 3), "000")] {
            assert_eq!(code.words().map(|word| word.to_string()).collect::<Vec<_>>(), [word]);
            assert_eq!(code.changes().next(), None);
        }
    }
}

#[test]
fn words_are_read_as_people_type_them() {
    let small = uniform(Kind::Reflected, 5, 4);
    for text in ["0213", " 0 2 1 3\r\n", "[0, 2, 1, 3]", "\u{feff}\"0213\"", "02 13", "00;02;01;03"]
    {
        assert_eq!(*small.parse_word(text).unwrap(), [3, 1, 2, 0], "{text}");
    }
    assert_eq!(format!("{:>6}", small.unrank(1).unwrap()), "  0001");

    let wide = uniform(Kind::Reflected, 16, 2);
    assert_eq!(wide.parse_word("12").unwrap().to_string(), "1 2");
    assert_eq!(*wide.parse_word("1,12").unwrap(), [12, 1]);
    assert_eq!(wide.parse_word("112"), Err(Error::WrongLength { expected: 2, found: 1 }));
    assert_eq!(*uniform(Kind::Reflected, 16, 1).parse_word("12").unwrap(), [12]);
}

#[test]
fn refusals_name_their_cause() {
    assert_eq!(Code::new(Kind::Modular, [3, 0]), Err(Error::ZeroRadix));
    assert_eq!(Code::uniform(Kind::Nested, 4, 0), Err(Error::EvenRadix(4)));
    assert_eq!(Code::new(Kind::Nested, [3, 6]), Err(Error::EvenRadix(6)));
    assert_eq!(Code::uniform(Kind::Nested, 101, 501), Err(Error::TooManyDigits { limit: 500 }));
    let limit = Code::MAX_DIGITS;
    assert_eq!(Code::uniform(Kind::Reflected, 2, usize::MAX), Err(Error::TooManyDigits { limit }));
    assert_eq!("gray 3".parse::<Code>(), Err(Error::UnknownKind("gray".into())));

    let code = uniform(Kind::Nested, 3, 2);
    assert_eq!(code.unrank(-1), Err(Error::RankOutOfRange));
    assert_eq!(code.words_in(..=9).err(), Some(Error::RankOutOfRange));
    assert_eq!(code.rank::<u64>(&[0]), Err(Error::WrongLength { expected: 2, found: 1 }));
    assert_eq!(code.parse_word("30"), Err(Error::DigitOutOfRange { digit: 1, value: 3, radix: 3 }));
    assert_eq!(code.parse_word("é"), Err(Error::InvalidNumber("é".into())));
}

#[test]
fn values_cross_threads() {
    fn shareable<T: Send + Sync + Clone>() {}
    shareable::<(Code, Word, Words, Change, Changes, Error)>();
}

#[cfg(feature = "serde")]
#[test]
fn stored_values_are_checked_on_loading() {
    let code = Code::new(Kind::Modular, [2, 3, 4]).unwrap();
    let value = (code.unrank(7).unwrap(), code.changes().next().unwrap(), code.kind(), code);
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(text, r#"[[0,2,1],{"digit":0,"from":0,"to":1},"modular","modular 4,3,2"]"#);
    assert_eq!(value, serde_json::from_str(&text).unwrap());
    let error = serde_json::from_str::<Code>(r#""nested 4,4""#).unwrap_err();
    assert!(error.to_string().contains("odd radix"));
}
