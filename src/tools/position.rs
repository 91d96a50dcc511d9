//! The three ways to give a position: moves, a file, or free stones.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::game_files::{FiledGame, is_standard_stream, read_games};
use super::options::{GameOptions, NotationOption};
use crate::record::NodeId;
use crate::rules::{Game, Setup, parse_captures};
use crate::types::{Colour, Notation, Point, spaced};

#[derive(clap::Args)]
pub struct PositionArgs {
    /// A move list such as h8 i9, or a game file; - is standard input
    #[arg(value_name = "MOVES|FILE")]
    source: Vec<PathBuf>,
    /// The game of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = choice)]
    game: Option<Choice>,
    /// The variation of that game, from 1, in the file's order [default: 1, the main line]
    #[arg(long, value_name = "N", value_parser = choice)]
    variation: Option<Choice>,
    /// The position after this many moves [default: all]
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
    #[command(flatten)]
    options: GameOptions,
    #[command(flatten)]
    notation: NotationOption,
}

/// One of a file's games or variations, or all of them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Number(usize),
    All,
}

/// A position, and where it came from.
pub struct Position {
    pub game: Game,
    /// One line that says what it is.
    pub title: String,
    pub source: Option<Source>,
}

/// A place in a file. The numbers count from one.
pub struct Source {
    pub file: String,
    pub game: usize,
    pub variation: usize,
}

impl PositionArgs {
    /// The position, for a command that takes only one.
    pub fn position(&self) -> anyhow::Result<Position> {
        ensure!(!self.is_batch(), "this command takes one position: give one file, game and variation");
        self.positions()?.next().context("no game")?
    }

    /// Whether the flags can stand for more than one position.
    pub fn is_batch(&self) -> bool {
        self.files().len() > 1 || [self.game, self.variation].contains(&Some(Choice::All))
    }

    /// Each position in turn. An error stands in for a bad one.
    pub fn positions(&self) -> anyhow::Result<Box<dyn Iterator<Item = anyhow::Result<Position>> + '_>> {
        let setup = self.setup()?;
        if self.files().is_empty() {
            let title = format!("{} {}", self.options.rule(), self.options.size());
            let game = self.moved_on(self.game_from(&setup)?)?;
            return Ok(Box::new(iter::once(Ok(Position { game, title, source: None }))));
        }
        ensure!(setup == Setup::default(), "give either a file or free stones, not both");
        let games = read_games(self.files(), self.options, self.notation.chosen, only(self.game));
        Ok(Box::new(games.flat_map(|filed| match filed.and_then(|filed| self.variations(filed)) {
            Ok(positions) => Box::new(positions) as Box<dyn Iterator<Item = _>>,
            Err(error) => Box::new(iter::once(Err(error))),
        })))
    }

    /// A variation is the way from the start to one end of the tree.
    fn variations(&self, filed: FiledGame) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Position>>> {
        let ends: Vec<NodeId> =
            filed.record.nodes().filter(|(_, node)| node.children().is_empty()).map(|(id, _)| id).collect();
        let count = ends.len();
        let numbers = only(self.variation).map_or(1..=count, |number| number..=number);
        ensure!(*numbers.end() <= count, "{filed} has no variation {}: it holds {count}", numbers.end());
        let mut previous = None;
        Ok(numbers.filter_map(move |variation| {
            let name = if count > 1 { format!("{filed}, variation {variation} of {count}") } else { filed.to_string() };
            let game = filed.record.game_at(ends[variation - 1]).map_err(Into::into).and_then(|end| self.moved_on(end));
            // Variations that part after the move asked for share their position.
            if game.as_ref().is_ok_and(|game| previous.replace(game.clone()).as_ref() == Some(game)) {
                return None;
            }
            let title = format!("{name}: {}", filed.rule_and_size());
            let source = Some(Source { file: filed.file.clone(), game: filed.number, variation });
            Some(game.map(|game| Position { game, title, source }).context(name))
        }))
    }

    /// The game as `--move` and `--then` leave it.
    fn moved_on(&self, mut game: Game) -> anyhow::Result<Game> {
        let length = game.moves().len();
        let wanted = self.after_move.unwrap_or(length);
        ensure!(wanted <= length, "--move {wanted}: the game has {length} move{}", if length == 1 { "" } else { "s" });
        while game.moves().len() > wanted {
            game.undo();
        }
        self.notation.play(game, self.then.as_deref().unwrap_or_default()).context("--then")
    }

    /// A word that is no move list names a file if there is one, or if it looks like a file's name. All must, or none.
    fn files(&self) -> &[PathBuf] {
        let is_file = |path: &Path| {
            let extension = path.extension().and_then(|end| end.to_str());
            let has_extension = extension.is_some_and(|end| end.chars().all(char::is_alphabetic));
            let word = path.to_string_lossy();
            let is_list = self.notation().parse_moves(&word).is_ok_and(|moves| !moves.is_empty());
            // A name such as r1/g5 can also be read as moves.
            let is_path = path.is_file() && word.contains(['/', '\\', '.', '-', '_']);
            is_path || (is_standard_stream(path) || path.exists() || has_extension) && !is_list
        };
        if self.source.iter().all(|path| is_file(path)) { &self.source } else { &[] }
    }

    fn typed_moves(&self) -> String {
        spaced(self.source.iter().map(|word| word.display()))
    }

    /// Whether the moves that were typed seem to be pente.org's, though the user has not said so.
    pub fn has_doubtful_notation(&self) -> bool {
        let start = Game::new(self.options.rule(), self.options.size());
        start.is_ok_and(|start| self.notation.is_doubtful(&start, &self.typed_moves()))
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
        ensure!(self.variation.is_none(), "--variation needs a file");
        ensure!(self.captures.is_none() || rule.has_captures(), "--captures: {rule} has no captures");
        self.notation.play(Game::from_setup(rule, self.options.size(), setup)?, &self.typed_moves())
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

fn choice(text: &str) -> Result<Choice, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Choice::All);
    }
    text.parse().ok().filter(|&number| number > 0).map(Choice::Number).ok_or("they are numbered from 1")
}

/// The number that is wanted, unless all are.
fn only(choice: Option<Choice>) -> Option<usize> {
    match choice {
        None => Some(1),
        Some(Choice::Number(number)) => Some(number),
        Some(Choice::All) => None,
    }
}

fn side(text: &str) -> Result<Colour, &'static str> {
    Colour::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(text)).ok_or("write black or white")
}

fn pair_counts(text: &str) -> Result<[u8; 2], &'static str> {
    parse_captures(text).ok_or("write two counts, such as 2,1")
}
