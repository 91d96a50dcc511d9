//! Forced wins by fours (VCF) and by threes and fours (VCT), under every rule, and proofs of them.

mod budget;
mod defences;
mod line;
mod ordering;
mod proof;
mod query;
mod search;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod vcf;
mod vct;

use std::fmt;
use std::marker::PhantomData;
use std::time::Instant;

pub(crate) use budget::Budget;
pub use proof::{Proof, ProofError};
pub use query::{Attack, Defences, Query, Solution, Status, UnknownAttack};
use search::{Child, Search};
use table::{Finding, Table};

use crate::board::{Board, Mechanics, with_mechanics};
use crate::rules::Game;
use crate::types::{Colour, Point};

/// A win that has been found is spelt out even after a stop request, unless that takes more nodes than this.
const LINE_GRACE_NODES: u64 = 100_000;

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
    children: Vec<Child>,
}

/// What [`Solver::find_win`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The side to move wins by `first` within `plies`, the winning move included.
    Win { first: Point, plies: usize },
    /// A larger budget would find nothing either.
    NoWin,
    /// The budget ran out.
    Unknown,
}

impl Solver {
    /// The memory that a new solver may come to use.
    pub const DEFAULT_MEMORY: usize = 256 << 20;

    /// A solver that may use [`Solver::DEFAULT_MEMORY`].
    pub fn new() -> Self {
        Self::with_memory(Self::DEFAULT_MEMORY)
    }

    /// A solver whose table grows as needed, up to `bytes`. A full table forgets its cheapest findings.
    pub fn with_memory(bytes: usize) -> Self {
        Self { table: Table::new(bytes), children: Vec::new() }
    }

    /// Looks for a forced win for the side to move. A finished game has none.
    ///
    /// `should_stop` is asked every few hundred positions. Earlier calls have no effect on the answer.
    pub fn solve(&mut self, game: &Game, query: &Query, should_stop: impl Fn() -> bool) -> Solution {
        self.clear();
        if game.outcome().is_some() {
            return Solution { status: Status::None, line: Vec::new(), is_shortest: false, nodes: 0 };
        }
        let should_stop = stop_at_limit(query, should_stop);
        with_mechanics!(game.rule(), M => self.solve_board(&mut Board::<M>::new(game), query, &should_stop))
    }

    /// Looks for a forced win for the side to move, and leaves the board as it was.
    ///
    /// What earlier calls found, on any board, is kept: a second try with a new budget goes on from the first.
    /// A win is always real. To save time, a VCT leaves out the odd moves that are threes only through a foul or a
    /// capture elsewhere.
    pub(crate) fn find_win<M: Mechanics>(
        &mut self,
        board: &mut Board<M>,
        attack: Attack,
        budget: &mut Budget,
    ) -> Verdict {
        match self.search(board.to_move(), budget).find(board, attack) {
            Finding::Won { best, plies } => Verdict::Win { first: best, plies: plies.into() },
            Finding::Failed { .. } => Verdict::NoWin,
            Finding::Open { .. } => Verdict::Unknown,
        }
    }

    /// Forgets what earlier calls found. It takes about a microsecond.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
    }

    fn search<'a, 'stop, M>(&'a mut self, attacker: Colour, budget: &'a mut Budget<'stop>) -> Search<'a, 'stop, M> {
        let Self { table, children } = self;
        Search { table, children, budget, attacker, tries_odd_threes: false, mechanics: PhantomData }
    }

    fn solve_board<M: Mechanics>(
        &mut self,
        board: &mut Board<M>,
        query: &Query,
        should_stop: &dyn Fn() -> bool,
    ) -> Solution {
        let (attacker, attack) = (board.to_move(), query.attack);
        let mut budget = Budget::new(query.nodes.unwrap_or(u64::MAX), should_stop);
        let mut solution = Solution { status: Status::Unknown, line: Vec::new(), is_shortest: false, nodes: 0 };
        let mut finding = self.search(attacker, &mut budget).settle(board, attack);
        while let Finding::Won { plies, .. } = finding {
            let mut grace = Budget::with_grace(LINE_GRACE_NODES, should_stop);
            let Some(line) = self.search(attacker, &mut grace).line(board, attack, plies) else { break };
            (solution.status, solution.line) = (Status::Win, line);
            if !(query.shortest && attack == Attack::Vcf) {
                break;
            }
            finding = self.search(attacker, &mut budget).vcf_within(board, plies - 1);
        }
        if matches!(finding, Finding::Failed { .. }) {
            solution.is_shortest = solution.status == Status::Win;
            solution.status = if solution.is_shortest { Status::Win } else { Status::None };
        }
        Solution { nodes: budget.nodes(), ..solution }
    }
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
