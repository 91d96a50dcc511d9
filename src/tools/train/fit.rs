//! The training loop, for any model.

use rayon::prelude::*;

use super::loss::Loss;
use super::model::{Model, samples};
use super::parameters::Parameters;
use crate::tools::progress;
use crate::tools::selfplay::games_file::TrainingGame;
use crate::types::Symmetry;

const BATCH: usize = 2048;
/// This many games are unpacked and shuffled together, so that a batch holds few positions of any one.
const GAMES_PER_SHUFFLE: usize = 2048;
/// The step size rises from zero over this share of the run.
const WARM_UP: f32 = 0.02;

pub struct Schedule<'a> {
    pub training: &'a [TrainingGame],
    pub validation: &'a [TrainingGame],
    pub epochs: usize,
    pub rate: f32,
    pub hindsight: f32,
}

pub struct Epoch {
    pub number: usize,
    pub training: Loss,
    pub validation: Loss,
}

/// Trains the parameters, and hands them to `checkpoint` after each epoch.
pub(super) fn fit<const WIDTH: usize, T: Model<WIDTH>>(
    model: &T,
    mut parameters: Parameters<WIDTH>,
    schedule: &Schedule<'_>,
    rng: &mut fastrand::Rng,
    mut checkpoint: impl FnMut(&[[f32; WIDTH]], &Epoch) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut gradients = vec![vec![[0.0; WIDTH]; parameters.values().len()]; rayon::current_num_threads()];
    let total_games = schedule.epochs * schedule.training.len();
    let bar = progress::bar(total_games as u64, "games");
    let mut order: Vec<&TrainingGame> = schedule.training.iter().collect();
    for number in 1..=schedule.epochs {
        rng.shuffle(&mut order);
        let mut training = Loss::default();
        for games in order.chunks(GAMES_PER_SHUFFLE) {
            let mut samples = unpack(model, games, schedule.hindsight, rng);
            rng.shuffle(&mut samples);
            for (index, batch) in samples.chunks(BATCH).enumerate() {
                let games_done =
                    bar.position() as f32 + (games.len() * (index + 1) * BATCH / (samples.len() + BATCH)) as f32;
                let done = games_done / total_games as f32;
                training += learn::<WIDTH, T>(parameters.values(), batch, &mut gradients);
                parameters.step(&mut gradients, 1.0 / BATCH as f32, schedule.rate * (done / WARM_UP).min(1.0 - done));
            }
            bar.inc(games.len() as u64);
        }
        let mut validation = Loss::default();
        // The same symmetries every time, so that epochs and runs can be compared.
        let mut fixed_rng = fastrand::Rng::with_seed(0);
        for games in schedule.validation.iter().collect::<Vec<_>>().chunks(GAMES_PER_SHUFFLE) {
            let samples = unpack(model, games, schedule.hindsight, &mut fixed_rng);
            validation += learn::<WIDTH, T>(parameters.values(), &samples, &mut gradients.clone());
        }
        bar.suspend(|| checkpoint(parameters.values(), &Epoch { number, training, validation }))?;
    }
    bar.finish_and_clear();
    Ok(())
}

/// The games' samples, each game under a random symmetry.
fn unpack<const WIDTH: usize, T: Model<WIDTH>>(
    model: &T,
    games: &[&TrainingGame],
    hindsight: f32,
    rng: &mut fastrand::Rng,
) -> Vec<T::Sample> {
    let turned: Vec<_> = games.iter().filter_map(|&game| Some((game, rng.choice(Symmetry::all(game.size))?))).collect();
    turned.into_par_iter().flat_map_iter(|(game, symmetry)| samples(model, game, symmetry, hindsight)).collect()
}

/// Shares the samples among the threads, each of which has a gradient of its own.
fn learn<const WIDTH: usize, T: Model<WIDTH>>(
    weights: &[[f32; WIDTH]],
    samples: &[T::Sample],
    gradients: &mut [Vec<[f32; WIDTH]>],
) -> Loss {
    let shares = samples.par_chunks(samples.len().div_ceil(gradients.len()).max(1));
    let losses: Vec<Loss> = shares.zip(gradients).map(|(share, gradient)| T::learn(weights, share, gradient)).collect();
    losses.into_iter().sum()
}
