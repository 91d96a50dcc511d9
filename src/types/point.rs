//! Points and the directions between them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Notation, Size};

/// An intersection. It prints as a label (`h8`), parses from a label or `7,7`, and is `[7, 7]` in JSON.
///
/// ```
/// let centre: filotto::Point = "H8".parse()?;
/// assert_eq!((centre.x(), centre.y()), (7, 7));
/// assert_eq!(centre, "7,7".parse()?);
/// # Ok::<(), filotto::PointError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "[usize; 2]", try_from = "[usize; 2]")]
pub struct Point(u16);

/// Text or coordinates that name no point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PointError {
    /// Neither `x,y` nor a label.
    #[error("not a point: write x,y or a label such as h8")]
    Malformed,
    /// Beyond even the largest board.
    #[error("off the board")]
    OffBoard,
    /// The letter I, in a notation that skips it.
    #[error("not a point: pente.org's labels have no column I")]
    ColumnI,
    /// In a list, a number that does not follow from the moves before it.
    #[error("the number is out of sequence: a move is missing, or there is one too many")]
    Misnumbered,
    /// In a list, moves in brackets.
    #[error("moves in brackets may be a variation: remove them, or the brackets")]
    Bracketed,
    /// In a list, a comment or a bracket without an end.
    #[error("the bracket is never closed")]
    Unclosed,
    /// In a list, more after the result.
    #[error("the list goes on after its result")]
    AfterResult,
}

impl Point {
    /// Points live in a square grid with a margin round the largest board, so that a line window never wraps.
    pub(crate) const STRIDE: usize = 32;
    pub(crate) const MARGIN: usize = 5;
    pub(crate) const COUNT: usize = Self::STRIDE * Self::STRIDE;

    /// The point at zero-based `x`, `y`, if the largest board has one.
    pub const fn new(x: usize, y: usize) -> Option<Self> {
        if x < Size::MAX_SIDE && y < Size::MAX_SIDE { Some(Self::at(x, y)) } else { None }
    }

    /// As [`Point::new`], for coordinates known to be in range.
    pub(crate) const fn at(x: usize, y: usize) -> Self {
        debug_assert!(x < Size::MAX_SIDE && y < Size::MAX_SIDE);
        Self(((y + Self::MARGIN) * Self::STRIDE + x + Self::MARGIN) as u16)
    }

    /// The column, from zero.
    pub const fn x(self) -> usize {
        (self.index() % Self::STRIDE).wrapping_sub(Self::MARGIN)
    }

    /// The row, from zero.
    pub const fn y(self) -> usize {
        (self.index() / Self::STRIDE).wrapping_sub(Self::MARGIN)
    }

    /// The place in the grid. The remainder changes nothing, but spares every array a bounds check.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// The point up to [`Point::MARGIN`] steps along a line, which may lie in the margin.
    pub(crate) const fn step(self, direction: Direction, steps: i32) -> Self {
        Self((self.0 as i32 + direction.stride() * steps) as u16)
    }

    /// The number of king's moves between two points.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    /// The point as `x,y`.
    pub fn coordinates(self) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "{},{}", self.x(), self.y()))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a'.wrapping_add(self.x() as u8)), self.y().wrapping_add(1)))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Self, PointError> {
        Notation::Filotto.parse_point(text)
    }
}

impl From<Point> for [usize; 2] {
    fn from(point: Point) -> Self {
        [point.x(), point.y()]
    }
}

impl TryFrom<[usize; 2]> for Point {
    type Error = PointError;

    fn try_from([x, y]: [usize; 2]) -> Result<Self, PointError> {
        Self::new(x, y).ok_or(PointError::OffBoard)
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Row,
    Column,
    Rising,
    Falling,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Rising, Self::Falling];

    /// As a loop over [`Direction::ALL`], but unrolled, so that each call folds its direction into constants.
    #[inline(always)]
    pub fn for_each(mut visit: impl FnMut(Self)) {
        visit(Self::Row);
        visit(Self::Column);
        visit(Self::Rising);
        visit(Self::Falling);
    }

    /// The eight rays from a point: each direction, forwards and backwards.
    pub fn rays() -> impl Iterator<Item = (Self, i32)> {
        Self::ALL.into_iter().flat_map(|direction| [(direction, 1), (direction, -1)])
    }

    /// The directions that have a bit set in their byte of `flags`. No byte may have two.
    #[inline(always)]
    pub fn flagged(mut flags: u32) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = Self::ALL.get(flags.trailing_zeros() as usize / 8).copied();
            flags &= flags.wrapping_sub(1);
            first
        })
    }

    const fn stride(self) -> i32 {
        const ROW: i32 = Point::STRIDE as i32;
        match self {
            Self::Row => 1,
            Self::Column => ROW,
            Self::Rising => ROW + 1,
            Self::Falling => 1 - ROW,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_points_name_their_fault() {
        for text in ["", "h", "8", "7,", "7,7,7", "é8", "hh8", "h+8"] {
            assert_eq!(text.parse::<Point>(), Err(PointError::Malformed), "{text}");
        }
        for text in ["h0", "z1", "22,0", "-3,2", "99999999999999999999999,1"] {
            assert_eq!(text.parse::<Point>(), Err(PointError::OffBoard), "{text}");
        }
    }
}
