//! The linear weights in floating point: which of them a position uses, which share parts, and the way to and from
//! [`Linear`], whose order they keep.

use std::sync::LazyLock;

use super::Scope;
use super::optimiser::{Builder, Optimiser, Pace};
use crate::board::{Board, Mechanics};
use crate::eval::landmarks::Landmarks;
use crate::eval::linear::{
    CAPTURE_COUNTS, Linear, POLICY_FEATURES, SITE_FEATURES, VALUE_PER_SCORE, capture_counts, faces_three,
    policy_features, site_features,
};
use crate::eval::{POLICY_PER_LOGIT, Weights};
use crate::pattern::{LineClass, Shape, Threat};
use crate::types::{Colour, Point, PointSet, Score};

const CAPTURES_START: usize = 2 * SITE_FEATURES * 2;
const POLICY_START: usize = CAPTURES_START + 2 * CAPTURE_COUNTS * CAPTURE_COUNTS;

/// A position has some hundred value features, all moving at once, and a move has only a few policy features.
const VALUE_PACE: Pace = Pace { rate: 0.5, decay: 0.02 };
const POLICY_PACE: Pace = Pace { rate: 5.0, decay: 0.1 };

static SHAPES: LazyLock<Vec<[LineClass; 4]>> = LazyLock::new(|| Shape::all_classes().collect());

/// A weight's place in the list.
pub type Index = u16;

pub fn captures_weight<M: Mechanics>(board: &Board<M>) -> Index {
    let [own, opposing] = capture_counts(board);
    (CAPTURES_START + (board.to_move() as usize * CAPTURE_COUNTS + own) * CAPTURE_COUNTS + opposing) as Index
}

/// Lists what an empty point adds to the value.
#[inline]
pub fn push_site_weights<M: Mechanics>(board: &Board<M>, point: Point, weights: &mut Vec<Index>) {
    for colour in Colour::BOTH {
        let index = |feature| (colour as usize * SITE_FEATURES + feature) * 2 + board.to_move() as usize;
        site_features::<M>(board.site(point), colour).for_each(|feature| weights.push(index(feature) as Index));
    }
}

pub fn push_policy_weights<M: Mechanics>(board: &Board<M>, moves: PointSet, weights: &mut Vec<Index>) {
    let table = POLICY_START + (2 * board.to_move() as usize + usize::from(faces_three(board))) * POLICY_FEATURES;
    let landmarks = Landmarks::new(board.size(), board.recent_moves());
    for point in moves {
        policy_features(board, &landmarks, point, |feature| weights.push((table + feature) as Index));
    }
}

/// Each colour's site features, and the places.
pub const fn weights_per_move<M: Mechanics>() -> usize {
    2 * (1 + M::HAS_CAPTURES as usize) + Landmarks::COUNT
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

/// Which weights share a part: with `None`, those with and without a three to answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    role: Role,
    scope: Scope,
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

pub fn optimiser(starts: &[&Weights]) -> Optimiser<f32> {
    let mut builder = Builder::new(starts.len());
    for (view, start) in starts.iter().enumerate() {
        let mut words = (0..).zip(bytemuck::cast_slice::<Linear, i16>(std::slice::from_ref(&start.linear)));
        for_each_weight(|role, mover, faces_three, traits| {
            let Some((index, &word)) = words.next() else { return };
            let mut scopes = vec![(Scope::All, None)];
            scopes.extend(faces_three.is_some().then_some((Scope::All, faces_three)));
            scopes.extend(Scope::own(start.rule, mover, starts.len()).map(|scope| (scope, faces_three)));
            let pace = if index < POLICY_START { VALUE_PACE } else { POLICY_PACE };
            let keys =
                |&(scope, faces_three)| traits.iter().map(move |&part| (Key { role, scope, faces_three, part }, pace));
            let bound = f32::from(i16::MAX) / one(index);
            builder.push(view, f32::from(word) / one(index), bound, scopes.iter().flat_map(keys));
        });
    }
    builder.finish()
}

/// Calls `push` for each weight in order: with its role, the side to move, whether that faces a three, and its traits.
fn for_each_weight(mut push: impl FnMut(Role, usize, Option<usize>, Vec<Trait>)) {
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
}

/// Every index of an array of two by `rows` by `columns`, in order.
fn indices(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..2 * rows * columns).map(move |index| (index / (rows * columns), index / columns % rows, index % columns))
}

/// One logit, in the quantised weight with this index.
fn one(index: usize) -> f32 {
    if index < POLICY_START { Score::PER_LOGIT * VALUE_PER_SCORE as f32 } else { POLICY_PER_LOGIT as f32 }
}

pub fn quantise(values: &[f32]) -> Box<Linear> {
    let mut linear: Box<Linear> = bytemuck::zeroed_box();
    let words = bytemuck::cast_slice_mut::<Linear, i16>(std::slice::from_mut(&mut linear));
    for (index, (word, value)) in words.iter_mut().zip(values).enumerate() {
        *word = (value * one(index)).round() as i16;
    }
    linear
}
