//! Reading the games of a file in any format, one at a time.

use std::fmt;
use std::io::{BufRead, Cursor, Read};

use super::draft::{Draft, Fault, Source};
use super::lines::Lines;
use super::recognise::{Kind, recognise};
use super::{Record, Text, move_list, pgn, psq, rec, renlib, rif, sav, sgf};
use crate::rules::Rule;
use crate::types::{Notation, Size};

/// The games of a move list, .psq, .rec, .sav, SGF, PGN, RIF XML or RenLib file. The format and the encoding are found
/// from the content. Games are read as they are asked for, and a bad one does not keep later ones from being read.
///
/// ```
/// use filotto::{Format, Records, Rule};
///
/// let file = "(;GM[4]SZ[15]RU[renju]PB[Filotto];B[hh];W[ii]C[The indirect opening])";
/// for record in Records::new(file.as_bytes()) {
///     let record = record?;
///     assert_eq!((record.rule, record.info.black.as_str()), (Rule::Renju, "Filotto"));
///     assert_eq!(record.game()?.moves().len(), 2);
///     assert_eq!(record.to_text(Format::Moves)?, "7,7 8,8\n");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Records<'a> {
    state: State<'a>,
    rule: Option<Rule>,
    size: Option<Size>,
    notation: Option<Notation>,
    games_seen: usize,
    warnings: Vec<ReadWarning>,
}

enum State<'a> {
    Unread(Box<dyn Read + Send + 'a>),
    Reading(Box<dyn Source + Send + 'a>),
    Finished,
}

/// A game that cannot be read, or a file that cannot be read any further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: game {game}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line of the file, from one.
    pub line: usize,
    /// The game's place in the file, from one.
    pub game: usize,
    /// What is wrong.
    pub cause: String,
}

/// Something that was left out of a game, or that may have been misread.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadWarning {
    /// The line of the file, from one.
    pub line: usize,
    /// What happened.
    pub cause: String,
}

impl<'a> Records<'a> {
    /// The games in a file's bytes. The source needs no buffer.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            state: State::Unread(Box::new(source)),
            rule: None,
            size: None,
            notation: None,
            games_seen: 0,
            warnings: Vec::new(),
        }
    }

    /// Reads every game under this rule, whatever the file says.
    pub fn with_rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Reads every game on this board, whatever the file says.
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Reads the labels of move lists, and of PGN that does not show which site it is from, in this notation.
    pub fn with_notation(self, notation: impl Into<Option<Notation>>) -> Self {
        Self { notation: notation.into(), ..self }
    }

    /// The warnings about the game that was read last.
    pub fn warnings(&self) -> &[ReadWarning] {
        &self.warnings
    }

    fn read_record(&mut self) -> Result<Option<Record>, Fault> {
        let mut source = match std::mem::replace(&mut self.state, State::Finished) {
            State::Unread(bytes) => source_for(bytes)?,
            State::Reading(source) => source,
            State::Finished => return Ok(None),
        };
        let mut draft = Draft::new(self.rule, self.size, self.notation);
        let read = source.read_game(&mut draft);
        let record = match read {
            Ok(false) if self.games_seen == 0 => Err(Fault::in_file(1, "the file holds no game")),
            Ok(false) => Ok(None),
            Err(fault) if fault.ends_file => Err(fault),
            read => {
                self.state = State::Reading(source);
                read.and_then(|_| draft.settle()).map(|()| Some(draft.record))
            }
        };
        self.warnings = draft.warnings.into_iter().map(|(line, cause)| ReadWarning { line, cause }).collect();
        record
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.read_record().transpose()?;
        self.games_seen += 1;
        Some(read.map_err(|Fault { line, cause, .. }| ReadError { line, game: self.games_seen, cause }))
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("games_seen", &self.games_seen).finish_non_exhaustive()
    }
}

fn source_for<'a>(mut bytes: impl Read + Send + 'a) -> Result<Box<dyn Source + Send + 'a>, Fault> {
    const SIGNATURE_BYTES: u64 = 8;
    let mut signature = Vec::new();
    bytes.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut signature).map_err(Fault::unreadable(1))?;
    // A terminal must not be asked again after the end of its input.
    let rest = bytes.take(if (signature.len() as u64) < SIGNATURE_BYTES { 0 } else { u64::MAX });
    if renlib::begins(&signature) {
        return Ok(Box::new(renlib::Library(Some(Cursor::new(signature).chain(rest)))));
    }
    let mut text = Text::new(Cursor::new(signature).chain(rest));
    let (title_bytes, kind) = recognise(&String::from_utf8_lossy(text.fill_buf().map_err(Fault::unreadable(1))?));
    text.consume(title_bytes);
    Ok(match kind {
        Kind::MoveList => Box::new(move_list::Lists::new(text)),
        Kind::Psq => Box::new(Lines::new(text, psq::FORMAT)),
        Kind::Rec => Box::new(Lines::new(text, rec::FORMAT)),
        Kind::Sav => Box::new(Lines::new(text, sav::FORMAT)),
        Kind::Pgn => Box::new(Lines::new(text, pgn::FORMAT)),
        Kind::Sgf => Box::new(sgf::Trees::new(text)),
        Kind::Xml => Box::new(rif::Database::new(text)),
        Kind::Binary => {
            return Err(Fault::in_file(1, "not a text file: it is binary, or UTF-16 without a byte-order mark"));
        }
    })
}
