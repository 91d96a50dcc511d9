//! Muon, the optimiser of the layers that all rules share.
//!
//! A layer's inputs are large sums that rise and fall together, so a few directions swamp its gradient. Adam scales each
//! weight alone, and must creep along those. Muon takes a step of one size in every direction.

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};

use super::lanes::Unit;
use super::matrix::Matrix;
use super::net_layout::{HEAD_UNITS, ROW_UNITS, as_black_has_it, layers};
use super::optimiser::{Numbers, Optimiser};
use crate::eval::net::shape::{HEAD_INPUTS, Layer, WIDTH};
use crate::types::Colour;

const MOMENTUM: f32 = 0.95;
/// The root mean square of a weight's step, as a multiple of the step size.
const PACE: f32 = 0.35;
/// How strongly the weights are drawn to zero. Steps of one size add up to a random walk, which would otherwise outgrow
/// the engine's integers in a long campaign.
const DECAY: f32 = 0.03;
/// Keller Jordan's Newton-Schulz polynomial, by its odd powers. It draws each singular value up to 0.7 to 1.2...
const POLYNOMIAL: [f32; 3] = [3.4445, -4.775, 2.0315];
/// ...from as little as a thousandth, in this many rounds.
const ROUNDS: usize = 6;

/// The mean gradient of the layers, laid out as in Black's head.
pub struct Muon(Vec<Unit>);

impl Muon {
    pub fn new() -> Self {
        Self(vec![Unit::zeroed(); HEAD_INPUTS])
    }

    /// One step, from a view's whole net and its gradient.
    pub fn step(&mut self, net: &mut Optimiser<Unit>, view: usize, weights: &[Unit], gradient: &[Unit], rate: f32) {
        let (black, white) = gradient[ROW_UNITS..].split_at(HEAD_UNITS);
        let mut ahead = black[..HEAD_INPUTS].to_vec();
        for (index, (ahead, mean)) in ahead.iter_mut().zip(&mut self.0).enumerate() {
            ahead.add(&white[as_black_has_it(index, Colour::White)]);
            for (ahead, mean) in ahead.0.iter_mut().zip(&mut mean.0) {
                *mean = MOMENTUM * *mean + *ahead;
                *ahead += MOMENTUM * *mean;
            }
        }
        for layer in layers() {
            let steps = dispatch!(Level::new(), simd => orthogonalised(simd, layer, &ahead[layer.span()]));
            let length = rate * PACE * ((layer.inputs.max(layer.outputs) * WIDTH) as f32).sqrt();
            for (index, step) in layer.span().zip(steps) {
                let part = net.first_part(view, ROW_UNITS + index);
                part.add(&Unit(step.0.map(|step| -length * step)));
                part.add(&Unit(weights[ROW_UNITS + index].0.map(|weight| -rate * DECAY * weight)));
            }
        }
    }
}

/// A layer's matrix with every singular value brought near one, unless it is near zero.
#[inline(always)]
fn orthogonalised<S: Simd>(simd: S, layer: Layer, weights: &[Unit]) -> Vec<Unit> {
    let inputs = layer.inputs * WIDTH;
    let places = (0..weights.len()).map(|index| (index % inputs, index / inputs));
    let norm = weights.iter().flat_map(|unit| unit.0).map(|weight| weight * weight).sum::<f32>().sqrt();
    let mut powers: [Matrix; 3] = Default::default();
    let [first, third, fifth] = &mut powers;
    first.reset(inputs, layer.outputs);
    for ((input, output), unit) in places.clone().zip(weights) {
        first[input][output] = Unit(unit.0.map(|weight| weight / norm.max(f32::EPSILON)));
    }
    for _ in 0..ROUNDS {
        let mut gram = vec![Unit::zeroed(); layer.outputs * layer.outputs * WIDTH];
        first.add_to_weights(simd, first, &mut gram);
        third.reset_like(first);
        third.add_product(simd, first, &gram);
        fifth.reset_like(first);
        fifth.add_product(simd, third, &gram);
        for (input, output) in places.clone() {
            let mut sum = first[input][output].load(simd).times(POLYNOMIAL[0]);
            sum = sum.plus_scaled(third[input][output].load(simd), POLYNOMIAL[1]);
            first[input][output] = sum.plus_scaled(fifth[input][output].load(simd), POLYNOMIAL[2]).unit();
        }
    }
    places.map(|(input, output)| first[input][output]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::net::shape::HIDDEN;

    #[test]
    fn weak_directions_get_as_long_a_step_as_strong_ones() {
        // Output `n` reads input `n + 1` alone, so these weights are the singular values.
        let (inputs, outputs) = (HIDDEN.inputs * WIDTH, HIDDEN.outputs * WIDTH);
        let place = |output: usize| (output / WIDTH * inputs + output + 1) * WIDTH + output % WIDTH;
        let mut weights = vec![Unit::zeroed(); HIDDEN.span().len()];
        for output in 0..outputs {
            bytemuck::cast_slice_mut(&mut weights)[place(output)] = -50.0 * 0.93f32.powi(output as i32);
        }
        let steps = dispatch!(Level::new(), simd => orthogonalised(simd, HIDDEN, &weights));
        for (step, weight) in steps.iter().zip(&weights).flat_map(|(steps, weights)| steps.0.into_iter().zip(weights.0))
        {
            assert!(if weight < 0.0 { (-1.25..-0.65).contains(&step) } else { step.abs() < 1e-4 }, "{weight}: {step}");
        }
    }

    #[test]
    fn no_gradient_makes_no_step() {
        let weights = vec![Unit::zeroed(); HIDDEN.span().len()];
        let steps = dispatch!(Level::new(), simd => orthogonalised(simd, HIDDEN, &weights));
        assert!(steps.iter().flat_map(|unit| unit.0).all(|step| step == 0.0));
    }
}
