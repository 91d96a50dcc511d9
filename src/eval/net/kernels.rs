//! The net's arithmetic, compiled for each instruction set. It is all integers, so every set gives the same results.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16};

use super::{
    CHANNELS, EXTRAS, HEAD_INPUTS, Head, InputPair, LEAK_DIVISOR, POOL_DIVISOR, SIGNAL_ONE, WEIGHT_ONE, WIDTH,
};

/// A point's vector.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Vector(pub [i8; CHANNELS]);

/// A sum of vectors, or the query: each colour's half.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Wide(pub [[i16; WIDTH]; 2]);

/// Sets a point's vector to the sum of its rows, clipped to `0..=ceiling`, and keeps its block's sum in step.
///
/// Summing bytes is twice as fast as widening them first. Only the last sum can saturate, which is the clip.
#[inline(always)]
pub(super) fn set_vector<S: Simd>(
    simd: S,
    [row, column, rising, falling]: [&[i8; CHANNELS]; 4],
    ceiling: i8,
    vector: &mut Vector,
    block: &mut Wide,
) {
    let straight = i8x64::load_array_ref(simd, row).saturating_add(i8x64::load_array_ref(simd, column));
    let diagonal = i8x64::load_array_ref(simd, rising).saturating_add(i8x64::load_array_ref(simd, falling));
    let new = straight.saturating_add(diagonal).max(0).min(ceiling);
    let (black, white) = (new - i8x64::load_array_ref(simd, &vector.0)).widen();
    new.store_slice(&mut vector.0);
    (i16x32::load_array_ref(simd, &block.0[0]) + black).store_slice(&mut block.0[0]);
    (i16x32::load_array_ref(simd, &block.0[1]) + white).store_slice(&mut block.0[1]);
}

/// A layer's outputs, in the units of its inputs.
#[inline(always)]
fn layer<S: Simd>(simd: S, weights: &[InputPair], inputs: &[i16]) -> [i32x16<S>; 2] {
    let mut sums = [i32x16::splat(simd, 0); 2];
    for (weights, &pair) in weights.iter().zip(inputs.as_chunks::<2>().0) {
        let pair: i16x32<S> = i32x16::splat(simd, bytemuck::cast(pair)).bitcast();
        let (low, high) = weights.as_flattened().split_at(WIDTH);
        sums[0] += pair.pairwise_dot_product(i16x32::from_slice(simd, low));
        sums[1] += pair.pairwise_dot_product(i16x32::from_slice(simd, high));
    }
    [sums[0] >> WEIGHT_ONE.ilog2(), sums[1] >> WEIGHT_ONE.ilog2()]
}

#[inline(always)]
fn narrowed<S: Simd>(simd: S, [low, high]: [i32x16<S>; 2]) -> i16x32<S> {
    simd.saturating_narrow_i32x16(low, high)
}

#[inline(always)]
fn activated<S: Simd>(simd: S, sums: [i32x16<S>; 2]) -> [i16; WIDTH] {
    let outputs = narrowed(simd, sums);
    outputs.max(outputs >> LEAK_DIVISOR.ilog2()).into()
}

/// What the shared layer makes of one block.
#[inline(always)]
pub(super) fn block_output<S: Simd>(simd: S, head: &Head, block: &Wide) -> [i16; WIDTH] {
    activated(simd, layer(simd, &head.block, block.0.as_flattened()))
}

/// The hidden layer, from each block's sum and output.
#[inline(always)]
pub(super) fn hidden<'a, S: Simd>(
    simd: S,
    head: &Head,
    blocks: impl Iterator<Item = (&'a Wide, &'a [i16; WIDTH])>,
    extras: &[i16; EXTRAS],
) -> [i16; WIDTH] {
    let mut pooled = [i16x32::splat(simd, 0); 3];
    for (sum, output) in blocks {
        for (pooled, part) in pooled.iter_mut().zip([output, &sum.0[0], &sum.0[1]]) {
            *pooled = pooled.saturating_add(i16x32::load_array_ref(simd, part));
        }
    }
    let mut inputs = [0; HEAD_INPUTS];
    for (pooled, inputs) in pooled.into_iter().zip(inputs.as_chunks_mut::<WIDTH>().0) {
        (pooled >> POOL_DIVISOR.ilog2()).store_slice(inputs);
    }
    inputs[HEAD_INPUTS - EXTRAS..].copy_from_slice(extras);
    let mut hidden = activated(simd, layer(simd, &head.hidden, &inputs));
    hidden[0] = SIGNAL_ONE as i16;
    hidden
}

/// The value, in logits times [`SIGNAL_ONE`] and [`WEIGHT_ONE`].
pub(super) fn value(head: &Head, hidden: &[i16; WIDTH]) -> i32 {
    hidden.iter().zip(head.value).fold(0, |sum, (&unit, weight)| sum.wrapping_add(i32::from(unit) * i32::from(weight)))
}

#[inline(always)]
pub(super) fn query<S: Simd>(simd: S, head: &Head, hidden: &[i16; WIDTH]) -> [i16x32<S>; 2] {
    [narrowed(simd, layer(simd, &head.query[0], hidden)), narrowed(simd, layer(simd, &head.query[1], hidden))]
}

/// A move's policy, in logits times [`SIGNAL_ONE`] and [`ROW_ONE`](super::ROW_ONE).
#[inline(always)]
pub(super) fn policy<S: Simd>(simd: S, query: &[i16x32<S>; 2], vector: &Vector) -> i32 {
    let (black, white) = i8x64::load_array_ref(simd, &vector.0).widen();
    (black.pairwise_dot_product(query[0]) + white.pairwise_dot_product(query[1])).reduce_sum()
}
