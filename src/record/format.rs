//! The formats that records are written in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::{NodeId, Record, move_list, pgn, psq, sgf};
use crate::types::Colour;

/// A format to write. It prints and parses as its name: `moves`, `psq`, `sgf` or `pente-org`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The main line as `x,y x,y`, one game a line.
    Moves,
    /// Piskvork's: the size, the main line with its times, the players and the result.
    Psq,
    /// The Smart Game Format: everything.
    Sgf,
    /// The PGN-like records of pente.org: the main line, the players, the event and the result.
    PenteOrg,
}

/// A name that no format has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format: choose from moves, psq, sgf, pente-org")]
#[non_exhaustive]
pub struct UnknownFormat;

/// A game that would become another game in some format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format cannot hold {lacking}")]
pub struct WriteError {
    format: &'static str,
    lacking: &'static str,
}

impl WriteError {
    pub(super) fn new(format: &'static str, lacking: &'static str) -> Self {
        Self { format, lacking }
    }
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Moves, Self::Psq, Self::Sgf, Self::PenteOrg];

    /// The name, then the file extensions and other spellings.
    const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Moves => &["moves", "txt"],
            Self::Psq => &["psq"],
            Self::Sgf => &["sgf"],
            Self::PenteOrg => &["pente-org", "pgn", "pente", "pente.org"],
        }
    }

    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }
}

impl Record {
    /// The record as the text of a file. The texts of several games may be joined into one file.
    ///
    /// # Errors
    /// If the format cannot hold the setup or a pass. Notes that it has no place for are left out.
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        let refuse = |lacking| Err(WriteError::new(format.names()[0], lacking));
        match format {
            _ if !self.setup.dead.is_empty() => refuse("dead stones"),
            _ if self.setup.captures != [0; 2] => refuse("captures made before the setup"),
            Format::Sgf => Ok(sgf::write(self).to_string()),
            _ if !self.setup.stones.is_empty() || self.start() != NodeId::ROOT => refuse("setup stones"),
            _ if self.first_mover() == Colour::White => refuse("a game that White begins"),
            Format::Psq if self.moves().any(|played| played.point().is_none()) => refuse("a pass"),
            Format::Psq => Ok(psq::write(self).to_string()),
            Format::Moves => Ok(move_list::write(self).to_string()),
            Format::PenteOrg => Ok(pgn::write(self).to_string()),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let is_named = |format: &Self| format.names().iter().any(|name| name.eq_ignore_ascii_case(text.trim()));
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownFormat)
    }
}
