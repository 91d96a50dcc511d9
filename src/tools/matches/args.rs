//! The command line of `filotto match`.

use std::fmt::Display;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;

use super::sprt::{self, Bounds};
use crate::opening::Procedure;
use crate::tools::options::{GameOptions, Shard};

const EXAMPLES: &str = "\
A flag written [E:]VALUE is for every engine, or with a prefix such as 2: for the second alone.

Examples:
  filotto match --engine ./pbrain-filotto --engine ./pbrain-rapfi --games 200 --game-ms 5000 --jobs 2
  filotto match --engine ./new --engine ./old --nodes 20000 --openings book.txt --sprt 0,10 --results test.jsonl
  filotto match --engine ./pbrain-filotto --engine ./pbrain-filotto --info '1:thread_num 2' --turn-ms 200
  filotto match --merge shard-*.jsonl --sgf games.sgf";

const USUAL_GAMES: u32 = 100;
/// Enough for a sequential test of a few Elo to end by itself.
const SPRT_GAMES: u32 = 100_000;
const MOST_GAMES: i64 = 10_000_000;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An engine's command line. Give two, or more for a round robin.
    #[arg(long = "engine", value_name = "CMD", required_unless_present = "merge")]
    pub(super) engines: Vec<String>,
    #[command(flatten)]
    pub(super) game: GameOptions,
    /// Games between each two engines [default: 100, or with --sprt 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_GAMES))]
    games: Option<u32>,
    /// The first engine plays each of the others, and they do not meet.
    #[arg(long)]
    pub(super) gauntlet: bool,
    /// Games played at once.
    #[arg(long, short, value_name = "N", default_value = "1")]
    pub(super) jobs: NonZeroUsize,
    /// Draw when this many moves are made; 0 for never [default: 200 for Renju, otherwise 0]
    #[arg(long, value_name = "N")]
    pub(super) max_moves: Option<usize>,
    /// Play only the I-th of N shares of the game pairs.
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    pub(super) shard: Option<Shard>,
    /// Play nothing: report on the results files of a match, or of its shards.
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["engines", "games", "shard", "log", "GameOptions", "OpeningArgs", "EngineArgs"])]
    pub(super) merge: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) opening: OpeningArgs,
    #[command(flatten)]
    pub(super) engine: EngineArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    /// Append every line sent to or by an engine to this file.
    #[arg(long, value_name = "FILE")]
    pub(super) log: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Openings (each is played twice, with the engines exchanged)")]
pub(super) struct OpeningArgs {
    /// A file of openings, one a line: h8i9, or offsets from the centre such as "0,0, 1,-1".
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The engines make the opening by a procedure: rif, swap2, yamaguchi, soosyrv-8, taraguchi-10 or d-pente.
    #[arg(long, value_name = "NAME", conflicts_with_all = ["openings", "random_stones"])]
    pub opening_rule: Option<Procedure>,
    /// Take the file's openings in a seeded random order.
    #[arg(long, requires = "openings")]
    pub shuffle: bool,
    /// With no other openings, begin from this many random stones near the centre.
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "openings")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=8))]
    pub random_stones: u8,
    /// The seed of --shuffle and --random-stones.
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Clocks and engine options")]
pub(super) struct EngineArgs {
    /// Milliseconds a move [default: 1000; with --game-ms, that; with --nodes alone, 60000]
    #[arg(long, value_name = "[E:]MS")]
    pub turn_ms: Vec<PerEngine<u32>>,
    /// Milliseconds a game [default: 0, no limit]
    #[arg(long, value_name = "[E:]MS")]
    pub game_ms: Vec<PerEngine<u32>>,
    /// Milliseconds added to the game's clock after each move.
    #[arg(long, value_name = "[E:]MS", requires = "game_ms")]
    pub increment_ms: Vec<PerEngine<u32>>,
    /// How far past either limit an answer may come. Beyond that the game is lost.
    #[arg(long, value_name = "MS", default_value_t = 250)]
    pub tolerance_ms: u32,
    /// Milliseconds to get ready for a game, which no clock pays for.
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    pub startup_ms: u32,
    /// Nodes a move (INFO max_node).
    #[arg(long, value_name = "[E:]N")]
    #[expect(clippy::doc_markdown, reason = "this is the text of --help")]
    pub nodes: Vec<PerEngine<u64>>,
    /// Megabytes that an engine is told it may use [default: 128]
    #[arg(long, value_name = "[E:]MB")]
    pub memory_mb: Vec<PerEngine<NonZeroU32>>,
    /// Any other INFO line, sent before each game.
    #[arg(long, value_name = "[E:]'KEY VALUE'")]
    pub info: Vec<PerEngine<String>>,
    /// The name in tables and records [default: from the program's file name]
    #[arg(long, value_name = "E:NAME")]
    pub name: Vec<PerEngine<String>>,
    /// Keep the engine's process for its next game [default: true for Filotto alone]
    #[arg(long, value_name = "[E:]BOOL")]
    pub reuse: Vec<PerEngine<bool>>,
    /// Before each move, off the clock, make sure that the engine listens [default: false for Filotto alone]
    #[arg(long, value_name = "[E:]BOOL")]
    pub settle: Vec<PerEngine<bool>>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Results")]
pub(super) struct OutputArgs {
    /// Stop once a sequential test decides whether the first of two engines is ELO0 or ELO1 stronger.
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub sprt: Option<Bounds>,
    /// The test's chance of passing an engine that is ELO0 stronger.
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt", value_parser = sprt::error_rate)]
    pub alpha: f64,
    /// The test's chance of failing an engine that is ELO1 stronger.
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt", value_parser = sprt::error_rate)]
    pub beta: f64,
    /// Print each game and then the summary as JSON, one object a line.
    #[arg(long)]
    pub json: bool,
    /// Keep each finished game in this file. If it has games already, the match resumes.
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
    /// Write the games to this SGF file.
    #[arg(long, value_name = "FILE")]
    pub sgf: Option<PathBuf>,
    /// Write each game to a .psq file in this folder.
    #[arg(long, value_name = "FOLDER")]
    pub psq: Option<PathBuf>,
}

impl Args {
    pub(super) fn games(&self) -> u32 {
        self.games.unwrap_or(if self.output.sprt.is_some() { SPRT_GAMES } else { USUAL_GAMES })
    }
}

/// A flag's value: for every engine, or after `2:` for the second alone.
#[derive(Clone, Debug)]
pub(super) struct PerEngine<T> {
    /// From one.
    pub engine: Option<usize>,
    pub value: T,
}

impl<T: FromStr<Err: Display>> FromStr for PerEngine<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let prefixed = text.split_once(':').and_then(|(engine, value)| Some((Some(engine.parse().ok()?), value)));
        let (engine, value) = prefixed.unwrap_or((None, text));
        if value.trim().is_empty() || value.contains(char::is_control) {
            return Err("the value must be one line of text".to_owned());
        }
        Ok(Self { engine, value: value.trim().parse().map_err(|error: T::Err| error.to_string())? })
    }
}
