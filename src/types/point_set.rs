//! A bitboard.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use super::Point;

const WORD_BITS: usize = u64::BITS as usize;
const WORDS: usize = Point::COUNT / WORD_BITS;

/// A set of points, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PointSet([u64; WORDS]);

impl PointSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    const fn locate(point: Point) -> (usize, u64) {
        (point.index() / WORD_BITS, 1 << (point.index() % WORD_BITS))
    }

    pub const fn contains(&self, point: Point) -> bool {
        let (word, bit) = Self::locate(point);
        self.0[word] & bit != 0
    }

    pub const fn insert(&mut self, point: Point) {
        let (word, bit) = Self::locate(point);
        self.0[word] |= bit;
    }

    pub const fn remove(&mut self, point: Point) {
        let (word, bit) = Self::locate(point);
        self.0[word] &= !bit;
    }

    pub const fn toggle(&mut self, point: Point) {
        self.toggle_if(true, point);
    }

    /// Without a branch.
    pub const fn toggle_if(&mut self, condition: bool, point: Point) {
        self.0[point.index() / WORD_BITS] ^= (condition as u64) << (point.index() % WORD_BITS);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.iter().count()
    }

    pub fn first(&self) -> Option<Point> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(Point::from_index(word * WORD_BITS + self.0[word].trailing_zeros() as usize))
    }

    pub fn iter(&self) -> Points {
        self.into_iter()
    }

    /// The set and every point a king's move from it. Points of the margin may be among them.
    pub fn widened(&self) -> Self {
        let rows = self.0.map(|bits| bits | bits << 1 | bits >> 1);
        // A word holds two rows.
        Self(std::array::from_fn(|word| {
            let below = if word > 0 { rows[word - 1] >> Point::STRIDE } else { 0 };
            let above = if word + 1 < WORDS { rows[word + 1] << Point::STRIDE } else { 0 };
            rows[word] | rows[word].rotate_left(Point::STRIDE as u32) | below | above
        }))
    }

    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

/// The points of a set, row by row.
pub(crate) struct Points {
    words: [u64; WORDS],
    /// One bit for each word with points left, so that empty words cost no branch.
    occupied: u32,
}

impl Iterator for Points {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        if self.occupied == 0 {
            return None;
        }
        let word = self.occupied.trailing_zeros() as usize % WORDS;
        let bits = self.words[word];
        self.words[word] = bits & (bits - 1);
        self.occupied ^= u32::from(self.words[word] == 0) << word;
        Some(Point::from_index(word * WORD_BITS + bits.trailing_zeros() as usize))
    }

    /// A word at a time, which is faster for a crowded set: no point waits for the one before it to be stored.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Point) -> B>(mut self, mut sum: B, mut add: F) -> B {
        while self.occupied != 0 {
            let word = self.occupied.trailing_zeros() as usize % WORDS;
            self.occupied &= self.occupied - 1;
            let mut bits = self.words[word];
            while bits != 0 {
                sum = add(sum, Point::from_index(word * WORD_BITS + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        sum
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    fn into_iter(self) -> Points {
        let occupied = self.0.iter().rev().fold(0, |mask, &bits| mask << 1 | u32::from(bits != 0));
        Points { words: self.0, occupied }
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(points);
        set
    }
}

impl BitOr for PointSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for PointSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl BitOrAssign for PointSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAndAssign for PointSet {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::Size;

    #[test]
    fn widening_adds_the_eight_neighbours() {
        let size = Size::square(Size::MAX_SIDE).unwrap();
        let board: PointSet = size.points().collect();
        for point in size.points() {
            let wanted: PointSet = size.points().filter(|other| other.distance(point) <= 1).collect();
            assert_eq!(PointSet::from_iter([point]).widened() & board, wanted);
        }
    }
}
