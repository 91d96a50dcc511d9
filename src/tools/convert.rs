//! `filotto convert`: game files from one format to another.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::game_files::{Batch, Output, game_number, read_games};
use super::interrupt;
use super::options::GameOptions;
use crate::record::Format;
use crate::types::Notation;

/// Convert game files: move lists, .psq, .rec, .sav, SGF, PGN and RIF XML.
///
/// The format of each input is found from its content. Its rule and size are used unless --rule or --size is given.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  filotto convert game.psq --to moves
  filotto convert round1/*.psq --rule renju --output round1.sgf")]
pub struct Args {
    /// The files to read; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write: moves, psq, sgf or pente-org [default: by the output's extension]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The file to write; - is standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Only this game of each file, from 1
    #[arg(long, value_name = "N", value_parser = game_number)]
    game: Option<usize>,
    /// The labels of a move list: filotto, or pente-org, which has no column I [default: filotto]
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
    #[command(flatten)]
    options: GameOptions,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let format = self.to.or_else(|| Format::of_path(&self.output));
        let format = format.context("choose a format with --to: moves, psq, sgf or pente-org")?;
        let mut output = Output::create(&self.output, &self.files)?;
        if matches!(output, Output::File(..)) {
            interrupt::watch()?;
        }
        let mut batch = Batch::default();
        let mut drops_notes = false;
        for game in read_games(&self.files, self.options, self.notation, self.game) {
            ensure!(!interrupt::has_come(), "interrupted: {} was not written", self.output.display());
            let text = game.and_then(|game| {
                // Whoever asks for a move list expects no more.
                drops_notes |= matches!(format, Format::Psq | Format::PenteOrg) && game.record.has_notes();
                game.record.to_text(format).with_context(|| game.to_string())
            });
            if let Some(text) = batch.accept(text) {
                output.write(&text)?;
            }
        }
        if drops_notes {
            eprintln!("note: only SGF keeps variations, comments and marks");
        }
        batch.finish([output])
    }
}
