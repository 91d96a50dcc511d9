//! Vector arithmetic on units, compiled for each instruction set.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::net_layout::Unit;
use crate::eval::net::{LEAK_DIVISOR, WIDTH};

const LEAK: f32 = 1.0 / LEAK_DIVISOR as f32;

#[inline(always)]
pub fn layer<S: Simd>(simd: S, weights: &[Unit], inputs: &[f32]) -> Lanes<S> {
    let mut sum = Lanes::zero(simd);
    for (weights, &input) in weights.iter().zip(inputs) {
        sum = sum.plus(Lanes::load(simd, weights), input);
    }
    sum
}

/// From the gradient at a layer's outputs, adds to those of its weights and of its inputs.
#[inline(always)]
pub fn back_through_layer<S: Simd>(
    slope: Lanes<S>,
    weights: &[Unit],
    inputs: &[f32],
    weight_slopes: &mut [Unit],
    input_slopes: &mut [f32],
) {
    for (index, &input) in inputs.iter().enumerate() {
        slope.add_to(&mut weight_slopes[index], input);
        input_slopes[index] += slope.dot(&weights[index]);
    }
}

/// A unit in registers.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>([f32x16<S>; 2]);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([f32x16::splat(simd, 0.0); 2])
    }

    #[inline(always)]
    pub fn load(simd: S, unit: &Unit) -> Self {
        let (low, high) = unit.split_at(WIDTH / 2);
        Self([f32x16::from_slice(simd, low), f32x16::from_slice(simd, high)])
    }

    #[inline(always)]
    pub fn unit(self) -> Unit {
        bytemuck::cast::<[[f32; WIDTH / 2]; 2], _>([self.0[0].into(), self.0[1].into()])
    }

    #[inline(always)]
    pub fn times(self, scale: f32) -> Self {
        Self([self.0[0] * scale, self.0[1] * scale])
    }

    #[inline(always)]
    pub fn plus(self, term: Self, scale: f32) -> Self {
        Self([self.0[0] + term.0[0] * scale, self.0[1] + term.0[1] * scale])
    }

    #[inline(always)]
    pub fn add_to(self, sum: &mut Unit, scale: f32) {
        *sum = Self::load(self.0[0].simd, sum).plus(self, scale).unit();
    }

    #[inline(always)]
    pub fn dot(self, unit: &Unit) -> f32 {
        let other = Self::load(self.0[0].simd, unit);
        (self.0[0] * other.0[0] + self.0[1] * other.0[1]).reduce_sum()
    }

    /// A layer's activation.
    #[inline(always)]
    pub fn leaked(self) -> Self {
        Self([self.0[0].max(self.0[0] * LEAK), self.0[1].max(self.0[1] * LEAK)])
    }

    /// From the gradient at a layer's activated `output`, that before the activation.
    #[inline(always)]
    pub fn back_through_leak(mut self, output: &Unit) -> Self {
        let simd = self.0[0].simd;
        for (slope, output) in self.0.iter_mut().zip(Self::load(simd, output).0) {
            *slope = output.simd_gt(0.0).select(*slope, *slope * LEAK);
        }
        self
    }

    /// Each lane kept between zero and `bound`.
    #[inline(always)]
    pub fn clipped(self, bound: f32) -> Self {
        Self([self.0[0].max(0.0).min(bound), self.0[1].max(0.0).min(bound)])
    }

    /// Zero in each lane where `output` was clipped, at zero or at `bound`.
    #[inline(always)]
    pub fn where_within(mut self, output: &Unit, bound: f32) -> Self {
        let simd = self.0[0].simd;
        for (slope, output) in self.0.iter_mut().zip(Self::load(simd, output).0) {
            *slope = (output.simd_gt(0.0) & output.simd_lt(bound)).select(*slope, f32x16::splat(simd, 0.0));
        }
        self
    }
}
