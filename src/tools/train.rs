//! `filotto train`: fits the linear evaluation, and then the net that corrects it, to self-play games.

mod fit;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod labels;
mod lanes;
mod linear_model;
mod loss;
mod model;
mod net_layout;
mod net_model;
mod parameters;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use rayon::prelude::*;

use super::options::{fraction, print_line, thread_pool};
use super::selfplay::games_file::{self, TrainingGame};
use crate::eval::Weights;
use crate::record::write_atomically;
use crate::rules::Rule;
use fit::{Epoch, Schedule, fit};
use linear_model::LinearModel;
use net_model::NetModel;

/// One game in this many is kept out of training, to validate on.
const GAMES_PER_VALIDATION_GAME: u32 = 32;

/// Fit weights to files of self-play games.
///
/// The output is rewritten after every epoch, so a killed run can go on from it with --start.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  filotto train renju-1.games renju-2.games --start weights/renju.bin --out renju.bin"
)]
pub struct Args {
    /// Files written by `filotto selfplay`.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The weights file to write.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The rule that the weights are for [default: that of the first game]
    #[arg(long, value_name = "NAME")]
    rule: Option<Rule>,
    /// Go on from these weights, which may be another rule's [default: from nothing]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Passes over the games for the linear evaluation.
    #[arg(long, value_name = "N", default_value_t = 2)]
    linear_epochs: usize,
    /// Passes over the games for the net. With none, the output has no net.
    #[arg(long, value_name = "N", default_value_t = 6)]
    net_epochs: usize,
    /// The first step size, which then falls to zero.
    #[arg(long, value_name = "X", default_value_t = 0.008, value_parser = fraction)]
    rate: f32,
    /// How strongly the net's rare patterns are drawn towards the common ones like them. More games need less.
    #[arg(long, value_name = "X", default_value_t = 0.2, value_parser = fraction)]
    decay: f32,
    /// How much of a position's target comes from the next one's: 0 is its own score, 1 the game's result.
    #[arg(long, value_name = "X", default_value_t = 0.75, value_parser = fraction)]
    hindsight: f32,
    /// Seeds the order of the games and the net's first weights.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print a JSON object for each epoch.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        thread_pool(self.threads)?.install(|| self.train())
    }

    fn train(&self) -> anyhow::Result<()> {
        let games = self.read_games()?;
        let rule = self.rule.or(games.first().map(|game| game.rule)).context("the files hold no games")?;
        let is_held_out = |game: &TrainingGame| (game.number + 1).is_multiple_of(GAMES_PER_VALIDATION_GAME);
        let (validation, training): (Vec<_>, Vec<_>) = games.into_iter().partition(is_held_out);
        ensure!(!training.is_empty(), "the files hold too few games");
        ensure!(self.linear_epochs + self.net_epochs > 0, "there is nothing to do in no epochs");
        let start = self.start.as_ref().map(|path| Weights::load(path).with_context(|| path.display().to_string()));
        let start = start.transpose()?;
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let schedule = |epochs| Schedule {
            training: &training,
            validation: &validation,
            epochs,
            rate: self.rate,
            hindsight: self.hindsight,
        };

        let (linear, net) = start.map_or((bytemuck::zeroed_box(), None), |start| (start.linear, start.net));
        let mut weights = Weights { rule, linear, net: net.filter(|_| self.net_epochs > 0) };
        fit(
            &LinearModel,
            linear_model::parameters(&weights),
            &schedule(self.linear_epochs),
            &mut rng,
            |values, epoch| {
                weights.linear = linear_model::quantise(values);
                self.checkpoint(&weights, "linear", epoch)
            },
        )?;
        if self.net_epochs > 0 {
            let (model, parameters) = (NetModel::new(&weights), net_layout::parameters(&weights, self.decay, &mut rng));
            fit(&model, parameters, &schedule(self.net_epochs), &mut rng, |values, epoch| {
                weights.net = Some(net_layout::quantise(values));
                self.checkpoint(&weights, "net", epoch)
            })?;
        }
        Ok(())
    }

    fn read_games(&self) -> anyhow::Result<Vec<TrainingGame>> {
        let mut all = Vec::new();
        for path in &self.files {
            let games = games_file::read(path)?;
            games.par_iter().enumerate().try_for_each(|(index, game)| {
                game.check().with_context(|| format!("{}: game {}", path.display(), index + 1))
            })?;
            all.extend(games);
        }
        Ok(all)
    }

    fn checkpoint(&self, weights: &Weights, stage: &str, epoch: &Epoch) -> anyhow::Result<()> {
        write_atomically(&self.out, weights.encode()).with_context(|| self.out.display().to_string())?;
        let Epoch { number, training, validation } = epoch;
        print_line(if self.json {
            let (positions, training, validation) = (training.positions, training.means(), validation.means());
            serde_json::json!({
                "stage": stage, "epoch": number, "positions": positions, "training": training, "validation": validation,
            })
            .to_string()
        } else {
            format!(
                "{stage} epoch {number}, {} positions: training {training}; validation {validation}",
                training.positions
            )
        })
    }
}
