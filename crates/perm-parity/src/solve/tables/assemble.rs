//! Gets the tables of a partition: loads those that are kept, and builds and saves the rest.

use std::sync::Arc;

use puzzle_graph::{Budget, Limits, Meter, Ranked};

use super::facts::BoardFacts;
use super::file::TableFile;
use super::layout::Layout;
use super::pages::Pages;
use super::pattern_space::PatternSpace;
use super::table::Table;
use super::threads::map_on_threads;
use super::{TableEvent, TableSettings};
use crate::Error;
use crate::solve::work::{gave_up, sort_by_number};

pub(super) fn load_or_build(
    facts: &BoardFacts,
    settings: &TableSettings,
    partition: &[u64],
    budget: &Budget,
) -> Result<Vec<Table>, Error> {
    let assembly = Assembly { facts, settings, budget };
    // The largest first, while the finished tables take the least room.
    let mut partition = partition.to_vec();
    partition.sort_unstable();
    sort_by_number(&mut partition, |pattern| pattern.count_zeros().into());
    let (mut tables, mut finished) = (Vec::new(), budget.meter());
    for patterns in partition.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
        let size = patterns[0].count_ones() as usize;
        claim(&mut finished, Layout::bytes(facts.cells(), size))?;
        let layout = Arc::new(Layout::new(&facts.adjacency, size, &mut finished)?);
        claim(&mut finished, facts.table_bytes(&layout) * patterns.len() as u64)?;
        let mut missing = Vec::new();
        for &pattern in patterns {
            match assembly.load(&layout, pattern)? {
                Some(table) => tables.push(table),
                None => missing.push(pattern),
            }
        }
        if !missing.is_empty() {
            tables.extend(assembly.build_all(layout, &missing)?);
        }
    }
    Ok(tables)
}

fn claim(meter: &mut Meter, bytes: u64) -> Result<(), Error> {
    meter.claim(bytes.try_into().unwrap_or(usize::MAX)).map_err(gave_up)
}

struct Assembly<'a> {
    facts: &'a BoardFacts,
    settings: &'a TableSettings,
    budget: &'a Budget,
}

impl Assembly<'_> {
    /// A thread is fastest with a table to itself, so tables go side by side while there are enough
    /// of them and room for their searches. All threads share each of the rest.
    fn build_all(&self, layout: Arc<Layout>, patterns: &[u64]) -> Result<Vec<Table>, Error> {
        let (limits, mut meter) = (self.budget.limits(), self.budget.meter());
        let space = PatternSpace::new(self.facts, layout, &mut meter)?;
        let threads = limits.threads();
        let has_room =
            (space.count() / 3 + (1 << 17)) * threads as u128 <= limits.memory_limit().into();
        let (apart, shared) =
            patterns.split_at(if has_room { patterns.len() / threads * threads } else { 0 });
        let alone = limits.clone().max_threads(1);
        let mut tables =
            map_on_threads(apart, &limits, |&cells| self.build(&space, cells, &alone))?;
        for &pattern in shared {
            tables.push(self.build(&space, pattern, &limits)?);
        }
        Ok(tables)
    }

    fn build(&self, space: &PatternSpace, pattern: u64, limits: &Limits) -> Result<Table, Error> {
        let (tokens, bytes) = (space.layout().size, self.facts.table_bytes(space.layout()));
        self.settings.tell(&TableEvent::Building { tokens, bytes });
        let table = space.build(self.facts, pattern, limits)?;
        if let Some(file) = self.file(pattern)
            && let Err(error) = file.save(&table.bytes)
        {
            self.settings.tell(&TableEvent::NotSaved { path: file.path, cause: error.to_string() });
        }
        Ok(table)
    }

    fn load(&self, layout: &Arc<Layout>, pattern: u64) -> Result<Option<Table>, Error> {
        let Some(file) = self.file(pattern).filter(|file| file.path.exists()) else {
            return Ok(None);
        };
        let mut bytes = Pages::zeroed(self.facts.table_bytes(layout))?;
        if let Err(fault) = file.load(&mut bytes, &self.budget.limits()) {
            self.budget.check().map_err(gave_up)?;
            self.settings.tell(&TableEvent::Rejected { path: file.path, fault });
            return Ok(None);
        }
        self.settings.tell(&TableEvent::Loaded { path: file.path });
        let entry_bits = self.facts.entry_bits();
        Ok(Some(Table { layout: Arc::clone(layout), pattern, entry_bits, bytes }))
    }

    fn file(&self, pattern: u64) -> Option<TableFile> {
        Some(TableFile::new(self.settings.directory.as_ref()?, self.facts, pattern))
    }
}
