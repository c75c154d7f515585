//! How far a long job has got, and the way to stop it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Shared between a job's threads and whoever watches it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn expect(&self, total: usize) {
        self.total.store(total, Relaxed);
    }

    /// Counts one piece of work, and says whether to go on.
    pub fn tick(&self) -> bool {
        self.done.fetch_add(1, Relaxed);
        !self.is_cancelled()
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
