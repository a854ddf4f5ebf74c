use num_integer::Integer;
use puzzle_graph::{Consistent, EstimateFn, Heuristic, PathOf, Space};

use super::sand::Sand;
use super::tidy::{self, Played, Tidy};
use crate::{Error, GlassSet, Glasses, Objective, Plan, Puzzle, Step};

/// A puzzle as a [`Space`], for any strategy of `puzzle-graph`.
///
/// A state has `N` slots, one for each glass; spare ones cost only speed. Times are divided by the
/// gcd of the capacities and the target, and of the moves that differ only in which of two equal
/// glasses is turned, one is offered.
///
/// ```
/// use hourglass_core::{Objective, Puzzle, StateSpace};
/// use puzzle_graph::Search;
///
/// let space = StateSpace::<2>::new(&Puzzle::new(&[4, 7], 9)?, Objective::Flips)?;
/// let report = Search::new(&space, space.start()).dijkstra(|state| space.is_goal(state))?;
/// assert_eq!(space.plan(report.solution().unwrap())?.flips(), 5);
/// # Ok::<(), hourglass_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StateSpace<const N: usize> {
    pub(super) puzzle: Puzzle,
    pub(super) objective: Objective,
    pub(super) sand: Sand<N>,
    /// The largest capacity, scaled.
    pub(super) longest: u64,
}

/// The sand in each glass and the time still to measure: a state of a [`StateSpace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<const N: usize> {
    pub(super) remaining: [u64; N],
    pub(super) left: u64,
    pub(super) phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Phase {
    Preparing,
    Measuring,
    /// Measuring, and at some moment of it every glass was empty. Only the searches that put in
    /// whole runs afterwards ask.
    Rested,
}

/// A move of a [`StateSpace`]: one step, within the measured interval or before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub(super) step: Step,
    pub(super) measured: bool,
}

impl Choice {
    /// The glasses to turn.
    pub fn flip(self) -> GlassSet {
        self.step.flip
    }

    /// Whether the step counts towards the target.
    pub fn is_measured(self) -> bool {
        self.measured
    }
}

impl<const N: usize> StateSpace<N> {
    /// The space of `puzzle`, in which a move costs what it adds to `objective`.
    ///
    /// # Errors
    /// [`Error::TooFewSlots`] if there are more than `N` glasses.
    pub fn new(puzzle: &Puzzle, objective: Objective) -> Result<Self, Error> {
        const { assert!(N <= Glasses::MAX, "no puzzle needs so many slots") };
        let glasses = puzzle.glasses();
        if glasses.capacities().len() > N {
            return Err(Error::TooFewSlots { slots: N, glasses: glasses.capacities().len() });
        }
        let scale = glasses.gcd().gcd(&puzzle.target());
        let (sand, longest) = (Sand::new(glasses, scale), glasses.largest().1 / scale);
        Ok(Self { puzzle: puzzle.clone(), objective, sand, longest })
    }

    /// Time 0, with every glass empty.
    pub fn start(&self) -> State<N> {
        let phase =
            if self.puzzle.allows_preparation() { Phase::Preparing } else { Phase::Measuring };
        State { remaining: [0; N], left: self.puzzle.target() / self.sand.scale, phase }
    }

    /// Whether the target has been measured.
    #[inline]
    pub fn is_goal(&self, state: &State<N>) -> bool {
        state.left == 0
    }

    /// An admissible and consistent estimate of the cost to a goal. O(`N`).
    #[inline]
    pub fn estimate(&self, state: &State<N>) -> u128 {
        let &State { remaining, left, phase } = state;
        let mut glasses = remaining.into_iter().zip(self.sand.capacities);
        match self.objective {
            _ if left == 0 => 0,
            Objective::Time => u128::from(left) * u128::from(self.sand.scale),
            Objective::Steps => {
                let in_one =
                    glasses.any(|(sand, capacity)| left == sand || left == capacity - sand);
                self.runs_to_cover(left, &remaining).max(if in_one { 1 } else { 2 }).into()
            }
            Objective::Flips => {
                let must_flip = phase != Phase::Preparing && !remaining.contains(&left);
                self.runs_to_cover(left, &remaining).max(must_flip.into()).into()
            }
        }
    }

    /// [`StateSpace::estimate`] as a heuristic that declares itself consistent.
    pub fn heuristic(&self) -> impl Heuristic<Self, Memo = u128> + Copy {
        Consistent(EstimateFn(|state: &State<N>| self.estimate(state)))
    }

    /// The plan that a solution stands for, without its needless turns. Linear in its length.
    ///
    /// # Errors
    /// [`Error::ForeignPath`] unless the moves lead from [`StateSpace::start`] to a goal.
    pub fn plan(&self, path: &PathOf<Self>) -> Result<Plan, Error> {
        let follow = |state: State<N>, &choice: &Choice| {
            let Choice { step, measured } = choice;
            let fits =
                if measured { step.wait <= state.left } else { state.phase == Phase::Preparing };
            (fits && self.sand.allows(state.remaining, step)).then(|| self.apply(&state, choice))
        };
        let end = path.moves().iter().try_fold(self.start(), follow);
        if path.states()[0] != self.start() || !end.is_some_and(|end| self.is_goal(&end)) {
            return Err(Error::ForeignPath);
        }
        let (steps, preparation) = self.replay(path.moves());
        let mut plan = Plan::new(self.puzzle.glasses(), preparation);
        Tidy::new(&steps, preparation, GlassSet::EMPTY).append_to(&mut plan);
        Ok(plan)
    }

    /// The steps in the puzzle's ticks, and the length of the preparation.
    pub(super) fn replay(&self, choices: &[Choice]) -> (Vec<Played>, u128) {
        let steps = self.sand.replay([0; N], choices.iter().map(|choice| choice.step));
        let preparation =
            tidy::length(&steps[..choices.partition_point(|choice| !choice.measured)]);
        (steps, preparation)
    }

    /// No step lasts, and no flip adds sand for, longer than a run of the largest glass.
    #[inline]
    pub(super) fn runs_to_cover(&self, time: u64, remaining: &[u64; N]) -> u64 {
        let running = match self.objective {
            Objective::Flips => remaining.iter().copied().fold(0, u64::max),
            _ => 0,
        };
        time.saturating_sub(running).div_ceil(self.longest)
    }

    /// Every move, as if the target were endless.
    #[inline]
    pub(super) fn choices(&self, state: &State<N>) -> impl Iterator<Item = Choice> {
        let kinds: &[bool] = if state.phase == Phase::Preparing { &[false, true] } else { &[true] };
        let steps = self.sand.steps(state.remaining);
        steps.flat_map(move |step| kinds.iter().map(move |&measured| Choice { step, measured }))
    }
}

impl<const N: usize> Space for StateSpace<N> {
    type State = State<N>;
    type Move = Choice;
    type Cost = u128;

    #[inline]
    fn moves(&self, state: &State<N>) -> impl Iterator<Item = Choice> {
        // Trying all 2ⁿ steps to find none would be work that no limit sees.
        let is_live = state.phase == Phase::Preparing
            || self.sand.has_step_within(&state.remaining, state.left);
        let choices = self.choices(state).take(if is_live { usize::MAX } else { 0 });
        choices.filter(|choice| !choice.measured || choice.step.wait <= state.left)
    }

    #[inline]
    fn apply(&self, state: &State<N>, Choice { step, measured }: Choice) -> State<N> {
        let remaining = self.sand.after(state.remaining, step);
        if measured {
            State { remaining, left: state.left - step.wait, phase: Phase::Measuring }
        } else {
            State { remaining, ..*state }
        }
    }

    #[inline]
    fn cost(&self, _: &State<N>, choice: &Choice) -> u128 {
        match self.objective {
            Objective::Steps => 1,
            Objective::Flips => choice.step.flip.len() as u128,
            Objective::Time => (choice.step.wait * self.sand.scale).into(),
        }
    }

    fn contains(&self, state: &State<N>) -> bool {
        let fits = |(sand, capacity)| sand <= capacity;
        state.remaining.into_iter().zip(self.sand.capacities).all(fits)
            && state.left <= self.start().left
            && (state.phase != Phase::Preparing || self.puzzle.allows_preparation())
    }

    fn has_unit_costs(&self) -> bool {
        self.objective == Objective::Steps
    }
}
