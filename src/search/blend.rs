//! A shallow search of a calm position is little better than its estimate, so its score is a mean of the two.

use super::node::Node;
use super::{Depth, PLY, Tunables, WHOLE};
use crate::types::Score;

/// A deeper search stands alone.
const BLEND_DEPTH: Depth = 4 * PLY;
/// Shares are finer than the tunables', since they fade with depth.
const ALL: i32 = 4 * WHOLE;
/// The search always keeps a quarter.
const MAX_SHARE: i32 = 3 * WHOLE / 4;

/// How one node's score follows from its best move's. Forced results pass through unchanged.
#[derive(Clone, Copy)]
pub(super) struct Blend {
    standing: Score,
    /// The search's share of [`ALL`].
    trust: i32,
}

impl Blend {
    pub fn new(node: &Node<'_>, tunables: &Tunables) -> Self {
        let share = (tunables.blend + tunables.calm_blend * -node.estimate.sharpness() / 8).clamp(0, MAX_SHARE);
        Self {
            standing: node.standing,
            trust: ALL - ALL / WHOLE * share * (BLEND_DEPTH - node.depth).max(0) / BLEND_DEPTH,
        }
    }

    /// The node's score, given that of its best move.
    pub fn score(self, found: Score) -> Score {
        if !is_estimate(found) {
            return found;
        }
        self.standing + ((found.0 - self.standing.0) * self.trust).div_euclid(ALL)
    }

    /// The window that the best move must be in, for the node to be in `alpha..beta`.
    pub fn window(self, alpha: Score, beta: Score) -> (Score, Score) {
        (self.least_to_reach(alpha + 1) - 1, self.least_to_reach(beta))
    }

    fn least_to_reach(self, bound: Score) -> Score {
        if !is_estimate(bound) {
            return bound;
        }
        let least = self.standing - ((self.standing.0 - bound.0) * ALL).div_euclid(self.trust);
        least.clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE + 1)
    }
}

fn is_estimate(score: Score) -> bool {
    score.0.abs() <= Score::MAX_ESTIMATE.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_fails_high_or_low_exactly_when_its_best_move_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut any_score = || match rng.u8(..8) {
            0 => Score::win_in(rng.usize(1..9)),
            1 => Score::loss_in(rng.usize(1..9)),
            2..5 => Score::estimate(rng.i32(-8000..8000)),
            _ => Score(rng.i32(-9..9)),
        };
        for trust in (ALL / 4..=ALL).cycle().take(50_000) {
            let blend = Blend { standing: Score::estimate(any_score().0), trust };
            let (alpha, beta, found) = (any_score(), any_score(), any_score());
            let (score, (low, high)) = (blend.score(found), blend.window(alpha, beta));
            assert_eq!((score <= alpha, score >= beta), (found <= low, found >= high));
            assert!(if found.is_forced() { score == found } else { is_estimate(score) });
        }
    }
}
