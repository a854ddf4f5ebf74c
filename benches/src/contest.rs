//! One piece of work, done by this workspace and by a rival.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

/// One way to do the work. It returns a figure, such as a length, that both ways must agree on.
pub type Entry = Box<dyn Fn() -> u64>;

/// Two ways to do the same work.
#[allow(missing_debug_implementations, reason = "its substance is closures")]
pub struct Contest {
    /// The work.
    pub name: String,
    /// Who the rival is.
    pub rival_name: &'static str,
    /// This workspace's way.
    pub ours: Entry,
    /// The rival's way.
    pub rival: Entry,
}

impl Contest {
    /// A contest against the `pathfinding` crate.
    pub fn new(
        name: impl Into<String>,
        ours: impl Fn() -> u64 + 'static,
        rival: impl Fn() -> u64 + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            rival_name: "pathfinding",
            ours: Box::new(ours),
            rival: Box::new(rival),
        }
    }

    /// Names another rival.
    #[must_use]
    pub fn against(self, rival_name: &'static str) -> Self {
        Self { rival_name, ..self }
    }

    /// Measures both ways as a criterion group.
    pub fn bench(&self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(&self.name);
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
        group.bench_function("ours", |bencher| bencher.iter(&self.ours));
        group.bench_function(self.rival_name, |bencher| bencher.iter(&self.rival));
    }
}
