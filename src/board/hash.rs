//! Zobrist keys. They are the same on every machine, in every run and in every release.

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
        Self::scramble(GAME | (rule.key_code() as u64) << 16 | (size.width() as u64) << 8 | size.height() as u64)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, with_mechanics};
    use crate::rules::testing::game_after;

    #[test]
    fn the_key_of_each_rule_is_pinned() {
        let pinned = [
            (Rule::Freestyle, 0xad1d_45bd_e4fc_0ada),
            (Rule::Standard, 0x0416_1ceb_0bdd_7f38),
            (Rule::Caro, 0x140b_f30e_3c04_2ff0),
            (Rule::CaroOverline, 0x156a_e808_9852_e630),
            (Rule::Renju, 0x8f10_3eef_eb55_2287),
            (Rule::Pente, 0xd2de_5622_1af0_9a63),
            (Rule::PenteTournament, 0x460b_8408_0028_ca62),
            (Rule::Repensi, 0xbac7_3c98_dc02_65cc),
            (Rule::GPente, 0xceca_ec6f_d561_0e8a),
        ];
        assert_eq!(pinned.len(), Rule::ALL.len());
        for (rule, key) in pinned {
            assert_eq!(Key::of_game(rule, Size::FIFTEEN), Key(key), "{rule}");
        }
    }

    #[test]
    fn the_keys_of_stones_turns_and_captures_are_pinned() {
        let key = |rule, moves| with_mechanics!(rule, M => Board::<M>::new(&game_after(rule, moves)).key());
        assert_eq!(key(Rule::Renju, "h8 i9 j8"), Key(0xb0ba_fe34_82d9_d48f));
        assert_eq!(key(Rule::Pente, "j10 k10 a1 l10 m10"), Key(0x2690_ea76_d702_24ef));
        assert_eq!(key(Rule::Repensi, "j10 k10 a1 l10 m10"), Key(0xeefc_5291_b57c_d31f));
    }
}
