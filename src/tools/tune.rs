//! `filotto tune`: fits the search's tunables by play, or measures a change to them.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Context;

use super::options::{GameOptions, print_line, thread_pool};
use super::overwrite::check_distinct;
use super::progress;
use crate::learn::campaign::Mix;
use crate::learn::games_file::GamesFile;
use crate::learn::training_game::TrainingGame;
use crate::learn::tune::Duel;
use crate::search::Tunables;

/// Fit the search's tunables by self-play, or measure a change to them.
///
/// The values that it prints belong in src/search/tunables.rs.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  filotto tune --games 20000\n  filotto tune --measure --set razor_margin=90")]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// Play several games in turn, as RULE[:SIZE][=SHARE] with commas between.
    #[arg(long, value_name = "LIST", conflicts_with_all = ["rule", "size", "weights"])]
    mix: Option<Mix>,
    /// The number of games.
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u32,
    /// The nodes searched for each move.
    #[arg(long, value_name = "N", default_value_t = 5000)]
    nodes: u64,
    /// Start from this value of a tunable.
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',')]
    set: Vec<String>,
    /// Fit nothing: play the values from --set against the built-in ones.
    #[arg(long)]
    measure: bool,
    /// The share of a step by which a won pair moves the values at first. It falls to a quarter of this.
    #[arg(long, value_name = "X", default_value_t = 0.06, value_parser = super::options::fraction)]
    rate: f32,
    /// Runs with different seeds play different openings.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Play with these weights instead of the built-in ones.
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Add the games to this file of training data.
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The games played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let first = self.first_values()?;
        let mix = self.mix.clone().map_or_else(|| self.game.game_after("").map(Mix::from), Ok)?;
        let weights = self.weights.as_deref().map(|file| self.game.weights(Some(file))).transpose()?;
        let pool = thread_pool(self.threads)?;
        let out = self.out.as_deref().map(|path| anyhow::Ok((self.open(path)?, path))).transpose()?;
        let pairs = self.games.div_ceil(2);
        let bar = progress::bar(pairs.into(), "pairs");
        let on_pair = &|games: &[TrainingGame; 2]| {
            bar.inc(1);
            let Some((file, path)) = &out else { return Ok(()) };
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            games.iter().try_for_each(|game| file.append(game)).with_context(|| path.display().to_string())
        };
        let duel = Duel { mix, weights, nodes: self.nodes, pairs, seed: self.seed, on_pair };
        if self.measure {
            let results = pool.install(|| duel.measure(first))?;
            bar.finish_and_clear();
            return print_line(format!("{} games, Elo {}", 2 * results.count(), results.estimate()));
        }
        let mut fitted = pool.install(|| duel.fit(first, self.rate))?;
        bar.finish_and_clear();
        fitted.each().into_iter().try_for_each(|(name, value, _)| print_line(format!("{name}={value}")))
    }

    fn open(&self, out: &Path) -> anyhow::Result<Mutex<GamesFile>> {
        check_distinct(&self.weights, [out, Path::new("-")])?;
        let (file, _) = GamesFile::continue_at(out).with_context(|| out.display().to_string())?;
        Ok(Mutex::new(file))
    }

    fn first_values(&self) -> anyhow::Result<Tunables> {
        let mut tunables = Tunables::default();
        for setting in &self.set {
            let (name, value) = setting.split_once('=').with_context(|| format!("{setting}: write NAME=VALUE"))?;
            let found = tunables.each().into_iter().find(|&(known, ..)| known == name);
            let (_, slot, _) = found.with_context(|| format!("there is no tunable called {name}"))?;
            *slot = value.parse::<i16>().with_context(|| setting.clone())?.into();
        }
        Ok(tunables)
    }
}
