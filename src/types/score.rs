//! The value of a position.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A position's value to the side to move: an estimate, or a forced result. It prints as `35`, `+M9` or `-M8`.
///
/// ```
/// use filotto::{Control, Engine, Game, Limits, Rule, Size, parse_moves};
///
/// let open_four = Game::from_moves(Rule::Freestyle, Size::square(15)?, parse_moves("h8 a1 i8 a3 j8 a5 k8")?)?;
/// let score = Engine::new().search(&open_four, &Limits::nodes(1000), &Control::default(), |_| {})?.score();
/// assert!(score.is_loss() && (-score).is_win());
/// assert_eq!(score.plies_to_end(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// An even game.
    pub const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(Self::WIN + 1);
    /// No estimate goes beyond this, so none is mistaken for a forced result.
    pub(crate) const MAX_ESTIMATE: Self = Self(6000);
    /// Estimates are log-odds of winning, in units of one over this.
    pub(crate) const PER_LOGIT: f32 = 200.0;
    const WIN: i32 = 30_000;
    const LONGEST_WIN: i32 = 1000;

    /// A win on the board after this many moves, both sides' counted.
    pub(crate) const fn win_in(plies: usize) -> Self {
        Self(Self::WIN - plies as i32)
    }

    pub(crate) const fn loss_in(plies: usize) -> Self {
        Self(plies as i32 - Self::WIN)
    }

    pub(crate) fn estimate(value: i32) -> Self {
        Self(value.clamp(-Self::MAX_ESTIMATE.0, Self::MAX_ESTIMATE.0))
    }

    /// The score as a number: larger is better, and forced results lie beyond every estimate.
    pub const fn value(self) -> i32 {
        self.0
    }

    /// Whether the side to move has a forced win.
    pub const fn is_win(self) -> bool {
        self.0 >= Self::WIN - Self::LONGEST_WIN
    }

    /// Whether the opponent has a forced win.
    pub const fn is_loss(self) -> bool {
        self.0 <= Self::LONGEST_WIN - Self::WIN
    }

    /// Whether either side has a forced win.
    pub const fn is_forced(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The moves left in a forced result, both sides' counted.
    pub const fn plies_to_end(self) -> Option<usize> {
        if self.is_forced() { Some((Self::WIN - self.0.abs()) as usize) } else { None }
    }

    /// The expected share of the points, from 0 to 1, with a draw as a half.
    pub fn win_rate(self) -> f32 {
        1.0 / (1.0 + (-self.0 as f32 / Self::PER_LOGIT).exp())
    }

    /// The same result seen from `plies` moves earlier, or later if negative. Estimates do not change.
    pub(crate) const fn delayed(self, plies: i32) -> Self {
        if self.is_forced() { Self(self.0 - self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// For the search's windows, and no part of the library's API: a sum need not be a score.
#[doc(hidden)]
impl Add<i32> for Score {
    type Output = Self;

    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

#[doc(hidden)]
impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies_to_end() {
            Some(plies) => format!("{}M{plies}", if self.is_win() { '+' } else { '-' }),
            None => self.0.to_string(),
        })
    }
}
