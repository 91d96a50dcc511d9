//! Evaluation: how good a position is (its value), and how promising each move is (its policy).
//!
//! The evaluator follows the board by reading what each move changed, and only when it is asked something.

pub(crate) mod linear;
mod weights;

pub(crate) use weights::Weights;
pub use weights::WeightsError;

use crate::board::{Board, Mechanics};
use crate::types::{Point, PointSet, Score};

/// Policy scores are log-odds, in units of one over this.
pub(crate) const POLICY_PER_LOGIT: i32 = 128;

/// Evaluates the positions that one board passes through.
pub(crate) struct Evaluator<'w> {
    weights: &'w Weights,
    sums: linear::Sums,
}

impl<'w> Evaluator<'w> {
    /// For a board on which no move has been made yet.
    pub fn new<M: Mechanics>(weights: &'w Weights, board: &Board<M>) -> Self {
        Self { weights, sums: linear::Sums::new(&weights.linear, board) }
    }

    /// An estimate for the side to move.
    pub fn value<M: Mechanics>(&mut self, board: &Board<M>) -> Score {
        Score::estimate(self.sums.value(&self.weights.linear, board))
    }

    /// Calls `rate` with each move and its policy score.
    pub fn policy<M: Mechanics>(&mut self, board: &Board<M>, moves: PointSet, mut rate: impl FnMut(Point, i32)) {
        let linear = self.weights.linear.policy(board);
        for point in moves {
            rate(point, linear(point));
        }
    }
}
