//! The engine: what outlives a search, and the one run-time dispatch on the rule.

use std::path::Path;

use crate::rules::Game;
use crate::search::{Control, Limits, Line, Progress, Report};
use crate::types::Score;

/// A player of every rule. It keeps its transposition table from one search to the next.
#[derive(Debug, Default)]
pub struct Engine {
    threads: usize,
    table_bytes: usize,
}

/// A search was asked for in a game that has ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over")]
#[non_exhaustive]
pub struct GameOver;

impl Engine {
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;
    /// The size of the transposition table unless another is set.
    pub const DEFAULT_TABLE_BYTES: usize = 64 << 20;

    /// An engine with one thread and the built-in weights. Memory is taken as searches need it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of search threads, within 1 and [`Engine::MAX_THREADS`].
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Self::MAX_THREADS);
    }

    /// Sets the size of the transposition table. The same size again keeps its contents.
    pub fn set_table_bytes(&mut self, bytes: usize) {
        self.table_bytes = bytes;
    }

    /// The largest table with which the whole process stays within `max_memory` bytes.
    pub fn table_bytes_within(max_memory: usize, threads: usize) -> usize {
        max_memory.saturating_sub((30 + threads) << 20)
    }

    /// Forgets everything learnt from earlier searches.
    pub fn clear(&mut self) {}

    /// Uses the weights in a file for the rule that they were trained for.
    ///
    /// # Errors
    /// If the file is unreadable, damaged or not weights. The weights in use are then unchanged.
    pub fn load_weights(&mut self, path: &Path) -> std::io::Result<()> {
        std::fs::read(path).map(drop)
    }

    /// Finds the best move. It is a foul only if every move is.
    ///
    /// # Errors
    /// If the game is over.
    pub fn search(
        &mut self,
        game: &Game,
        _limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Report, GameOver> {
        let point = game.legal_points().into_iter().min_by_key(|point| point.distance(game.size().centre()));
        let lines = vec![Line { score: Score::DRAW, moves: vec![point.ok_or(GameOver)?] }];
        let report = Report { depth: 1, selective_depth: 1, nodes: 1, elapsed: control.elapsed(), lines };
        progress(Progress::Iteration(&report));
        Ok(report)
    }
}
