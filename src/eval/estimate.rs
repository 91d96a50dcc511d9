//! What the evaluation says of a position: a score, and how far a search is likely to move it.

use crate::types::Score;

/// A position's static evaluation, for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub score: Score,
    /// Few searches of this position end further above the score...
    pub upside: Swing,
    /// ...or further below it.
    pub downside: Swing,
}

impl Estimate {
    /// Zero for a typical position, and more the further a search may move its score either way.
    pub const fn sharpness(self) -> i32 {
        self.upside.steps() + self.downside.steps()
    }
}

/// A distance from a score, as the logarithm of its ratio to the typical one. It fits in four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Swing(i8);

impl Swing {
    pub const STEPS_PER_DOUBLING: i32 = 3;
    const LEAST: i32 = -8;
    const MOST: i32 = 7;

    /// The nearest swing to a number of doublings, which is given in units of `one`.
    pub fn of_doublings(doublings: i32, one: i32) -> Self {
        let steps = (doublings.saturating_mul(Self::STEPS_PER_DOUBLING).saturating_add(one / 2)).div_euclid(one);
        Self(steps.clamp(Self::LEAST, Self::MOST) as i8)
    }

    /// Zero for a typical position, and less for a quiet one.
    pub const fn steps(self) -> i32 {
        self.0 as i32
    }

    pub const fn pack([low, high]: [Self; 2]) -> u8 {
        (low.0 & 0xf | high.0 << 4) as u8
    }

    pub const fn unpack(bits: u8) -> [Self; 2] {
        [Self((bits << 4) as i8 >> 4), Self(bits as i8 >> 4)]
    }
}
