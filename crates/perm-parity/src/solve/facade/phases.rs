//! Solving in phases: one group of tokens after another.

use std::collections::HashMap;

use puzzle_graph::{Budget, Limits};

use super::ration::with_grace;
use super::{Answer, Solver};
use crate::solve::SolveError;
use crate::{BLANK, Board, Cell, Error, Move, PartialGoal, Position, Puzzle, Token};

/// Groups of tokens to bring home in turn, for [`Solver::solve_in_phases`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Phases {
    groups: Vec<Vec<Token>>,
    are_frozen: bool,
}

impl Phases {
    /// A phase for each group, which ends with that group and all before it at home. If the goal
    /// wants more than these tokens, one more phase does the rest.
    pub fn new<G: AsRef<[Token]>>(groups: impl IntoIterator<Item = G>) -> Self {
        Self {
            groups: groups.into_iter().map(|group| group.as_ref().to_vec()).collect(),
            are_frozen: false,
        }
    }

    /// Sets whether the tokens that a phase has placed never move again. By default they may.
    pub fn freeze(self, are_frozen: bool) -> Self {
        Self { are_frozen, ..self }
    }

    /// The phase that fills each cell that the goal wants, from 0.
    fn of_cells(&self, puzzle: &Puzzle) -> Result<Vec<Option<usize>>, SolveError> {
        let wanted = || puzzle.board().cells().map(|cell| puzzle.wanted(cell));
        let mut phases: HashMap<_, _> = wanted().flatten().map(|token| (token, None)).collect();
        for (phase, group) in self.groups.iter().filter(|group| !group.is_empty()).enumerate() {
            for &token in group {
                let known = phases
                    .get_mut(&token)
                    .filter(|known| token != BLANK && known.is_none_or(|own| own == phase));
                *known.ok_or(SolveError::NotInOnePhase(token))? = Some(phase);
            }
        }
        let count = phases.values().flatten().max().map_or(0, |last| last + 1);
        let has_rest = phases.iter().any(|(&token, phase)| token != BLANK && phase.is_none());
        let last = if has_rest { count } else { count.saturating_sub(1) };
        Ok(wanted().map(|token| Some(phases[&token?].unwrap_or(last))).collect())
    }
}

impl Solver {
    /// Solves `start` one phase after another, each by this solver's method, and all within
    /// `limits`. [`Answer::phases`] has their lengths. Under [`Method::Optimal`](crate::Method) each
    /// phase takes the fewest moves from where the last one ended, though the whole seldom does.
    ///
    /// ```
    /// use perm_parity::solve::Phases;
    /// use perm_parity::{Goal, Limits, Method, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Puzzle::with_goal("3x3".parse()?, Goal::Last)?).method(Method::Optimal);
    /// let rows = Phases::new([[1, 2, 3]]).freeze(true);
    /// let answer = solver.solve_in_phases(&"8 6 7/2 5 4/3 0 1".parse()?, &rows, &Limits::new())?;
    /// assert_eq!((answer.phases().len(), answer.phases()[0]), (2, 21));
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Solver::solve`], [`SolveError::NotInOnePhase`], and [`SolveError::PhaseBlocked`] if
    /// frozen tokens are in the way of a solvable start.
    pub fn solve_in_phases(
        &self,
        start: &Position,
        phases: &Phases,
        limits: &Limits,
    ) -> Result<Answer, Error> {
        let (puzzle, board) = (self.puzzle(), self.puzzle().board());
        let phase_of = phases.of_cells(puzzle)?;
        let mut answer = self.decide(start, &Budget::new(&with_grace(limits)))?;
        if !answer.verdict.is_solvable() {
            return Ok(answer);
        }
        let (budget, mut position, mut moves) = (Budget::new(limits), start.clone(), Vec::new());
        for phase in 0..=phase_of.iter().flatten().copied().max().unwrap_or(0) {
            let is_open =
                |cell: &Cell| !phases.are_frozen || phase_of[*cell].is_none_or(|own| own >= phase);
            let wanted =
                |cell: &Cell| puzzle.wanted(*cell).filter(|_| phase_of[*cell] <= Some(phase));
            let cells: Vec<Cell> = board.cells().filter(is_open).collect();
            let from = Position::new(
                cells.iter().map(|&cell| position.tokens()[cell]).collect::<Vec<_>>(),
            )?;
            let goal = PartialGoal::new(cells.iter().map(wanted).collect::<Vec<_>>());
            let part = Puzzle::partial(part_of(board, &cells)?, &goal, &from)?;
            let found = self.for_puzzle(part).solve(&from, &budget.limits())?;
            if let Some(obstacle) = found.verdict.obstacle() {
                let why = obstacle.renumbered(&cells);
                return Err(SolveError::PhaseBlocked { phase: phase + 1, why }.into());
            }
            answer.stats += found.stats;
            answer.table_time += found.table_time;
            answer.gave_up = answer.gave_up.or(found.gave_up);
            answer.advice = found.advice.or(answer.advice);
            if phase == 0 {
                answer.lower_bound = answer.lower_bound.max(found.lower_bound);
            }
            let Some(steps) = found.moves else { return Ok(answer) };
            answer.phases.push(steps.len());
            for step in
                steps.into_iter().map(|step| Move { from: cells[step.from], to: cells[step.to] })
            {
                position.apply(board, step).map_err(|why| crate::position::MoveError::Illegal {
                    index: moves.len(),
                    why,
                })?;
                moves.push(step);
            }
        }
        answer.moves = Some(moves);
        Ok(answer)
    }
}

/// The board of some of the cells, which are in order.
fn part_of(board: &Board, cells: &[Cell]) -> Result<Board, crate::board::Error> {
    let index = |cell| cells.binary_search(&cell).ok();
    if cells.len() == board.cell_count() {
        return Ok(board.clone());
    }
    Board::from_edges(cells.len(), board.edges().filter_map(|(a, b)| index(a).zip(index(b))))
}
