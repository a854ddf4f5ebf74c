//! Exported models, taken apart by a simulation that knows only cubes.

use std::collections::{BTreeSet, HashMap, VecDeque};

use cross_crown::{Error, Family, Table};
use quickcheck::{Arbitrary, Gen};

use crate::oracle::Model;

type Point = [i32; 3];
type Cubes = BTreeSet<Point>;

const DIRECTIONS: [Point; 6] =
    [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

fn shifted(point: Point, by: Point, times: i32) -> Point {
    [0, 1, 2].map(|axis| point[axis] + by[axis] * times)
}

fn shapes(file: &str) -> Vec<Cubes> {
    let shape = |element: &str| {
        let fields: Vec<_> = element.split(['"', '>', '<']).collect();
        let [width, height, depth] = [1, 3, 5].map(|at| fields[at].parse::<i32>().unwrap());
        let cubes = fields[11];
        assert_eq!(cubes.len(), (width * height * depth) as usize);
        let solid = (0..).zip(cubes.chars()).filter(|&(_, cube)| cube == '#');
        solid.map(|(at, _)| [at % width, at / width % height, at / width / height]).collect()
    };
    file.split("<voxel").skip(1).map(shape).collect()
}

/// Takes one connected piece out of some cubes.
fn take_piece(cubes: &mut Cubes) -> Option<Cubes> {
    let mut piece = vec![cubes.pop_first()?];
    let mut done = 0;
    while let Some(&cube) = piece.get(done) {
        piece.extend(DIRECTIONS.iter().filter_map(|&way| cubes.take(&shifted(cube, way, 1))));
        done += 1;
    }
    Some(piece.into_iter().collect())
}

/// The plate, the slider, and the pins from the left.
struct Burr {
    pieces: Vec<Cubes>,
    collisions: HashMap<(usize, usize, Point), bool>,
}

impl Burr {
    fn of(table: &Table) -> Self {
        let file = table.to_burrtools().unwrap();
        let [plate, slider, pin, whole] = shapes(&file).try_into().unwrap();
        assert!(plate.is_disjoint(&slider) && plate.is_subset(&whole) && slider.is_subset(&whole));
        let mut rest = &(&whole - &plate) - &slider;
        let mut pieces = vec![plate, slider];
        assert!(pieces.iter().all(|piece| take_piece(&mut piece.clone()).as_ref() == Some(piece)));
        while let Some(placed) = take_piece(&mut rest) {
            let corner = *placed.first().unwrap();
            assert_eq!(pin, placed.iter().map(|&cube| shifted(cube, corner, -1)).collect());
            pieces.push(placed);
        }
        assert!(file.contains(&format!("<shape id=\"2\" count=\"{}\"/>", pieces.len() - 2)));
        assert_eq!(pieces.len() - 2, table.screw_count());
        Self { pieces, collisions: HashMap::new() }
    }

    fn collide(&mut self, a: usize, b: usize, offset: Point) -> bool {
        let (moved, still) = (&self.pieces[a], &self.pieces[b]);
        *self.collisions.entry((a, b, offset)).or_insert_with(|| {
            if moved.len() < still.len() {
                moved.iter().any(|&cube| still.contains(&shifted(cube, offset, 1)))
            } else {
                still.iter().any(|&cube| moved.contains(&shifted(cube, offset, -1)))
            }
        })
    }

    /// A piece and all that it pushes along.
    fn pushed(&mut self, offsets: &[Point], piece: usize, way: Point) -> BTreeSet<usize> {
        let (mut group, mut waiting) = (BTreeSet::from([piece]), vec![piece]);
        while let Some(a) = waiting.pop() {
            for b in 0..offsets.len() {
                let offset = shifted(shifted(offsets[a], way, 1), offsets[b], -1);
                if a != b && self.collide(a, b, offset) && group.insert(b) {
                    waiting.push(b);
                }
            }
        }
        group
    }

    /// Each arrangement along one slide, relative to the plate. `None` if the pieces part.
    fn slide(&mut self, from: &[Point], piece: usize, way: Point) -> Option<Vec<Vec<Point>>> {
        const FAR: usize = 60;
        let group = self.pushed(from, piece, way);
        let (mut offsets, mut stops) = (from.to_vec(), Vec::new());
        while group.len() < from.len() && self.pushed(&offsets, piece, way).is_subset(&group) {
            for &at in &group {
                offsets[at] = shifted(offsets[at], way, 1);
            }
            if stops.len() == FAR {
                return None;
            }
            stops.push(offsets.iter().map(|&offset| shifted(offset, offsets[0], -1)).collect());
        }
        Some(stops)
    }

    /// Every arrangement in which the pieces hold together, and for each from which they part, the
    /// fewest slides that part them there.
    fn explore(&mut self) -> HashMap<Vec<Point>, Option<usize>> {
        let start = vec![[0; 3]; self.pieces.len()];
        let mut seen = HashMap::from([(start.clone(), None)]);
        let mut queue = VecDeque::from([(start, 1)]);
        while let Some((from, level)) = queue.pop_front() {
            for (piece, way) in (0..from.len()).flat_map(|piece| DIRECTIONS.map(|way| (piece, way)))
            {
                let Some(stops) = self.slide(&from, piece, way) else {
                    seen.insert(from.clone(), Some(level));
                    continue;
                };
                for stop in stops {
                    seen.entry(stop.clone()).or_insert_with(|| {
                        queue.push_back((stop, level + 1));
                        None
                    });
                }
            }
        }
        seen
    }
}

/// The levels from screw `A` on, unless a pin is in a cut.
fn levels(offsets: &[Point]) -> Option<Vec<u16>> {
    offsets[2..].iter().rev().map(|&[_, y, _]| (y % 2 == 0).then_some(y as u16 / 2)).collect()
}

#[test]
fn the_level_is_twice_the_moves_and_one() {
    for (family, levels, level) in
        [(Family::Nested, [3, 3], 17), (Family::Pure, [5, 5], 49), (Family::Nested, [5, 3], 29)]
    {
        let table = Table::generate_mixed(family, &levels).unwrap();
        for table in [table.mirrored(), table.scaled(80.into()).unwrap(), table] {
            assert_eq!(Burr::of(&table).explore().into_values().flatten().min(), Some(level));
        }
    }
}

#[test]
fn any_model_has_its_tables_positions_and_parts_only_at_the_goal() {
    let (mut random, mut solvable) = (Gen::from_size_and_seed(100, 1913), [0, 0]);
    while solvable.iter().any(|&count| count < 12) {
        let model = Model::arbitrary(&mut random);
        if model.angles(&model.start(), 0).is_empty() {
            assert!(matches!(model.table().to_burrtools(), Err(Error::ImpossiblePosition { .. })));
            continue;
        }
        let mut burr = Burr::of(&model.table());
        let arrangements = burr.explore();
        let reached: BTreeSet<_> = arrangements.keys().filter_map(|at| levels(at)).collect();
        assert!(reached.iter().eq(model.distances(&model.start(), 0).keys()), "{model:?}");
        solvable[usize::from(reached.contains(&model.goal()))] += 1;
        for (offsets, level) in &arrangements {
            assert_eq!(level.is_some(), levels(offsets) == Some(model.goal()), "{model:?}");
        }
        // Once the slider is off, every pin slides out.
        if let Some((offsets, _)) = arrangements.iter().find(|(_, level)| level.is_some()) {
            let mut offsets = offsets.clone();
            offsets[1][2] += 10;
            assert!((2..offsets.len()).all(|pin| burr.slide(&offsets, pin, [0, 1, 0]).is_none()));
        }
    }
}

#[test]
fn a_huge_model_is_refused() {
    let model = Table::generate(Family::Nested, 100, 9).unwrap().to_burrtools();
    assert!(matches!(model, Err(Error::ModelTooLarge { .. })));
}
