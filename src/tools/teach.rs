//! `filotto teach`: Filotto's end of the work with a teacher net.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use rayon::prelude::*;

use super::overwrite::check_outputs;
use crate::learn::games_file;
use crate::learn::teaching::{self, with_hunches};
use crate::learn::training_game::{TrainingGame, Verdict};
use crate::record::write_atomically;

/// The games whose positions are made at a time, and so wait in memory for the teacher.
const GAMES_AT_ONCE: usize = 64;

/// Give positions to a teacher net, and take its verdicts into games to train on.
///
/// The program in teacher/ runs these commands itself.
#[derive(clap::Args)]
#[command(after_help = "Example:
  filotto teach questions renju.games | TEACHER > renju.verdicts
  filotto teach answers renju.games --verdicts renju.verdicts --out campaign/renju.games")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a third of the searched positions with their labels, game by game in a random order.
    Examples {
        #[command(flatten)]
        source: Source,
        /// Print those of the games that are kept out of training, and no others.
        #[arg(long)]
        held_out: bool,
    },
    /// Print the positions to judge: those of the games, and those after new hunches.
    Questions {
        #[command(flatten)]
        source: Source,
    },
    /// Write the games with those hunches, and with the teacher's verdicts.
    Answers {
        #[command(flatten)]
        source: Source,
        /// A byte for each position that `questions` printed for the same files and seed.
        #[arg(long, value_name = "FILE")]
        verdicts: PathBuf,
        /// The file of games to write.
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

#[derive(clap::Args)]
struct Source {
    /// Files of games, all on one size of board.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Seeds the hunches, or the order of the examples. Three seeds in a row give every example once.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Examples { source, held_out } => {
                let mut games = source.read()?;
                let mut rng = fastrand::Rng::with_seed(source.seed.into());
                rng.shuffle(&mut games);
                print_positions(&games, |game| {
                    if game.is_held_out() == held_out { teaching::examples(game, source.seed) } else { Vec::new() }
                })
            }
            Command::Questions { source } => {
                print_positions(&source.read()?, |game| teaching::questions(&with_hunches(game, source.seed)))
            }
            Command::Answers { source, verdicts, out } => {
                check_outputs(source.files.iter().chain([&verdicts]), [&out])?;
                let named = || verdicts.display().to_string();
                let mut answers = fs::read(&verdicts).with_context(named)?.into_iter().map(|byte| Verdict(byte as i8));
                let games: Vec<_> = source.read()?.par_iter().map(|game| with_hunches(game, source.seed)).collect();
                let judged: Option<Vec<_>> =
                    games.into_iter().map(|game| teaching::judged(game, &mut answers)).collect();
                let judged = judged.filter(|_| answers.next().is_none()).with_context(|| {
                    format!("{}: these verdicts are for other games, another seed or another Filotto", named())
                })?;
                write_atomically(&out, games_file::encode(&judged)).with_context(|| out.display().to_string())
            }
        }
    }
}

impl Source {
    fn read(&self) -> anyhow::Result<Vec<TrainingGame>> {
        let games: Vec<_> = self.files.par_iter().map(|path| games_file::read(path)).collect::<Result<_, _>>()?;
        Ok(games.into_iter().flatten().collect())
    }
}

fn print_positions(games: &[TrainingGame], records: impl Fn(&TrainingGame) -> Vec<u8> + Sync) -> anyhow::Result<()> {
    let size = games.first().context("the files hold no games")?.size;
    ensure!(games.iter().all(|game| game.size == size), "the games are on more than one size of board");
    let mut out = io::stdout().lock();
    ensure!(!out.is_terminal(), "the positions are binary: send them to a file or a program");
    out.write_all(&teaching::header(size))?;
    for games in games.chunks(GAMES_AT_ONCE) {
        games.par_iter().map(&records).collect::<Vec<_>>().iter().try_for_each(|records| out.write_all(records))?;
    }
    Ok(out.flush()?)
}
