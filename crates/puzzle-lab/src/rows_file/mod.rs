//! The file in which runs are saved as they end: a line of JSON that names the domain, and then one
//! for each run.

mod record;
mod saved;
mod version_1;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

pub(crate) use self::record::{Record, Slot};
pub(crate) use self::saved::Saved;
use self::saved::Tail;
use crate::Error;
use crate::entrant::Setting;

const FORMAT: &str = "puzzle-lab rows";
const VERSION: u64 = 2;

/// A file to go on from. Nothing that it holds is changed before there is a new run to save.
pub(crate) struct RowsFile {
    path: PathBuf,
    file: File,
    /// What it held when it was opened.
    pub(crate) saved: Saved,
    repair: Option<Repair>,
}

/// What has to be done before a line can be added.
enum Repair {
    Tail(Tail),
    /// Writing a file of version 1 anew.
    Rewrite,
}

impl RowsFile {
    /// Opens the file of `problem`, or makes it.
    pub(crate) fn open(path: &Path, problem: &str) -> Result<Self, Error> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(fault(path, "this is not a rows file"));
        }
        let mut file = appending(path).map_err(|error| fault(path, error))?;
        let mut saved = Saved::of(problem);
        let advice = |error| fault(path, format!("{error}; name a new file"));
        let tail = saved.read(&file).map_err(advice)?;
        // An experiment without runs leaves a rows file too.
        if file.metadata().is_ok_and(|found| found.len() == 0) {
            write_line(&mut file, &header(problem)).map_err(|error| fault(path, error))?;
        }
        Ok(Self { path: path.into(), file, saved, repair: Some(Repair::Tail(tail)) })
    }

    /// Replaces the runs of version 1 by what `complete` makes of them.
    pub(crate) fn migrate(&mut self, mut complete: impl FnMut(&mut Record)) -> Result<(), Error> {
        let mut saved = Saved::of(self.saved.problem());
        for mut record in self.saved.records().iter().cloned() {
            if record.hash.is_none() {
                complete(&mut record);
            }
            saved.insert(record).map_err(|error| self.fault(error))?;
        }
        (self.saved, self.repair) = (saved, Some(Repair::Rewrite));
        Ok(())
    }

    /// Keeps a setting's runs of version 1, but no longer as that setting's.
    pub(crate) fn set_aside(&mut self, setting: &Setting) -> Result<(), Error> {
        self.repair = Some(Repair::Rewrite);
        self.saved.set_aside(setting).map_err(|error| self.fault(error))
    }

    pub(crate) fn save(&mut self, line: &Value) -> Result<(), Error> {
        let saved = self.mend().and_then(|()| write_line(&mut self.file, line));
        saved.map_err(|error| self.fault(error))
    }

    pub(crate) fn fault(&self, why: impl Display) -> Error {
        fault(&self.path, why)
    }

    fn mend(&mut self) -> io::Result<()> {
        match self.repair.take() {
            None | Some(Repair::Tail(Tail::Nothing)) => return Ok(()),
            Some(Repair::Rewrite) => return self.rewrite(),
            Some(Repair::Tail(Tail::Whole)) => self.file.write_all(b"\n")?,
            // On Windows, a file that is open for appending cannot be shortened.
            Some(Repair::Tail(Tail::CutOff(bytes))) => {
                File::options().write(true).open(&self.path)?.set_len(bytes)?;
            }
        }
        // What is left may be no more than empty lines.
        if self.saved.records().is_empty() {
            write_line(&mut self.file, &header(self.saved.problem()))?;
        }
        Ok(())
    }

    /// The new file takes the old one's place only once it is whole.
    fn rewrite(&mut self) -> io::Result<()> {
        let path = fs::canonicalize(&self.path)?;
        let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        let mut writer = BufWriter::new(&mut new);
        write_line(&mut writer, &header(self.saved.problem()))?;
        self.saved.records().iter().try_for_each(|it| write_line(&mut writer, &it.to_json()))?;
        writer.into_inner()?.as_file().sync_all()?;
        new.as_file().set_permissions(self.file.metadata()?.permissions())?;
        // Windows replaces no file that is open.
        self.file = new.reopen()?;
        new.persist(&path)?;
        self.file = appending(&path)?;
        Ok(())
    }
}

fn appending(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

/// One write for each line, so that a kill can cut off only the last.
fn write_line(out: &mut impl Write, object: &Value) -> io::Result<()> {
    out.write_all(format!("{object}\n").as_bytes())
}

fn header(problem: &str) -> Value {
    json!({ "format": FORMAT, "version": VERSION, "domain": problem })
}

fn fault(path: &Path, fault: impl Display) -> Error {
    Error::RowsFile { path: path.into(), fault: fault.to_string() }
}
