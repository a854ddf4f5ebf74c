//! `puzzle gray`.

use crate::output::{Output, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &Args, _: &mut Output) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}
