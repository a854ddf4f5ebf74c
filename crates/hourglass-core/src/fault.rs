use crate::{Duration, Unit};

/// Why a text is no plan, in [`Error::UnreadablePlan`](crate::Error::UnreadablePlan).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanFault {
    /// The text has more bytes than these.
    #[error("a plan's text holds at most {} MiB", .0 >> 20)]
    TooLong(usize),
    /// The text says nothing.
    #[error("there is no instruction, such as \"turn 4 and 7\"")]
    Empty,
    /// This word has no meaning in a plan, or none in its place.
    #[error("{0:?} is not a glass's capacity, nor a word such as turn, wait, start, stop or at")]
    UnknownWord(String),
    /// One instruction goes on with what may be the next.
    #[error("this may be two steps: begin a new line between them, or put \";\"")]
    RunTogether,
    /// A time or a glass is announced, and does not follow.
    #[error("a number is missing at the end")]
    MissingNumber,
    /// A `when` or an `until` leads to no glass that runs out.
    #[error("say what to wait for, as in \"when the 4 runs out\" or \"at 8\"")]
    UnfinishedCue,
    /// This number may be a time or a glass.
    #[error("write \"turn {0}\" for a glass, or \"at {0}\" for a time")]
    LooseNumber(String),
    /// Something is done at the stop, or after it.
    #[error("it follows the stop, where nothing can be turned or waited for")]
    PastTheStop,
    /// An instruction does not say which glasses it is about.
    #[error("name the glasses to turn")]
    NoGlass,
    /// No glass has this name.
    #[error("there is no such glass as {0}")]
    NoSuchGlass(String),
    /// One step turns the glass of this name twice.
    #[error("{0} is named twice: put \";\" between steps")]
    NamedTwice(String),
    /// Glasses of this capacity hold different sand.
    #[error("say which {0} is meant, as in \"the second {0}\"")]
    WhichGlass(Duration),
    /// A bare `wait` after a turn may be the turn's own wait or one more, and both plans work.
    #[error(
        "it works with {} steps if a \"wait\" after a turn is that turn's own, and with {} if it \
         is one more: give each wait its length, as in \"wait 3\"",
        .0[0], .0[1]
    )]
    AmbiguousWaits([u128; 2]),
    /// The text begins as JSON, and does not go on so.
    #[error("the JSON is broken or cut off at column {0}")]
    InvalidJson(usize),
    /// The JSON is no list, nor an object with a list as its `plan`.
    #[error("the JSON has no list of steps")]
    NoList,
    /// This item of the JSON, from 1, is no move.
    #[error(
        "item {0} is neither {{\"start\": true}} nor a step such as \
         {{\"flip\": [1, 2], \"wait\": 4}}, whose glasses count from 1"
    )]
    InvalidItem(usize),
    /// The JSON states another tick than the puzzle's.
    #[error("it counts time in ticks of {0}, and this puzzle in ticks of {1}")]
    OtherUnit(String, Unit),
}

/// As much of a user's text as a message needs.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().chars().take(60).collect()
}
