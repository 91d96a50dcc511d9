//! The flags that set up a position, or go back to one.

use anyhow::{Context, ensure};

use super::options::{GameOptions, NotationOption};
use crate::rules::{Game, Setup, parse_captures};
use crate::types::{Colour, Notation, Point};

#[derive(clap::Args)]
pub struct SetupArgs {
    /// Take the position after this many moves [default: all]
    #[arg(long = "move", value_name = "N")]
    after_move: Option<usize>,
    /// Further moves to make from there
    #[arg(long, value_name = "MOVES")]
    then: Option<String>,
    /// Black stones to put on the board before any moves
    #[arg(long, value_name = "POINTS")]
    black: Vec<String>,
    /// White stones, likewise
    #[arg(long, value_name = "POINTS")]
    white: Vec<String>,
    /// The side to move after those stones: black or white [default: the first player if they are even in number]
    #[arg(long, value_name = "SIDE", value_parser = side)]
    to_move: Option<Colour>,
    /// The pairs that Black and White have taken with those stones on the board
    #[arg(long, value_name = "B,W", value_parser = pair_counts)]
    captures: Option<[u8; 2]>,
}

impl SetupArgs {
    /// A file brings its own stones.
    pub fn check_unused(&self) -> anyhow::Result<()> {
        let is_used =
            !self.black.is_empty() || !self.white.is_empty() || self.to_move.is_some() || self.captures.is_some();
        ensure!(!is_used, "give either a file or free stones, not both");
        Ok(())
    }

    /// The game with these stones, and then the moves of a typed list. The flags name the colours as the notation does.
    pub fn game(&self, options: GameOptions, notation: NotationOption, moves: &str) -> anyhow::Result<Game> {
        let rule = options.rule();
        ensure!(self.captures.is_none() || rule.has_captures(), "--captures: {rule} has no captures");
        let player = |shown| notation.get().shown(shown);
        let black =
            points(notation.get(), "--black", &self.black)?.into_iter().map(|point| (point, player(Colour::Black)));
        let white =
            points(notation.get(), "--white", &self.white)?.into_iter().map(|point| (point, player(Colour::White)));
        let setup = Setup {
            stones: black.chain(white).collect(),
            captures: Colour::BOTH.map(|side| self.captures.unwrap_or_default()[player(side) as usize]),
            to_move: self.to_move.map(player),
            ..Setup::default()
        };
        notation.play(Game::from_setup(rule, options.size(), &setup)?, moves)
    }

    /// The game as `--move` and `--then` leave it.
    pub fn moved_on(&self, mut game: Game, notation: NotationOption) -> anyhow::Result<Game> {
        let length = game.moves().len();
        let wanted = self.after_move.unwrap_or(length);
        ensure!(wanted <= length, "--move {wanted}: the game has {length} move{}", if length == 1 { "" } else { "s" });
        while game.moves().len() > wanted {
            game.undo();
        }
        notation.play(game, self.then.as_deref().unwrap_or_default()).context("--then")
    }
}

/// The points in every use of a flag.
pub fn points(notation: Notation, flag: &'static str, lists: &[String]) -> anyhow::Result<Vec<Point>> {
    let moves = notation.parse_moves(&lists.join(" ")).context(flag)?;
    moves.into_iter().map(|played| played.point().with_context(|| format!("{flag}: a pass is not a point"))).collect()
}

fn side(text: &str) -> Result<Colour, &'static str> {
    Colour::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(text)).ok_or("write black or white")
}

fn pair_counts(text: &str) -> Result<[u8; 2], &'static str> {
    parse_captures(text).ok_or("write two counts, such as 2,1")
}
