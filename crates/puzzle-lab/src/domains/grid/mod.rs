//! Path finding on the maps of the Moving AI benchmarks.

mod space;

use std::fmt;
use std::sync::{Arc, OnceLock};

use perm_parity::Scenario;
use perm_parity::read::{self, Agent, Terrain};
use puzzle_graph::Limits;
use xxhash_rust::xxh3::Xxh3;

use self::space::{Map, Octile, Point};
use crate::error::within;
use crate::random::Random;
use crate::{Answer, Domain, Error, Run, Runner, SearchStrategy};

/// Find a path on a map in eight directions, without cutting corners. A straight step costs 1 and a
/// diagonal one √2, rounded to 36 binary places so that equal paths tie. Water joins only water. It is cheap to clone.
///
/// The estimate is the *octile* distance: the cost on a map without walls.
///
/// ```
/// use puzzle_lab::domains::{Grid, Route};
/// use puzzle_lab::{Algorithm, Experiment};
///
/// let domain = Grid::from_map("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")?;
/// let experiment = Experiment::new(&domain, [Route::new((0, 0), (2, 0))]);
/// let results = experiment.strategy("astar".parse::<Algorithm>()?).run()?;
/// assert_eq!(results.rows()[0].cost(), Some(4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    land: Arc<Land>,
    is_informed: bool,
}

struct Land {
    map: Map,
    /// Each cell's connected region, from 1. A wall has 0.
    regions: Vec<u32>,
    /// The cells of ground, region by region, for seeded routes.
    ground: OnceLock<Vec<u32>>,
    /// Saved rows know the map by the one, and a route through water by the other too.
    ground_hash: u32,
    water_hash: u32,
}

/// A start and a goal on a [`Grid`], each as (x, y) from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    start: (usize, usize),
    goal: (usize, usize),
    length: Option<Answer>,
    /// Its line in a scenario, and the width and height that the line gives the map.
    line: Option<usize>,
    map_size: Option<(usize, usize)>,
}

impl Route {
    /// A route whose length is not known.
    pub fn new(start: (usize, usize), goal: (usize, usize)) -> Self {
        Self { start, goal, length: None, line: None, map_size: None }
    }

    /// Where it begins.
    pub fn start(&self) -> (usize, usize) {
        self.start
    }

    /// Where it ends.
    pub fn goal(&self) -> (usize, usize) {
        self.goal
    }
}

impl Grid {
    /// The greatest width or height.
    pub const MAX: usize = 8192;

    /// Its square, its exits, its region, and its place in the list of ground.
    const BYTES_PER_CELL: u64 = 10;

    /// A map from a function that says whether (x, y) is ground.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], or [`Error::Empty`] if there is no ground.
    pub fn new(
        width: usize,
        height: usize,
        mut is_ground: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        Self::of(
            width,
            height,
            |x, y| if is_ground(x, y) { Terrain::Ground } else { Terrain::Wall },
        )
    }

    /// Checks, before it is made, that a map of this size leaves room to search within `limits`. A
    /// map takes ten bytes a square, which count against each run's memory.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], or [`Error::Search`] with `TooLarge`.
    pub fn check_size(width: usize, height: usize, limits: &Limits) -> Result<(), Error> {
        let (cells, limit) = (cell_count(width, height)? as u64, limits.memory_limit());
        let (states, bytes) = (cells.into(), (cells * Self::BYTES_PER_CELL).into());
        if bytes > limit.into() {
            return Err(puzzle_graph::Error::TooLarge { states, bytes, limit }.into());
        }
        Ok(())
    }

    /// Reads a `.map` file.
    ///
    /// # Errors
    /// As [`read::Map::read`] and [`Grid::new`].
    pub fn from_map(text: &str) -> Result<Self, Error> {
        Self::try_from(&text.parse::<read::Map>().map_err(Error::puzzle)?)
    }

    /// A square map on which each cell is a wall with a chance of `percent` in 100.
    ///
    /// # Errors
    /// As for [`Grid::new`].
    pub fn random(side: usize, percent: usize, seed: u64) -> Result<Self, Error> {
        let percent = within("the percentage of walls", percent, 0, 99)?;
        // Routes with the same seed must not echo the walls.
        let mut random = Random::new(!seed);
        Self::new(side, side, |_, _| random.below(100) >= percent)
    }

    /// The same without an estimate.
    #[must_use]
    pub fn blind(self) -> Self {
        Self { is_informed: false, ..self }
    }

    /// Random routes: the start is uniform on the ground, and the goal on the start's region.
    pub fn seeded(&self, seed: u64) -> impl Iterator<Item = Route> {
        let Land { map, regions, ground, .. } = &*self.land;
        let region = |cell: &u32| regions[*cell as usize];
        let ground = ground.get_or_init(|| {
            let is_ground = |&cell: &u32| map.squares()[cell as usize] == Terrain::Ground;
            let mut ground: Vec<_> = (0..regions.len() as u32).filter(is_ground).collect();
            ground.sort_unstable_by_key(|cell| (region(cell), *cell));
            ground
        });
        let place = |cell: u32| (cell as usize % map.width(), cell as usize / map.width());
        let count = if ground.is_empty() { 0 } else { usize::MAX };
        Random::stream(seed, move |random| {
            let start = ground[random.below(ground.len())];
            let first = ground.partition_point(|cell| region(cell) < region(&start));
            let end = ground.partition_point(|cell| region(cell) <= region(&start));
            Route::new(place(start), place(ground[first + random.below(end - first)]))
        })
        .take(count)
    }

    /// A scenario's routes, numbered from 1. Their recorded lengths are known answers, but for the
    /// 0 that marks a pair without a path. A route that cannot be run, as it has an end on a wall or
    /// off the map, fails its own rows.
    ///
    /// # Errors
    /// [`Error::Line`] if the scenario is for a map of another size.
    pub fn read(&self, scenario: &Scenario) -> Result<Vec<(u64, Route)>, Error> {
        let route = |agent: &Agent| {
            let length = agent.length().filter(|&length| length > 0.0);
            let length = length.map(|length| Answer::within(length, agent.length_tolerance()));
            let (line, map_size) = (Some(agent.line()), agent.map_size());
            Route { length, line, map_size, ..Route::new(agent.start(), agent.goal()) }
        };
        let routes: Vec<_> = (1..).zip(scenario.agents().iter().map(route)).collect();
        match routes.first() {
            Some((_, first)) if !routes.iter().any(|(_, it)| self.has_size_of(it)) => {
                self.ends(first).map(|_| Vec::new())
            }
            _ => Ok(routes),
        }
    }

    fn of(
        width: usize,
        height: usize,
        mut square: impl FnMut(usize, usize) -> Terrain,
    ) -> Result<Self, Error> {
        let cells = 0..cell_count(width, height)?;
        let map = Map::new(width, cells.map(|cell| square(cell % width, cell / width)).collect());
        if map.squares().iter().all(|&square| square == Terrain::Wall) {
            return Err(Error::Empty("open cells"));
        }
        let [ground_hash, water_hash] = [Terrain::Ground, Terrain::Water].map(|kind| {
            let mut hasher = Xxh3::new();
            for row in map.squares().chunks(width) {
                hasher.update(&row.iter().map(|&it| u8::from(it == kind)).collect::<Vec<_>>());
            }
            hasher.digest() as u32
        });
        let land =
            Land { regions: map.regions(), map, ground: OnceLock::new(), ground_hash, water_hash };
        Ok(Self { land: land.into(), is_informed: true })
    }

    fn has_size_of(&self, route: &Route) -> bool {
        route.map_size.is_none_or(|size| size == (self.land.map.width(), self.land.map.height()))
    }

    fn ends(&self, route: &Route) -> Result<[Point; 2], Error> {
        let map = &self.land.map;
        let refusal = |fault| match route.line {
            Some(line) => Error::Line { line, fault },
            None => Error::InvalidInstance(fault),
        };
        if let Some((width, height)) = route.map_size.filter(|_| !self.has_size_of(route)) {
            let (ours, theirs) =
                (format!("{} by {}", map.width(), map.height()), format!("{width} by {height}"));
            return Err(refusal(format!(
                "the route is for a map of {theirs}, and this one is {ours}"
            )));
        }
        let point = |(x, y): (usize, usize)| {
            let point = map.point(x, y).filter(|&at| map.square(at) != Terrain::Wall);
            point.ok_or_else(|| refusal(format!("({x}, {y}) is not ground or water on the map")))
        };
        Ok([point(route.start)?, point(route.goal)?])
    }
}

fn cell_count(width: usize, height: usize) -> Result<usize, Error> {
    Ok(within("the width", width, 1, Grid::MAX)? * within("the height", height, 1, Grid::MAX)?)
}

/// As [`Grid::from_map`], for a map that has been read.
impl TryFrom<&read::Map> for Grid {
    type Error = Error;

    fn try_from(map: &read::Map) -> Result<Self, Error> {
        Self::of(map.width(), map.height(), |x, y| map.terrain(x, y))
    }
}

impl Domain for Grid {
    type Instance = Route;

    fn name(&self) -> String {
        format!(
            "grid, {} by {}, map {:08x}, heuristic {}",
            self.land.map.width(),
            self.land.map.height(),
            self.land.ground_hash,
            if self.is_informed { "octile" } else { "none" },
        )
    }

    fn run(&self, route: &Route, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        let ([start, goal], is_informed) = (self.ends(route)?, self.is_informed);
        let runner = runner.holding(self.land.regions.len() as u64 * Self::BYTES_PER_CELL);
        runner.run_to(&self.land.map, start, goal, |&target| Octile(is_informed.then_some(target)))
    }

    fn describe(&self, Route { start, goal, .. }: &Route) -> String {
        let Land { map, water_hash, .. } = &*self.land;
        let ends = format!("{} {} {} {}", start.0, start.1, goal.0, goal.1);
        match map.point(start.0, start.1).map(|point| map.square(point)) {
            Some(Terrain::Water) => format!("{ends} # in water {water_hash:08x}"),
            _ => ends,
        }
    }

    fn answer(&self, route: &Route) -> Option<Answer> {
        route.length
    }

    fn is_unsolvable(&self, route: &Route) -> bool {
        let regions = self
            .ends(route)
            .map(|ends| ends.map(|end| self.land.regions[self.land.map.index(end)]));
        regions.is_ok_and(|[start, goal]| start != goal)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Grid").field(&self.name()).finish()
    }
}
