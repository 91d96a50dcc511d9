//! Fits the search's tunables by play, with simultaneous perturbation (SPSA).
//!
//! Each pair of games is between two engines whose tunables lie a step either side of the current values, in a random
//! direction. The values then move a little towards the winner's.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::elo::Pairs;
use super::player::{Player, game_rng};
use crate::eval::Weights;
use crate::rules::Game;
use crate::search::Tunables;
use crate::types::Colour;

/// A game that lasts this many moves is a draw.
const MAX_MOVES: usize = 120;

/// Pairs of games between two settings of the tunables.
pub struct Duel {
    pub start: Game,
    pub weights: Arc<Weights>,
    pub nodes: u64,
    pub pairs: u32,
    pub seed: u32,
}

impl Duel {
    /// The results of these values against the built-in ones.
    pub fn measure(&self, values: Tunables, on_pair: impl Fn() + Sync) -> Pairs {
        let play = |players: &mut [Player; 2], number| {
            let half_points = self.play_pair(players, &[values, Tunables::default()], &mut game_rng(self.seed, number));
            on_pair();
            Pairs::of(half_points)
        };
        (0..self.pairs).par_bridge().map_init(|| self.players(), play).reduce(Pairs::default, |a, b| a + b)
    }

    /// A won pair moves the values by `rate` steps at first, and by a quarter of that at the end.
    pub fn fit(&self, mut first: Tunables, rate: f32, on_pair: impl Fn() + Sync) -> Tunables {
        // How far each tunable has moved from its start, in steps.
        let drifts = Mutex::new(vec![0.0; first.each().len()]);
        let lock = || drifts.lock().unwrap_or_else(PoisonError::into_inner);
        let play = |players: &mut [Player; 2], number: u32| {
            let mut rng = game_rng(self.seed, number);
            let drifts: Vec<f32> = lock().clone();
            let signs: Vec<f32> = drifts.iter().map(|_| if rng.bool() { 1.0 } else { -1.0 }).collect();
            let side = |way: f32| moved(first, drifts.iter().zip(&signs).map(|(drift, sign)| drift + way * sign));
            let half_points = self.play_pair(players, &[side(1.0), side(-1.0)], &mut rng);
            let pull = rate * (1.0 - 0.75 * number as f32 / self.pairs as f32) * (half_points as f32 / 2.0 - 1.0);
            lock().iter_mut().zip(signs).for_each(|(drift, sign)| *drift += pull * sign);
            on_pair();
        };
        (0..self.pairs).par_bridge().for_each_init(|| self.players(), play);
        moved(first, lock().iter().copied())
    }

    fn players(&self) -> [Player; 2] {
        [(); 2].map(|()| Player::new(Arc::clone(&self.weights), self.nodes))
    }

    /// The first side's half points from one opening, played with both colours.
    fn play_pair(&self, players: &mut [Player; 2], sides: &[Tunables; 2], rng: &mut fastrand::Rng) -> usize {
        [players[0].engine.tunables, players[1].engine.tunables] = *sides;
        let opening = players[1].balanced_opening(&self.start, rng);
        Colour::BOTH.map(|colour| half_points(players, opening.clone(), colour)).iter().sum()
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
