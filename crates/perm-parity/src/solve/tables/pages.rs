//! Zeroed memory for tables. Look-ups are random, so it lies in huge pages where Linux grants them.

use std::ops::{Deref, DerefMut};

use puzzle_graph::Reason;

use crate::Error;
use crate::solve::work::gave_up;

#[cfg(target_os = "linux")]
type Memory = memmap2::MmapMut;
#[cfg(not(target_os = "linux"))]
type Memory = Vec<u8>;

#[derive(Debug)]
pub(super) struct Pages(Memory);

impl Pages {
    pub(super) fn zeroed(bytes: u64) -> Result<Self, Error> {
        let memory = usize::try_from(bytes).ok().and_then(allocate);
        memory.map(Self).ok_or_else(|| gave_up(Reason::MaxMemory))
    }
}

#[cfg(target_os = "linux")]
fn allocate(bytes: usize) -> Option<Memory> {
    let memory = Memory::map_anon(bytes).ok()?;
    let _ = memory.advise(memmap2::Advice::HugePage);
    Some(memory)
}

#[cfg(not(target_os = "linux"))]
fn allocate(bytes: usize) -> Option<Memory> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(bytes).ok()?;
    memory.resize(bytes, 0);
    Some(memory)
}

impl Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
