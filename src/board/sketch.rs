//! A board without sites, for a search that puts down many stones and looks at few points.

use super::forbidden::is_foul;
use super::{Board, Key, Lines, Mechanics};
use crate::pattern::{LineClasses, Patterns, Window};
use crate::types::{Cell, Colour, Direction, Point};

/// A copy of a board's stones and key. It knows nothing of turns or captures.
pub(crate) struct Sketch {
    pub patterns: &'static Patterns,
    lines: Lines,
    key: Key,
}

impl Sketch {
    pub fn of<M: Mechanics>(board: &Board<M>) -> Self {
        Self { patterns: board.patterns, lines: board.lines.clone(), key: board.key() }
    }

    /// Puts a stone on an empty point, or takes it off again.
    pub fn toggle(&mut self, point: Point, colour: Colour) {
        self.lines.swap(point, Cell::Empty, Cell::stone(colour));
        self.key ^= Key::of_cell(point, Cell::stone(colour));
    }

    /// The key after a move by the board's side to move and a reply, as [`Board::key_after_both`] gives it.
    pub fn key_after_both(&self, mover: Colour, point: Point, reply: Point) -> Key {
        self.key ^ Key::of_cell(point, Cell::stone(mover)) ^ Key::of_cell(reply, Cell::stone(!mover))
    }

    pub fn window(&self, point: Point, direction: Direction) -> Window {
        self.lines.window(point, direction)
    }

    pub fn classes(&self, point: Point) -> LineClasses {
        self.lines.classes(self.patterns, point)
    }

    /// Whether a black stone on this point is a foul in Renju.
    pub fn is_foul(&mut self, point: Point) -> bool {
        is_foul(self.patterns, &mut self.lines, point)
    }
}
