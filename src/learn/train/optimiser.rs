//! Weights as sums of shared parts, and the optimiser that moves the parts.
//!
//! A weight is its starting value plus several parts, such as one for its threat class and one of its own. Weights
//! that are seldom seen then follow their class, weights that a symmetry makes equal stay equal, and rules learn from
//! each other. Each course of a run has its own view of the parts.

use std::hash::Hash;

use bytemuck::Pod;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

/// Adam's decay of the mean gradient and of its mean square, and the guard against dividing by nothing.
const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.998;
const EPSILON: f32 = 3e-4;
/// The weights or parts that one thread takes at a time.
const CHUNK: usize = 1024;

/// Some `f32` that always move together: one, or a unit of the net.
pub trait Numbers: Pod + Send + Sync {
    #[inline(always)]
    fn numbers(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn numbers_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline(always)]
    fn add(&mut self, term: &Self) {
        self.numbers_mut().iter_mut().zip(term.numbers()).for_each(|(sum, term)| *sum += term);
    }
}

impl Numbers for f32 {}

/// How a part learns.
#[derive(Clone, Copy)]
pub struct Pace {
    /// A multiple of the step size.
    pub rate: f32,
    /// How strongly it is drawn back to zero.
    pub decay: f32,
}

/// What Adam keeps for a part.
struct Moments<T> {
    mean: T,
    square: T,
    pace: Pace,
    /// Both momenta to the power of the steps so far, which is how much of the averages is still their first zero.
    biases: [f32; 2],
}

/// One course's weights.
struct View<T> {
    starts: Vec<T>,
    /// No weight goes beyond its bound, which is what its quantised form can hold.
    bounds: Vec<f32>,
    /// Each weight's parts, and each part's weights.
    links: Vec<Box<[u32]>>,
    members: Vec<Vec<u32>>,
}

pub struct Optimiser<T> {
    parts: Vec<T>,
    moments: Vec<Moments<T>>,
    views: Vec<View<T>>,
}

/// Collects each view's weights in order, and finds their shared parts by key.
pub struct Builder<K, T> {
    optimiser: Optimiser<T>,
    keys: ahash::AHashMap<K, u32>,
}

impl<K: Hash + Eq, T: Numbers> Builder<K, T> {
    pub fn new(views: usize) -> Self {
        let view = |_| View { starts: vec![], bounds: vec![], links: vec![], members: vec![] };
        let optimiser = Optimiser { parts: vec![], moments: vec![], views: (0..views).map(view).collect() };
        Self { optimiser, keys: ahash::AHashMap::new() }
    }

    pub fn push(&mut self, view: usize, start: T, bound: f32, parts: impl IntoIterator<Item = (K, Pace)>) {
        let Optimiser { parts: values, moments, views } = &mut self.optimiser;
        let link = |(key, pace)| {
            *self.keys.entry(key).or_insert_with(|| {
                values.push(T::zeroed());
                moments.push(Moments { mean: T::zeroed(), square: T::zeroed(), pace, biases: [1.0; 2] });
                values.len() as u32 - 1
            })
        };
        let view = &mut views[view];
        view.links.push(parts.into_iter().map(link).collect());
        view.starts.push(start);
        view.bounds.push(bound);
    }

    pub fn finish(mut self) -> Optimiser<T> {
        for View { links, members, .. } in &mut self.optimiser.views {
            members.resize(self.optimiser.parts.len(), Vec::new());
            for (weight, parts) in (0..).zip(links) {
                parts.iter().for_each(|&part| members[part as usize].push(weight));
            }
        }
        self.optimiser
    }
}

impl<T: Numbers> Optimiser<T> {
    /// Sets `weights` to a view's.
    pub fn read(&self, view: usize, weights: &mut Vec<T>) {
        let View { starts, bounds, links, .. } = &self.views[view];
        weights.resize(starts.len(), T::zeroed());
        weights.par_chunks_mut(CHUNK).enumerate().for_each(|(chunk, weights)| {
            dispatch!(Level::new(), _ => for (index, weight) in (chunk * CHUNK..).zip(weights) {
                let (mut sum, bound) = (starts[index], bounds[index]);
                for &part in &links[index] {
                    sum.add(&self.parts[part as usize]);
                }
                for (number, sum) in weight.numbers_mut().iter_mut().zip(sum.numbers()) {
                    *number = sum.max(-bound).min(bound);
                }
            });
        });
    }

    /// The first of a weight's parts, for another optimiser to move.
    pub fn first_part(&mut self, view: usize, weight: usize) -> &mut T {
        &mut self.parts[self.views[view].links[weight][0] as usize]
    }

    /// One step of Adam for each part of a view, from the gradient of the view's weights.
    pub fn step(&mut self, view: usize, gradient: &[T], rate: f32) {
        let chunks = (self.parts.par_chunks_mut(CHUNK), self.moments.par_chunks_mut(CHUNK));
        chunks.into_par_iter().zip(self.views[view].members.par_chunks(CHUNK)).for_each(|((parts, moments), members)| {
            dispatch!(Level::new(), _ => for ((part, moments), members) in parts.iter_mut().zip(moments).zip(members) {
                if !members.is_empty() && moments.pace.rate > 0.0 {
                    let mut sum = T::zeroed();
                    for &weight in members {
                        sum.add(&gradient[weight as usize]);
                    }
                    moments.step(part, &sum, rate);
                }
            });
        });
    }
}

impl<T: Numbers> Moments<T> {
    #[inline(always)]
    fn step(&mut self, part: &mut T, gradient: &T, rate: f32) {
        self.biases = [flush(self.biases[0] * MOMENTUM), flush(self.biases[1] * SQUARE_MOMENTUM)];
        let step = rate * self.pace.rate * (1.0 - self.biases[1]).sqrt() / (1.0 - self.biases[0]);
        let shrink = 1.0 - rate * self.pace.decay;
        let moments = self.mean.numbers_mut().iter_mut().zip(self.square.numbers_mut());
        for ((value, gradient), (mean, square)) in part.numbers_mut().iter_mut().zip(gradient.numbers()).zip(moments) {
            *mean = flush(*mean + (1.0 - MOMENTUM) * (gradient - *mean));
            *square = flush(*square + (1.0 - SQUARE_MOMENTUM) * (gradient * gradient - *square));
            *value = *value * shrink - step * *mean / (square.sqrt() + EPSILON);
        }
    }
}

/// Numbers that decay for long become subnormal, and arithmetic on those is very slow.
#[inline(always)]
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-25 { 0.0 } else { value }
}
