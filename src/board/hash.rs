//! Zobrist keys. They are the same on every machine and in every run.

use std::ops::{BitXor, BitXorAssign};

use crate::rules::Rule;
use crate::types::{Cell, Colour, PerColour, Point, Size};

/// A position's hash: its rule, size, stones, side to move and, in Pente, captures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub u64);

/// The top byte of a feature's number tells its kind.
const TURN: u64 = 1 << 56;
const GAME: u64 = 2 << 56;
const CAPTURES: u64 = 3 << 56;

static CELLS: [[Key; 4]; Point::COUNT] = {
    let mut keys = [[Key(0); 4]; Point::COUNT];
    let mut feature = 0;
    while feature < 4 * Point::COUNT {
        if feature % 4 != Cell::Empty as usize {
            keys[feature / 4][feature % 4] = Key::scramble(feature as u64);
        }
        feature += 1;
    }
    keys
};

impl Key {
    pub(super) fn of_cell(point: Point, cell: Cell) -> Self {
        CELLS[point.index()][cell as usize]
    }

    pub(super) const fn of_turn(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self(0),
            Colour::White => Self::scramble(TURN),
        }
    }

    pub(super) const fn of_game(rule: Rule, size: Size) -> Self {
        Self::scramble(GAME | (rule as u64) << 16 | (size.width() as u64) << 8 | size.height() as u64)
    }

    pub(super) fn of_captures(captures: PerColour<u8>) -> Self {
        Self::scramble(CAPTURES | u64::from(u16::from_le_bytes(captures.0)))
    }

    /// One step of the `SplitMix64` generator.
    const fn scramble(feature: u64) -> Self {
        let mut bits = feature.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }
}

impl BitXor for Key {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Key {
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
