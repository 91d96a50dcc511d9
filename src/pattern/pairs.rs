//! What a stone does to pairs, in games with captures.

use super::Window;
use crate::rules::CAPTURE_LENGTH;
use crate::types::{Cell, Colour, Direction};

/// On which lines a stone of each colour would capture a pair, attack one, or expose one of its own.
///
/// There is a byte for each direction, Black's flags in the low half and White's in the high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pairs(pub u32);

impl Pairs {
    /// The values of [`Pairs::summary`].
    pub const SUMMARIES: usize = 27;
    /// A pair and the cell beyond it, on each side of the centre.
    const REACH: i32 = CAPTURE_LENGTH as i32 + 1;
    const HIDDEN_BITS: usize = 2 * (Window::REACH - Self::REACH) as usize;
    pub(super) const WINDOWS: usize = 1 << (4 * Self::REACH);
    const CAPTURES: u32 = 0;
    const ATTACKS: u32 = 1;
    const EXPOSES: u32 = 2;
    const EVERY_LINE: u32 = 0x0101_0101;

    /// The number of the part of a window that matters to pairs.
    pub(super) const fn window_index(window: Window) -> usize {
        (window.index() >> Self::HIDDEN_BITS) % Self::WINDOWS
    }

    /// Both colours' flags for the window with this number.
    pub(super) fn classify(index: usize) -> u8 {
        let window = Window::from_index(index << Self::HIDDEN_BITS);
        let flags = |colour: Colour| {
            let (own, enemy) = (Cell::stone(colour), Cell::stone(!colour));
            let beyond = |sign, cell| window.get(sign * (window.run(sign, cell) + 1));
            let flanks = |end| {
                [-1, 1].into_iter().any(|sign| window.run(sign, enemy) == Self::REACH - 1 && beyond(sign, enemy) == end)
            };
            let ends = [beyond(-1, own), beyond(1, own)];
            let is_pair = window.run(-1, own) + 1 + window.run(1, own) == CAPTURE_LENGTH as i32;
            let exposes = is_pair && ends.contains(&enemy) && ends.contains(&Cell::Empty);
            u8::from(flanks(own)) << Self::CAPTURES
                | u8::from(flanks(Cell::Empty)) << Self::ATTACKS
                | u8::from(exposes) << Self::EXPOSES
        };
        flags(Colour::Black) | flags(Colour::White) << 4
    }

    pub const fn with(self, direction: Direction, both_colours: u8) -> Self {
        let shift = 8 * direction as u32;
        Self(self.0 & !(0xff << shift) | (both_colours as u32) << shift)
    }

    /// Whether the stone takes a pair: `* O O X`.
    pub const fn captures(self, colour: Colour) -> bool {
        self.lines(colour, Self::CAPTURES) != 0
    }

    /// The lines on which the stone takes one pair or two.
    pub fn capturing_lines(self, colour: Colour) -> impl Iterator<Item = Direction> {
        Direction::flagged(self.lines(colour, Self::CAPTURES))
    }

    /// The lines on which the stone takes a pair or attacks one.
    pub fn flanking_lines(self, colour: Colour) -> impl Iterator<Item = Direction> {
        Direction::flagged(self.lines(colour, Self::CAPTURES) | self.lines(colour, Self::ATTACKS))
    }

    /// Whether the stone threatens to take a pair: `* O O .`.
    pub const fn attacks(self, colour: Colour) -> bool {
        self.lines(colour, Self::ATTACKS) != 0
    }

    /// Whether the stone makes a pair that can be taken at once: `O X * .`.
    pub const fn exposes(self, colour: Colour) -> bool {
        self.lines(colour, Self::EXPOSES) != 0
    }

    /// On how many lines the stone captures, attacks and exposes (none, one or more), as three ternary digits.
    pub fn summary(self, colour: Colour) -> usize {
        /// Each set of one colour's flags, as ternary digits.
        const DIGITS: [u8; 8] = [0, 9, 3, 12, 1, 10, 4, 13];
        let (either, both) = (self.0 | self.0 >> 16, self.0 & self.0 >> 16);
        let (once, twice) = (either | either >> 8, both | both >> 8 | either & either >> 8);
        let digits = |flags: u32| usize::from(DIGITS[(flags >> (4 * colour as u32)) as usize % DIGITS.len()]);
        digits(once) + digits(twice)
    }

    const fn lines(self, colour: Colour, flag: u32) -> u32 {
        self.0 >> (4 * colour as u32 + flag) & Self::EVERY_LINE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_counts_the_lines_of_each_flag() {
        let mut rng = fastrand::Rng::with_seed(1);
        for pairs in (0..2000).map(|_| Pairs(rng.u32(..) & rng.u32(..) & 0x7777_7777)) {
            for colour in Colour::BOTH {
                let count = |flag| pairs.lines(colour, flag).count_ones().min(2) as usize;
                let wanted = 9 * count(Pairs::CAPTURES) + 3 * count(Pairs::ATTACKS) + count(Pairs::EXPOSES);
                assert_eq!(pairs.summary(colour), wanted);
            }
        }
    }
}
