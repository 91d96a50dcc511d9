//! Gradients against finite differences, and the trainer's arithmetic against the engine's.

use std::ops::Range;
use std::sync::Arc;

use super::loss::{POLICY_WEIGHT, SWING_QUANTILE, TYPICAL_SWING};
use super::net_layout::{HEAD_UNITS, ROW_UNITS};
use super::*;
use crate::board::{Board, Gomoku, with_mechanics};
use crate::eval::net::shape::{HEAD_INPUTS, Layer, WIDTH};
use crate::eval::{Evaluator, POLICY_PER_LOGIT, RatedMoves, Swing};
use crate::learn::player::Player;
use crate::learn::training_game::Ending;
use crate::rules::Game;
use crate::types::{Score, Size};

/// The swings have a gradient but no loss to hold it against, so they have a test of their own.
const RECIPE: Recipe =
    Recipe { epochs: 3, rate: 0.005, decay: 0.2, hindsight: 0.5, swing_weight: 0.0, trains_net: true };

fn games(rule: Rule, count: u32) -> Vec<TrainingGame> {
    let mut player = Player::new(Arc::new(Weights::untrained(rule)), 100);
    let start = Game::new(rule, Size::square(11).unwrap()).unwrap();
    (0..count).map(|number| player.training_game(&start, 1, number)).collect()
}

fn visits(games: &[TrainingGame]) -> Vec<Visit<'_>> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..PHASES * games.len()).map(|index| random_visit(&games[index / PHASES], index % PHASES, &mut rng)).collect()
}

fn model_of(weights: &Weights) -> Model {
    let mut model = Model::default();
    let net = net_layout::optimiser(&[weights], RECIPE, &mut fastrand::Rng::with_seed(2));
    model.load(&linear_layout::optimiser(&[weights]), &net, 0);
    model
}

/// A new net's weights, roughened so that every layer has an effect.
fn rough_model(rule: Rule) -> Model {
    let (mut model, mut rng) = (model_of(&Weights::untrained(rule)), fastrand::Rng::with_seed(3));
    for value in bytemuck::cast_slice_mut::<_, f32>(&mut model.net) {
        *value += 0.15 * (rng.f32() - 0.5);
    }
    net_layout::transpose_heads(&model.net, &mut model.transposed);
    model
}

/// Steps some weights along a random direction, and holds the change in loss against their gradient.
fn check_gradient(model: &Model, visits: &[Visit<'_>], gradient: &[f32], weights: impl Fn(&mut Model) -> &mut [f32]) {
    const STEP: f32 = 1e-4;
    let mut rng = fastrand::Rng::with_seed(2);
    // Mostly uphill, so that the terms do not cancel, but uneven, so that a wrong one cannot hide.
    let direction: Vec<f32> = gradient.iter().map(|gradient| gradient.signum() * (rng.f32() - 0.2)).collect();
    let loss_at = |step: f32| {
        let mut moved = model.clone();
        weights(&mut moved).iter_mut().zip(&direction).for_each(|(weight, way)| *weight += step * way);
        let loss = moved.learn(visits, RECIPE, None);
        loss.value + f64::from(POLICY_WEIGHT) * loss.policy
    };
    let measured = (loss_at(STEP) - loss_at(-STEP)) as f32 / (2.0 * STEP);
    let predicted: f32 = gradient.iter().zip(&direction).map(|(gradient, way)| gradient * way).sum();
    assert!(predicted > 0.0 && (measured / predicted - 1.0).abs() < 0.03, "{measured} against {predicted}");
}

#[test]
fn gradients_match_finite_differences() {
    let (games, model) = (games(Rule::Pente, 4), rough_model(Rule::Pente));
    let (visits, mut gradient) = (visits(&games), Gradient::default());
    gradient.reset(&model);
    model.learn(&visits, RECIPE, Some(&mut gradient));
    check_gradient(&model, &visits, &gradient.linear, |model| &mut model.linear);
    let in_head = |units: Range<usize>| ROW_UNITS + HEAD_UNITS + units.start..ROW_UNITS + HEAD_UNITS + units.end;
    let head = net_layout::layers().map(Layer::span).chain(std::iter::once(HEAD_INPUTS..HEAD_UNITS));
    for units in head.map(in_head).chain(std::iter::once(0..ROW_UNITS)) {
        let numbers = units.start * WIDTH..units.end * WIDTH;
        let gradient = bytemuck::cast_slice(&gradient.net[units]);
        check_gradient(&model, &visits, gradient, |model| {
            &mut bytemuck::cast_slice_mut(&mut model.net)[numbers.clone()]
        });
    }
}

/// The loss of the engine's own evaluation.
fn loss_in_play(weights: &Weights, visits: &[Visit<'_>]) -> Loss {
    let (mut loss, mut rated) = (Loss::default(), RatedMoves::new());
    for visit in visits {
        with_mechanics!(weights.rule, M => {
            let start = Board::<M>::new(&Game::new(weights.rule, visit.game.size).unwrap());
            let mut evaluator = Evaluator::new(weights, &start);
            visit.replay::<M>(RECIPE.hindsight, |board, label| {
                loss.add_value(evaluator.value(board).value() as f32 / Score::PER_LOGIT, label.value);
                evaluator.rate(board, label.moves, |_| 0, &mut rated);
                let logit = |rating: i32| rating as f32 / POLICY_PER_LOGIT as f32;
                loss.add_policy(&mut rated.iter().map(|rated| logit(rated.rating())).collect::<Vec<_>>(), label.best);
            });
        });
    }
    loss
}

#[test]
fn the_engine_computes_what_was_trained() {
    for rule in [Rule::Renju, Rule::Pente] {
        let (games, with_net) = (games(rule, 4), rough_model(rule));
        for model in [Model { net: Vec::new(), ..with_net.clone() }, with_net] {
            let trained = model.learn(&visits(&games), RECIPE, None).means();
            let played = loss_in_play(&model.quantise(rule), &visits(&games)).means();
            assert!((played.value / trained.value - 1.0).abs() < 0.03, "{} against {}", played.value, trained.value);
            assert!(
                (played.policy / trained.policy - 1.0).abs() < 0.01,
                "{} against {}",
                played.policy,
                trained.policy
            );
        }
    }
}

/// Weights grow in a long campaign, and a sum that saturates in the engine does not in the trainer.
#[test]
fn the_built_in_weights_fit_the_engines_integers() {
    for rule in Rule::ALL.iter().copied().filter(|&rule| rule.family() == rule) {
        let weights = Weights::built_in(rule);
        let (mut player, start) = (Player::new(Arc::clone(&weights), 100), Game::new(rule, rule.usual_size()).unwrap());
        let games: Vec<_> = (0..8).map(|number| player.training_game(&start, 1, number)).collect();
        let trained = model_of(&weights).learn(&visits(&games), RECIPE, None).means().value;
        let played = loss_in_play(&weights, &visits(&games)).means().value;
        assert!((played - trained).abs() < 0.005, "{rule}: {played} against {trained}");
    }
}

#[test]
fn a_sideline_teaches_what_it_would_as_a_game_of_its_own() {
    let lessons = |games: &[TrainingGame]| {
        let mut lessons = Vec::new();
        for (game, phase) in games.iter().flat_map(|game| (0..PHASES).map(move |phase| (game, phase))) {
            let visit = Visit { game, symmetry: Symmetry::all(game.size).last().unwrap(), phase };
            with_mechanics!(game.rule, M => visit.replay::<M>(RECIPE.hindsight, |board, label| {
                lessons.push(format!("{:?} {} {}", board.key(), label.value, label.best));
            }));
        }
        lessons.sort();
        lessons
    };
    for game in [Rule::Renju, Rule::Pente, Rule::Repensi].into_iter().flat_map(|rule| games(rule, 4)) {
        game.check().unwrap();
        let main_line = TrainingGame { sidelines: Vec::new(), ..game.clone() };
        let apart = game.sidelines.iter().map(|sideline| {
            let played = game.turns[..sideline.instead_of].iter().map(|turn| turn.played);
            let opening = game.opening.iter().copied().chain(played).chain(sideline.hunches.clone()).collect();
            TrainingGame { opening, turns: sideline.turns.clone(), ending: Ending::Unfinished, ..main_line.clone() }
        });
        assert_eq!(lessons(&apart.chain([main_line.clone()]).collect::<Vec<_>>()), lessons(&[game]));
    }
}

#[test]
fn weights_come_back_from_floating_point_as_they_were() {
    let weights = rough_model(Rule::Renju).quantise(Rule::Renju);
    assert!(model_of(&weights).quantise(Rule::Renju).encode() == weights.encode());
}

#[test]
fn a_rule_with_no_games_learns_from_one_that_trains_beside_it() {
    let (games, starts) = (games(Rule::Freestyle, 8), [Rule::Freestyle, Rule::Standard].map(Weights::untrained));
    let courses = [Course::new(&starts[0], &games), Course::new(&starts[1], [])];
    let mut trainer = Trainer::new(&courses, RECIPE, fastrand::Rng::with_seed(4));
    let epochs: Vec<_> = (0..RECIPE.epochs).map(|_| trainer.epoch(|| ())).collect();
    let policy_loss = |weights| loss_in_play(weights, &visits(&games)).policy;
    assert!(policy_loss(&epochs[RECIPE.epochs - 1][1].weights) < 0.95 * policy_loss(&starts[1]));
}

#[test]
fn the_swings_learn_to_hold_most_searches() {
    let (games, start) = (games(Rule::Freestyle, 24), Weights::untrained(Rule::Freestyle));
    let share_beyond_upside = |swing_weight| {
        let courses = [Course::new(&start, &games)];
        let recipe = Recipe { epochs: 12, swing_weight, ..RECIPE };
        let mut trainer = Trainer::new(&courses, recipe, fastrand::Rng::with_seed(5));
        let weights = (0..recipe.epochs).flat_map(|_| trainer.epoch(|| ())).last().unwrap().weights;
        let empty = Board::<Gomoku>::new(&Game::new(Rule::Freestyle, games[0].size).unwrap());
        let (mut evaluator, mut beyond) = (Evaluator::new(&weights, &empty), Vec::new());
        for visit in visits(&games) {
            visit.replay(0.0, |board: &Board<Gomoku>, label| {
                let estimate = evaluator.estimate(board);
                let doublings = estimate.upside.steps() as f32 / Swing::STEPS_PER_DOUBLING as f32;
                let rise = (label.score.value() - estimate.score.value()) as f32 / Score::PER_LOGIT;
                beyond.push(f32::from(rise > TYPICAL_SWING * doublings.exp2()));
            });
        }
        beyond.iter().sum::<f32>() / beyond.len() as f32
    };
    let miss = |swing_weight| (share_beyond_upside(swing_weight) - (1.0 - SWING_QUANTILE)).abs();
    assert!(miss(0.1) < 0.75 * miss(0.0), "{} against {}", miss(0.1), miss(0.0));
}

#[test]
fn layers_that_no_gradient_holds_up_shrink() {
    let weights = rough_model(Rule::Freestyle).quantise(Rule::Freestyle);
    let mut optimiser = net_layout::optimiser(&[&weights], RECIPE, &mut fastrand::Rng::with_seed(6));
    let (mut before, mut after) = (Vec::new(), Vec::new());
    optimiser.read(0, &mut before);
    let no_gradient = vec![Unit([0.0; WIDTH]); before.len()];
    Muon::new().step(&mut optimiser, 0, &before, &no_gradient, 1.0);
    optimiser.read(0, &mut after);
    let size = |units: &[Unit]| units.iter().flat_map(|unit| unit.0).map(f32::abs).sum::<f32>();
    let layers = ROW_UNITS..ROW_UNITS + HEAD_INPUTS;
    assert!(size(&after[layers.clone()]) < 0.99 * size(&before[layers]));
}
