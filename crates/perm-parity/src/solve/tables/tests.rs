//! Every law of the tables, on every position of small boards.

use puzzle_graph::{Budget, Heuristic, Laws, Limits, Search, Space};

use super::facts::BoardFacts;
use super::file::TableFile;
use super::pattern_space::PatternSpace;
use super::{PatternDatabase, TableFault, TablePlanner, TableSettings};
use crate::solve::space::tests::puzzles;
use crate::solve::space::{Packed, Packed16, Packed25, Packed64, PackedSpace};
use crate::{Board, Goal, Puzzle};

fn unlimited() -> Budget {
    Budget::new(&Limits::new())
}

fn three_by_three() -> BoardFacts {
    BoardFacts::new(&"3x3".parse().unwrap(), 0, (0..9).map(|cell| 1 << cell).collect())
}

fn planner(puzzle: &Puzzle) -> TablePlanner {
    TablePlanner::new(puzzle, TableSettings::default())
}

fn database(planner: &TablePlanner, tier: usize) -> PatternDatabase {
    planner.database(&planner.partition(tier, &unlimited()).unwrap(), &unlimited()).unwrap()
}

fn value<P: Packed>(heuristic: &impl Heuristic<PackedSpace<P>>, state: &P) -> u32 {
    heuristic.value(&heuristic.start(state)).unwrap()
}

fn check_batches<P: Packed, H: Heuristic<PackedSpace<P>>>(
    space: &PackedSpace<P>,
    heuristic: &H,
    states: &[P],
) {
    let (mut memos, mut expected) = (Vec::new(), Vec::new());
    for state in states {
        let memo = heuristic.start(state);
        for step in space.moves(state) {
            memos.push(heuristic.begin_step(&memo, state, &step).unwrap());
            expected.push(Some(value(heuristic, &space.apply(state, step))));
        }
    }
    heuristic.finish_steps(&mut memos);
    assert!(memos.iter().map(|memo| heuristic.value(memo)).eq(expected));
}

#[test]
fn the_max_of_partitions_never_overestimates() {
    for puzzle in puzzles() {
        let estimate = planner(&puzzle).max_of_partitions(&unlimited()).unwrap();
        let space = PackedSpace::<Packed25>::new(puzzle).unwrap();
        let laws = Laws::new(&Search::new(&space, space.goal())).unwrap();
        laws.admissible(&estimate, |&state| state == space.goal()).unwrap();
        laws.incremental(&estimate).unwrap();
        // A move can change which region is best for the blank.
        assert!(!Heuristic::<PackedSpace<Packed25>>::is_consistent(&estimate));
    }
}

#[test]
fn tables_of_every_size_never_overestimate() {
    for puzzle in puzzles() {
        let (planner, space) = (planner(&puzzle), PackedSpace::<Packed16>::new(puzzle).unwrap());
        let (search, distances) =
            (Search::new(&space, space.goal()), space.distance_to(&space.goal()));
        let (laws, exact) = (Laws::new(&search).unwrap(), search.distances().unwrap());
        let sample = exact.iter().step_by(29).map(|at| *at.0).collect::<Vec<_>>();
        for tier in 0..planner.tiers().len() {
            let tables = database(&planner, tier);
            laws.admissible(&tables, |&state| state == space.goal()).unwrap();
            if exact.stats().stored < 5000 || tier == 0 {
                laws.incremental(&tables).unwrap();
                assert!(Heuristic::<PackedSpace<Packed16>>::is_consistent(&tables));
                laws.consistent(&tables).unwrap();
            }
            check_batches(&space, &tables, &sample);
            for (state, distance) in exact.iter().step_by(7) {
                let estimate = value(&tables, state);
                assert!(estimate >= value(&distances, state));
                let has_all_tokens = tier + 1 == planner.tiers().len();
                assert!(!has_all_tokens || estimate == distance);
            }
        }
    }
}

#[test]
fn tables_hold_on_boards_of_many_cells() {
    // Sets of cells are ranked in another way past 26 cells.
    for cells in [25, 40, 64] {
        let path = (0..cells - 1).map(|cell| (cell, cell + 1));
        let board = Board::from_edges(cells, path.chain([(0, 3), (cells - 3, cells - 1)])).unwrap();
        let puzzle = Puzzle::with_goal(board, Goal::Last).unwrap();
        let tables = database(&planner(&puzzle), 0);
        let space = PackedSpace::<Packed64>::new(puzzle).unwrap();
        let laws = Laws::new(&Search::new(&space, space.goal())).unwrap();
        laws.admissible(&tables, |&state| state == space.goal()).unwrap();
        laws.incremental(&tables).unwrap();
    }
}

#[test]
fn the_moves_of_another_board_only_spoil_the_estimate() {
    let puzzle = |board: &str| Puzzle::with_goal(board.parse().unwrap(), Goal::First).unwrap();
    // The first 15 cells of this goal look like the goal of the tables.
    let (tables, larger) = (database(&planner(&puzzle("3x5")), 0), puzzle("4x4"));
    let space = PackedSpace::<Packed16>::new(larger).unwrap();
    let search = Search::new(&space, space.goal()).limits(Limits::new().max_nodes(100_000));
    assert!(search.ida_with(|_| false, &tables).unwrap().solution().is_none());
}

#[test]
fn blocks_of_a_pattern_move_as_their_members_do() {
    let facts = three_by_three();
    for (size, pattern) in [(1, 0b10), (3, 0b1_0110), (5, 0b1_0101_0110)] {
        let space = PatternSpace::of_size(&facts, size, &mut unlimited().meter()).unwrap();
        Laws::new(&space.search(&facts, pattern)).unwrap().ranks().unwrap();
    }
}

#[test]
fn a_choice_of_patterns_that_was_cut_short_is_forgotten() {
    let puzzle = Puzzle::with_goal("4x4".parse().unwrap(), Goal::Last).unwrap();
    let (interrupted, fresh) = (planner(&puzzle), planner(&puzzle));
    for limits in [Limits::new().max_nodes(5000), Limits::new().max_time(<_>::default())] {
        assert!(interrupted.partition(2, &Budget::new(&limits)).is_err());
    }
    assert_eq!(interrupted.partition(2, &unlimited()), fresh.partition(2, &unlimited()));
}

#[test]
fn only_long_builds_of_hardly_larger_patterns_are_left_out() {
    let left_out = |board: &str| {
        let puzzle = Puzzle::with_goal(board.parse().unwrap(), Goal::Last).unwrap();
        let settings = TableSettings { memory: Some(2 << 30), ..TableSettings::default() };
        let planner = TablePlanner::new(&puzzle, settings);
        let tiers = planner.tiers().iter().enumerate();
        let tiers = tiers.filter(|&(nth, _)| planner.gains_little(nth));
        tiers.map(|(_, tier)| tier.sizes.clone()).collect::<Vec<_>>()
    };
    assert_eq!(left_out("5x5"), [[7, 7, 7, 3]]);
    assert!(left_out("4x4").is_empty() && left_out("6x6").is_empty());
}

#[test]
fn every_block_of_a_large_file_is_checked() {
    let directory = tempfile::tempdir().unwrap();
    let facts = three_by_three();
    let file = TableFile::new(directory.path(), &facts, 0b110);
    // Two stripes and a part of a block.
    let entries: Vec<_> = (0..(8 << 20) + 1000_u32).map(|at| (at % 251) as u8).collect();
    file.save(&entries).unwrap();
    let (sound, mut read) = (std::fs::read(&file.path).unwrap(), vec![0; entries.len()]);
    assert_eq!(file.load(&mut read, &Limits::new()), Ok(()));
    assert!(read == entries);
    let header = sound.len() - entries.len();
    let changes: [fn(&mut [u8]); 4] = [
        |bytes| bytes[300_000] ^= 1,
        |bytes| bytes[5 << 20] ^= 1,
        |bytes| bytes[(8 << 20) + 999] ^= 1,
        |bytes| bytes[..2 << 18].rotate_left(1 << 18),
    ];
    for change in changes {
        let mut damaged = sound.clone();
        change(&mut damaged[header..]);
        std::fs::write(&file.path, damaged).unwrap();
        assert_eq!(file.load(&mut read, &Limits::new()), Err(TableFault::Damaged));
    }
}
