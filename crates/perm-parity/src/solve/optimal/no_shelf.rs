//! The shelf of a build without tables, which is always empty.

#![allow(clippy::unused_self, clippy::unnecessary_wraps, reason = "it stands for the full shelf")]

use std::sync::Arc;

use puzzle_graph::Limits;

use super::policy::{GrowthPolicy, Upgrade};
use crate::{Error, Puzzle};

#[derive(Clone, Debug)]
pub(super) enum Tables {}

impl Tables {
    pub(super) fn bytes(&self) -> u64 {
        match *self {}
    }

    pub(super) fn rank(&self) -> usize {
        match *self {}
    }
}

#[derive(Debug)]
pub(crate) struct Shelf;

impl Shelf {
    pub(super) fn new(_: &Arc<Puzzle>) -> Self {
        Self
    }

    pub(super) fn for_puzzle(&self, _: &Arc<Puzzle>) -> Self {
        Self
    }

    pub(super) fn is_tuned(&self) -> bool {
        false
    }

    pub(super) fn has_partition(&self) -> bool {
        false
    }

    pub(super) fn needs_planning(&self) -> bool {
        false
    }

    pub(super) fn admit(&self) -> Result<(), Error> {
        Ok(())
    }

    pub(super) fn fixed(&self, _: &Limits) -> Result<Option<Tables>, Error> {
        Ok(None)
    }

    pub(super) fn cached(&self) -> Vec<Tables> {
        Vec::new()
    }

    pub(super) fn upgrades(&self, _: &GrowthPolicy) -> Vec<Upgrade> {
        Vec::new()
    }

    pub(super) fn build(&self, _: usize, _: &Limits) -> Result<Tables, Error> {
        unreachable!("no upgrade is offered")
    }
}
