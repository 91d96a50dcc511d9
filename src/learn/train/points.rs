//! A point's vector, forwards and backwards.

use fearless_simd::Simd;

use super::lanes::{Lanes, Unit};
use crate::eval::net::ROW_ONE;

const VECTOR_BOUND: f32 = i8::MAX as f32 / ROW_ONE as f32;

/// Each colour's half of the vector of a point that has `seen` these rows.
#[inline(always)]
pub fn vector<S: Simd>(simd: S, rows: &[[Unit; 2]], seen: [u16; 4]) -> [Lanes<S>; 2] {
    let [a, b, c, d] = seen.map(|row| &rows[usize::from(row)]);
    let mut halves = [Lanes::zero(simd); 2];
    for half in 0..2 {
        let sum = a[half].load(simd).plus(b[half].load(simd)).plus(c[half].load(simd).plus(d[half].load(simd)));
        halves[half] = sum.clipped(VECTOR_BOUND);
    }
    halves
}

/// From the gradient at a vector, adds to that of its rows.
#[inline(always)]
pub fn back_through_vector<S: Simd>(
    simd: S,
    [black, white]: [Lanes<S>; 2],
    vector: &[Unit; 2],
    seen: [u16; 4],
    rows: &mut [[Unit; 2]],
) {
    let black = black.where_within(vector[0].load(simd), VECTOR_BOUND);
    let white = white.where_within(vector[1].load(simd), VECTOR_BOUND);
    for row in seen {
        let [at_black, at_white] = &mut rows[usize::from(row)];
        black.add_to(at_black);
        white.add_to(at_white);
    }
}
