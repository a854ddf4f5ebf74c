//! Random tables, against the naive model.

use cross_crown::{Angle, Error, Family, Limits, Position, Puzzle, Simulator, Table};
use gray_nary::{Code, Kind};
use puzzle_graph::{EstimateFn, Heuristic, Laws, Search};
use quickcheck::{Gen, QuickCheck, Testable};

use crate::oracle::{Levels, Model};

fn holds(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1912)).tests(1500).quickcheck(property);
}

fn position(levels: &Levels) -> Position {
    levels.iter().copied().collect()
}

fn puzzle(model: &Model, slack: i32) -> Puzzle {
    Puzzle::with_slack(model.table(), slack.into()).unwrap()
}

#[test]
fn the_simulator_agrees() {
    holds(
        (|model, seed, slack| {
            let (at, slack) = (model.position(seed), i32::from(slack % 3));
            let angles = model.angles(&at, slack);
            let toy = match Simulator::new(puzzle(&model, slack), position(&at)) {
                Err(Error::ImpossiblePosition { .. }) => return assert!(angles.is_empty()),
                toy => toy.unwrap(),
            };
            for angle in -3..Model::WIDTH + 3 {
                assert_eq!(toy.clone().turn_to(angle.into()).is_ok(), angles.contains(&angle));
            }
            let (low, high) = (toy.range().low, toy.range().high);
            let arc = |screw: usize| model.0[screw][usize::from(at[screw])];
            assert_eq!(low.angle, Angle::from(angles[0]));
            assert_eq!(arc(low.screw.index()).0 - slack, angles[0]);
            assert_eq!(Some(&(arc(high.screw.index()).1 + slack)), angles.last());
            let play = |(step, _)| {
                let mut toy = toy.clone();
                toy.play(step).unwrap();
                (toy.position().levels().to_vec(), toy.angle().to_f64() as i32)
            };
            let mut moves: Vec<_> = toy.legal_moves().map(play).collect();
            let mut expected = model.neighbours(&at, slack);
            moves.sort();
            expected.sort();
            assert_eq!(moves, expected);
        }) as fn(Model, usize, u8),
    );
}

#[test]
fn solutions_and_hints_are_shortest() {
    holds(
        (|model, seed, slack| {
            let (at, slack) = (model.position(seed), i32::from(slack % 3));
            let (puzzle, from) = (puzzle(&model, slack), position(&at));
            let Ok(solution) =
                puzzle.solve(&from, &Limits::new()).map(cross_crown::Answer::into_solution)
            else {
                return assert!(model.angles(&at, slack).is_empty());
            };
            let (length, hint) =
                (model.length(&at, slack), puzzle.hint(&from, &Limits::new()).unwrap());
            assert_eq!(solution.as_ref().map(|solution| solution.moves().len()), length);
            assert_eq!(hint.as_ref().map(|hint| hint.remaining().clone()), length.map(Into::into));
            let Some((solution, hint)) = solution.zip(hint) else { return };
            assert_eq!(puzzle.verify(&from, solution.moves()), Ok(cross_crown::Replay::Solved));
            let after = hint.next().and_then(|next| model.length(&next.levels().to_vec(), slack));
            assert_eq!(after, solution.moves().len().checked_sub(1));
            for (step, at) in solution.steps().zip(solution.positions()) {
                let opens = |&slack: &i32| {
                    model.holds(&at.levels().to_vec(), step.angle.to_f64() as i32, slack)
                };
                assert_eq!(Some(step.slack), (0..=slack).find(opens).map(Angle::from));
            }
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

#[test]
fn shortcuts_are_the_new_moves() {
    holds(
        (|model, seed, slack| {
            let (at, slack) = (model.position(seed), i32::from(slack % 4));
            let shortcuts: Vec<_> = puzzle(&model, slack).shortcuts().collect();
            for (next, cut) in model.neighbours(&at, slack) {
                let is_listed = shortcuts.iter().any(|shortcut| {
                    let screw = shortcut.screw.index();
                    at[screw] != next[screw]
                        && shortcut.level == usize::from(at[screw].min(next[screw]))
                        && shortcut.blocker_level == usize::from(at[shortcut.blocker.index()])
                });
                assert_eq!(is_listed, !model.holds(&at, cut, 0));
            }
        }) as fn(Model, usize, u8),
    );
}

#[test]
fn the_space_keeps_its_laws() {
    holds(
        (|model, slack| {
            let puzzle = puzzle(&model, i32::from(slack % 3));
            let laws = Laws::new(&Search::new(&puzzle, puzzle.table().start())).unwrap();
            let estimate = EstimateFn(|at: &Position| puzzle.estimate(at));
            laws.ranks().and(laws.predecessors()).and(laws.pruning()).unwrap();
            laws.consistent(&estimate)
                .and(laws.admissible(&estimate, |at| puzzle.is_goal(at)))
                .unwrap();
            for target in [puzzle.table().start(), puzzle.table().goal()] {
                let heuristic = puzzle.heuristic(target.clone());
                assert!(heuristic.is_consistent());
                laws.consistent(&heuristic)
                    .and(laws.admissible(&heuristic, |at| *at == target))
                    .unwrap();
            }
        }) as fn(Model, u8),
    );
}

#[test]
fn tables_round_trip() {
    holds(
        (|model| {
            let table = model.table();
            assert_eq!(table.to_string().parse().as_ref(), Ok(&table));
            #[cfg(feature = "files")]
            assert_eq!(Table::read(table.to_string().as_bytes(), None).unwrap().table(), &table);
            assert_eq!(table.mirrored().mirrored(), table);
        }) as fn(Model),
    );
}

#[test]
fn no_text_makes_a_reader_panic() {
    holds(
        (|picks| {
            let pieces = [
                "0", "12", "-", "–", " ", ",", ".", "\n", "A", "B", "#", "level", "é", "0-9 ", "\"",
            ];
            let text: String =
                picks.iter().take(14).map(|pick| pieces[pick % pieces.len()]).collect();
            if let Ok(table) = text.parse::<Table>() {
                assert_eq!(table.to_string().parse(), Ok(table));
            }
            #[cfg(feature = "files")]
            if let Ok(reading) = Table::read(text.as_bytes(), None) {
                assert_eq!(reading.table().to_string().parse().as_ref(), Ok(reading.table()));
            }
            if let Ok(position) = text.parse::<Position>() {
                assert_eq!(position.to_string().parse(), Ok(position));
            }
        }) as fn(Vec<usize>),
    );
}
