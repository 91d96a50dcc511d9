//! `filotto book`: analysis that is kept.

mod export;
mod grow;
mod import;
mod show;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;

use super::options::print_line;
use crate::book::{Book, FileKind, SharedBook, Stats, Usage};
use crate::engine::Engine;

/// Keep analysis in a book: import, export, show and grow it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  filotto book import openings.lib games.sgf rapfi.db --book my.book
  filotto book grow --book my.book h8 h9 j10
  filotto book show --book my.book h8 h9 j10
  filotto book export --book my.book -o mine.lib")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Import(import::Args),
    Export(export::Args),
    Show(show::Args),
    Grow(grow::Args),
    /// Count a book's positions, results, comments and games.
    Stats {
        #[command(flatten)]
        book: BookFile,
        /// Also read the whole file, and fail if any of it is damaged
        #[arg(long)]
        check: bool,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        options: Boards,
    },
}

/// `--rule` and `--size`, where they choose among a book's positions.
#[derive(Clone, Copy, clap::Args)]
struct Boards {
    /// Only the positions under this rule
    #[arg(long, value_name = "NAME")]
    rule: Option<crate::rules::Rule>,
    /// Only the positions on this board, such as 15 or 20x15
    #[arg(long, value_name = "N")]
    size: Option<crate::types::Size>,
}

impl Boards {
    fn holds(self, stats: &Stats) -> bool {
        self.rule.is_none_or(|rule| rule == stats.rule) && self.size.is_none_or(|size| size == stats.size)
    }
}

/// `--book`, where it is the subject.
#[derive(clap::Args)]
struct BookFile {
    /// The book's file
    #[arg(id = "book", long, value_name = "FILE")]
    path: PathBuf,
}

impl BookFile {
    fn open(&self) -> anyhow::Result<Book> {
        open(&self.path, Book::open)
    }

    fn open_existing(&self) -> anyhow::Result<Book> {
        open(&self.path, Book::open_existing)
    }

    fn name(&self) -> String {
        self.path.display().to_string()
    }
}

fn open(path: &Path, open: fn(&Path) -> Result<Book, crate::book::BookError>) -> anyhow::Result<Book> {
    let is_importable = path.metadata().is_ok_and(|file| file.len() > 0)
        && matches!(FileKind::of(path), Ok(FileKind::Yixin | FileKind::Library));
    ensure!(
        !is_importable,
        "{0}: not a Filotto book: make one with filotto book import {0} --book FILE",
        path.display()
    );
    open(path).with_context(|| path.display().to_string())
}

/// `--book`, for a command that searches.
#[derive(clap::Args)]
pub struct BookOption {
    /// Take answers from this book where it has them, and keep new ones there. It is created if need be
    #[arg(id = "book", long, value_name = "FILE")]
    pub path: Option<PathBuf>,
}

/// The book of a [`BookOption`], if it names one.
#[derive(Clone, Default)]
pub struct Consulted(Option<(SharedBook, PathBuf)>);

impl BookOption {
    pub fn open(&self) -> anyhow::Result<Consulted> {
        let shared = |path: &PathBuf| open(path, Book::open).map(|book| (SharedBook::new(book), path.clone()));
        self.path.as_ref().map(shared).transpose().map(Consulted)
    }
}

impl Consulted {
    pub fn engine(&self, usage: Usage) -> Engine {
        let mut engine = Engine::new();
        engine.memory = self.0.as_ref().map(|(book, _)| book.memory(usage));
        engine
    }

    /// Fails if any search could not be looked up or kept.
    pub fn finish(&self) -> anyhow::Result<()> {
        let Some((book, path)) = &self.0 else { return Ok(()) };
        book.take_failure().with_context(|| format!("{}: the analysis was not kept", path.display()))
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Import(args) => args.run(),
            Command::Export(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Grow(args) => args.run(),
            Command::Stats { book: file, check, json, options } => {
                let book = file.open_existing()?;
                let checked = if check { book.check() } else { Ok(()) };
                let mut boards = checked.and_then(|()| book.stats()).with_context(|| file.name())?;
                boards.retain(|stats| options.holds(stats));
                print_stats(&boards, json)
            }
        }
    }
}

fn print_stats(boards: &[Stats], is_json: bool) -> anyhow::Result<()> {
    const NAMES: [&str; 6] = ["positions", "proved", "claimed", "estimated", "comments", "games"];
    let counts = |of: &Stats| [of.positions, of.proved, of.claimed, of.estimated, of.comments, of.games];
    if is_json {
        let mut object = json!({ "boards": boards });
        for (index, name) in NAMES.into_iter().enumerate() {
            object[name] = boards.iter().map(|stats| counts(stats)[index]).sum::<u64>().into();
        }
        return print_line(object);
    }
    let row = |title: String, cells: [String; 6]| {
        print_line(format!("{title:<22}{}", cells.map(|cell| format!("{cell:>10}")).concat()))
    };
    row(String::new(), NAMES.map(str::to_owned))?;
    boards
        .iter()
        .try_for_each(|stats| row(format!("{} {}", stats.rule, stats.size), counts(stats).map(|n| n.to_string())))
}
