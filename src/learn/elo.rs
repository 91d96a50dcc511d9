//! Elo from game pairs. Both games of a pair share an opening, whose bias cancels in their sum.

use std::fmt;
use std::ops::Add;

use serde::{Deserialize, Serialize};

/// Standard errors either side of the mean that hold 95% of a normal distribution.
const Z_95: f64 = 1.96;
/// A clean sweep is infinitely many Elo, so scores are kept this far from 0 and 1.
const LEAST_SCORE: f64 = 0.001;
const ELO_PER_DECADE: f64 = 400.0;

/// The share of a pair's points that each count in [`Pairs`] stands for.
pub const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The numbers of pairs in which an engine scored 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairs(pub [u64; 5]);

/// An Elo difference.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Estimate {
    /// Needs one pair.
    pub elo: Option<f64>,
    /// The 95% interval. Needs two pairs.
    interval: Option<[f64; 2]>,
}

impl Pairs {
    /// One pair, with this many half points.
    pub fn of(half_points: usize) -> Self {
        Self(std::array::from_fn(|index| u64::from(index == half_points)))
    }

    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The same pairs from the opponent's side.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub fn estimate(self) -> Estimate {
        let count = self.count() as f64;
        let mean = self.sum(|score| score) / count;
        let variance = self.sum(|score| (score - mean).powi(2)) / (count - 1.0);
        let margin = Z_95 * (variance / count).sqrt();
        Estimate {
            elo: (self.count() > 0).then(|| elo(mean)),
            interval: (self.count() > 1).then(|| [elo(mean - margin), elo(mean + margin)]),
        }
    }

    fn sum(self, term: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().zip(PAIR_SCORES).map(|(&count, score)| count as f64 * term(score)).sum()
    }
}

impl Add for Pairs {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = |elo: f64| elo.round() as i32;
        match (self.elo.map(whole), self.interval.map(|ends| ends.map(whole))) {
            (Some(elo), Some([low, high])) => write!(f, "{elo:+} (95%: {low:+} to {high:+})"),
            (Some(elo), None) => write!(f, "{elo:+}"),
            (None, _) => write!(f, "unknown"),
        }
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(LEAST_SCORE, 1.0 - LEAST_SCORE);
    ELO_PER_DECADE * (score / (1.0 - score)).log10()
}

/// The share of the points that an engine this much stronger takes.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / ELO_PER_DECADE))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures are from Python's `statistics.mean` and `statistics.stdev` over the hundred pairs' scores.
    #[test]
    fn the_interval_is_that_of_the_pairs_mean() {
        let Estimate { elo: Some(elo), interval: Some([low, high]) } = Pairs([12, 3, 55, 6, 24]).estimate() else {
            panic!("no interval");
        };
        for (found, wanted) in [(elo, 47.1919), (low, 5.5969), (high, 90.1834)] {
            assert!((found - wanted).abs() < 1e-4, "{found}");
        }
    }

    #[test]
    fn few_or_one_sided_pairs_give_no_nonsense() {
        let shown = |counts| Pairs(counts).estimate().to_string();
        assert_eq!(shown([0; 5]), "unknown");
        assert_eq!(shown([0, 0, 1, 0, 0]), "+0");
        assert_eq!(shown([0, 0, 0, 0, 9]), "+1200 (95%: +1200 to +1200)");
    }
}
