//! Wins by threes and fours: depth-first proof-number search.
//!
//! No position can repeat, since stones or captures only grow, so a finding holds by whatever path it was reached.

use super::Attack;
use super::ordering::first_guess;
use super::search::{Child, Search};
use super::table::{Finding, UNLIMITED};
use super::threats::{after, answers, blocks, four_moves, may_have_odd_threes, odd_answers, three_moves};
use super::vcf::{FINISH, Scope, quick_win};
use crate::board::{Board, Key, Mechanics};
use crate::movegen::{five_defences, three_defences};
use crate::types::{Point, PointSet};

/// Estimates of the work left, or bounds on them, as the side to move sees it.
#[derive(Clone, Copy)]
struct Effort {
    to_succeed: u32,
    to_fail: u32,
}

impl Effort {
    const UNBOUNDED: Self = Self { to_succeed: u32::MAX, to_fail: u32::MAX };

    const fn for_opponent(self) -> Self {
        Self { to_succeed: self.to_fail, to_fail: self.to_succeed }
    }
}

/// A node whose moves are listed.
struct Node {
    /// Where its moves begin among the search's children.
    first: usize,
    is_attack: bool,
    /// Whether no attacking move is left out.
    is_exhaustive: bool,
    /// The plies in which a defence that is left out loses.
    plies: u16,
    /// The finisher that the defences left out have yet to be tried against.
    unsure_of: Option<Point>,
}

/// The state of a node's moves.
enum Tally {
    Settled(Finding),
    /// `best` is the move to work on, and `runner_up` the effort at which another takes over.
    Open {
        effort: Effort,
        best: usize,
        best_effort: Effort,
        runner_up: u32,
    },
}

impl<M: Mechanics> Search<'_, '_, M> {
    /// Looks for a win by threes and fours, with the attacker to move.
    pub(super) fn vct(&mut self, board: &mut Board<M>) -> Finding {
        self.resume(board, Effort::UNBOUNDED)
    }

    /// Takes a position up where the table has left it.
    fn resume(&mut self, board: &mut Board<M>, bound: Effort) -> Finding {
        match self.known_vct(board.key()) {
            Some(Finding::Open { .. }) => self.visit(board, bound, false),
            None => self.visit(board, bound, true),
            Some(settled) => settled,
        }
    }

    fn known_vct(&self, key: Key) -> Option<Finding> {
        let finding = self.table.get(Attack::Vct.key(key, self.attacker))?;
        let is_stale = self.tries_odd_threes && matches!(finding, Finding::Failed { is_exhaustive: false, .. });
        (!is_stale).then_some(finding)
    }

    /// Works on a position until it is settled or an estimate reaches its bound.
    fn visit(&mut self, board: &mut Board<M>, bound: Effort, is_new: bool) -> Finding {
        let (first, nodes_before) = (self.children.len(), self.budget.nodes());
        self.budget.count(1);
        let is_attack = board.to_move() == self.attacker;
        let mut node = Node { first, is_attack, is_exhaustive: true, plies: 0, unsure_of: None };
        let settled =
            if is_attack { self.list_attacks(board, &mut node, is_new) } else { self.list_defences(board, &mut node) };
        let finding = settled.unwrap_or_else(|| self.work_on(board, &mut node, bound));
        self.children.truncate(first);
        self.table.put(Attack::Vct.key(board.key(), self.attacker), finding, self.budget.nodes() - nodes_before);
        finding
    }

    fn work_on(&mut self, board: &mut Board<M>, node: &mut Node, bound: Effort) -> Finding {
        loop {
            match self.tally(board, node) {
                Tally::Settled(Finding::Won { .. }) if node.unsure_of.is_some() => self.list_odd_answers(board, node),
                Tally::Settled(finding) => return finding,
                Tally::Open { effort, best, best_effort, runner_up } => {
                    if effort.to_succeed >= bound.to_succeed
                        || effort.to_fail >= bound.to_fail
                        || self.budget.is_spent()
                    {
                        let Effort { to_succeed, to_fail } =
                            if node.is_attack { effort } else { effort.for_opponent() };
                        return Finding::Open { proof: to_succeed as u16, disproof: to_fail as u16 };
                    }
                    // Staying with a move well past the runner-up saves switching back and forth.
                    let patience = runner_up.saturating_add(runner_up / 2 + 1);
                    let bound = Effort {
                        to_succeed: bound.to_succeed.min(patience),
                        to_fail: (bound.to_fail - effort.to_fail).saturating_add(best_effort.to_fail),
                    };
                    let point = self.children[best].point;
                    self.children[best].finding = after(board, point, |board| self.resume(board, bound.for_opponent()));
                }
            }
        }
    }

    fn tally(&self, board: &Board<M>, node: &Node) -> Tally {
        let (mut best, mut best_effort, mut runner_up) = (None, Effort::UNBOUNDED, u32::MAX);
        let mut sum = 0;
        let mut is_exhaustive = node.is_exhaustive;
        let mut win: Option<(u16, Point)> = None;
        for (index, child) in self.children.iter().enumerate().skip(node.first) {
            match child.finding {
                Finding::Won { plies, .. } => {
                    if win.is_none_or(|(known, _)| (plies < known) == node.is_attack) {
                        win = Some((plies, child.point));
                    }
                }
                Finding::Failed { is_exhaustive: is_sure, .. } if node.is_attack => is_exhaustive &= is_sure,
                failed @ Finding::Failed { .. } => return Tally::Settled(failed),
                Finding::Open { proof, disproof } => {
                    let effort = Effort { to_succeed: proof.into(), to_fail: disproof.into() };
                    let effort = if node.is_attack { effort } else { effort.for_opponent() };
                    sum += effort.to_fail;
                    runner_up = runner_up.min(effort.to_succeed.max(best_effort.to_succeed));
                    if effort.to_succeed < best_effort.to_succeed {
                        (best, best_effort) = (Some(index), effort);
                    }
                }
            }
        }
        match (best, win) {
            (_, Some((plies, best))) if node.is_attack => Tally::Settled(Finding::Won { best, plies: plies + 1 }),
            (Some(best), _) => {
                let effort = Effort { to_succeed: best_effort.to_succeed, to_fail: sum.min(u16::MAX.into()) };
                Tally::Open { effort, best, best_effort, runner_up }
            }
            _ if node.is_attack => Tally::Settled(Finding::Failed { plies: UNLIMITED, is_exhaustive }),
            _ => {
                let (plies, best) = win.unwrap_or((0, board.size().centre()));
                Tally::Settled(Finding::Won { best, plies: node.plies.max(plies + 1) })
            }
        }
    }

    /// Lists the attacker's moves, unless the position is settled without them.
    fn list_attacks(&mut self, board: &mut Board<M>, node: &mut Node, is_new: bool) -> Option<Finding> {
        if is_new && let win @ Finding::Won { .. } = self.vcf(board, UNLIMITED, Scope::Chain(None)) {
            return Some(win);
        }
        if let Some(win) = quick_win(board) {
            return Some(win);
        }
        let moves = if board.has_winning_point(!self.attacker) {
            five_defences(board)
        } else {
            let has_odd_threes = may_have_odd_threes(board);
            node.is_exhaustive = self.tries_odd_threes || !has_odd_threes;
            let moves = if has_odd_threes && self.tries_odd_threes {
                *board.empty_points()
            } else {
                four_moves(board) | three_moves(board)
            };
            three_defences(board).map_or(moves, |defences| moves & defences)
        };
        self.push_children(board, moves);
        None
    }

    /// Lists the defender's moves, unless the position is settled without them.
    fn list_defences(&mut self, board: &mut Board<M>, node: &mut Node) -> Option<Finding> {
        if board.has_winning_point(!self.attacker) {
            return Some(Finding::HOPELESS);
        }
        let moves = if board.has_winning_point(self.attacker) {
            node.plies = 2;
            blocks(board)
        } else {
            let Some(answers) = answers(board) else { return Some(Finding::HOPELESS) };
            (node.plies, node.unsure_of) = (FINISH + 1, answers.unsure_of);
            answers.moves
        };
        self.push_children(board, moves);
        None
    }

    /// Trying every move is slow, so it waits until the likely defences have all lost.
    fn list_odd_answers(&mut self, board: &mut Board<M>, node: &mut Node) {
        let Some(finisher) = node.unsure_of.take() else { return };
        let others = *board.empty_points() - self.children[node.first..].iter().map(|child| child.point).collect();
        self.budget.count(others.len() as u64);
        let moves = odd_answers(board, others, finisher);
        self.push_children(board, moves);
    }

    fn push_children(&mut self, board: &mut Board<M>, moves: PointSet) {
        let side = board.to_move();
        for point in moves {
            if board.is_legal(point) {
                let captures = M::HAS_CAPTURES && board.site(point).pairs().captures(side);
                let key = if captures { after(board, point, |board| board.key()) } else { board.key_after(point) };
                let finding = self.known_vct(key).unwrap_or_else(|| first_guess(board, self.attacker, point));
                self.children.push(Child { point, finding });
            }
        }
    }
}
