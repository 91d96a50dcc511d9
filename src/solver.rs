//! Forced wins of every kind, under every rule, and proofs of them.

mod budget;
mod line;
mod moves;
mod proof;
mod prover;
mod query;
mod replay;
mod strategy;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod vcf;
mod wins;
mod zone;

use std::fmt;

use budget::Budget;
pub use proof::{Proof, ProofError};
pub use query::{Attack, Defences, FirstMoves, Query, Solution, Status, UnknownAttack};
use strategy::{Step, Strategy};
use table::Table;
use vcf::Search;

use crate::board::with_mechanics;
use crate::host::Instant;
use crate::rules::Game;
use crate::types::Point;

/// Finds forced wins. It holds a table, so keep one for many positions.
///
/// ```
/// use filotto::{Attack, Game, Query, Rule, Size, Solver, Status, parse_moves};
///
/// let moves = parse_moves("h8 a1 i8 a15 j9 o1 j10 o15")?;
/// let mut game = Game::from_moves(Rule::Freestyle, Size::square(15)?, moves)?;
/// let mut solver = Solver::new();
/// assert_eq!(solver.solve(&game, &Query::new(Attack::Vcf), || false).status, Status::None);
///
/// let solution = solver.solve(&game, &Query::new(Attack::Vct), || false);
/// assert_eq!(solution.status, Status::Win);
/// for played in solution.line {
///     game.play(played)?;
/// }
/// assert!(game.winning_row().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    table: Table,
    moves: Vec<Point>,
    /// The memory for all but the table.
    prover_bytes: usize,
    /// The last win that was found, for its proof and its side lines.
    strategy: Strategy,
    first: Option<Step>,
    branches: Vec<line::Branch>,
}

impl Solver {
    /// The memory that a new solver may come to use.
    pub const DEFAULT_MEMORY: usize = 256 << 20;

    /// A solver that may use [`Solver::DEFAULT_MEMORY`].
    pub fn new() -> Self {
        Self::with_memory(Self::DEFAULT_MEMORY)
    }

    /// A solver that takes memory as it needs it, up to `bytes`. When that is full, it forgets its cheapest findings.
    pub fn with_memory(bytes: usize) -> Self {
        let table = Table::new(bytes / 4);
        Self {
            table,
            moves: Vec::new(),
            prover_bytes: bytes / 4 * 3,
            strategy: Strategy::new(),
            first: None,
            branches: Vec::new(),
        }
    }

    /// Looks for a forced win for the side to move. A finished game has none.
    ///
    /// `should_stop` is asked every few hundred positions. Earlier calls have no effect on the answer.
    pub fn solve(&mut self, game: &Game, query: &Query, should_stop: impl Fn() -> bool) -> Solution {
        self.clear();
        if game.outcome().is_some() {
            return Solution { status: Status::None, ruled_out: Some(Attack::Any), ..Solution::UNKNOWN };
        }
        let should_stop = stop_at_limit(query, should_stop);
        with_mechanics!(game.rule(), M => self.solve_game::<M>(game, query, &should_stop))
    }

    fn clear(&mut self) {
        self.table.clear();
        self.branches.clear();
        (self.strategy, self.first) = (Strategy::new(), None);
    }

    fn search<'a, 'stop>(&'a mut self, budget: &'a mut Budget<'stop>) -> Search<'a, 'stop> {
        Search { table: &mut self.table, moves: &mut self.moves, budget }
    }
}

/// What a map of this many entries takes. When it is about to grow, that is its old table and its new one.
///
/// A map's own capacity would depend on its random seed, and a search must repeat exactly.
const fn map_bytes<K, V>(entries: usize) -> usize {
    let slots = (entries * 8 / 7).next_power_of_two();
    (if 4 * entries > 3 * slots { 3 * slots } else { slots }) * (size_of::<(K, V)>() + 1)
}

/// Adds the query's time limit, counted from now, to a stop request.
fn stop_at_limit<F: Fn() -> bool>(query: &Query, should_stop: F) -> impl Fn() -> bool + use<F> {
    let deadline = query.time.and_then(|time| Instant::now().checked_add(time));
    move || should_stop() || deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
