//! Puts the answers of a batch back into the order of their positions.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::Answer;
use crate::Error;
use crate::solve::work::lock;

pub(super) type Receiver<'a> = dyn FnMut(Result<Answer, Error>) -> ControlFlow<()> + Send + 'a;

pub(super) struct Outbox<'a>(Mutex<Waiting<'a>>);

struct Waiting<'a> {
    /// The thread that delivers takes it out, and keeps it once it has broken off.
    receiver: Option<&'a mut Receiver<'a>>,
    next: usize,
    /// From the position `next` on.
    answers: VecDeque<Option<Result<Answer, Error>>>,
}

impl<'a> Outbox<'a> {
    pub(super) fn new(receiver: &'a mut Receiver<'a>) -> Self {
        Self(Mutex::new(Waiting { receiver: Some(receiver), next: 0, answers: VecDeque::new() }))
    }

    /// Hands over every answer that is next in turn, unless another thread is doing so.
    ///
    /// The receiver runs under no lock. If it waits in rayon's pool, its thread may take up another
    /// position and come back here.
    pub(super) fn post(&self, index: usize, answer: Result<Answer, Error>) -> ControlFlow<()> {
        let mut waiting = lock(&self.0);
        let place = index - waiting.next;
        while waiting.answers.len() <= place {
            waiting.answers.push_back(None);
        }
        waiting.answers[place] = Some(answer);
        let Some(receiver) = waiting.receiver.take() else { return ControlFlow::Continue(()) };
        while let Some(answer) = waiting.answers.front_mut().and_then(Option::take) {
            waiting.answers.pop_front();
            waiting.next += 1;
            drop(waiting);
            receiver(answer)?;
            waiting = lock(&self.0);
        }
        waiting.receiver = Some(receiver);
        ControlFlow::Continue(())
    }
}
