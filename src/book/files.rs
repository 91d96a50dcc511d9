//! Other books and Yixin databases into the book, and telling files apart.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::edit::Edit;
use super::entry::Entry;
use super::error::BookError;
use super::key::{Key, Span};
use super::trees::LeftOut;
use super::{Book, lines, rows, yixin};
use crate::record::begins_library;
use crate::types::Move;

/// An import that failed, by the fault of the book or of the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error(transparent)]
    Book(#[from] BookError),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("{0}")]
    Content(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Book,
    Yixin,
    Library,
    /// Any other file, or a pipe.
    Games,
}

impl FileKind {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut start = Vec::new();
        if path.is_file() {
            File::open(path)?.take(rows::MAGIC.len() as u64).read_to_end(&mut start)?;
        }
        let is_named_db = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("db"));
        Ok(match &start[..] {
            rows::MAGIC => Self::Book,
            _ if is_named_db || yixin::begins(&start) => Self::Yixin,
            _ if begins_library(&start) => Self::Library,
            _ => Self::Games,
        })
    }
}

impl Edit<'_> {
    /// Adds a Yixin database. All that it says is a claim.
    pub fn add_yixin(&mut self, path: &Path, left_out: &mut LeftOut) -> Result<(), FileError> {
        yixin::for_each_position(|| File::open(path), |key, entry| Ok(self.merge_entry(&key, entry, left_out)?))
    }

    /// Adds another book. Its proofs stay proofs, and a game that both have counted is counted once.
    pub fn add_book(&mut self, path: &Path, left_out: &mut LeftOut) -> Result<(), FileError> {
        let of_the_file = |error: BookError| FileError::Content(error.to_string());
        let other = Book::open_existing(path).map_err(of_the_file)?;
        let merged = other.read(|other| {
            rows::scan(other, &Span::all(), |key, entry| {
                key.stones().filter(|stones| stones.key() == key).ok_or(BookError::Damaged)?;
                self.merge_entry(&key, entry, left_out)
            })?;
            lines::merge(&self.transaction, other)?;
            self.merge_games(other)
        });
        merged.map_err(|error| if matches!(error, BookError::Damaged) { of_the_file(error) } else { error.into() })
    }

    pub(super) fn merge_entry(&mut self, key: &Key, theirs: Entry, left_out: &mut LeftOut) -> Result<(), BookError> {
        self.update(key, |ours| {
            if theirs.tally(Move::Pass).is_some() {
                ours.tally_mut(Move::Pass);
            }
            ours.hear(theirs.estimate, theirs.rest);
            if let Some(result) = theirs.standing.proof {
                ours.standing.prove(result);
            }
            if let Some(claim) = theirs.claim {
                ours.hear_claim(claim);
            }
            ours.flags |= theirs.flags;
            ours.remark(&theirs.comment);
            let clashes = theirs.labels.iter().filter(|(point, text)| !ours.add_label(*point, text)).count();
            left_out.count("labels on points that have another", clashes);
        })
    }
}
