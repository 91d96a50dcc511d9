//! What a file or a user says of a position, in the terms of a Yixin database, which are the richest.

use super::value::{UNKNOWN_PLIES, bounded};
use crate::types::Score;

/// Beyond this, a value is a mate.
const LEAST_MATE: i32 = 29_500;
/// An exact value is worth this many plies more than a bound.
const EXACT_BONUS: i32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claim {
    /// `w`, `l` or `d` for the player who has just moved, or a user's mark.
    pub label: Option<u8>,
    /// For the side to move.
    pub value: i16,
    pub depth: i16,
    /// 0 for none, 1 for an upper bound, 2 for a lower one, or [`Claim::EXACT`].
    pub bound: u8,
}

impl Claim {
    pub const EXACT: u8 = 3;
    /// The mark of a move that a search leaves out, and of one that it must play.
    pub const BLOCKED: u8 = b'x';
    pub const FORCED: u8 = b'!';

    /// A win, a loss or, for any other score, a draw for the side to move.
    pub fn of_result(score: Score) -> Self {
        let label = match score {
            _ if score.is_loss() => b'w',
            _ if score.is_win() => b'l',
            _ => b'd',
        };
        let has_length = score.plies_to_end().is_some_and(|plies| plies < UNKNOWN_PLIES);
        Self { label: Some(label), value: if has_length { score.value() as i16 } else { 0 }, depth: 0, bound: 0 }
    }

    pub fn of_estimate(score: Score, depth: u32) -> Self {
        Self { label: None, value: score.value() as i16, depth: depth.min(u8::MAX.into()) as i16, bound: Self::EXACT }
    }

    /// A printable character as a label.
    pub fn label_of(code: i64) -> Option<u8> {
        let label = u8::try_from(code).ok().filter(u8::is_ascii_graphic)?;
        Some(if b"WLDX".contains(&label) { label.to_ascii_lowercase() } else { label })
    }

    /// The result for the side to move, with a draw as zero.
    pub fn result(self) -> Option<Score> {
        let value = bounded(Score(self.value.into()));
        let plies = |agrees: bool| value.plies_to_end().filter(|_| agrees).unwrap_or(UNKNOWN_PLIES);
        match self.label? {
            b'w' => Some(Score::loss_in(plies(i32::from(self.value) < -LEAST_MATE))),
            b'l' => Some(Score::win_in(plies(i32::from(self.value) > LEAST_MATE))),
            b'd' => Some(Score::DRAW),
            _ => None,
        }
    }

    pub fn estimate(self) -> Option<Score> {
        (self.result().is_none() && self.bound == Self::EXACT).then(|| Score::estimate(self.value.into()))
    }

    /// A result replaces no result or another one, and a shorter mate a longer. Of two estimates, the deeper stays.
    pub fn merged(self, new: Self) -> Self {
        let weight = |claim: Self| {
            (claim.bound != 0, i32::from(claim.depth) + EXACT_BONUS * i32::from(claim.bound == Self::EXACT))
        };
        match (self.result(), new.result()) {
            (Some(old), Some(result)) if self.label == new.label && old.plies_to_end() <= result.plies_to_end() => self,
            (_, Some(_)) => new,
            (Some(_), None) => self,
            (None, None) => {
                Self { label: self.label.or(new.label), ..if weight(new) > weight(self) { new } else { self } }
            }
        }
    }
}
