//! The puzzles that exist, and their families.

use cross_crown::{BigUint, Error, Family, Limits, Puzzle, Table};
use gray_nary::{Code, Kind};
use puzzle_graph::{Laws, Reason, Search};

use crate::named;

/// The moves of a shortest solution from the start, which is replayed.
fn length(table: &Table, slack: &str) -> Option<usize> {
    let puzzle = Puzzle::with_slack(table.clone(), slack.parse().unwrap()).unwrap();
    let solution = puzzle.solve(&table.start(), &Limits::new()).unwrap().into_solution()?;
    assert_eq!(puzzle.verify(&table.start(), solution.moves()), Ok(cross_crown::Replay::Solved));
    Some(solution.moves().len())
}

/// Solves by search, and compares each position and hint with a Gray code.
fn is_solved_by(table: &Table, kind: Kind) {
    let puzzle = Puzzle::new(table.clone());
    let solution = puzzle.solve(&table.start(), &Limits::new()).unwrap().into_solution().unwrap();
    let code = Code::new(kind, table.level_counts().map(|count| count as u32)).unwrap();
    let labels = solution.positions().iter().map(|position| table.label(position));
    assert!(labels.eq(code.words().map(|word| word.to_string())), "{table}");

    let no_search = Limits::new().max_nodes(0);
    for ((done, step), at) in solution.steps().enumerate().zip(solution.positions()) {
        let hint = puzzle.hint(at, &no_search).unwrap().unwrap();
        assert_eq!((hint.step(), hint.next()), (Some(step), Some(&solution.positions()[done + 1])));
        assert_eq!(*hint.remaining(), (solution.moves().len() - done).into());
    }
    // The cross turns before every move, and never twice the same way.
    let turns: Vec<_> = solution.steps().map(|step| step.turn.unwrap()).collect();
    assert!(turns.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn the_named_tables_are_solved_by_gray_codes() {
    for (name, kind, moves) in [
        ("cross-crown", Kind::Nested, 624),
        ("pure-quinary", Kind::Reflected, 624),
        ("cross-crown-7", Kind::Nested, 2400),
        ("kugellager", Kind::Nested, 624),
        ("kugellager-7", Kind::Nested, 2400),
    ] {
        assert_eq!(length(&named(name), "0"), Some(moves));
        is_solved_by(&named(name), kind);
    }
}

#[test]
fn so_are_the_families() {
    for (screws, levels) in [(1, 1), (3, 1), (1, 7), (6, 3), (5, 5), (3, 9), (2, 13)] {
        for (family, kind) in [(Family::Pure, Kind::Reflected), (Family::Nested, Kind::Nested)] {
            let table = Table::generate(family, screws, levels).unwrap();
            is_solved_by(&table, kind);
            is_solved_by(&table.mirrored(), kind);
        }
    }
}

#[test]
fn so_are_slots_of_different_lengths() {
    let three = (0..64).map(|choice| [1, 4, 16].map(|place| 2 * (choice / place % 4) + 1).to_vec());
    for levels in three.chain([vec![5, 3, 7, 5], vec![3, 11, 5]]) {
        for (family, kind) in [(Family::Pure, Kind::Reflected), (Family::Nested, Kind::Nested)] {
            let table = Table::generate_mixed(family, &levels).unwrap();
            is_solved_by(&table, kind);
            is_solved_by(&table.mirrored(), kind);
        }
    }
    let text = "B    A\n0-5  0-4\n2-5  3-4\n2-7  3-6\n-    1-6\n-    1-7\n";
    assert_eq!(Table::generate_mixed(Family::Nested, &[5, 3]).unwrap().to_string(), text);
}

#[test]
fn the_named_tables_have_their_angles() {
    let row = |name, level: usize| {
        named(name).to_string().lines().nth(level + 1).unwrap().replace("  ", " ")
    };
    assert_eq!(row("cross-crown", 2), "5-16 6-15 7-14 8-13");
    assert_eq!(row("pure-quinary", 3), "1-16 3-14 5-12 7-10");
    assert_eq!(row("cross-crown-7", 1), "9-16 10-15 11-14 12-13");
    assert_eq!(row("kugellager", 0), "5-17 6-17 7-17 8-17");
}

#[test]
fn slack_shortens_them() {
    for (name, lengths) in [
        ("cross-crown", [624, 48, 24, 16]),
        ("pure-quinary", [624, 160, 48, 40]),
        ("cross-crown-7", [2400, 96, 36, 24]),
    ] {
        let table = named(name);
        assert_eq!(["0.9", "1", "2", "3"].map(|slack| length(&table, slack)), lengths.map(Some));
        assert_eq!(table.check(&Limits::new()).unwrap().tolerance(), Some(1.into()));
    }
}

#[test]
fn decimal_degrees_are_exact() {
    // In floats, 0.3 + 0.6 falls short of 0.9.
    let table: Table = "-1-0.9 -1-0.3\n-0.5-0.9 0.2-0.3\n-0.5-2 0.2-2".parse().unwrap();
    let check = table.check(&Limits::new()).unwrap();
    assert_eq!(
        (check.tolerance(), check.code()),
        (Some("0.6".parse().unwrap()), Some(Family::Pure))
    );
    assert_eq!(length(&table, "0.599999999999999999999999"), Some(8));
    assert!(length(&table, "0.6") < Some(8));
}

#[test]
fn a_code_is_found_in_a_table_of_another_order() {
    // The last screw's two high cuts change places, which no other screw can feel.
    let table: Table = "0-8 0-6\n2-8 4-6\n2-7.5 4-7\n1-7.5 3-7\n1-9 3-9".parse().unwrap();
    assert_eq!(Puzzle::new(table.clone()).family(), None);
    assert_eq!(table.check(&Limits::new()).unwrap().code(), Some(Family::Pure));
}

#[test]
fn generated_tables_need_no_search_at_any_size() {
    let table = Table::generate(Family::Nested, 200, 7).unwrap().mirrored();
    let (moves, no_search) = (BigUint::from(7_u32).pow(200) - 1_u32, Limits::new().max_nodes(0));
    assert_eq!(table.check(&no_search).unwrap().length(), Some(&moves));
    let hint = Puzzle::new(table.clone()).hint(&table.start(), &no_search).unwrap().unwrap();
    assert_eq!(*hint.remaining(), moves);
}

#[test]
fn ranks_span_several_blocks_of_screws() {
    let puzzle =
        Puzzle::with_slack(Table::generate_mixed(Family::Pure, &[17, 21, 13]).unwrap(), 2.into())
            .unwrap();
    Laws::new(&Search::new(&puzzle, puzzle.table().start())).unwrap().ranks().unwrap();
}

#[test]
fn a_wide_table_is_checked_by_hashing() {
    // Of 2⁷⁰ positions two can be reached, as the shortest arc blocks every other cut.
    let row = |arc: fn(i32) -> String| (1..=70).map(arc).collect::<Vec<_>>().join(" ");
    let text = [row(|at| format!("0-{at}")), row(|at| format!("0.5-{at}"))];
    let check = text.join("\n").parse::<Table>().unwrap().check(&Limits::new()).unwrap();
    assert_eq!((check.is_solvable(), check.reachable()), (false, &2_u32.into()));
    assert!(check.is_single_path());
}

#[test]
fn a_limit_is_not_a_no() {
    let table: Table = "0-8 0-6\n2-8 4-6\n2-7.5 4-7\n1-7.5 3-7\n1-9 3-9".parse().unwrap();
    let limits = Limits::new().max_nodes(5);
    let solved = Puzzle::new(table.clone()).solve(&table.start(), &limits).map(drop);
    for result in [solved, table.check(&limits).map(drop)] {
        assert!(matches!(result, Err(Error::GaveUp { reason: Reason::MaxNodes, .. })));
    }
}

#[test]
fn sizes_are_checked() {
    assert_eq!(Table::generate(Family::Pure, 0, 3), Err(Error::Empty));
    assert_eq!(Table::generate(Family::Pure, 3, 4), Err(Error::EvenLevels(4)));
    assert_eq!(Table::generate_mixed(Family::Nested, &[5, 6]), Err(Error::EvenLevels(6)));
    assert_eq!(Table::generate_mixed(Family::Nested, &[]), Err(Error::Empty));
    assert_eq!(Table::generate(Family::Pure, usize::MAX, 3), Err(Error::TooLarge));
    assert_eq!("0-1\n".repeat(Table::MAX_LEVELS + 1).parse::<Table>(), Err(Error::TooLarge));
}
