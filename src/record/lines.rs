//! Cutting a line-based file into games.

use std::io::{BufRead, Read};

use super::Text;
use super::draft::{Draft, Fault, Source};

/// The most lines in one game.
const MAX_LINES: usize = 100_000;

/// A line that is not blank, trimmed.
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    pub fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::in_game(self.number, cause)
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
    text: Text<R>,
    format: LineFormat,
    /// The first line of the next game.
    held: Option<Line>,
}

impl<R: Read> Lines<R> {
    pub fn new(text: Text<R>, format: LineFormat) -> Self {
        Self { text, format, held: None }
    }

    fn next_line(&mut self) -> Result<Option<Line>, Fault> {
        loop {
            let (number, mut text) = (self.text.line(), String::new());
            if self.text.read_line(&mut text).map_err(Fault::unreadable(number))? == 0 {
                return Ok(None);
            }
            let text = text.trim();
            if !text.is_empty() && !(self.format.ignores)(text) {
                return Ok(Some(Line { number, text: text.to_owned() }));
            }
        }
    }
}

impl<R: Read> Source for Lines<R> {
    fn read_game(&mut self, draft: &mut Draft) -> Result<bool, Fault> {
        self.text.begin_item();
        let mut game = Vec::from_iter(self.held.take());
        while let Some(line) = self.next_line()? {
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

/// Splits a move number such as `12.` or `12)` from the start of some text.
pub(super) fn split_move_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    Some((digits.parse().ok()?, rest.strip_prefix(['.', ')'])?.trim_start_matches(['.', ' ', '\t'])))
}
