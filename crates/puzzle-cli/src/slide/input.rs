//! The board, the goal and the starts that every verb takes.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use perm_parity::{Board, Error, Goal, Instance, Position, Puzzle, Reader, Scenario, Steps};
use serde_json::{Value, json};

use crate::output::{Output, Status, integer};
use crate::source;

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// A position, a file of one or many, or - for standard input
    #[arg(conflicts_with = "scenario")]
    input: Option<String>,
    #[arg(long, help = BOARD_HELP)]
    board: Option<String>,
    /// last, first, snail, a position or a file [default: last]
    #[arg(long, conflicts_with = "scenario")]
    goal: Option<String>,
    /// Take the start and the goal from a .scen file, and by default the board from its map
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Take only the scenario's first N agents
    #[arg(long, value_name = "N", requires = "scenario")]
    agents: Option<usize>,
}

const BOARD_HELP: &str = "RxC, knight:RxC, cycle:N, manda, hexadecagon, walls, theta0, a file \
    (edge list, DIMACS or map), or knight:FILE [default: the position's rectangle]";

/// One start, with the puzzle that it belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// The same `Arc` for equal puzzles.
    pub(crate) puzzle: Arc<Puzzle>,
    pub(crate) start: Position,
    /// Its line and the index written there, in a file with one position a line.
    pub(crate) line: Option<usize>,
    pub(crate) index: Option<u64>,
}

impl Question {
    /// What goes before its answer for people: `line 3: ` in a batch, else nothing.
    pub(crate) fn label(&self) -> String {
        match (self.index, self.line) {
            (Some(index), _) => format!("#{index}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        }
    }

    /// Adds `line` and `index` to its answer, where it has them.
    pub(crate) fn labelled(&self, mut object: Value) -> Value {
        if let Some(line) = self.line {
            object["line"] = line.into();
        }
        if let Some(index) = self.index {
            object["index"] = integer(index);
        }
        object
    }
}

impl From<Instance> for Question {
    fn from(instance: Instance) -> Self {
        let (puzzle, start) = (Arc::clone(instance.puzzle()), instance.start().clone());
        Self { puzzle, start, line: instance.line(), index: instance.index() }
    }
}

impl InputArgs {
    /// Whether a start was given.
    pub(crate) fn has_start(&self) -> bool {
        self.input.is_some() || self.scenario.is_some()
    }

    /// The questions in order: at least one. Only among several can one be an error.
    pub(crate) fn questions(&self) -> anyhow::Result<Vec<Result<Question, Error>>> {
        if let Some(path) = &self.scenario {
            return Ok(vec![Ok(self.read_scenario(path)?.into())]);
        }
        let input = match &self.input {
            Some(input) => input,
            None if io::stdin().is_terminal() => bail!("give a position, a file, or -"),
            None => "-",
        };
        let mut reader = self.reader()?;
        let instances = match source::file_text(input)? {
            Some(text) => reader.file(&text),
            None => vec![Ok(reader.position(input).map_err(|e| source::not_a_file(input, e))?)],
        };
        if let [Err(error)] = &instances[..] {
            return Err(error.clone().into());
        }
        Ok(instances.into_iter().map(|instance| instance.map(Question::from)).collect())
    }

    /// The only question, for verbs that take no batch.
    pub(crate) fn question(&self) -> anyhow::Result<Question> {
        match <[_; 1]>::try_from(self.questions()?) {
            Ok([question]) => Ok(question?),
            Err(many) => bail!("this takes one position, and the file has {}", many.len()),
        }
    }

    /// The puzzle alone: that of the start if one was given, else of the board and the goal.
    pub(crate) fn puzzle(&self) -> anyhow::Result<Arc<Puzzle>> {
        self.puzzle_with_blanks(1)
    }

    pub(crate) fn puzzle_with_blanks(&self, blanks: usize) -> anyhow::Result<Arc<Puzzle>> {
        if self.has_start() {
            return Ok(self.question()?.puzzle);
        }
        match self.reader()?.puzzle(blanks) {
            Err(Error::NoBoard) => bail!("give --board, or a goal or a position that implies one"),
            puzzle => Ok(puzzle?),
        }
    }

    /// Answers each question in turn, reports each bad one in its place, and returns the greatest
    /// status.
    pub(crate) fn answer_each(
        &self,
        out: &mut Output,
        mut answer: impl FnMut(&Question, &mut Output) -> anyhow::Result<Status>,
    ) -> anyhow::Result<Status> {
        let questions = self.questions()?;
        let (is_batch, mut status) = (questions.len() > 1, Status::Yes);
        for question in questions {
            status = status.max(match question {
                Err(error) => bad_line(&error.to_string(), error.line(), out)?,
                Ok(question) => match answer(&question, out) {
                    Err(error) if is_batch && !error.is::<io::Error>() => {
                        bad_line(&format!("{}{error:#}", question.label()), question.line, out)?
                    }
                    status => status?,
                },
            });
        }
        Ok(status)
    }

    fn reader(&self) -> anyhow::Result<Reader> {
        let board = self.board.as_deref().map(read_board).transpose()?;
        let reader = board.map_or_else(Reader::new, Reader::on);
        let Some(goal) = &self.goal else { return Ok(reader) };
        if let Ok(named) = goal.parse::<Goal>() {
            return Ok(reader.goal(named));
        }
        let reader = match source::file_text(goal)? {
            Some(text) => reader.goal_text(&text).map_err(Into::into),
            None => reader.goal_text(goal).map_err(|error| source::not_a_file(goal, error)),
        };
        reader.context("--goal")
    }

    fn read_scenario(&self, path: &Path) -> anyhow::Result<Instance> {
        let name = || path.display().to_string();
        let scenario: Scenario = source::read(path)?.parse().with_context(name)?;
        let board = if let Some(board) = &self.board {
            read_board(board)?
        } else {
            let map =
                path.with_file_name(Path::new(scenario.map_name()).file_name().unwrap_or_default());
            let text = source::read(&map).context("give the scenario's map with --board")?;
            Board::from_map(&text, Steps::Side).with_context(|| map.display().to_string())?
        };
        scenario.instance(board, self.agents.unwrap_or(scenario.agent_count())).with_context(name)
    }
}

fn read_board(argument: &str) -> anyhow::Result<Board> {
    let unknown = match Board::named(argument) {
        Err(unknown @ Error::UnknownBoard(_)) => unknown,
        board => return Ok(board?),
    };
    let map = argument.strip_prefix("knight:");
    let path = map.unwrap_or(argument);
    let text = source::file_text(path)?.ok_or_else(|| source::not_a_file(path, unknown))?;
    let board = map.map_or_else(|| Board::read(&text), |_| Board::from_map(&text, Steps::Knight));
    board.with_context(|| path.to_owned())
}

/// Reports a bad line of a batch. In JSON it also gets an object, so that answers keep their order.
pub(crate) fn bad_line(message: &str, line: Option<usize>, out: &mut Output) -> io::Result<Status> {
    if out.is_json() {
        out.object(&json!({ "error": message, "line": line }))?;
    }
    out.flush()?;
    let _ = writeln!(io::stderr(), "error: {message}");
    Ok(Status::BadInput)
}
