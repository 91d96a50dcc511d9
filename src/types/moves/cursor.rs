//! Stepping through text without regard to case or to the width of a character.

use std::iter;

use unicode_normalization::UnicodeNormalization;

/// The text that is still to be read. A step that does not match takes nothing.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn peek(self) -> Option<char> {
        self.rest.chars().next().map(fold)
    }

    pub fn take(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let taken = characters.next().map(fold);
        self.rest = characters.as_str();
        taken
    }

    pub fn take_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        self.peek().filter(|&next| is_wanted(next)).and_then(|_| self.take())
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !is_wanted(fold(c))).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Keeps the steps that `read` takes only if it finds something.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Takes this text, which is given in lower case. A space in it stands for any number of them, or for none.
    pub fn take_text(&mut self, text: &str) -> bool {
        let step = |ahead: &mut Self, wanted| {
            if wanted == ' ' {
                ahead.skip_spaces();
                return Some(());
            }
            ahead.take_if(|next| next == wanted).map(drop)
        };
        self.attempt(|ahead| text.chars().try_for_each(|wanted| step(ahead, wanted))).is_some()
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Takes a run of digits. Too many of them give the largest number.
    pub fn take_number(&mut self) -> Option<usize> {
        let digits = iter::from_fn(|| Some(self.take_if(|next| next.is_ascii_digit())?.to_digit(10)? as usize));
        digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    /// Takes what lies before the closing bracket, and that bracket. Brackets of the same kind may lie within.
    pub fn take_enclosed(&mut self, open: char, close: char) -> Option<&'a str> {
        let mut depth = 1;
        let end = self.rest.find(|c| {
            depth = depth + usize::from(fold(c) == open) - usize::from(fold(c) == close);
            depth == 0
        })?;
        let (inside, rest) = self.rest.split_at(end);
        self.rest = rest;
        self.take();
        Some(inside)
    }
}

/// The plain, lower-case character that another stands for.
#[inline]
fn fold(character: char) -> char {
    if character.is_ascii() { character.to_ascii_lowercase() } else { fold_beyond_ascii(character) }
}

#[cold]
fn fold_beyond_ascii(character: char) -> char {
    match character {
        '‐'..='―' | '−' => '-',
        '。' | '、' => '.',
        // A circled or a raised number would become part of the row before it.
        _ if character.is_numeric() && !('０'..='９').contains(&character) => character,
        _ => iter::once(character).nfkc().next().unwrap_or(character).to_ascii_lowercase(),
    }
}
