//! Iterative deepening at the root.

use std::cmp::Reverse;

use super::node::{Node, Principal};
use super::pacing::Pacing;
use super::root_moves::{RootMove, root_moves};
use super::{Depth, PLY, Progress, Report, Worker};
use crate::board::Mechanics;
use crate::movegen::three_defences;
use crate::pattern::Threat;
use crate::types::Score;

const MAX_ITERATIONS: u32 = 200;
/// Earlier iterations are too erratic for a narrow window.
const FIRST_ASPIRATION: u32 = 4;

impl<M: Mechanics> Worker<'_, M> {
    /// Deepens until a limit is reached or the choice is clear.
    pub fn lead(&mut self, progress: &mut dyn FnMut(Progress<'_>)) -> Report {
        let limits = self.search.limits;
        let mut moves = root_moves(&self.board, &mut self.evaluator, limits);
        let mut pacing = Pacing::default();
        let last_depth = limits.depth.unwrap_or(MAX_ITERATIONS).clamp(1, MAX_ITERATIONS);
        let mut depth = 0;
        while depth < last_depth {
            let previous = moves[0].pick.point;
            self.iterate(&mut moves, depth + 1, progress);
            if self.stopped {
                self.put_safe_move_first(&mut moves);
                break;
            }
            depth += 1;
            progress(Progress::Iteration(&self.report(&moves, depth)));
            pacing.note_iteration(moves[0].pick.point != previous);
            if pacing.is_decided(moves.split_at(self.lines(&moves)), depth, limits) {
                break;
            }
            let (control, share) = (self.search.control, pacing.share_of_target(&moves[0], self.nodes));
            if control.has_target() && control.has_used(share * self.urgency(&moves[0].line.moves)) {
                break;
            }
        }
        self.report(&moves, depth)
    }

    /// Deepens until the leading thread is done.
    pub fn help(&mut self) {
        let mut moves = root_moves(&self.board, &mut self.evaluator, self.search.limits);
        for depth in 1..=MAX_ITERATIONS {
            self.iterate(&mut moves, depth, &mut |_| {});
            if self.stopped {
                break;
            }
        }
        self.total_nodes();
    }

    /// A search that was cut short may have an unsearched move first, and under captures that can hand over a win in one.
    fn put_safe_move_first(&mut self, moves: &mut [RootMove]) {
        let mover = self.board.to_move();
        if self.board.has_winning_point(mover) {
            return;
        }
        let is_safe = |root: &RootMove| {
            self.board.is_legal(root.pick.point) && {
                self.board.make(root.pick.point);
                let is_safe = !self.board.has_winning_point(!mover);
                self.board.undo();
                is_safe
            }
        };
        if let Some(index) = moves.iter().position(is_safe) {
            moves[..=index].rotate_right(1);
        }
    }

    fn lines(&self, moves: &[RootMove]) -> usize {
        self.search.limits.lines.clamp(1, moves.len())
    }

    fn report(&mut self, moves: &[RootMove], depth: u32) -> Report {
        Report {
            depth,
            selective_depth: depth.max(self.selective_depth as u32),
            nodes: self.total_nodes(),
            elapsed: self.search.control.elapsed(),
            lines: moves[..self.lines(moves)].iter().map(|root| root.line.clone()).collect(),
        }
    }

    /// Brings the best moves at this depth to the front, in order.
    fn iterate(&mut self, all_moves: &mut [RootMove], depth: u32, progress: &mut dyn FnMut(Progress<'_>)) {
        let lines = self.lines(all_moves);
        for line in 0..lines {
            let moves = &mut all_moves[line..];
            let expected = moves[0].line.score;
            let is_wide = depth < FIRST_ASPIRATION || expected.is_forced();
            let mut margin = if is_wide { 2 * Score::INFINITE.0 } else { self.tunables.aspiration.max(1) };
            let (mut alpha, mut beta) = (widened(expected - margin), widened(expected + margin));
            loop {
                let score = self.search_root(moves, alpha, beta, depth as Depth * PLY, progress);
                margin += margin;
                if self.stopped || (alpha < score && score < beta) {
                    break;
                } else if score <= alpha {
                    alpha = widened(score - margin).min(alpha);
                } else {
                    beta = widened(score + margin).max(beta);
                }
            }
            if self.stopped {
                return rank_unfinished(all_moves, line);
            }
        }
        all_moves[..lines].sort_by_key(|root| Reverse(root.line.score));
    }

    /// Searches the moves within a window, and brings each that beats alpha to the front.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        alpha: Score,
        beta: Score,
        depth: Depth,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Score {
        let is_quiet = !self.board.has_winning_point(!self.board.to_move());
        let defences = three_defences(&self.board).filter(|_| is_quiet);
        let estimate = self.evaluator.estimate(&self.board);
        self.standings[0] = estimate.score;
        let mut node = Node {
            alpha,
            beta,
            depth,
            expects_cut: false,
            estimate,
            standing: estimate.score,
            is_improving: false,
            was_principal: true,
            defences: defences.as_ref(),
        };
        let mut best = -Score::INFINITE;
        let mut hopeful = 0;
        for index in 0..moves.len() {
            let root = &mut moves[index];
            let point = root.pick.point;
            if root.loss.is_some_and(|loss| loss <= node.alpha) {
                best = best.max(root.loss.unwrap_or(best));
                continue;
            }
            // The policy knows nothing of speed, and a four is the likeliest way to a faster win.
            let may_be_faster = best.is_win() && self.board.threat(self.board.to_move(), point) >= Threat::Four;
            if !best.is_loss()
                && !may_be_faster
                && self.is_late_move(&node, depth + self.tunables.root_breadth, root.pick, hopeful)
            {
                continue;
            }
            progress(Progress::Searching(point));
            let nodes_before = self.nodes;
            self.variations[1].clear();
            let score = if self.board.wins_at(self.board.to_move(), point) {
                Score::win_in(1)
            } else if self.board.is_legal(point) {
                let reduction = self.reduction::<Principal>(&node, root.pick, hopeful, best.is_loss());
                root.bounded(self.search_move::<Principal>(&node, point, best == -Score::INFINITE, 0, reduction))
            } else {
                Score::loss_in(1)
            };
            root.nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            // Above beta a score is only a lower bound, which proves no loss.
            if score.is_loss() && score < beta {
                root.loss = Some(score);
                root.line.score = score;
                progress(Progress::Refuted(point));
            } else {
                hopeful += 1;
                progress(Progress::Searched(point));
            }
            best = best.max(score);
            if score > node.alpha {
                node.alpha = score;
                self.extend_variation(point);
                root.line.score = score;
                // A move that fails high comes with no line of its own.
                if !root.line.moves.starts_with(&self.variations[0]) || score < beta {
                    root.line.moves.clone_from(&self.variations[0]);
                }
                // A move that has once been best is never again too unlikely to look at.
                root.pick.gap = 0;
                moves[..=index].rotate_right(1);
                if score >= beta || score == Score::win_in(1) {
                    break;
                }
            }
        }
        best
    }
}

/// Orders the moves of an iteration that was stopped after this many `finished` lines.
fn rank_unfinished(moves: &mut [RootMove], finished: usize) {
    moves[..finished].sort_by_key(|root| Reverse(root.line.score));
    // Any move not known to lose is a better bet than a favourite that has just been refuted.
    moves.sort_by_key(|root| root.loss.map(Reverse));
    // The scores further down are an iteration old, and must not outshine what is newer.
    for index in 1..moves.len() {
        let above = moves[index - 1].line.score;
        if !above.is_forced() {
            moves[index].line.score = moves[index].line.score.min(above);
        }
    }
}

/// A window's edge. Beyond the estimates it opens fully, so that a forced result is always exact.
fn widened(edge: Score) -> Score {
    match edge {
        _ if edge > Score::MAX_ESTIMATE => Score::INFINITE,
        _ if edge < -Score::MAX_ESTIMATE => -Score::INFINITE,
        _ => edge,
    }
}
