//! Moving AI scenarios: agents on a map, each with a start and a goal.

use std::io::Read;
use std::str::FromStr;

use super::scenario_file;
use crate::{BLANK, Board, Error, Instance, Position, Puzzle, Token};

/// One of an agent's two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// Where it stands first.
    Start,
    /// Where it must go.
    Goal,
}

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
    pub(super) map: String,
    pub(super) agents: Vec<Agent>,
}

/// One line of a [`Scenario`]. Its cells are `(x, y)`: the column and the row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Agent {
    pub(super) line: usize,
    /// The map's rows and columns.
    pub(super) size: Option<(usize, usize)>,
    pub(super) start: (usize, usize),
    pub(super) goal: (usize, usize),
    pub(super) length: Option<Length>,
}

/// A length as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Length {
    bits: u64,
    decimals: u8,
}

impl Length {
    pub(super) fn read(word: &str) -> Option<Self> {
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
        scenario_file::read(source)
    }

    /// The map's file, as the first agent's line names it.
    pub fn map_name(&self) -> &str {
        &self.map
    }

    /// That name without its folders.
    pub fn map_file_name(&self) -> &str {
        scenario_file::file_name(&self.map)
    }

    /// The agents, in order.
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    /// The number of agents: at least one.
    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    /// The puzzle of the first `agents` agents on `board`.
    ///
    /// # Errors
    /// If there are fewer agents, the board is not a grid of the scenario's size, or no cell is
    /// left blank. An agent on a wall or on another agent is an error that names its line.
    pub fn instance(&self, board: Board, agents: usize) -> Result<Instance, Error> {
        let too_few = Error::TooFewAgents { wanted: agents, found: self.agent_count() };
        let mut start = vec![BLANK; board.cell_count()];
        let mut goal = start.clone();
        for (token, agent) in (1..).zip(self.agents.get(..agents).ok_or(too_few)?) {
            if let Some((rows, cols)) = agent.size.filter(|&size| board.grid_size() != Some(size)) {
                return Err(Error::WrongMap { rows, cols }.on_line(agent.line));
            }
            self.place(token, agent.start, End::Start, &board, &mut start)
                .and_then(|()| self.place(token, agent.goal, End::Goal, &board, &mut goal))
                .map_err(|error| error.on_line(agent.line))?;
        }
        Instance::new(Puzzle::new(board, Position::new(goal)?)?, Position::new(start)?)
    }

    fn place(
        &self,
        token: Token,
        (x, y): (usize, usize),
        end: End,
        board: &Board,
        tokens: &mut [Token],
    ) -> Result<(), Error> {
        let cell = board.cell_at(y, x).ok_or(Error::AgentOnWall { end, x, y })?;
        match std::mem::replace(&mut tokens[cell], token) {
            BLANK => Ok(()),
            other => {
                Err(Error::AgentsCollide { end, x, y, other: self.agents[other as usize - 1].line })
            }
        }
    }
}

/// As [`Scenario::read`].
impl FromStr for Scenario {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
