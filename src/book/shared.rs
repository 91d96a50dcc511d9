//! A book that engines consult, on any thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Book;
use super::error::{BookError, Result};
use super::searches::{self, Demand};
use crate::engine::Memory;
use crate::rules::Game;
use crate::search::{Limits, Report};

/// A book that several threads use in turn. A search never fails for its sake, so its first failure is kept for later.
#[derive(Clone, Debug)]
pub(crate) struct SharedBook {
    book: Arc<Mutex<Book>>,
    failure: Arc<Mutex<Option<BookError>>>,
}

/// What an engine does with a book.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    /// Whether the best move of a grown position is played, however long the engine could think.
    pub plays_grown: bool,
    /// Whether each search is stored as soon as it ends.
    pub stores: bool,
}

impl Usage {
    pub const STUDY: Self = Self { plays_grown: false, stores: true };
    pub const PLAY: Self = Self { plays_grown: true, stores: true };
}

impl SharedBook {
    pub fn new(book: Book) -> Self {
        Self { book: Arc::new(Mutex::new(book)), failure: Arc::default() }
    }

    /// A change that a panic cut short has been rolled back, so the book is still good.
    pub fn lock(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn memory(&self, usage: Usage) -> Arc<dyn Memory> {
        Arc::new((self.clone(), usage))
    }

    /// Stores a search, unless it came from the book.
    pub fn store(&self, game: &Game, limits: &Limits, report: &Report, threads: usize) -> Result<()> {
        if report.is_recalled() || !searches::is_fair(limits, report) {
            return Ok(());
        }
        self.lock().change(game, |edit| edit.add_search(game, limits, report, threads))
    }

    /// The first failure of an engine's look-ups and stores since the last call.
    pub fn take_failure(&self) -> Result<()> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    fn noting_failure<T: Default>(&self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            T::default()
        })
    }
}

impl Memory for (SharedBook, Usage) {
    fn recall(&self, game: &Game, limits: &Limits, time: Option<Duration>) -> Option<Report> {
        let (shared, usage) = self;
        let demand = Demand { time, takes_grown: usage.plays_grown };
        shared.noting_failure(shared.lock().read(|connection| searches::recall(connection, game, limits, demand)))
    }

    fn keep(&self, game: &Game, limits: &Limits, report: &Report, threads: usize) {
        let (shared, usage) = self;
        if usage.stores {
            shared.noting_failure(shared.store(game, limits, report, threads));
        }
    }
}
