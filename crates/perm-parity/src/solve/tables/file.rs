//! Tables on disk. The parent module describes the format.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use puzzle_graph::Limits;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::event::TableFault;
use super::facts::BoardFacts;

const MAGIC: &[u8; 8] = b"PERMPDB\n";
const VERSION: u32 = 1;

/// Blocks are hashed apart, so that threads can check each while it is still in their cache.
const BLOCK: usize = 1 << 18;
/// A thread reads this much at a time, so that no two fault in the same huge page.
const STRIPE: usize = 1 << 22;

/// A table is written as `NAME.RANDOM.part`, and then renamed.
const PARTIAL_SUFFIX: &str = ".part";
const RANDOM_LETTERS: usize = 6;
/// No running save leaves its partial file untouched for so long.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

pub(super) struct TableFile {
    pub(super) path: PathBuf,
    /// All of the header but the checksum.
    identity: Vec<u8>,
}

impl TableFile {
    pub(super) fn new(directory: &Path, facts: &BoardFacts, pattern: u64) -> Self {
        let identity = [board_identity(facts), pattern.to_le_bytes().into()].concat();
        Self { path: directory.join(format!("{}{pattern:x}.pdb", name_prefix(facts))), identity }
    }

    /// The patterns that have a file for this board and goal, going by their names.
    pub(super) fn patterns_in(directory: &Path, facts: &BoardFacts) -> Vec<u64> {
        let prefix = name_prefix(facts);
        let pattern = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            u64::from_str_radix(name.strip_prefix(&prefix)?.strip_suffix(".pdb")?, 16).ok()
        };
        let mut patterns: Vec<_> =
            fs::read_dir(directory).into_iter().flatten().flatten().filter_map(pattern).collect();
        patterns.sort_unstable();
        patterns
    }

    /// Fills `entries` from the file, and checks them. It stops early if `limits` are reached, so
    /// the caller checks those before it believes a fault.
    pub(super) fn load(&self, entries: &mut [u8], limits: &Limits) -> Result<(), TableFault> {
        let expected = self.read_header(entries.len())?;
        let stripes = Mutex::new(entries.chunks_mut(STRIPE).enumerate());
        let next_stripe = || limits.check(Duration::ZERO).ok().and(stripes.lock().ok()?.next());
        let sums = limits.on_threads(|| {
            // If another process replaces the file meanwhile, the checksum still decides.
            let (mut file, mut sum) = (File::open(&self.path)?, 0_u64);
            while let Some((nth, stripe)) = next_stripe() {
                file.seek(SeekFrom::Start((self.identity.len() + 8 + nth * STRIPE) as u64))?;
                for (number, block) in (nth * STRIPE / BLOCK..).zip(stripe.chunks_mut(BLOCK)) {
                    file.read_exact(block)?;
                    sum = sum.wrapping_add(self.block_hash(number, block));
                }
            }
            Ok(sum)
        });
        let sum = sums
            .into_iter()
            .try_fold(0_u64, |all, sum: io::Result<u64>| sum.map(|sum| all.wrapping_add(sum)));
        if sum.map_err(|error| unreadable(&error))? == expected {
            Ok(())
        } else {
            Err(TableFault::Damaged)
        }
    }

    /// Gives the stored checksum.
    fn read_header(&self, entry_bytes: usize) -> Result<u64, TableFault> {
        let (mut header, header_len) = (Vec::new(), self.identity.len() + 8);
        let file_len = (|| {
            let file = File::open(&self.path)?;
            (&file).take(header_len as u64).read_to_end(&mut header)?;
            Ok(file.metadata()?.len())
        })()
        .map_err(|error| unreadable(&error))?;
        let version = header
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::first_chunk)
            .map(|&bytes| u32::from_le_bytes(bytes));
        match (version, header.last_chunk()) {
            (Some(other), _) if other != VERSION => Err(TableFault::Version(other)),
            _ if header.iter().zip(&self.identity).any(|(a, b)| a != b) => Err(TableFault::Foreign),
            (_, Some(&sum)) if file_len == (header_len + entry_bytes) as u64 => {
                Ok(u64::from_le_bytes(sum))
            }
            _ => Err(TableFault::Length),
        }
    }

    /// Writes beside the file and renames, so that a reader sees either none of it or all.
    pub(super) fn save(&self, entries: &[u8]) -> io::Result<()> {
        let directory = self.path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(directory)?;
        let hashes =
            entries.chunks(BLOCK).enumerate().map(|(number, block)| self.block_hash(number, block));
        let sum = hashes.fold(0, u64::wrapping_add);
        // Made as any other file is, so that those who share the directory may read it.
        let prefix = format!("{}.", self.path.file_name().unwrap_or_default().display());
        let mut file = tempfile::Builder::new()
            .prefix(&prefix)
            .rand_bytes(RANDOM_LETTERS)
            .suffix(PARTIAL_SUFFIX)
            .make_in(directory, |path| File::create_new(path))?;
        [&self.identity[..], &sum.to_le_bytes(), entries]
            .iter()
            .try_for_each(|part| file.write_all(part))?;
        // Another process may have saved the same table first. It then clears this copy away or, on
        // Windows, has the table open, which forbids the rename.
        if let Err(lost) = file.persist(&self.path)
            && self.read_header(entries.len()) != Ok(sum)
        {
            return Err(lost.error);
        }
        remove_partial_files(directory, &prefix);
        Ok(())
    }

    fn block_hash(&self, number: usize, block: &[u8]) -> u64 {
        xxh3_64_with_seed(block, xxh3_64(&self.identity).wrapping_add(number as u64))
    }
}

/// Clears away what interrupted saves left: of the table with this prefix, and long ago of others.
fn remove_partial_files(directory: &Path, prefix: &str) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        let name = entry.file_name().into_string().unwrap_or_default();
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_partial_name(&name)
            && (name.starts_with(prefix) || age().is_some_and(|age| age > ABANDONED_AFTER))
            && begins_as_table(&entry.path())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether a save could have chosen this name.
fn is_partial_name(name: &str) -> bool {
    let parts = || {
        let (board, rest) = name.strip_suffix(PARTIAL_SUFFIX)?.split_once('-')?;
        let (pattern, random) = rest.split_once(".pdb.")?;
        let [board, pattern] = [board, pattern].map(|hex| u64::from_str_radix(hex, 16).ok());
        let is_random =
            random.len() == RANDOM_LETTERS && random.bytes().all(|b| b.is_ascii_alphanumeric());
        Some(is_random && name.starts_with(&format!("{:016x}-{:x}.", board?, pattern?)))
    };
    parts() == Some(true)
}

/// Whether the file is a table, as far as it goes.
fn begins_as_table(path: &Path) -> bool {
    let mut head = Vec::new();
    let mut read = || File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut head);
    path.is_file() && read().is_ok() && MAGIC.starts_with(&head)
}

fn board_identity(facts: &BoardFacts) -> Vec<u8> {
    let small =
        [facts.cells() as u8, facts.blank as u8, facts.entry_bits() as u8, facts.is_loose().into()];
    let ends = facts.ends.iter().filter(|_| facts.is_loose());
    let edges = facts.adjacency.0.iter().chain(ends).flat_map(|cells| cells.to_le_bytes());
    [&MAGIC[..], &VERSION.to_le_bytes(), &small].concat().into_iter().chain(edges).collect()
}

fn name_prefix(facts: &BoardFacts) -> String {
    format!("{:016x}-", xxh3_64(&board_identity(facts)))
}

fn unreadable(error: &io::Error) -> TableFault {
    TableFault::Unreadable(error.to_string())
}
