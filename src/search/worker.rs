//! One search thread's state.

use std::sync::atomic::Ordering::Relaxed;

use super::correction::Corrections;
use super::history::History;
use super::{MAX_PLY, Search, Signals, Tunables, WHOLE};
use crate::board::{Board, Mechanics};
use crate::eval::linear::faces_three;
use crate::eval::{Estimate, Evaluator};
use crate::types::{Point, Score};

/// Room for the deepest line, whatever the platform's default.
pub(super) const STACK_BYTES: usize = 8 << 20;
/// The clock is read once in this many nodes: well under a millisecond.
const NODES_PER_CHECK: u64 = 256;
/// No limit stops a search before this many nodes, which is enough to see which answer to a four holds.
const GRACE_NODES: u64 = 48;

pub(super) struct Worker<'a, M: Mechanics> {
    pub search: &'a Search<'a>,
    pub tunables: &'a Tunables,
    pub board: Board<M>,
    pub evaluator: Evaluator<'a>,
    pub history: History,
    pub corrections: Corrections,
    /// The static score at each ply of the current path.
    pub standings: [Score; MAX_PLY],
    /// The best line found from each ply of the current path.
    pub variations: Vec<Vec<Point>>,
    pub selective_depth: usize,
    /// Once set, every score on the way back to the root is meaningless.
    pub stopped: bool,
    pub nodes: u64,
    /// The plies from the root after which the referee calls a draw.
    pub plies_to_draw: usize,
    signals: &'a Signals,
    counted_nodes: u64,
    next_check: u64,
}

impl<'a, M: Mechanics> Worker<'a, M> {
    pub fn new(search: &'a Search<'a>, signals: &'a Signals, board: Board<M>) -> Self {
        let plies_to_draw = search.limits.draw_after.and_then(|last| last.checked_sub(board.game_ply()));
        Self {
            search,
            tunables: search.tunables,
            evaluator: Evaluator::new(search.weights, &board),
            board,
            history: History::new(),
            corrections: Corrections::new(),
            standings: [Score::DRAW; MAX_PLY],
            variations: vec![Vec::new(); MAX_PLY + 1],
            selective_depth: 0,
            stopped: false,
            nodes: 0,
            plies_to_draw: plies_to_draw.filter(|&plies| plies > 0).unwrap_or(usize::MAX),
            signals,
            counted_nodes: 0,
            next_check: GRACE_NODES,
        }
    }

    /// Makes a move, and counts it as a node.
    pub fn make(&mut self, point: Point) {
        self.board.make(point);
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check_limits();
        }
    }

    /// The position's static score: its estimate, corrected by what this search has found, and a bonus for the move.
    pub fn standing(&self, estimate: Estimate) -> Score {
        let tempo = if faces_three(&self.board) { self.tunables.tempo_under_three } else { self.tunables.tempo };
        let correction = self.corrections.error(&self.board) * self.tunables.correction / WHOLE;
        Score::estimate(estimate.score.0 + correction + tempo)
    }

    /// Adds this thread's new nodes to the shared count, and returns the count.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.counted_nodes, self.nodes);
        self.signals.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    pub fn nodes_left(&mut self) -> u64 {
        self.search.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.total_nodes())
    }

    #[cold]
    fn check_limits(&mut self) {
        let nodes_left = self.nodes_left();
        self.next_check = self.nodes + nodes_left.clamp(1, NODES_PER_CHECK);
        self.stopped |= nodes_left == 0 || self.signals.finished.load(Relaxed) || self.search.control.must_stop();
    }

    /// Makes `point`, followed by the line below it, the best line from this ply.
    pub fn extend_variation(&mut self, point: Point) {
        if let [line, rest, ..] = &mut self.variations[self.board.ply()..] {
            line.clear();
            line.push(point);
            line.extend_from_slice(rest);
        }
    }
}
