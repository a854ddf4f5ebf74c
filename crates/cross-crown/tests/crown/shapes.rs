//! Discs to cut, tried with a pin that knows only their outlines.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::f64::consts::{PI, TAU};

use cross_crown::{CutError, Dimensions, Disc, Family, Limits, Position, Puzzle, Screw, Table};
use puzzle_graph::{Ranked, Space};

use crate::named;

type Point = [f64; 2];
type Edge = [Point; 2];
type Interval = [f64; 2];

/// The chords stray by up to 0.002 mm.
const FLAT: f64 = 0.003;

fn distance(point: Point, [a, b]: Edge) -> f64 {
    let (along, to) = ([b[0] - a[0], b[1] - a[1]], [point[0] - a[0], point[1] - a[1]]);
    let share = (to[0] * along[0] + to[1] * along[1]) / (along[0] * along[0] + along[1] * along[1]);
    let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
    (to[0] - share * along[0]).hypot(to[1] - share * along[1])
}

fn gap(point: Point, edges: &[Edge]) -> f64 {
    edges.iter().map(|&edge| distance(point, edge)).fold(f64::MAX, f64::min)
}

fn polar(radius: f64, bearing: f64) -> Point {
    [radius * bearing.sin(), -radius * bearing.cos()]
}

fn encloses(edges: &[Edge], [x, y]: Point) -> bool {
    let is_crossed = |[a, b]: &&Edge| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    edges.iter().filter(is_crossed).count() % 2 == 1
}

/// The paths of a file by their names, each about the pivot of its part.
struct Sheet(BTreeMap<String, Vec<Edge>>);

impl Sheet {
    fn of(disc: &Disc) -> Self {
        let mut paths = BTreeMap::<String, Vec<Point>>::new();
        for element in disc.to_svg().split("<path").skip(1) {
            let attribute = |name| element.split(name).nth(1).unwrap().split('"').next().unwrap();
            let data = attribute(" d=\"").strip_prefix("M ").unwrap().strip_suffix(" Z").unwrap();
            let point = |text: &str| {
                <[&str; 2]>::from(text.split_once(' ').unwrap()).map(|at| at.parse().unwrap())
            };
            paths.insert(attribute(" id=\"").to_owned(), data.split(" L ").map(point).collect());
        }
        let edges = |(name, points): (&String, &Vec<Point>)| {
            let pivot = &paths[if Self::is_of_disc(name) { "disc-pivot" } else { "cross-pivot" }];
            let mean =
                |axis: usize| pivot.iter().map(|at| at[axis]).sum::<f64>() / pivot.len() as f64;
            let centre = [mean(0), mean(1)];
            let at =
                |index: usize| [0, 1].map(|axis| points[index % points.len()][axis] - centre[axis]);
            (name.clone(), (0..points.len()).map(|index| [at(index), at(index + 1)]).collect())
        };
        Self(paths.iter().map(edges).collect())
    }

    fn is_of_disc(name: &str) -> bool {
        name.starts_with("slot") || name.starts_with("disc")
    }

    /// The least distance between two paths of one part, neither of which may cross the other.
    fn least_gap(&self) -> f64 {
        let mut least = f64::MAX;
        for (name, edges) in &self.0 {
            let part = if Self::is_of_disc(name) { "disc" } else { "cross" };
            for (other, others) in &self.0 {
                if other != name && Self::is_of_disc(other) == Self::is_of_disc(name) {
                    assert_eq!(encloses(others, edges[0][0]), other == part, "{name} in {other}");
                    least = edges.iter().map(|edge| gap(edge[0], others)).fold(least, f64::min);
                }
            }
        }
        least
    }
}

/// A pin in one hole, whose outline it has to keep `radius` away from.
struct Pin<'a> {
    edges: &'a [Edge],
    radius: f64,
}

impl Pin<'_> {
    fn fits(&self, at: Point) -> bool {
        encloses(self.edges, at) && gap(at, self.edges) >= self.radius
    }

    /// The bearings that it can slide through, at one distance from the pivot.
    fn slide(&self, radius: f64, bearing: f64) -> Interval {
        assert!(self.fits(polar(radius, bearing)), "stuck at radius {radius}");
        [-PI, PI].map(|half_turn| {
            let (mut inside, mut stride) = (bearing, half_turn);
            for _ in 0..18 {
                stride /= 2.0;
                inside += if self.fits(polar(radius, inside + stride)) { stride } else { 0.0 };
            }
            inside
        })
    }

    /// The middle of the hole at one distance from the pivot, within half a turn of `near`.
    fn find(&self, radius: f64, near: f64) -> f64 {
        let bearings = (-360..360).map(|step| near + PI * f64::from(step) / 360.0);
        let inside: Vec<_> =
            bearings.filter(|&at| encloses(self.edges, polar(radius, at))).collect();
        let room = |bearing: f64| gap(polar(radius, bearing), self.edges);
        let middle = inside[inside.len() / 2];
        let finer = (-20..=20).map(|step| middle + f64::from(step) * PI / 7200.0);
        let best = finer.max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap();
        let [low, high] = self.slide(radius, best);
        low.midpoint(high)
    }
}

/// For one screw, the angles of the cross at which its pin can stand at each level, and can pass
/// all the way from each to the next.
struct Track {
    levels: Vec<Interval>,
    cuts: Vec<Interval>,
}

fn meet(a: Interval, b: Interval) -> Interval {
    [a[0].max(b[0]), a[1].min(b[1])]
}

impl Track {
    /// Leads a pin along the whole slot.
    fn follow(slot: &Pin, channel: &Pin, radii: &[f64], near: f64) -> Self {
        let arm = channel.find(radii[0], near);
        let angles = |radius, bearing| {
            let ([low, high], [left, right]) =
                (slot.slide(radius, bearing), channel.slide(radius, arm));
            [low - right, high - left]
        };
        let mut bearing = slot.find(radii[0], arm);
        let mut track = Self { levels: vec![angles(radii[0], bearing)], cuts: Vec::new() };
        for pair in radii.windows(2) {
            let [low, high] = slot.slide(pair[0], bearing);
            bearing = slot.find(pair[0].midpoint(pair[1]), bearing);
            assert!(low <= bearing && bearing <= high, "the arc does not lead to the cut");
            let stops = (0..=24).map(|step| pair[0] + (pair[1] - pair[0]) * f64::from(step) / 24.0);
            track.cuts.push(stops.map(|radius| angles(radius, bearing)).reduce(meet).unwrap());
            track.levels.push(angles(pair[1], bearing));
        }
        track
    }
}

/// Checks each move from each position that the shapes let one reach, and gives the fewest moves.
fn agrees_with_its_shapes(
    table: &Table,
    [diameter, pin, clearance, kerf]: [f64; 4],
) -> Option<u32> {
    let disc = Disc::new(table, Dimensions::new(diameter, pin).clearance(clearance).kerf(kerf));
    let disc = disc.unwrap();
    let (sheet, radii) = (Sheet::of(&disc), disc.radii().collect::<Vec<_>>());
    let wall = sheet.least_gap() - kerf;
    assert!((wall - disc.least_wall()).abs() < 2.0 * FLAT, "{wall}");

    let track = |screw: Screw| {
        // The beam takes half the kerf from beyond the outline.
        let pin =
            |hole| Pin { edges: &sheet.0[&format!("{hole}-{screw}")], radius: (pin - kerf) / 2.0 };
        let (slot, channel) = (pin("slot"), pin("channel"));
        let reached = radii.iter().take_while(|&&radius| {
            channel.edges.iter().any(|edge| edge[0][0].hypot(edge[0][1]) > radius)
        });
        let near = TAU * screw.index() as f64 / table.screw_count() as f64;
        Track::follow(&slot, &channel, &radii[..reached.count()], near)
    };
    let tracks: Vec<_> = table.screws().map(track).collect();
    let start = vec![0_u16; tracks.len()];
    let (mut moves, mut queue) = (HashMap::from([(start.clone(), 0)]), VecDeque::from([start]));
    while let Some(at) = queue.pop_front() {
        let stands = tracks.iter().zip(&at).map(|(track, &level)| track.levels[usize::from(level)]);
        let (range, mut found) = (stands.reduce(meet).unwrap(), Vec::new());
        for (screw, track) in tracks.iter().enumerate() {
            for (inner, &cut) in (0_u16..).zip(&track.cuts) {
                let [low, high] = meet(range, cut);
                if low <= high && (inner..=inner + 1).contains(&at[screw]) {
                    let mut next = at.clone();
                    next[screw] = 2 * inner + 1 - at[screw];
                    found.push(next);
                }
            }
        }
        let position: Position = at.iter().copied().collect();
        let apply = |step| disc.apply(&position, step).levels().to_vec();
        let mut reported: Vec<_> = disc.moves(&position).map(apply).collect();
        reported.sort();
        found.sort();
        assert_eq!(found, reported, "from {position} with clearance {clearance}");
        let further = moves[&at] + 1;
        for next in found {
            moves.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                further
            });
        }
    }
    let goal: Vec<_> = tracks.iter().map(|track| track.cuts.len() as u16).collect();
    let length = moves.get(&goal).copied();
    assert_eq!(disc.length(&Limits::new()), Ok(length.map(Into::into)));
    length
}

#[test]
fn the_shapes_of_a_tight_disc_allow_only_its_solution() {
    assert_eq!(agrees_with_its_shapes(&named("cross-crown"), [120.0, 3.0, 0.2, 0.15]), Some(624));
    let uneven = Table::generate_mixed(Family::Pure, &[3, 5, 1]).unwrap().mirrored();
    assert_eq!(agrees_with_its_shapes(&uneven, [60.0, 2.0, 0.3, 0.0]), Some(14));
    let stuck = "0-50 0-40\n10-50 10-40".parse().unwrap();
    assert_eq!(agrees_with_its_shapes(&stuck, [60.0, 2.0, 0.3, 0.0]), None);
}

#[test]
fn shortcuts_open_as_reported_while_the_clearance_grows() {
    let table = Table::generate(Family::Nested, 3, 5).unwrap().scaled(52.into()).unwrap();
    let length = |clearance| agrees_with_its_shapes(&table, [90.0, 3.0, clearance, 0.1]).unwrap();
    let lengths = [0.5, 0.8, 1.1, 1.6].map(length);
    assert!(lengths[0] == 124 && lengths.is_sorted_by(|a, b| a > b), "{lengths:?}");
}

#[test]
fn a_shortcut_is_listed_where_a_move_is_new() {
    let table = named("cross-crown-7");
    for (clearance, is_loose) in [(0.2, false), (0.8, true), (1.2, true)] {
        let disc = Disc::new(&table, Dimensions::new(110.0, 3.0).clearance(clearance)).unwrap();
        let (exact, shortcuts) = (Puzzle::new(table.clone()), disc.shortcuts());
        let shortcuts: Vec<_> = shortcuts.collect();
        assert_eq!(shortcuts.is_empty(), !is_loose);
        assert!(disc.slacks().is_sorted_by(|inner, outer| inner > outer));
        for at in (0..2401).map(|rank| exact.unrank(rank)) {
            for step in disc.moves(&at) {
                let inner = at.level(step.screw()).min(disc.apply(&at, step).level(step.screw()));
                let is_listed = shortcuts.iter().any(|it| {
                    (it.screw, Some(it.level)) == (step.screw(), inner)
                        && at.level(it.blocker) == Some(it.blocker_level)
                });
                assert_eq!(is_listed, !exact.moves(&at).any(|legal| legal == step));
            }
        }
    }
}

#[test]
fn the_kerf_moves_every_outline_into_the_waste() {
    let sheet = |kerf| {
        let table = Table::generate(Family::Nested, 2, 3).unwrap();
        Sheet::of(&Disc::new(&table, Dimensions::new(50.0, 3.0).kerf(kerf)).unwrap())
    };
    let (sharp, wide) = (sheet(0.0), sheet(0.4));
    for (name, edges) in &wide.0 {
        let is_part = name == "disc" || name == "cross";
        assert!(edges.iter().all(|edge| encloses(&sharp.0[name], edge[0]) != is_part), "{name}");
        let least = edges.iter().map(|edge| gap(edge[0], &sharp.0[name])).fold(1.0, f64::min);
        assert!((least - 0.2).abs() < FLAT, "{name}: {least}");
    }
    assert!((gap([0.0; 2], &sharp.0["disc"]) - 25.0).abs() < FLAT);
}

#[test]
fn the_least_diameter_works_and_no_less() {
    let crowded = Table::generate(Family::Pure, 7, 3).unwrap();
    let apart = "0-40 0-170\n10-40 20-170".parse().unwrap();
    let (dots, ring) = ("5-5 5-5".parse().unwrap(), "0-350\n10-350".parse().unwrap());
    for table in [named("cross-crown").scaled(88.into()).unwrap(), crowded, apart, dots, ring] {
        let disc = |diameter| Disc::new(&table, Dimensions::new(diameter, 3.0).wall(1.5));
        let Err(CutError::SlotsMerge { least_diameter: Some(least), .. }) = disc(10.0) else {
            panic!("{table}");
        };
        assert!(matches!(disc(least - 0.1), Err(CutError::SlotsMerge { .. })), "{table}");
        let wall = Sheet::of(&disc(least).unwrap()).least_gap();
        assert!(wall > 1.5 - FLAT && wall < 1.55, "{table}: {wall}");
    }
}

#[test]
fn ordinals_are_stretched_until_slots_are_a_wall_apart() {
    let uneven = Table::generate_mixed(Family::Pure, &[5, 3, 3]).unwrap();
    for table in [named("cross-crown"), uneven, Table::generate(Family::Nested, 7, 3).unwrap()] {
        let disc = Disc::new(&table, Dimensions::new(100.0, 3.0)).unwrap();
        assert!(disc.table().span().to_f64() * table.screw_count() as f64 > 300.0);
        let mut sheet = Sheet::of(&disc);
        sheet.0.retain(|name, _| name.starts_with("slot"));
        assert!((sheet.least_gap() - disc.least_wall()).abs() < 0.1, "{table}");
    }
}

#[test]
fn what_cannot_be_cut_is_named() {
    let fault = |table: &Table, dimensions| Disc::new(table, dimensions).unwrap_err().to_string();
    let (table, usual) = (named("cross-crown"), Dimensions::new(120.0, 3.0));
    for (dimensions, cause) in [
        (Dimensions::new(f64::NAN, 3.0), "the diameter must be"),
        (Dimensions::new(120.0, 0.0), "the pin must be"),
        (usual.clearance(-0.1), "the clearance must be"),
        (usual.clearance(3.2), "not its whole width"),
        (usual.kerf(3.0), "too wide to cut"),
        (Dimensions::new(120.0, 5000.0), "no diameter up to"),
    ] {
        assert!(fault(&table, dimensions).contains(cause), "{}", fault(&table, dimensions));
    }
    assert!(fault(&table.scaled(99.into()).unwrap(), usual).contains("at any diameter"));
    assert!(fault(&"20-40 0-10".parse().unwrap(), usual).contains("cannot exist"));
    assert!(fault(&Table::generate(Family::Pure, 1000, 5).unwrap(), usual).contains("4096 arcs"));
}
