//! `puzzle slide draw`.

mod common;

use std::fs;

use common::{Run, puzzle};
use svg::node::Attributes;
use svg::node::element::tag::Type;
use svg::parser::Event;

fn try_draw(args: &[&str]) -> (Run, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.svg");
    let run = puzzle(&[&["slide", "draw", "--svg", file.to_str().unwrap()], args].concat());
    (run, fs::read_to_string(file).ok())
}

fn draw(args: &[&str]) -> String {
    let (run, svg) = try_draw(args);
    svg.expect(&run.stderr)
}

fn tags(svg: &str) -> impl Iterator<Item = Attributes> {
    svg::read(svg).unwrap().filter_map(|event| match event {
        Event::Tag(_, Type::Start | Type::Empty, attributes) => Some(attributes),
        Event::Error(error) => panic!("{error}"),
        _ => None,
    })
}

fn segments(svg: &str, id: &str) -> usize {
    let path = tags(svg).find(|tag| tag.get("id").is_some_and(|value| &**value == id));
    path.unwrap()["d"].matches('L').count()
}

/// Each token with its places, from the start to the end of the animation.
fn tokens(svg: &str) -> Vec<(u32, Vec<String>)> {
    let mut tokens: Vec<(u32, Vec<String>)> = Vec::new();
    for event in svg::read(svg).unwrap() {
        match event {
            Event::Tag("g", _, tag) if tag.contains_key("transform") => {
                let place = tag["transform"].trim_start_matches("translate(").trim_end_matches(')');
                tokens.push((0, vec![place.into()]));
            }
            Event::Text(label) => tokens.last_mut().unwrap().0 = label.trim().parse().unwrap(),
            Event::Tag("animateTransform", _, tag) => {
                let times: Vec<f64> =
                    tag["keyTimes"].split(';').map(|t| t.parse().unwrap()).collect();
                let places = &mut tokens.last_mut().unwrap().1;
                places.extend(tag["values"].split(';').map(String::from));
                assert!(times.is_sorted() && times.starts_with(&[0.0]) && times.ends_with(&[1.0]));
                assert_eq!((times.len() + 1, &places[0]), (places.len(), &places[1]));
                places.dedup();
            }
            _ => {}
        }
    }
    tokens.sort();
    tokens
}

#[test]
fn draws_every_token_and_edge_of_a_graph() {
    let svg = draw(&["--board", "theta0", "6 5 4 0 3 2 1"]);
    assert!(tokens(&svg).iter().map(|token| token.0).eq(1..=6));
    assert_eq!(segments(&svg, "edges"), 8);
}

#[test]
fn an_animation_plays_the_solution_and_ends_at_the_goal() {
    let animated = tokens(&draw(&["8 1 2/0 4 3/7 6 5", "--goal", "snail", "--solve"]));
    let goal = tokens(&draw(&["--board", "3x3", "--goal", "snail"]));
    assert_eq!(animated.iter().map(|(_, places)| places.len() - 1).sum::<usize>(), 5);
    assert!(animated.iter().map(|t| t.1.last()).eq(goal.iter().map(|t| t.1.last())));
}

#[test]
fn draws_a_tour_with_its_garage() {
    let svg = draw(&["--board", "manda", "--tour"]);
    assert_eq!(["edges", "tour", "garage"].map(|id| segments(&svg, id)), [52, 24, 1]);
}

#[test]
fn writes_nothing_without_an_answer() {
    for (args, code) in [
        (&["2 1 3/4 5 6/7 8 0", "--solve"][..], 1),
        (&["--board", "cycle:8", "--tour"], 1),
        (&["--board", "3x3", "--solve"], 2),
        (&["--board", "1000x1000"], 2),
    ] {
        let (run, svg) = try_draw(args);
        assert_eq!((run.code, svg), (code, None), "{args:?}");
    }
}

#[test]
fn the_value_after_tour_is_a_tour_or_else_the_position() {
    let own = draw(&["--board", "3x3", "--tour", "2 3 6 9 8 7 4 5"]);
    assert!(own.contains("tour of 8 cells"));
    assert!(draw(&["--board", "3x3", "--fill", "3"]).contains("tour of 8 cells"));
    let position = "1 2 3/4 0 5";
    assert_eq!(draw(&["--tour", position, "--board", "2x3"]), draw(&[position, "--tour"]));
}
