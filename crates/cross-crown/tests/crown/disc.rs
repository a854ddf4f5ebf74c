//! Spans, scaling, and slots that meet.

use cross_crown::{Angle, Error, Limits, Puzzle, Table};
use quickcheck::{Arbitrary, Gen};

use crate::named;
use crate::oracle::Model;

fn models(seed: u64) -> impl Iterator<Item = Model> {
    let mut random = Gen::from_size_and_seed(100, seed);
    std::iter::repeat_with(move || Model::arbitrary(&mut random)).take(300)
}

#[test]
fn scaling_gives_the_span_and_keeps_the_moves() {
    let spans = ["80", "0.007", "85.123456", "360"].map(|text| text.parse::<Angle>().unwrap());
    let solve = |table: &Table| {
        let answer = Puzzle::new(table.clone()).solve(&table.start(), &Limits::new())?;
        Ok::<_, Error>(answer.solution().map(|solution| solution.moves().to_vec()))
    };
    for (model, span) in models(1).zip(spans.into_iter().cycle()) {
        let table = model.table();
        if table.span() == Angle::ZERO {
            assert!(matches!(table.scaled(span), Err(Error::CannotScale { .. })));
            continue;
        }
        let scaled = table.scaled(span).unwrap();
        assert_eq!((scaled.span(), solve(&scaled)), (span, solve(&table)), "{table}");
        assert_eq!(scaled.to_string().parse(), Ok(scaled));
    }
}

#[test]
fn impossible_spans_are_refused() {
    for span in ["0", "-80", "0.000000000000000000000001"] {
        assert!(named("cross-crown").scaled(span.parse().unwrap()).is_err(), "{span}");
    }
    let far_apart: Table = "0-0.000000000001 999999999999-999999999999".parse().unwrap();
    assert!(far_apart.scaled(80.into()).is_err());
}

#[test]
fn ordinals_are_told_from_degrees() {
    assert!(Table::NAMES.iter().all(|name| named(name).is_ordinal()));
    for span in [34, 80] {
        assert!(!named("cross-crown").scaled(span.into()).unwrap().is_ordinal());
    }
    assert!(!"0-3 0-1".parse::<Table>().unwrap().is_ordinal());
}

#[test]
fn slots_overlap_where_they_share_a_degree() {
    let mut verdicts = [0, 0];
    for (Model(slots), scale) in models(2).zip([4, 9, 15].into_iter().cycle()) {
        let stretch = |&(low, high): &(i32, i32)| (low * scale - 200, high * scale - 200);
        let model = Model(slots.iter().map(|slot| slot.iter().map(stretch).collect()).collect());
        let sector = 360 / model.0.len() as i32;
        let meets = |&level: &usize| {
            let mut taken = [false; 360];
            (0..).zip(&model.0).any(|(screw, slot)| {
                slot.get(level).into_iter().flat_map(|&(low, high)| low..=high).any(|angle| {
                    let degree = (angle + screw * sector).rem_euclid(360);
                    std::mem::replace(&mut taken[degree as usize], true)
                })
            })
        };
        let expected = (0..model.levels()).find(meets);
        assert_eq!(model.table().overlap().map(cross_crown::Overlap::level), expected, "{model:?}");
        verdicts[usize::from(expected.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}
