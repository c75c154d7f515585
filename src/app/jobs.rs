//! Work that is done off the window's thread.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::files::{Error, Result};

/// One piece of work on a thread of its own. Dropping it lets the work run out unheard.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        std::thread::spawn(move || sender.send(work()).is_ok());
        Self(receiver)
    }

    /// The result, if it comes within `wait`.
    pub fn poll(&self, wait: Duration) -> Option<Result<T>> {
        match self.0.recv_timeout(wait) {
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(Error::new("a background job failed; this is a fault in Boomlab")))
            }
        }
    }
}

/// Runs long `work` on all cores, but not in the pool that a slider's re-run needs at once.
pub fn in_background<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<rayon::ThreadPool>> =
        LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// The answer to a question that keeps changing. One job runs at a time, and questions that come and go
/// meanwhile are never worked on.
pub struct Latest<Q, A> {
    asked: Option<Q>,
    running: Option<Job<A>>,
    answer: Option<Arc<A>>,
    failure: Option<Error>,
}

impl<Q, A> Default for Latest<Q, A> {
    fn default() -> Self {
        Self { asked: None, running: None, answer: None, failure: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Latest<Q, A> {
    /// Has `work` answer `question` unless it has already, and waits up to `wait` for a job that starts now.
    pub fn ask(&mut self, question: Q, wait: Duration, work: impl FnOnce(Q) -> A + Send + 'static) {
        if self.would_start(&question) {
            self.asked = Some(question.clone());
            self.running = Some(Job::start(move || work(question)));
            self.receive(wait);
        }
    }

    /// Whether asking `question` now would start a job.
    pub fn would_start(&mut self, question: &Q) -> bool {
        self.receive(Duration::ZERO);
        self.running.is_none() && self.asked.as_ref() != Some(question)
    }

    /// Takes in an answer that is back. A job that failed is reported once.
    pub fn collect(&mut self) -> Result<()> {
        self.receive(Duration::ZERO);
        self.failure.take().map_or(Ok(()), Err)
    }

    fn receive(&mut self, wait: Duration) {
        if let Some(result) = self.running.as_ref().and_then(|job| job.poll(wait)) {
            self.running = None;
            match result {
                Ok(answer) => self.answer = Some(Arc::new(answer)),
                Err(error) => self.failure = Some(error),
            }
        }
    }

    /// The newest answer, which may be to an earlier question.
    pub fn answer(&self) -> Option<&Arc<A>> {
        self.answer.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}
