//! `filotto train`: fits one rule's weights to files of self-play games.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::options::{fraction, print_line, thread_pool};
use super::overwrite::check_outputs;
use super::progress;
use crate::eval::Weights;
use crate::learn::games_file;
use crate::learn::train::{Course, Epoch, Recipe, Trainer};
use crate::learn::training_game::TrainingGame;
use crate::record::write_atomically;
use crate::rules::Rule;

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
    /// Passes over the games for the linear evaluation alone.
    #[arg(long, value_name = "N", default_value_t = 2)]
    linear_epochs: usize,
    /// Passes over the games for the net and the linear evaluation together. With none, the output has no net.
    #[arg(long, value_name = "N", default_value_t = Recipe::default().epochs)]
    net_epochs: usize,
    /// The first step size, which then falls to zero.
    #[arg(long, value_name = "X", default_value_t = Recipe::default().rate, value_parser = fraction)]
    rate: f32,
    /// How strongly the net's rare patterns are drawn towards the common ones like them. More games need less.
    #[arg(long, value_name = "X", default_value_t = Recipe::default().decay, value_parser = fraction)]
    decay: f32,
    /// How much of a position's target comes from the next one's: 0 is its own score, 1 the game's result.
    #[arg(long, value_name = "X", default_value_t = Recipe::default().hindsight, value_parser = fraction)]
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
        // Going on from the output itself, with --start, is how a killed run continues.
        check_outputs(&self.files, [&self.out])?;
        thread_pool(self.threads)?.install(|| self.train())
    }

    fn train(&self) -> anyhow::Result<()> {
        let games = self.read_games()?;
        let rule = self.rule.or(games.first().map(|game| game.rule)).context("the files hold no games")?;
        ensure!(self.linear_epochs + self.net_epochs > 0, "there is nothing to do in no epochs");
        let start = self.start.as_ref().map(|path| Weights::load(path).with_context(|| path.display().to_string()));
        let (linear, net) =
            start.transpose()?.map_or((bytemuck::zeroed_box(), None), |start| (start.linear, start.net));
        let mut weights = Weights { rule, linear, net: net.filter(|_| self.net_epochs > 0) };
        let mut rng = fastrand::Rng::with_seed(self.seed);
        for (stage, epochs, trains_net) in [("linear", self.linear_epochs, false), ("net", self.net_epochs, true)] {
            if epochs > 0 {
                let Self { rate, decay, hindsight, .. } = *self;
                let recipe = Recipe { epochs, rate, decay, hindsight, trains_net, ..Recipe::default() };
                weights = self.run_stage(stage, Course::new(&weights, &games), recipe, rng.fork())?;
            }
        }
        Ok(())
    }

    fn run_stage(
        &self,
        stage: &str,
        course: Course<'_>,
        recipe: Recipe,
        rng: fastrand::Rng,
    ) -> anyhow::Result<Weights> {
        ensure!(!course.training.is_empty(), "the files hold too few games");
        let courses = [course];
        let mut trainer = Trainer::new(&courses, recipe, rng);
        let bar = progress::bar(trainer.total_steps() as u64, "steps");
        let mut last = None;
        for number in 1..=recipe.epochs {
            for epoch in trainer.epoch(|| bar.inc(1)) {
                bar.suspend(|| self.checkpoint(stage, number, &epoch))?;
                last = Some(epoch.weights);
            }
        }
        bar.finish_and_clear();
        last.context("there is nothing to do in no epochs")
    }

    fn read_games(&self) -> anyhow::Result<Vec<TrainingGame>> {
        let mut all = Vec::new();
        for path in &self.files {
            all.extend(games_file::read(path)?);
        }
        Ok(all)
    }

    fn checkpoint(&self, stage: &str, number: usize, epoch: &Epoch) -> anyhow::Result<()> {
        let Epoch { weights, training, validation } = epoch;
        write_atomically(&self.out, weights.encode()).with_context(|| self.out.display().to_string())?;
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
