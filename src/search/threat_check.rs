//! The threat-space solver's second opinion at the root: it sees long forced wins that a selective search prunes.

use super::Worker;
use super::root_moves::RootMove;
use crate::board::Mechanics;
use crate::solver::{Attack, Budget, Solver, Verdict};
use crate::types::{Point, Score};

/// A smaller budget would only repeat what the leaves have found.
const LEAST_BUDGET: u64 = 64;

/// The solver, and how much of the search it has had its share of.
pub(super) struct ThreatCheck<'s> {
    solver: &'s mut Solver,
    paid_nodes: u64,
}

impl<'s> ThreatCheck<'s> {
    pub fn new(solver: &'s mut Solver) -> Self {
        Self { solver, paid_nodes: 0 }
    }

    /// Looks for a win for the side to move, then for one against its best move, and marks the move concerned.
    /// Returns whether it proved either.
    pub fn run<M: Mechanics>(&mut self, worker: &mut Worker<'_, M>, moves: &mut [RootMove]) -> bool {
        let budget = (worker.nodes - self.paid_nodes) * worker.tunables.solver_share.max(0) as u64 / 256;
        if budget < LEAST_BUDGET || moves[0].line.score.is_forced() {
            return false;
        }
        let is_proven = self.attack(worker, moves, budget) || self.defend(worker, &mut moves[0], budget);
        self.paid_nodes = worker.nodes;
        is_proven
    }

    fn attack<M: Mechanics>(&mut self, worker: &mut Worker<'_, M>, moves: &mut [RootMove], budget: u64) -> bool {
        let Some((first, plies)) = self.forced_win(worker, budget) else { return false };
        // The limits may have ruled the winning move out.
        let Some(index) = moves.iter().position(|root| root.pick.point == first) else { return false };
        let winner = &mut moves[index];
        (winner.win, winner.line.score) = (Some(Score::win_in(plies)), Score::win_in(plies));
        winner.line.moves.truncate(1);
        moves[..=index].rotate_right(1);
        true
    }

    fn defend<M: Mechanics>(&mut self, worker: &mut Worker<'_, M>, best: &mut RootMove, budget: u64) -> bool {
        worker.board.make(best.pick.point);
        let refutation = self.forced_win(worker, budget);
        worker.board.undo();
        let Some((reply, plies)) = refutation else { return false };
        (best.loss, best.line.score) = (Some(Score::loss_in(plies + 1)), Score::loss_in(plies + 1));
        best.line.moves = vec![best.pick.point, reply];
        true
    }

    /// The first move and the length of a win by fours, or else by threes and fours.
    fn forced_win<M: Mechanics>(&mut self, worker: &mut Worker<'_, M>, nodes: u64) -> Option<(Point, usize)> {
        let search = worker.search;
        let should_stop = || search.control.must_stop();
        [(Attack::Vcf, nodes / 4), (Attack::Vct, nodes)].into_iter().find_map(|(attack, nodes)| {
            let mut budget = Budget::new(nodes.min(worker.nodes_left()), &should_stop);
            let verdict = self.solver.find_win(&mut worker.board, attack, &mut budget);
            worker.nodes += budget.nodes();
            let Verdict::Win { first, plies } = verdict else { return None };
            (worker.board.ply() + plies <= worker.plies_to_draw).then_some((first, plies))
        })
    }
}
