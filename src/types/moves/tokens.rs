//! The parts of a move list as people write it. Whatever has no meaning in one, and is no word, is a separator.

use std::ops::Range;

use super::Move;
use super::cursor::Cursor;
use crate::types::{Colour, Notation, PointError};

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    /// Where it is in the text. That of a comment in braces leaves them out.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Move(Move),
    /// A move's number. A bare one has no dot or bracket.
    Number {
        value: usize,
        is_bare: bool,
    },
    /// `{...}`, or brackets that hold no move.
    Comment,
    /// Brackets that hold moves.
    Variation,
    Colour(Colour),
    /// `--`, in the place of a move that a player did not make.
    NoMove,
    Ending(Ending),
    /// A word that means nothing here.
    Word,
    /// Something that may have been meant as a move.
    Fault(PointError),
}

/// A word of the phrase that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The winner, or a draw.
    Result(Option<Colour>),
    Wins,
    Loses,
    /// How the game was lost: `resign`, `forfeit` or `time`.
    Reason(&'static str),
    /// `*`, or a word that only joins the others.
    Open,
}

const FIRST_WON: Ending = Ending::Result(Some(Colour::Black));
const SECOND_WON: Ending = Ending::Result(Some(Colour::White));
const DRAWN: Ending = Ending::Result(None);

const SCORES: [(&[&str], Ending); 3] = [
    (&["1 - 0", "1 : 0"], FIRST_WON),
    (&["0 - 1", "0 : 1"], SECOND_WON),
    (&["0-0", "1/2 - 1/2", "1/2", "0.5 - 0.5", "0.5 : 0.5", "½ - ½", "½ : ½"], DRAWN),
];

const ENDING_WORDS: [(&[&str], Ending); 9] = [
    (&["黑胜", "黑勝", "黒勝"], FIRST_WON),
    (&["白胜", "白勝"], SECOND_WON),
    (&["draw", "drawn", "和棋"], DRAWN),
    (&["wins", "win", "won"], Ending::Wins),
    (&["loses", "lost"], Ending::Loses),
    (&["resign", "resigns", "resigned", "resignation", "认输", "投了"], Ending::Reason("resign")),
    (&["forfeit", "forfeits", "forfeited"], Ending::Reason("forfeit")),
    (&["time", "timeout"], Ending::Reason("time")),
    (&["result", "by", "on"], Ending::Open),
];

pub(crate) struct Tokens<'a> {
    text: &'a str,
    notation: Notation,
    cursor: Cursor<'a>,
    /// While the moves of a link are read: the text after it.
    after_link: Option<&'a str>,
    /// Whether this text lies within brackets or a link, where there are no further ones.
    is_inner: bool,
    /// Whether `(2)` is a move's number, and not a remark such as the time that it took.
    has_bracketed_numbers: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, notation: Notation) -> Self {
        let mut ahead = Cursor { rest: text.trim() };
        let mut tokens = Self::within(ahead.rest, notation);
        (tokens.text, tokens.is_inner) = (text, false);
        tokens.has_bracketed_numbers = ahead.peek() == Some('(');
        // Programs print a list in square brackets.
        if let Some(list) = ahead.attempt(|ahead| ahead.take_text("[").then(|| ahead.take_enclosed('[', ']'))?)
            && ahead.rest.is_empty()
        {
            tokens.cursor.rest = list;
        }
        tokens
    }

    fn within(text: &'a str, notation: Notation) -> Self {
        let cursor = Cursor { rest: text };
        Self { text, notation, cursor, after_link: None, is_inner: true, has_bracketed_numbers: false }
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Takes the next token, or a separator.
    fn step(&mut self, first: char) -> Option<TokenKind> {
        if first.is_alphanumeric() {
            return self.word_or_number(first);
        }
        let before = &self.text[..self.offset_of(self.cursor.rest)];
        let is_attached = before.ends_with(|c: char| c.is_alphanumeric() || "!?！？)".contains(c));
        self.cursor.take();
        match first {
            '(' if !self.is_inner => Some(self.brackets('(', ')')),
            '[' if !self.is_inner => Some(self.brackets('[', ']')),
            '%' if self.is_inner || self.after_link.is_some() => {
                (0..2).for_each(|_| _ = self.cursor.take_if(|next| next.is_ascii_hexdigit()));
                None
            }
            '#' => {
                self.cursor.take_while(|next| next != '\n');
                None
            }
            // PGN's numbered judgements.
            '$' => self.cursor.take_number().and(None),
            '*' if !is_attached && self.cursor.rest.trim_start().is_empty() => Some(TokenKind::Ending(Ending::Open)),
            '-' if self.cursor.peek() == Some('-') => {
                let is_pair = self.cursor.take_while(|next| next == '-') == "-";
                (is_pair && !is_attached && self.cursor.peek().is_none_or(char::is_whitespace))
                    .then_some(TokenKind::NoMove)
            }
            '-' if !is_attached => self.cursor.attempt(coordinates).map(|_| TokenKind::Fault(PointError::OffBoard)),
            // Standing alone, question marks may hold the place of a move that was forgotten.
            '?' if !is_attached => {
                let marks = self.cursor.take_while(|next| matches!(next, '?' | '!'));
                (!marks.contains('!')).then_some(TokenKind::Fault(PointError::Malformed))
            }
            '}' | char::REPLACEMENT_CHARACTER => Some(TokenKind::Fault(PointError::Malformed)),
            _ => (first.is_control() && !first.is_whitespace()).then_some(TokenKind::Fault(PointError::Malformed)),
        }
    }

    fn word_or_number(&mut self, first: char) -> Option<TokenKind> {
        if first.is_numeric() {
            return Some(self.number());
        }
        let notation = self.notation;
        let label = |ahead: &mut Cursor<'_>| {
            let column = ahead.take_if(|next| next.is_ascii_alphabetic())?;
            Some(notation.point_at(column, ahead.take_number()?))
        };
        if let Some(point) = self.cursor.attempt(label) {
            return Some(point.map_or_else(TokenKind::Fault, |point| TokenKind::Move(point.into())));
        }
        if !self.is_inner && ["http://", "https://", "www."].iter().any(|start| self.cursor.take_text(start)) {
            return self.link();
        }
        Some(self.word())
    }

    fn number(&mut self) -> TokenKind {
        if let Some(point) = self.cursor.attempt(coordinates) {
            return point.map_or_else(TokenKind::Fault, TokenKind::Move);
        }
        if let Some(score) = self.phrase(&SCORES, |next| next.is_ascii_digit()) {
            return TokenKind::Ending(score);
        }
        let Some(value) = self.cursor.take_number() else {
            self.cursor.take();
            return TokenKind::Word;
        };
        let is_bare = self.cursor.take_if(|next| matches!(next, '.' | ')' | ':')).is_none();
        TokenKind::Number { value, is_bare }
    }

    fn word(&mut self) -> TokenKind {
        let passes = |ahead: &mut Cursor<'_>| {
            let mut after = ahead.take_text("pass").then_some(*ahead)?;
            let is_word = !after.take_text("pass")
                && after.take_if(char::is_alphabetic).is_some()
                && after.take_number().is_none();
            (!is_word).then_some(())
        };
        if self.cursor.attempt(passes).is_some() {
            return TokenKind::Move(Move::Pass);
        }
        // SGF's results, such as B+R.
        if let Some(result) = self.phrase(&[(&["b+"], FIRST_WON), (&["w+"], SECOND_WON)], |_| false) {
            self.cursor.take_while(char::is_alphanumeric);
            return TokenKind::Ending(result);
        }
        if let Some(ending) = self.phrase(&ENDING_WORDS, char::is_alphanumeric) {
            return TokenKind::Ending(ending);
        }
        let word = self.cursor.take_while(char::is_alphanumeric);
        self.notation.parse_colour(word).map_or(TokenKind::Word, TokenKind::Colour)
    }

    /// Takes one of a table's spellings, unless the character after it would make it part of something longer.
    fn phrase(&mut self, table: &[(&[&str], Ending)], continues: fn(char) -> bool) -> Option<Ending> {
        let mut take = |spelling: &&str| {
            let whole = |ahead: &mut Cursor<'_>| ahead.take_text(spelling) && !ahead.peek().is_some_and(continues);
            self.cursor.attempt(|ahead| whole(ahead).then_some(())).is_some()
        };
        table.iter().find(|(spellings, _)| spellings.iter().any(&mut take)).map(|&(_, ending)| ending)
    }

    fn brackets(&mut self, open: char, close: char) -> TokenKind {
        let Some(inside) = self.cursor.take_enclosed(open, close) else { return self.unclosed() };
        let kinds = || Self::within(inside, self.notation).map(|token| token.kind);
        let is_point = inside.trim_start().starts_with(char::is_numeric);
        match kinds().take(2).collect::<Vec<_>>()[..] {
            [TokenKind::Move(played)] if is_point => TokenKind::Move(played),
            [TokenKind::Fault(ref cause)] if is_point => TokenKind::Fault(cause.clone()),
            [TokenKind::Number { value, .. }] if self.has_bracketed_numbers => {
                TokenKind::Number { value, is_bare: false }
            }
            [TokenKind::Ending(result @ Ending::Result(_))] => TokenKind::Ending(result),
            _ if kinds().any(|kind| matches!(kind, TokenKind::Move(_))) => TokenKind::Variation,
            _ => TokenKind::Comment,
        }
    }

    fn unclosed(&mut self) -> TokenKind {
        self.cursor.take_while(|_| true);
        TokenKind::Fault(PointError::Unclosed)
    }

    /// Goes on with the one part of a link that is a list of moves.
    fn link(&mut self) -> Option<TokenKind> {
        let link = self.cursor.take_while(|next| !next.is_whitespace());
        let length = |part| {
            let mut kinds = Self::within(part, self.notation).map(|token| token.kind);
            kinds.try_fold(0, |count, kind| matches!(kind, TokenKind::Move(_)).then_some(count + 1)).unwrap_or(0)
        };
        // Anywhere but at the end, a single label is more likely a version or a page.
        let parts = link.rsplit(['/', '?', '#', '&', '=']).enumerate();
        let lists = parts.filter(|&(from_end, part)| length(part) > usize::from(from_end > 0));
        let [(_, list)] = lists.take(2).collect::<Vec<_>>()[..] else { return Some(TokenKind::Word) };
        self.after_link = Some(std::mem::replace(&mut self.cursor.rest, list));
        None
    }
}

/// Takes `x,y`.
fn coordinates(ahead: &mut Cursor<'_>) -> Option<Result<Move, PointError>> {
    let x = ahead.take_number()?;
    let is_negative = ahead.take_text(" , ").then(|| ahead.take_text("-"))?;
    let y = ahead.take_number()?;
    Some(if is_negative { Err(PointError::OffBoard) } else { [x, y].try_into().map(Move::Place) })
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            let start = self.offset_of(self.cursor.rest);
            let kind = match self.cursor.peek() {
                None => {
                    self.cursor.rest = self.after_link.take()?;
                    continue;
                }
                Some(' ') => self.cursor.take().and(None),
                Some('{') => {
                    self.cursor.take();
                    let comment = self.cursor.take_while(|next| next != '}');
                    // A brace that was left open must not swallow the moves up to the end of a later comment.
                    let meets_another = comment.split_once('\n').is_some_and(|(_, later)| later.contains('{'));
                    if self.cursor.take().is_some() && !meets_another {
                        let start = self.offset_of(comment);
                        return Some(Token { kind: TokenKind::Comment, span: start..start + comment.len() });
                    }
                    Some(self.unclosed())
                }
                Some(first) => self.step(first),
            };
            if let Some(kind) = kind {
                return Some(Token { kind, span: start..self.offset_of(self.cursor.rest) });
            }
        }
    }
}
