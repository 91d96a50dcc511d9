//! The engine: what outlives a search, and the run-time dispatch on the rule.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::board::{Board, with_mechanics};
use crate::eval::{Estimate, Evaluator, Weights, WeightsError};
use crate::rules::{Game, Rule};
use crate::search::{Control, Limits, Progress, Report, Search, TranspositionTable, Tunables};
use crate::types::Point;

mod background;
pub(crate) mod bench;
#[cfg_attr(not(feature = "book"), allow(dead_code))]
mod memory;
#[cfg(test)]
mod tests;

pub use background::{Background, SearchPanicked, Update};
pub(crate) use memory::Memory;

/// What the process needs beside the table: the program, buffers, and every rule's pattern tables and weights.
/// They take about 24 MiB, and the rest is a margin.
const FIXED_BYTES: usize = 28 << 20;
const BYTES_PER_THREAD: usize = 2 << 20;

/// A player of every rule. It keeps its transposition table from one search to the next.
///
/// ```
/// use filotto::{Control, Engine, Game, Limits, Rule, Size, parse_moves};
///
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 h9 i8 i9 j8 a1")?)?;
/// let report = Engine::new().search(&game, &Limits::nodes(10_000), &Control::default(), |_| {})?;
/// assert_eq!(report.score().to_string(), "+M3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    threads: usize,
    table_bytes: usize,
    /// Allocated by the first search that needs it.
    table: Option<TranspositionTable>,
    /// Weights that replace the built-in ones for their rule.
    loaded: Vec<Arc<Weights>>,
    pub(crate) tunables: Tunables,
    /// Where searches are looked up and kept, such as a book.
    pub(crate) memory: Option<Arc<dyn Memory>>,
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
        let (table_bytes, tunables) = (Self::DEFAULT_TABLE_BYTES, Tunables::default());
        Self { threads: 1, table_bytes, table: None, loaded: Vec::new(), tunables, memory: None }
    }

    /// Sets the number of search threads, within 1 and [`Engine::MAX_THREADS`].
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Self::MAX_THREADS);
    }

    /// Sets the size of the transposition table. The same size again keeps its contents.
    pub fn set_table_bytes(&mut self, bytes: usize) {
        if bytes != self.table_bytes {
            self.table_bytes = bytes;
            self.clear();
        }
    }

    /// The largest table with which the whole process stays within `max_memory` bytes.
    pub(crate) fn table_bytes_within(max_memory: usize, threads: usize) -> usize {
        max_memory.saturating_sub(FIXED_BYTES + threads.min(Self::MAX_THREADS) * BYTES_PER_THREAD)
    }

    /// Forgets everything learnt from earlier searches.
    pub fn clear(&mut self) {
        self.table = None;
    }

    /// Uses the weights in a file for the rule that they were trained for.
    ///
    /// ```
    /// let mut engine = filotto::Engine::new();
    /// engine.load_weights("weights/renju.bin".as_ref())?;
    /// assert!(engine.load_weights("README.md".as_ref()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file is unreadable, damaged or not weights. The weights in use are then unchanged.
    pub fn load_weights(&mut self, path: &Path) -> Result<(), WeightsError> {
        self.use_weights(Arc::new(Weights::load(path)?));
        Ok(())
    }

    pub(crate) fn use_weights(&mut self, weights: Arc<Weights>) {
        self.loaded.retain(|old| !old.suit(weights.rule));
        self.loaded.push(weights);
        self.clear();
    }

    fn weights(&self, rule: Rule) -> Arc<Weights> {
        self.loaded.iter().find(|weights| weights.suit(rule)).cloned().unwrap_or_else(|| Weights::built_in(rule))
    }

    /// Finds the best move. It is a foul only if every move is.
    ///
    /// # Errors
    /// If the game is over.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Report, GameOver> {
        if let Some(report) = self.recall(game, limits, control) {
            progress(Progress::Iteration(&report));
            return Ok(report);
        }
        self.search_afresh(game, limits, control, progress).inspect(|report| self.keep(game, limits, report))
    }

    /// As [`Engine::search`], with no regard to the engine's memory.
    pub(crate) fn search_afresh(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Report, GameOver> {
        if game.outcome().is_some() {
            return Err(GameOver);
        }
        let weights = self.weights(game.rule());
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(self.table_bytes));
        table.begin_search();
        let search =
            Search { table, weights: &weights, tunables: &self.tunables, limits, control, threads: self.threads };
        Ok(with_mechanics!(game.rule(), M => search.run(&Board::<M>::new(game), &mut progress)))
    }

    /// The evaluation after each of these legal moves, without a search. It has none where a side can win at once.
    pub(crate) fn estimates(&self, game: &Game, moves: &[Point]) -> Vec<Option<Estimate>> {
        let weights = self.weights(game.rule());
        with_mechanics!(game.rule(), M => {
            let mut board = Board::<M>::new(game);
            let mut evaluator = Evaluator::new(&weights, &board);
            let estimate = |&point: &Point| {
                if board.wins_at(board.to_move(), point) {
                    return None;
                }
                board.make(point);
                let estimate = (!board.has_any_winning_point()).then(|| evaluator.estimate(&board));
                board.undo();
                estimate
            };
            moves.iter().map(estimate).collect()
        })
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("threads", &self.threads)
            .field("table_bytes", &self.table_bytes)
            .finish_non_exhaustive()
    }
}
