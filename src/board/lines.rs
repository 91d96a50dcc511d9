//! The stones as one word for each line, two bits a cell.

use arrayvec::ArrayVec;

use crate::pattern::{LineClasses, Pairs, Patterns, Window};
use crate::rules::CAPTURE_LENGTH;
use crate::types::{Cell, Colour, Direction, Point};

const SIDE: usize = Point::STRIDE;

/// The low bit of every cell of a line word.
const CELL_BITS: u64 = 0x5555_5555_5555_5555;

/// The stones that one move can capture: a pair on each ray.
pub(super) type Captured = ArrayVec<Point, { 8 * CAPTURE_LENGTH }>;

/// Diagonals wrap round the grid, so two share a word; the margin keeps them out of each other's windows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lines([[u64; SIDE]; 4]);

impl Lines {
    /// Nothing but edge.
    pub fn new() -> Self {
        Self([[u64::MAX; SIDE]; 4])
    }

    /// The word that holds a point's line, and the bit at which its cell starts.
    const fn locate(point: Point, direction: Direction) -> (usize, u32) {
        let (x, y) = (point.index() % SIDE, point.index() / SIDE);
        let (line, place) = match direction {
            Direction::Row => (y, x),
            Direction::Column => (x, y),
            Direction::Rising => ((x + SIDE - y) % SIDE, x),
            Direction::Falling => ((x + y) % SIDE, x),
        };
        (line, 2 * place as u32)
    }

    /// A point's line, and the bit at which its cell starts.
    const fn word(&self, point: Point, direction: Direction) -> (u64, u32) {
        let (line, bit) = Self::locate(point, direction);
        (self.0[direction as usize][line], bit)
    }

    pub const fn get(&self, point: Point) -> Cell {
        let (word, bit) = self.word(point, Direction::Row);
        Cell::from_bits((word >> bit) as u32)
    }

    pub fn set(&mut self, point: Point, cell: Cell) {
        self.swap(point, self.get(point), cell);
    }

    /// As [`Lines::set`], when the old cell is known.
    pub fn swap(&mut self, point: Point, from: Cell, to: Cell) {
        for direction in Direction::ALL {
            let (line, bit) = Self::locate(point, direction);
            self.0[direction as usize][line] ^= (from as u64 ^ to as u64) << bit;
        }
    }

    pub const fn window(&self, point: Point, direction: Direction) -> Window {
        let (word, bit) = self.word(point, direction);
        Window::of_line(word, bit)
    }

    /// Calls `visit` with the steps to each empty point within `reach` of `centre` on a line, and its window there.
    #[inline(always)]
    pub fn for_each_empty_neighbour(
        &self,
        centre: Point,
        direction: Direction,
        reach: i32,
        mut visit: impl FnMut(i32, Window),
    ) {
        let (word, centre_bit) = self.word(centre, direction);
        let reach_bits = 2 * reach as u32;
        let in_reach = (((2 << (2 * reach_bits)) - 1) ^ 1 << reach_bits) << (centre_bit - reach_bits);
        let mut empty_cells = !(word | word >> 1) & CELL_BITS & in_reach;
        while empty_cells != 0 {
            let bit = empty_cells.trailing_zeros();
            empty_cells &= empty_cells - 1;
            visit((bit as i32 - centre_bit as i32) >> 1, Window::of_line(word, bit));
        }
    }

    /// The cells up to `reach` steps along a line from `centre`, as a number.
    pub const fn around(&self, centre: Point, direction: Direction, reach: i32) -> u64 {
        let (word, centre_bit) = self.word(centre, direction);
        word.rotate_right(centre_bit.wrapping_sub(2 * reach as u32)) & ((4 << (4 * reach)) - 1)
    }

    /// What a stone on this point makes, whether or not one is there.
    pub fn classes(&self, patterns: &Patterns, point: Point) -> LineClasses {
        Direction::ALL.into_iter().fold(LineClasses::default(), |classes, direction| {
            classes.with(direction, patterns.line_classes(self.window(point, direction)))
        })
    }

    /// The stones that a stone would capture, given the `pairs` of its point.
    pub fn captured_by(&self, point: Point, pairs: Pairs, colour: Colour) -> Captured {
        let mut captured = Captured::new();
        let length = CAPTURE_LENGTH as i32;
        for direction in pairs.capturing_lines(colour) {
            let window = self.window(point, direction);
            for sign in [-1, 1] {
                if window.get(sign * (length + 1)) == Cell::stone(colour)
                    && window.run(sign, Cell::stone(!colour)) == length
                {
                    captured.extend((1..=length).map(|steps| point.step(direction, sign * steps)));
                }
            }
        }
        captured
    }
}
