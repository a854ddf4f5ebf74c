//! Puts the answers of a batch back into the order of their positions.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::Answer;
use super::work::lock;
use crate::Error;

pub(super) type Receiver<'a> = dyn FnMut(Result<Answer, Error>) -> ControlFlow<()> + Send + 'a;

pub(super) struct Outbox<'a>(Mutex<Waiting<'a>>);

struct Waiting<'a> {
    /// The thread that delivers takes it out, and keeps it once it has broken off.
    receiver: Option<&'a mut Receiver<'a>>,
    next: usize,
    answers: BTreeMap<usize, Result<Answer, Error>>,
}

impl<'a> Outbox<'a> {
    pub(super) fn new(receiver: &'a mut Receiver<'a>) -> Self {
        Self(Mutex::new(Waiting { receiver: Some(receiver), next: 0, answers: BTreeMap::new() }))
    }

    /// Hands over every answer that is next in turn, unless another thread is doing so.
    ///
    /// The receiver runs under no lock. If it waits in rayon's pool, its thread may take up another
    /// position and come back here.
    pub(super) fn post(&self, index: usize, answer: Result<Answer, Error>) -> ControlFlow<()> {
        let mut waiting = lock(&self.0);
        waiting.answers.insert(index, answer);
        let Some(receiver) = waiting.receiver.take() else { return ControlFlow::Continue(()) };
        while let next = waiting.next
            && let Some(answer) = waiting.answers.remove(&next)
        {
            waiting.next += 1;
            drop(waiting);
            receiver(answer)?;
            waiting = lock(&self.0);
        }
        waiting.receiver = Some(receiver);
        ControlFlow::Continue(())
    }
}
