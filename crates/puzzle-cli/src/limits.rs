//! The flags that every search takes, and its progress line.

use std::num::NonZeroUsize;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use puzzle_graph::{Limits, Progress};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArgs {
    /// Give up after generating this many nodes
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Give up after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds)]
    max_seconds: Option<Duration>,
    /// Give up rather than use more memory [default: 2048]
    #[arg(long, value_name = "MIB")]
    max_memory: Option<u64>,
    /// Use at most this many threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl LimitArgs {
    /// The limits, with a progress line on a terminal. Drop them before printing, to clear it.
    pub(crate) fn limits(&self) -> Limits {
        self.limits_with_bar().0
    }

    /// The same with the line itself, for a command that prints while it searches.
    pub(crate) fn limits_with_bar(&self) -> (Limits, ProgressBar) {
        let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        bar.set_style(style(""));
        let shown = bar.clone();
        (self.quiet_limits().on_progress(move |progress| show(&shown, progress)), bar)
    }

    pub(crate) fn limits_memory(&self) -> bool {
        self.max_memory.is_some()
    }

    pub(crate) fn limits_threads(&self) -> bool {
        self.threads.is_some()
    }

    pub(crate) fn quiet_limits(&self) -> Limits {
        let mut limits = Limits::new();
        if let Some(nodes) = self.max_nodes {
            limits = limits.max_nodes(nodes);
        }
        if let Some(time) = self.max_seconds {
            limits = limits.max_time(time);
        }
        if let Some(mib) = self.max_memory {
            limits = limits.max_memory(mib.saturating_mul(1 << 20));
        }
        if let Some(threads) = self.threads {
            limits = limits.max_threads(threads.get());
        }
        limits
    }
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn show(bar: &ProgressBar, progress: &Progress) {
    // A search that ends at once should not flash a line.
    if bar.is_hidden() || bar.elapsed() < Duration::from_millis(200) {
        return;
    }
    let template = match progress.total {
        Some(_) => "{prefix}{wide_bar} depth {msg}",
        None => "{spinner} bound {msg}",
    };
    bar.set_style(style(template));
    bar.update(|state| {
        state.set_len(progress.total.unwrap_or(u64::MAX));
        state.set_pos(progress.stats.expanded);
    });
    bar.set_message(format!("{}, {} nodes", progress.bound, HumanCount(progress.stats.generated)));
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}
