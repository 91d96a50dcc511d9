//! `filotto tune`: fits the search's tunables by play, with simultaneous perturbation (SPSA).
//!
//! Each pair of games is between two engines whose tunables lie a step either side of the current values, in a random
//! direction. The values then move a little towards the winner's.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use rayon::prelude::*;

use super::matches::Pairs;
use super::options::{GameOptions, print_line, thread_pool};
use super::progress;
use super::selfplay::{Player, game_rng};
use crate::rules::Game;
use crate::search::Tunables;
use crate::types::Colour;

/// A game that lasts this many moves is a draw.
const MAX_MOVES: usize = 120;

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

/// How far each tunable has moved from its start, in steps.
type Drift = Vec<f32>;

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (start, mut first) = (self.game.game_after("")?, self.first_values()?);
        let weights = self.game.weights(self.weights.as_deref())?;
        let pairs = self.games.div_ceil(2);
        let bar = progress::bar(pairs.into(), "pairs");
        let state = Mutex::new((vec![0.0; first.each().len()], Pairs::default()));
        let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
        let play = |players: &mut [Player; 2], number: u32| {
            let mut rng = game_rng(self.seed, number);
            let drift: Drift = lock().0.clone();
            let signs: Vec<f32> = drift.iter().map(|_| if rng.bool() { 1.0 } else { -1.0 }).collect();
            let side = |way: f32| moved(first, drift.iter().zip(&signs).map(|(drift, sign)| drift + way * sign));
            [players[0].engine.tunables, players[1].engine.tunables] =
                if self.measure { [first, Tunables::default()] } else { [side(1.0), side(-1.0)] };
            let opening = players[1].balanced_opening(&start, &mut rng);
            let half_points: usize =
                Colour::BOTH.map(|colour| half_points(players, opening.clone(), colour)).iter().sum();
            let pull = self.rate * (1.0 - 0.75 * number as f32 / pairs as f32) * (half_points as f32 / 2.0 - 1.0);
            let (drift, results) = &mut *lock();
            drift.iter_mut().zip(signs).for_each(|(drift, sign)| *drift += pull * sign);
            results.0[half_points] += 1;
            bar.inc(1);
        };
        let new_players = || [(); 2].map(|()| Player::new(Arc::clone(&weights), self.nodes));
        thread_pool(self.threads)?.install(|| (0..pairs).par_bridge().for_each_init(new_players, play));
        bar.finish_and_clear();

        let (drift, results) = lock().clone();
        if self.measure {
            return print_line(format!("{} games, Elo {}", 2 * results.count(), results.estimate()));
        }
        let mut fitted = moved(first, drift.into_iter());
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

fn moved(mut tunables: Tunables, steps: impl Iterator<Item = f32>) -> Tunables {
    for ((_, value, step), steps) in tunables.each().into_iter().zip(steps) {
        *value += (steps * step as f32).round() as i32;
    }
    tunables
}

/// The first player's half points from one game with this colour. A proven result ends the game.
fn half_points(players: &mut [Player; 2], mut game: Game, colour: Colour) -> usize {
    for player in players.iter_mut() {
        player.engine.clear();
    }
    let winner = loop {
        let mover = game.to_move();
        let Some(report) = players[usize::from(mover != colour)].think(&game) else {
            break game.outcome().and_then(|outcome| outcome.winner);
        };
        if report.score().is_win() {
            break Some(mover);
        }
        if game.play(report.best_move()).is_err() || game.ply() >= MAX_MOVES {
            break None;
        }
    };
    winner.map_or(1, |winner| 2 * usize::from(winner == colour))
}
