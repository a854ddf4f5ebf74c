//! Files that the command writes. Each replaces only a file of its own kind, and only when whole.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

/// Enough of a file to hold any licence comment before its root element.
const HEAD_BYTES: u64 = 1 << 16;

/// A path that can be written without loss. Its constructors serve clap as value parsers, so it is
/// checked before the work begins.
#[derive(Clone, Debug)]
pub(crate) struct OutputFile {
    path: PathBuf,
    kind: &'static str,
    is_of_kind: fn(&str) -> bool,
}

impl OutputFile {
    pub(crate) fn svg(path: &str) -> anyhow::Result<Self> {
        Self::new(path, "an SVG picture", |head| root_element(head) == Some("svg"))
    }

    pub(crate) fn burrtools(path: &str) -> anyhow::Result<Self> {
        Self::new(path, "a BurrTools model", |head| root_element(head) == Some("puzzle"))
    }

    /// `is_of_kind` tells from the start of a file whether it may be replaced.
    pub(crate) fn new(
        path: &str,
        kind: &'static str,
        is_of_kind: fn(&str) -> bool,
    ) -> anyhow::Result<Self> {
        let file = Self { path: path.into(), kind, is_of_kind };
        if !file.is_stream() {
            file.draft()?;
        }
        Ok(file)
    }

    /// Whether `other` names this file, which need not exist yet.
    pub(crate) fn is_at(&self, other: &Path) -> bool {
        matches!((resolve(&self.path), resolve(other)), (Ok(own), Ok(other)) if own == other)
    }

    pub(crate) fn write(&self, text: impl fmt::Display) -> anyhow::Result<()> {
        let write = || {
            if self.is_stream() {
                return Ok(fs::write(&self.path, text.to_string())?);
            }
            let (mut draft, target) = self.draft()?;
            draft.write_all(text.to_string().as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(target).map_err(|failure| failure.error)?;
            anyhow::Ok(())
        };
        write().with_context(|| format!("cannot write {self}"))
    }

    /// A pipe or a device, such as `/dev/stdout`, holds nothing to lose.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|file| !file.is_file() && !file.is_dir())
    }

    /// An empty file to be renamed over the target, and that target.
    fn draft(&self) -> anyhow::Result<(NamedTempFile, PathBuf)> {
        let target = resolve(&self.path)?;
        // Unlike a plain temporary file, this has the permissions of any new file.
        let draft = tempfile::Builder::new()
            .make_in(folder(&target), |path| File::create_new(path))
            .map_err(|error| io::Error::from(error.kind()))?;
        if target.exists() {
            let (old, mut head) = (File::options().read(true).write(true).open(&target)?, vec![]);
            draft.as_file().set_permissions(old.metadata()?.permissions())?;
            old.take(HEAD_BYTES).read_to_end(&mut head)?;
            ensure!(
                head.is_empty() || (self.is_of_kind)(&String::from_utf8_lossy(&head)),
                "this file exists and is not {}, so it is not replaced: give another name",
                self.kind
            );
        }
        Ok((draft, target))
    }
}

impl fmt::Display for OutputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// The path without links, so that a link keeps pointing at the new file.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|missing| {
        let name = path.file_name().ok_or(missing)?;
        Ok(folder(path).canonicalize()?.join(name))
    })
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The name of the first element, if the text is XML.
fn root_element(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('<')?;
        if !text.starts_with(['?', '!']) {
            return text.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next();
        }
        text = text.split_once(if text.starts_with("!--") { "-->" } else { ">" })?.1;
    }
}
