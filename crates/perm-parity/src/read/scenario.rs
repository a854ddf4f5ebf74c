//! Moving AI scenarios: agents on a map, each with a start and a goal.

use std::io::Read;
use std::str::FromStr;

use super::table::{self, Found, Header};
use super::text::{self, is_number};
use super::{Error, ErrorKind, Instance, Item, Map, Terrain, Unit, read_text};
use crate::words::{excerpt, whole, words};
use crate::{BLANK, Board, Position, Puzzle, Steps};

/// The names that a header may give each of an agent's fields, after its bucket.
const COLUMNS: [&[&str]; 8] = [
    &["map", "mapname", "mapfile"],
    &["width", "mapwidth"],
    &["height", "mapheight"],
    &["startx", "sx", "xstart", "startcol"],
    &["starty", "sy", "ystart", "startrow"],
    &["goalx", "gx", "xgoal", "goalcol"],
    &["goaly", "gy", "ygoal", "goalrow"],
    &["length", "optimallength", "optimal", "distance", "cost"],
];

/// The agents of a Moving AI `.scen` file. They become the tokens 1, 2, 3 and so on.
///
/// ```
/// use perm_parity::{Board, Scenario};
///
/// let scenario: Scenario = "version 1\n0 hall.map 3 2 0 0 2 1 2.4\n".parse()?;
/// let instance = scenario.instance(Board::rectangle(2, 3)?, scenario.agent_count())?;
/// assert_eq!(instance.start().to_string(), "1 0 0 0 0 0");
/// assert_eq!(instance.puzzle().goal().to_string(), "0 0 0 0 0 1");
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scenario {
    map: String,
    agents: Vec<Agent>,
}

/// One line of a [`Scenario`]. Its cells are `(x, y)`: the column and the row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Agent {
    line: usize,
    /// The map's width and height.
    size: Option<(usize, usize)>,
    start: (usize, usize),
    goal: (usize, usize),
    length: Option<Length>,
}

/// A length as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Length {
    bits: u64,
    decimals: u8,
}

impl Length {
    fn read(word: &str) -> Option<Self> {
        let length =
            word.replace(',', ".").parse().ok().filter(|length: &f64| length.is_finite())?;
        let decimals = word.split_once(['.', ',']).map_or(0, |(_, fraction)| fraction.len());
        Some(Self { bits: length.to_bits(), decimals: decimals.min(16) as u8 })
    }
}

impl Agent {
    /// Its line in the file, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The width and height that its line gives the map, unless it gives none, or 0 by 0.
    pub fn map_size(&self) -> Option<(usize, usize)> {
        self.size
    }

    /// Where it stands first.
    pub fn start(&self) -> (usize, usize) {
        self.start
    }

    /// Where it must go.
    pub fn goal(&self) -> (usize, usize) {
        self.goal
    }

    /// The length that the file records for its shortest path, when alone and moving in eight
    /// directions. Files record 0 where there is no path.
    pub fn length(&self) -> Option<f64> {
        self.length.map(|length| f64::from_bits(length.bits))
    }

    /// How far the file's rounding may have moved that length: to two decimals or more, or to six
    /// digits.
    pub fn length_tolerance(&self) -> f64 {
        let decimals = self.length.map_or(0, |length| length.decimals).max(2);
        0.5 * 0.1_f64.powi(decimals.into()) + 1e-5 * self.length().unwrap_or(0.0).abs()
    }

    /// Whether `cost` is the recorded length, within that tolerance.
    pub fn has_length(&self, cost: f64) -> bool {
        self.length().is_some_and(|length| (cost - length).abs() <= self.length_tolerance())
    }
}

impl Scenario {
    /// Reads a `.scen` file, or a table with columns such as `start_x` and `goal_y`.
    ///
    /// # Errors
    /// If a line is no agent, there is none, or they are on different maps.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        read_text(source)?.parse()
    }

    /// The map's file, as the first agent's line names it.
    pub fn map_name(&self) -> &str {
        &self.map
    }

    /// That name without its folders.
    pub fn map_file_name(&self) -> &str {
        file_name(&self.map)
    }

    /// The agents, in order.
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    /// The number of agents: at least one.
    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    /// The board that `map` gives the first `agents` agents: its ground, and its water too if one of
    /// them starts or ends there.
    ///
    /// # Errors
    /// As [`Map::board`].
    pub fn board(&self, map: &Map, agents: usize) -> Result<Board, Error> {
        let mut ends = self.agents.iter().take(agents).flat_map(|agent| [agent.start, agent.goal]);
        let has_water = ends.any(|(x, y)| map.terrain(x, y) == Terrain::Water);
        if has_water { map.board_with_water() } else { map.board(Steps::Side) }
    }

    /// The puzzle of the first `agents` agents on `board`.
    ///
    /// # Errors
    /// If there are fewer agents, the board is not a grid of the scenario's size, or no cell is
    /// left blank. An agent on a wall or on another agent is an error that names its line.
    pub fn instance(&self, board: Board, agents: usize) -> Result<Instance, Error> {
        let too_few = ErrorKind::TooFewAgents(self.agent_count(), agents);
        let [mut start, mut goal] = [(); 2].map(|()| vec![BLANK; board.cell_count()]);
        for (token, agent) in (1..).zip(self.agents.get(..agents).ok_or(too_few)?) {
            if let Some((x, y)) = agent.size.filter(|&(x, y)| board.grid_size() != Some((y, x))) {
                return Err(ErrorKind::WrongMap(x, y).on(agent.line));
            }
            for ((x, y), tokens) in [(agent.start, &mut start), (agent.goal, &mut goal)] {
                let cell =
                    board.cell_at(y, x).ok_or(ErrorKind::AgentOnWall(x, y).on(agent.line))?;
                if let other @ 1.. = std::mem::replace(&mut tokens[cell], token) {
                    let other = self.agents[other as usize - 1].line;
                    return Err(ErrorKind::AgentsCollide(x, y, other).on(agent.line));
                }
            }
        }
        Ok(Instance::new(Puzzle::new(board, Position::new(goal)?)?, Position::new(start)?)?)
    }

    /// Adds the agent with these fields, which are those of [`COLUMNS`]. Tells whether they are one.
    fn push(&mut self, line: usize, fields: [&str; 8]) -> Result<bool, Error> {
        let [map, width, height, x, y, goal_x, goal_y, written] = fields;
        let pair = |a, b| whole(a).zip(whole(b));
        let size =
            if width.is_empty() && height.is_empty() { Some((0, 0)) } else { pair(width, height) };
        let length = Length::read(written);
        let (Some(size), Some(start), Some(goal), true) =
            (size, pair(x, y), pair(goal_x, goal_y), length.is_some() || written.is_empty())
        else {
            return Ok(false);
        };
        if self.agents.is_empty() {
            map.clone_into(&mut self.map);
        } else if !file_name(map).eq_ignore_ascii_case(file_name(&self.map)) {
            return Err(
                ErrorKind::TwoMaps([&self.map, map].map(|map| excerpt(file_name(map)))).on(line)
            );
        } else if self.agents.len() == Board::MAX_CELLS {
            return Err(ErrorKind::TooMany(Unit::Agents, Board::MAX_CELLS).on(line));
        }
        self.agents.push(Agent {
            line,
            size: Some(size).filter(|&size| size != (0, 0)),
            start,
            goal,
            length,
        });
        Ok(true)
    }

    /// Rows of nine fields, or of seven without the map's size. All are of one kind, and a version
    /// from 1 means nine, so a row that was cut short is not taken for the other kind.
    fn read_lines(&mut self, text: &str) -> Result<(), Error> {
        let mut has_size = None;
        for (number, line) in text::lines(text) {
            let Some(first) = words(line).next().filter(|word| !word.starts_with('#')) else {
                continue;
            };
            if self.agents.is_empty() && !is_number(first) {
                let is_version = first.eq_ignore_ascii_case("version");
                has_size = has_size
                    .or(words(line).nth(1).filter(|_| is_version).map(|n| whole(n) != Some(0)));
                continue;
            }
            // A lone comma is the length's decimal one.
            let delimiter =
                Some(text::delimiter(line).into()).filter(|&c: &char| line.matches(c).count() > 1);
            let fields = line.split(|c: char| c.is_whitespace() || Some(c) == delimiter);
            let fields: Vec<_> = fields
                .map(|field| field.trim_matches(['"', '\'']))
                .filter(|field| !field.is_empty())
                .collect();
            let numbers =
                fields.iter().rev().take_while(|field| Length::read(field).is_some()).count();
            let count = if *has_size.get_or_insert(numbers > 5) { 7 } else { 5 };
            let (name, numbers) = fields.split_at(fields.len().saturating_sub(count));
            let map = name.get(1..).unwrap_or_default().join(" ");
            let is_agent = match *numbers {
                _ if map.is_empty() => false,
                [w, h, x, y, gx, gy, length] => {
                    self.push(number, [&map, w, h, x, y, gx, gy, length])?
                }
                [x, y, gx, gy, length] => {
                    self.push(number, [&map, "", "", x, y, gx, gy, length])?
                }
                _ => false,
            };
            if !is_agent {
                return Err(Item::Agent.is_not(line, number));
            }
        }
        Ok(())
    }
}

/// As [`Scenario::read`].
impl FromStr for Scenario {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut scenario = Self { map: String::new(), agents: Vec::new() };
        let columns = |header: &Header| {
            Some(COLUMNS.map(|keys| header.column(keys))).filter(|all| !all[3..7].contains(&None))
        };
        if let Some(Found { columns, mut rows, .. }) = table::find(text, columns) {
            while let Some((line, row)) = rows.next()? {
                let field = |column: Option<usize>| column.map_or("", |column| &*row[column]);
                if !row.is_empty() && !scenario.push(line, columns.map(field))? {
                    return Err(Item::Agent.is_not(&row.join(" "), line));
                }
            }
        } else {
            scenario.read_lines(text)?;
        }
        if scenario.agents.is_empty() { Err(Item::Agent.into()) } else { Ok(scenario) }
    }
}

/// The last part of a path from any system.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
