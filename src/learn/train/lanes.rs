//! Vector arithmetic on units, compiled for each instruction set.

use bytemuck::{Pod, Zeroable};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::optimiser::Numbers;
use crate::eval::net::LEAK_DIVISOR;
use crate::eval::net::shape::WIDTH;

const LEAK: f32 = 1.0 / LEAK_DIVISOR as f32;

/// One colour's half of a row or of a vector, one input's weights to a unit of outputs, or those outputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Unit(pub [f32; WIDTH]);

impl Numbers for Unit {}

/// A unit in registers.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>([f32x16<S>; 2]);

impl Unit {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Lanes<S> {
        let (low, high) = self.0.split_at(WIDTH / 2);
        Lanes([f32x16::from_slice(simd, low), f32x16::from_slice(simd, high)])
    }
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([f32x16::splat(simd, 0.0); 2])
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
    pub fn plus(self, term: Self) -> Self {
        Self([self.0[0] + term.0[0], self.0[1] + term.0[1]])
    }

    #[inline(always)]
    pub fn plus_scaled(self, term: Self, scale: f32) -> Self {
        Self([term.0[0].mul_add(scale, self.0[0]), term.0[1].mul_add(scale, self.0[1])])
    }

    #[inline(always)]
    pub fn plus_product(self, a: Self, b: Self) -> Self {
        Self([a.0[0].mul_add(b.0[0], self.0[0]), a.0[1].mul_add(b.0[1], self.0[1])])
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        (self.0[0] + self.0[1]).reduce_sum()
    }

    #[inline(always)]
    pub fn add_to(self, sum: &mut Unit) {
        *sum = sum.load(self.0[0].simd).plus(self).unit();
    }

    /// The sum of the dot products of two pairs.
    #[inline(always)]
    pub fn dot([a, b]: [Self; 2], [c, d]: [Self; 2]) -> f32 {
        (a.0[0].mul_add(c.0[0], a.0[1] * c.0[1]) + b.0[0].mul_add(d.0[0], b.0[1] * d.0[1])).reduce_sum()
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }

    /// A layer's activation.
    #[inline(always)]
    pub fn leaked(self) -> Self {
        self.max(self.times(LEAK))
    }

    /// From the gradient at a layer's activated `output`, that before the activation.
    #[inline(always)]
    pub fn back_through_leak(self, output: Self) -> Self {
        let leaked = self.times(LEAK);
        Self([
            output.0[0].simd_gt(0.0).select(self.0[0], leaked.0[0]),
            output.0[1].simd_gt(0.0).select(self.0[1], leaked.0[1]),
        ])
    }

    /// Each lane kept between zero and `bound`.
    #[inline(always)]
    pub fn clipped(self, bound: f32) -> Self {
        Self([self.0[0].max(0.0).min(bound), self.0[1].max(0.0).min(bound)])
    }

    /// Zero in each lane where `output` was clipped, at zero or at `bound`.
    #[inline(always)]
    pub fn where_within(mut self, output: Self, bound: f32) -> Self {
        for (lanes, output) in self.0.iter_mut().zip(output.0) {
            *lanes = (output.simd_gt(0.0) & output.simd_lt(bound)).select(*lanes, f32x16::splat(output.simd, 0.0));
        }
        self
    }

    /// Zero in each lane where `output` falls short of `peak`.
    #[inline(always)]
    pub fn where_reached(mut self, output: Self, peak: Self) -> Self {
        for ((lanes, output), peak) in self.0.iter_mut().zip(output.0).zip(peak.0) {
            *lanes = output.simd_ge(peak).select(*lanes, f32x16::splat(output.simd, 0.0));
        }
        self
    }
}
