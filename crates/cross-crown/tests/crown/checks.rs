//! Hints and checks of random tables, against the naive model.

use cross_crown::{Angle, Error, Family, Limits, Table};
use gray_nary::{Code, Kind};

use crate::oracle::{Levels, Model};
use crate::random::{holds, position, puzzle};

#[test]
fn hints_lead_along_a_shortest_solution() {
    holds(
        (|model, seed, slack| {
            let (at, slack) = (model.position(seed), i32::from(slack % 3));
            let Ok(hint) = puzzle(&model, slack).hint(&position(&at), &Limits::new()) else {
                return assert!(model.angles(&at, slack).is_empty());
            };
            let length = model.length(&at, slack);
            assert_eq!(hint.as_ref().map(|hint| hint.remaining().clone()), length.map(Into::into));
            let after = hint.and_then(|hint| model.length(&hint.next()?.levels().to_vec(), slack));
            assert_eq!(after, length.and_then(|length| length.checked_sub(1)));
        }) as fn(Model, usize, u8),
    );
}

fn check_agrees(model: &Model, limits: &Limits) {
    let start = model.start();
    let check = match model.table().check(limits) {
        Err(Error::ImpossiblePosition { .. }) => {
            return assert!(model.angles(&start, 0).is_empty());
        }
        check => check.unwrap(),
    };
    let distances = model.distances(&start, 0);
    let length = distances.get(&model.goal()).copied();
    assert_eq!(check.length(), length.map(Into::into).as_ref());
    assert_eq!(*check.reachable(), distances.len().into());

    let degrees: Vec<_> = distances.keys().map(|at| model.neighbours(at, 0).len()).collect();
    let is_path =
        degrees.iter().all(|&degree| degree <= 2) && degrees.iter().any(|&degree| degree < 2);
    assert_eq!(check.is_single_path(), is_path);

    let shortens = |&slack: &i32| length.is_some() && model.length(&start, slack) < length;
    let tolerance =
        Some(Model::WIDTH).filter(shortens).and_then(|_| (1..=Model::WIDTH).find(shortens));
    assert_eq!(check.tolerance(), tolerance.map(Angle::from));

    let is_solution = |&(kind, _): &(Kind, Family)| {
        Code::new(kind, model.0.iter().map(|slot| slot.len() as u32)).is_ok_and(|code| {
            let words = code.words().map(|word| word.iter().map(|&digit| digit as u16).collect());
            let words: Vec<Levels> = words.collect();
            length == Some(words.len() - 1)
                && words.iter().enumerate().all(|(rank, word)| distances.get(word) == Some(&rank))
        })
    };
    let codes = [(Kind::Reflected, Family::Pure), (Kind::Nested, Family::Nested)];
    assert_eq!(check.code(), codes.into_iter().find(is_solution).map(|(_, family)| family));
}

#[test]
fn checks_agree() {
    holds((|model| check_agrees(&model, &Limits::new())) as fn(Model));
}

/// The families with uneven gaps, and then with one cut moved.
#[test]
fn checks_agree_near_the_families() {
    holds(
        (|is_pure, gaps, moved, nudge| {
            let family = if is_pure { Family::Pure } else { Family::Nested };
            let levels = [&[5, 5][..], &[5, 5, 5], &[5, 7], &[5, 5, 3]][moved / 16 % 4];
            let table = Table::generate_mixed(family, levels).unwrap();
            let stretch = |angle: Angle| {
                let ordinal = angle.to_f64() as i32;
                (0..=ordinal).map(|at| 2 + i32::from(gaps >> at & 1 == 1)).sum::<i32>() - 2
            };
            let slot = |screw| {
                table.slot(screw).iter().map(|arc| (stretch(arc.low()), stretch(arc.high())))
            };
            let mut model = Model(table.screws().map(|screw| slot(screw).collect()).collect());
            let (slot, level) = (&mut model.0[moved / 2 % 2], moved / 4 % 4);
            let mut changed = slot.clone();
            for arc in &mut changed[level..level + 2] {
                *(if level % 2 == 0 { &mut arc.1 } else { &mut arc.0 }) += i32::from(nudge % 7) - 3;
            }
            let is_valid =
                |&(low, high): &(i32, i32)| 0 <= low && low <= high && high <= Model::WIDTH;
            if changed.iter().all(is_valid) && changed.windows(2).all(|arcs| arcs[0] != arcs[1]) {
                *slot = changed;
            }
            check_agrees(&model, &Limits::new());
        }) as fn(bool, u16, usize, u8),
    );
}
