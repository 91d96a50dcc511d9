//! Where a move lies, as the policy sees it: from each of the last two moves, and from the nearest corner.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::types::{Point, Size};

/// Distances along an axis are told apart below this.
const DISTANCES: usize = 6;
const PLACES: usize = DISTANCES * DISTANCES;

/// How far each column, or each row, lies from a landmark. Every move of a node is rated, so this is looked up.
type Ruler = [u8; Point::STRIDE];

struct Rulers {
    /// By the landmark's column or row.
    from_line: [Ruler; Size::MAX_SIDE],
    /// By the length of the board's side.
    from_edge: [Ruler; Size::MAX_SIDE + 1],
}

static RULERS: LazyLock<Rulers> = LazyLock::new(|| {
    let capped = |distance: usize| distance.min(DISTANCES - 1) as u8;
    Rulers {
        from_line: from_fn(|landmark| from_fn(|line| capped(line.abs_diff(landmark)))),
        from_edge: from_fn(|side| from_fn(|line| capped(line.min(side.saturating_sub(line + 1))))),
    }
});

/// A ruler for the columns and one for the rows, for each landmark of a position.
pub(crate) struct Landmarks([[&'static Ruler; 2]; Self::COUNT]);

impl Landmarks {
    pub const COUNT: usize = 3;
    pub const FEATURES: usize = Self::COUNT * PLACES;

    pub fn new(size: Size, recent_moves: [Option<Point>; 2]) -> Self {
        let Rulers { from_line, from_edge } = &*RULERS;
        let [last, earlier] = recent_moves.map(|point| {
            point.map_or([&[0; Point::STRIDE]; 2], |point| [&from_line[point.x()], &from_line[point.y()]])
        });
        Self([last, earlier, [&from_edge[size.width()], &from_edge[size.height()]]])
    }

    /// A move's place from each landmark, below [`Landmarks::FEATURES`].
    #[inline(always)]
    pub fn features(&self, point: Point) -> [usize; Self::COUNT] {
        let (x, y) = (point.x() % Point::STRIDE, point.y() % Point::STRIDE);
        from_fn(|landmark| {
            let [columns, rows] = self.0[landmark];
            landmark * PLACES + usize::from(columns[x]) * DISTANCES + usize::from(rows[y])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_the_capped_distance_along_each_axis() {
        let landmarks = Landmarks::new(Size::new(22, 9).unwrap(), [Some(Point::at(21, 2)), None]);
        let offsets = |x, y| landmarks.features(Point::at(x, y)).map(|at| (at % PLACES / DISTANCES, at % DISTANCES));
        assert_eq!(offsets(19, 8), [(2, 5), (0, 0), (2, 0)]);
        assert_eq!(offsets(10, 1), [(5, 1), (0, 0), (5, 1)]);
    }
}
