//! Path finding on the maps of the Moving AI benchmarks.

mod space;

use std::fmt;

use perm_parity::{Board, Scenario, Steps};
use puzzle_graph::EstimateFn;
use xxhash_rust::xxh3::xxh3_64;

use self::space::{Map, Point};
use super::random::Random;
use crate::error::within;
use crate::{Answer, Domain, Error, Run, Runner, SearchStrategy};

/// Find a path on a map in eight directions, without cutting corners. A straight step costs 1 and a
/// diagonal one √2.
///
/// The estimate is the *octile* distance: the cost on a map without walls.
#[derive(Clone)]
pub struct Grid {
    map: Map,
    /// Each cell's region of connected ground, from 1. A wall has 0.
    regions: Vec<u32>,
    is_informed: bool,
}

/// A start and a goal on a [`Grid`], each as (x, y) from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    start: (usize, usize),
    goal: (usize, usize),
    length: Option<Answer>,
}

impl Route {
    /// A route whose length is not known.
    pub fn new(start: (usize, usize), goal: (usize, usize)) -> Self {
        Self { start, goal, length: None }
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

    /// A map from a function that says whether (x, y) is ground.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], or [`Error::Empty`] if there is no ground.
    pub fn new(
        width: usize,
        height: usize,
        mut is_ground: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let width = within("the width", width, 1, Self::MAX)?;
        let cells = 0..width * within("the height", height, 1, Self::MAX)?;
        let ground: Vec<_> = cells.map(|cell| is_ground(cell % width, cell / width)).collect();
        if !ground.contains(&true) {
            return Err(Error::Empty("open cells"));
        }
        let map = Map::new(width, &ground);
        Ok(Self { regions: map.regions(&ground), map, is_informed: true })
    }

    /// Reads a `.map` file.
    ///
    /// # Errors
    /// As [`Board::from_map`] and [`Grid::new`].
    pub fn from_map(text: &str) -> Result<Self, Error> {
        let board = Board::from_map(text, Steps::Side).map_err(Error::puzzle)?;
        let (height, width) = board.grid_size().unwrap_or_default();
        Self::new(width, height, |x, y| board.cell_at(y, x).is_some())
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
        let region = |cell: &u32| self.regions[*cell as usize];
        let mut ground: Vec<_> = (0..self.regions.len() as u32).filter(|c| region(c) > 0).collect();
        ground.sort_by_key(region);
        let place =
            |cell: u32| (cell as usize % self.map.width(), cell as usize / self.map.width());
        Random::stream(seed, move |random| {
            let start = ground[random.below(ground.len())];
            let first = ground.partition_point(|cell| region(cell) < region(&start));
            let end = ground.partition_point(|cell| region(cell) <= region(&start));
            Route::new(place(start), place(ground[first + random.below(end - first)]))
        })
    }

    /// A scenario's routes, numbered from 1. Their recorded lengths are known answers, but for the
    /// 0 that marks a pair without a path.
    ///
    /// # Errors
    /// [`Error::Line`] for the first route that has an end off the ground.
    pub fn read(&self, scenario: &Scenario) -> Result<Vec<(u64, Route)>, Error> {
        let routes = (1..).zip(scenario.agents()).map(|(number, agent)| {
            let length = agent.length().filter(|&length| length > 0.0);
            let length = length.map(|length| Answer::within(length, agent.length_tolerance()));
            let route = Route { start: agent.start(), goal: agent.goal(), length };
            let at_line =
                |error: Error| Error::Line { line: agent.line(), fault: error.to_string() };
            self.ends(&route).map(|_| (number, route)).map_err(at_line)
        });
        routes.collect()
    }

    fn ends(&self, route: &Route) -> Result<[Point; 2], Error> {
        let point = |(x, y): (usize, usize)| {
            let point = self.map.point(x, y).filter(|&at| self.regions[self.map.index(at)] > 0);
            point.ok_or_else(|| {
                Error::InvalidInstance(format!("({x}, {y}) is not ground on the map"))
            })
        };
        Ok([point(route.start)?, point(route.goal)?])
    }
}

impl Domain for Grid {
    type Instance = Route;

    fn name(&self) -> String {
        let ground: Vec<_> = self.regions.iter().map(|&region| u8::from(region > 0)).collect();
        format!(
            "grid, {} by {}, map {:08x}, heuristic {}",
            self.map.width(),
            ground.len() / self.map.width(),
            xxh3_64(&ground) as u32,
            if self.is_informed { "octile" } else { "none" },
        )
    }

    fn run(&self, route: &Route, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        let ([start, goal], is_informed) = (self.ends(route)?, self.is_informed);
        runner.run_to(&self.map, start, goal, |&target| {
            EstimateFn(move |at: &Point| if is_informed { at.octile(target) } else { 0.0 })
        })
    }

    fn describe(&self, Route { start, goal, .. }: &Route) -> String {
        format!("{} {} {} {}", start.0, start.1, goal.0, goal.1)
    }

    fn answer(&self, route: &Route) -> Option<Answer> {
        route.length
    }

    fn is_unsolvable(&self, route: &Route) -> bool {
        let regions =
            self.ends(route).map(|ends| ends.map(|end| self.regions[self.map.index(end)]));
        regions.is_ok_and(|[start, goal]| start != goal)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Grid").field(&self.name()).finish()
    }
}
