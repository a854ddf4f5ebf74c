//! Threads that make runs. Each has its own copy of the experiment, so only figures cross.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;

use puzzle_graph::{Cancel, Limits};

use super::instances::Source;
use crate::{Error, Run};

/// Makes a copy of the experiment, and hands it to its argument.
pub(super) type Copier<'a> = &'a (dyn Fn(&mut dyn FnMut(&dyn Source)) + Sync);

/// A run to be made.
#[derive(Clone, Copy)]
pub(super) struct Task {
    /// The instance's place among those that are selected.
    pub(super) position: usize,
    pub(super) instance: u64,
    pub(super) entrant: usize,
    /// From 1.
    pub(super) repeat: u64,
}

type Done = thread::Result<(Task, Run)>;

pub(super) struct Pool {
    pub(super) jobs: usize,
    busy: usize,
    tasks: Sender<Task>,
    done: Receiver<Done>,
    cancel: Cancel,
}

impl Pool {
    /// That of a main thread, so that a strategy that works alone works in a job.
    const STACK_BYTES: usize = 8 << 20;

    /// Gives `work` a pool, and stops whatever is still running when it returns.
    pub(super) fn scope<T>(
        jobs: usize,
        copier: Copier<'_>,
        limits: &Limits,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let ((tasks, waiting), (finished, done)) = (channel(), channel());
        let (waiting, cancel) = (&Mutex::new(waiting), Cancel::new());
        let limits = &limits.clone().cancel_on(cancel.clone());
        thread::scope(|scope| {
            let mut pool = Self { jobs, busy: 0, tasks, done, cancel };
            for finished in std::iter::repeat_n(finished, jobs) {
                let job = move || {
                    let serve = || copier(&mut |source| serve(source, waiting, limits, &finished));
                    if let Err(panic) = catch_unwind(AssertUnwindSafe(serve)) {
                        drop(finished.send(Err(panic)));
                    }
                };
                thread::Builder::new().stack_size(Self::STACK_BYTES).spawn_scoped(scope, job)?;
            }
            work(&mut pool)
        })
    }

    pub(super) fn is_full(&self) -> bool {
        self.busy == self.jobs
    }

    /// Tasks must come in the order of their instances.
    pub(super) fn submit(&mut self, task: Task) {
        self.busy += usize::from(self.tasks.send(task).is_ok());
    }

    /// The next run to end, if any is being made.
    pub(super) fn wait(&mut self) -> Result<Option<(Task, Run)>, Error> {
        let Some(busy) = self.busy.checked_sub(1) else { return Ok(None) };
        self.busy = busy;
        let done = self.done.recv().map_err(io::Error::other)?;
        Ok(Some(done.unwrap_or_else(|panic| resume_unwind(panic))))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn serve(source: &dyn Source, tasks: &Mutex<Receiver<Task>>, limits: &Limits, done: &Sender<Done>) {
    let mut subjects = source.subjects().peekable();
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).recv();
    while let Ok(task) = next() {
        while subjects.next_if(|subject| subject.number() != task.instance).is_some() {}
        let run = subjects.peek().map_or_else(
            || Run::failed("this job's copy of the experiment lacks the instance".into()),
            |subject| subject.run(task.entrant, limits),
        );
        drop(done.send(Ok((task, run))));
    }
}
