//! The `filotto` command line. Each subcommand is a module with its `Args` and their `run`.

mod analyse;
mod bench;
mod book;
mod convert;
mod drawing;
mod game_files;
mod gui;
mod in_order;
mod interrupt;
mod learn;
pub(crate) mod matches;
mod openings;
mod options;
mod overwrite;
mod perft;
mod play;
mod position;
mod progress;
mod puzzles;
mod review;
mod selfplay;
mod setup;
pub(crate) mod solve;
mod train;
mod tune;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::options::with_defaults_from_files;

const EXAMPLES: &str = "\
Examples:
  filotto gui
  filotto play --rule pente
  filotto analyse h8 h9 i9
  filotto review game.sgf --html game.html

Each command has its own --help. The engine for Piskvork and other managers is the program pbrain-filotto.";

/// Play, analyse and study Gomoku, Caro, Renju, Pente and Repensi.
#[derive(Parser)]
#[command(name = "filotto", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Gui(gui::Args),
    #[command(mut_args(with_defaults_from_files))]
    Play(play::Args),
    #[command(mut_args(with_defaults_from_files))]
    Analyse(analyse::Args),
    #[command(mut_args(with_defaults_from_files))]
    Review(review::Args),
    #[command(mut_args(with_defaults_from_files))]
    Solve(solve::Args),
    #[command(mut_args(with_defaults_from_files))]
    Puzzles(puzzles::Args),
    #[command(mut_args(with_defaults_from_files))]
    Convert(convert::Args),
    Book(book::Args),
    /// Play a match between Gomocup engines, and report Elo.
    Match(Box<matches::Args>),
    Openings(openings::Args),
    Bench(bench::Args),
    Perft(perft::Args),
    Learn(learn::Args),
    Selfplay(selfplay::Args),
    Train(train::Args),
    Tune(tune::Args),
    /// Print a completion script for a shell.
    #[command(after_help = "Example:\n  filotto completions bash > ~/.local/share/bash-completion/completions/filotto")]
    Completions {
        /// The shell.
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Gui(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Analyse(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Puzzles(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Book(args) => args.run(),
            Self::Match(args) => args.run(),
            Self::Openings(args) => args.run(),
            Self::Bench(args) => args.run(),
            Self::Perft(args) => args.run(),
            Self::Learn(args) => args.run(),
            Self::Selfplay(args) => args.run(),
            Self::Train(args) => args.run(),
            Self::Tune(args) => args.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "filotto", &mut script);
                Ok(io::stdout().write_all(&script)?)
            }
        }
    }
}

/// Runs the command line.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("FILOTTO_LOG", "off")).init();
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen enough.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) if error.is::<game_files::Reported>() => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_commands_that_read_game_files_take_their_rule_from_one() {
        for (name, reads_files) in [("perft", false), ("selfplay", false), ("analyse", true), ("convert", true)] {
            let help = Cli::command().find_subcommand_mut(name).unwrap().render_long_help().to_string();
            assert_eq!(help.matches("unless a game file").count(), 2 * usize::from(reads_files), "{help}");
        }
    }
}
