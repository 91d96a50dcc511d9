//! The search below the root.
//!
//! A forced result is always real: no move is skipped at a node until some move is known not to lose.

use arrayvec::ArrayVec;

use super::picker::{Pick, Picker};
use super::table::{Bound, Entry};
use super::{Depth, MAX_PLY, PLY, Worker};
use crate::board::Mechanics;
use crate::eval::POLICY_PER_LOGIT;
use crate::eval::linear::faces_three;
use crate::movegen::{five_defences, static_result, three_defences};
use crate::pattern::Threat;
use crate::types::{Point, PointSet, Score};

/// Only this many failed moves of a node are marked down in the history.
const REMEMBERED_FAILURES: usize = 12;
/// A move always costs this much, whatever its extension, so that every line ends.
const LEAST_COST: Depth = PLY / 8;
/// The table's move is tested for singularity only if it was searched to within this of the node's depth.
const SINGULAR_SLACK: Depth = 3 * PLY;
/// Shallower nodes are cheap enough to search in full without a move from the table.
const UNKNOWN_NODE_DEPTH: Depth = 3 * PLY;
/// Each thread's history orders moves, and so reduces them, a little differently. Without this slack, one would search
/// again much of what another has just finished at nearly the same depth.
const SHARING_SLACK: Depth = 3 * PLY / 8;
/// The deficit that [`Tunables::deficit_reduction`](super::Tunables) is given for, and the most that counts.
const DEFICIT_UNIT: i32 = 256;
const MAX_DEFICIT: i32 = 3 * DEFICIT_UNIT;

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
    pub estimate: Score,
    /// The only moves that stop the opponent's three, if it has one.
    pub defences: Option<&'a PointSet>,
}

/// The table's move, and what to do with it.
#[derive(Clone, Copy)]
enum TableMove {
    First { point: Option<Point>, extension: Depth },
    Skipped(Point),
}

impl<M: Mechanics> Worker<'_, M> {
    /// The position's score, or a bound on it outside `alpha..beta`.
    pub fn search<N: NodeKind>(&mut self, alpha: Score, beta: Score, mut depth: Depth, expects_cut: bool) -> Score {
        let ply = self.board.ply();
        if N::PRINCIPAL {
            self.variations[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if let Some(score) = static_result(&self.board) {
            return score.delayed(ply as i32);
        }
        if self.stopped || ply >= MAX_PLY || self.board.is_full() {
            return Score::DRAW;
        }
        // No line from here can beat a result that is already known to come sooner.
        let (alpha, beta) = (alpha.max(Score::loss_in(ply + 1)), beta.min(Score::win_in(ply + 2)));
        if alpha >= beta {
            return alpha;
        }
        if self.board.has_winning_point(!self.board.to_move()) {
            return self.answer_four::<N>(alpha, beta, depth, expects_cut);
        }

        let entry = self.search.table.probe(self.board.key(), ply);
        if let Some(entry) = entry.filter(|entry| !N::PRINCIPAL && self.settles(entry, alpha, beta, depth)) {
            return entry.score;
        }
        let estimate = entry.map_or_else(|| self.evaluator.value(&self.board), |entry| entry.estimate);
        let horizon = if faces_three(&self.board) { self.tunables.three_horizon } else { 0 };
        if depth + horizon <= 0 {
            return self.quiesce(beta, estimate, entry);
        }
        depth = depth.max(1);
        let defences = three_defences(&self.board);
        let mut node = Node { alpha, beta, depth, expects_cut, estimate, defences: defences.as_ref() };
        if !N::PRINCIPAL
            && let Some(score) = self.prune(&node, entry)
        {
            return score;
        }

        let point = entry.and_then(|entry| entry.best);
        depth = self.depth_to_search(depth, point);
        node.depth = depth;
        let is_singular = entry.is_some_and(|entry| self.is_singular(&node, &entry));
        let extension = if is_singular { self.tunables.singular_extension } else { 0 };
        let (score, best) = self.search_moves::<N>(node, TableMove::First { point, extension });
        if !self.stopped {
            let bound = match best {
                _ if score >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
                None => Bound::Upper,
            };
            self.search.table.store(self.board.key(), ply, Entry { score, bound, depth, best, estimate });
        }
        score
    }

    /// Whether a table entry makes searching needless. A proven result holds at any depth.
    fn settles(&self, entry: &Entry, alpha: Score, beta: Score, depth: Depth) -> bool {
        // A leaf's entry stands for no search at all, however little depth is left.
        let has_slack = self.search.threads > 1 && entry.depth > 0;
        let needed = if has_slack { self.depth_to_search(depth, entry.best) - SHARING_SLACK } else { depth };
        let is_deep = entry.depth >= needed;
        entry.is_at_least(beta) && (is_deep || entry.score.is_win())
            || entry.is_at_most(alpha) && (is_deep || entry.score.is_loss())
    }

    /// The depth that a node is searched to, and stored with: less than was asked if the table has no move for it.
    fn depth_to_search(&self, depth: Depth, table_move: Option<Point>) -> Depth {
        let is_unknown = table_move.is_none() && depth >= UNKNOWN_NODE_DEPTH;
        if is_unknown { depth - self.tunables.unknown_node_reduction } else { depth }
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

    /// A score for a node whose estimate is too far outside the window to be worth a search.
    fn prune(&mut self, node: &Node<'_>, entry: Option<Entry>) -> Option<Score> {
        if node.beta.is_forced() {
            return None;
        }
        let tunables = self.tunables;
        let is_better_guess = |entry: &Entry| entry.is_at_least(node.estimate) || entry.is_at_most(node.estimate);
        let guess = entry.filter(is_better_guess).map_or(node.estimate, |entry| Score::estimate(entry.score.0));
        if guess + tunables.razor_margin + tunables.razor_per_ply * node.depth / PLY <= node.alpha {
            let score = self.quiesce(node.beta, node.estimate, entry);
            return Some(if score.is_win() { score } else { guess });
        }
        let danger = if node.defences.is_some() { tunables.futility_under_three } else { 0 };
        let margin = tunables.futility_margin + danger + tunables.futility_per_ply * node.depth / PLY;
        (guess - margin >= node.beta).then_some(guess)
    }

    /// Whether a shallow search finds every other move clearly worse than the table's.
    fn is_singular(&mut self, node: &Node<'_>, entry: &Entry) -> bool {
        let Some(point) = entry.best else { return false };
        if node.depth < self.tunables.singular_depth
            || entry.depth < node.depth - SINGULAR_SLACK
            || entry.score.is_forced()
            || !entry.is_at_least(entry.score)
        {
            return false;
        }
        let beta = entry.score - self.tunables.singular_margin;
        let others = Node { alpha: beta - 1, beta, depth: node.depth / 2, ..*node };
        self.search_moves::<Scout>(others, TableMove::Skipped(point)).0 < beta
    }

    /// The best score, and the best move if any beat alpha.
    fn search_moves<N: NodeKind>(&mut self, mut node: Node<'_>, table_move: TableMove) -> (Score, Option<Point>) {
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
            let reduction = self.reduction::<N>(&node, pick, tried, best_score.is_loss());
            let is_overdrawn = reduction > node.depth + self.tunables.overdraft;
            if !best_score.is_loss() && (is_overdrawn || self.is_too_late(node.depth, pick, tried)) {
                break;
            }
            let score = self.search_move::<N>(&node, pick.point, tried == 0, extension, reduction);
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
            } else {
                failed.try_push(pick.point).ok();
            }
        }
        (best_score, best)
    }

    /// Whether this move and all after it are too unlikely for the depth left.
    pub fn is_too_late(&self, depth: Depth, pick: Pick, tried: usize) -> bool {
        let tunables = self.tunables;
        16 * tried as i32 >= tunables.move_count + tunables.move_count_per_ply * depth / PLY
            || pick.gap > tunables.policy_gap + tunables.policy_gap_per_ply * depth / PLY
    }

    /// How much shallower a move is searched at first.
    pub fn reduction<N: NodeKind>(&self, node: &Node<'_>, pick: Pick, tried: usize, is_desperate: bool) -> Depth {
        if tried == 0 {
            return 0;
        }
        let tunables = self.tunables;
        let deficit = (node.alpha.0 - node.estimate.0).clamp(0, MAX_DEFICIT);
        let lateness = log2_sixteenths(node.depth / PLY + 1) * log2_sixteenths(tried as i32 + 1);
        let reduction = tunables.late_reduction * lateness / (16 * 16)
            + tunables.policy_reduction * pick.gap / POLICY_PER_LOGIT
            + tunables.base_reduction
            - tunables.defence_relief * Depth::from(node.defences.is_some())
            + tunables.deficit_reduction * deficit / DEFICIT_UNIT
            + tunables.cut_reduction * Depth::from(node.expects_cut)
            - tunables.principal_relief * Depth::from(N::PRINCIPAL)
            - tunables.desperate_relief * Depth::from(is_desperate);
        reduction.max(0)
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
        let depth = node.depth - (self.cost(node, point) - extension).max(LEAST_COST);
        self.search.table.prefetch(self.board.key_after(point));
        self.make(point);
        let mut score = alpha + 1;
        if reduction > 0 && depth > 0 {
            score = -self.search::<Scout>(-alpha - 1, -alpha, depth - reduction, true);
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

    /// The depth that a move uses up. Forcing moves and their answers branch less, so they cost less.
    fn cost(&self, node: &Node<'_>, point: Point) -> Depth {
        let threat = self.board.threat(self.board.to_move(), point);
        match (threat >= Threat::Four, node.defences.is_some()) {
            (true, true) => self.tunables.delay_cost,
            (true, false) => self.tunables.four_cost,
            (false, true) => self.tunables.defence_cost,
            (false, false) if threat >= Threat::Three => self.tunables.three_cost,
            (false, false) => PLY,
        }
    }
}

/// Sixteen times the binary logarithm, straight between powers of two: in integers, to be the same on every machine.
fn log2_sixteenths(value: i32) -> i32 {
    let whole = value.max(1).ilog2();
    16 * whole as i32 + ((value.max(1) << 4) >> whole) - 16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Gomoku};
    use crate::eval::Weights;
    use crate::rules::Rule;
    use crate::rules::testing::game_after;
    use crate::search::{Control, Limits, Search, Signals, Table, Tunables};

    /// Whether a fail-low that was `stored` with one depth spares a search to the `asked` one.
    fn is_reused(threads: usize, stored: Depth, asked: Depth) -> bool {
        let search = Search {
            table: &Table::new(0),
            weights: &Weights::built_in(Rule::Freestyle),
            tunables: &Tunables::default(),
            limits: &Limits::default(),
            control: &Control::default(),
            threads,
        };
        let board = Board::<Gomoku>::new(&game_after(Rule::Freestyle, "h8"));
        let entry = Entry { score: Score(-9), bound: Bound::Upper, depth: stored, best: None, estimate: Score(0) };
        Worker::new(&search, &Signals::default(), board).settles(&entry, Score(0), Score(1), asked)
    }

    #[test]
    fn threads_reuse_a_search_of_nearly_the_same_depth_but_never_a_leaf() {
        assert!(is_reused(2, 5 * PLY, 5 * PLY + PLY / 2) && !is_reused(1, 5 * PLY, 5 * PLY + PLY / 2));
        assert!(!is_reused(2, 5 * PLY, 6 * PLY));
        assert!(!is_reused(2, 0, 1));
    }
}
