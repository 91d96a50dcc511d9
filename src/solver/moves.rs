//! Verdicts on every move of a position: those that win, and those that stop a win.

use super::prover::{Fours, Goal, Outcome, Prover};
use super::threats::after;
use super::{Budget, Defences, FirstMoves, Query, Solver, Status, stop_at_limit};
use crate::board::{Board, Mechanics, with_mechanics};
use crate::eval::Weights;
use crate::rules::Game;
use crate::types::{Colour, Move, Point};

/// Each move gets this many nodes at first, and the undecided ones ever more, so that a hard one holds up no other.
const FIRST_SHARE: u64 = 250;
const SHARE_GROWTH: u64 = 3;

/// What the attacker has after each legal move.
#[derive(Default)]
struct Verdicts {
    won: Vec<Point>,
    failed: Vec<Point>,
    unknown: Vec<Point>,
    nodes: u64,
}

/// The moves to judge.
struct Ballot<'a> {
    game: &'a Game,
    attacker: Colour,
    /// A move that is known to win, or else a pass.
    known: Move,
    /// When this many moves are good for the side to move, the others are left undecided.
    enough: usize,
}

impl Solver {
    /// Finds what the opponent threatens, and the moves of the side to move that stop every win of that kind.
    ///
    /// The query's limits are for the whole call.
    pub fn defences(&mut self, game: &Game, query: &Query, should_stop: impl Fn() -> bool) -> Defences {
        self.defences_up_to(usize::MAX, game, query, should_stop)
    }

    pub(crate) fn defences_up_to(
        &mut self,
        enough: usize,
        game: &Game,
        query: &Query,
        should_stop: impl Fn() -> bool,
    ) -> Defences {
        let should_stop = stop_at_limit(query, should_stop);
        let threat = self.solve(&game.with_turn_passed(), query, &should_stop);
        let mut verdicts = Verdicts { nodes: threat.nodes, ..Verdicts::default() };
        if threat.status == Status::Win {
            verdicts.unknown = game.legal_points();
            let ballot = Ballot { game, attacker: !game.to_move(), known: Move::Pass, enough };
            with_mechanics!(game.rule(), M => self.judge::<M>(&ballot, query, &should_stop, &mut verdicts));
        }
        let (fours, holding) = verdicts.failed.into_iter().partition(|&point| is_four(game, point));
        Defences { threat, holding, fours, unknown: verdicts.unknown, nodes: verdicts.nodes }
    }

    /// Finds a win for the side to move, and every first move that wins. The query's limits are for the whole call.
    ///
    /// ```
    /// use filotto::{Attack, Game, Query, Rule, Size, Solver, parse_moves};
    ///
    /// let game = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 a1 i8 a15 j8 o1")?)?;
    /// let found = Solver::new().first_moves(&game, &Query::new(Attack::Vcf), || false);
    /// assert_eq!(found.winning, ["g8".parse()?, "k8".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_moves(&mut self, game: &Game, query: &Query, should_stop: impl Fn() -> bool) -> FirstMoves {
        self.first_moves_up_to(usize::MAX, game, query, should_stop)
    }

    pub(crate) fn first_moves_up_to(
        &mut self,
        enough: usize,
        game: &Game,
        query: &Query,
        should_stop: impl Fn() -> bool,
    ) -> FirstMoves {
        let should_stop = stop_at_limit(query, should_stop);
        let solution = self.solve(game, query, &should_stop);
        let mut verdicts = Verdicts { nodes: solution.nodes, ..Verdicts::default() };
        if let Some(&known) = solution.line.first() {
            verdicts.unknown = game.legal_points();
            let ballot = Ballot { game, attacker: game.to_move(), known, enough };
            with_mechanics!(game.rule(), M => self.judge::<M>(&ballot, query, &should_stop, &mut verdicts));
        }
        FirstMoves { solution, winning: verdicts.won, unknown: verdicts.unknown, nodes: verdicts.nodes }
    }

    /// Whether a win that begins with this move is found within the query's limits.
    pub(crate) fn wins_with(
        &mut self,
        game: &Game,
        point: Point,
        query: &Query,
        should_stop: impl Fn() -> bool,
    ) -> bool {
        self.clear();
        let should_stop = stop_at_limit(query, should_stop);
        let unknown = game.is_legal(point).then_some(point).into_iter().collect();
        let mut verdicts = Verdicts { unknown, ..Verdicts::default() };
        let ballot = Ballot { game, attacker: game.to_move(), known: Move::Pass, enough: 1 };
        with_mechanics!(game.rule(), M => self.judge::<M>(&ballot, query, &should_stop, &mut verdicts));
        !verdicts.won.is_empty()
    }

    /// Sorts the moves that are still unknown.
    fn judge<M: Mechanics>(
        &mut self,
        &Ballot { game, attacker, known, enough }: &Ballot<'_>,
        query: &Query,
        should_stop: &dyn Fn() -> bool,
        Verdicts { won, failed, unknown, nodes }: &mut Verdicts,
    ) {
        let mut budget = Budget::new(query.nodes.map_or(u64::MAX, |all| all.saturating_sub(*nodes)), should_stop);
        let weights = Weights::built_in(game.rule());
        let fours = Fours { table: &mut self.table, moves: &mut self.moves };
        let mut prover = Prover::<M>::new(game, attacker, &weights, fours, &mut budget, self.prover_bytes);
        let (mover, goal) = (game.to_move(), Goal::new(query.attack));
        if let Some(threat) = self.first.filter(|_| mover != attacker) {
            prover.suggest(&self.strategy, threat);
        }
        let mut share = FIRST_SHARE;
        let mut good = 0;
        while !unknown.is_empty() && good < enough && !prover.budget.is_spent() {
            unknown.retain(|&point| {
                let is_won = if known == point.into() || prover.board().wins_at(mover, point) {
                    Some(mover == attacker)
                } else if good >= enough || prover.budget.is_spent() {
                    None
                } else if mover == attacker {
                    is_won(prover.after(&[point.into()], |prover| prover.find_plan(goal, share)))
                } else {
                    is_won(prover.after(&[point.into()], |prover| prover.find_win(goal, share)))
                };
                let Some(is_won) = is_won else { return true };
                good += usize::from(is_won == (mover == attacker));
                if is_won { &mut *won } else { &mut *failed }.push(point);
                false
            });
            share = share.saturating_mul(SHARE_GROWTH);
        }
        won.sort_unstable();
        failed.sort_unstable();
        *nodes += budget.nodes();
    }
}

fn is_won<T: Copy>(outcome: Outcome<T>) -> Option<bool> {
    match outcome {
        Outcome::Won(_) => Some(true),
        Outcome::Failed => Some(false),
        Outcome::Open(_) => None,
    }
}

/// Whether a move threatens to win with the next, and does not win itself.
fn is_four(game: &Game, point: Point) -> bool {
    with_mechanics!(game.rule(), M => {
        let mut board = Board::<M>::new(game);
        !board.wins_at(game.to_move(), point) && after(&mut board, point, |board| board.has_winning_point(game.to_move()))
    })
}
