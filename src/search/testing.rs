//! A worker for tests of the search's parts.

use super::{Control, Limits, Search, Signals, TranspositionTable, Tunables, Worker};
use crate::board::{Board, Gomoku};
use crate::eval::Weights;
use crate::rules::Game;

/// Hands `test` one of this many workers, at the root of a search with no limits.
pub(super) fn with_worker<T>(game: &Game, threads: usize, test: impl FnOnce(&mut Worker<'_, Gomoku>) -> T) -> T {
    let search = Search {
        table: &TranspositionTable::new(0),
        weights: &Weights::built_in(game.rule()),
        tunables: &Tunables::default(),
        limits: &Limits::default(),
        control: &Control::default(),
        threads,
    };
    test(&mut Worker::new(&search, &Signals::default(), Board::new(game)))
}
