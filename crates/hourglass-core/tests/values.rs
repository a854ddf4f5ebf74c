//! Reading and checking durations, glasses and users' plans.

mod common;

use common::{for_all, puzzle};
use hourglass_core::{
    Duration, Error, GlassSet, Glasses, Limits, MAX_TICKS, Move, Objective, Puzzle, StateSpace,
    Step,
};
use puzzle_graph::Search;

#[test]
fn durations_are_read_exactly() {
    for text in ["2.5", " 5/2 ", "10 / 4", "+02.500"] {
        assert_eq!(text.parse(), Duration::new(5, 2));
    }
    assert_eq!(".5".parse(), Duration::new(1, 2));
    for text in ["", ".", "abc", "1e3", "2,5", "1.2.3", "1/2/3", "1.5/2", "--1", "1/-2", "٣"] {
        assert_eq!(text.parse::<Duration>(), Err(Error::InvalidDuration(text.into())));
    }
    assert_eq!("-3/2".parse::<Duration>(), Err(Error::Negative("-3/2".into())));
    assert_eq!("1/0".parse::<Duration>(), Err(Error::ZeroDenominator));
    for text in ["9".repeat(20), "9".repeat(50), format!("0.{}1", "0".repeat(50))] {
        assert_eq!(text.parse::<Duration>(), Err(Error::Overflow));
    }
}

#[test]
fn durations_round_trip() {
    fn property(numerator: u64, denominator: u16) -> bool {
        let duration = Duration::new(numerator, u64::from(denominator % 130) + 1).unwrap();
        duration.to_string().parse() == Ok(duration)
    }
    for_all(1000, property as fn(_, _) -> _);
}

#[test]
fn bad_puzzles_are_named() {
    assert_eq!(Puzzle::new(&[], 1), Err(Error::GlassCount(0)));
    assert_eq!(Puzzle::new(&[1; 17], 1), Err(Error::GlassCount(17)));
    assert_eq!(Puzzle::new(&[4, 0], 1), Err(Error::ZeroCapacity(1)));
    assert_eq!(Puzzle::new(&[MAX_TICKS + 1], 1), Err(Error::Overflow));
    assert_eq!(Puzzle::new(&[1], MAX_TICKS + 1), Err(Error::Overflow));
    assert_eq!("9000000000000000000 1/3".parse::<Glasses>(), Err(Error::Overflow));
    assert_eq!("1/9999999967 1/9999999943".parse::<Glasses>(), Err(Error::Overflow));
    assert_eq!(GlassSet::new([16]), Err(Error::NoSuchGlass(16)));
}

#[test]
fn a_users_plan_is_verified() {
    let step =
        |flip: &[usize], wait| Move::Step(Step { flip: flip.to_vec().try_into().unwrap(), wait });
    let fault = |moves: &[Move]| puzzle(&[4, 7], 9, false).verify(moves.iter().copied()).err();
    let unit = puzzle(&[4, 7], 9, false).glasses().unit();
    let classic = [step(&[0, 1], 4), step(&[0], 3), step(&[1], 1), step(&[1], 1)];
    assert_eq!(fault(&classic), None);
    assert_eq!(fault(&classic[..3]), Some(Error::WrongLength { measured: 8, target: 9, unit }));
    assert_eq!(fault(&[step(&[2], 4)]), Some(Error::NoSuchGlass(2)));
    assert_eq!(fault(&[step(&[0], 4), step(&[], 5)]), Some(Error::NothingRunning { step: 2 }));
    assert_eq!(
        fault(&[step(&[1], 9)]),
        Some(Error::WrongWait { step: 1, claimed: 9, actual: 7, unit })
    );
    assert_eq!(fault(&[Move::Start, Move::Start]), Some(Error::StartedTwice));
    assert_eq!(fault(&[classic[0], Move::Start]), Some(Error::LateStart));
}

#[cfg(feature = "serde")]
#[test]
fn stored_values_are_checked_on_load() {
    let text = r#"{"glasses":["2.5","4/3"],"target":"0.2","preparation":true}"#;
    let puzzle: Puzzle = serde_json::from_str(text).unwrap();
    assert_eq!((puzzle.glasses().capacities(), puzzle.target()), (&[75, 40][..], 6));
    assert_eq!(serde_json::to_string(&puzzle).unwrap(), text);
    assert!(serde_json::from_str::<Puzzle>(&text.replace("2.5", "0")).is_err());
    let glasses = serde_json::to_string(puzzle.glasses()).unwrap();
    assert_eq!(&serde_json::from_str::<Glasses>(&glasses).unwrap(), puzzle.glasses());
    assert_eq!(serde_json::from_str(r#"["2.5","4/3"]"#).ok(), "2.5 4/3".parse::<Glasses>().ok());
    assert!(serde_json::from_str::<Glasses>(r#"["-1"]"#).is_err());
    assert!(serde_json::from_str::<Step>(r#"{"flip":[99],"wait":1}"#).is_err());
}

#[test]
fn fractions_keep_their_unit() {
    let glasses: Glasses = "2.5 1.5".parse().unwrap();
    let puzzle = Puzzle::from_glasses(&glasses, 4.into()).unwrap();
    assert_eq!((puzzle.glasses(), puzzle.target()), (&glasses, 8));
    let one_run = Move::Step(Step { flip: GlassSet::new([0]).unwrap(), wait: 5 });
    assert_eq!(puzzle.verify([one_run]).unwrap_err().to_string(), "the plan measures 2.5, not 4");
}

#[test]
fn objectives_are_read_as_they_print() {
    for objective in [Objective::Steps, Objective::Flips, Objective::Time] {
        assert_eq!(objective.to_string().to_uppercase().parse(), Ok(objective));
    }
    assert_eq!("sand".parse::<Objective>(), Err(Error::UnknownObjective("sand".into())));
}

#[test]
fn only_a_whole_solution_of_its_own_space_is_a_plan() {
    let space = |capacities: &[u64], target| {
        StateSpace::<2>::new(&puzzle(capacities, target, false), Objective::Steps).unwrap()
    };
    let (own, other) = (space(&[4, 7], 9), space(&[3, 5], 9));
    let solve = |start| Search::new(&own, start).bfs(|state| own.is_goal(state)).unwrap();
    let whole = solve(own.start());
    let whole = whole.solution().unwrap();
    assert_eq!(own.plan(whole).unwrap().steps(), 4);
    assert_eq!(other.plan(whole), Err(Error::ForeignPath));
    assert_eq!(own.plan(solve(whole.states()[2]).solution().unwrap()), Err(Error::ForeignPath));

    let census = Search::new(&own, space(&[4, 7], 10).start()).census();
    assert_eq!(census, Err(puzzle_graph::Error::ForeignState));
    let stopped = Search::new(&own, own.start()).limits(Limits::new().max_nodes(1)).census();
    assert!(matches!(stopped.map_err(Error::from), Err(Error::GaveUp { .. })));
}

#[test]
fn a_timeline_reads_back_as_its_plan() {
    fn property(sizes: [u8; 3], target: u8, prepare: bool) {
        let halves = |ticks: u8, most| Duration::new(u64::from(ticks % most) + 1, 2).unwrap();
        let puzzle = Puzzle::from_durations(&sizes.map(|size| halves(size, 9)), halves(target, 40));
        let puzzle = puzzle.unwrap().with_preparation(prepare);
        for answer in [puzzle.solve(&Limits::new()), puzzle.any_plan(&Limits::new())] {
            let Some(plan) = answer.unwrap().plan().cloned() else { continue };
            let text = plan.to_string();
            assert!(puzzle.read_plan(&text).expect(&text).moves().eq(plan.moves()), "{text}");
        }
    }
    for_all(300, property as fn(_, _, _));
}

#[test]
fn a_plan_is_read_as_people_write_it() {
    let classic = puzzle(&[4, 7], 9, false);
    for text in [
        "\u{feff}4,7\r\n\r\n4\r\n7\r\n7\r\n",
        "My plan:\n1. Flip both.\n2) Turn it\n3. turn the 7 (again) # empty\n4. 7\nstop\nEasy!",
        "at 0 turn 4; at 0 turn 7; at 4: 4; when the 7 runs out, turn it; at 8 turn 7; at 9 stop",
        "turn 4 and 7, wait 4; turn 4; wait 3; turn 7; turn 7",
        "turn both; wait; turn 4; wait; turn 7; wait; turn 7; wait",
        "turn both, then wait; turn 4; wait; turn 7; wait 1; turn 7",
        "turn both; wait until the 4 runs out; turn it; 7; turn the 7 when the 4 runs out",
        "Step 1: turn both\nStep 2. turn 4\nstep 3: 7\nStep 4) 7",
        "turn A and B; turn A; turn B; turn B",
        "Hourglasses 4 and 7:\nflip a, b; when A runs out, flip it again; b; B",
        "T=0: turn both timers; t = 4: turn the 4 timer; at time 7 turn hourglass B; at T=8 turn 7",
        "turn both hourglasses; at 4 minutes turn the 4-minute sand timer; the 7 minute glass; 7min",
    ] {
        assert_eq!(classic.read_plan(text), classic.read_plan("4 7; 4; 7; 7"), "{text}");
    }
    let prepared = puzzle(&[4, 7], 1, true);
    for text in ["4 7; 4; start; wait", "4 7; 4; at 7 start; at 8 stop"] {
        assert_eq!(prepared.read_plan(text).unwrap().preparation(), 7);
    }
    // Here the wait has to be one more, as the turn's own would leave the plan at 8.
    assert_eq!(puzzle(&[4, 7], 11, false).read_plan("4 7; wait; 4").unwrap().steps(), 3);
    assert_eq!(puzzle(&[5, 5], 10, false).read_plan("5; 5").unwrap().flips(), 2);
}

#[test]
fn a_faulty_text_is_told_from_a_faulty_plan() {
    for (text, is_unreadable, cause) in [
        ("", true, "no instruction"),
        ("4 7, 4, 7, 7", true, "named twice"),
        ("4 7\n5", true, "line 2 of the plan: \"5\": there is no such glass"),
        ("wait; shake 4", true, "\"shake\""),
        ("4 7; start 4", true, "turn 4"),
        ("7; stop; 4", true, "follows the stop"),
        ("4 7; 7", true, "say which 7"),
        ("4 7; at 5 turn 4", false, "no glass runs out at 5"),
        ("7; when 4 runs out turn it", false, "does not run out"),
        ("4, wait 3.5", false, "waits 3.5, but the next glass runs out after 4"),
        ("4; wait; wait", false, "no glass running"),
        ("4; wait; 7; wait", false, "measures 11"),
        ("turn a 7", true, "\"a\" is not"),
        ("4 7; wait until 7", true, "what to wait for"),
        ("turn C", true, "no such glass as C"),
        ("4 7; 4 turn 7", true, "\"at 4\" for a time"),
        ("turn 4, then turn 7", true, "two steps"),
        ("turn both; at 4 turn", true, "name the glasses"),
        ("4; start; 7", false, "needs preparation"),
    ] {
        let glasses: &[u64] = if cause.contains("which") { &[4, 7, 7] } else { &[4, 7] };
        let fault = puzzle(glasses, 9, false).read_plan(text).unwrap_err();
        assert!(fault.to_string().contains(cause), "{text}: {fault}");
        assert_eq!(matches!(fault, Error::UnreadablePlan { .. }), is_unreadable, "{text}");
    }
}

#[test]
fn two_readings_that_both_work_are_refused() {
    // With the turn's own wait, the 7 would end the last step too soon.
    assert_eq!(puzzle(&[4, 7], 4, true).read_plan("4 7; wait; start; 4").unwrap().steps(), 3);
    let fault = puzzle(&[2, 3, 9], 2, true).read_plan("2 9; wait; start; 2").unwrap_err();
    assert!(fault.to_string().contains("with 2 steps if"), "{fault}");
}

#[cfg(feature = "json")]
#[test]
fn a_plan_in_json_is_read_whole_or_refused() {
    let read = |text: &str| puzzle(&[4, 7], 11, false).read_plan(text);
    let list = r#"[{"start": true}, {"flip": [1], "wait": 4}, {"wait": "7", "flip": [2.0]}]"#;
    for text in [list, &format!("\u{feff} {{\"unit\": \"1\", \"plan\": {list}}}")] {
        assert_eq!(read(text), read("4; 7"));
    }
    for (text, cause) in [
        (&list[..40], "cut off"),
        (&list.replace("[1]", "[1, 1]"), "item 2"),
        (&list.replace("[2.0]", "[3]"), "item 3"),
        (&list.replace("4}", "4, \"times\": 2}"), "item 2"),
        (&format!("{{\"unit\": 0.5, \"plan\": {list}}}"), "ticks of 0.5"),
        (r#"{"plan": null}"#, "no list"),
    ] {
        let fault = read(text).unwrap_err();
        assert!(matches!(fault, Error::UnreadablePlan { .. }) && fault.to_string().contains(cause));
    }
}

#[test]
fn equations_and_gaps_read_as_sentences() {
    let equation =
        |sizes: &[u64], target| puzzle(sizes, target, true).bezout().unwrap().to_string();
    assert_eq!(equation(&[6, 10, 15], 1), "1 × 6 + 1 × 10 − 1 × 15 = 1");
    assert_eq!(equation(&[4, 7], 0), "0 = 0");
    for (glasses, ending) in [
        ("1 7", "every whole time."),
        ("1 1.5", "every multiple of 0.5 except 0.5."),
        ("2 101", "every whole time except 50 of them, of which 99 is the last."),
    ] {
        let gaps = glasses.parse::<Glasses>().unwrap().gaps(&Limits::new()).unwrap();
        assert!(gaps.to_string().ends_with(ending), "{gaps}");
    }
}
