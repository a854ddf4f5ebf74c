//! The file in which runs are saved as they end: a line of JSON that identifies the experiment,
//! and then one for each run.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::plan::Plan;
use crate::run::integer;
use crate::{Error, Run};

const FORMAT: &str = "puzzle-lab rows";
const VERSION: u64 = 1;

/// No more of a line is read, so that a wrong file is refused quickly.
const MAX_LINE: u64 = 1 << 24;

/// A run's place in its experiment.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Slot {
    pub(super) instance: u64,
    pub(super) strategy: String,
    /// From 1.
    pub(super) repeat: u64,
}

pub(super) struct RowsFile {
    path: PathBuf,
    file: File,
    saved: HashMap<Slot, Run>,
}

impl RowsFile {
    /// Opens or makes the file. A last line that was cut off is dropped; any other fault leaves the
    /// file as it is.
    pub(super) fn open(path: &Path, plan: &Plan<'_>, fingerprint: u64) -> Result<Self, Error> {
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = opened.map_err(|error| fault(path, error))?;
        let header = header(plan, fingerprint);
        let (saved, whole_bytes) = load(&file, &header).map_err(|error| fault(path, error))?;
        let appending =
            file.set_len(whole_bytes).and_then(|()| File::options().append(true).open(path));
        let file = appending.map_err(|error| fault(path, error))?;
        let mut this = Self { path: path.into(), file, saved };
        if whole_bytes == 0 {
            this.write(&header)?;
        }
        Ok(this)
    }

    pub(super) fn take(&mut self, slot: &Slot) -> Option<Run> {
        self.saved.remove(slot)
    }

    pub(super) fn save(&mut self, slot: &Slot, run: Run) -> Result<(), Error> {
        let mut object = run.to_json(slot.instance, &slot.strategy);
        object["repeat"] = slot.repeat.into();
        self.write(&object)
    }

    /// One write for each line, so that a kill can cut off only the last.
    fn write(&mut self, object: &Value) -> Result<(), Error> {
        let line = format!("{object}\n");
        self.file.write_all(line.as_bytes()).map_err(|error| fault(&self.path, error))
    }
}

fn fault(path: &Path, fault: impl Display) -> Error {
    Error::RowsFile { path: path.into(), fault: fault.to_string() }
}

fn header(plan: &Plan<'_>, fingerprint: u64) -> Value {
    json!({
        "format": FORMAT,
        "version": VERSION,
        "domain": plan.domain,
        "variants": plan.variants,
        "instances": plan.cases.len(),
        "instances_hash": format!("{fingerprint:016x}"),
        "strategies": plan.strategies,
        "repeats": plan.repeats,
        "max_nodes": plan.limits.node_limit().map(integer),
        "max_seconds": plan.limits.time_limit().map(|time| time.as_secs_f64()),
        "max_bytes": integer(plan.limits.memory_limit()),
    })
}

/// The saved runs, and the bytes of the whole lines.
fn load(file: &File, header: &Value) -> Result<(HashMap<Slot, Run>, u64), String> {
    let (mut reader, mut saved, mut whole_bytes) = (BufReader::new(file), HashMap::new(), 0);
    for number in 1_u64.. {
        let mut line = Vec::new();
        let read = (&mut reader).take(MAX_LINE).read_until(b'\n', &mut line);
        read.map_err(|error| error.to_string())?;
        let is_cut_off = !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE;
        if is_cut_off && (number > 1 || header.to_string().as_bytes().starts_with(&line)) {
            break;
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let object = serde_json::from_slice(text).unwrap_or(Value::Null);
        if number == 1 {
            check_header(&object, header)?;
            if is_cut_off {
                break;
            }
        } else if !text.trim_ascii().is_empty() {
            let (slot, run) = entry(&object).ok_or(format!("line {number} is not a saved run"))?;
            saved.entry(slot).or_insert(run);
        }
        whole_bytes += line.len() as u64;
    }
    Ok((saved, whole_bytes))
}

fn check_header(found: &Value, ours: &Value) -> Result<(), String> {
    if found["format"] != FORMAT {
        return Err("this is not a rows file; name a new file".into());
    }
    if found["version"] != VERSION {
        let version = &found["version"];
        return Err(format!("its format has version {version}, and this release reads {VERSION}"));
    }
    match ours.as_object().into_iter().flatten().find(|(key, value)| found[key] != **value) {
        None => Ok(()),
        Some((key, _)) if key == "instances_hash" => {
            Err("these rows are of another experiment, on other instances".into())
        }
        Some((key, value)) => Err(format!(
            "these rows are of another experiment, with {key} {} and not {value}",
            found[key]
        )),
    }
}

fn entry(object: &Value) -> Option<(Slot, Run)> {
    let instance = &object["instance"];
    let slot = Slot {
        instance: instance.as_u64().or_else(|| instance.as_str()?.parse().ok())?,
        strategy: object["strategy"].as_str()?.into(),
        repeat: object["repeat"].as_u64()?,
    };
    Some((slot, Run::from_json(object)?))
}
