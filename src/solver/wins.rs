//! The order in which the searches run: the narrower kinds first, and then the look for a shorter win.

use super::line::line;
use super::prover::{Fours, Goal, Outcome, Prover};
use super::strategy::{Step, Strategy};
use super::table::{Finding, UNLIMITED};
use super::{Attack, Budget, Query, Solution, Solver, Status};
use crate::board::{Board, Mechanics};
use crate::eval::Weights;
use crate::rules::Game;
use crate::types::Move;

/// A VCF that has been found is spelt out even after a stop request, unless that takes more nodes than this.
const GRACE_NODES: u64 = 100_000;
/// The nodes for a VCF, before the search for a wider kind takes over.
const VCF_NODES: u64 = 256;
/// The nodes of the first turn that each wider kind gets. Every round has twice as many.
const FIRST_TURN: u64 = 4000;

impl Solver {
    pub(super) fn solve_game<M: Mechanics>(
        &mut self,
        game: &Game,
        query: &Query,
        should_stop: &dyn Fn() -> bool,
    ) -> Solution {
        let mut budget = Budget::new(query.nodes.unwrap_or(u64::MAX), should_stop);
        let mut board = Board::<M>::new(game);
        let mut solution = Solution::UNKNOWN;
        let is_vcf = query.attack == Attack::Vcf;
        let whole = budget.narrow(if is_vcf { u64::MAX } else { VCF_NODES });
        let is_settled = self.find_vcf(&mut board, query.shortest || !is_vcf, &mut budget, should_stop);
        budget.widen(whole);
        solution.ruled_out = (is_settled && self.first.is_none()).then_some(Attack::Vcf);
        if is_vcf || self.first.is_some() && !query.shortest {
            solution.is_shortest = is_settled && query.shortest && self.first.is_some();
            if let Some(first) = self.first {
                (solution.line, self.branches) = line(board, &mut self.strategy, first, |_, _, _| None);
            }
        } else {
            self.find_wider(game, board, query, &mut budget, &mut solution);
        }
        solution.kind = self.first.map(|first| self.strategy.kind(first.plan));
        solution.status = match self.first {
            Some(_) => Status::Win,
            None if solution.ruled_out == Some(query.attack) => Status::None,
            None => Status::Unknown,
        };
        Solution { nodes: budget.nodes(), ..solution }
    }

    /// Looks for a VCF, and then for ever shorter ones if that is wanted. Returns whether the last look found none.
    fn find_vcf<M: Mechanics>(
        &mut self,
        board: &mut Board<M>,
        wants_shortest: bool,
        budget: &mut Budget,
        should_stop: &dyn Fn() -> bool,
    ) -> bool {
        let mut strategy = Strategy::new();
        let mut finding = self.search(budget).vcf_within(board, UNLIMITED);
        loop {
            let mut grace = Budget::with_grace(GRACE_NODES, should_stop);
            let Some(step) = self.search(&mut grace).vcf_step(board, finding, &mut strategy) else { break };
            self.first = Some(step);
            if !wants_shortest {
                break;
            }
            finding = self.search(budget).vcf_within(board, strategy.plies(step) - 1);
        }
        self.strategy = strategy;
        matches!(finding, Finding::Failed { .. })
    }

    fn find_wider<M: Mechanics>(
        &mut self,
        game: &Game,
        board: Board<M>,
        query: &Query,
        budget: &mut Budget,
        solution: &mut Solution,
    ) {
        let Self { table, moves, strategy, first, branches, prover_bytes } = self;
        let weights = Weights::built_in(game.rule());
        let mut prover =
            Prover::<M>::new(game, game.to_move(), &weights, Fours { table, moves }, budget, *prover_bytes);
        if first.is_none() {
            *first =
                take_turns(&mut prover, query.attack, &mut solution.ruled_out).map(|step| prover.copy(step, strategy));
        }
        let Some(first) = first else { return };

        // A win as it is first found wanders. Unless the shortest is wanted, a little more work must do to straighten it.
        let kind = if query.shortest { query.attack } else { strategy.kind(first.plan) };
        let nodes =
            if query.shortest { u64::MAX } else { straightening_nodes(prover.budget.nodes(), strategy.plies(*first)) };
        let whole = prover.budget.narrow(nodes);
        while let Some(shorter) = shorten(&mut prover, kind, strategy, *first, &[]) {
            *first = shorter;
        }
        solution.is_shortest = query.shortest && !prover.budget.is_spent();
        (solution.line, *branches) =
            line(board, strategy, *first, |strategy, step, moves| shorten(&mut prover, kind, strategy, step, moves));
        prover.budget.widen(whole);
    }
}

/// The nodes to spend on making a win shorter, given those that it took to find. A short one is plain enough as it is.
fn straightening_nodes(spent: u64, plies: u16) -> u64 {
    const PLAIN_PLIES: u16 = 9;
    const NODES_PER_PLY: u64 = 30;
    match plies.saturating_sub(PLAIN_PLIES) {
        0 => 0,
        excess => spent / 4 + NODES_PER_PLY * u64::from(excess),
    }
}

/// Gives each kind up to the widest a turn, round after round, until one wins or the widest fails.
fn take_turns<M: Mechanics>(prover: &mut Prover<M>, widest: Attack, ruled_out: &mut Option<Attack>) -> Option<Step> {
    let mut turn = FIRST_TURN;
    while *ruled_out < Some(widest) && !prover.budget.is_spent() {
        for kind in Attack::ALL.into_iter().filter(|kind| (Attack::Vct..=widest).contains(kind)) {
            if Some(kind) <= *ruled_out || prover.budget.is_spent() {
                continue;
            }
            // The wider searches find a VCT too, so one that is not found soon gets a small share.
            let nodes = if kind == Attack::Vct && kind < widest && turn > FIRST_TURN { turn / 8 } else { turn };
            match prover.find_win(Goal::new(kind), nodes) {
                Outcome::Won(step) => return Some(step),
                Outcome::Failed => *ruled_out = Some(kind),
                Outcome::Open(_) => {}
            }
        }
        turn = turn.saturating_mul(2);
    }
    None
}

/// A shorter win than this step's, in the position after these moves.
fn shorten<M: Mechanics>(
    prover: &mut Prover<M>,
    kind: Attack,
    strategy: &mut Strategy,
    step: Step,
    moves: &[Move],
) -> Option<Step> {
    let plies = strategy.plies(step).checked_sub(2).filter(|_| !prover.budget.is_spent())?;
    match prover.after(moves, |prover| prover.find_win(Goal { kind, plies }, u64::MAX)) {
        Outcome::Won(shorter) => Some(prover.copy(shorter, strategy)),
        _ => None,
    }
}
