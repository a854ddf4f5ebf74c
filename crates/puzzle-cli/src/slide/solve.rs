//! `puzzle slide solve`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use indicatif::ProgressBar;
use perm_parity::position::Letters;
use perm_parity::solve::{Advice, Phases};
use perm_parity::{Answer, Error, Method, Metric, Move, Position, Puzzle, Solver, read};
use puzzle_graph::{Limits, Reason, Strategy};
use serde_json::json;

use super::check::{print_verdict, print_verdict_within};
use super::input::{InputArgs, Painter, Question, Questions, bad_line};
use super::moves::MetricArgs;
use super::solver::{Pattern, SolverArgs, pattern};
use crate::output::{Output, Status, counters_text, integer, moves_text, with_counters};

/// Find the moves that reach the goal
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  puzzle slide solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --method optimal"
)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// auto, quick, anytime, optimal or lucas [default: auto, or optimal with any flag of optimal
    /// search]
    #[arg(long)]
    method: Option<Method>,
    #[command(flatten)]
    metric: MetricArgs,
    /// Only make the drawing of pipes whole, in which some pieces look alike
    #[arg(long)]
    picture: bool,
    /// Bring these groups of tokens home in turn, and then any others, as in 1,2,3/4,5,6
    #[arg(long, value_name = "TOKENS", value_parser = pattern, value_delimiter = '/', conflicts_with = "picture")]
    phases: Vec<Pattern>,
    /// Never move the tokens of an earlier phase again
    #[arg(long, requires = "phases")]
    freeze: bool,
    /// Also count the shortest solutions. It implies --method optimal
    #[arg(long, conflicts_with = "phases")]
    count: bool,
    /// bfs, bidirectional, dijkstra, astar, ida, weighted:WEIGHT or beam:WIDTH
    #[arg(long, help_heading = "Optimal search")]
    strategy: Option<Strategy>,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    fn solve_each(
        &self,
        solver: &Solver,
        starts: &[Position],
        limits: &Limits,
        mut receive: impl FnMut(Result<Answer, Error>) -> ControlFlow<()> + Send,
    ) {
        let phases = Phases::new(self.phases.iter().map(|group| &group.0)).freeze(self.freeze);
        let _ = if self.count {
            starts.iter().try_for_each(|start| receive(solver.count_shortest(start, limits)))
        } else if self.phases.is_empty() {
            return solver.solve_each(starts, limits, receive);
        } else {
            starts
                .iter()
                .try_for_each(|start| receive(solver.solve_in_phases(start, &phases, limits)))
        };
    }

    fn solver(&self, puzzle: &Arc<Puzzle>, bar: &ProgressBar) -> Result<Solver, Error> {
        let mut solver = self.solver.solver(puzzle, bar)?.metric(self.metric.metric);
        if let Some(method) = self.method.or(self.count.then_some(Method::Optimal)) {
            solver = solver.method(method);
        }
        if let Some(strategy) = self.strategy {
            solver = solver.strategy(strategy);
        }
        Ok(solver)
    }
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let can_count = args.method.is_none_or(|method| method == Method::Optimal);
    anyhow::ensure!(can_count || !args.count, "--count needs --method optimal");
    let mut questions = args.input.stream(out)?;
    let (limits, bar) = args.solver.limits();
    args.solver.warn_if_unused(args.strategy);
    let (pool, mut kept, mut status) = (args.solver.pool(&limits), None::<Solver>, Status::Yes);
    let mut painter = Painter::new(args.picture);
    while let lines = arrived(&mut questions, &mut painter)?
        && !lines.is_empty()
    {
        let mut printer = Printer { lines: &lines, limits: &limits, next: 0, status, out };
        let asked: Vec<_> = lines.iter().flatten().collect();
        for batch in asked.chunk_by(|a, b| Arc::ptr_eq(&a.puzzle, &b.puzzle)) {
            let solver = match kept.take().filter(|solver| solver.puzzle() == &*batch[0].puzzle) {
                Some(solver) => kept.insert(solver),
                None => kept.insert(args.solver(&batch[0].puzzle, &bar)?),
            };
            let starts: Vec<_> = batch.iter().map(|question| question.start.clone()).collect();
            let mut printed = Ok(());
            pool.install(|| {
                args.solve_each(solver, &starts, &limits, |answer| {
                    printed = bar.suspend(|| printer.print_next(answer));
                    let goes_on = printed.is_ok() && !printer.out.is_closed();
                    if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            });
            printed?;
            if printer.out.is_closed() && (printer.next < lines.len() || questions.next().is_some())
            {
                return Ok(printer.status.unfinished());
            }
        }
        bar.suspend(|| printer.next_question())?;
        status = printer.status;
    }
    bar.finish_and_clear();
    Ok(status)
}

/// The next line, and as many more as need no waiting and little memory. They make one batch.
fn arrived(
    questions: &mut Questions,
    painter: &mut Painter,
) -> anyhow::Result<Vec<Result<Question, read::Error>>> {
    const MOST_LINES: usize = 4096;
    const MOST_CELLS: usize = 1 << 18;
    let (mut lines, mut cells) = (Vec::new(), 0);
    while let Some(line) = questions.next() {
        cells += line.as_ref().map_or(0, |question| question.start.tokens().len());
        lines.push(match line {
            Ok(question) => Ok(painter.paint(question)?),
            bad => bad,
        });
        if questions.size_hint().0 == 0 || lines.len() == MOST_LINES || cells >= MOST_CELLS {
            break;
        }
    }
    Ok(lines)
}

/// Prints answers as they come, and bad lines in their places between them.
struct Printer<'a> {
    lines: &'a [Result<Question, read::Error>],
    limits: &'a Limits,
    next: usize,
    status: Status,
    out: &'a mut Output,
}

impl<'a> Printer<'a> {
    fn next_question(&mut self) -> io::Result<Option<&'a Question>> {
        while let Some(line) = self.lines.get(self.next) {
            self.next += 1;
            match line {
                Ok(question) => return Ok(Some(question)),
                Err(error) => {
                    self.status =
                        self.status.max(bad_line(&error.to_string(), error.line(), self.out)?);
                }
            }
        }
        Ok(None)
    }

    fn print_next(&mut self, answer: Result<Answer, Error>) -> anyhow::Result<()> {
        let Some(question) = self.next_question()? else { return Ok(()) };
        let status = match answer {
            Ok(answer) if !answer.verdict().is_solvable() => {
                let left = self.limits.time_limit().map_or(self.limits.clone(), |time| {
                    self.limits.clone().max_time(time.saturating_sub(answer.stats().elapsed))
                });
                print_verdict_within(
                    question,
                    *answer.verdict(),
                    answer.solutions(),
                    &left,
                    self.out,
                )?
            }
            Ok(answer) => print_answer(question, &answer, self.out)?,
            Err(Error::GaveUp { reason, stats }) if self.out.is_json() => {
                let object = question.labelled(json!({ "gave_up": reason.to_string() }));
                self.out.object(&with_counters(object, stats))?;
                Status::GaveUp
            }
            Err(Error::GaveUp { reason, stats }) => {
                write!(self.out, "{}", question.label())?;
                self.out.gave_up(reason, stats)?
            }
            Err(error) if question.line.is_none() => return Err(error.into()),
            Err(error) => {
                bad_line(&format!("{}{error}", question.label()), question.line, self.out)?
            }
        };
        self.status = self.status.max(status);
        Ok(self.out.flush()?)
    }
}

pub(super) fn print_answer(
    question: &Question,
    answer: &Answer,
    out: &mut Output,
) -> anyhow::Result<Status> {
    if !answer.verdict().is_solvable() {
        return print_verdict(question, *answer.verdict(), out);
    }
    if out.is_json() {
        print_json(question, answer, out)?;
    } else {
        print_text(question, answer, out)?;
    }
    Ok(if answer.gave_up().is_some() { Status::GaveUp } else { Status::Yes })
}

fn print_json(question: &Question, answer: &Answer, out: &mut Output) -> anyhow::Result<()> {
    let length = answer.moves().map(<[_]>::len);
    let object = json!({ "solvable": true, "optimal": answer.is_optimal(), "length": length });
    let mut object = with_counters(question.labelled(object), answer.stats());
    object["cost"] = answer.cost().into();
    object["table_seconds"] = answer.table_time().as_secs_f64().into();
    if !answer.is_optimal() {
        object["lower_bound"] = integer(answer.lower_bound());
    }
    if !answer.phases().is_empty() {
        object["phases"] = answer.phases().into();
    }
    if let Some(solutions) = answer.solutions() {
        object["solutions"] = integer(solutions);
    }
    if let Some(advice) = answer.advice() {
        object["advice"] = advice_text(advice).into();
    }
    if let Some(reason) = answer.gave_up() {
        object["gave_up"] = reason.to_string().into();
    }
    let Some(moves) = answer.moves() else {
        object["moves"] = json!(null);
        return Ok(out.object(&object)?);
    };
    for (field, convention) in [("tile_letters", Letters::Tile), ("blank_letters", Letters::Blank)]
    {
        if let Some(letters) = question.puzzle.letters(moves, convention) {
            object[field] = letters.into();
        }
    }
    // Millions of moves would take gigabytes as JSON values, so they are written directly.
    let pairs: Vec<_> =
        moves.iter().map(|step| [step.from, step.to].map(|cell| cell.number() as u32)).collect();
    let head = out.with_input(object).to_string();
    write!(out, "{},\"moves\":", &head[..head.len() - 1])?;
    out.write_all(&serde_json::to_vec(&pairs)?)?;
    if question.is_scenario {
        let pairs: Vec<_> =
            moves.iter().map(|step| [step.from, step.to].map(|cell| question.xy(cell))).collect();
        write!(out, ",\"moves_xy\":{}", serde_json::to_string(&pairs)?)?;
    }
    Ok(writeln!(out, "}}")?)
}

fn print_text(question: &Question, answer: &Answer, out: &mut Output) -> anyhow::Result<()> {
    let (bound, counters) = (answer.lower_bound(), counters_text(answer.stats()));
    let length = answer.cost().zip(answer.moves()).map(|(cost, moves)| match answer.metric() {
        Metric::Single => moves_text(cost),
        _ => format!("{} ({} of single tiles)", moves_text(cost), moves.len()),
    });
    write!(out, "{}", question.label())?;
    match (answer.gave_up(), length) {
        (None, Some(length)) if answer.is_optimal() => {
            writeln!(out, "Solved in {length}, the fewest ({counters}).")
        }
        (None, length) => writeln!(
            out,
            "Solved in {}; at least {bound} are needed ({counters}).",
            length.unwrap_or_default()
        ),
        (Some(reason), length) => {
            let known = length
                .map_or(String::new(), |length| format!(" The best solution known has {length}."));
            writeln!(
                out,
                "Solvable, but gave up at {reason} ({counters}). At least {bound} moves are needed.{known}"
            )
        }
    }?;
    if !answer.phases().is_empty() {
        let lengths: Vec<_> = answer.phases().iter().map(usize::to_string).collect();
        writeln!(out, "  phases:        {}", lengths.join(" + "))?;
    }
    if let Some(solutions) = answer.solutions() {
        writeln!(out, "  shortest solutions: {solutions}")?;
    }
    if let Some(advice) = answer.advice() {
        writeln!(out, "  {}", advice_text(advice))?;
    }
    answer
        .moves()
        .filter(|moves| !moves.is_empty())
        .map_or(Ok(()), |moves| print_moves(question, moves, out))
}

/// The advice, in the words of the flags.
fn advice_text(advice: Advice) -> String {
    match advice {
        Advice::RaiseLimit(limit @ (Reason::MaxNodes | Reason::MaxTime | Reason::MaxMemory)) => {
            format!("For a better answer raise --{limit}, which stopped the search.")
        }
        Advice::Method(Method::Optimal) => "For the fewest moves, give --method optimal.".into(),
        Advice::Method(method) => format!("For fewer moves, give --method {method}."),
        Advice::ExactStrategy => "For the fewest moves, give --strategy astar or ida.".into(),
        _ => advice.to_string(),
    }
}

fn print_moves(question: &Question, moves: &[Move], out: &mut Output) -> anyhow::Result<()> {
    let (puzzle, start) = question.numbered();
    write!(out, "  tokens moved: ")?;
    puzzle.moved_tokens(start, moves)?.iter().try_for_each(|token| write!(out, " {token}"))?;
    if puzzle.blank_count() > 1 || !puzzle.has_distinct_tokens() {
        write!(out, "\n  cell to cell: ")?;
        moves.iter().try_for_each(|step| write!(out, " {}-{}", step.from, step.to))?;
    }
    if question.is_scenario {
        write!(out, "\n  as (x,y):     ")?;
        let pairs =
            moves.iter().filter_map(|step| question.xy(step.from).zip(question.xy(step.to)));
        for ([x, y], [to_x, to_y]) in pairs {
            write!(out, " ({x},{y})-({to_x},{to_y})")?;
        }
    }
    for (label, convention) in
        [("tile letters: ", Letters::Tile), ("blank letters:", Letters::Blank)]
    {
        if let Some(letters) = puzzle.letters(moves, convention) {
            write!(out, "\n  {label} {letters}")?;
        }
    }
    Ok(writeln!(out)?)
}
