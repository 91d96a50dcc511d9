//! Cutting a line-based file into games.

use std::io::{BufRead, Read};

use super::Text;
use super::draft::{Draft, Fault, Source};

/// The most lines in one game.
pub(super) const MAX_LINES: usize = 100_000;

/// A line that is not blank, trimmed.
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    pub follows_blank: bool,
    /// The last line of a file that was cut off has no line end.
    pub is_ended: bool,
}

impl Line {
    pub fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::in_game(self.number, cause)
    }
}

pub(super) struct LineReader<R> {
    pub text: Text<R>,
    buffer: String,
}

impl<R: Read> LineReader<R> {
    pub fn new(text: Text<R>) -> Self {
        Self { text, buffer: String::new() }
    }

    pub fn next(&mut self) -> Result<Option<Line>, Fault> {
        let first = self.text.line();
        loop {
            let number = self.text.line();
            self.buffer.clear();
            if self.text.read_line(&mut self.buffer).map_err(Fault::unreadable(number))? == 0 {
                return Ok(None);
            }
            // A spreadsheet saves an empty row as its separators.
            let text = self.buffer.trim();
            if !text.chars().all(|c| matches!(c, ',' | ';')) {
                let is_ended = self.buffer.ends_with('\n');
                return Ok(Some(Line { number, text: text.to_owned(), follows_blank: number > first, is_ended }));
            }
        }
    }
}

/// What a line-based format has to know.
pub(super) struct LineFormat {
    /// Whether a line is no part of any game.
    pub ignores: fn(line: &str) -> bool,
    /// Whether a line begins a new game, after the lines of the one so far, which are at least one.
    pub begins_game: fn(game: &[Line], line: &str) -> bool,
    pub parse: fn(game: &[Line], draft: &mut Draft) -> Result<(), Fault>,
}

pub(super) struct Lines<R> {
    reader: LineReader<R>,
    format: LineFormat,
    /// The first line of the next game.
    held: Option<Line>,
}

impl<R: Read> Lines<R> {
    pub fn new(text: Text<R>, format: LineFormat) -> Self {
        Self { reader: LineReader::new(text), format, held: None }
    }
}

impl<R: Read> Source for Lines<R> {
    fn read_game(&mut self, draft: &mut Draft) -> Result<bool, Fault> {
        self.reader.text.begin_item();
        let mut game = Vec::from_iter(self.held.take());
        while let Some(line) = self.reader.next()? {
            if (self.format.ignores)(&line.text) {
                continue;
            }
            if !game.is_empty() && (self.format.begins_game)(&game, &line.text) {
                self.held = Some(line);
                break;
            }
            if game.len() == MAX_LINES {
                return Err(Fault::in_file(line.number, format!("too many lines: the limit is {MAX_LINES} a game")));
            }
            game.push(line);
        }
        let Some(first) = game.first() else { return Ok(false) };
        draft.line = first.number;
        (self.format.parse)(&game, draft).map(|()| true)
    }
}

/// The fields of a line, however a program or a spreadsheet has separated and quoted them.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '，'))
        .filter(|field| !field.is_empty())
}

/// The numbers of a line that holds up to three of them, and nothing else.
pub(super) fn numbers(line: &str) -> Option<arrayvec::ArrayVec<i64, 3>> {
    let mut numbers = arrayvec::ArrayVec::new();
    fields(line).try_for_each(|field| numbers.try_push(field.parse().ok()?).ok())?;
    Some(numbers)
}
