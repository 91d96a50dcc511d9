//! `filotto book import`.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use anyhow::{Context, anyhow, bail, ensure};
use indicatif::ProgressBar;
use serde_json::json;

use super::BookFile;
use crate::book::{Book, Edit, FileError, FileKind, GamesSeen, LeftOut};
use crate::tools::game_files::read_games;
use crate::tools::options::{GameOptions, NotationOption, print_line};
use crate::tools::overwrite::check_distinct;
use crate::tools::progress;

/// Add games, SGF trees, RenLib libraries, Yixin databases or other books. All of them are added, or none.
///
/// A database or a book keeps its own rules and sizes. Importing the same again changes nothing.
#[derive(clap::Args)]
#[command(mut_args(crate::tools::options::with_defaults_from_files))]
pub struct Args {
    /// The files to add; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    book: BookFile,
    /// Report the games that cannot be read, and add the others
    #[arg(long)]
    skip_bad: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
    #[command(flatten)]
    notation: NotationOption,
}

#[derive(Default)]
struct Progress {
    games: u64,
    left_out: LeftOut,
    has_assumed_a_rule: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        check_distinct(&self.files, [&self.book.path])?;
        let is_new = !self.book.path.exists();
        let mut book = self.book.open()?;
        let imported = self.import(&mut book);
        let is_unwanted = imported.is_err() && is_new && book.stats().is_ok_and(|boards| boards.is_empty());
        drop(book);
        // The log stays for as long as another program has the book open.
        if is_unwanted && !self.book.path.with_file_name(self.log_name()).exists() {
            _ = fs::remove_file(&self.book.path);
        }
        imported
    }

    fn log_name(&self) -> std::ffi::OsString {
        let mut name = self.book.path.file_name().unwrap_or_default().to_owned();
        name.push("-wal");
        name
    }

    fn import(&self, book: &mut Book) -> anyhow::Result<()> {
        let spinner = progress::spinner();
        let mut progress = Progress::default();
        let mut edit = book.edit_in_bulk().with_context(|| self.book.name())?;
        for path in &self.files {
            spinner.set_message(path.display().to_string());
            self.add(&mut edit, path, &mut progress, &spinner).context("nothing was imported")?;
        }
        spinner.set_message("backing up the values");
        let added = edit.commit().with_context(|| self.book.name()).context("nothing was imported")?;
        spinner.finish_and_clear();
        progress.left_out.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        if progress.has_assumed_a_rule {
            eprintln!("note: some games name no rule, so each got the likeliest; --rule sets one");
        }
        if self.json {
            return print_line(json!({ "added": added, "games": progress.games }));
        }
        print_line(format!("{}: new positions: {added}, new games: {}", self.book.name(), progress.games))
    }

    fn add(
        &self,
        edit: &mut Edit<'_>,
        path: &PathBuf,
        progress: &mut Progress,
        spinner: &ProgressBar,
    ) -> anyhow::Result<()> {
        let kind = FileKind::of(path).with_context(|| path.display().to_string())?;
        match kind {
            FileKind::Book => {
                return edit.add_book(path, &mut progress.left_out).map_err(|error| self.blame(path, error));
            }
            FileKind::Yixin => {
                return edit.add_yixin(path, &mut progress.left_out).map_err(|error| self.blame(path, error));
            }
            FileKind::Library | FileKind::Games => {}
        }
        // A library's lines are no guide to its rule, since they may go on after a foul.
        let is_library = kind == FileKind::Library;
        let options =
            GameOptions { rule: self.options.rule.or(is_library.then(|| self.options.rule())), ..self.options };
        let (mut seen, mut has_a_game) = (GamesSeen::default(), false);
        for filed in read_games(slice::from_ref(path), options, self.notation.chosen, None) {
            let record = match filed {
                Ok(filed) => filed.record,
                Err(error) if self.skip_bad => {
                    spinner.suspend(|| eprintln!("warning: {error:#}"));
                    continue;
                }
                Err(error) if has_a_game => bail!("{error:#} (--skip-bad would add the other games)"),
                Err(error) => return Err(error),
            };
            has_a_game = true;
            progress.has_assumed_a_rule |= record.rule_is_assumed;
            edit.add_tree(&record, is_library, &mut progress.left_out).with_context(|| self.book.name())?;
            if !is_library {
                progress.games += u64::from(edit.add_game(&record, &mut seen).with_context(|| self.book.name())?);
            }
        }
        ensure!(has_a_game, "{}: no game can be read", path.display());
        Ok(())
    }

    fn blame(&self, path: &Path, error: FileError) -> anyhow::Error {
        let culprit = if matches!(error, FileError::Book(_)) { &self.book.path } else { path };
        anyhow!(error).context(culprit.display().to_string())
    }
}
