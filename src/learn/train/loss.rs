//! The losses, and their gradients.

use std::fmt;
use std::ops::AddAssign;

/// The policy's share of the gradient, beside the value's. It is small, since a better value wins far more games.
pub const POLICY_WEIGHT: f32 = 0.1;

/// The share of searches that stay within a swing.
pub const SWING_QUANTILE: f32 = 0.85;
/// The swing of a typical position, in logits.
pub const TYPICAL_SWING: f32 = 0.6;
/// Smaller swings, and those to the other side, count as this one.
const LEAST_SWING: f32 = TYPICAL_SWING / 8.0;

/// The gradient of the quantile (pinball) loss, for a swing of so many `doublings` when the search `moved` that way.
pub fn swing_gradient(doublings: f32, moved: f32) -> f32 {
    f32::from(moved.max(LEAST_SWING) <= TYPICAL_SWING * doublings.exp2()) - SWING_QUANTILE
}

/// Losses summed over some positions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub positions: u64,
    /// The divergence of the predicted win rate from the target.
    pub value: f64,
    pub choices: u64,
    /// The cross-entropy of the best move.
    pub policy: f64,
    /// The choices in which the best move was rated highest.
    pub hits: u64,
}

impl Loss {
    /// Adds a position's value loss, and returns its gradient with respect to the logit.
    pub fn add_value(&mut self, logit: f32, target: f32) -> f32 {
        let softplus = |x: f32| x.max(0.0) + (-x.abs()).exp().ln_1p();
        let entropy = |p: f32| -p * p.max(f32::MIN_POSITIVE).ln();
        self.positions += 1;
        self.value += f64::from(softplus(logit) - target * logit - entropy(target) - entropy(1.0 - target));
        1.0 / (1.0 + (-logit).exp()) - target
    }

    /// Adds a position's policy loss, and turns each logit into the weighted gradient with respect to it.
    pub fn add_policy(&mut self, logits: &mut [f32], best: usize) {
        let Some(&best_logit) = logits.get(best) else { return };
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        for logit in logits.iter_mut() {
            *logit = (*logit - top).exp();
        }
        let total: f32 = logits.iter().sum();
        for odds in logits.iter_mut() {
            *odds *= POLICY_WEIGHT / total;
        }
        logits[best] -= POLICY_WEIGHT;
        self.choices += 1;
        self.policy += f64::from(total.ln() + top - best_logit);
        self.hits += u64::from(best_logit >= top);
    }

    pub fn means(&self) -> Means {
        let choices = self.choices.max(1) as f64;
        Means {
            value: self.value / self.positions.max(1) as f64,
            policy: self.policy / choices,
            accuracy: self.hits as f64 / choices,
        }
    }
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Means {
    pub value: f64,
    pub policy: f64,
    pub accuracy: f64,
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.value += other.value;
        self.choices += other.choices;
        self.policy += other.policy;
        self.hits += other.hits;
    }
}

impl std::iter::Sum for Loss {
    fn sum<I: Iterator<Item = Self>>(losses: I) -> Self {
        let mut total = Self::default();
        losses.for_each(|loss| total += loss);
        total
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Means { value, policy, accuracy } = self.means();
        write!(f, "value {value:.4}, policy {policy:.3}, best move first {:.1}%", 100.0 * accuracy)
    }
}
