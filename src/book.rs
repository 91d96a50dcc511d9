//! The book: positions and what is known of them, in one SQLite file. `docs/book.md` is the manual.

mod backing;
mod claim;
mod edit;
mod entry;
mod error;
mod export;
mod files;
#[cfg(all(any(test, fuzzing), feature = "cli"))]
pub(crate) mod fuzzing;
mod growth;
mod key;
mod lines;
mod neighbours;
mod page;
mod rows;
mod searches;
mod shared;
mod stats;
#[cfg(test)]
mod tests;
mod trees;
mod value;
mod yixin;

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

pub(crate) use backing::Family;
pub(crate) use claim::Claim;
pub(crate) use edit::Edit;
pub(crate) use entry::Entry;
pub use error::BookError;
use error::Result;
pub(crate) use files::{FileError, FileKind};
pub(crate) use growth::{Growth, Job};
use key::Key;
pub use page::{BookMove, Page};
use searches::Demand;
pub(crate) use shared::{SharedBook, Usage};
pub(crate) use stats::Stats;
pub(crate) use trees::{GamesSeen, LeftOut};
pub use value::{Basis, Tally, Value};
pub(crate) use yixin::{Filter, Selection};

use crate::record::plain;
use crate::rules::Game;
use crate::search::{Limits, Report};
use crate::types::Point;

/// Analysis that is kept: scores, results, comments and labels of positions, under every rule and size.
///
/// Symmetric twins and transpositions are one position. Each change is whole or absent, and is backed up the tree.
/// Several programs may use one file at once.
///
/// ```
/// use filotto::{Book, Control, Engine, Game, Limits, Rule, Size, parse_moves};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("study.book");
/// let mut book = Book::open(&path)?;
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 h9 j10")?)?;
/// let limits = Limits::nodes(5000);
/// let report = Engine::new().search(&game, &limits, &Control::default(), |_| {})?;
/// book.store(&game, &limits, &report)?;
/// book.set_comment(&game, "Sosei")?;
///
/// let mirrored = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 h9 f10")?)?;
/// let page = book.look_up(&mirrored)?;
/// assert_eq!(page.comment, "Sosei");
/// assert_eq!(page.moves[0].value.map(|value| value.score), Some(report.score()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Book {
    connection: Connection,
}

#[expect(clippy::missing_errors_doc, reason = "every method can fail in the ways that BookError lists")]
impl Book {
    /// Opens a book, which is created if there is no such file.
    pub fn open(path: &Path) -> Result<Self> {
        rows::connect(path, true).map(|connection| Self { connection })
    }

    /// Opens a book that must be there.
    pub fn open_existing(path: &Path) -> Result<Self> {
        rows::connect(path, false).map(|connection| Self { connection })
    }

    /// A position, with every move that leads to another in the book.
    pub fn look_up(&self, game: &Game) -> Result<Page> {
        self.read(|connection| Page::load(connection, game))
    }

    /// The report of a search with these limits, if the book has one that is proved or went as far.
    pub fn recall(&self, game: &Game, limits: &Limits) -> Result<Option<Report>> {
        self.read(|connection| searches::recall(connection, game, limits, Demand::default()))
    }

    /// Keeps a search and the game's moves. What a deeper search has found stays.
    pub fn store(&mut self, game: &Game, limits: &Limits, report: &Report) -> Result<()> {
        self.change(game, |edit| edit.add_search(game, limits, report, 1))
    }

    /// Adds the game's position, and those on the way to it.
    pub fn add_line(&mut self, game: &Game) -> Result<()> {
        self.change(game, |_| Ok(()))
    }

    /// Replaces the comment on a position, and adds the game's moves.
    pub fn set_comment(&mut self, game: &Game, text: &str) -> Result<()> {
        self.change(game, |edit| edit.set_comment(game, text))
    }

    /// Replaces the label on an empty point and its twins, and adds the game's moves. No text removes the label.
    pub fn set_label(&mut self, game: &Game, point: Point, text: &str) -> Result<()> {
        self.change(game, |edit| edit.set_label(game, point, &plain(text)))
    }

    /// Deletes a position and all after it that nothing else leads to, and counts them.
    pub fn delete(&mut self, game: &Game) -> Result<u64> {
        let mut edit = self.edit()?;
        let deleted = edit.delete_branch(&Key::of(game))?;
        edit.commit().map(|_| deleted)
    }

    pub(crate) fn delete_one(&mut self, game: &Game) -> Result<()> {
        let mut edit = self.edit()?;
        edit.delete(&Key::of(game))?;
        edit.commit().map(drop)
    }

    pub(crate) fn family(&self, game: &Game) -> Result<Family> {
        self.read(|connection| Family::load(connection, game))
    }

    /// Replaces what a position is claimed to be worth, given what a database would show of it.
    pub(crate) fn change_claim(&mut self, game: &Game, change: impl FnOnce(Claim) -> Claim) -> Result<()> {
        self.change(game, |edit| {
            edit.update_game(game, |entry| {
                entry.claim = Some(change(entry.as_claim())).filter(|&new| new != Claim::default());
            })
        })
    }

    pub(crate) fn is_empty(&self) -> Result<bool> {
        Ok(!self.connection.prepare("SELECT 1 FROM positions")?.exists([])?)
    }

    /// Sets how long a change waits for another program's.
    pub(crate) fn set_patience(&self, longest: Duration) -> Result<()> {
        Ok(self.connection.busy_timeout(longest)?)
    }

    /// Moves the changes in the log into the file itself, as far as other programs allow.
    pub(crate) fn settle(&self) -> Result<()> {
        Ok(self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    /// Begins a change of any size. Other writers wait for its end, and readers see nothing of it until then.
    pub(crate) fn edit(&mut self) -> Result<Edit<'_>> {
        Edit::begin(&mut self.connection)
    }

    /// As [`Book::edit`], with the memory for a large import.
    pub(crate) fn edit_in_bulk(&mut self) -> Result<Edit<'_>> {
        const CACHE_KIB: i64 = 64 << 10;
        self.connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
        self.edit()
    }

    fn change(&mut self, game: &Game, change: impl FnOnce(&mut Edit<'_>) -> Result<()>) -> Result<()> {
        let mut edit = self.edit()?;
        edit.add_line(game)?;
        change(&mut edit)?;
        edit.commit().map(drop)
    }

    /// Reads the book as it is at one moment.
    fn read<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        read(&*self.connection.unchecked_transaction()?)
    }
}
