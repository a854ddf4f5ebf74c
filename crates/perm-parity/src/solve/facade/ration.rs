//! The limits of one position, which hold over all the turns that it takes.

use std::time::Duration;

use puzzle_graph::Limits;

use super::Answer;

/// How far past the time limit `quick` may look for something to show.
pub(super) const GRACE: Duration = Duration::from_millis(300);

/// Nodes and time in all. A [`Budget`](puzzle_graph::Budget) would not do: its clock would run on
/// while the position waits for its next turn.
#[derive(Clone, Debug)]
pub(super) struct Ration {
    pub(super) nodes: Option<u64>,
    pub(super) time: Option<Duration>,
    /// The memory, the threads and the switches.
    pub(super) limits: Limits,
}

impl Ration {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { nodes: limits.node_limit(), time: limits.time_limit(), limits: limits.clone() }
    }

    pub(super) fn under(&self, limits: Limits) -> Self {
        Self { limits, ..*self }
    }

    /// What `answer` has not spent, and does not hold.
    pub(super) fn left(&self, answer: &Answer) -> Limits {
        let held = size_of_val(answer.moves().unwrap_or_default()) as u64;
        let mut left =
            self.limits.clone().max_memory(self.limits.memory_limit().saturating_sub(held));
        if let Some(nodes) = self.nodes {
            left = left.max_nodes(nodes.saturating_sub(answer.stats.generated));
        }
        if let Some(time) = self.time {
            let spent = answer.stats.elapsed + answer.table_time;
            left = left.max_time(time.saturating_sub(spent));
        }
        left
    }

    pub(super) fn extended(&self, by: Duration) -> Self {
        Self { time: self.time.map(|time| time.saturating_add(by)), ..self.clone() }
    }
}

pub(super) fn with_grace(limits: &Limits) -> Limits {
    match limits.time_limit() {
        Some(time) => limits.clone().max_time(time.saturating_add(GRACE)),
        None => limits.clone(),
    }
}
