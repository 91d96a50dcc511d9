//! The whole evaluation in floating point: the linear weights, and the net that corrects them.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Recipe;
use super::lanes::Unit;
use super::linear_layout::{self, Index};
use super::loss::{Loss, swing_gradient};
use super::net_layout;
use super::net_pass::NetPass;
use super::optimiser::{Numbers, Optimiser};
use super::samples::{Samples, Visit};
use crate::eval::Weights;
use crate::eval::net::shape::OUTPUTS;
use crate::rules::Rule;
use crate::types::Score;

#[derive(Clone, Default)]
pub struct Model {
    pub linear: Vec<f32>,
    /// Empty if there is no net.
    pub net: Vec<Unit>,
    /// The heads' layers, for the way back.
    pub transposed: Vec<Unit>,
}

/// A loss's gradient with respect to each weight of a model.
#[derive(Default)]
pub struct Gradient {
    pub linear: Vec<f32>,
    pub net: Vec<Unit>,
}

/// The logits of some samples, until the loss turns them into their gradients.
#[derive(Default)]
pub struct Logits {
    /// The value, then its upside and its downside.
    pub outputs: Vec<[f32; OUTPUTS]>,
    pub moves: Vec<f32>,
}

impl Model {
    /// Takes the present weights of one course.
    pub fn load(&mut self, linear: &Optimiser<f32>, net: &Optimiser<Unit>, course: usize) {
        linear.read(course, &mut self.linear);
        net.read(course, &mut self.net);
        net_layout::transpose_heads(&self.net, &mut self.transposed);
    }

    pub fn quantise(&self, rule: Rule) -> Weights {
        let net = (!self.net.is_empty()).then(|| net_layout::quantise(&self.net));
        Weights { rule, linear: linear_layout::quantise(&self.linear), net }
    }

    /// The loss on the visits' positions. Its gradient is added to `gradient`, if there is one.
    pub fn learn(&self, visits: &[Visit<'_>], recipe: Recipe, mut gradient: Option<&mut Gradient>) -> Loss {
        let (mut loss, mut logits) = (Loss::default(), Logits::default());
        let mut pass = (!self.net.is_empty()).then(NetPass::default);
        Samples::for_each(visits, recipe.hindsight, |samples| {
            self.set_linear_logits(samples, &mut logits);
            if let Some(pass) = &mut pass {
                dispatch!(Level::new(), simd => pass.forward(simd, self, samples, &mut logits));
            }
            for (position, [value, upside, downside]) in samples.positions.iter().zip(&mut logits.outputs) {
                let rise = position.score.value() as f32 / Score::PER_LOGIT - *value;
                *upside = recipe.swing_weight * swing_gradient(*upside, rise);
                *downside = recipe.swing_weight * swing_gradient(*downside, -rise);
                *value = loss.add_value(*value, position.target);
                loss.add_policy(&mut logits.moves[position.moves.clone()], position.best);
            }
            let Some(gradient) = &mut gradient else { return };
            if let Some(pass) = &mut pass {
                dispatch!(Level::new(), simd => pass.backward(simd, self, samples, &mut logits, &mut gradient.net));
            }
            gradient.add_linear(samples, &logits);
        });
        loss
    }

    fn set_linear_logits(&self, samples: &Samples, logits: &mut Logits) {
        let sum = |indices: &[Index]| indices.iter().map(|&index| self.linear[usize::from(index)]).sum::<f32>();
        let values = samples.positions.iter().map(|at| sum(&samples.value_weights[at.value_weights.clone()]));
        logits.outputs.clear();
        logits.outputs.extend(values.map(|value| [value, 0.0, 0.0]));
        logits.moves.clear();
        logits.moves.extend(samples.policy_weights.chunks_exact(samples.weights_per_move).map(sum));
    }
}

impl Gradient {
    /// Makes it zero, in the model's shape.
    pub fn reset(&mut self, model: &Model) {
        self.linear.clear();
        self.linear.resize(model.linear.len(), 0.0);
        self.net.clear();
        self.net.resize(model.net.len(), Unit::zeroed());
    }

    pub fn sum_into_first(gradients: &mut [Self]) {
        let Some((first, others @ [_, ..])) = gradients.split_first_mut() else { return };
        let others = &*others;
        let linear = first.linear.par_iter_mut().enumerate();
        linear.for_each(|(index, sum)| others.iter().for_each(|other| sum.add(&other.linear[index])));
        let net = first.net.par_iter_mut().enumerate();
        net.for_each(|(index, sum)| others.iter().for_each(|other| sum.add(&other.net[index])));
    }

    fn add_linear(&mut self, samples: &Samples, logits: &Logits) {
        let values = samples.positions.iter().map(|at| &samples.value_weights[at.value_weights.clone()]);
        let moves = samples.policy_weights.chunks_exact(samples.weights_per_move);
        for (indices, gradient) in
            values.zip(logits.outputs.iter().map(|[value, ..]| value)).chain(moves.zip(&logits.moves))
        {
            for &index in indices {
                self.linear[usize::from(index)] += gradient;
            }
        }
    }
}
