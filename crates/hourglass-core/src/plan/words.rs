//! Plans in English.

use std::fmt;

use super::{Part, Run};
use crate::{GlassSet, Glasses, Moment, Plan};

impl fmt::Display for Moment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (glasses, ran_out, turned) = (self.glasses, self.ran_out(), self.turned());
        let mut actions = Vec::new();
        if self.is_start() {
            actions.push("start measuring".to_owned());
        }
        if !turned.is_empty() {
            actions.push(format!("turn {}", self.objects()));
        }
        if self.is_end() {
            actions.push("stop".to_owned());
        }
        let actions = if actions.is_empty() { "wait".into() } else { actions.join(", ") };
        match ran_out.len() {
            0 => f.write_str(&actions),
            1 => write!(f, "{} runs out: {actions}", names(glasses, ran_out)),
            _ => write!(f, "{} run out: {actions}", names(glasses, ran_out)),
        }
    }
}

impl Moment<'_> {
    /// The glasses to turn. One that is turned while it runs is told with the sand that it gets.
    fn objects(&self) -> String {
        let (glasses, mut others) = (self.glasses, self.turned());
        let mut objects = Vec::new();
        if !self.ran_out().is_empty() && (self.ran_out() - others).is_empty() {
            objects.push(if self.ran_out().len() == 1 { "it" } else { "them" }.to_owned());
            others = others - self.ran_out();
        }
        objects.extend(others.indices().map(|glass| match self.remaining()[glass] {
            0 => glasses.name(glass),
            sand => {
                let fallen = glasses.unit().format(glasses.capacities()[glass] - sand);
                format!("{} (leaving it {fallen} to run)", glasses.name(glass))
            }
        }));
        list(&objects)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_STEPS: u128 = 200;
        let unit = self.glasses.unit();
        writeln!(f, "{}:\n", self.headline())?;
        if self.steps() <= MOST_STEPS {
            let stamp = |moment: Moment| format!("{},", unit.format(moment.time()));
            let stamps: Vec<_> = self.timeline().map(stamp).collect();
            let width = stamps.iter().map(String::len).fold(0, usize::max);
            for (stamp, moment) in stamps.iter().zip(self.timeline()) {
                writeln!(f, "  at {stamp:width$} {moment}")?;
            }
        } else {
            self.summary().lines().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        writeln!(f)?;
        for (count, noun) in [(self.steps(), "step"), (self.flips(), "flip")] {
            write!(f, "{count} {noun}{}, ", if count == 1 { "" } else { "s" })?;
        }
        write!(f, "total time {}", unit.format(self.total_time()))?;
        if self.preparation > 0 {
            write!(f, " ({} of it preparation)", unit.format(self.preparation))?;
        }
        f.write_str(".")
    }
}

impl Plan {
    /// Such as "Glasses of 4 and 7 measure 9".
    pub(crate) fn headline(&self) -> String {
        let sizes: Vec<_> = self.glasses.durations().map(|size| size.to_string()).collect();
        let target = self.glasses.unit().format(self.total_time() - self.preparation);
        match &sizes[..] {
            [only] => format!("A glass of {only} measures {target}"),
            all => format!("Glasses of {} measure {target}", list(all)),
        }
    }

    /// The plan in sentences, one a line, with each repeated pattern told once.
    pub fn summary(&self) -> String {
        let (glasses, unit) = (&self.glasses, self.glasses.unit());
        let mut lines = Vec::new();
        let mut time = 0;
        for part in &self.parts {
            let action = match part {
                Part::Repeat(step, count) => {
                    let turn = match step.flip {
                        GlassSet::EMPTY => String::new(),
                        flip => format!("turn {} and ", names(glasses, flip)),
                    };
                    let repeats =
                        if *count > 1 { format!(", {count} times over") } else { String::new() };
                    format!("{turn}wait {}{repeats}", unit.format(step.wait))
                }
                Part::Lanes(lanes) => format!(
                    "run {}; beside that, run {}",
                    lane(glasses, &lanes.lead),
                    lane(glasses, &lanes.side)
                ),
            };
            lines.push(format!("At {}, {action}.", unit.format(time)));
            time += part.length();
        }
        lines.push(format!(
            "Measure from {} to {}.",
            unit.format(self.preparation),
            unit.format(time)
        ));
        lines.join("\n")
    }
}

fn lane(glasses: &Glasses, runs: &[Run]) -> String {
    let phrase = |run: &Run| match run.times {
        1 => format!("{} once", glasses.name(run.glass)),
        times => format!("{} through {times} times", glasses.name(run.glass)),
    };
    runs.iter().map(phrase).collect::<Vec<_>>().join(", then ")
}

fn names(glasses: &Glasses, set: GlassSet) -> String {
    list(&set.indices().map(|glass| glasses.name(glass)).collect::<Vec<_>>())
}

pub(crate) fn list(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}
