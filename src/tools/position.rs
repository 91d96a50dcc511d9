//! The three ways to give a position: moves, a file, or free stones.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::game_files::{FiledGame, is_standard_stream, read_games};
use super::options::{GameOptions, NotationOption};
use super::setup::{SetupArgs, points};
use crate::record::NodeId;
use crate::rules::Game;
use crate::types::{Notation, Point, spaced};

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
    #[command(flatten)]
    setup: SetupArgs,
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
        if self.files().is_empty() {
            let title = format!("{} {}", self.options.rule(), self.options.size());
            let game = self.moved_on(self.typed_game()?)?;
            return Ok(Box::new(iter::once(Ok(Position { game, title, source: None }))));
        }
        self.setup.check_unused()?;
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

    fn moved_on(&self, game: Game) -> anyhow::Result<Game> {
        self.setup.moved_on(game, self.notation)
    }

    /// All words must name files, or none does.
    fn files(&self) -> &[PathBuf] {
        if self.source.iter().all(|word| names_file(word, self.notation())) { &self.source } else { &[] }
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

    fn typed_game(&self) -> anyhow::Result<Game> {
        ensure!(self.game.is_none(), "--game needs a file");
        ensure!(self.variation.is_none(), "--variation needs a file");
        self.setup.game(self.options, self.notation, &self.typed_moves())
    }

    /// The points in every use of a flag.
    pub fn points(&self, flag: &'static str, lists: &[String]) -> anyhow::Result<Vec<Point>> {
        points(self.notation(), flag, lists)
    }
}

/// A word that is no move list names a file if there is one, or if it looks like a file's name.
pub fn names_file(path: &Path, notation: Notation) -> bool {
    let extension = path.extension().and_then(|end| end.to_str());
    let has_extension = extension.is_some_and(|end| end.chars().all(char::is_alphabetic));
    let word = path.to_string_lossy();
    let is_list = notation.parse_moves(&word).is_ok_and(|moves| !moves.is_empty());
    // A name such as r1/g5 can also be read as moves.
    let is_path = path.is_file() && word.contains(['/', '\\', '.', '-', '_']);
    is_path || (is_standard_stream(path) || path.exists() || has_extension) && !is_list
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
