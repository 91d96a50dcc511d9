//! Gradients against finite differences, and the trainer's arithmetic against the engine's.

use std::sync::Arc;

use super::labels::Label;
use super::loss::{Loss, POLICY_WEIGHT};
use super::model::{Model, samples};
use super::*;
use crate::board::{Board, Mechanics};
use crate::eval::net::WIDTH;
use crate::eval::{Evaluator, POLICY_PER_LOGIT, RatedMoves};
use crate::rules::Game;
use crate::tools::selfplay::Player;
use crate::types::{Score, Size, Symmetry};

fn games(rule: Rule, count: u32) -> Vec<TrainingGame> {
    let mut player = Player::new(Arc::new(Weights::untrained(rule)), 100);
    let start = Game::new(rule, Size::square(11).unwrap()).unwrap();
    (0..count).map(|number| player.training_game(&start, 1, number)).collect()
}

fn samples_of<const W: usize, T: Model<W>>(model: &T, games: &[TrainingGame]) -> Vec<T::Sample> {
    games.iter().flat_map(|game| samples(model, game, Symmetry::all(game.size).next().unwrap(), 0.5)).collect()
}

fn loss_and_gradient<const W: usize, T: Model<W>>(
    weights: &[[f32; W]],
    samples: &[T::Sample],
) -> (Loss, Vec<[f32; W]>) {
    let mut gradient = vec![[0.0; W]; weights.len()];
    (T::learn(weights, samples, &mut gradient), gradient)
}

/// Steps along a random direction within `units`, and holds the change in loss against the gradient.
fn check_gradient<const W: usize, T: Model<W>>(
    weights: &[[f32; W]],
    samples: &[T::Sample],
    units: std::ops::Range<usize>,
) {
    const STEP: f32 = 2e-4;
    let (_, gradient) = loss_and_gradient::<W, T>(weights, samples);
    let mut rng = fastrand::Rng::with_seed(2);
    let lanes = units.start * W..units.end * W;
    // Mostly uphill, so that the terms do not cancel, but uneven, so that a wrong one cannot hide.
    let direction: Vec<f32> =
        gradient.as_flattened()[lanes.clone()].iter().map(|slope| slope.signum() * (rng.f32() - 0.2)).collect();
    let loss_at = |step: f32| {
        let mut moved = weights.to_vec();
        moved.as_flattened_mut()[lanes.clone()]
            .iter_mut()
            .zip(&direction)
            .for_each(|(weight, way)| *weight += step * way);
        let (loss, _) = loss_and_gradient::<W, T>(&moved, samples);
        loss.value + f64::from(POLICY_WEIGHT) * loss.policy
    };
    let measured = (loss_at(STEP) - loss_at(-STEP)) as f32 / (2.0 * STEP);
    let predicted: f32 = gradient.as_flattened()[lanes].iter().zip(&direction).map(|(slope, way)| slope * way).sum();
    assert!(predicted > 0.0 && (measured / predicted - 1.0).abs() < 0.03, "{units:?}: {measured} against {predicted}");
}

/// A new net's weights, roughened so that every layer has an effect.
fn rough_net(weights: &Weights) -> Vec<[f32; WIDTH]> {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut values = net_layout::parameters(weights, 0.0, &mut rng).values().to_vec();
    values.as_flattened_mut().iter_mut().for_each(|value| *value += 0.3 * (rng.f32() - 0.5));
    values
}

#[test]
fn gradients_match_finite_differences() {
    use net_layout::{BLOCK_LAYER, HEAD_UNITS, HIDDEN_LAYER, QUERY_LAYERS, ROW_UNITS, VALUE_UNIT};
    let (games, weights) = (games(Rule::Pente, 2), Weights::untrained(Rule::Pente));
    let linear = linear_model::parameters(&weights);
    check_gradient::<1, LinearModel>(linear.values(), &samples_of(&LinearModel, &games), 0..linear.values().len());
    let (net, samples) = (rough_net(&weights), samples_of(&NetModel::new(&weights), &games));
    check_gradient::<WIDTH, NetModel>(&net, &samples, 0..ROW_UNITS);
    for layer in [BLOCK_LAYER, HIDDEN_LAYER, QUERY_LAYERS, VALUE_UNIT, HEAD_UNITS].windows(2) {
        check_gradient::<WIDTH, NetModel>(&net, &samples, ROW_UNITS + layer[0]..ROW_UNITS + layer[1]);
    }
}

/// The engine's own evaluation as a model, whose samples are its losses.
struct Quantised(Weights);

impl Model<1> for Quantised {
    type Sample = Loss;
    type Reader<'a> = Evaluator<'a>;

    fn reader<M: Mechanics>(&self, start: &Board<M>) -> Evaluator<'_> {
        Evaluator::new(&self.0, start)
    }

    fn sample<M: Mechanics>(evaluator: &mut Evaluator<'_>, board: &Board<M>, label: &Label) -> Loss {
        let (mut loss, mut rated) = (Loss::default(), RatedMoves::new());
        loss.add_value(evaluator.value(board).value() as f32 / Score::PER_LOGIT, label.value);
        evaluator.rate(board, label.moves, |_| 0, &mut rated);
        let mut logits: Vec<f32> = rated.iter().map(|rated| rated.rating() as f32 / POLICY_PER_LOGIT as f32).collect();
        loss.add_policy(&mut logits, label.best);
        loss
    }

    fn learn(_: &[[f32; 1]], samples: &[Loss], _: &mut [[f32; 1]]) -> Loss {
        samples.iter().copied().sum()
    }
}

#[test]
fn the_engine_computes_what_was_trained() {
    let assert_close = |trained: Loss, weights, games: &[TrainingGame]| {
        let (trained, played) =
            (trained.means(), Quantised::learn(&[], &samples_of(&Quantised(weights), games), &mut []).means());
        assert!((played.value / trained.value - 1.0).abs() < 0.03, "{} against {}", played.value, trained.value);
        assert!((played.policy / trained.policy - 1.0).abs() < 0.01, "{} against {}", played.policy, trained.policy);
    };
    for rule in [Rule::Renju, Rule::Pente] {
        let (games, mut weights) = (games(rule, 4), Weights::untrained(rule));
        let linear = linear_model::parameters(&weights);
        let (loss, _) = loss_and_gradient::<1, LinearModel>(linear.values(), &samples_of(&LinearModel, &games));
        assert_close(loss, Weights { rule, linear: linear_model::quantise(linear.values()), net: None }, &games);

        let net = rough_net(&weights);
        let (loss, _) = loss_and_gradient::<WIDTH, NetModel>(&net, &samples_of(&NetModel::new(&weights), &games));
        weights.net = Some(net_layout::quantise(&net));
        let reloaded = net_layout::quantise(net_layout::parameters(&weights, 0.0, &mut fastrand::Rng::new()).values());
        assert!(bytemuck::bytes_of(&*reloaded) == bytemuck::bytes_of(weights.net.as_deref().unwrap()));
        assert_close(loss, weights, &games);
    }
}
