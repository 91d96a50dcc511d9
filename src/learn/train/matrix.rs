//! Fully connected layers, forwards and backwards, for many inputs at once.

use std::ops::{Index, IndexMut};

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::lanes::{Lanes, Unit};
use crate::eval::net::shape::{Layer, WIDTH};

/// Rows of units. Products take two rows at a time, which keeps the multipliers busy, so an odd count gets a zero row.
#[derive(Default)]
pub struct Matrix {
    units: Vec<Unit>,
    width: usize,
}

impl Matrix {
    /// Makes it all zeros.
    pub fn reset(&mut self, rows: usize, width: usize) {
        self.units.clear();
        self.units.resize(rows.next_multiple_of(2) * width, Unit::zeroed());
        self.width = width;
    }

    pub fn reset_like(&mut self, other: &Self) {
        self.reset(other.units.len() / other.width, other.width);
    }

    /// Sets it to a layer's outputs for each row of `inputs`, before any activation.
    #[inline(always)]
    pub fn set_product<S: Simd>(&mut self, simd: S, inputs: &Self, layer: Layer, head: &[Unit]) {
        self.reset(inputs.units.len() / inputs.width, layer.outputs);
        self.add_product(simd, inputs, &head[layer.span()]);
    }

    #[inline(always)]
    pub fn add_product<S: Simd>(&mut self, simd: S, inputs: &Self, weights: &[Unit]) {
        for (output, weights) in weights.chunks_exact(inputs.width * WIDTH).enumerate() {
            for (sums, rows) in
                self.units.chunks_exact_mut(2 * self.width).zip(inputs.units.chunks_exact(2 * inputs.width))
            {
                let (first, second) = bytemuck::cast_slice::<Unit, f32>(rows).split_at(weights.len());
                let (mut a, mut b) = (sums[output].load(simd), sums[self.width + output].load(simd));
                for ((weights, &first), &second) in weights.iter().zip(first).zip(second) {
                    let weights = weights.load(simd);
                    (a, b) = (a.plus_scaled(weights, first), b.plus_scaled(weights, second));
                }
                (sums[output], sums[self.width + output]) = (a.unit(), b.unit());
            }
        }
    }

    /// As the gradient at a layer's outputs, adds to that of its weights.
    #[inline(always)]
    pub fn add_to_weights<S: Simd>(&self, simd: S, inputs: &Self, weights: &mut [Unit]) {
        let rows = self.units.len() / self.width;
        let numbers: &[[f32; 2]] = bytemuck::cast_slice(&inputs.units);
        let pairs = inputs.width * WIDTH / 2;
        for (output, weights) in weights.chunks_exact_mut(2 * pairs).enumerate() {
            for (pair, sums) in weights.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                let (mut a, mut b) = (sums[0].load(simd), sums[1].load(simd));
                for row in 0..rows {
                    let (gradient, [first, second]) =
                        (self.units[row * self.width + output].load(simd), numbers[row * pairs + pair]);
                    (a, b) = (a.plus_scaled(gradient, first), b.plus_scaled(gradient, second));
                }
                *sums = [a.unit(), b.unit()];
            }
        }
    }

    #[inline(always)]
    pub fn activate<S: Simd>(&mut self, simd: S) {
        for unit in &mut self.units {
            *unit = unit.load(simd).leaked().unit();
        }
    }

    /// From the gradient at a layer's activated `outputs`, to that before the activation.
    #[inline(always)]
    pub fn back_through_activation<S: Simd>(&mut self, simd: S, outputs: &Self) {
        for (gradient, output) in self.units.iter_mut().zip(&outputs.units) {
            *gradient = gradient.load(simd).back_through_leak(output.load(simd)).unit();
        }
    }

    /// A row of two units, such as each colour's half of a vector.
    #[inline(always)]
    pub fn halves<S: Simd>(&self, simd: S, row: usize) -> [Lanes<S>; 2] {
        let [black, white] = &self.units.as_chunks().0[row];
        [black.load(simd), white.load(simd)]
    }

    #[inline(always)]
    pub fn add_halves<S: Simd>(&mut self, row: usize, halves: [Lanes<S>; 2]) {
        let [black, white] = &mut self.units.as_chunks_mut().0[row];
        halves[0].add_to(black);
        halves[1].add_to(white);
    }
}

impl Index<usize> for Matrix {
    type Output = [Unit];

    #[inline(always)]
    fn index(&self, row: usize) -> &[Unit] {
        &self.units[row * self.width..][..self.width]
    }
}

impl IndexMut<usize> for Matrix {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut [Unit] {
        &mut self.units[row * self.width..][..self.width]
    }
}

/// The gradient of one head, with what is needed to carry it from layer to layer.
pub struct HeadGradient<'a> {
    pub transposed: &'a [Unit],
    pub gradient: &'a mut [Unit],
}

impl HeadGradient<'_> {
    /// From the gradient at a layer's outputs, adds to those of its weights and of its inputs.
    #[inline(always)]
    pub fn back_through<S: Simd>(
        &mut self,
        simd: S,
        layer: Layer,
        at_outputs: &Matrix,
        inputs: &Matrix,
        at_inputs: &mut Matrix,
    ) {
        at_outputs.add_to_weights(simd, inputs, &mut self.gradient[layer.span()]);
        at_inputs.add_product(simd, at_outputs, &self.transposed[layer.span()]);
    }
}

/// Writes a layer's weights with inputs and outputs exchanged, so that a product with them carries a gradient back.
pub fn transpose(layer: Layer, head: &[Unit], transposed: &mut [Unit]) {
    let (inputs, outputs) = (layer.inputs * WIDTH, layer.outputs * WIDTH);
    let transposed = &mut transposed[layer.span()];
    for (index, weights) in head[layer.span()].iter().enumerate() {
        let (input, first_output) = (index % inputs, index / inputs * WIDTH);
        for (output, &weight) in (first_output..).zip(&weights.0) {
            transposed[input / WIDTH * outputs + output].0[input % WIDTH] = weight;
        }
    }
}
