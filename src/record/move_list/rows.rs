//! The lines of a move list, each told apart as moves, a result, a comment or other text.

use std::io::Read;

use crate::record::draft::Fault;
use crate::record::lines::{Line, LineReader, MAX_LINES};
use crate::record::recognise::begins_another_format;
use crate::types::{Notation, Point, Token, TokenKind, Tokens};

/// The most moves, numbers and words on one line. The longest game has a tenth as many.
pub const MAX_TOKENS: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    /// Moves, or what may have been meant as moves.
    Moves,
    Ending,
    Comment,
    Text,
    OtherFormat,
}

/// A line, or the several that a comment runs over.
pub struct Row {
    pub line: Line,
    pub kind: RowKind,
    pub tokens: Vec<Token>,
    /// The moves, counting misspelt ones.
    pub moves: usize,
    /// The length of a title before the moves, as in `Game 1: h8 i9`.
    pub title_length: usize,
}

impl Row {
    pub fn read(lines: &mut LineReader<impl Read>, notation: Notation) -> Result<Option<Self>, Fault> {
        let mut follows_blank = false;
        lines.text.begin_item();
        while let Some(mut line) = lines.next()? {
            take_rest_of_comment(&mut line, lines)?;
            line.follows_blank |= follows_blank;
            let tokens: Vec<_> = Tokens::new(&line.text, notation).take(MAX_TOKENS + 1).collect();
            if !tokens.is_empty() {
                return Ok(Some(Self::new(line, tokens)));
            }
            // A line of dashes parts games as a blank one does.
            follows_blank = line.follows_blank || !line.text.starts_with('#');
        }
        Ok(None)
    }

    fn new(line: Line, tokens: Vec<Token>) -> Self {
        let mut row = Self { line, kind: RowKind::Moves, tokens, moves: 0, title_length: 0 };
        row.moves = row.tokens.iter().filter(|token| row.is_like_a_move(token)).count();
        if row.moves < row.tokens.len() || row.points().next().is_none() {
            row.cut_title();
            row.kind = row.classify();
        }
        row
    }

    pub fn text_of(&self, token: &Token) -> &str {
        &self.line.text[token.span.clone()]
    }

    fn is_like_a_move(&self, token: &Token) -> bool {
        match token.kind {
            TokenKind::Move(_) | TokenKind::Fault(_) | TokenKind::Variation => true,
            // Such as hh8, a column with no row, or a label whose letter is Cyrillic.
            TokenKind::Word => {
                let word = self.text_of(token);
                let is_short = word.chars().count() <= 4 && word.chars().filter(|c| !c.is_ascii()).count() <= 1;
                is_short && (word.contains(char::is_numeric) || word.len() <= 2 && self.tokens.len() == 1)
            }
            _ => false,
        }
    }

    fn cut_title(&mut self) {
        let Some(colon) = self.line.text.find([':', '：']) else { return };
        let title = &self.tokens[..self.tokens.partition_point(|token| token.span.start < colon)];
        let is_part_of_game = |token: &Token| self.is_like_a_move(token) || matches!(token.kind, TokenKind::Colour(_));
        if self.moves >= 2
            && title.iter().any(|token| token.kind == TokenKind::Word)
            && !title.iter().any(is_part_of_game)
        {
            let rest = &self.tokens[title.len()..];
            if !rest.iter().any(|token| token.kind == TokenKind::Word) {
                self.tokens.drain(..title.len());
                self.title_length = colon;
            }
        }
    }

    fn classify(&self) -> RowKind {
        let kinds = || self.tokens.iter().map(|token| &token.kind).filter(|kind| **kind != TokenKind::Comment);
        let is_ending = |kind: &TokenKind| matches!(kind, TokenKind::Ending(_) | TokenKind::Colour(_));
        let is_move = |token: &Token| matches!(token.kind, TokenKind::Move(_));
        let words = self.tokens.iter().filter(|token| token.kind == TokenKind::Word && !self.is_like_a_move(token));
        let first = self.tokens.iter().find(|token| number_of(token).is_none());
        match self.moves {
            _ if begins_another_format(&self.line.text) => RowKind::OtherFormat,
            0 if kinds().next().is_none() => RowKind::Comment,
            0 if self.closes() && kinds().all(is_ending) => RowKind::Ending,
            0 if self.leading_number().is_some_and(|number| number < 1000)
                && kinds().skip(1).all(|kind| is_ending(kind) || *kind == TokenKind::NoMove) =>
            {
                RowKind::Moves
            }
            0 => RowKind::Text,
            moves
                if moves > words.count()
                    || first.is_some_and(|token| self.is_like_a_move(token))
                    || self.tokens.windows(2).any(|pair| pair.iter().all(is_move)) =>
            {
                RowKind::Moves
            }
            _ => RowKind::Text,
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.tokens
            .iter()
            .filter_map(|token| if let TokenKind::Move(played) = token.kind { played.point() } else { None })
    }

    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.tokens.iter().filter_map(number_of)
    }

    pub fn leading_number(&self) -> Option<usize> {
        self.tokens.iter().find(|token| token.kind != TokenKind::Comment).and_then(number_of)
    }

    pub fn is_numbered(&self) -> bool {
        let is_dotted = |token: &Token| matches!(token.kind, TokenKind::Number { is_bare: false, .. });
        self.kind == RowKind::Moves && (self.leading_number().is_some() || self.tokens.iter().any(is_dotted))
    }

    /// Whether these are moves that neither a number nor a title places.
    pub fn is_bare(&self) -> bool {
        self.kind == RowKind::Moves && self.title_length == 0 && !self.is_numbered()
    }

    pub fn closes(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token.kind, TokenKind::Ending(_)))
    }
}

pub fn number_of(token: &Token) -> Option<usize> {
    if let TokenKind::Number { value, .. } = token.kind { Some(value) } else { None }
}

fn take_rest_of_comment(line: &mut Line, lines: &mut LineReader<impl Read>) -> Result<(), Fault> {
    let opens = |text: &str| {
        let after_comments = text.rsplit('}').next().unwrap_or_default();
        after_comments.split('#').next().is_some_and(|before_remark| before_remark.contains('{'))
    };
    let mut is_open = line.text.contains('{') && opens(&line.text);
    while is_open && let Some(next) = lines.next()? {
        if next.number - line.number > MAX_LINES {
            return Err(Fault::in_file(line.number, "a comment has no closing }"));
        }
        is_open = !next.text.contains('}') || opens(&next.text);
        line.text.extend(["\n", &next.text]);
    }
    Ok(())
}
