//! Before saved runs are reused: are they of these instances, and of today's code?

use std::collections::{BTreeSet, HashMap, HashSet};

use puzzle_graph::Reason;

use super::instances::{Source, Subject};
use super::plan::Plan;
use crate::entrant::Setting;
use crate::rows_file::{Record, RowsFile, Slot};
use crate::{Error, Run};

impl Plan {
    /// Returns the entrants whose runs of an earlier release were set aside.
    pub(super) fn verify(
        &self,
        file: &mut RowsFile,
        source: &dyn Source,
    ) -> Result<BTreeSet<usize>, Error> {
        let numbers: HashSet<_> = file.saved.records().iter().map(|it| it.slot.instance).collect();
        let wanted = source.numbers().filter(|number| numbers.contains(number)).count();
        let subjects =
            || source.subjects().filter(|it| numbers.contains(&it.number())).take(wanted);
        let hashes: HashMap<_, _> = subjects().map(|it| (it.number(), it.hash())).collect();
        if !file.saved.old_lists().is_empty() {
            self.migrate(file, source, &hashes)?;
        }
        let records =
            || file.saved.records().iter().filter(|it| hashes.contains_key(&it.slot.instance));
        if let Some(other) = records().find(|it| it.hash != Some(hashes[&it.slot.instance])) {
            return Err(file.fault(format!(
                "these rows are of another experiment, with another instance {}; name a new file",
                other.slot.instance
            )));
        }
        let cheapest = |setting: &Setting, is_old| {
            let own = records().filter(|it| it.slot.setting == *setting && it.is_old == is_old);
            // A run without nodes would show nothing.
            own.filter(|it| it.run.error.is_none()).min_by_key(|Record { run, .. }| {
                (run.generated == 0, !run.is_repeatable(), run.generated)
            })
        };
        let kinds =
            (0..).zip(&self.settings).flat_map(|(at, it)| [(at, it, false), (at, it, true)]);
        let mut samples: Vec<_> =
            kinds.filter_map(|(at, it, is_old)| Some((at, cheapest(it, is_old)?))).collect();
        let mut outdated = BTreeSet::new();
        let mut subjects = subjects();
        while !samples.is_empty()
            && let Some(subject) = subjects.next()
        {
            for (entrant, record) in
                samples.extract_if(.., |(_, it)| it.slot.instance == subject.number())
            {
                let change = self.change(&*subject, entrant, &record.run)?;
                if record.is_ours_of_old()
                    && (change.is_some() || record.has_changed(&self.problem))
                {
                    outdated.insert(entrant);
                } else if let Some(change) = change {
                    let Slot { instance, setting: Setting { strategy, .. }, .. } = &record.slot;
                    return Err(file.fault(format!(
                        "{strategy} has changed since these rows were saved: on instance {instance} \
                         {change}. Name a new file, or delete that strategy's lines"
                    )));
                }
            }
        }
        outdated.iter().try_for_each(|&entrant| file.set_aside(&self.settings[entrant]))?;
        Ok(outdated)
    }

    /// Makes a saved run again, and says how its counters have changed.
    fn change(
        &self,
        subject: &dyn Subject,
        entrant: usize,
        saved: &Run,
    ) -> Result<Option<String>, Error> {
        // Where the clock stopped a run is the machine's doing.
        if saved.gave_up == Some(Reason::MaxTime) {
            return Ok(None);
        }
        let fresh = subject.run(entrant, &self.limits);
        self.check_cancelled()?;
        let says_nothing = if fresh.gave_up == Some(Reason::MaxTime) {
            fresh.generated <= saved.generated
        } else {
            // Nor do all machines fit as many states in the same memory.
            saved.gave_up == Some(Reason::MaxMemory) && fresh.gave_up == saved.gave_up
        };
        let difference = fresh.difference(saved).filter(|_| !says_nothing);
        Ok(difference.map(|(figure, now, then)| {
            fresh.error.unwrap_or_else(|| format!("it has {figure} {now}, and had {then}"))
        }))
    }

    /// Gives the runs of version 1 their instances' hashes, if its list is found among ours: as
    /// the instances that it has runs for, or as the first that are selected, or the first of all.
    fn migrate(
        &self,
        file: &mut RowsFile,
        source: &dyn Source,
        hashes: &HashMap<u64, u64>,
    ) -> Result<(), Error> {
        let mut heuristics = Vec::new();
        for (header, numbers) in file.saved.old_lists() {
            let describe = |subject: Box<dyn Subject + '_>| (subject.number(), subject.describe());
            let with_runs = source.subjects().filter(|subject| numbers.contains(&subject.number()));
            let is_found = numbers.is_empty()
                || header.is_of(source.subjects().map(describe))
                || header.is_of(self.selected(source).map(describe))
                || numbers.len() as u64 == header.instances
                    && header.is_of(with_runs.map(describe));
            if !is_found || numbers.iter().any(|number| !hashes.contains_key(number)) {
                return Err(file.fault(format!(
                    "these rows are of another experiment, on other instances; a file of version 1 \
                     needs all of its {} among the experiment's",
                    header.instances
                )));
            }
            heuristics.extend(header.heuristics.iter().cloned());
        }
        file.migrate(|record| {
            let setting = &mut record.slot.setting;
            let mut ours = self.settings.iter().filter(|it| heuristics.contains(&it.heuristic));
            if setting.heuristic.is_none()
                && let Some(ours) = ours.find(|ours| ours.strategy == setting.strategy)
            {
                setting.heuristic.clone_from(&ours.heuristic);
            }
            record.hash = hashes.get(&record.slot.instance).copied();
        })
    }
}
