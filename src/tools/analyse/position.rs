//! The three ways to give a position: moves, a file, or free stones.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::rules::{Game, Setup, parse_captures};
use crate::tools::game_files::{game_number, is_standard_stream, read_games};
use crate::tools::options::{GameOptions, NotationOption};
use crate::types::{Colour, Notation, Point};

#[derive(clap::Args)]
pub struct PositionArgs {
    /// A move list such as h8 i9, or a game file; - is standard input
    #[arg(value_name = "MOVES|FILE")]
    source: Vec<String>,
    /// The game of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = game_number)]
    game: Option<usize>,
    /// Analyse the position after this many moves [default: all]
    #[arg(long = "move", value_name = "N")]
    after_move: Option<usize>,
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
    #[command(flatten)]
    options: GameOptions,
    #[command(flatten)]
    notation: NotationOption,
}

impl PositionArgs {
    /// The position, and a line that says what it is.
    pub fn game(&self) -> anyhow::Result<(Game, String)> {
        let setup = self.setup()?;
        let (mut game, title) = match self.file() {
            Some(path) => {
                ensure!(setup == Setup::default(), "give either a file or free stones, not both");
                let number = self.game.or(Some(1));
                let filed =
                    read_games(&[path], self.options, self.notation.chosen, number).next().context("no game")??;
                (filed.record.game()?, format!("{filed}: {}", filed.rule_and_size()))
            }
            None => (self.game_from(&setup)?, format!("{} {}", self.options.rule(), self.options.size())),
        };
        let length = game.moves().len();
        let wanted = self.after_move.unwrap_or(length);
        ensure!(wanted <= length, "--move {wanted}: the game has {length} moves");
        while game.moves().len() > wanted {
            game.undo();
        }
        Ok((game, title))
    }

    /// A single word that is no move list names a file if there is one, or if it looks like a file's name.
    fn file(&self) -> Option<PathBuf> {
        let [word] = &self.source[..] else { return None };
        let path = Path::new(word);
        let has_extension =
            path.extension().and_then(|end| end.to_str()).is_some_and(|end| end.chars().all(char::is_alphabetic));
        let is_file = is_standard_stream(path) || path.exists() || has_extension;
        // A name such as r1/g5 can also be read as moves.
        let is_path = path.is_file() && word.contains(['/', '\\', '.', '-', '_']);
        (is_path || is_file && self.notation().parse_moves(word).is_err()).then(|| path.to_owned())
    }

    pub fn notation(&self) -> Notation {
        self.notation.get()
    }

    /// The flags name the colours as the notation shows them.
    fn setup(&self) -> anyhow::Result<Setup> {
        let player = |shown| self.notation().shown(shown);
        let black = self.points("--black", &self.black)?.into_iter().map(|point| (point, player(Colour::Black)));
        let white = self.points("--white", &self.white)?.into_iter().map(|point| (point, player(Colour::White)));
        let captures = Colour::BOTH.map(|side| self.captures.unwrap_or_default()[player(side) as usize]);
        Ok(Setup {
            stones: black.chain(white).collect(),
            captures,
            to_move: self.to_move.map(player),
            ..Setup::default()
        })
    }

    fn game_from(&self, setup: &Setup) -> anyhow::Result<Game> {
        let rule = self.options.rule();
        ensure!(self.game.is_none(), "--game needs a file");
        ensure!(self.captures.is_none() || rule.has_captures(), "--captures: {rule} has no captures");
        self.notation.play(Game::from_setup(rule, self.options.size(), setup)?, &self.source.join(" "))
    }

    /// The points in every use of a flag.
    pub fn points(&self, flag: &'static str, lists: &[String]) -> anyhow::Result<Vec<Point>> {
        let moves = self.notation().parse_moves(&lists.join(" ")).context(flag)?;
        moves
            .into_iter()
            .map(|played| played.point().with_context(|| format!("{flag}: a pass is not a point")))
            .collect()
    }
}

fn side(text: &str) -> Result<Colour, &'static str> {
    Colour::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(text)).ok_or("write black or white")
}

fn pair_counts(text: &str) -> Result<[u8; 2], &'static str> {
    parse_captures(text).ok_or("write two counts, such as 2,1")
}
