//! A screenful of coloured characters, sent to the terminal a changed row at a time.

use std::io::{self, Write};
use std::ops::Range;

use crossterm::style::{Attribute, Color, ContentStyle, PrintStyledContent, Stylize};
use crossterm::{cursor, queue};

use super::command::Command;

/// Colours from the 256 that nearly every terminal has. Text beside the board keeps the terminal's own.
pub mod palette {
    use super::Color::{self, AnsiValue};

    pub const WOOD: Color = AnsiValue(179);
    pub const SHADED_WOOD: Color = AnsiValue(94);
    pub const GRID: Color = AnsiValue(137);
    pub const LABEL: Color = AnsiValue(94);
    pub const BLACK: Color = AnsiValue(16);
    pub const WHITE: Color = AnsiValue(231);
    pub const RED: Color = AnsiValue(160);
    pub const BLUE: Color = AnsiValue(20);
    pub const GREEN: Color = AnsiValue(22);
    pub const WINNING_ROW: Color = AnsiValue(71);
    pub const FLIPPED: Color = AnsiValue(167);
    pub const BLACK_SHARE: Color = AnsiValue(238);
    pub const WHITE_SHARE: Color = AnsiValue(253);
    pub const WARNING: Color = AnsiValue(167);
}

pub fn plain() -> ContentStyle {
    ContentStyle::new()
}

pub fn faint() -> ContentStyle {
    plain().attribute(Attribute::Dim)
}

#[derive(Clone, Debug, Default)]
pub struct Canvas {
    rows: Vec<Vec<(char, ContentStyle)>>,
    /// The row and columns of each thing that can be clicked.
    buttons: Vec<(usize, Range<usize>, Command)>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { rows: vec![vec![(' ', plain()); width]; height], buttons: Vec::new() }
    }

    /// Writes as much of the text as fits, and returns the column after it.
    pub fn write(&mut self, column: usize, row: usize, text: &str, style: ContentStyle) -> usize {
        let cells = self.rows.get_mut(row).into_iter().flatten().skip(column);
        cells.zip(text.chars()).for_each(|(cell, symbol)| *cell = (symbol, style));
        column + text.chars().count()
    }

    /// Writes a character on the background that is there.
    pub fn overlay(&mut self, column: usize, row: usize, symbol: char, style: ContentStyle) {
        if let Some(cell) = self.rows.get_mut(row).and_then(|cells| cells.get_mut(column)) {
            *cell = (symbol, ContentStyle { background_color: cell.1.background_color, ..style });
        }
    }

    pub fn add_button(&mut self, row: usize, columns: Range<usize>, command: Command) {
        self.buttons.push((row, columns, command));
    }

    pub fn button_at(&self, column: usize, row: usize) -> Option<&Command> {
        self.buttons.iter().find(|button| button.0 == row && button.1.contains(&column)).map(|button| &button.2)
    }

    /// Turns a terminal that shows `before` into one that shows this.
    pub fn paint_over(&self, before: &Self, terminal: &mut impl Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (index, row) in self.rows.iter().enumerate().filter(|&(index, row)| before.rows.get(index) != Some(row)) {
            queue!(bytes, cursor::MoveTo(0, index as u16))?;
            for run in row.chunk_by(|left, right| left.1 == right.1) {
                let text: String = run.iter().map(|&(symbol, _)| symbol).collect();
                queue!(bytes, PrintStyledContent(run[0].1.apply(text)))?;
            }
        }
        terminal.write_all(&bytes)?;
        terminal.flush()
    }

    #[cfg(test)]
    pub fn lines(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.iter().map(|&(symbol, _)| symbol).collect()).collect()
    }
}
