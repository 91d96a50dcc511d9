//! Fits the search's tunables by play, with simultaneous perturbation (SPSA).
//!
//! Each pair of games is between two engines whose tunables lie a step either side of the current values, in a random
//! direction. The values then move a little towards the winner's.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::campaign::Mix;
use super::elo::Pairs;
use super::player::{Player, game_rng};
use super::training_game::TrainingGame;
use crate::eval::Weights;
use crate::search::Tunables;
use crate::types::Colour;

/// Pairs of games between two settings of the tunables.
pub struct Duel<'a> {
    pub mix: Mix,
    /// Without these, each game is played with its built-in weights.
    pub weights: Option<Arc<Weights>>,
    pub nodes: u64,
    pub pairs: u32,
    pub seed: u32,
    pub on_pair: &'a (dyn Fn(&[TrainingGame; 2]) -> anyhow::Result<()> + Sync),
}

impl Duel<'_> {
    /// The results of these values against the built-in ones.
    pub fn measure(&self, values: Tunables) -> anyhow::Result<Pairs> {
        let play = |number| self.play_pair(&[values, Tunables::default()], number).map(Pairs::of);
        (0..self.pairs).par_bridge().map(play).try_reduce(Pairs::default, |a, b| Ok(a + b))
    }

    /// A won pair moves the values by `rate` steps at first, and by a quarter of that at the end.
    pub fn fit(&self, mut first: Tunables, rate: f32) -> anyhow::Result<Tunables> {
        // How far each tunable has moved from its start, in steps.
        let drifts = Mutex::new(vec![0.0; first.each().len()]);
        let lock = || drifts.lock().unwrap_or_else(PoisonError::into_inner);
        (0..self.pairs).par_bridge().try_for_each(|number| {
            // Counted from the other end, so that the direction does not follow from the opening.
            let mut rng = game_rng(self.seed, !number);
            let drifts: Vec<f32> = lock().clone();
            let signs: Vec<f32> = drifts.iter().map(|_| if rng.bool() { 1.0 } else { -1.0 }).collect();
            let side = |way: f32| moved(first, drifts.iter().zip(&signs).map(|(drift, sign)| drift + way * sign));
            let half_points = self.play_pair(&[side(1.0), side(-1.0)], number)?;
            let pull = rate * (1.0 - 0.75 * number as f32 / self.pairs as f32) * (half_points as f32 / 2.0 - 1.0);
            lock().iter_mut().zip(signs).for_each(|(drift, sign)| *drift += pull * sign);
            anyhow::Ok(())
        })?;
        Ok(moved(first, lock().iter().copied()))
    }

    /// The first side's half points from one opening, played with both colours.
    fn play_pair(&self, sides: &[Tunables; 2], number: u32) -> anyhow::Result<usize> {
        let start = self.mix.in_turn(number);
        let weights = self.weights.clone().unwrap_or_else(|| Weights::built_in(start.rule()));
        let mut players = sides.map(|tunables| {
            let mut player = Player::new(Arc::clone(&weights), self.nodes);
            player.engine.tunables = tunables;
            player
        });
        let games = Player::training_pair(&mut players, start, self.seed, number);
        (self.on_pair)(&games)?;
        Ok(games.iter().zip(Colour::BOTH).map(|(game, colour)| game.half_points(colour)).sum())
    }
}

fn moved(mut tunables: Tunables, steps: impl Iterator<Item = f32>) -> Tunables {
    for ((_, value, step), steps) in tunables.each().into_iter().zip(steps) {
        *value += (steps * step as f32).round() as i32;
    }
    tunables
}
