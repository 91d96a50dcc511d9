//! Weights as sums of shared parts, and the optimiser that moves the parts.
//!
//! A weight is its starting value plus several parts, such as one for its threat class and one of its own. Weights
//! that are seldom seen then follow their class, and weights that a symmetry makes equal stay equal.

use std::hash::Hash;

use fearless_simd::{Level, dispatch};

/// Adam's decay of the mean gradient and of its mean square, and the guard against dividing by nothing.
const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.998;
const EPSILON: f32 = 1e-7;

/// How a part learns.
#[derive(Clone, Copy)]
pub struct Pace {
    /// A multiple of the step size.
    pub rate: f32,
    /// How strongly it is drawn back to zero.
    pub decay: f32,
}

#[derive(Clone)]
struct Part<const WIDTH: usize> {
    pace: Pace,
    value: [f32; WIDTH],
    gradient: [f32; WIDTH],
    mean: [f32; WIDTH],
    square: [f32; WIDTH],
}

/// Weights in units of `WIDTH` numbers.
pub struct Parameters<const WIDTH: usize> {
    starts: Vec<[f32; WIDTH]>,
    values: Vec<[f32; WIDTH]>,
    /// No weight goes beyond its unit's bound, which is what its quantised form can hold.
    bounds: Vec<f32>,
    /// Each unit's parts.
    links: Vec<Vec<u32>>,
    parts: Vec<Part<WIDTH>>,
    steps: i32,
}

/// Collects units in order, and finds their shared parts by key.
pub struct Builder<K, const WIDTH: usize> {
    parameters: Parameters<WIDTH>,
    parts: ahash::AHashMap<K, u32>,
}

impl<K: Hash + Eq, const WIDTH: usize> Builder<K, WIDTH> {
    pub fn new() -> Self {
        let parameters =
            Parameters { starts: vec![], values: vec![], bounds: vec![], links: vec![], parts: vec![], steps: 0 };
        Self { parameters, parts: ahash::AHashMap::new() }
    }

    pub fn push(&mut self, start: [f32; WIDTH], bound: f32, parts: impl IntoIterator<Item = (K, Pace)>) {
        let all = &mut self.parameters;
        let link = |(key, pace)| {
            *self.parts.entry(key).or_insert_with(|| {
                let zero = [0.0; WIDTH];
                all.parts.push(Part { pace, value: zero, gradient: zero, mean: zero, square: zero });
                all.parts.len() as u32 - 1
            })
        };
        all.links.push(parts.into_iter().map(link).collect());
        all.starts.push(start);
        all.values.push(start);
        all.bounds.push(bound);
    }

    pub fn finish(self) -> Parameters<WIDTH> {
        self.parameters
    }
}

impl<const WIDTH: usize> Parameters<WIDTH> {
    pub fn values(&self) -> &[[f32; WIDTH]] {
        &self.values
    }

    /// One step of Adam. The gradients, one for each thread, are summed and scaled, and left zeroed.
    pub fn step(&mut self, gradients: &mut [Vec<[f32; WIDTH]>], scale: f32, rate: f32) {
        self.steps += 1;
        let unbiased_rate = rate * (1.0 - SQUARE_MOMENTUM.powi(self.steps)).sqrt() / (1.0 - MOMENTUM.powi(self.steps));
        dispatch!(Level::new(), _ => {
            for (unit, links) in self.links.iter().enumerate() {
                let mut sum = [0.0; WIDTH];
                for gradient in gradients.iter_mut() {
                    add_scaled(&mut sum, &std::mem::replace(&mut gradient[unit], [0.0; WIDTH]), scale);
                }
                for &part in links {
                    add_scaled(&mut self.parts[part as usize].gradient, &sum, 1.0);
                }
            }
            for part in &mut self.parts {
                let (step, shrink) = (unbiased_rate * part.pace.rate, 1.0 - rate * part.pace.decay);
                for lane in 0..WIDTH {
                    let gradient = std::mem::take(&mut part.gradient[lane]);
                    part.mean[lane] = flush(part.mean[lane] + (1.0 - MOMENTUM) * (gradient - part.mean[lane]));
                    part.square[lane] = flush(part.square[lane] + (1.0 - SQUARE_MOMENTUM) * (gradient * gradient - part.square[lane]));
                    part.value[lane] = part.value[lane] * shrink - step * part.mean[lane] / (part.square[lane].sqrt() + EPSILON);
                }
            }
            for (unit, links) in self.links.iter().enumerate() {
                let mut value = self.starts[unit];
                for &part in links {
                    add_scaled(&mut value, &self.parts[part as usize].value, 1.0);
                }
                for (stored, value) in self.values[unit].iter_mut().zip(value) {
                    *stored = value.max(-self.bounds[unit]).min(self.bounds[unit]);
                }
            }
        });
    }
}

/// Numbers that decay for long become subnormal, and arithmetic on those is very slow.
#[inline]
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-25 { 0.0 } else { value }
}

#[inline]
pub fn add_scaled<const WIDTH: usize>(sum: &mut [f32; WIDTH], term: &[f32; WIDTH], scale: f32) {
    for lane in 0..WIDTH {
        sum[lane] += scale * term[lane];
    }
}
