//! The trainer: fits the linear evaluation and the net to self-play games.
//!
//! Several rules can learn together. Each keeps weights of its own, and most of what one learns moves them all.

#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod labels;
mod lanes;
mod linear_layout;
mod loss;
mod matrix;
mod model;
mod motif_pass;
mod muon;
mod net_layout;
mod net_pass;
mod optimiser;
mod points;
mod samples;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use super::training_game::TrainingGame;
use crate::eval::Weights;
use crate::rules::Rule;
use crate::types::Symmetry;
use lanes::Unit;
pub use loss::{Loss, Means};
use model::{Gradient, Model};
use muon::Muon;
use optimiser::Optimiser;
use samples::{PHASES, Visit};

/// One game in this many is kept out of training, to validate on.
const GAMES_PER_VALIDATION_GAME: u32 = 32;
/// Of these, a batch has those that are in its phase and that a search would evaluate: about 3,500.
const POSITIONS_PER_BATCH: usize = 13_000;
/// The visits that one thread validates on at a time.
const VALIDATION_CHUNK: usize = 320;
/// Each thread has a whole gradient of its own, and summing more of them costs more than sharing the batch saves.
const MAX_SHARES: usize = 12;
/// The step size rises from zero over this share of the run.
const WARM_UP: f32 = 0.04;
/// Beside a net, which reads their sum, the linear weights take this share of a step.
const LINEAR_SHARE: f32 = 0.3;

/// How a run learns. `filotto train --help` explains each number.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub epochs: usize,
    pub rate: f32,
    pub decay: f32,
    pub hindsight: f32,
    /// The swings' share of the gradient, beside the value's.
    pub swing_weight: f32,
    /// Whether the net learns, and is made if there is none. If not, it stays as it is.
    pub trains_net: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { epochs: 6, rate: 0.008, decay: 0.2, hindsight: 0.75, swing_weight: 0.04, trains_net: true }
    }
}

/// The weights of one rule, and the games that they learn from.
pub struct Course<'a> {
    pub start: &'a Weights,
    pub training: Vec<&'a TrainingGame>,
    pub validation: Vec<&'a TrainingGame>,
}

impl<'a> Course<'a> {
    pub fn new(start: &'a Weights, games: impl IntoIterator<Item = &'a TrainingGame>) -> Self {
        let is_held_out =
            |game: &&TrainingGame| game.number % GAMES_PER_VALIDATION_GAME == GAMES_PER_VALIDATION_GAME - 1;
        let (validation, training) = games.into_iter().partition(is_held_out);
        Self { start, training, validation }
    }

    /// The games in a batch. All are about equal, since Adam would step as far for a last few games as for many.
    fn batch_length(&self) -> usize {
        let positions: usize = self.training.iter().map(|game| game.positions()).sum();
        self.training.len().div_ceil(positions.div_ceil(POSITIONS_PER_BATCH).max(1)).max(1)
    }
}

/// Where one course stands after an epoch.
pub struct Epoch {
    pub weights: Weights,
    pub training: Loss,
    pub validation: Loss,
}

/// A run of training.
pub struct Trainer<'a> {
    courses: &'a [Course<'a>],
    recipe: Recipe,
    linear: Optimiser<f32>,
    net: Optimiser<Unit>,
    muon: Muon,
    model: Model,
    /// One for each thread.
    gradients: Vec<Gradient>,
    rng: fastrand::Rng,
    steps: usize,
    total_steps: usize,
}

impl<'a> Trainer<'a> {
    pub fn new(courses: &'a [Course<'a>], recipe: Recipe, mut rng: fastrand::Rng) -> Self {
        let starts: Vec<&Weights> = courses.iter().map(|course| course.start).collect();
        let net = net_layout::optimiser(&starts, recipe, &mut rng);
        let (linear, model, gradients) = (linear_layout::optimiser(&starts), Model::default(), Vec::new());
        let batches = courses.iter().map(|course| course.training.len().div_ceil(course.batch_length()));
        let total_steps = recipe.epochs * PHASES * batches.sum::<usize>();
        Self { courses, recipe, linear, net, muon: Muon::new(), model, gradients, rng, steps: 0, total_steps }
    }

    /// The steps of the whole run.
    pub fn total_steps(&self) -> usize {
        self.total_steps
    }

    /// Learns from every position once, and tells `on_step` of each step. The results are in the order of the courses.
    pub fn epoch(&mut self, mut on_step: impl FnMut()) -> Vec<Epoch> {
        let mut losses = vec![Loss::default(); self.courses.len()];
        for phase in 0..PHASES {
            for (course, batch) in self.batches(phase) {
                losses[course] += self.step(course, &batch);
                on_step();
            }
        }
        let finish = |(course, training)| {
            let validation = self.validate(course);
            Epoch { weights: self.model.quantise(self.courses[course].start.rule), training, validation }
        };
        losses.into_iter().enumerate().map(finish).collect()
    }

    /// The loss on a course's held-out games. Their symmetries are fixed, so that epochs and runs can be compared.
    pub fn validate(&mut self, course: usize) -> Loss {
        self.model.load(&self.linear, &self.net, course);
        let visits = |game: &&'a TrainingGame| {
            let mut rng = fastrand::Rng::with_seed(u64::from(game.seed) << 32 | u64::from(game.number));
            std::array::from_fn::<_, PHASES, _>(|phase| random_visit(game, phase, &mut rng))
        };
        let visits: Vec<Visit<'_>> = self.courses[course].validation.iter().flat_map(visits).collect();
        let loss_of = |visits| self.model.learn(visits, self.recipe, None);
        visits.par_chunks(VALIDATION_CHUNK).map(loss_of).collect::<Vec<_>>().into_iter().sum()
    }

    /// Every training game in a random order, in batches of one course each.
    fn batches(&mut self, phase: usize) -> Vec<(usize, Vec<Visit<'a>>)> {
        let mut batches = Vec::new();
        for (index, course) in self.courses.iter().enumerate() {
            let mut visits: Vec<_> =
                course.training.iter().map(|game| random_visit(game, phase, &mut self.rng)).collect();
            self.rng.shuffle(&mut visits);
            batches.extend(visits.chunks(course.batch_length()).map(|batch| (index, batch.to_vec())));
        }
        self.rng.shuffle(&mut batches);
        batches
    }

    fn step(&mut self, course: usize, batch: &[Visit<'_>]) -> Loss {
        self.model.load(&self.linear, &self.net, course);
        self.gradients.resize_with(rayon::current_num_threads().min(MAX_SHARES), Gradient::default);
        self.gradients.par_iter_mut().for_each(|gradient| gradient.reset(&self.model));
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len())).zip(&mut self.gradients);
        let learn = |(share, gradient)| self.model.learn(share, self.recipe, Some(gradient));
        let loss = shares.map(learn).collect::<Vec<_>>().into_iter().sum();
        Gradient::sum_into_first(&mut self.gradients);

        let done = (self.steps as f32 + 0.5) / self.total_steps as f32;
        let rate = self.recipe.rate * (done / WARM_UP).min(1.0 - done);
        let linear_share = if self.recipe.trains_net { LINEAR_SHARE } else { 1.0 };
        self.linear.step(course, &self.gradients[0].linear, linear_share * rate);
        if self.recipe.trains_net {
            self.net.step(course, &self.gradients[0].net, rate);
            self.muon.step(&mut self.net, course, &self.model.net, &self.gradients[0].net, rate);
        }
        self.steps += 1;
        loss
    }
}

fn random_visit<'a>(game: &'a TrainingGame, phase: usize, rng: &mut fastrand::Rng) -> Visit<'a> {
    let symmetry = rng.choice(Symmetry::all(game.size)).expect("every board has a symmetry");
    Visit { game, symmetry, phase }
}

/// Which weights share a part, beside those that the part's own key brings together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    All,
    /// Only fouls make the colours differ, so only a rule with fouls names one.
    Rule(Rule, Option<usize>),
}

impl Scope {
    /// What sets one colour's weights under one rule apart from the others in the run, if anything does.
    fn own(rule: Rule, colour: usize, courses: usize) -> Option<Self> {
        (courses > 1 || rule.has_fouls()).then_some(Self::Rule(rule, rule.has_fouls().then_some(colour)))
    }
}
