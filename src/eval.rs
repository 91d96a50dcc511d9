//! Evaluation: how good a position is (its value), and how promising each move is (its policy).
//!
//! The evaluator follows the board by reading what has changed, and only when it is asked something.

mod estimate;
pub(crate) mod landmarks;
pub(crate) mod linear;
pub(crate) mod net;
#[cfg(test)]
mod tests;
mod weights;

use arrayvec::ArrayVec;
pub(crate) use estimate::{Estimate, Swing};
use fearless_simd::Level;
pub(crate) use weights::Weights;
pub use weights::WeightsError;
#[cfg(filotto_site)]
pub use weights::supply_weights;

use crate::board::{Board, Mechanics};
use crate::types::{Point, PointSet, Score, Size};
use net::NetState;

/// Policy scores are log-odds, in units of one over this.
pub(crate) const POLICY_PER_LOGIT: i32 = 128;

/// A move and its policy score, in one number that orders by the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RatedMove(i32);

pub(crate) type RatedMoves = ArrayVec<RatedMove, { Size::MAX_AREA }>;

impl RatedMove {
    const POINT_BITS: u32 = Point::COUNT.ilog2();

    pub const fn point(self) -> Point {
        Point::from_index(self.0 as usize % Point::COUNT)
    }

    pub const fn rating(self) -> i32 {
        self.0 >> Self::POINT_BITS
    }

    const fn add(&mut self, rating: i32) {
        self.0 = self.0.wrapping_add(rating << Self::POINT_BITS);
    }
}

/// Evaluates the positions that one board passes through.
pub(crate) struct Evaluator<'w> {
    linear: &'w linear::Linear,
    sums: linear::Sums,
    net: Option<NetState<'w>>,
}

impl<'w> Evaluator<'w> {
    /// For a board on which no move has been made yet. It uses the widest instructions that the processor has.
    pub fn new<M: Mechanics>(weights: &'w Weights, board: &Board<M>) -> Self {
        Self::with_level(weights, board, Level::new())
    }

    fn with_level<M: Mechanics>(weights: &'w Weights, board: &Board<M>, level: Level) -> Self {
        let net = weights.net.as_deref().map(|net| NetState::new(net, board, level));
        Self { linear: &weights.linear, sums: linear::Sums::new(&weights.linear, board), net }
    }

    pub fn estimate<M: Mechanics>(&mut self, board: &Board<M>) -> Estimate {
        let linear = self.sums.value(self.linear, board);
        let without_net = Estimate { score: Score::estimate(linear), ..Estimate::default() };
        self.net.as_mut().map_or(without_net, |net| net.estimate(board, linear))
    }

    /// The estimate's score alone.
    pub fn value<M: Mechanics>(&mut self, board: &Board<M>) -> Score {
        self.estimate(board).score
    }

    /// Fills `rated` with the moves, each rated by its policy score plus its `bonus`.
    pub fn rate<M: Mechanics>(
        &mut self,
        board: &Board<M>,
        moves: PointSet,
        bonus: impl Fn(Point) -> i32,
        rated: &mut RatedMoves,
    ) {
        let linear = self.linear.policy(board);
        rated.clear();
        // Unlike a `for` loop, this reaches the set's own faster `fold`.
        moves.iter().for_each(|point| {
            let mut rated_move = RatedMove(point.index() as i32);
            rated_move.add(linear(point) + bonus(point));
            rated.push(rated_move);
        });
        if let Some(net) = &mut self.net {
            net.add_policy(board, self.sums.value(self.linear, board), rated);
        }
    }
}
