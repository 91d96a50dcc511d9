//! Wins by fours: a depth-first search, since the defender has next to no choice.

use std::cmp::Reverse;

use super::Budget;
use super::strategy::{Plan, PlanId, Step, Strategy};
use super::table::{Finding, Table, UNLIMITED};
use super::threats::{after, blocks, finisher, five_point, four_moves, fours_have_one_block};
use crate::board::{Board, Key, Mechanics};
use crate::movegen::{five_defences, share_a_five};
use crate::pattern::{LineClass, Threat};
use crate::types::{Colour, Direction, Point};

/// The plies of a finisher, any reply and the winning move.
pub(super) const FINISH: u16 = 3;

/// The fours that a node tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those that build something, and follow on from the last one if there is one. Most wins are such chains.
    Chain(Option<Point>),
    All,
}

/// A search for a win by fours.
pub(super) struct Search<'a, 'stop> {
    pub table: &'a mut Table,
    /// The moves of every node on the current path, the deepest last.
    pub moves: &'a mut Vec<Point>,
    pub budget: &'a mut Budget<'stop>,
}

impl Search<'_, '_> {
    /// Tries the chains first, and then every combination.
    pub(super) fn vcf_within<M: Mechanics>(&mut self, board: &mut Board<M>, plies: u16) -> Finding {
        match self.vcf(board, plies, Scope::Chain(None)) {
            Finding::Failed { is_exhaustive: false, .. } => self.vcf(board, plies, Scope::All),
            finding => finding,
        }
    }

    /// Looks for a win by fours within `plies`, for the side to move.
    pub(super) fn vcf<M: Mechanics>(&mut self, board: &mut Board<M>, plies: u16, scope: Scope) -> Finding {
        self.budget.count(1);
        if let Some(win) = quick_win(board) {
            let is_in_time = matches!(win, Finding::Won { plies: needed, .. } if needed <= plies);
            return if is_in_time { win } else { Finding::Failed { plies, is_exhaustive: true } };
        }
        if plies < FINISH + 2 {
            return Finding::Failed { plies, is_exhaustive: true };
        }
        let key = board.key();
        if let Some(known) = self.known_vcf(key, plies, scope) {
            return known;
        }
        let (first, nodes_before) = (self.moves.len(), self.budget.nodes());
        let is_forced = board.has_winning_point(!board.to_move());
        let finding = if scope == Scope::All && plies == UNLIMITED && !is_forced && fours_have_one_block(board) {
            self.sweep(board)
        } else {
            let is_exhaustive = self.push_fours(board, scope);
            self.try_fours(board, first, plies, scope, is_exhaustive)
        };
        self.moves.truncate(first);
        if finding != Finding::Unknown {
            self.table.put(key, finding, self.budget.nodes() - nodes_before);
        }
        finding
    }

    /// Spells out a win by fours that has just been found. `None` if it must be found again, and the budget runs out.
    pub(super) fn vcf_step<M: Mechanics>(
        &mut self,
        board: &mut Board<M>,
        win: Finding,
        strategy: &mut Strategy,
    ) -> Option<Step> {
        let Finding::Won { best: play, plies } = win else { return None };
        if plies <= FINISH {
            return Some(Step { play, plan: if plies == FINISH { PlanId::FINISHED } else { PlanId::WON } });
        }
        let replies: Vec<_> = after(board, play, |board| {
            let blocks = blocks(board);
            let answer = |block| {
                after(board, block, |board| {
                    let win = self.vcf_within(board, plies - 2);
                    Some((block, self.vcf_step(board, win, strategy)?))
                })
            };
            blocks.iter().map(answer).collect::<Option<_>>()
        })?;
        let plies = replies.iter().map(|reply| strategy.plies(reply.1)).fold(1, u16::max) + 1;
        Some(Step { play, plan: strategy.add(Plan { replies: &replies, otherwise: None, plies }) })
    }

    fn known_vcf(&self, key: Key, wanted: u16, scope: Scope) -> Option<Finding> {
        self.table.get(key).filter(|finding| match *finding {
            Finding::Won { plies, .. } => plies <= wanted,
            Finding::Failed { plies, is_exhaustive } => plies >= wanted && (is_exhaustive || scope != Scope::All),
            Finding::Unknown => false,
        })
    }

    /// Lists the fours in scope, best first. Returns whether they are all that there are.
    fn push_fours<M: Mechanics>(&mut self, board: &mut Board<M>, scope: Scope) -> bool {
        let (attacker, first) = (board.to_move(), self.moves.len());
        let is_forced = board.has_winning_point(!attacker);
        let moves = if is_forced { five_defences(board) } else { four_moves(board) };
        let mut is_exhaustive = true;
        for point in moves {
            let threat = board.threat(attacker, point);
            if !M::HAS_CAPTURES && threat < Threat::Four {
                continue;
            }
            if let Scope::Chain(last) = scope
                && !is_forced
                && threat != Threat::FourThree
                && (threat == Threat::Four || last.is_some_and(|last| !share_a_five(last, point)))
            {
                is_exhaustive = false;
            } else {
                self.moves.push(point);
            }
        }
        self.moves[first..].sort_by_key(|&point| Reverse(promise(board, attacker, point)));
        is_exhaustive
    }

    fn try_fours<M: Mechanics>(
        &mut self,
        board: &mut Board<M>,
        first: usize,
        plies: u16,
        scope: Scope,
        mut is_exhaustive: bool,
    ) -> Finding {
        let mut safe_plies = UNLIMITED;
        for index in first..self.moves.len() {
            let four = self.moves[index];
            if self.budget.is_spent() {
                return Finding::Unknown;
            }
            let scope = if scope == Scope::All { scope } else { Scope::Chain(Some(four)) };
            let plies_left = if plies == UNLIMITED { plies } else { plies - 2 };
            match self.after_four(board, four, plies_left, scope) {
                Finding::Won { plies, .. } => return Finding::Won { best: four, plies: plies + 2 },
                Finding::Failed { plies, is_exhaustive: is_sure } => {
                    safe_plies = safe_plies.min(plies.saturating_add(2));
                    is_exhaustive &= is_sure;
                }
                Finding::Unknown => return Finding::Unknown,
            }
        }
        Finding::Failed { plies: safe_plies, is_exhaustive }
    }

    /// What the attacker has after a four and its best block.
    fn after_four<M: Mechanics>(&mut self, board: &mut Board<M>, four: Point, plies: u16, scope: Scope) -> Finding {
        let attacker = board.to_move();
        if !board.is_legal(four) {
            return Finding::HOPELESS;
        }
        // Most fours lead to a position that another order of moves has reached, and need not be played.
        if fours_have_one_block(board)
            && let Some(block) = five_point(board, four)
        {
            let key = board.key_after_both(four, block);
            return self.known_vcf(key, plies, scope).unwrap_or_else(|| {
                after(board, four, |board| after(board, block, |board| self.vcf(board, plies, scope)))
            });
        }
        self.budget.count(1);
        after(board, four, |board| {
            if board.has_winning_point(!attacker) || !board.has_winning_point(attacker) {
                return Finding::HOPELESS;
            }
            let mut longest = 1;
            for block in blocks(board) {
                match after(board, block, |board| self.vcf(board, plies, scope)) {
                    Finding::Won { plies, .. } => longest = longest.max(plies),
                    other => return other,
                }
            }
            Finding::Won { best: four, plies: longest }
        })
    }
}

/// How much a stone on this point builds for a colour.
fn promise<M: Mechanics>(board: &Board<M>, colour: Colour, point: Point) -> u16 {
    let classes = board.site(point).classes;
    let worth = |line| match classes.get(colour, line) {
        LineClass::Dead | LineClass::Foul | LineClass::One | LineClass::OpenOne => 0,
        LineClass::Two => 1,
        LineClass::OpenTwo => 3,
        LineClass::WideTwo | LineClass::WidestTwo | LineClass::Three => 4,
        LineClass::Four => 6,
        LineClass::OpenThree => 7,
        LineClass::WideThree => 8,
        LineClass::OpenFour | LineClass::Five => 16,
    };
    Direction::ALL.into_iter().map(worth).sum()
}

/// A win for the side to move at once, or by a finisher.
fn quick_win<M: Mechanics>(board: &mut Board<M>) -> Option<Finding> {
    let mover = board.to_move();
    if board.has_winning_point(mover) {
        return board.winning_points(mover).first().map(|best| Finding::Won { best, plies: 1 });
    }
    finisher(board).map(|best| Finding::Won { best, plies: FINISH })
}
