//! Spells out a win that the search has found.

use super::Attack;
use super::search::Search;
use super::table::Finding;
use super::threats::{after, answers, blocks, odd_answers};
use crate::board::{Board, Mechanics};
use crate::types::{Move, Point, PointSet};

impl<M: Mechanics> Search<'_, '_, M> {
    /// The attacker's move in a position known to be won, and the plies that it needs: for a VCF, at most `plies`.
    ///
    /// The table usually has it. `None` if it has to be found again, and the budget runs out.
    pub(super) fn winning_move(&mut self, board: &mut Board<M>, attack: Attack, plies: u16) -> Option<(Point, u16)> {
        let finding = if attack == Attack::Vcf { self.vcf_within(board, plies) } else { self.settle(board, attack) };
        match finding {
            Finding::Won { best, plies } => Some((best, plies)),
            _ => None,
        }
    }

    /// The moves of both sides up to the win on the board, against the longest resistance found.
    pub(super) fn line(&mut self, board: &Board<M>, attack: Attack, plies: u16) -> Option<Vec<Move>> {
        let board = &mut board.clone();
        let mut line = Vec::new();
        let (mut next, mut plies) = self.winning_move(board, attack, plies)?;
        loop {
            line.push(next.into());
            if board.wins_at(self.attacker, next) {
                return Some(line);
            }
            board.make(next);
            let mut longest = None;
            for reply in self.replies(board) {
                let (best, needed) = after(board, reply, |board| self.winning_move(board, attack, plies - 2))?;
                if longest.is_none_or(|(_, _, known)| needed > known) {
                    longest = Some((reply, best, needed));
                }
            }
            if let Some((reply, best, needed)) = longest {
                line.push(reply.into());
                board.make(reply);
                (next, plies) = (best, needed);
            } else {
                line.push(Move::Pass);
                board.pass();
                (next, plies) = self.winning_move(board, attack, plies - 2)?;
            }
        }
    }

    /// The legal defences to a four or a three. If there is none, the most natural legal move.
    fn replies(&self, board: &mut Board<M>) -> PointSet {
        let fives = board.winning_points(self.attacker);
        let defences = match fives.first() {
            Some(_) => blocks(board),
            None => answers(board).map_or(PointSet::EMPTY, |answers| {
                let others = *board.empty_points() - answers.moves;
                answers.moves | answers.unsure_of.map_or(PointSet::EMPTY, |point| odd_answers(board, others, point))
            }),
        };
        let legal: PointSet = defences.iter().filter(|&point| board.is_legal(point)).collect();
        if !legal.is_empty() {
            return legal;
        }
        let threat = fives.first().or(board.recent_moves()[0]).unwrap_or(board.size().centre());
        let moves = board.empty_points().iter().filter(|&point| board.is_legal(point));
        moves.min_by_key(|&point| (!fives.contains(point), point.distance(threat))).into_iter().collect()
    }
}
