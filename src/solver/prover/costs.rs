//! Guesses at the work that a move will take to prove, from the net's value and policy.

use super::Prover;
use crate::board::Mechanics;
use crate::eval::{POLICY_PER_LOGIT, RatedMoves};
use crate::types::{Point, PointSet, Score};

// A position's cost halves with each logit of its value, nearly, and levels off where the net is sure of a win.
const BITS_PER_LOGIT: f32 = 1.1;
const SURE_WIN: f32 = 5.0;
const SURE_LOSS: f32 = -8.0;

// The powers to which the policy's odds against a move are raised. Those of an attack raise its first cost and its
// weight, and those of a defence lower its cost.
const ATTACK_COST_POWER: f32 = 0.25;
const ATTACK_WEIGHT_POWER: f32 = 0.55;
const DEFENCE_COST_POWER: f32 = 0.35;
/// The weight of even the likeliest attacking move, so that a line does not run on for ever at no cost.
const MOVE_WEIGHT: f32 = 1.5;
/// What the likeliest defence costs, beside the position's own cost.
const DEFENCE_COST: f32 = 1.3;

/// No cost is higher, so that sums stay finite.
pub(super) const MAX_COST: f32 = 1e30;

/// Two to a power, roughly, and the same on every machine.
fn exp2(power: f32) -> f32 {
    const ONE: f32 = (1 << 23) as f32;
    f32::from_bits(((power.clamp(-40.0, 60.0) + 127.0) * ONE) as u32)
}

/// The inverse of [`exp2`].
fn log2(value: f32) -> f32 {
    const ONE: f32 = (1 << 23) as f32;
    value.to_bits() as f32 / ONE - 127.0
}

/// The net's opinion of a position.
pub(super) struct Opinion {
    /// The best move comes first.
    rated: RatedMoves,
    /// The logarithm of the sum of all moves' odds.
    total: f32,
    /// The cost of the position as a whole.
    pub cost: f32,
}

impl Opinion {
    /// The moves, best first, each with the bits of surprise that the policy has at it.
    pub fn moves(&self) -> impl Iterator<Item = (Point, f32)> {
        self.rated
            .iter()
            .map(|rated| (rated.point(), (self.total - bits(rated.rating() - self.rated[0].rating())).max(0.0)))
    }

    /// An attacking move's first cost, and its weight.
    pub fn of_attack(&self, surprise: f32) -> (f32, f32) {
        (self.cost * exp2(ATTACK_COST_POWER * surprise), MOVE_WEIGHT * exp2(ATTACK_WEIGHT_POWER * surprise))
    }

    pub fn of_defence(&self, surprise: f32) -> f32 {
        self.cost * DEFENCE_COST * exp2(-DEFENCE_COST_POWER * surprise)
    }
}

fn bits(rating: i32) -> f32 {
    rating as f32 * std::f32::consts::LOG2_E / POLICY_PER_LOGIT as f32
}

impl<M: Mechanics> Prover<'_, '_, M> {
    pub(super) fn opinion(&mut self, moves: PointSet) -> Opinion {
        let mut rated = RatedMoves::new();
        self.evaluator.rate(&self.board, moves, |_| 0, &mut rated);
        rated.sort_unstable_by(|a, b| b.cmp(a));
        let total = log2(rated.iter().map(|other| exp2(bits(other.rating() - rated[0].rating()))).sum());
        let value = self.evaluator.value(&self.board).value() as f32 / Score::PER_LOGIT;
        let value = if self.board.to_move() == self.attacker { value } else { -value };
        Opinion { rated, total, cost: 1.0 + exp2(BITS_PER_LOGIT * (SURE_WIN - value.max(SURE_LOSS))) }
    }
}
