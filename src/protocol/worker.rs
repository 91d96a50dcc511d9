//! The thread that a search runs on.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::{io, thread};

use super::inbox::Doorbell;
use crate::engine::Engine;
use crate::search::{Progress, Report};
use crate::types::Point;

/// Room for the deepest line of forcing moves. Only the pages that are used count as memory.
const STACK_BYTES: usize = 32 << 20;

/// [`Progress`] that can be sent to another thread.
pub(super) enum News {
    Iteration(Report),
    Searching(Point),
    Searched(Point),
    Refuted(Point),
}

impl From<Progress<'_>> for News {
    fn from(progress: Progress<'_>) -> Self {
        match progress {
            Progress::Iteration(report) => Self::Iteration(report.clone()),
            Progress::Searching(point) => Self::Searching(point),
            Progress::Searched(point) => Self::Searched(point),
            Progress::Refuted(point) => Self::Refuted(point),
        }
    }
}

/// What a worker sends to the session.
pub(super) enum Update<T> {
    News(News),
    /// The result, and the engine back.
    Finished(T, Box<Engine>),
    Panicked,
}

/// A worker's line to the session.
pub(super) struct Outbox<T> {
    updates: Sender<Update<T>>,
    doorbell: Doorbell,
}

impl<T> Outbox<T> {
    pub fn tell(&self, news: News) {
        self.send(Update::News(news));
    }

    fn send(&self, update: Update<T>) {
        // A worker that has been given up has nobody to tell.
        if self.updates.send(update).is_ok() {
            self.doorbell.ring();
        }
    }
}

/// Work under way on a thread of its own.
pub(super) struct Worker<T> {
    pub updates: Receiver<Update<T>>,
    pub thread: JoinHandle<()>,
}

/// Lends the engine to some work on a new thread. If the work panics, the engine is not seen again.
pub(super) fn spawn<T: Send + 'static>(
    mut engine: Box<Engine>,
    doorbell: Doorbell,
    work: impl FnOnce(&mut Engine, &Outbox<T>) -> T + Send + 'static,
) -> io::Result<Worker<T>> {
    let (sender, updates) = mpsc::channel();
    let outbox = Outbox { updates: sender, doorbell };
    let run = move || match panic::catch_unwind(AssertUnwindSafe(|| work(&mut engine, &outbox))) {
        Ok(result) => outbox.send(Update::Finished(result, engine)),
        Err(_) => outbox.send(Update::Panicked),
    };
    let thread = thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES).spawn(run)?;
    Ok(Worker { updates, thread })
}
