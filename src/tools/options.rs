//! Flags that several subcommands share.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};

use crate::eval::Weights;
use crate::rules::{Game, ReplayError, Rule};
use crate::types::{Notation, Size, parse_moves};

/// `--rule` and `--size`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct GameOptions {
    /// The game: freestyle, standard, caro, caro-overline, renju, pente, pente-tournament, g-pente or repensi
    /// [default: renju]
    #[arg(long, value_name = "NAME")]
    pub rule: Option<Rule>,
    /// The board: a side such as 15, or a rectangle such as 20x15 [default: 19 for Pente, otherwise 15]
    #[arg(long, value_name = "N")]
    pub size: Option<Size>,
}

impl GameOptions {
    pub fn rule(self) -> Rule {
        self.rule.unwrap_or(Rule::Renju)
    }

    pub fn size(self) -> Size {
        self.size.unwrap_or(self.rule().usual_size())
    }

    /// The weights in a file, which must have been trained for the rule, or else the built-in ones.
    pub fn weights(self, file: Option<&Path>) -> anyhow::Result<Arc<Weights>> {
        let Some(file) = file else { return Ok(Weights::built_in(self.rule())) };
        let weights = Weights::load(file).with_context(|| file.display().to_string())?;
        ensure!(
            weights.suit(self.rule()),
            "{}: these weights are for {}, not {}",
            file.display(),
            weights.rule,
            self.rule()
        );
        Ok(Arc::new(weights))
    }

    /// The game after a move list, which may be empty.
    pub fn game_after(self, moves: &str) -> anyhow::Result<Game> {
        Ok(Game::from_moves(self.rule(), self.size(), parse_moves(moves)?)?)
    }
}

/// `--notation`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct NotationOption {
    /// How points and players are named: filotto, or pente-org, which has no column I and calls the first player
    /// White. JSON does not change [default: filotto]
    #[arg(id = "notation", long, value_name = "NAME")]
    pub chosen: Option<Notation>,
}

impl NotationOption {
    pub fn get(self) -> Notation {
        self.chosen.unwrap_or_default()
    }

    /// Whether a move list for this game seems to be pente.org's, though the user has not said so.
    pub fn is_doubtful(self, game: &Game, list: &str) -> bool {
        self.chosen.is_none() && game.rule().family() == Rule::Pente && game.ply() == 0 && Notation::opens_on_k10(list)
    }

    /// The game after a move list that the user has typed.
    pub fn play(self, game: Game, list: &str) -> anyhow::Result<Game> {
        if self.is_doubtful(&game, list) {
            eprintln!("warning: {}", Notation::K10_WARNING);
        }
        game.followed_by(self.get().parse_moves(list)?).map_err(|error| match error {
            ReplayError::Move { number, played, cause } => {
                anyhow!("move {number} ({}): {cause}", self.get().label(played))
            }
            ReplayError::Setup(_) => error.into(),
        })
    }
}

/// Rewords the defaults of `--rule` and `--size` for a subcommand that reads game files.
pub fn with_defaults_from_files(flag: clap::Arg) -> clap::Arg {
    let help = flag.get_help().filter(|_| matches!(flag.get_long(), Some("rule" | "size")));
    match help.map(|help| help.to_string().replace(']', ", unless a game file names another]")) {
        Some(help) => flag.help(help),
        None => flag,
    }
}

/// Parses a number from 0 to 1.
pub fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("write a number from 0 to 1")
}

/// The pool that `--threads` asks for: by default, a thread for each core.
pub fn thread_pool(threads: Option<usize>) -> anyhow::Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build()?)
}

/// As `println!`, but a closed pipe is an error and not a panic.
pub fn print_line(line: impl fmt::Display) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// `--shard I/N`: the I-th of N equal shares of a numbered job, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// This shard from zero, and the number of shards.
    pub fn index_and_count(self) -> (u64, u64) {
        (self.index - 1, self.count)
    }

    /// Whether the item with this number, from zero, is this shard's.
    pub fn owns(self, item: u64) -> bool {
        item % self.count == self.index - 1
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(index, count): (&str, &str)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse);
        shard.filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or("write I/N, with I from 1 to N")
    }
}
