//! The rotations and reflections of a board.

use super::{Point, Size};

/// An optional flip of each axis, then an optional swap of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    const FLIP_X: u8 = 1;
    const FLIP_Y: u8 = 2;
    const TRANSPOSE: u8 = 4;

    /// The identity first, then the other seven of a square board or three of a rectangle.
    pub fn all(size: Size) -> impl ExactSizeIterator<Item = Self> {
        (0..if size.width() == size.height() { 2 * Self::TRANSPOSE } else { Self::TRANSPOSE }).map(Self)
    }

    /// The symmetry that undoes this one.
    #[cfg(feature = "book")]
    pub const fn inverse(self) -> Self {
        let flips_one_axis = (self.0 & Self::FLIP_X == 0) != (self.0 & Self::FLIP_Y == 0);
        if self.0 & Self::TRANSPOSE != 0 && flips_one_axis { Self(self.0 ^ Self::FLIP_X ^ Self::FLIP_Y) } else { self }
    }

    pub const fn apply(self, point: Point, size: Size) -> Point {
        let x = if self.0 & Self::FLIP_X == 0 { point.x() } else { size.width() - 1 - point.x() };
        let y = if self.0 & Self::FLIP_Y == 0 { point.y() } else { size.height() - 1 - point.y() };
        if self.0 & Self::TRANSPOSE == 0 { Point::at(x, y) } else { Point::at(y, x) }
    }
}
