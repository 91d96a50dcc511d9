//! `filotto selfplay`: games of the engine against itself, for training.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use rayon::prelude::*;

use super::options::{GameOptions, Shard};
use super::overwrite::check_distinct;
use super::progress;
use crate::eval::Weights;
use crate::learn::games_file::GamesFile;
use crate::learn::player::Player;
use crate::learn::training_game::TrainingGame;
use crate::rules::Game;

/// Play games against itself and add them to a file of training data.
///
/// Each game is on disk as soon as it ends. Run the same command again to continue after a kill.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  filotto selfplay --rule renju --games 20000 --out renju-1.games")]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// The file to create or continue.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of games, over all shards.
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u32,
    /// The nodes searched for each move.
    #[arg(long, value_name = "N", default_value_t = 4000)]
    nodes: u64,
    /// Runs with different seeds play different games.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Play only the I-th of N shares of the games. Give each share its own file.
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// Play with these weights instead of the built-in ones.
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play with weights that have learnt nothing, to start training from scratch.
    #[arg(long, conflicts_with = "weights")]
    untrained: bool,
    /// The games played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print the summary as JSON.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (rule, size) = (self.game.rule(), self.game.size());
        let start = Game::new(rule, size)?;
        let weights = if self.untrained {
            Arc::new(Weights::untrained(rule))
        } else {
            self.game.weights(self.weights.as_deref())?
        };
        check_distinct(&self.weights, [self.out.as_path(), Path::new("-")])?;
        let (file, earlier) = GamesFile::continue_at(&self.out).with_context(|| self.out.display().to_string())?;
        let is_this_run = |game: &&TrainingGame| (game.rule, game.size, game.seed) == (rule, size, self.seed);
        let done: ahash::AHashSet<u32> = earlier.iter().filter(is_this_run).map(|game| game.number).collect();
        let is_due = |number: &u32| self.shard.owns((*number).into()) && !done.contains(number);
        let due = (0..self.games).filter(is_due).count();

        let bar = progress::bar(due as u64, "games");
        let file = Mutex::new(file);
        let play = |player: &mut Player, number| {
            let game = player.training_game(&start, self.seed, number);
            let appended = file.lock().unwrap_or_else(PoisonError::into_inner).append(&game);
            appended.with_context(|| self.out.display().to_string())?;
            bar.inc(1);
            anyhow::Ok(game.positions())
        };
        let positions: usize = super::options::thread_pool(self.threads)?.install(|| {
            let new_player = || Player::new(weights.clone(), self.nodes);
            (0..self.games).filter(is_due).par_bridge().map_init(new_player, play).sum::<anyhow::Result<_>>()
        })?;
        bar.finish_and_clear();
        let in_file = earlier.len() + due;
        super::options::print_line(if self.json {
            serde_json::json!({ "games": due, "positions": positions, "games_in_file": in_file }).to_string()
        } else {
            format!("{due} games played, {positions} positions; {} now holds {in_file} games", self.out.display())
        })
    }
}
