//! The leaves: the estimate stands, unless the side to move wins by fours.

use super::table::{Bound, Entry};
use super::{MAX_PLY, Worker};
use crate::board::Mechanics;
use crate::eval::Estimate;
use crate::movegen::{five_defences, fours, share_a_five, static_result};
use crate::pattern::Threat;
use crate::rules::{CAPTURES_TO_WIN, Capture};
use crate::types::{Colour, Point, PointSet, Score};

impl<M: Mechanics> Worker<'_, M> {
    /// The score of a leaf at which neither side has a winning point. `entry` is what the table has for it.
    pub fn quiesce(&mut self, beta: Score, estimate: Estimate, entry: Option<Entry>) -> Score {
        let (ply, score) = (self.board.ply(), self.standing(estimate));
        let was_principal = entry.is_some_and(|entry| entry.was_principal);
        let mut leaf = Entry { score, bound: Bound::Lower, depth: 0, best: None, estimate, was_principal };
        if score < beta {
            // Whatever left an upper bound here has already tried the fours.
            if entry.is_some_and(|entry| entry.is_at_most(Score::MAX_ESTIMATE)) {
                return score;
            }
            leaf = match self.win_by_fours(None, &mut self.tunables.leaf_fours.clone()) {
                Some((score, point)) => Entry { score: score.delayed(ply as i32), best: Some(point), ..leaf },
                None => Entry { bound: Bound::Exact, ..leaf },
            };
        }
        if entry.is_none_or(|entry| entry.depth == 0) || leaf.score.is_win() {
            self.search.table.store(self.board.key(), ply, leaf);
        }
        leaf.score
    }

    /// A win for the side to move, counted from here, and its first move. It tries at most `budget` fours.
    ///
    /// Each four must share a line with the one before. That misses a few wins, and saves trying unrelated fours in
    /// every order.
    fn win_by_fours(&mut self, previous: Option<Point>, budget: &mut i32) -> Option<(Score, Point)> {
        let attacker = self.board.to_move();
        if !(M::HAS_CAPTURES || self.board.has_at_least(attacker, Threat::Four)) || self.board.ply() + 2 >= MAX_PLY {
            return None;
        }
        let is_checked = self.board.has_winning_point(!attacker);
        let groups = if is_checked {
            [five_defences(&self.board) & (fours(&self.board, attacker) | self.capture_attacks()), PointSet::EMPTY]
        } else {
            self.promising_fours()
        };
        for point in groups.into_iter().flatten() {
            let is_related = is_checked || previous.is_none_or(|previous| share_a_five(previous, point));
            if !(is_related || self.board.threat(attacker, point) >= Threat::FourThree) || !self.board.is_legal(point) {
                continue;
            }
            if *budget <= 0 {
                break;
            }
            *budget -= 1;
            self.make(point);
            let loss = self.loss_to_fours(point, budget);
            self.board.undo();
            if let Some(loss) = loss {
                return Some((-loss.delayed(1), point));
            }
        }
        None
    }

    /// The defender's longest resistance, if the attacker's move at `attack` threatens to win and nothing holds.
    fn loss_to_fours(&mut self, attack: Point, budget: &mut i32) -> Option<Score> {
        let defender = self.board.to_move();
        if self.board.has_winning_point(defender) || !self.board.has_winning_point(!defender) {
            return None;
        }
        let mut longest = Score::loss_in(2);
        for point in five_defences(&self.board) {
            if self.board.is_legal(point) {
                self.make(point);
                let win = static_result(&self.board).or_else(|| Some(self.win_by_fours(Some(attack), budget)?.0));
                self.board.undo();
                longest = longest.max(-win?.delayed(1));
            }
        }
        Some(longest)
    }

    /// The attacking moves that are likely to win, and those that may lead on to one.
    fn promising_fours(&self) -> [PointSet; 2] {
        let attacker = self.board.to_move();
        let points = |threat| *self.board.threats(attacker, threat);
        let mut others = points(Threat::FourPlus);
        // Even a four that builds nothing wins if Black may not block it.
        if attacker == Colour::White && self.board.may_have_forbidden_points() {
            others |= points(Threat::Four);
        }
        let strong = points(Threat::FourThree) | points(Threat::OpenFour);
        if M::HAS_CAPTURES {
            others |= self.capture_attacks() - strong;
        }
        [strong, others]
    }

    /// Moves that may threaten to win through pairs: a capture reopens lines or flips a four into being, and an
    /// attack on a pair is a four when that pair would be the last.
    fn capture_attacks(&self) -> PointSet {
        let attacker = self.board.to_move();
        if !M::HAS_CAPTURES {
            PointSet::EMPTY
        } else if M::CAPTURE == Capture::Remove && self.board.captures(attacker) + 1 == CAPTURES_TO_WIN {
            *self.board.pair_attacks(attacker)
        } else {
            *self.board.capture_points(attacker)
        }
    }
}
