//! `filotto play`: a board in the terminal.

mod canvas;
mod command;
mod controller;
mod goban;
mod plain;
mod screen;
#[cfg(test)]
mod tests;
mod thinker;
mod view;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use self::command::Humans;
use self::controller::Controller;
use self::thinker::Thinker;
use super::options::{GameOptions, NotationOption};
use crate::opening::{Opening, Procedure};
use crate::rules::Game;
use crate::search::Strength;
use crate::study::PlaySession;
use crate::types::Colour;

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
    #[command(flatten)]
    notation: NotationOption,
    /// The colour that you play, or begin with under an opening rule [default: the first player's]
    #[arg(long, alias = "color", value_enum, ignore_case = true)]
    colour: Option<Humans>,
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
        let mut controller = self.controller()?;
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let played = if self.plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            plain::run(&mut controller, io::stdin().lock(), io::stdout())
        } else {
            // The warning is hidden behind the board until the game ends.
            if self.notation.is_doubtful(&self.empty_board()?, &self.moves.join(" ")) {
                controller.notices.push("If these moves are from pente.org, add --notation pente-org.".to_owned());
            }
            screen::run(&mut controller)
        };
        // Whatever ended the sitting, the moves are not lost.
        let printed = controller.move_lists().iter().try_for_each(|moves| writeln!(io::stdout(), "{moves}"));
        played.and(Ok(printed?))
    }

    fn empty_board(&self) -> anyhow::Result<Game> {
        Ok(Game::new(self.game.rule(), self.game.size())?)
    }

    fn controller(&self) -> anyhow::Result<Controller> {
        let mut session = match self.opening_rule {
            Some(procedure) => PlaySession::with_opening(Opening::new(procedure, self.game.rule(), self.game.size())?),
            None => PlaySession::after(self.notation.play(self.empty_board()?, &self.moves.join(" "))?),
        };
        let notation = self.notation.get();
        session.seat(&self.colour.map_or_else(|| vec![Colour::Black], |humans| humans.sides(notation)));
        let rng = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let thinker = Thinker::new(self.threads, Duration::from_millis(self.turn_ms), rng);
        Ok(Controller::new(session, thinker, self.level, notation))
    }
}
