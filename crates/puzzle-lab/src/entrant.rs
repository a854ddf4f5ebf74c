//! What a row belongs to, besides its instance: a strategy, a heuristic and limits.

use std::sync::Arc;
use std::time::Duration;

use puzzle_graph::Limits;
use puzzle_strategies::Algorithm;

/// What parts a [domain's name](crate::Domain::name) from its heuristic's.
const HEURISTIC: &str = ", heuristic ";

/// A domain's name without its heuristic, and the heuristic.
pub(crate) fn split_name(name: &str) -> (&str, Option<&str>) {
    name.rsplit_once(HEURISTIC).map_or((name, None), |(problem, last)| (problem, Some(last)))
}

/// What tells the domain with this name from the other forms of `problem`.
pub(crate) fn heuristic_in(name: &str, problem: &str) -> Option<String> {
    let (its_problem, heuristic) = split_name(name);
    if its_problem == problem { heuristic } else { Some(name) }.map(String::from)
}

/// The name of `problem`, with the heuristic if the entrants share one.
pub(crate) fn title(problem: &str, entrants: &[Arc<Entrant>]) -> String {
    let mut heuristics = entrants.iter().map(|entrant| entrant.setting.heuristic.as_ref());
    match heuristics.next().flatten() {
        Some(first) if heuristics.all(|other| other == Some(first)) => {
            format!("{problem}{HEURISTIC}{first}")
        }
        _ => problem.into(),
    }
}

/// The limits that can change a run's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Allowance {
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) bytes: u64,
}

impl Allowance {
    /// The time is rounded as a rows file rounds it.
    pub(crate) fn new(nodes: Option<u64>, seconds: Option<f64>, bytes: u64) -> Self {
        let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Self { nodes, time: seconds.map(time), bytes }
    }

    pub(crate) fn of(limits: &Limits) -> Self {
        let seconds = limits.time_limit().map(|time| time.as_secs_f64());
        Self::new(limits.node_limit(), seconds, limits.memory_limit())
    }

    fn parts(self) -> [String; 3] {
        [
            self.nodes.map_or("any nodes".into(), |nodes| format!("{nodes} nodes")),
            self.time.map_or("any time".into(), |time| format!("{} s", time.as_secs_f64())),
            format!("{} MiB", self.bytes as f64 / f64::from(1 << 20)),
        ]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Setting {
    pub(crate) strategy: String,
    pub(crate) heuristic: Option<String>,
    pub(crate) allowance: Allowance,
}

/// A setting among others.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entrant {
    pub(crate) setting: Setting,
    /// The limits in which the settings differ, as ` (5 s)`, or nothing.
    pub(crate) limits: String,
    /// The strategy, with whatever else tells the settings apart.
    pub(crate) label: String,
}

impl Entrant {
    pub(crate) fn all(settings: &[Setting]) -> Vec<Arc<Self>> {
        let differ = |part: &dyn Fn(&Setting) -> Option<String>| {
            settings.iter().any(|setting| part(setting) != part(&settings[0]))
        };
        let has_heuristics = differ(&|setting| setting.heuristic.clone());
        let shown = [0, 1, 2].map(|at| differ(&|one| Some(one.allowance.parts()[at].clone())));
        let entrant = |setting: &Setting| {
            let parts = setting.allowance.parts().into_iter().zip(shown);
            let parts: Vec<_> = parts.filter_map(|(part, shown)| shown.then_some(part)).collect();
            let limits =
                if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
            let label = match &setting.heuristic {
                Some(name) if has_heuristics => format!("{}/{name}{limits}", setting.strategy),
                _ => format!("{}{limits}", setting.strategy),
            };
            Arc::new(Self { setting: setting.clone(), limits, label })
        };
        settings.iter().map(entrant).collect()
    }

    /// Whether `name` is its label, its strategy, or `STRATEGY/HEURISTIC`.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        let Setting { strategy, heuristic, .. } = &self.setting;
        let is_strategy = |name: &str| {
            name == strategy || name.parse().is_ok_and(|it: Algorithm| it.to_string() == *strategy)
        };
        // The word `tables` names `tables of 6`.
        let is_heuristic = |name: &str| {
            heuristic.as_ref().is_some_and(|its| its == name || its.split(' ').next() == Some(name))
        };
        name == self.label
            || is_strategy(name)
            || name.split_once('/').is_some_and(|(a, b)| is_strategy(a) && is_heuristic(b))
    }

    /// The strategy's name without its parameters, and those.
    pub(crate) fn family(&self) -> (&str, &str) {
        let name = &self.setting.strategy;
        name.split_once(':').unwrap_or((name, ""))
    }
}
