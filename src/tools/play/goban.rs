//! The board itself: wood, lines, stones and marks.

use crossterm::style::{Color, ContentStyle, Stylize};

use super::canvas::{Canvas, palette, plain};
use super::command::Command;
use super::controller::Controller;
use crate::opening::Request;
use crate::rules::Game;
use crate::types::{Colour, Point, Size};

/// A character is about twice as tall as wide.
const COLUMNS_PER_POINT: usize = 2;
/// The room for row numbers on each side.
const MARGIN: usize = 4;
/// Star points lie this far in from the edges, on boards with at least this side.
const STAR_INSET: usize = 3;
const SMALLEST_STARRED_SIDE: usize = 11;

pub const FORBIDDEN: char = '×';
const FIFTH_MOVE: char = '◆';
const CAPTURED: char = '◌';
const HINT: char = '◎';
const STAR: char = '╋';

pub fn width(size: Size) -> usize {
    (size.width() - 1) * COLUMNS_PER_POINT + 1 + 2 * MARGIN
}

/// Without colours, stones must differ in shape.
pub fn stone(colour: Colour, has_colours: bool) -> (char, Color) {
    match colour {
        Colour::Black => (if has_colours { '●' } else { 'X' }, palette::BLACK),
        Colour::White => (if has_colours { '●' } else { 'O' }, palette::WHITE),
    }
}

pub fn on_wood(ink: Color) -> ContentStyle {
    plain().with(ink).on(palette::WOOD)
}

pub struct Goban<'a> {
    pub controller: &'a Controller,
    pub game: &'a Game,
    pub cursor: Option<Point>,
    pub has_colours: bool,
    pub left: usize,
    /// The screen row of the board's highest row. The letters go above it if there is room.
    pub top: usize,
}

impl Goban<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let size = self.game.size();
        self.draw_frame(canvas);
        let winning_row = self.game.winning_row().filter(|_| self.game.outcome().is_some()).unwrap_or_default();
        let ground_of = |point| if winning_row.contains(&point) { palette::WINNING_ROW } else { self.ground(point) };
        for point in size.points() {
            let (column, row) = self.place(point);
            let ground = ground_of(point);
            let mark = self.mark(point);
            let (symbol, ink) = mark.unwrap_or((self.crossing(point), palette::GRID));
            let style = plain().with(ink).on(ground);
            let style = if symbol == FORBIDDEN { style.bold() } else { style };
            let is_reversed = !self.has_colours && winning_row.contains(&point);
            canvas.write(column, row, &symbol.to_string(), if is_reversed { style.reverse() } else { style });
            // Round glyphs overflow their cell in many fonts, so no line touches them.
            let next = Point::new(point.x() + 1, point.y()).filter(|&next| size.contains(next));
            let is_joined = self.has_colours && mark.is_none() && next.is_some_and(|next| self.mark(next).is_none());
            let gap_ground = if next.is_some_and(|next| ground_of(next) == ground) { ground } else { palette::WOOD };
            canvas.write(
                column + 1,
                row,
                if is_joined { "─" } else { " " },
                plain().with(palette::GRID).on(gap_ground),
            );
            canvas.add_button(row, column..column + COLUMNS_PER_POINT, Command::Play(vec![point.into()]));
        }
        let last = self.game.moves().last().and_then(|played| played.point());
        for (point, [open, close], ink) in [(last, ['(', ')'], palette::RED), (self.cursor, ['[', ']'], palette::BLUE)]
        {
            if let Some((column, row)) = point.map(|point| self.place(point)) {
                canvas.overlay(column - 1, row, open, plain().with(ink).bold());
                canvas.overlay(column + 1, row, close, plain().with(ink).bold());
            }
        }
    }

    fn draw_frame(&self, canvas: &mut Canvas) {
        let size = self.game.size();
        let label = |is_pointed_at| if is_pointed_at { on_wood(palette::BLUE).bold() } else { on_wood(palette::LABEL) };
        let blank = " ".repeat(width(size));
        for row in self.top.checked_sub(1).into_iter().chain([self.top + size.height()]) {
            canvas.write(self.left, row, &blank, label(false));
            for x in 0..size.width() {
                let letter = self.controller.notation.column(x);
                let style = label(self.cursor.is_some_and(|cursor| cursor.x() == x));
                canvas.write(self.place(Point::at(x, 0)).0, row, &letter.to_string(), style);
            }
        }
        for y in 0..size.height() {
            let (number, between) = (y + 1, &blank[..blank.len() - 2 * (MARGIN - 1)]);
            let style = label(self.cursor.is_some_and(|cursor| cursor.y() == y));
            canvas.write(self.left, self.place(Point::at(0, y)).1, &format!("{number:>3}{between}{number:<3}"), style);
        }
    }

    fn place(&self, point: Point) -> (usize, usize) {
        (self.left + MARGIN + point.x() * COLUMNS_PER_POINT, self.top + self.game.size().height() - 1 - point.y())
    }

    /// Flipped stones stand out, and so does the square that an opening confines a person's stone to.
    fn ground(&self, point: Point) -> Color {
        let session = &self.controller.session;
        if self.game.stone_at(point).is_some() && self.game.last_captured().contains(&point) {
            return palette::FLIPPED;
        }
        match session.stage().request().filter(|_| !session.awaits_engine()) {
            Some((opening, Request::Place(_))) if opening.check_square(self.game.ply(), point).is_err() => {
                palette::SHADED_WOOD
            }
            _ => palette::WOOD,
        }
    }

    fn mark(&self, point: Point) -> Option<(char, Color)> {
        let is_hinted = self.controller.hinted_points().contains(&point);
        if let Some(colour) = self.game.stone_at(point) {
            Some(stone(self.controller.notation.shown(colour), self.has_colours))
        } else if self.controller.session.fifth_moves().contains(&point) {
            Some((FIFTH_MOVE, if is_hinted { palette::GREEN } else { palette::BLACK }))
        } else if is_hinted {
            Some((HINT, palette::GREEN))
        } else if self.game.last_captured().contains(&point) {
            Some((CAPTURED, palette::RED))
        } else {
            (self.game.outcome().is_none() && self.game.foul_at(point).is_some()).then_some((FORBIDDEN, palette::RED))
        }
    }

    fn crossing(&self, point: Point) -> char {
        let size = self.game.size();
        let sides = [(point.x(), size.width()), (point.y(), size.height())];
        let is_star_line = |(at, side): (usize, usize)| {
            side >= SMALLEST_STARRED_SIDE && (at == STAR_INSET || at == side - 1 - STAR_INSET)
        };
        let is_star = point == size.centre() || sides.into_iter().all(is_star_line);
        let [across, up] = sides.map(|(at, side)| usize::from(at > 0) + usize::from(at == side - 1));
        match (self.has_colours, is_star) {
            (true, true) => STAR,
            (true, false) => [['└', '┴', '┘'], ['├', '┼', '┤'], ['┌', '┬', '┐']][up][across],
            (false, true) => '+',
            (false, false) => '·',
        }
    }
}
