//! The cells around a point on one line.

use crate::types::{Cell, Point};

/// Five cells on each side of a point, two bits a cell, lowest offset first. The point itself is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window(u32);

impl Window {
    /// A five through the centre ends four steps away at most; the fifth cell tells an overline or an enclosure.
    pub const REACH: i32 = Point::MARGIN as i32;
    pub const HALF_BITS: u32 = 2 * Self::REACH as u32;
    pub const HALVES: usize = 1 << Self::HALF_BITS;
    pub const COUNT: usize = Self::HALVES * Self::HALVES;
    const LOW_HALF: u32 = Self::HALVES as u32 - 1;

    /// The window round the cell that starts at `bit` of a line word.
    pub const fn of_line(word: u64, bit: u32) -> Self {
        let cells = (word >> (bit - Self::HALF_BITS)) as u32;
        Self(cells & Self::LOW_HALF | cells >> 2 & Self::LOW_HALF << Self::HALF_BITS)
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub const fn from_halves(low: usize, high: usize) -> Self {
        Self::from_index(low | high << Self::HALF_BITS)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The cells before the centre, and those after it.
    pub const fn halves(self) -> (usize, usize) {
        (self.index() % Self::HALVES, self.index() / Self::HALVES)
    }

    /// Every offset but the centre, up to `reach` away.
    pub fn offsets(reach: i32) -> impl Iterator<Item = i32> {
        (-reach..=reach).filter(|&offset| offset != 0)
    }

    pub const fn get(self, offset: i32) -> Cell {
        Cell::from_bits(self.0 >> Self::shift(offset))
    }

    pub const fn with(self, offset: i32, cell: Cell) -> Self {
        Self(self.0 & !(3 << Self::shift(offset)) | (cell as u32) << Self::shift(offset))
    }

    /// How many cells in a row hold `cell`, going from the centre in the direction of `sign`.
    pub fn run(self, sign: i32, cell: Cell) -> i32 {
        (1..=Self::REACH).take_while(|steps| self.get(sign * steps) == cell).count() as i32
    }

    const fn shift(offset: i32) -> i32 {
        2 * (offset + Self::REACH - (offset > 0) as i32)
    }
}
