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

use anyhow::{Context, anyhow, ensure};

use self::command::Humans;
use self::controller::Controller;
use self::thinker::Thinker;
use super::book::{BookOption, Consulted};
use super::position::PositionArgs;
use crate::book::Usage;
use crate::opening::{NamedOpening, Opening, Procedure};
use crate::rules::Game;
use crate::search::Strength;
use crate::study::PlaySession;
use crate::types::{Colour, Point, spaced};

const EXAMPLES: &str = "\
Examples:
  filotto play --level 2
  filotto play --rule pente --colour white
  filotto play --opening-rule rif
  filotto play --opening-rule soosyrv-8 --opening kagetsu --colour white
  filotto play --colour both h8 h9 i9
  filotto play game.sgf --move 20

Click a point, or use the arrow keys and Enter, or type its label. Type help for the commands.";

/// Play on a board in the terminal, against the engine or another person.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Start from one of the 26 openings of Renju, such as kagetsu or D4
    #[arg(long, value_name = "NAME", value_parser = named_opening, conflicts_with_all = ["source", "then", "black", "white"])]
    opening: Option<NamedOpening>,
    /// The colour that you play, or begin with under an opening rule [default: the first player's]
    #[arg(long, alias = "color", value_enum, ignore_case = true)]
    colour: Option<Humans>,
    /// The engine's strength, from 1 (a beginner) to 10 (full)
    #[arg(long, value_name = "N", default_value = "4")]
    level: Strength,
    /// Begin by a procedure: rif, swap2, yamaguchi, soosyrv-8, taraguchi-10 or d-pente. Moves given are its first stones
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
    #[command(flatten)]
    book: BookOption,
    /// Read and print plain lines, as happens without a terminal
    #[arg(long)]
    plain: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let book = self.book.open()?;
        let mut controller = self.controller(&book)?;
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let played = if self.plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            plain::run(&mut controller, io::stdin().lock(), io::stdout())
        } else {
            // The warning is hidden behind the board until the game ends.
            if self.position.has_doubtful_notation() {
                controller.notices.push("If these moves are from pente.org, add --notation pente-org.".to_owned());
            }
            screen::run(&mut controller)
        };
        // Whatever ended the sitting, the moves are not lost.
        let printed = controller.move_lists().iter().try_for_each(|moves| writeln!(io::stdout(), "{moves}"));
        played.and(Ok(printed?)).and(book.finish())
    }

    fn start(&self) -> anyhow::Result<Game> {
        let game = self.position.position()?.game;
        let Some(named) = self.opening else { return Ok(game) };
        let moves = named.orientations(game.size()).next().context("the board is too small for this opening")?;
        game.followed_by(moves).with_context(|| named.to_string())
    }

    /// The procedure with the game's moves as its first stones.
    fn begin(&self, procedure: Procedure, game: &Game) -> anyhow::Result<PlaySession> {
        let stones: Vec<Point> = game.moves().iter().filter_map(|played| played.point()).collect();
        ensure!(stones.len() == game.ply(), "{procedure} begins with moves, and no free stones or passes");
        PlaySession::with_opening(Opening::new(procedure, game.rule(), game.size())?, &stones).map_err(|cause| {
            anyhow!("{procedure} cannot begin with these moves: {}", cause.describe(self.position.notation()))
        })
    }

    fn controller(&self, book: &Consulted) -> anyhow::Result<Controller> {
        let game = self.start()?;
        let mut session = match self.opening_rule {
            Some(procedure) => self.begin(procedure, &game)?,
            None => PlaySession::after(game),
        };
        let notation = self.position.notation();
        session.seat(&self.colour.map_or_else(|| vec![Colour::Black], |humans| humans.sides(notation)));
        let rng = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let thinker = Thinker::new(self.threads, Duration::from_millis(self.turn_ms), rng);
        Ok(Controller::new(session, thinker.with_engines(|| book.engine(Usage::PLAY)), self.level, notation))
    }
}

/// An opening by its name, its code, or both.
fn named_opening(text: &str) -> Result<NamedOpening, String> {
    let is_named = |opening: &NamedOpening| {
        let both = opening.to_string();
        both.split(' ').chain([both.as_str()]).any(|name| name.eq_ignore_ascii_case(text.trim()))
    };
    let choices =
        || format!("write D1 to D13, I1 to I13, or one of {}", spaced(NamedOpening::all().map(NamedOpening::name)));
    NamedOpening::all().find(is_named).ok_or_else(choices)
}
