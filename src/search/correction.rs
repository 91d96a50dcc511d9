//! Correction history: how far this search has found the evaluation to be wrong after each move.

use super::{Depth, PLY};
use crate::board::{Board, Mechanics};
use crate::types::{PerColour, Point, Score};

/// Errors are kept this much finer than scores.
const GRAIN: i32 = 16;
/// A larger error is a tactic, and says nothing of other positions.
const MAX_ERROR: i32 = 200;
/// A search moves the mean by one part in this many for each ply of its depth...
const INERTIA: i32 = 64;
/// ...up to this many plies.
const MAX_WEIGHT: i32 = 12;

/// Running means: by side to move, by which of the last two moves, and by its point.
pub(super) struct Corrections(PerColour<[[i16; Point::COUNT]; 2]>);

impl Corrections {
    pub fn new() -> Self {
        Self(PerColour([[[0; Point::COUNT]; 2]; 2]))
    }

    /// The mean error of positions with the same last moves.
    pub fn error<M: Mechanics>(&self, board: &Board<M>) -> i32 {
        let means = self.0[board.to_move()].iter().zip(board.recent_moves());
        means.map(|(means, point)| i32::from(means[point.map_or(0, Point::index)])).sum::<i32>() / (2 * GRAIN)
    }

    pub fn note<M: Mechanics>(&mut self, board: &Board<M>, estimate: Score, found: Score, depth: Depth) {
        let error = GRAIN * (found.0 - estimate.0).clamp(-MAX_ERROR, MAX_ERROR);
        let weight = (1 + depth / PLY).clamp(1, MAX_WEIGHT);
        for (means, point) in self.0[board.to_move()].iter_mut().zip(board.recent_moves()) {
            let mean = &mut means[point.map_or(0, Point::index)];
            *mean += ((error - i32::from(*mean)) * weight / INERTIA) as i16;
        }
    }
}
