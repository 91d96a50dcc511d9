//! `filotto play`: a board in the terminal.

mod canvas;
mod command;
mod goban;
mod plain;
mod screen;
mod session;
mod table;
#[cfg(test)]
mod tests;
mod thinker;
mod view;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use self::session::{Humans, Session};
use self::table::Table;
use self::thinker::Thinker;
use super::options::GameOptions;
use crate::opening::{Opening, Procedure};
use crate::search::Strength;

const EXAMPLES: &str = "\
Examples:
  filotto play --level 2
  filotto play --rule pente --colour white
  filotto play --opening-rule rif
  filotto play --colour both h8 h9 i9

Click a point, or use the arrow keys and Enter, or type its label. Type help for the commands.";

/// Play on a board in the terminal, against the engine or another person.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Moves to start from, such as h8 i9
    #[arg(conflicts_with = "opening_rule")]
    moves: Vec<String>,
    #[command(flatten)]
    game: GameOptions,
    /// The colour that you play, or begin with under an opening rule
    #[arg(long, alias = "color", value_enum, ignore_case = true, default_value = "black")]
    colour: Humans,
    /// The engine's strength, from 1 (a beginner) to 10 (full)
    #[arg(long, value_name = "N", default_value = "4")]
    level: Strength,
    /// Begin by a procedure: rif, swap2, yamaguchi, soosyrv-8, taraguchi-10 or d-pente
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<Procedure>,
    /// The most that the engine thinks about a move or a hint, in milliseconds
    #[arg(long, value_name = "N", default_value_t = 2000)]
    turn_ms: u64,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// Seed for the engine's choice of openings [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Read and print plain lines, as happens without a terminal
    #[arg(long)]
    plain: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut table = self.table()?;
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let played = if self.plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            plain::run(&mut table, io::stdin().lock(), io::stdout())
        } else {
            screen::run(&mut table)
        };
        // Whatever ended the sitting, the moves are not lost.
        let printed = table.session.move_lists().try_for_each(|moves| writeln!(io::stdout(), "{moves}"));
        played.and(Ok(printed?))
    }

    fn table(&self) -> anyhow::Result<Table> {
        let session = match self.opening_rule {
            Some(procedure) => Session::with_opening(Opening::new(procedure, self.game.rule(), self.game.size())?),
            None => Session::after(self.game.game_after(&self.moves.join(" "))?),
        };
        let rng = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let thinker = Thinker::new(self.threads, Duration::from_millis(self.turn_ms), rng);
        Ok(Table::new(session.seating(self.colour), thinker, self.level))
    }
}
