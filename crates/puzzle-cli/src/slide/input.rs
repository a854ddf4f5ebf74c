//! The board, the goal and the starts that every verb takes.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use perm_parity::board::{self, BoardReader};
use perm_parity::read::{Error, ErrorKind, Item, Map};
use perm_parity::{Board, Goal, Instance, Puzzle, Reader, Scenario, Steps, Warning, position};
use serde_json::json;

pub(crate) use super::question::{Painter, Question, Questions, bad_line};
use crate::advice::explained;
use crate::output::{Output, Status, counted};
use crate::source;

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// A position, a file of one or many, or - for standard input
    #[arg(conflicts_with = "scenario")]
    input: Option<String>,
    #[arg(long, help = BOARD_HELP)]
    board: Option<String>,
    /// last, first, snail, a position (in which ? takes anything) or a file [default: last]
    #[arg(long, conflicts_with = "scenario")]
    goal: Option<String>,
    /// Take the start and the goal from a .scen file, and by default the board from its map
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Take only the scenario's first N agents
    #[arg(long, value_name = "N", requires = "scenario")]
    agents: Option<usize>,
    /// What the file of positions holds: rows (one position), lines (one a line) or table
    /// [default: told from the file]
    #[arg(long, conflicts_with = "scenario")]
    format: Option<position::Format>,
    /// The table's column that holds the positions
    #[arg(long, value_name = "NAME", conflicts_with = "scenario")]
    column: Option<String>,
    /// What the board's file holds: edges, counted, adjacency, table, dimacs or map [default: told
    /// from the file]
    #[arg(long, value_name = "FORMAT", requires = "board")]
    board_format: Option<board::Format>,
    #[arg(skip)]
    most_cells: Option<usize>,
}

const BOARD_HELP: &str = "RxC, knight:RxC, cycle:N, manda, hexadecagon, walls, theta0, a file \
    (edge list, CSV, DIMACS or map), or knight:FILE [default: the position's rectangle]";

impl InputArgs {
    /// Whether a start was given.
    pub(crate) fn has_start(&self) -> bool {
        self.input.is_some() || self.scenario.is_some()
    }

    pub(crate) fn has_board_or_goal(&self) -> bool {
        self.board.is_some() || self.goal.is_some()
    }

    pub(crate) fn with_start(&self, input: &str) -> Self {
        Self { input: Some(input.to_owned()), ..self.clone() }
    }

    /// The same, but a named board of more cells is refused before it is built.
    pub(crate) fn at_most(&self, cells: usize) -> Self {
        Self { most_cells: Some(cells), ..self.clone() }
    }

    /// The questions in order: at least one. Only a line of a batch can be an error.
    pub(crate) fn stream(&self, out: &mut Output) -> anyhow::Result<Questions> {
        if let Some(path) = &self.scenario {
            let mut question = Question::from(self.read_scenario(path, out)?);
            question.is_scenario = true;
            return Ok(Box::new([Ok(question)].into_iter()));
        }
        let input = match &self.input {
            Some(input) => input,
            None if io::stdin().is_terminal() => bail!("give a position, a file, or -"),
            None => "-",
        };
        let mut reader = self.reader(out)?;
        let Some(file) = source::file(input)? else {
            let instance =
                reader.position(input).map_err(|e| source::not_a_file(input, explained(e)))?;
            return Ok(questions([Ok(instance)].into_iter()));
        };
        if self.format.is_none() {
            source::check_extension(input)?;
        }
        let mut instances = reader.stream(file);
        let first = instances.next().context("there is no position")?;
        let is_batch = instances.format().is_some_and(|format| format != position::Format::Rows);
        match (&first, instances.format()) {
            (Err(error), _) if !is_batch || error.line().is_none() => {
                return Err(explained(error.clone()));
            }
            (Ok(only), Some(format)) if only.line().is_none() && self.board.is_none() => {
                let (rows, cols) = only.puzzle().board().grid_size().unwrap_or_default();
                let text =
                    format!("Read {} as one position on {rows}x{cols}.", source::name(input));
                out.note_input(
                    &text,
                    json!({ "read_as": format.to_string(), "board": format!("{rows}x{cols}") }),
                )?;
            }
            _ => {}
        }
        Ok(questions([first].into_iter().chain(instances)))
    }

    /// The only question, for verbs that take no batch.
    pub(crate) fn question(&self, out: &mut Output) -> anyhow::Result<Question> {
        let mut questions = self.stream(out)?;
        match (questions.next(), questions.next()) {
            (Some(only), None) => Ok(only?),
            _ => bail!("this takes one position, and the file has several"),
        }
    }

    /// The puzzle alone: that of the start if one was given, else of the board and the goal.
    pub(crate) fn puzzle(&self, out: &mut Output) -> anyhow::Result<Arc<Puzzle>> {
        self.puzzle_with_blanks(1, out)
    }

    pub(crate) fn puzzle_with_blanks(
        &self,
        blanks: usize,
        out: &mut Output,
    ) -> anyhow::Result<Arc<Puzzle>> {
        if self.has_start() {
            return Ok(self.question(out)?.puzzle);
        }
        let reader = self.reader(out)?;
        reader.goal_warnings().iter().copied().for_each(warn);
        match reader.puzzle(blanks) {
            Err(error) if *error.kind() == ErrorKind::Missing(Item::Board) => {
                bail!("give --board, or a goal or a position that implies one")
            }
            puzzle => Ok(puzzle?),
        }
    }

    /// The same, for verbs that need to know what belongs on every cell.
    pub(crate) fn whole_puzzle(
        &self,
        blanks: usize,
        out: &mut Output,
    ) -> anyhow::Result<Arc<Puzzle>> {
        let puzzle = self.puzzle_with_blanks(blanks, out)?;
        ensure!(!puzzle.is_partial(), "this needs a goal without `?`");
        Ok(puzzle)
    }

    /// Answers each question as it arrives, reports each bad one in its place, and returns the
    /// greatest status.
    pub(crate) fn answer_each(
        &self,
        out: &mut Output,
        mut answer: impl FnMut(&Question, &mut Output) -> anyhow::Result<Status>,
    ) -> anyhow::Result<Status> {
        let (mut questions, mut status) = (self.stream(out)?, Status::Yes);
        let mut is_begun = false;
        while let Some(question) = questions.next() {
            if out.is_closed() && is_begun {
                return Ok(status.unfinished());
            }
            is_begun = true;
            status = status.max(match question {
                Err(error) => bad_line(&error.to_string(), error.line(), out)?,
                Ok(question) => match answer(&question, out) {
                    Err(error) if question.line.is_some() && !error.is::<io::Error>() => {
                        bad_line(&format!("{}{error:#}", question.label()), question.line, out)?
                    }
                    status => status?,
                },
            });
            if questions.size_hint().0 == 0 {
                out.flush()?;
            }
        }
        Ok(status)
    }

    fn reader(&self, out: &mut Output) -> anyhow::Result<Reader> {
        let mut reader = self.board(out)?.map_or_else(Reader::new, Reader::on);
        if let Some(format) = self.format {
            reader = reader.format(format);
        }
        if let Some(column) = &self.column {
            reader = reader.column(column);
        }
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

    fn board(&self, out: &mut Output) -> anyhow::Result<Option<Board>> {
        let Some(argument) = &self.board else { return Ok(None) };
        let unknown = match Board::named_within(argument, self.most_cells.unwrap_or(usize::MAX)) {
            Err(unknown @ board::Error::Unknown(_)) => unknown,
            board => return Ok(Some(board?)),
        };
        let (path, reader) = match (argument.strip_prefix("knight:"), self.board_format) {
            (Some(path), None | Some(board::Format::Map)) => {
                (path, BoardReader::new().map(Steps::Knight))
            }
            (Some(_), Some(_)) => bail!("knight:FILE needs a map"),
            (None, Some(format)) => (&**argument, BoardReader::new().format(format)),
            (None, None) => (&**argument, BoardReader::new()),
        };
        let file = source::file(path)?.ok_or_else(|| source::not_a_file(path, unknown))?;
        if self.board_format.is_none() {
            source::check_extension(path)?;
        }
        let name = source::name(path);
        let file = reader.read(file).map_err(explained).with_context(|| name.to_owned())?;
        file.warnings().iter().copied().for_each(warn);
        note_board(file.board(), file.format(), name, out)?;
        Ok(Some(file.into_board()))
    }

    fn read_scenario(&self, path: &Path, out: &mut Output) -> anyhow::Result<Instance> {
        let name = || path.display().to_string();
        source::check_extension(&name())?;
        let scenario = Scenario::read(source::open(path)?).with_context(name)?;
        let agents = self.agents.unwrap_or(scenario.agent_count());
        // Only a map knows where there is water.
        let map = match &self.board {
            Some(board) => Some(PathBuf::from(board)).filter(|map| {
                map.is_file() && map.extension().is_some_and(|end| end.eq_ignore_ascii_case("map"))
            }),
            None => Some(path.with_file_name(scenario.map_file_name())),
        };
        let board = if let Some(map) = map {
            let file = source::open(&map).context("give the scenario's map with --board")?;
            let name = map.display().to_string();
            let board = Map::read(file).and_then(|map| scenario.board(&map, agents));
            let board = board.with_context(|| name.clone())?;
            note_board(&board, board::Format::Map, &name, out)?;
            board
        } else {
            self.board(out)?.context("give the scenario's map with --board")?
        };
        let instance = scenario.instance(board, agents).with_context(name)?;
        let text = format!("Read {} as a scenario: {}.", name(), counted(agents, "agent"));
        out.note_input(&text, json!({ "agents": agents }))?;
        Ok(instance)
    }
}

/// Warns once of each kind of doubt, as a batch may have it on every line.
fn questions(
    instances: impl Iterator<Item = Result<Instance, Error>> + Send + 'static,
) -> Questions {
    let mut warned = HashSet::new();
    Box::new(instances.map(move |instance| {
        let instance = instance?;
        let warnings = instance.warnings().iter().copied();
        warnings.filter(|warning| warned.insert(std::mem::discriminant(warning))).for_each(warn);
        Ok(instance.into())
    }))
}

fn warn(warning: Warning) {
    let _ = writeln!(io::stderr(), "warning: {warning}");
}

fn note_board(
    board: &Board,
    format: board::Format,
    name: &str,
    out: &mut Output,
) -> io::Result<()> {
    let kind = match format {
        board::Format::Counted => "a list of edges under its counts",
        board::Format::Adjacency => "lists of neighbours",
        board::Format::Table => "a table of edges",
        board::Format::Dimacs => "a DIMACS graph",
        board::Format::Map => "a map",
        _ => "a list of edges",
    };
    let (cells, edges) = (board.cell_count(), board.edge_count());
    let text =
        format!("Read {name} as {kind}: {}, {}.", counted(cells, "cell"), counted(edges, "edge"));
    let format = format.to_string();
    out.note_input(&text, json!({ "board_read_as": format, "cells": cells, "edges": edges }))
}
