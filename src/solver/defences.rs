//! The moves that stop a forced win.

use super::table::Finding;
use super::threats::after;
use super::{Budget, Defences, Query, Solver, Status, stop_at_limit};
use crate::board::{Board, Mechanics, with_mechanics};
use crate::rules::Game;

/// Each move gets this many nodes at first, and the undecided ones ever more, so that a hard one holds up no other.
const FIRST_SHARE: u64 = 1000;
const SHARE_GROWTH: u64 = 4;

impl Solver {
    /// Finds what the opponent threatens, and the moves of the side to move that stop every win of that kind.
    ///
    /// The query's limits are for the whole call.
    pub fn defences(&mut self, game: &Game, query: &Query, should_stop: impl Fn() -> bool) -> Defences {
        let should_stop = stop_at_limit(query, should_stop);
        let threat = self.solve(&game.with_turn_passed(), query, &should_stop);
        let mut defences =
            Defences { nodes: threat.nodes, threat, holding: Vec::new(), fours: Vec::new(), unknown: Vec::new() };
        if defences.threat.status == Status::Win {
            defences.unknown = game.legal_points();
            with_mechanics!(game.rule(), M => {
                self.sort_out(&mut Board::<M>::new(game), query, &should_stop, &mut defences);
            });
            defences.holding.sort_unstable();
            defences.fours.sort_unstable();
        }
        defences
    }

    fn sort_out<M: Mechanics>(
        &mut self,
        board: &mut Board<M>,
        query: &Query,
        should_stop: &dyn Fn() -> bool,
        defences: &mut Defences,
    ) {
        let Defences { holding, fours, unknown, nodes, .. } = defences;
        let (defender, max_nodes) = (board.to_move(), query.nodes.unwrap_or(u64::MAX));
        let mut share = FIRST_SHARE;
        while !unknown.is_empty() && *nodes < max_nodes && !should_stop() {
            unknown.retain(|&point| {
                if board.wins_at(defender, point) {
                    holding.push(point);
                    return false;
                }
                if *nodes >= max_nodes || should_stop() {
                    return true;
                }
                let mut budget = Budget::new(share.min(max_nodes - *nodes), should_stop);
                let (finding, is_four) = after(board, point, |board| {
                    let finding = self.search(!defender, &mut budget).settle(board, query.attack);
                    (finding, board.has_winning_point(defender))
                });
                *nodes += budget.nodes();
                match finding {
                    Finding::Failed { .. } if is_four => fours.push(point),
                    Finding::Failed { .. } => holding.push(point),
                    Finding::Won { .. } | Finding::Open { .. } => {}
                }
                matches!(finding, Finding::Open { .. })
            });
            share = share.saturating_mul(SHARE_GROWTH);
        }
    }
}
