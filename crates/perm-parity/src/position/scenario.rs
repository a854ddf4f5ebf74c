//! Moving AI scenarios: agents on a map, each with a start and a goal.

use std::str::FromStr;

use crate::{BLANK, Board, Error, Instance, Position, Puzzle, Token, text};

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
    map: String,
    agents: Vec<Agent>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Agent {
    line: usize,
    /// The map's rows and columns.
    size: (usize, usize),
    /// Each as `x`, the column, and `y`, the row.
    start: (usize, usize),
    goal: (usize, usize),
}

impl Scenario {
    /// The map's file, as the first agent's line names it.
    pub fn map_name(&self) -> &str {
        &self.map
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
            if board.grid_size() != Some(agent.size) {
                let (rows, cols) = agent.size;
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

/// A line's fields. The map's name may hold spaces, and the last number a decimal comma.
fn fields(line: &str) -> Vec<&str> {
    let separator = ['\t', ';', '|', ','].into_iter().find(|&c| line.matches(c).count() >= 7);
    let fields = line.split(|c: char| separator.map_or(c.is_whitespace(), |mark| c == mark));
    fields.map(|field| field.trim().trim_matches(['"', '\''])).filter(|f| !f.is_empty()).collect()
}

fn read_agent(line: usize, fields: &[&str]) -> Option<(String, Agent)> {
    let [_bucket, map @ .., width, height, x, y, goal_x, goal_y, _length] = fields else {
        return None;
    };
    let pair = |a, b| Some((text::whole(a)?, text::whole(b)?));
    let (size, start, goal) = (pair(height, width)?, pair(x, y)?, pair(goal_x, goal_y)?);
    (!map.is_empty()).then(|| (map.join(" "), Agent { line, size, start, goal }))
}

impl FromStr for Scenario {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const AGENT: &str = "an agent: bucket, map, width, height, start x y, goal x y, length";
        let (mut map, mut agents) = (None, Vec::new());
        for (line, text) in text::lines(text) {
            let fields = fields(text);
            let Some(first) = text::words(text).next().filter(|word| !word.starts_with('#')) else {
                continue;
            };
            match read_agent(line, &fields) {
                Some((name, agent)) => {
                    map.get_or_insert(name);
                    agents.push(agent);
                }
                // The version, a title, or the names of the columns.
                None if agents.is_empty() && text::whole::<u64>(first).is_none() => {}
                None => return Err(Error::syntax(text, AGENT).on_line(line)),
            }
        }
        Ok(Self { map: map.ok_or(Error::Empty("agent"))?, agents })
    }
}
