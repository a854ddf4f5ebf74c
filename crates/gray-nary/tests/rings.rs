//! The Chinese rings.
#![cfg(feature = "rings")]

use gray_nary::rings::{Position, Rings};
use gray_nary::{Code, Error, Kind};
use puzzle_graph::{Heuristic, Laws, Search};

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn search_finds_the_binary_code() {
    let rings = Rings::new(9).unwrap();
    let far = position("100000000");
    let search = || Search::new(&rings, rings.all_off());
    let reports = [
        search().bfs(|&at| at == far),
        search().bidirectional(far),
        search().ida(|&at| at == far, |_| 0),
    ];
    let code = Code::uniform(Kind::Reflected, 2, 9).unwrap();
    for report in reports {
        let report = report.unwrap();
        let path = report.solution().unwrap();
        assert!(
            path.states().iter().map(Position::to_string).eq(code.words().map(|w| w.to_string()))
        );
        assert!(path.moves().iter().copied().eq(code.changes().map(|change| change.digit)));

        for (steps, (&ring, pair)) in (1..).zip(path.moves().iter().zip(path.states().windows(2))) {
            assert_eq!((pair[1].distance(), pair[1].next_move()), (steps, Some(ring)));
            assert_eq!(pair[1].moved(ring), Ok(pair[0]));
        }
    }
}

#[test]
fn distances_match_a000975() {
    let all_on = |rings| Rings::new(rings).unwrap().all_on();
    assert_eq!([0, 1, 2, 3, 7, 9].map(|rings| all_on(rings).distance()), [0, 1, 2, 5, 85, 341]);
    assert_eq!(all_on(128).distance(), u128::MAX / 3 * 2);
    assert_eq!(position("1011001").distance(), 110);
    assert_eq!(position("000").next_move(), None);
}

#[test]
fn refusals_name_their_cause() {
    assert_eq!(position("110").moved(1), Err(Error::IllegalMove(1)));
    assert_eq!(position("100").moved(3), Err(Error::IllegalMove(3)));
    assert_eq!(position("").moved(0), Err(Error::IllegalMove(0)));
    assert_eq!("1".repeat(129).parse::<Position>(), Err(Error::TooManyRings { limit: 128 }));
    assert!(matches!("120".parse::<Position>(), Err(Error::DigitOutOfRange { digit: 1, .. })));
}

#[cfg(feature = "serde")]
#[test]
fn stored_values_are_checked_on_loading() {
    let value = (Rings::new(4).unwrap(), position("0110"));
    assert_eq!(value, serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap());
    assert!(serde_json::from_str::<Rings>(r#""129""#).is_err());
    assert!(serde_json::from_str::<Position>(r#""012""#).is_err());
}

#[test]
fn the_space_keeps_its_promises() -> Result<(), Box<dyn std::error::Error>> {
    let rings = Rings::new(8)?;
    let laws = Laws::new(&Search::new(&rings, rings.all_on()))?;
    laws.ranks()?;
    laws.predecessors()?;
    laws.pruning()?;
    for target in [rings.all_off(), rings.all_on()] {
        let heuristic = rings.heuristic(target);
        assert!(heuristic.is_consistent());
        laws.consistent(&heuristic)?;
        laws.admissible(&heuristic, |&at| at == target)?;
    }
    Ok(())
}

#[test]
fn a_search_refuses_a_position_of_other_rings() {
    let census = Search::new(&Rings::new(7).unwrap(), "101".parse().unwrap()).dense_census();
    assert_eq!(census, Err(puzzle_graph::Error::ForeignState));
}
