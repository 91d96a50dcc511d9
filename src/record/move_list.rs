//! Move lists: a game a line, or games that run over numbered lines, down columns or over wrapped lines.

mod layout;
mod rows;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::draft::{Draft, Fault, Source, quoted};
use super::lines::LineReader;
use super::move_text::MoveText;
use super::{Record, Text, plain};
use crate::rules::Rule;
use crate::types::{Move, Notation, Token, TokenKind, Tokens};
use layout::Layout;
use rows::{MAX_TOKENS, Row, RowKind, number_of};

/// How far ahead the layout is judged, which is also the most that one game may take.
const LINES_AHEAD: usize = 2_000;
const BYTES_AHEAD: usize = 64 << 20;

pub(super) struct Lists<R> {
    lines: LineReader<R>,
    ahead: VecDeque<Row>,
    bytes_ahead: usize,
    /// How the text ended, once it has.
    end: Option<Result<(), Fault>>,
    layout: Layout,
    /// Whether text just here would be a title. Between two games with nothing to part them, it is a bad game.
    expects_title: bool,
}

impl<R: Read> Lists<R> {
    pub fn new(text: Text<R>) -> Self {
        let lines = LineReader::new(text);
        Self {
            lines,
            ahead: VecDeque::new(),
            bytes_ahead: 0,
            end: None,
            layout: Layout::default(),
            expects_title: true,
        }
    }

    fn look_ahead(&mut self, notation: Notation) {
        while self.end.is_none() && self.ahead.len() < LINES_AHEAD && self.bytes_ahead < BYTES_AHEAD {
            // Within a run whose layout is settled, a game needs only the next one to end it.
            if self.layout.has_game_a_line && self.ahead.get(1).is_some_and(Row::is_bare) {
                break;
            }
            match Row::read(&mut self.lines, notation) {
                Ok(Some(row)) => {
                    self.bytes_ahead += bytes_of(&row);
                    self.ahead.push_back(row);
                }
                end => self.end = Some(end.map(drop)),
            }
        }
    }

    fn take(&mut self, count: usize) -> Vec<Row> {
        self.ahead.drain(..count).inspect(|row| self.bytes_ahead -= bytes_of(row)).collect()
    }

    /// Takes what stands above the next game, as its name and its first comment.
    fn read_heading(&mut self, draft: &mut Draft) -> Result<Vec<Row>, Fault> {
        let is_set_apart = self.expects_title || self.ahead[0].line.follows_blank;
        // A title may begin with the name of an opening, such as D4.
        let is_title = |row: &Row| row.moves == 1 && row.tokens.iter().any(|token| token.kind == TokenKind::Word);
        let has_title =
            is_set_apart && is_title(&self.ahead[0]) && self.ahead.get(1).is_some_and(|row| row.line.follows_blank);
        let is_heading = |row: &&Row| !matches!(row.kind, RowKind::Moves | RowKind::OtherFormat);
        let length = usize::from(has_title) + self.ahead.iter().skip(has_title.into()).take_while(is_heading).count();
        let is_stray = !is_set_apart && self.ahead[0].kind == RowKind::Text;
        if is_stray || length == self.ahead.len() {
            let row = &self.take(if is_stray { 1 } else { length })[0];
            let cause = format!("{} is not a list of moves: write x,y or labels such as h8", quoted(&row.line.text));
            return Err(row.line.fault(cause));
        }
        let heading = self.take(length);
        for row in &heading {
            if row.kind != RowKind::Comment && draft.record.info.name.is_empty() {
                draft.record.info.name = plain(&row.line.text);
            } else {
                draft.remark(row.line.text.trim_matches(['{', '}']));
            }
        }
        Ok(heading)
    }

    /// The length of a game with the result and the comments below it.
    fn with_ending(&self, rows: usize) -> usize {
        let belongs = |&index: &usize| {
            let row = &self.ahead[index];
            let heads_next =
                self.ahead.get(index + 1).is_some_and(|next| next.kind == RowKind::Moves && !next.line.follows_blank);
            matches!(row.kind, RowKind::Ending | RowKind::Comment) && !(row.line.follows_blank && heads_next)
        };
        rows + (rows..self.ahead.len()).take_while(belongs).count()
    }

    /// Text after the last game is left out, unless it is a lone word where a game could be.
    fn skip_footer(&mut self, draft: &mut Draft) {
        let is_footer = self.ahead.iter().all(|row| !matches!(row.kind, RowKind::Moves | RowKind::OtherFormat));
        let is_text = |row: &&Row| self.expects_title || row.line.follows_blank || row.tokens.len() > 1;
        if let Some(row) = self.ahead.front().filter(|_| is_footer && self.end.is_some()).filter(is_text) {
            draft.warn(row.line.number, format!("{} is no part of a game, and was left out", quoted(&row.line.text)));
            self.take(self.ahead.len());
        }
    }
}

fn bytes_of(row: &Row) -> usize {
    row.line.text.len() + size_of_val(&row.tokens[..])
}

impl<R: Read> Source for Lists<R> {
    fn read_game(&mut self, draft: &mut Draft) -> Result<bool, Fault> {
        let notation = draft.notation.unwrap_or_default();
        self.look_ahead(notation);
        if self.ahead.is_empty() {
            return self.end.replace(Ok(())).unwrap_or(Ok(())).map(|()| false);
        }
        let heading = self.read_heading(draft)?;
        self.look_ahead(notation);
        let first = &self.ahead[0];
        draft.line = first.line.number;
        if first.kind == RowKind::OtherFormat {
            return Err(Fault::another_format(draft.line));
        }
        let rule = draft.rule().unwrap_or(Rule::Freestyle);
        if first.moves == 1
            && !first.is_numbered()
            && let Some(title) = heading.last().filter(|row| row.moves > 0)
        {
            draft.warn(title.line.number, format!("{} was taken for a title", quoted(&title.line.text)));
        }
        let extent = self.layout.next_game(&self.ahead, rule, &draft.record.info.name);
        let mut game = self.take(self.with_ending(extent.rows));
        if self.ahead.is_empty() && self.end.is_none() {
            return Err(Fault::in_file(draft.line, format!("too many lines: the limit is {LINES_AHEAD} a game")));
        }
        self.expects_title = !heading.is_empty() || game.len() > 1 || game[0].closes();
        self.skip_footer(draft);

        if let Some(row) = game.iter().find(|row| row.tokens.len() > MAX_TOKENS) {
            return Err(row.line.fault(format!("too many moves and words: the limit is {MAX_TOKENS} a line")));
        }
        if extent.has_game_number
            && let Some(index) = game[0].tokens.iter().position(|token| number_of(token).is_some())
        {
            game[0].tokens.remove(index);
        }
        parse(&game, draft)?;
        if let Some(warning) = extent.warning {
            draft.warn(draft.line, warning);
        }
        extent.doubt.map_or(Ok(true), |(line, cause)| Err(Fault::in_game(line, cause)))
    }
}

fn parse(game: &[Row], draft: &mut Draft) -> Result<(), Fault> {
    if game[0].title_length > 0 && draft.record.info.name.is_empty() {
        draft.record.info.name = plain(&game[0].line.text[..game[0].title_length]);
    }
    if draft.notation.is_none() && is_from_pente_org(game, draft) {
        draft.warn(draft.line, Notation::K10_WARNING);
    }
    let mut moves = MoveText::default();
    for (row, tokens) in in_order(game) {
        if row.kind == RowKind::Text {
            draft.remark(&row.line.text);
        } else {
            tokens.iter().try_for_each(|token| moves.read(draft, token, &row.line.text, row.line.number))?;
        }
    }
    moves.finish(draft)
}

/// The game's tokens row by row or, if its numbers run down columns that stand side by side, column by column.
fn in_order(game: &[Row]) -> Vec<(&Row, &[Token])> {
    let numbers: Vec<usize> = game[0].numbers().take(2).collect();
    let mut parts: Vec<(usize, &Row, &[Token])> = Vec::new();
    if game.len() == 1 || !matches!(numbers[..], [first, second] if second > first.saturating_add(1)) {
        return game.iter().map(|row| (row, &row.tokens[..])).collect();
    }
    for row in game {
        let cells = row.tokens.chunk_by(|_, next| number_of(next).is_none()).enumerate();
        parts.extend(
            cells.map(|(column, cell)| (if row.kind == RowKind::Ending { usize::MAX } else { column }, row, cell)),
        );
    }
    parts.sort_by_key(|&(column, ..)| column);
    parts.into_iter().map(|(_, row, cell)| (row, cell)).collect()
}

/// Whether the list opens on the site's label for the centre, and is Pente or at least written as the site writes.
fn is_from_pente_org(game: &[Row], draft: &Draft) -> bool {
    let is_move = |token: &&Token| matches!(token.kind, TokenKind::Move(_));
    let mut labels = game.iter().flat_map(|row| row.tokens.iter().filter(is_move).map(|token| row.text_of(token)));
    let Some(first) = labels.next() else { return false };
    let is_pente = draft.rule().map_or(first == "K10", |rule| rule.family() == Rule::Pente);
    is_pente && Notation::opens_on_k10(first) && labels.all(|label| Notation::PenteOrg.parse_moves(label).is_ok())
}

/// Whether a line is moves, rather than a title that mentions some.
pub(super) fn holds_moves(line: &str) -> bool {
    let (mut moves, mut words) = (0, 0);
    for token in Tokens::new(line, Notation::Filotto).take(MAX_TOKENS) {
        moves += usize::from(matches!(token.kind, TokenKind::Move(_)));
        words += usize::from(matches!(token.kind, TokenKind::Word | TokenKind::Fault(_)));
    }
    moves > words
}

pub(super) fn write(record: &Record) -> impl fmt::Display {
    fmt::from_fn(|f| {
        for (index, played) in record.moves().enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            match played {
                Move::Place(point) => write!(f, "{}", point.coordinates())?,
                Move::Pass => write!(f, "{played}")?,
            }
        }
        writeln!(f)
    })
}
