//! The stones as one word for each line, two bits a cell.

use arrayvec::ArrayVec;

use crate::pattern::{LineClasses, Patterns, Window};
use crate::rules::CAPTURE_LENGTH;
use crate::types::{Cell, Colour, Direction, Point};

const SIDE: usize = Point::STRIDE;

/// The stones that one move can capture: a pair on each ray.
pub(super) type Captured = ArrayVec<Point, { 8 * CAPTURE_LENGTH }>;

/// Diagonals wrap round the grid, so two share a word; the margin keeps them out of each other's windows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lines([[u64; SIDE]; 4]);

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
    pub const fn word(&self, point: Point, direction: Direction) -> (u64, u32) {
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

    /// What a stone on this point makes, whether or not one is there.
    pub fn classes(&self, patterns: &Patterns, point: Point) -> LineClasses {
        Direction::ALL.into_iter().fold(LineClasses::default(), |classes, direction| {
            classes.with(direction, patterns.line_classes(self.window(point, direction)))
        })
    }

    pub fn captured_by(&self, point: Point, colour: Colour) -> Captured {
        let mut captured = Captured::new();
        let length = CAPTURE_LENGTH as i32;
        for (direction, sign) in Direction::rays() {
            let window = self.window(point, direction);
            if window.get(sign * (length + 1)) == Cell::stone(colour)
                && window.run(sign, Cell::stone(!colour)) == length
            {
                captured.extend((1..=length).map(|steps| point.step(direction, sign * steps)));
            }
        }
        captured
    }
}
