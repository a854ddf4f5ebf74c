//! Reads rows files, and holds their runs against each other.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde_json::Value;

use super::record::{Record, Slot};
use super::{FORMAT, VERSION, fault, version_1};
use crate::Error;
use crate::entrant::{Setting, split_name};

/// No more of a line is read, so that a wrong file is refused quickly.
const MAX_LINE: u64 = 1 << 26;

/// The runs of one domain, with one for each slot.
#[derive(Default)]
pub(crate) struct Saved {
    problem: Option<String>,
    /// In the order in which they were first read.
    records: Vec<Record>,
    indices: HashMap<Slot, usize>,
    hashes: HashMap<u64, u64>,
    /// The settings whose runs of version 1 stand under another name.
    outdated: HashSet<Setting>,
    /// The headers of version 1, each with the numbers of the instances below it.
    old_lists: Vec<(version_1::Header, HashSet<u64>)>,
}

/// What follows a file's last line break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tail {
    Nothing,
    /// A line that lacks only its break.
    Whole,
    /// The beginning of a line, after so many bytes.
    CutOff(u64),
}

impl Saved {
    pub(super) fn of(problem: &str) -> Self {
        Self { problem: Some(problem.into()), ..Self::default() }
    }

    pub(crate) fn read_file(&mut self, path: &Path) -> Result<(), Error> {
        let file = File::open(path).map_err(|error| fault(path, error))?;
        self.read(&file).map(drop).map_err(|error| fault(path, error))
    }

    /// Files that are joined end to end read as they do apart.
    pub(super) fn read(&mut self, file: &File) -> Result<Tail, String> {
        let (mut reader, mut whole_bytes, mut version) = (BufReader::new(file), 0, None);
        for number in 1_u64.. {
            let mut line = Vec::new();
            let read = (&mut reader).take(MAX_LINE).read_until(b'\n', &mut line);
            read.map_err(|error| error.to_string())?;
            let is_last = !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE;
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            match serde_json::from_slice(text) {
                Ok(object) => self.enter(&object, &mut version, number)?,
                Err(_) if line.is_empty() => break,
                Err(error)
                    if is_last && error.is_eof() && is_beginning(text, version.is_some()) =>
                {
                    return Ok(Tail::CutOff(whole_bytes));
                }
                Err(_) if text.is_empty() && (line.len() as u64) < MAX_LINE => {}
                Err(_) => self.enter(&Value::Null, &mut version, number)?,
            }
            if is_last {
                return Ok(Tail::Whole);
            }
            whole_bytes += line.len() as u64;
        }
        Ok(Tail::Nothing)
    }

    /// Enters a header, which sets the `version` of the lines below it, or a run.
    fn enter(
        &mut self,
        object: &Value,
        version: &mut Option<u64>,
        line: u64,
    ) -> Result<(), String> {
        if object["format"] == FORMAT {
            *version = Some(self.enter_header(object)?);
            return Ok(());
        }
        let record = match (*version, self.old_lists.last_mut()) {
            (None, _) => return Err("this is not a rows file".into()),
            (Some(1), Some((header, numbers))) => header.record(object).inspect(|record| {
                numbers.insert(record.slot.instance);
            }),
            _ => Record::from_json(object),
        };
        let record = record.ok_or_else(|| format!("line {line} is not a saved run"))?;
        let checked = self.check_old_lists(record.slot.instance).and_then(|()| self.insert(record));
        checked.map_err(|fault| format!("line {line}: {fault}"))
    }

    fn enter_header(&mut self, object: &Value) -> Result<u64, String> {
        let damaged = || "its header is damaged".to_owned();
        let Some(version @ 1..=VERSION) = object["version"].as_u64() else {
            let found = &object["version"];
            return Err(format!("it has version {found}, and this release reads up to {VERSION}"));
        };
        let mut problem = object["domain"].as_str().ok_or_else(damaged)?;
        if version == 1 {
            problem = split_name(problem).0;
            let header = version_1::Header::from_json(object).ok_or_else(damaged)?;
            self.old_lists.push((header, HashSet::new()));
        }
        let ours = self.problem.get_or_insert_with(|| problem.into());
        if ours != problem {
            return Err(format!("these rows are of another experiment: {problem:?}, not {ours:?}"));
        }
        Ok(version)
    }

    /// Version 1 does not say what a number stands for, unless the whole lists are the same.
    fn check_old_lists(&self, instance: u64) -> Result<(), String> {
        let mut lists = self.old_lists.iter().filter(|(_, numbers)| numbers.contains(&instance));
        match lists.next() {
            Some((first, _)) if lists.any(|(other, _)| !other.has_same_instances(first)) => {
                Err(format!(
                    "files of version 1 were made for different lists of instances, so their instance \
                 {instance} may differ: going on from each with a new run brings it to version 2"
                ))
            }
            _ => Ok(()),
        }
    }

    /// Of two runs for one slot, it keeps the one that says more.
    pub(super) fn insert(&mut self, mut record: Record) -> Result<(), String> {
        if record.is_old && self.outdated.contains(&record.slot.setting) {
            record.slot.setting.strategy += " in 0.1";
        }
        let Slot { instance, setting: Setting { strategy, .. }, .. } = &record.slot;
        if let Some(hash) = record.hash
            && *self.hashes.entry(*instance).or_insert(hash) != hash
        {
            return Err(format!("an earlier row has another instance under the number {instance}"));
        }
        let earlier = match self.indices.entry(record.slot.clone()) {
            Entry::Occupied(entry) => &mut self.records[*entry.get()],
            Entry::Vacant(entry) => {
                entry.insert(self.records.len());
                self.records.push(record);
                return Ok(());
            }
        };
        if record.run.is_repeatable()
            && earlier.run.is_repeatable()
            && let Some((figure, ours, theirs)) = record.run.difference(&earlier.run)
        {
            if record.is_ours_of_old() != earlier.is_ours_of_old() {
                self.set_aside(&record.slot.setting)?;
                return self.insert(record);
            }
            return Err(format!(
                "{strategy} on instance {instance} contradicts an earlier row, with {figure} {ours} \
                 and not {theirs}"
            ));
        }
        let worth = |it: &Record| {
            (it.run.error.is_none(), it.run.is_repeatable(), !it.is_old, it.hash.is_some())
        };
        // The later of two failures is that of the later code.
        if worth(&record) > worth(earlier) || earlier.run.error.is_some() {
            *earlier = record;
        }
        Ok(())
    }

    /// Gives a setting's runs of version 1 a name of their own, as its strategy has changed.
    pub(super) fn set_aside(&mut self, setting: &Setting) -> Result<(), String> {
        self.outdated.insert(setting.clone());
        self.indices.clear();
        std::mem::take(&mut self.records).into_iter().try_for_each(|record| self.insert(record))
    }

    /// The domain's name without its heuristic.
    pub(crate) fn problem(&self) -> &str {
        self.problem.as_deref().unwrap_or_default()
    }

    pub(crate) fn records(&self) -> &[Record] {
        &self.records
    }

    /// The run that is saved for a slot, unless it failed: that one is tried again.
    pub(crate) fn reusable(&self, slot: &Slot) -> Option<&Record> {
        Some(&self.records[*self.indices.get(slot)?]).filter(|record| record.run.error.is_none())
    }

    pub(crate) fn old_lists(&self) -> &[(version_1::Header, HashSet<u64>)] {
        &self.old_lists
    }

    /// The settings that have runs, in the order in which their experiments gave them.
    pub(crate) fn settings(&self) -> Vec<Setting> {
        let mut seen = HashSet::new();
        let mut firsts: Vec<_> =
            self.records.iter().filter(|record| seen.insert(&record.slot.setting)).collect();
        // Runs that were made at once are saved in any order. A place that recurs begins another
        // experiment.
        let (mut places, mut experiment) = (HashSet::new(), 0);
        firsts.sort_by_cached_key(|record| {
            if !places.insert(record.place) {
                (places, experiment) = (HashSet::from([record.place]), experiment + 1);
            }
            (experiment, record.place)
        });
        firsts.into_iter().map(|record| record.slot.setting.clone()).collect()
    }
}

/// Whether a kill may have left `text` of a run's line, or else of a header.
fn is_beginning(text: &[u8], has_header: bool) -> bool {
    let opening = if has_header { "{".into() } else { format!("{{\"format\":\"{FORMAT}\"") };
    !text.is_empty() && text.iter().zip(opening.as_bytes()).all(|(ours, theirs)| ours == theirs)
}
