//! Files of instances and answers, and seeds.

use std::fmt::Write;

use hourglass_core::Objective;
use perm_parity::{Board, Goal, Puzzle};
use puzzle_lab::domains::{Crown, Grid, Hanoi, Hourglass, Pancake, Rings, Slide, TopSpin};
use puzzle_lab::{Answers, Domain, Error, Experiment};

use crate::toy::named;

#[test]
fn stacks_are_read_as_people_save_them() {
    let plain = [(1, vec![3, 1, 2]), (2, vec![2, 3, 1])];
    let indexed = [(4, vec![3, 1, 2]), (9, vec![2, 3, 1])];
    for (text, expected) in [
        ("3 1 2\n2 3 1", &plain),
        ("\u{feff}3,1,2,\r\n,,,\r\n2,3,1,\r\n", &plain),
        ("3 1 2\r2 3 1\r", &plain),
        ("Stacks of 3\n\n[3, 1, 2] # hard\n(2 3 1)", &plain),
        ("sep=;\ntop;middle;bottom\n\"3\";\"1\";\"2\"\n2.0;3.0;1.0", &plain),
        ("312\n231", &plain),
        ("2 0 1\n1 2 0", &plain),
        ("4:   2 0 1\n9:   1 2 0", &indexed),
        ("Id,a,b,c\n4,3,1,2\n9,2,3,1", &indexed),
        ("```\n3E+00 1 2\n2 3 1\n```", &plain),
        ("4 3 1 2\n9 2 3 1", &indexed),
        ("a,b,Index,c\n3,1,4,2\n2,3,9,1", &indexed),
        ("4: 312\n9: 231", &indexed),
        (",0,1,2\n4,3,1,2\n9,2,3,1", &indexed),
    ] {
        assert_eq!(Pancake::new(3).unwrap().read(text).unwrap(), expected, "{text}");
    }
    for (text, size) in [
        ("3 1 2\n2 3 1", 3),
        ("1 3 1 2", 3),
        ("4 3 1 2\n5 2 3 1", 3),
        ("4: 3 1 2", 3),
        ("0: 2 0 1", 3),
        ("index,a,b,c\n4,3,1,2", 3),
        ("0 3 1 2\n0 2 3 1", 4),
        ("4 3 1 2\n2 4 3 1", 4),
        ("7 312", 3),
    ] {
        assert_eq!(Pancake::size_in(text).unwrap(), size, "{text}");
    }
    for text in ["0 3 1 2", "4 3 1 2"] {
        assert!(matches!(TopSpin::size_in(text), Err(Error::AmbiguousSize { size: 4 })), "{text}");
    }
    assert_eq!(TopSpin::new(4, 2).unwrap().read("0 3 1 2").unwrap(), [(1, vec![1, 4, 2, 3])]);
    assert_eq!(TopSpin::new(3, 2).unwrap().read("0 3 1 2").unwrap(), [(0, vec![3, 1, 2])]);
}

#[test]
fn a_list_is_read_back_without_its_size() {
    let domain = Pancake::new(4).unwrap();
    for only in [vec![4], vec![5], vec![5, 6]] {
        let experiment = Experiment::new(&domain, domain.seeded(1).take(6)).only(only.clone());
        let text =
            experiment.list().unwrap().map(|line| line.to_string()).collect::<Vec<_>>().join("\n");
        let expected: Vec<_> =
            (1..).zip(domain.seeded(1).take(6)).filter(|(n, _)| only.contains(n)).collect();
        assert_eq!((Pancake::size_in(&text).unwrap(), domain.read(&text).unwrap()), (4, expected));
    }
}

#[test]
fn towers_are_read_by_disc_or_by_peg() {
    for (text, number) in [
        ("(0) 3 1 (1) (2) 4 (3) 2", 1),
        ("7:  (0) 3 1 (1) (2) 4 (3) 2", 7),
        ("1413", 1),
        ("7 1 4 1 3", 7),
    ] {
        assert_eq!(Hanoi::size_in(text).unwrap(), 4, "{text}");
        assert_eq!(Hanoi::new(4).unwrap().read(text).unwrap(), [(number, vec![1, 4, 1, 3])]);
    }
    for (text, expected) in [
        ("(1, 4, 1, 3)", "size 4, or an index and then instances of size 3"),
        ("(0) 1 3 (1) (2) 4 (3) 2", "disc 3 lies on the smaller 1"),
        ("(0) 3 1 (1) (2) 4 (3)", "each disc from 1 to 3 once"),
        ("(0) 3 1 (1) (2) 2", "expected the pegs"),
    ] {
        assert!(Hanoi::size_in(text).unwrap_err().to_string().contains(expected), "{text}");
    }
    assert!(Hanoi::new(3).unwrap().read("(0) 3 1 (1) (2) 4 (3) 2").is_err(), "a disc is no index");
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (text, expected) in [
        ("# nothing\n", "there are no instances"),
        ("3 1 2\n\n1 1 2", "line 3: 1 is repeated"),
        ("3 x 2", "line 1: \"x\" is not a whole number"),
        ("3 1 2\nend", "line 2: \"end\" is not a whole number"),
        ("3 1 -2", "line 1: \"-2\" is not a whole number"),
        ("3 1 2.5", "line 1: \"2.5\" is not a whole number"),
        ("3 1 2\n0 1 2", "line 2: 0 is not from 1 to 3"),
        ("2 0 1\n3 1 2", "line 2: 3 is not from 0 to 2"),
        ("3x2\n231", "line 1: \"3x2\" is not a whole number"),
        ("1 3 1 2\n1 2 3 1", "line 2: two instances have the number 1"),
        (
            "a,b,c,cost\n3,1,2,3",
            "line 1: there is one column more than the 3 of an instance: if the first is an index, name it `index`",
        ),
        (
            "0,1,2\n2,0,1",
            "line 1: this may be an instance, or a header that numbers the columns: put names above an instance, or # before a header",
        ),
        ("a b c Index\n3 1 2 1", "line 1: the index must be the first column"),
        ("id,a,b,c\n3,,1,2", "line 2: expected an index and 3 numbers, found 3"),
        ("3,1,2\n#N/A,3,1", "line 2: \"#N/A\" is not a whole number"),
        ("3,,1,2\n4,3,1,2\n5,2,3,1", "line 1: expected an index and 3 numbers, found 3"),
        ("3 1", "line 1: expected 3 numbers, found 2"),
        ("1 3 1 2\n2 3 1", "line 2: expected an index and 3 numbers, found 3"),
    ] {
        assert_eq!(Pancake::new(3).unwrap().read(text).unwrap_err().to_string(), expected);
    }
}

#[test]
fn answers_are_read_as_people_save_them() {
    for text in [
        "# index, cost, nodes\n7 45 1000\n8 49.51 2000\n9 ?",
        "Results\r\n7,45\r\n,\r\n8,49.51\r\n9,,3000\r\n",
        "7;45\n8;49,51",
        "7 45\n8 49,51",
        "8 49,51\n7 45",
        "\"7\",\"45\"\n\"8\",\"49,51\"",
        "name\tsolver\tnote\tCost\tInstance\na\tb\tc\t45\t7\nd\te\tf\t4.951e1\t8",
    ] {
        let answers: Answers = text.parse().unwrap();
        let read =
            [7, 8, 9].map(|n| answers.get(n).map(|answer| (answer.cost(), answer.tolerance())));
        assert_eq!(read, [Some((45.0, 0.0)), Some((49.51, 0.01)), None], "{text}");
    }
    for (text, expected) in [
        ("", "there are no answers"),
        ("45\n46", "line 1: an answer is an instance's number and then its cost"),
        ("1 5x", "line 1: \"5x\" is not a cost"),
        ("1 -5", "line 1: \"-5\" is not a cost"),
        ("1 inf", "line 1: \"inf\" is not a cost"),
        ("id,nodes,best\n1,500,6", "line 1: no column is named `cost` or `length`"),
        ("1 5\n1 6", "line 2: instance 1 already has another answer"),
    ] {
        assert_eq!(text.parse::<Answers>().unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_scenario_brings_its_answers() {
    let grid = Grid::from_map("type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n").unwrap();
    let line = |ends: &str| format!("0 a.map 4 2 {ends}\n");
    let text = format!("version 1.0\n{}{}", line("0 0 1 1 1.41"), line("0 0 3 1 0"));
    let [(1, near), (2, far)] = grid.read(&text.parse().unwrap()).unwrap()[..] else { panic!() };
    let answer = grid.answer(&near).unwrap();
    assert!((answer.cost() - 2_f64.sqrt()).abs() <= answer.tolerance());
    assert_eq!((far.goal(), grid.answer(&far), grid.is_unsolvable(&far)), ((3, 1), None, true));

    let on_a_wall = format!("version 1\n{}{}", line("2 0 1 1 1"), line("0 0 1 0 1"));
    let experiment = Experiment::numbered(&grid, grid.read(&on_a_wall.parse().unwrap()).unwrap());
    let results = experiment.strategies(named("astar")).run().unwrap();
    let ends: Vec<_> = results.rows().iter().map(|row| (row.cost(), row.error())).collect();
    assert_eq!(
        ends,
        [(None, Some("line 2: (2, 0) is not ground or water on the map")), (Some(1.0), None)]
    );
}

#[test]
fn water_joins_only_water() {
    let grid = Grid::from_map("type octile\nheight 3\nwidth 4\nmap\n.WW.\n.WW.\n..W.\n").unwrap();
    let ends = ["0 0 1 2", "1 0 2 1", "1 1 2 2", "0 0 1 0", "0 0 3 0"];
    let text = ends.map(|ends| format!("0 a.map {ends} 0\n")).concat();
    let experiment = Experiment::numbered(&grid, grid.read(&text.parse().unwrap()).unwrap());
    let results = experiment.strategies(named("astar")).run().unwrap();
    let costs: Vec<_> =
        results.rows().iter().map(|row| row.cost().map(|it| (it * 100.0) as u32)).collect();
    assert_eq!(
        (costs, results.failures().count()),
        (vec![Some(300), Some(141), Some(200), None, None], 0)
    );

    let error = grid.read(&"version 1\n0 a.map 3 4 0 0 0 1 1".parse().unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2: the route is for a map of 3 by 4, and this one is 4 by 3"
    );
}

/// The domain's name and its first instance, after checking that its instances read back.
fn first<D: Domain<Instance: PartialEq>>(
    domain: &D,
    seeded: impl Iterator<Item = D::Instance>,
    read: impl Fn(&D, &str) -> Result<Vec<(u64, D::Instance)>, Error>,
) -> String {
    let instances: Vec<_> = (5..8).zip(seeded).collect();
    let mut text = String::new();
    for (number, instance) in &instances {
        writeln!(text, "{number} {}", domain.describe(instance)).unwrap();
    }
    assert_eq!(read(domain, &text).unwrap(), instances);
    format!("{}: {}", domain.name(), domain.describe(&instances[0].1))
}

/// Published seeds and saved rows files depend on these.
#[test]
fn names_and_seeded_instances_never_change() {
    let (pancake, rings) = (Pancake::new(9).unwrap().ignoring(2), Rings::new(9).unwrap());
    let (topspin, hanoi) = (TopSpin::new(9, 4).unwrap(), Hanoi::new(6).unwrap());
    let hourglass = Hourglass::new(3, Objective::Flips).unwrap();
    let crown = Crown::new(cross_crown::Table::named("cross-crown").unwrap());
    let slide =
        Slide::new(Puzzle::with_goal(Board::rectangle(3, 3).unwrap(), Goal::First).unwrap());
    let grid = Grid::random(20, 25, 1).unwrap();
    let found = [
        first(&pancake, pancake.seeded(1), Pancake::read),
        first(&topspin, topspin.seeded(1), TopSpin::read),
        first(&hanoi, hanoi.seeded(1), Hanoi::read),
        first(&rings, rings.seeded(1), Rings::read),
        first(&hourglass, hourglass.seeded(30, 1).unwrap(), Hourglass::read),
        first(&crown, crown.seeded(1), Crown::read),
        first(&slide, slide.seeded(1), Slide::read),
        format!("{}: {}", grid.name(), grid.describe(&grid.seeded(1).next().unwrap())),
    ];
    let expected = [
        "pancake, size 9, heuristic gap:2: 1 2 5 4 8 3 7 9 6",
        "topspin, size 9, flip 4, heuristic tables of 5: 1 2 5 8 4 3 9 7 6",
        "hanoi, 6 discs, heuristic tables of 4: 3 3 4 2 2 4",
        "rings, size 9, heuristic distance: 111001110",
        "hourglass, 3 glasses, minimize flips, heuristic runs: 6 15 16 33",
        "crown, 4 screws, 5 levels, table 52a00a55, heuristic distance: 2 4 3 2",
        "slide, 3x3, goal first, unit costs, heuristic distance: 8 6 3 2 4 1 5 0 7",
        "grid, 20 by 20, map 6463011b, heuristic octile: 5 11 11 14",
    ];
    assert_eq!(found, expected);
}
