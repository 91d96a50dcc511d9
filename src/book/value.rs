//! What a position is worth, and on what grounds.

use serde::{Deserialize, Serialize};

use crate::types::Score;

/// The length given to a claimed result that names none. No real one is as long.
pub(super) const UNKNOWN_PLIES: usize = 500;

/// The grounds for a [`Value`]. It is `estimate`, `claim` or `proof` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// A search's opinion.
    Estimate,
    /// A result that rests on the word of a file or a user.
    Claim,
    /// A result that Filotto has proved.
    Proof,
}

/// A score and its grounds. A result that is neither a win nor a loss is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// The score. The length of a claimed result may be unknown, so ask [`Value::plies`] for it.
    pub score: Score,
    /// Its grounds.
    pub basis: Basis,
}

impl Value {
    pub(super) fn of(basis: Basis, score: Option<Score>) -> Option<Self> {
        score.map(|score| Self { score, basis })
    }

    /// `win`, `loss` or `draw`, unless this is an estimate.
    pub fn result(self) -> Option<&'static str> {
        match self.score {
            _ if self.basis == Basis::Estimate => None,
            score if score.is_win() => Some("win"),
            score if score.is_loss() => Some("loss"),
            _ => Some("draw"),
        }
    }

    /// The moves of both sides that are left in a win or a loss, if that is known.
    pub fn plies(self) -> Option<usize> {
        self.score.plies_to_end().filter(|&plies| plies < UNKNOWN_PLIES)
    }

    /// Orders moves from the worst to the best. A proof counts for more than a claim, whichever way it goes.
    pub(super) fn rank(self) -> (i32, Score) {
        let certainty = if self.score.is_forced() { self.basis as i32 } else { 0 };
        (certainty * self.score.value().signum(), self.score)
    }
}

/// A position's score as that of the move that led to it.
pub(super) fn earlier(score: Score) -> Score {
    bounded((-score).delayed(1))
}

/// A move's score as that of the position after it.
pub(super) fn later(score: Score) -> Score {
    bounded(-score.delayed(-1))
}

/// Any number as a score that the book can hold.
pub(super) fn bounded(score: Score) -> Score {
    let score = score.clamp(Score::loss_in(0), Score::win_in(0));
    match score.plies_to_end() {
        None => Score::estimate(score.value()),
        Some(plies) if score.is_win() => Score::win_in(plies.min(UNKNOWN_PLIES)),
        Some(plies) => Score::loss_in(plies.min(UNKNOWN_PLIES)),
    }
}

/// How often a move was played in the games of a book, and how those ended for its player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The games, with or without a result.
    pub games: u32,
    /// Those won.
    pub wins: u32,
    /// Those drawn.
    pub draws: u32,
    /// Those lost.
    pub losses: u32,
}

impl Tally {
    /// The share of the points in the games that have a result.
    pub fn score(self) -> Option<f64> {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(f64::from);
        Some((wins + draws / 2.0) / (wins + draws + losses)).filter(|share| share.is_finite())
    }
}
