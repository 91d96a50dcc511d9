//! The linear evaluation in floating point. Its weights lie in the same order as those of [`Linear`].

use std::sync::LazyLock;

use super::labels::Label;
use super::loss::Loss;
use super::model::Model;
use super::parameters::{Builder, Pace, Parameters};
use crate::board::{Board, Mechanics};
use crate::eval::linear::{
    CAPTURE_COUNTS, Linear, POLICY_FEATURES, SITE_FEATURES, VALUE_PER_SCORE, capture_counts, faces_three,
    policy_features, site_features,
};
use crate::eval::{POLICY_PER_LOGIT, Weights};
use crate::pattern::{LineClass, Shape, Threat};
use crate::types::{Colour, Score};

const CAPTURES_START: usize = 2 * SITE_FEATURES * 2;
const POLICY_START: usize = CAPTURES_START + 2 * CAPTURE_COUNTS * CAPTURE_COUNTS;

/// A position has some hundred value features, all moving at once, and a move has only a few policy features.
const VALUE_PACE: Pace = Pace { rate: 0.5, decay: 0.02 };
const POLICY_PACE: Pace = Pace { rate: 5.0, decay: 0.1 };

static SHAPES: LazyLock<Vec<[LineClass; 4]>> = LazyLock::new(|| Shape::all_classes().collect());

pub struct LinearModel;

pub struct Sample {
    value_weights: Vec<u16>,
    target: f32,
    /// The weights of each move in turn, `features_per_move` at a time.
    policy_weights: Vec<u16>,
    features_per_move: usize,
    best: usize,
}

impl Model<1> for LinearModel {
    type Sample = Sample;
    type Reader<'a> = ();

    fn reader<M: Mechanics>(&self, _: &Board<M>) {}

    fn sample<M: Mechanics>((): &mut (), board: &Board<M>, label: &Label) -> Sample {
        let mover = board.to_move() as usize;
        let [own, opposing] = capture_counts(board);
        let mut value_weights =
            vec![(CAPTURES_START + (mover * CAPTURE_COUNTS + own) * CAPTURE_COUNTS + opposing) as u16];
        for point in board.empty_points().iter() {
            for colour in Colour::BOTH {
                for feature in site_features::<M>(board.site(point), colour).filter(|&feature| !is_background(feature))
                {
                    value_weights.push(((colour as usize * SITE_FEATURES + feature) * 2 + mover) as u16);
                }
            }
        }
        let table = POLICY_START + (2 * mover + usize::from(faces_three(board))) * POLICY_FEATURES;
        let mut policy_weights = Vec::new();
        for point in label.moves {
            policy_features(board, point, |feature| policy_weights.push((table + feature) as u16));
        }
        let features_per_move = policy_weights.len().checked_div(label.moves.len()).unwrap_or(1);
        Sample { value_weights, target: label.value, policy_weights, features_per_move, best: label.best }
    }

    fn learn(weights: &[[f32; 1]], samples: &[Sample], gradient: &mut [[f32; 1]]) -> Loss {
        let sum = |indices: &[u16]| indices.iter().map(|&index| weights[usize::from(index)][0]).sum::<f32>();
        let mut spread =
            |indices: &[u16], slope| indices.iter().for_each(|&index| gradient[usize::from(index)][0] += slope);
        let mut loss = Loss::default();
        for sample in samples {
            spread(&sample.value_weights, loss.add_value(sum(&sample.value_weights), sample.target));
            let moves = sample.policy_weights.chunks(sample.features_per_move);
            let mut logits: Vec<f32> = moves.clone().map(sum).collect();
            loss.add_policy(&mut logits, sample.best);
            moves.zip(logits).for_each(|(indices, slope)| spread(indices, slope));
        }
        loss
    }
}

/// What every point of an empty board has. It is worth nothing, so that values do not depend on the board's size.
fn is_background(feature: usize) -> bool {
    match SHAPES.get(feature) {
        Some(&[.., best]) => best <= LineClass::OpenOne && !SHAPES[feature].contains(&LineClass::Foul),
        None => feature - Shape::COMBINATIONS < Threat::ALL.len(),
    }
}

/// What a part of a weight stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trait {
    Feature(usize),
    /// One of a shape's lines.
    Line(LineClass),
    /// A shape's two strongest lines.
    BestLines([LineClass; 2]),
    /// What a stone does to pairs, whatever its threat.
    Pairs(usize),
}

/// The table that a weight is in, with colours named as the mover sees them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Site { is_own: bool },
    Captures,
    MoveSite { is_own: bool },
    MovePlace,
}

/// Which weights share a part: with `None`, those of both movers, or those with and without a three to answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    role: Role,
    mover: Option<usize>,
    faces_three: Option<usize>,
    part: Trait,
}

fn site_traits(feature: usize) -> Vec<Trait> {
    let mut traits = vec![Trait::Feature(feature)];
    match SHAPES.get(feature) {
        Some(&classes @ [.., second, best]) => {
            traits.extend(classes.map(Trait::Line));
            traits.push(Trait::BestLines([second, best]));
        }
        None => traits.push(Trait::Pairs((feature - Shape::COMBINATIONS) / Threat::ALL.len())),
    }
    traits
}

pub fn parameters(start: &Weights) -> Parameters<1> {
    let mut builder = Builder::new();
    let mut words = (0..).zip(bytemuck::cast_slice::<Linear, i16>(std::slice::from_ref(&start.linear)));
    let mut push = |role, mover, faces_three: Option<usize>, traits: Vec<Trait>| {
        let Some((index, &word)) = words.next() else { return };
        let mut scopes = vec![(None, None)];
        scopes.extend(faces_three.is_some().then_some((None, faces_three)));
        // Only fouls make the colours differ.
        scopes.extend(start.rule.has_fouls().then_some((Some(mover), faces_three)));
        let pace = if index < POLICY_START { VALUE_PACE } else { POLICY_PACE };
        let keys =
            |&(mover, faces_three)| traits.iter().map(move |&part| (Key { role, mover, faces_three, part }, pace));
        builder.push([f32::from(word) / one(index)], f32::from(i16::MAX) / one(index), scopes.iter().flat_map(keys));
    };
    for (colour, feature, mover) in indices(SITE_FEATURES, 2) {
        let traits = if is_background(feature) { Vec::new() } else { site_traits(feature) };
        push(Role::Site { is_own: colour == mover }, mover, None, traits);
    }
    for (mover, own, opposing) in indices(CAPTURE_COUNTS, CAPTURE_COUNTS) {
        let traits = [
            Trait::Feature(own * CAPTURE_COUNTS + opposing),
            Trait::Pairs(own),
            Trait::Pairs(CAPTURE_COUNTS + opposing),
        ];
        push(Role::Captures, mover, None, traits.to_vec());
    }
    for (mover, faces_three, feature) in indices(2, POLICY_FEATURES) {
        let (role, traits) = match feature / SITE_FEATURES {
            side @ (0 | 1) => (Role::MoveSite { is_own: side == 0 }, site_traits(feature % SITE_FEATURES)),
            _ => (Role::MovePlace, vec![Trait::Feature(feature)]),
        };
        push(role, mover, Some(faces_three), traits);
    }
    builder.finish()
}

/// Every index of an array of two by `rows` by `columns`, in order.
fn indices(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..2 * rows * columns).map(move |index| (index / (rows * columns), index / columns % rows, index % columns))
}

/// One logit, in the quantised weight with this index.
fn one(index: usize) -> f32 {
    if index < POLICY_START { Score::PER_LOGIT * VALUE_PER_SCORE as f32 } else { POLICY_PER_LOGIT as f32 }
}

pub fn quantise(values: &[[f32; 1]]) -> Box<Linear> {
    let mut linear: Box<Linear> = bytemuck::zeroed_box();
    let words = bytemuck::cast_slice_mut::<Linear, i16>(std::slice::from_mut(&mut linear));
    for (index, (word, [value])) in words.iter_mut().zip(values).enumerate() {
        *word = (value * one(index)).round() as i16;
    }
    linear
}
