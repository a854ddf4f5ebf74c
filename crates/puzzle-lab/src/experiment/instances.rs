//! An experiment's instances, with their type erased so that the rest is compiled once.

use std::any::Any;
use std::borrow::Borrow;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use puzzle_graph::Limits;
use xxhash_rust::xxh3::xxh3_64;

use super::Experiment;
use crate::{Answer, Domain, Error, Run};

type Stream<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

pub(super) enum Instances<'a, I> {
    Listed(Vec<(u64, I)>),
    /// So many, which are numbered from 1 and made anew for each pass.
    Streamed(usize, Box<dyn Fn() -> Stream<'a, I> + 'a>),
}

/// One instance in its experiment.
pub(super) trait Subject {
    fn number(&self) -> u64;
    fn describe(&self) -> String;
    fn answer(&self) -> Option<Answer>;
    fn try_run(&self, entrant: usize, limits: &Limits) -> Result<Run, Error>;

    /// Part of the rows file's format.
    fn hash(&self) -> u64 {
        xxh3_64(self.describe().as_bytes())
    }

    /// Runs the entrant with this index. An error or a panic fails that run alone.
    fn run(&self, entrant: usize, limits: &Limits) -> Run {
        match catch_unwind(AssertUnwindSafe(|| self.try_run(entrant, limits))) {
            Ok(run) => run.unwrap_or_else(|error| Run::failed(error.to_string())),
            Err(panic) => Run::failed(format!("it panicked: {}", message(&*panic))),
        }
    }
}

fn message(panic: &(dyn Any + Send)) -> &str {
    let formatted = || panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref::<&str>().copied().or_else(formatted).unwrap_or("without a message")
}

pub(super) type Subjects<'a> = Stream<'a, Box<dyn Subject + 'a>>;

/// All the instances, whichever are selected.
pub(super) trait Source {
    fn subjects(&self) -> Subjects<'_>;
    /// Their numbers, without making them.
    fn numbers(&self) -> Stream<'_, u64>;
    /// Whether their numbers are the caller's, and so may repeat.
    fn is_listed(&self) -> bool;
}

impl<D: Domain> Source for Experiment<'_, D> {
    fn subjects(&self) -> Subjects<'_> {
        match &self.instances {
            Instances::Listed(all) => Box::new(all.iter().map(|(n, it)| subject(self, *n, it))),
            Instances::Streamed(count, make) => {
                Box::new((1..).zip(make().take(*count)).map(|(n, it)| subject(self, n, it)))
            }
        }
    }

    fn numbers(&self) -> Stream<'_, u64> {
        match &self.instances {
            Instances::Listed(all) => Box::new(all.iter().map(|(number, _)| *number)),
            Instances::Streamed(count, _) => Box::new(1..=*count as u64),
        }
    }

    fn is_listed(&self) -> bool {
        matches!(self.instances, Instances::Listed(_))
    }
}

fn subject<'s, D: Domain>(
    experiment: &'s Experiment<'_, D>,
    number: u64,
    instance: impl Borrow<D::Instance> + 's,
) -> Box<dyn Subject + 's> {
    Box::new(Numbered { experiment, number, instance })
}

struct Numbered<'s, 'a, D: Domain, I> {
    experiment: &'s Experiment<'a, D>,
    number: u64,
    instance: I,
}

impl<D: Domain, I: Borrow<D::Instance>> Subject for Numbered<'_, '_, D, I> {
    fn number(&self) -> u64 {
        self.number
    }

    fn describe(&self) -> String {
        self.experiment.domain.describe(self.instance.borrow())
    }

    fn answer(&self) -> Option<Answer> {
        let Experiment { answers, domain, .. } = self.experiment;
        answers.get(self.number).or_else(|| domain.answer(self.instance.borrow()))
    }

    fn try_run(&self, entrant: usize, limits: &Limits) -> Result<Run, Error> {
        if self.experiment.domain.is_unsolvable(self.instance.borrow()) {
            return Ok(Run::unsolvable());
        }
        self.experiment.searches[entrant](self.instance.borrow(), limits)
    }
}

/// An instance of [`Experiment::list`]. It prints as a line of its domain's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub(super) number: u64,
    pub(super) text: String,
}

impl Listed {
    /// Its number.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its [description](Domain::describe).
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.number, self.text)
    }
}
