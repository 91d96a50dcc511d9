//! `filotto book export`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::ValueEnum;

use super::{Boards, BookFile};
use crate::book::{Book, FileKind, LeftOut, Selection};
use crate::record::{AtomicFile, Format, RenLibWriter};
use crate::rules::Game;
use crate::tools::game_files::is_standard_stream;
use crate::tools::overwrite::check_outputs;

/// Write a book as an SGF tree, a RenLib library, a Yixin database or CSV.
///
/// A tree has one rule and size, which must be given if the book has several.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    book: BookFile,
    /// The file to write; - is standard output
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The format to write [default: by the output's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
    /// Compress a database with LZ4, which Rapfi reads and Yixin does not
    #[arg(long)]
    lz4: bool,
    #[command(flatten)]
    boards: Boards,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    Sgf,
    Lib,
    Db,
    Csv,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let target = self.to.or_else(|| Target::from_str(self.output.extension()?.to_str()?, true).ok());
        let target = target.context("choose a format with --to: sgf, lib, db or csv")?;
        ensure!(!self.lz4 || target == Target::Db, "only a database is compressed: leave out --lz4");
        check_outputs([&self.book.path], [&self.output])?;
        let name = self.output.display();
        ensure!(
            !matches!(FileKind::of(&self.output), Ok(FileKind::Book)),
            "{name} is a book: choose another output file"
        );
        let book = self.book.open_existing()?;
        let mut left_out = LeftOut::default();
        if is_standard_stream(&self.output) {
            let mut out = BufWriter::new(io::stdout());
            self.write(&book, target, &mut out, &mut left_out)?;
            out.flush()?;
        } else {
            let mut file = AtomicFile::create(&self.output).with_context(|| format!("cannot write {name}"))?;
            let written = self.write(&book, target, &mut file, &mut left_out).and_then(|()| Ok(file.commit()?));
            written.with_context(|| format!("cannot write {name}"))?;
        }
        left_out.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(())
    }

    fn write(&self, book: &Book, target: Target, out: &mut dyn Write, left_out: &mut LeftOut) -> anyhow::Result<()> {
        let mut boards = book.stats()?;
        let names = |boards: &[crate::book::Stats]| {
            boards.iter().map(|stats| format!("{} {}", stats.rule, stats.size)).collect::<Vec<_>>().join(", ")
        };
        let all = names(&boards);
        ensure!(!boards.is_empty(), "{} is empty", self.book.name());
        boards.retain(|stats| self.boards.holds(stats));
        ensure!(!boards.is_empty(), "{} has no such positions: it has {all}", self.book.name());
        let selection = Selection::Board(self.boards.rule, self.boards.size);
        match target {
            Target::Db => {
                let count = book.write_yixin(selection, self.lz4, out, left_out)?;
                ensure!(count > 0, "a database holds only freestyle, standard and renju");
            }
            Target::Csv => _ = book.write_csv(selection, out)?,
            Target::Sgf | Target::Lib => {
                // As everywhere, a rule alone means its usual board.
                if self.boards.rule.is_some() && boards.iter().any(|stats| stats.size == stats.rule.usual_size()) {
                    boards.retain(|stats| stats.size == stats.rule.usual_size());
                }
                let [board] = boards[..] else {
                    bail!("choose one with --rule and --size: the book has {}", names(&boards))
                };
                let record = book.tree(&Game::new(board.rule, board.size)?, target == Target::Sgf, left_out)?;
                if target == Target::Sgf {
                    return Ok(out.write_all(record.to_text(Format::Sgf)?.as_bytes())?);
                }
                let mut library = RenLibWriter::new();
                library.add(&record)?;
                library.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
                out.write_all(&library.to_bytes())?;
            }
        }
        Ok(())
    }
}
