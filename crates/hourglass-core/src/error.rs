use puzzle_graph::{Budget, Reason, Stats};

use crate::{Duration, Glasses, PlanFault, Unit};

/// Why a question has no answer, or a plan is refused. A proven "no" is not an error: see
/// [`Impossible`](crate::Impossible).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is no whole number, decimal or fraction.
    #[error("cannot read {0:?} as a time: write it like 7, 2.5 or 3/2")]
    InvalidDuration(String),
    /// The text names no [`Objective`](crate::Objective).
    #[error("{0:?} is not an objective: use steps, flips or time")]
    UnknownObjective(String),
    /// The text is a negative number.
    #[error("a time cannot be negative, as {0} is")]
    Negative(String),
    /// A fraction has the denominator 0.
    #[error("a fraction's denominator cannot be zero")]
    ZeroDenominator,
    /// A duration passes [`MAX_TICKS`](crate::MAX_TICKS) of the common unit, or that unit is too
    /// fine.
    #[error(
        "a time is too long or too finely divided, and would overflow: with all fractions \
         cleared, each must be at most 2^63 (about 9.2 × 10^18)"
    )]
    Overflow,
    /// There are no glasses, or more than [`Glasses::MAX`].
    #[error("there must be 1 to {max} glasses, not {0}", max = Glasses::MAX)]
    GlassCount(usize),
    /// The glass with this index holds no sand.
    #[error("glass {} holds no sand: a capacity must be above zero", .0 + 1)]
    ZeroCapacity(usize),
    /// A [`StateSpace`](crate::StateSpace) has fewer slots than there are glasses.
    #[error("a state of {slots} slots cannot hold {glasses} glasses")]
    TooFewSlots {
        /// The space's `N`.
        slots: usize,
        /// The number of glasses.
        glasses: usize,
    },
    /// A path does not lead from a [`StateSpace`](crate::StateSpace)'s start to its goal.
    #[error("the path does not lead from this space's start to its goal")]
    ForeignPath,
    /// A step turns the glass with this index, which does not exist.
    #[error("there is no glass {}", .0.saturating_add(1))]
    NoSuchGlass(usize),
    /// A step would wait with every glass empty.
    #[error("step {step} leaves no glass running, so there is nothing to wait for")]
    NothingRunning {
        /// The step, from 1.
        step: u64,
    },
    /// A step does not end when the next glass runs out.
    #[error(
        "step {step} waits {}, but the next glass runs out after {}",
        unit.format(*claimed), unit.format(*actual)
    )]
    WrongWait {
        /// The step, from 1.
        step: u64,
        /// The wait that it states.
        claimed: u64,
        /// The ticks until a glass runs out.
        actual: u64,
        /// The length of a tick.
        unit: Unit,
    },
    /// A plan marks its start more than once.
    #[error("the measurement is started twice")]
    StartedTwice,
    /// A plan takes steps before its start, in a puzzle that allows none.
    #[error("the measurement starts after time 0, which needs preparation")]
    LateStart,
    /// A legal plan measures something other than the target.
    #[error("the plan measures {}, not {}", unit.format(*measured), unit.format(*target))]
    WrongLength {
        /// The ticks from its start to its end.
        measured: u128,
        /// The ticks that were asked for.
        target: u64,
        /// The length of a tick.
        unit: Unit,
    },
    /// A text is no plan, or does not say which glass it means.
    #[error("{}: {fault}", place(*line, text))]
    #[non_exhaustive]
    UnreadablePlan {
        /// The line, from 1, unless the fault is of the whole text.
        line: Option<usize>,
        /// The start of the instruction at fault, if one is.
        text: String,
        /// What is wrong.
        fault: PlanFault,
    },
    /// A plan's text acts at a moment that no glass marks.
    #[error(
        "line {line}: {text:?}: {} out {}",
        if *is_named { "that does not run" } else { "no glass runs" },
        time.map_or("from here on".into(), |time| format!("at {time}"))
    )]
    #[non_exhaustive]
    MissedMoment {
        /// The line, from 1.
        line: usize,
        /// The start of the instruction.
        text: String,
        /// The time that it gives, if any.
        time: Option<Duration>,
        /// Whether it names the glasses that should run out.
        is_named: bool,
    },
    /// A plan has more steps than a picture can show.
    #[error("this picture holds at most {limit} steps, and the plan has {steps}")]
    #[non_exhaustive]
    TooLongToDraw {
        /// The plan's steps.
        steps: u128,
        /// The most for this kind of picture.
        limit: u128,
    },
    /// The number of best plans has over 10,000 digits.
    #[error("the best plans are too many to count: their number has over 10,000 digits")]
    TooManyPlans,
    /// A limit stopped the search. This says nothing about whether there is a plan.
    #[error("gave up without an answer ({reason})")]
    GaveUp {
        /// The limit.
        reason: Reason,
        /// What had been spent.
        stats: Stats,
    },
    /// A search failed for another reason than a limit.
    #[error(transparent)]
    Search(puzzle_graph::Error),
}

impl Error {
    /// Its counters are left to [`Error::spent_from`].
    pub(crate) fn gave_up(reason: Reason) -> Self {
        Self::GaveUp { reason, stats: Stats::default() }
    }

    /// Counts all the searches of a question, and not only the one that gave up.
    pub(crate) fn spent_from(self, budget: &Budget) -> Self {
        match self {
            Self::GaveUp { reason, .. } => Self::GaveUp { reason, stats: budget.stats() },
            other => other,
        }
    }
}

impl From<puzzle_graph::Error> for Error {
    fn from(error: puzzle_graph::Error) -> Self {
        match error {
            puzzle_graph::Error::GaveUp { reason, stats } => Self::GaveUp { reason, stats },
            other => Self::Search(other),
        }
    }
}

fn place(line: Option<usize>, text: &str) -> String {
    match line {
        None => "cannot read the plan".into(),
        Some(line) if text.is_empty() => format!("line {line} of the plan"),
        Some(line) => format!("line {line} of the plan: {text:?}"),
    }
}
