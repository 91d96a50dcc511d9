//! The whole loop of learning, round after round: play, train, test and promote.
//!
//! Everything lives in one folder, and each step leaves it in a state that a later run can go on from.

mod folder;
mod mix;
mod state;
mod window;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use cpu_time::ProcessTime;
use rayon::prelude::*;

use super::elo::Pairs;
use super::games_file::GamesFile;
use super::player::{Player, game_rng};
use super::train::{Course, Recipe, Trainer};
use super::training_game::TrainingGame;
use crate::eval::Weights;
use crate::rules::{Game, Rule};
use crate::types::Colour;
use folder::{Folder, Role};
pub use mix::Mix;
use state::State;
pub use state::{Round, Standing};
use window::Window;

/// The time spent is saved after this many games for each thread, so that a kill loses little of the count.
const GAMES_PER_SAVE: usize = 1000;
/// More passes over a small window would only learn it by heart.
const MAX_EPOCHS: usize = 3;
/// The step size for weights that are already good, when there are a million games to learn from.
const RATE_FOR_A_MILLION: f32 = 0.002;
/// Much smaller steps would be lost when the weights are rounded.
const LEAST_RATE: f32 = 0.0002;

/// What a campaign does in each round. `filotto learn --help` explains each number.
pub struct Plan {
    pub mix: Mix,
    pub games: u32,
    pub test_games: u32,
    pub window: usize,
    pub reuse: usize,
    pub nodes: u64,
    pub rate: Option<f32>,
}

/// Who is told how a round is going.
pub trait Observer: Sync {
    /// A step begins, with this many of `unit` to go.
    fn begin(&self, step: String, total: u64, unit: &str);
    fn advance(&self);
    fn warn(&self, warning: &anyhow::Error);
}

pub struct Campaign<'a> {
    plan: Plan,
    observer: &'a dyn Observer,
    folder: Folder,
    state: State,
    window: Window,
    /// The processor time that `state` has been charged up to.
    charged: ProcessTime,
}

impl<'a> Campaign<'a> {
    /// Starts a campaign in the folder, or goes on with the one that is there.
    pub fn open(path: &Path, plan: Plan, seed: u32, observer: &'a dyn Observer) -> anyhow::Result<Self> {
        let folder = Folder::open(path)?;
        let state = folder.read_state()?.unwrap_or_else(|| State::new(seed));
        for rule in plan.mix.rules() {
            folder.provide_weights(rule)?;
        }
        Ok(Self { plan, observer, folder, state, window: Window::default(), charged: ProcessTime::try_now()? })
    }

    pub fn rounds(&self) -> &[Round] {
        &self.state.rounds
    }

    /// Runs the next round, or what is left of it.
    pub fn run_round(&mut self) -> anyhow::Result<&Round> {
        if self.state.untested.is_empty() {
            self.play()?;
            self.state.untested = self.train()?;
            self.save()?;
        }
        let mut standings = self.state.untested.clone();
        for standing in &mut standings {
            standing.judge(self.test(standing.rule)?);
        }
        // A promotion changes who the tests were against, so none comes before every test is on disk.
        for standing in standings.iter().filter(|standing| standing.promoted) {
            self.folder.write_weights(Role::Best, &*self.folder.weights(Role::Candidate, standing.rule)?)?;
        }
        self.save()?;
        self.state.finish_round(standings);
        self.save()?;
        Ok(&self.state.rounds[self.state.rounds.len() - 1])
    }

    fn save(&mut self) -> anyhow::Result<()> {
        let now = ProcessTime::try_now()?;
        self.state.charge(now.duration_since(std::mem::replace(&mut self.charged, now)));
        self.folder.write_state(&self.state)
    }

    fn play(&mut self) -> anyhow::Result<()> {
        let (seed, nodes) = (self.state.round_seed(), self.plan.nodes);
        for (start, count) in self.plan.mix.shares(self.plan.games) {
            let best = self.folder.weights(Role::Best, start.rule().family())?;
            let play = |player: &mut Player, number| vec![player.training_game(&start, seed, number)];
            self.fill("play", &start, (count, 1), || Player::new(Arc::clone(&best), nodes), play)?;
        }
        Ok(())
    }

    /// The candidate's results against the best weights. These games are learnt from too, in the next round.
    fn test(&mut self, rule: Rule) -> anyhow::Result<Pairs> {
        let (seed, nodes) = (!self.state.round_seed(), self.plan.nodes);
        let sides = [self.folder.weights(Role::Candidate, rule)?, self.folder.weights(Role::Best, rule)?];
        let mut results = Pairs::default();
        for (start, pairs) in self.plan.mix.of_rule(rule).shares(self.plan.test_games.div_ceil(2)) {
            let players = || sides.clone().map(|weights| Player::new(weights, nodes));
            let play = |players: &mut _, pair| Player::training_pair(players, &start, seed, pair).to_vec();
            let mut games = self.fill("test", &start, (pairs, 2), players, play)?;
            games.sort_by_key(|game| game.number);
            for pair in games.chunk_by(|a, b| a.number / 2 == b.number / 2) {
                if let [as_black, as_white] = pair {
                    let half_points = as_black.half_points(Colour::Black) + as_white.half_points(Colour::White);
                    results = results + Pairs::of(half_points);
                }
            }
        }
        Ok(results)
    }

    /// Plays what a step's file still lacks of `jobs`, each of `games_per_job` games, and returns all its games.
    fn fill<P>(
        &mut self,
        step: &str,
        start: &Game,
        (jobs, games_per_job): (u32, u32),
        players: impl Fn() -> P + Sync,
        play: impl Fn(&mut P, u32) -> Vec<TrainingGame> + Sync,
    ) -> anyhow::Result<Vec<TrainingGame>> {
        let (round, rule, size, observer) = (self.state.round(), start.rule(), start.size(), self.observer);
        let path = self.folder.games_path(&format!("round-{round}-{step}-{rule}-{size}"));
        let named = || path.display().to_string();
        let (file, games) = GamesFile::continue_at(&path).with_context(named)?;
        let done: ahash::AHashSet<u32> = games.iter().map(|game| game.number).collect();
        let due: Vec<u32> = (0..jobs).filter(|job| !done.contains(&((job + 1) * games_per_job - 1))).collect();
        observer.begin(
            format!("round {round}: {step} {rule} {size}"),
            due.len() as u64 * u64::from(games_per_job),
            "games",
        );
        let kept = Mutex::new((file, games));
        for jobs in due.chunks(GAMES_PER_SAVE * rayon::current_num_threads()) {
            let run = |players: &mut P, &job: &u32| {
                play(players, job).into_iter().filter(|game| !done.contains(&game.number)).try_for_each(|game| {
                    let (file, games) = &mut *kept.lock().unwrap_or_else(PoisonError::into_inner);
                    observer.advance();
                    file.append(&game).map(|()| games.push(game))
                })
            };
            jobs.par_iter().try_for_each_init(&players, run).with_context(named)?;
            self.save()?;
        }
        Ok(kept.into_inner().unwrap_or_else(PoisonError::into_inner).1)
    }

    /// Trains each rule's candidate further. It goes on from the last candidate, promoted or not, so no round is lost.
    fn train(&mut self) -> anyhow::Result<Vec<Standing>> {
        let fresh = self.window.refresh(&self.folder, &mut self.state.files, self.plan.window, self.observer)?;
        self.state.games += fresh as u64;
        let mut rng = game_rng(self.state.round_seed(), u32::MAX);
        let in_window = self.window.games().count().max(1);
        let wanted = self.plan.reuse.saturating_mul(fresh.max(self.plan.games as usize)).max(1);
        let epochs = wanted.div_ceil(in_window).min(MAX_EPOCHS);
        let share = wanted as f64 / (epochs * in_window) as f64;
        let mut standings = Vec::new();
        for rules in self.plan.mix.classes() {
            let starts = rules.iter().map(|&rule| self.folder.weights(Role::Candidate, rule));
            let starts: Vec<Arc<Weights>> = starts.collect::<Result<_, _>>()?;
            let mut courses: Vec<_> = starts
                .iter()
                .map(|start| Course::new(start, self.window.games().filter(|game| start.suit(game.rule))))
                .collect();
            let games = courses.iter().map(|course| course.training.len()).sum();
            let recipe =
                Recipe { epochs, rate: self.plan.rate.unwrap_or_else(|| rate_for(games)), ..Recipe::default() };
            for course in &mut courses {
                course.training.retain(|_| rng.f64() < share);
            }
            let mut trainer = Trainer::new(&courses, recipe, rng.fork());
            let names: Vec<_> = rules.iter().map(|rule| rule.name()).collect();
            let step = format!("round {}: train {}", self.state.round(), names.join(", "));
            self.observer.begin(step, trainer.total_steps() as u64, "steps");
            for epoch in (0..epochs).map(|_| trainer.epoch(|| self.observer.advance())).fold(Vec::new(), |_, last| last)
            {
                self.folder.write_weights(Role::Candidate, &epoch.weights)?;
                standings.push(Standing::new(&epoch));
            }
        }
        Ok(standings)
    }
}

/// The weights hold what earlier games taught them, and large steps on a few new ones would replace that with noise.
fn rate_for(games: usize) -> f32 {
    LEAST_RATE.max(RATE_FOR_A_MILLION * (games as f32 / 1e6).sqrt())
}
