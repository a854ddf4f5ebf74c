//! Ever shorter solutions: the method `anytime`, and shortening a caller's own.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use puzzle_graph::{Budget, Limits, Reason, Strategy};

use super::ration::{Ration, with_grace};
use super::{Advice, Answer, Method, Solver};
use crate::position::MoveError;
use crate::solve::SolveError;
use crate::solve::short::detours::remove_detours;
use crate::solve::short::improve::Improver;
use crate::solve::short::{beam, quick};
use crate::{Error, Metric, Move, Position, Replay};

/// The nodes of the try at a proof that comes before any beam, and the least of any other.
const FIRST_PROOF_NODES: u64 = 1 << 19;
/// That try is made up to this lower bound, about that of the hardest fifteen puzzles.
const FIRST_PROOF_BOUND: u64 = 64;
/// With this gap between the best solution and the lower bound, a try at a proof gets as many nodes
/// as the beams have had. They double for every two moves less.
const EVEN_GAP: u64 = 12;

type Listener<'a> = dyn FnMut(&[Move]) -> ControlFlow<()> + 'a;

impl Solver {
    /// The nodes of [`Method::Anytime`] and [`Solver::shorten`], unless nodes or time are limited.
    pub const DEFAULT_ANYTIME_NODES: u64 = 50_000_000;

    /// Solves `start` by [`Method::Anytime`], whatever method is set, and hands `on_improvement`
    /// each solution that is better than the last, until it breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use perm_parity::{Board, Goal, Limits, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal(Board::rectangle(6, 6)?, Goal::Last)?;
    /// let start = puzzle.scrambles(1).next().unwrap();
    /// let mut lengths = Vec::new();
    /// let limits = Limits::new().max_nodes(200_000);
    /// let answer = Solver::new(puzzle).solve_anytime(&start, &limits, |moves| {
    ///     lengths.push(moves.len());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert!(lengths.len() > 1 && lengths.is_sorted_by(|a, b| a > b));
    /// assert_eq!(answer.moves().map(<[_]>::len), lengths.pop());
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `start` or the metric does not fit the puzzle, or a limit comes before the verdict.
    pub fn solve_anytime(
        &self,
        start: &Position,
        limits: &Limits,
        mut on_improvement: impl FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<Answer, Error> {
        self.improve_alone(start, None, limits, &mut on_improvement)
    }

    /// Improves `moves`, a solution of `start`, as [`Method::Anytime`] does its own. The answer
    /// always has moves, which cost no more than these.
    ///
    /// ```
    /// use perm_parity::{Goal, Limits, Method, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Puzzle::with_goal("2x3".parse()?, Goal::Last)?).method(Method::Lucas);
    /// let (start, limits) = ("4 5 0/1 2 3".parse()?, Limits::new());
    /// let long = solver.solve(&start, &limits)?;
    /// assert_eq!(solver.shorten(&start, long.moves().unwrap(), &limits)?.cost(), Some(21));
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `start` or the metric does not fit the puzzle, a move is illegal, or
    /// the moves are [no solution](SolveError::NotASolution).
    pub fn shorten(
        &self,
        start: &Position,
        moves: &[Move],
        limits: &Limits,
    ) -> Result<Answer, Error> {
        match self.puzzle().verify(start, moves)? {
            Replay::Solved => self.improve_alone(start, Some(moves), limits, &mut |_| Continue(())),
            Replay::NotSolved(_) => Err(SolveError::NotASolution.into()),
            Replay::Illegal { index, why } => Err(MoveError::Illegal { index, why }.into()),
        }
    }

    fn improve_alone(
        &self,
        start: &Position,
        given: Option<&[Move]>,
        limits: &Limits,
        listener: &mut Listener<'_>,
    ) -> Result<Answer, Error> {
        // No limit may take away a solution that the caller has brought.
        let deciding = if given.is_some() { Limits::new() } else { with_grace(limits) };
        let mut answer = self.decide(start, &Budget::new(&deciding))?;
        if answer.verdict.is_solvable() {
            answer.moves = given.map(<[_]>::to_vec);
            self.improve(start, &mut answer, &Ration::new(limits), listener)?;
            self.advise(&mut answer, Method::Anytime);
        }
        Ok(answer)
    }

    /// Improves `answer`, of a solvable start, until it is proven or the limits run out.
    pub(super) fn improve(
        &self,
        start: &Position,
        answer: &mut Answer,
        ration: &Ration,
        listener: &mut Listener<'_>,
    ) -> Result<(), Error> {
        let mut limits = ration.left(answer).max_memory(ration.limits.memory_limit());
        if limits.node_limit().is_none() && limits.time_limit().is_none() {
            limits = limits.max_nodes(Self::DEFAULT_ANYTIME_NODES);
        }
        let (budget, prover) = (Budget::new(&limits), self.prover());
        let nodes_left = limits.node_limit().unwrap_or(u64::MAX);
        let mut run = Run { solver: self, start, answer, listener, budget, prover, nodes_left };
        let end = run.run(with_grace(&limits));
        let stats = run.budget.stats();
        answer.stats += stats;
        match end {
            Break(End::Failed(error)) => return Err(error),
            Break(End::Limit(reason)) if answer.moves.is_none() => answer.gave_up = Some(reason),
            Break(End::Limit(reason)) => answer.advice = Some(Advice::RaiseLimit(reason)),
            _ => {}
        }
        Ok(())
    }

    /// An optimal solver that owes nothing to earlier calls, so that a node limit stops it at the
    /// same bound every time. It builds tables as far as its nodes repay them.
    fn prover(&self) -> Option<Solver> {
        self.engine.admit().ok()?;
        let puzzle = Arc::clone(&self.engine.puzzle);
        let mut prover = Solver::new(puzzle).method(Method::Optimal);
        (prover.metric, prover.push_search) = (self.metric, self.push_search);
        prover.is_bare = true;
        let is_blocked = self.metric == Metric::Single
            && self.engine.natural_strategy() == Strategy::AStar
            && self.engine.can_meet();
        prover.engine.strategy = is_blocked.then_some(Strategy::Bidirectional);
        Some(prover)
    }
}

enum End {
    /// The answer is proven, or the listener has had enough.
    Satisfied,
    Limit(Reason),
    Failed(Error),
}

struct Run<'a, 'b> {
    solver: &'a Solver,
    start: &'a Position,
    answer: &'a mut Answer,
    listener: &'a mut Listener<'b>,
    budget: Budget,
    /// `None` once it is of no more use.
    prover: Option<Solver>,
    /// Less than the budget's, as work that generates no nodes is counted too.
    nodes_left: u64,
}

impl Run<'_, '_> {
    /// The first solution of a small board has the limits `first`, which outlast the budget.
    fn run(&mut self, first: Limits) -> ControlFlow<End> {
        let (puzzle, start) = (self.solver.puzzle(), self.start);
        if let Some(mut given) = self.answer.moves.clone() {
            remove_detours(start, &mut given, &self.budget);
            self.offer(&given)?;
        }
        if puzzle.board().cell_count() <= beam::MAX_CELLS {
            self.construct(&first.max_nodes(0))?;
        }
        // Unless that would take nodes that `quick` could use.
        if self.answer.lower_bound <= FIRST_PROOF_BOUND && self.nodes_left >= 4 * quick::NODES {
            self.prove(FIRST_PROOF_NODES)?;
        }
        self.construct(&self.budget.limits())?;
        self.nodes_left = self.budget.limits().node_limit().unwrap_or(u64::MAX);

        let mut improver =
            Improver::new(puzzle, start, self.answer.moves.clone().unwrap_or_default());
        let mut proof_due = 0;
        loop {
            let work = improver.work();
            if work >= proof_due {
                proof_due = 2 * work + quick::NODES;
                self.prove(self.proof_nodes(work + quick::NODES))?;
            }
            let round = improver.round(self.nodes_left, &self.budget);
            self.nodes_left = self.nodes_left.saturating_sub(improver.work() - work);
            self.offer(improver.moves())?;
            round.map_or_else(|reason| Break(End::Limit(reason)), Continue)?;
        }
    }

    fn construct(&mut self, limits: &Limits) -> ControlFlow<End> {
        match quick::solve(self.solver.puzzle(), self.start, limits) {
            Ok((moves, _)) => self.offer(&moves),
            Err(Error::GaveUp { .. }) if self.answer.moves.is_some() => Continue(()),
            Err(Error::GaveUp { reason, .. }) => Break(End::Limit(reason)),
            Err(error) => Break(End::Failed(error)),
        }
    }

    /// Takes a solution if it is the best so far.
    fn offer(&mut self, moves: &[Move]) -> ControlFlow<End> {
        let mut moves = moves.to_vec();
        self.solver.puzzle().cut_at_goal(self.start, &mut moves);
        if self.answer.cost().is_none_or(|best| self.solver.metric.cost(&moves) < best) {
            (self.listener)(self.answer.moves.insert(moves)).map_break(|()| End::Satisfied)?;
        }
        if self.answer.is_optimal() { Break(End::Satisfied) } else { Continue(()) }
    }

    /// What a try at a proof may take, once the beams have done so much work.
    fn proof_nodes(&self, work: u64) -> u64 {
        let engine = &self.solver.engine;
        let gap = self.answer.cost().unwrap_or(0).saturating_sub(self.answer.lower_bound);
        let nodes = if self.prover.is_some() && engine.can_meet() {
            2 * work
        } else {
            let halvings = (gap.saturating_add(8).saturating_sub(EVEN_GAP) / 2).min(63);
            // A node that is stored takes about as long as eight that are not.
            let is_stored = self.prover.is_some() && self.solver.chosen_strategy() != Strategy::Ida;
            work.saturating_mul(if is_stored { 2 } else { 16 }) >> halvings
        };
        nodes.min(self.nodes_left / 2)
    }

    fn prove(&mut self, nodes: u64) -> ControlFlow<End> {
        let Some(prover) = self.prover.as_ref().filter(|_| nodes >= FIRST_PROOF_NODES) else {
            return Continue(());
        };
        let mut limits = self.budget.limits();
        if limits.node_limit().is_some() {
            // Threads would stop at another node each time.
            limits = limits.max_threads(1);
        }
        let proof = match prover.solve(self.start, &limits.max_nodes(nodes)) {
            Ok(proof) => proof,
            Err(error) => return Break(End::Failed(error)),
        };
        if proof.gave_up == Some(Reason::MaxMemory) {
            self.prover = None;
        }
        self.nodes_left = self.nodes_left.saturating_sub(proof.stats.generated);
        self.answer.lower_bound = self.answer.lower_bound.max(proof.lower_bound);
        let moves = proof.moves.or_else(|| self.answer.moves.clone());
        moves.map_or(Continue(()), |moves| self.offer(&moves))
    }
}
