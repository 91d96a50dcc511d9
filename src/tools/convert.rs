//! `filotto convert`: game files from one format to another.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, ensure};

use super::game_files::{Batch, Output, game_number, read_games};
use super::interrupt;
use super::options::GameOptions;
use crate::record::{Format, RenLibWriter};
use crate::types::Notation;

/// Convert game files: move lists, .psq, .rec, .sav, SGF, PGN, RIF XML and RenLib libraries.
///
/// The format of each input is found from its content. Its rule and size are used unless --rule or --size is given.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  filotto convert game.psq --to moves
  filotto convert round1/*.psq --rule renju --output round1.sgf
  filotto convert openings.lib --output openings.sgf")]
pub struct Args {
    /// The files to read; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write: moves, psq, sgf, pente-org or lib [default: by the output's extension]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,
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

#[derive(Clone, Copy)]
enum Target {
    Text(Format),
    /// All the games in one tree.
    Library,
}

impl FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if ["lib", "renlib"].iter().any(|name| name.eq_ignore_ascii_case(text.trim())) {
            return Ok(Self::Library);
        }
        text.parse().map(Self::Text).or(Err("unknown format: choose from moves, psq, sgf, pente-org, lib"))
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let target = self.to.or_else(|| self.output.extension()?.to_str()?.parse().ok());
        let target = target.context("choose a format with --to: moves, psq, sgf, pente-org or lib")?;
        let mut output = Output::create(&self.output, &self.files)?;
        if matches!(output, Output::File(..)) {
            interrupt::watch()?;
        }
        let mut batch = Batch::default();
        let mut drops_notes = false;
        let mut library = None;
        for game in read_games(&self.files, self.options, self.notation, self.game) {
            ensure!(!interrupt::has_come(), "interrupted: {} was not written", self.output.display());
            let text = game.and_then(|game| {
                let Target::Text(format) = target else {
                    library
                        .get_or_insert_with(RenLibWriter::new)
                        .add(&game.record)
                        .with_context(|| game.to_string())?;
                    return Ok(String::new());
                };
                // Whoever asks for a move list expects no more.
                drops_notes |= matches!(format, Format::Psq | Format::PenteOrg) && game.record.has_notes();
                game.record.to_text(format).with_context(|| game.to_string())
            });
            if let Some(text) = batch.accept(text) {
                output.write(&text)?;
            }
        }
        if let Some(library) = library.filter(|_| batch.has_results()) {
            for warning in library.warnings() {
                eprintln!("warning: {warning}");
            }
            output.write_bytes(&library.to_bytes())?;
        }
        if drops_notes {
            eprintln!("note: only SGF keeps variations, comments and marks");
        }
        batch.finish([output])
    }
}
