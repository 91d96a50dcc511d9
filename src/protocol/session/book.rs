//! The session's book: which file it is, its part in searches, and the commands that name files.

mod browsing;

use std::error::Error;
use std::fs::File;
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use super::Session;
use crate::book::{Book, BookError, Claim, Edit, FileKind, GamesSeen, LeftOut, Selection, SharedBook, Usage};
use crate::engine::Engine;
use crate::protocol::database::{Database, FileRequest};
use crate::record::{AtomicFile, Records, RenLibWriter};
use crate::rules::Game;
use crate::search::{Limits, Report};

/// The book that `INFO usedatabase 1` opens in the working folder, unless another has been named.
const DEFAULT_BOOK: &str = "filotto.book";
/// How long a user's change waits for another program's. A search's result waits for nobody.
const PATIENCE: Duration = Duration::from_secs(2);

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Debug, Default)]
pub(super) struct Shelf {
    book: Option<SharedBook>,
    /// The last book that was open, for `INFO usedatabase 1` to open again.
    path: Option<PathBuf>,
    /// The position of the last database command.
    browsed: Option<Game>,
}

impl<W: Write> Session<W> {
    /// Opens a book, or closes it. If that fails, the one that was open stays so.
    pub(super) fn set_book(&mut self, path: Option<&Path>) {
        self.engine.iter_mut().for_each(|engine| engine.memory = None);
        let Some(given) = path else {
            (self.shelf.book, self.settings.book) = (None, None);
            return;
        };
        if self.is_open(given) {
            return;
        }
        let is_database = matches!(FileKind::of(given), Ok(FileKind::Yixin));
        let path = if is_database { given.with_added_extension("book") } else { given.to_owned() };
        let path = path::absolute(&path).unwrap_or(path);
        // The older Yixin-Board would take these lines for points.
        let shows_loading = self.settings.client.is_yixin_board && !self.is_old_board();
        if shows_loading {
            self.output.remark(format!("DATABASE LOAD START {}", path.display()));
        }
        match self.open_book(&path, is_database.then_some(given)) {
            Ok(book) => {
                (self.shelf.book, self.shelf.path) = (Some(SharedBook::new(book)), Some(path.clone()));
                self.settings.book = Some(path);
            }
            Err(error) => self.output.remark(format!("ignored book {}: {error}", given.display())),
        }
        if shows_loading {
            self.output.remark("DATABASE LOAD DONE");
        }
    }

    /// The open book must not be opened as a plain file: on Unix, closing that would drop SQLite's locks on it.
    fn is_open(&self, path: &Path) -> bool {
        let open = self.settings.book.as_ref().and_then(|book| book.canonicalize().ok());
        open.is_some() && open == path.canonicalize().ok()
    }

    /// The book of a Yixin database is a file beside it, which is filled from it the first time.
    fn open_book(&mut self, path: &Path, database: Option<&Path>) -> Outcome<Book> {
        let (is_new, source) = (!path.exists(), database.filter(|database| database.exists()));
        let may_create = self.settings.may_write_book() || source.is_some();
        let mut book = if may_create { Book::open(path) } else { Book::open_existing(path) }?;
        if let Some(source) = source
            && book.is_empty()?
        {
            self.import(&mut book, source)?;
        }
        if let Some(source) = source {
            self.output.remark(format!(
                "{} is left as it is: its book is kept in {}",
                source.display(),
                path.display()
            ));
        } else if is_new || database.is_some() {
            self.output.remark(format!("the book is kept in {}", path.display()));
        }
        book.set_patience(Duration::ZERO)?;
        Ok(book)
    }

    pub(super) fn use_database(&mut self, is_on: bool) {
        if !is_on {
            self.set_book(None);
        } else if self.shelf.book.is_none() {
            self.set_book(Some(&self.shelf.path.clone().unwrap_or(DEFAULT_BOOK.into())));
        }
    }

    /// The older fork asks for less detail.
    fn is_old_board(&self) -> bool {
        self.settings.client.is_yixin_board
            && self.settings.detail.has_realtime_lines()
            && !self.settings.detail.has_info_lines()
    }

    /// The book, unless the game is one that it knows nothing of.
    fn book(&self) -> Option<&SharedBook> {
        self.shelf.book.as_ref().filter(|_| self.settings.variant().is_ok_and(|variant| !variant.is_continuous))
    }

    pub(super) fn lend_book(&self, engine: &mut Engine) {
        let plays_grown = !self.settings.timing.is_endless(self.settings.has_work_limit());
        engine.memory = self.book().map(|book| book.memory(Usage { plays_grown, stores: false }));
    }

    /// Leaves out the moves that a user of Yixin-Board has marked `x`, or all but those marked `!`.
    pub(super) fn heed_marks(&self, game: &Game, limits: &mut Limits) {
        let book = self.book().filter(|_| self.settings.client.is_yixin_board);
        let Some(family) = book.and_then(|book| book.lock().family(game).ok()) else { return };
        for child in &family.children {
            match child.entry.claim.and_then(|claim| claim.label) {
                Some(Claim::BLOCKED) => limits.excluded.extend(family.twins(child)),
                Some(Claim::FORCED) => limits.only.extend(family.twins(child)),
                _ => {}
            }
        }
    }

    /// Keeps a search. This comes after its answer, so that the disk is never on the move's clock.
    pub(super) fn store_search(&mut self, game: &Game, limits: &Limits, report: &Report) {
        let Some(book) = self.book() else { return };
        let stored = if self.settings.may_write_book() {
            book.store(game, limits, report, self.settings.threads)
        } else {
            Ok(())
        };
        match book.take_failure().and(stored) {
            Ok(()) | Err(BookError::Busy) => {}
            Err(error) => self.output.remark(format!("book: {error}")),
        }
    }

    pub(super) fn serve_database(&mut self, command: &Database) {
        if let Database::File(FileRequest::Open, path) = command {
            return self.set_book(Some(path));
        }
        let Some(shared) = self.shelf.book.clone() else {
            if matches!(command, Database::File(..) | Database::Check) {
                self.output.remark("no book is open: turn the database on");
            }
            return;
        };
        let book = &mut *shared.lock();
        let served = book.set_patience(PATIENCE).map_err(Into::into).and_then(|()| match command {
            Database::At(moves, request) => self.browse(book, moves, request),
            Database::File(request, path) => {
                self.serve_file(book, *request, path).map_err(|error| format!("{}: {error}", path.display()).into())
            }
            // Every change is saved as it is made. This only moves the latest from the log into the file itself.
            Database::Save => Ok(book.settle()?),
            Database::Check => Ok(book.check().map(|()| self.output.remark("the book is sound"))?),
        });
        if let Err(error) = served.and(book.set_patience(Duration::ZERO).map_err(Into::into)) {
            self.output.remark(format!("book: {error}"));
        }
    }

    fn serve_file(&mut self, book: &mut Book, request: FileRequest, path: &Path) -> Outcome<()> {
        if self.is_open(path) {
            return Err("this is the open book".into());
        } else if request == FileRequest::Import {
            return if self.settings.may_write_book() {
                self.import(book, path)
            } else {
                Err("the book is read-only".into())
            };
        } else if path.exists() && (request == FileRequest::Split || FileKind::of(path)? != FileKind::Games) {
            return Err("the file exists, and is left as it is: choose another name".into());
        }
        let start = self.empty_board()?;
        let (mut file, mut left_out) = (AtomicFile::create(path)?, LeftOut::default());
        let count = match request {
            FileRequest::Csv { of_all_boards } => {
                let board = Some((start.rule(), start.size())).filter(|_| !of_all_boards).unzip();
                book.write_csv(Selection::Board(board.0, board.1), &mut file)?
            }
            FileRequest::Library => {
                let (tree, mut library) = (book.tree(&start, false, &mut left_out)?, RenLibWriter::new());
                library.add(&tree)?;
                file.write_all(&library.to_bytes())?;
                tree.nodes().count() as u64
            }
            _ => {
                let branch = Selection::Branch(self.shelf.browsed.as_ref().unwrap_or(&start));
                book.write_yixin(branch, false, &mut file, &mut left_out)?
            }
        };
        file.commit()?;
        left_out.warnings().for_each(|warning| self.output.remark(warning));
        self.output.remark(format!("positions written to {}: {count}", path.display()));
        Ok(())
    }

    fn empty_board(&self) -> Outcome<Game> {
        Ok(Game::new(self.settings.variant()?.rule, self.size()?)?)
    }

    /// Adds a file of any kind. Games and libraries are taken to be of the session's rule.
    fn import(&mut self, book: &mut Book, path: &Path) -> Outcome<()> {
        let mut left_out = LeftOut::default();
        let mut edit = book.edit()?;
        match FileKind::of(path)? {
            FileKind::Book => edit.add_book(path, &mut left_out)?,
            FileKind::Yixin => edit.add_yixin(path, &mut left_out)?,
            kind => self.add_records(&mut edit, path, kind == FileKind::Library, &mut left_out)?,
        }
        let added = edit.commit()?;
        left_out.warnings().for_each(|warning| self.output.remark(warning));
        self.output.remark(format!("new positions from {}: {added}", path.display()));
        Ok(())
    }

    fn add_records(
        &mut self,
        edit: &mut Edit<'_>,
        path: &Path,
        is_library: bool,
        left_out: &mut LeftOut,
    ) -> Outcome<()> {
        let mut records = Records::new(File::open(path)?).with_rule(self.settings.variant()?.rule);
        let mut seen = GamesSeen::default();
        while let Some(record) = records.next().transpose()? {
            records.warnings().iter().for_each(|warning| self.output.remark(&warning.cause));
            edit.add_tree(&record, is_library, left_out)?;
            if !is_library {
                edit.add_game(&record, &mut seen)?;
            }
        }
        Ok(())
    }
}
