//! The search below the root.
//!
//! A forced result is always real: no move is skipped at a node until some move is known not to lose.

use arrayvec::ArrayVec;

use super::blend::Blend;
use super::depth::Singularity;
use super::picker::Picker;
use super::table::{Bound, Entry};
use super::{Depth, MAX_PLY, PLY, Worker};
use crate::board::Mechanics;
use crate::eval::Estimate;
use crate::movegen::{five_defences, static_result, three_defences};
use crate::types::{Point, PointSet, Score};

/// Only this many failed moves of a node are marked down in the history.
const REMEMBERED_FAILURES: usize = 12;
/// A move always costs this much, whatever its extension, so that every line ends.
const LEAST_COST: Depth = PLY / 8;
/// Each thread's history orders moves, and so reduces them, a little differently. Without this slack, one would search
/// again much of what another has just finished at nearly the same depth.
const SHARING_SLACK: Depth = 3 * PLY / 8;
/// A shallower node keeps its depth when alpha rises.
const ALPHA_REDUCTION_DEPTH: Depth = 2 * PLY;

/// Whether a node needs an exact score and a line, or only has to prove a bound.
pub(super) trait NodeKind {
    const PRINCIPAL: bool;
}

pub(super) struct Principal;
pub(super) struct Scout;

impl NodeKind for Principal {
    const PRINCIPAL: bool = true;
}

impl NodeKind for Scout {
    const PRINCIPAL: bool = false;
}

/// What is known of a node when its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub expects_cut: bool,
    pub estimate: Estimate,
    /// The estimate's score after correction.
    pub standing: Score,
    /// Whether that is better than at the same side's last turn.
    pub is_improving: bool,
    pub was_principal: bool,
    /// The only moves that stop the opponent's three, if it has one.
    pub defences: Option<&'a PointSet>,
}

/// The table's move, and what to do with it.
#[derive(Clone, Copy)]
pub(super) enum TableMove {
    First { point: Option<Point>, extension: Depth },
    Skipped(Point),
}

impl<M: Mechanics> Worker<'_, M> {
    /// The position's score, or a bound on it outside `alpha..beta`.
    pub fn search<N: NodeKind>(&mut self, alpha: Score, beta: Score, depth: Depth, expects_cut: bool) -> Score {
        let score = self.search_node::<N>(alpha, beta, depth, expects_cut);
        if score.plies_to_end().is_some_and(|plies| plies > self.plies_to_draw) { Score::DRAW } else { score }
    }

    /// As [`Worker::search`], but a forced result may come too late to count.
    #[inline(always)]
    fn search_node<N: NodeKind>(&mut self, alpha: Score, beta: Score, depth: Depth, expects_cut: bool) -> Score {
        let ply = self.board.ply();
        if N::PRINCIPAL {
            self.variations[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if let Some(score) = static_result(&self.board) {
            return score.delayed(ply as i32);
        }
        if self.stopped || ply >= MAX_PLY.min(self.plies_to_draw) || self.board.is_full() {
            return Score::DRAW;
        }
        // No line from here can beat a result that is already known to come sooner.
        let (alpha, beta) = (alpha.max(Score::loss_in(ply + 1)), beta.min(Score::win_in(ply + 2)));
        if alpha >= beta {
            return alpha;
        }
        let earlier = self.standings[ply.saturating_sub(2)];
        if self.board.has_winning_point(!self.board.to_move()) {
            self.standings[ply] = earlier;
            return self.answer_four::<N>(alpha, beta, depth, expects_cut);
        }

        let entry = self.search.table.probe(self.board.key(), ply);
        if let Some(entry) = entry.filter(|entry| !N::PRINCIPAL && self.settles(entry, alpha, beta, depth)) {
            return entry.score;
        }
        let estimate = entry.map_or_else(|| self.evaluator.estimate(&self.board), |entry| entry.estimate);
        if depth + self.horizon(estimate) <= 0 {
            return self.quiesce(beta, estimate, entry);
        }
        let (standing, defences) = (self.standing(estimate), three_defences(&self.board));
        self.standings[ply] = standing;
        let node = Node {
            alpha,
            beta,
            depth: depth.max(1),
            expects_cut,
            estimate,
            standing,
            is_improving: ply >= 2 && standing > earlier,
            was_principal: N::PRINCIPAL || entry.is_some_and(|entry| entry.was_principal),
            defences: defences.as_ref(),
        };
        if !N::PRINCIPAL
            && let Some(score) = self.prune(&node, entry)
        {
            return score;
        }
        self.expand::<N>(node, entry.as_ref())
    }

    /// Searches a node's moves, and stores what it finds.
    fn expand<N: NodeKind>(&mut self, mut node: Node<'_>, entry: Option<&Entry>) -> Score {
        node.depth = (node.depth - self.internal_reduction::<N>(node.depth, entry)).max(1);
        let point = entry.and_then(|entry| entry.best);
        let extension = match entry.zip(point).map(|(entry, point)| self.singularity::<N>(&node, entry, point)) {
            Some(Singularity::Cut(score)) => return score,
            Some(Singularity::Extension(extension)) => extension,
            None => 0,
        };
        let blend = Blend::new(&node, self.tunables);
        let (alpha, beta) = blend.window(node.alpha, node.beta);
        let (found, best) = self.search_moves::<N>(Node { alpha, beta, ..node }, TableMove::First { point, extension });
        let score = blend.score(found);
        if !self.stopped {
            let bound = match best {
                _ if score >= node.beta => Bound::Lower,
                Some(_) => Bound::Exact,
                None => Bound::Upper,
            };
            let Node { depth, estimate, standing, was_principal, .. } = node;
            let entry = Entry { score, bound, depth, best, estimate, was_principal };
            self.search.table.store(self.board.key(), self.board.ply(), entry);
            if !score.is_forced() && (entry.is_at_least(standing) || entry.is_at_most(standing)) {
                self.corrections.note(&self.board, estimate.score, score, depth);
            }
        }
        score
    }

    /// Whether a table entry makes searching needless. A proven result holds at any depth.
    fn settles(&self, entry: &Entry, alpha: Score, beta: Score, depth: Depth) -> bool {
        // Moves cost fractions of a ply, so two paths to one position seldom leave quite the same depth.
        let slack = self.tunables.table_slack + if self.search.threads > 1 { SHARING_SLACK } else { 0 };
        // A leaf's entry stands for no search at all, however little depth is left.
        let is_deep = entry.depth + if entry.depth > 0 { slack } else { 0 } >= depth;
        entry.is_at_least(beta) && (is_deep || entry.score.is_win())
            || entry.is_at_most(alpha) && (is_deep || entry.score.is_loss())
    }

    /// A forced block is no choice, so it costs no depth.
    fn answer_four<N: NodeKind>(&mut self, mut alpha: Score, beta: Score, depth: Depth, expects_cut: bool) -> Score {
        let mut best = Score::loss_in(self.board.ply() + 2);
        for point in five_defences(&self.board) {
            if !self.board.is_legal(point) {
                continue;
            }
            self.search.table.prefetch(self.board.key_after(point));
            self.make(point);
            let score = -self.search::<N>(-beta, -alpha, depth, !N::PRINCIPAL && !expects_cut);
            self.board.undo();
            if N::PRINCIPAL && score > alpha {
                self.extend_variation(point);
            }
            best = best.max(score);
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        best
    }

    /// The best score, and the best move if any beat alpha.
    pub fn search_moves<N: NodeKind>(&mut self, mut node: Node<'_>, table_move: TableMove) -> (Score, Option<Point>) {
        // Moves outside the defences lose to an open four. With no defences to keep to, only a foul is left.
        let mut best_score = Score::loss_in(self.board.ply() + if node.defences.is_some() { 4 } else { 1 });
        let mut best = None;
        let mut failed = ArrayVec::<Point, REMEMBERED_FAILURES>::new();
        let first = if let TableMove::First { point, .. } = table_move { point } else { None };
        let mut picker = Picker::new(first, node.defences);
        let mut tried = 0;
        while let Some(pick) = picker.next(self, best_score.is_loss()) {
            let extension = match table_move {
                TableMove::Skipped(point) if point == pick.point => continue,
                TableMove::First { point, extension } if point == Some(pick.point) => extension,
                _ => 0,
            };
            let lasting = self.lasting_reduction(pick);
            let reduction = (self.reduction::<N>(&node, pick, tried, best_score.is_loss()) - lasting).max(0);
            let is_overdrawn = reduction > node.depth + self.tunables.overdraft;
            if !best_score.is_loss() && (is_overdrawn || self.is_late_move(&node, node.depth, pick, tried)) {
                break;
            }
            let score = self.search_move::<N>(&node, pick.point, tried == 0, extension - lasting, reduction);
            tried += 1;
            if self.stopped {
                break;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                (best, node.alpha) = (Some(pick.point), score);
                if N::PRINCIPAL {
                    self.extend_variation(pick.point);
                }
                if score >= node.beta {
                    self.history.reward(&self.board, pick.point, &failed, node.depth);
                    break;
                }
                // With one good move in hand, the others are less likely to be better still.
                if node.depth > ALPHA_REDUCTION_DEPTH && !score.is_forced() {
                    node.depth -= self.tunables.alpha_reduction.min(PLY + PLY / 2);
                }
            } else {
                failed.try_push(pick.point).ok();
            }
        }
        (best_score, best)
    }

    /// Searches one move: reduced and with a null window first, and in full only if it then looks good.
    pub fn search_move<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        point: Point,
        is_first: bool,
        extension: Depth,
        reduction: Depth,
    ) -> Score {
        let Node { alpha, beta, .. } = *node;
        let deepest = node.depth - LEAST_COST;
        let mut depth = (node.depth - self.cost(node, point) + extension).min(deepest);
        self.search.table.prefetch(self.board.key_after(point));
        self.make(point);
        let mut score = alpha + 1;
        if reduction > 0 && depth > 0 {
            score = -self.search::<Scout>(-alpha - 1, -alpha, depth - reduction, true);
            depth = (depth + self.research_extension(alpha, score)).min(deepest);
        }
        if score > alpha && !(N::PRINCIPAL && is_first) {
            score = -self.search::<Scout>(-alpha - 1, -alpha, depth, !node.expects_cut);
        }
        if score > alpha && N::PRINCIPAL {
            score = -self.search::<Principal>(-beta, -alpha, depth, false);
        }
        self.board.undo();
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::game_after;
    use crate::search::Tunables;
    use crate::search::testing::with_worker;

    /// Whether a fail-low that was `stored` with one depth spares a search to the `asked` one.
    fn is_reused(threads: usize, stored: Depth, asked: Depth) -> bool {
        let entry = Entry {
            score: Score(-9),
            bound: Bound::Upper,
            depth: stored,
            best: None,
            estimate: Estimate::default(),
            was_principal: false,
        };
        with_worker(&game_after(Rule::Freestyle, "h8"), threads, |worker| {
            worker.settles(&entry, Score(0), Score(1), asked)
        })
    }

    #[test]
    fn threads_reuse_a_search_of_nearly_the_same_depth_but_never_a_leaf() {
        let asked = 5 * PLY + Tunables::default().table_slack;
        assert!(is_reused(1, 5 * PLY, asked) && !is_reused(1, 5 * PLY, asked + 1));
        assert!(is_reused(2, 5 * PLY, asked + 1) && !is_reused(2, 5 * PLY, asked + PLY));
        assert!(!is_reused(2, 0, 1));
    }
}
