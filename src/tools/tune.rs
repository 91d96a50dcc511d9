//! `filotto tune`: fits the search's tunables by play, or measures a change to them.

use std::path::PathBuf;

use anyhow::Context;

use super::options::{GameOptions, print_line, thread_pool};
use super::progress;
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
    /// The games played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (start, first) = (self.game.game_after("")?, self.first_values()?);
        let weights = self.game.weights(self.weights.as_deref())?;
        let duel = Duel { start, weights, nodes: self.nodes, pairs: self.games.div_ceil(2), seed: self.seed };
        let pool = thread_pool(self.threads)?;
        let bar = progress::bar(duel.pairs.into(), "pairs");
        if self.measure {
            let results = pool.install(|| duel.measure(first, || bar.inc(1)));
            bar.finish_and_clear();
            return print_line(format!("{} games, Elo {}", 2 * results.count(), results.estimate()));
        }
        let mut fitted = pool.install(|| duel.fit(first, self.rate, || bar.inc(1)));
        bar.finish_and_clear();
        fitted.each().into_iter().try_for_each(|(name, value, _)| print_line(format!("{name}={value}")))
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
