//! The sequential probability ratio test, over game pairs.
//!
//! A hypothesis fixes only the mean score. So each is stood for by the likeliest distribution of the five pair
//! scores that has its mean, and the test compares those two. That needs no model of draws or of the openings' bias.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::learn::elo::{PAIR_SCORES, Pairs, expected_score};

/// Added to every count, so that a score not yet seen is still possible.
const PRIOR_COUNT: f64 = 1e-3;
const BISECTIONS: usize = 50;
const WIDEST_ELO: f64 = 1000.0;

/// The two hypotheses: the first engine is `elo0` stronger, or `elo1`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bounds {
    elo0: f64,
    elo1: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    #[serde(flatten)]
    bounds: Bounds,
    /// The log-likelihood ratio of `elo1` to `elo0`, and the values at which the test stops.
    pub llr: f64,
    lower: f64,
    upper: f64,
    /// The first one reached stands, whatever games follow.
    decision: Option<Decision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Decision {
    Pass,
    Fail,
}

impl Sprt {
    /// `alpha` is the chance of passing at `elo0`, and `beta` that of failing at `elo1`.
    pub fn new(bounds: Bounds, alpha: f64, beta: f64) -> Self {
        let (lower, upper) = ((beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln());
        Self { bounds, llr: 0.0, lower, upper, decision: None }
    }

    /// Weighs all the pairs so far.
    pub fn update(&mut self, pairs: Pairs) {
        if self.is_decided() || pairs.count() == 0 {
            return;
        }
        let counts = pairs.0.map(|count| count as f64 + PRIOR_COUNT);
        let likelihood = |elo| log_likelihood(counts, expected_score(elo));
        self.llr = likelihood(self.bounds.elo1) - likelihood(self.bounds.elo0);
        if self.llr >= self.upper {
            self.decision = Some(Decision::Pass);
        } else if self.llr <= self.lower {
            self.decision = Some(Decision::Fail);
        }
    }

    pub fn is_decided(&self) -> bool {
        self.decision.is_some()
    }
}

/// The log-likelihood of the counts under the likeliest distribution with this mean, less a constant.
///
/// That distribution is the observed one with each share divided by `1 + tilt * (score - mean)`.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || counts.into_iter().zip(PAIR_SCORES.map(|score| score - mean));
    // Between these tilts every share is positive, and the distribution's mean falls as the tilt grows.
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..BISECTIONS {
        let tilt = f64::midpoint(low, high);
        let excess: f64 = terms().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    terms().map(|(count, gap)| -count * (f64::midpoint(low, high) * gap).ln_1p()).sum()
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bounds: Bounds { elo0, elo1 }, llr, lower, upper, decision } = self;
        let state = match decision {
            Some(Decision::Pass) => "passed",
            Some(Decision::Fail) => "failed",
            None => "undecided",
        };
        write!(f, "SPRT {elo0},{elo1}: LLR {llr:.2} ({lower:.2} to {upper:.2}), {state}")
    }
}

impl FromStr for Bounds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= WIDEST_ELO);
        let bounds = text.split_once(',').and_then(|(elo0, elo1)| Some(Self { elo0: elo(elo0)?, elo1: elo(elo1)? }));
        bounds
            .filter(|bounds| bounds.elo0 < bounds.elo1)
            .ok_or("write two Elo differences, the lower first, as in 0,10")
    }
}

/// Reads `--alpha` or `--beta`.
pub fn error_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&rate| 0.0 < rate && rate < 0.5).ok_or("write a chance above 0 and below 0.5")
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRIALS: usize = 1000;

    /// The share of simulated tests of 0 against 40 Elo that pass, when an opening favours one colour by `bias`.
    fn pass_rate(elo: f64, draws: f64, bias: f64, alpha: f64, beta: f64) -> f64 {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut half_points = |score: f64| {
            let roll = rng.f64();
            usize::from(roll < score + draws / 2.0) + usize::from(roll < score - draws / 2.0)
        };
        let passes = |_: &usize| {
            let (mut test, mut pairs) = (Sprt::new("0,40".parse().unwrap(), alpha, beta), Pairs::default());
            while !test.is_decided() {
                pairs.0[half_points(expected_score(elo) + bias) + half_points(expected_score(elo) - bias)] += 1;
                test.update(pairs);
            }
            test.decision == Some(Decision::Pass)
        };
        (0..TRIALS).filter(passes).count() as f64 / TRIALS as f64
    }

    #[test]
    fn simulated_error_rates_are_those_asked_for() {
        for (draws, bias, alpha, beta) in [(0.0, 0.0, 0.05, 0.05), (0.0, 0.35, 0.05, 0.05), (0.4, 0.1, 0.02, 0.2)] {
            let false_passes = pass_rate(0.0, draws, bias, alpha, beta);
            let false_fails = 1.0 - pass_rate(40.0, draws, bias, alpha, beta);
            println!(
                "draws {draws}, bias {bias}: alpha {false_passes:.3} for {alpha}, beta {false_fails:.3} for {beta}"
            );
            for (found, wanted) in [(false_passes, alpha), (false_fails, beta)] {
                let standard_error = (wanted * (1.0 - wanted) / TRIALS as f64).sqrt();
                assert!((found - wanted).abs() < 3.0 * standard_error, "{found} for {wanted}");
            }
        }
    }

    #[test]
    fn a_few_pairs_alike_decide_nothing() {
        for counts in [[0, 0, 0, 0, 5], [0, 0, 20, 0, 0], [5, 0, 0, 0, 0]] {
            let mut test = Sprt::new("0,10".parse().unwrap(), 0.05, 0.05);
            test.update(Pairs(counts));
            assert!(test.llr.abs() < 1.0, "{test}");
        }
    }
}
