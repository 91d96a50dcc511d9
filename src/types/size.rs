//! Board dimensions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Point;

/// The width and height of a board. It prints as `15x15`, and parses from that or from `15`.
///
/// ```
/// let size: filotto::Size = "20x15".parse()?;
/// assert_eq!((size.width(), size.height(), size.area()), (20, 15, 300));
/// assert!(filotto::Size::square(23).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Size {
    width: u8,
    height: u8,
}

/// A size that no board has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board is {} to {} points a side", Size::MIN_SIDE, Size::MAX_SIDE)]
#[non_exhaustive]
pub struct SizeError;

impl Size {
    /// The shortest side.
    pub const MIN_SIDE: usize = 5;
    /// The longest side.
    pub const MAX_SIDE: usize = 22;
    pub(crate) const MAX_AREA: usize = Self::MAX_SIDE * Self::MAX_SIDE;
    pub(crate) const FIFTEEN: Self = Self { width: 15, height: 15 };
    pub(crate) const NINETEEN: Self = Self { width: 19, height: 19 };
    pub(crate) const LARGEST: Self = Self { width: Self::MAX_SIDE as u8, height: Self::MAX_SIDE as u8 };

    /// A rectangular board.
    ///
    /// # Errors
    /// If a side is out of range.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let fits = |side| (Self::MIN_SIDE..=Self::MAX_SIDE).contains(&side);
        if fits(width) && fits(height) { Ok(Self { width: width as u8, height: height as u8 }) } else { Err(SizeError) }
    }

    /// A square board.
    ///
    /// # Errors
    /// If the side is out of range.
    pub fn square(side: usize) -> Result<Self, SizeError> {
        Self::new(side, side)
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of points.
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The middle point, rounding up on an even side.
    pub const fn centre(self) -> Point {
        Point::at(self.width() / 2, self.height() / 2)
    }

    /// Whether the point is on this board.
    pub const fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::at(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError);
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        Self::new(side(width)?, side(height)?)
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl TryFrom<String> for Size {
    type Error = SizeError;

    fn try_from(text: String) -> Result<Self, SizeError> {
        text.parse()
    }
}
