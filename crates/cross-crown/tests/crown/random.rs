//! Random tables, against the naive model.

use cross_crown::{Angle, Error, Limits, Position, Puzzle, Simulator, Table};
use puzzle_graph::{EstimateFn, Heuristic, Laws, Search};
use quickcheck::{Gen, QuickCheck, Testable};

use crate::oracle::{Levels, Model};

pub(crate) fn holds(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1912)).tests(1500).quickcheck(property);
}

pub(crate) fn position(levels: &Levels) -> Position {
    levels.iter().copied().collect()
}

pub(crate) fn puzzle(model: &Model, slack: i32) -> Puzzle {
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
fn solutions_are_shortest() {
    holds(
        (|model, seed, slack| {
            let (at, slack) = (model.position(seed), i32::from(slack % 3));
            let (puzzle, from) = (puzzle(&model, slack), position(&at));
            let Ok(solution) =
                puzzle.solve(&from, &Limits::new()).map(cross_crown::Answer::into_solution)
            else {
                return assert!(model.angles(&at, slack).is_empty());
            };
            let length = model.length(&at, slack);
            assert_eq!(solution.as_ref().map(|solution| solution.moves().len()), length);
            let Some(solution) = solution else { return };
            assert_eq!(puzzle.verify(&from, solution.moves()), Ok(cross_crown::Replay::Solved));
            for (step, at) in solution.steps().zip(solution.positions()) {
                let opens = |&slack: &i32| {
                    model.holds(&at.levels().to_vec(), step.angle.to_f64() as i32, slack)
                };
                assert_eq!(Some(step.slack), (0..=slack).find(opens).map(Angle::from));
            }
        }) as fn(Model, usize, u8),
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
