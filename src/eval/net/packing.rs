//! The rows as a file holds them: each less the weights that are most like it, so that a zip takes half the room.
//!
//! Without fouls, White's half of a row equals Black's half of the opposite row. A later table is close to the first.

use super::shape::WIDTH;
use super::{Net, Row};

impl Net {
    #[cfg(any(test, feature = "cli"))]
    pub(in crate::eval) fn pack(&mut self) {
        self.combine_colours(i8::wrapping_sub);
        self.combine_tables(i8::wrapping_sub);
    }

    pub(in crate::eval) fn unpack(&mut self) {
        self.combine_tables(i8::wrapping_add);
        self.combine_colours(i8::wrapping_add);
    }

    fn combine_colours(&mut self, combine: impl Fn(i8, i8) -> i8) {
        for table in &mut self.rows {
            for (row, opposite) in Row::opposites().enumerate() {
                let like = table[opposite.index()];
                for (white, black) in table[row][WIDTH..].iter_mut().zip(like) {
                    *white = combine(*white, black);
                }
            }
        }
    }

    fn combine_tables(&mut self, combine: impl Fn(i8, i8) -> i8) {
        let [first, later @ ..] = &mut self.rows;
        for table in later {
            for (weight, &like) in table.as_flattened_mut().iter_mut().zip(first.as_flattened()) {
                *weight = combine(*weight, like);
            }
        }
    }
}
