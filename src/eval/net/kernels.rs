//! The net's arithmetic, compiled for each instruction set. It is all integers, so every set gives the same results.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16};

use super::shape::{CHANNELS, FEATURE_UNITS, HIDDEN, Layer, QUERY, SECOND_HIDDEN, WIDTH, block_layer, motif_layer};
use super::{Head, LEAK_DIVISOR, POOL_DIVISOR, ROW_ONE, SIGNAL_ONE, WEIGHT_ONE};

/// A point's vector.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Vector(pub [i8; CHANNELS]);

/// A unit of a layer's inputs or outputs.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Unit(pub [i16; WIDTH]);

/// The outputs of both hidden layers.
pub(super) type Features = [Unit; FEATURE_UNITS];

impl Unit {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }
}

/// A point's vector: the sum of its rows, clipped to `0..=ceiling`.
///
/// Summing bytes is twice as fast as widening them first. Only the last sum can saturate, which is the clip.
#[inline(always)]
pub(super) fn vector<S: Simd>(simd: S, [row, column, rising, falling]: [&[i8; CHANNELS]; 4], ceiling: i8) -> Vector {
    let straight = i8x64::load_array_ref(simd, row).saturating_add(i8x64::load_array_ref(simd, column));
    let diagonal = i8x64::load_array_ref(simd, rising).saturating_add(i8x64::load_array_ref(simd, falling));
    Vector(straight.saturating_add(diagonal).max(0).min(ceiling).into())
}

/// The change in each half of a vector.
#[inline(always)]
pub(super) fn change<S: Simd>(simd: S, old: &Vector, new: &Vector) -> [i16x32<S>; 2] {
    let (black, white) = (i8x64::load_array_ref(simd, &new.0) - i8x64::load_array_ref(simd, &old.0)).widen();
    [black, white]
}

#[inline(always)]
pub(super) fn add_change<S: Simd>(simd: S, change: [i16x32<S>; 2], block: &mut [Unit; 2]) {
    (block[0].load(simd) + change[0]).store_slice(&mut block[0].0);
    (block[1].load(simd) + change[1]).store_slice(&mut block[1].0);
}

/// One unit of a layer's outputs, in the scale of its inputs. Any inputs that are left out count as zero.
#[inline(always)]
fn weighted_sums<S: Simd>(simd: S, head: &Head, layer: Layer, output: usize, inputs: &[Unit]) -> i16x32<S> {
    let span = layer.span_of(output);
    let pairs: &[i32] = bytemuck::cast_slice(inputs);
    // Even and odd pairs have sums of their own, so that no multiplication waits for the one before.
    let mut sums = [[i32x16::splat(simd, 0); 2]; 2];
    let weights = head.layers[span.start / 2..span.end / 2].as_chunks::<2>().0;
    for (weights, pairs) in weights.iter().zip(pairs.as_chunks::<2>().0) {
        for parity in 0..2 {
            let pair: i16x32<S> = i32x16::splat(simd, pairs[parity]).bitcast();
            let (low, high) = weights[parity].as_flattened().split_at(WIDTH);
            sums[parity][0] += pair.pairwise_dot_product(i16x32::from_slice(simd, low));
            sums[parity][1] += pair.pairwise_dot_product(i16x32::from_slice(simd, high));
        }
    }
    let (low, high) = (sums[0][0] + sums[1][0], sums[0][1] + sums[1][1]);
    simd.saturating_narrow_i32x16(low >> WEIGHT_ONE.ilog2(), high >> WEIGHT_ONE.ilog2())
}

#[inline(always)]
fn activated<S: Simd>(simd: S, head: &Head, layer: Layer, output: usize, inputs: &[Unit]) -> Unit {
    let sums = weighted_sums(simd, head, layer, output, inputs);
    Unit(sums.max(sums >> LEAK_DIVISOR.ilog2()).into())
}

/// What a grid's layer makes of one block.
#[inline(always)]
pub(super) fn block_output<S: Simd>(simd: S, head: &Head, grid: usize, block: &[Unit; 2]) -> Unit {
    activated(simd, head, block_layer(grid), 0, block)
}

#[inline(always)]
pub(super) fn add_vector<S: Simd>(simd: S, vector: &Vector, sum: &mut [i16x32<S>; 2]) {
    let (black, white) = i8x64::load_array_ref(simd, &vector.0).widen();
    *sum = [sum[0] + black, sum[1] + white];
}

/// Two sums of vectors, in the scale of a layer's inputs.
#[inline(always)]
pub(super) fn signals<S: Simd>([[a, b], [c, d]]: [[i16x32<S>; 2]; 2]) -> [Unit; 4] {
    const SHIFT: u32 = (SIGNAL_ONE / ROW_ONE).ilog2();
    [Unit((a << SHIFT).into()), Unit((b << SHIFT).into()), Unit((c << SHIFT).into()), Unit((d << SHIFT).into())]
}

/// Adds what its kind's layer makes of a motif to a sum.
#[inline(always)]
pub(super) fn add_motif<S: Simd>(simd: S, head: &Head, kind: usize, motif: &[Unit; 4], sum: &mut Unit) {
    let output = activated(simd, head, motif_layer(kind), 0, motif);
    sum.load(simd).saturating_add(output.load(simd)).store_slice(&mut sum.0);
}

/// The scaled sum of some units, and their maximum with zero.
#[inline(always)]
pub(super) fn pool<'a, S: Simd>(simd: S, units: impl Iterator<Item = &'a Unit>) -> [Unit; 2] {
    let [mut sum, mut peak] = [i16x32::splat(simd, 0); 2];
    for unit in units {
        sum = sum.saturating_add(unit.load(simd));
        peak = peak.max(unit.load(simd));
    }
    [Unit((sum >> POOL_DIVISOR.ilog2()).into()), Unit(peak.into())]
}

#[inline(always)]
pub(super) fn set_features<S: Simd>(simd: S, head: &Head, pooled: &[Unit], features: &mut Features) {
    let (first, second) = features.split_at_mut(HIDDEN.outputs);
    for (output, unit) in first.iter_mut().enumerate() {
        *unit = activated(simd, head, HIDDEN, output, pooled);
    }
    first[0].0[0] = SIGNAL_ONE as i16;
    for (output, unit) in second.iter_mut().enumerate() {
        *unit = activated(simd, head, SECOND_HIDDEN, output, first);
    }
}

/// One of the head's outputs, times [`SIGNAL_ONE`] and [`WEIGHT_ONE`].
#[inline(always)]
pub(super) fn output<S: Simd>(simd: S, weights: &[[i16; WIDTH]; FEATURE_UNITS], features: &Features) -> i32 {
    let mut sums = i32x16::splat(simd, 0);
    for (unit, weights) in features.iter().zip(weights) {
        sums += unit.load(simd).pairwise_dot_product(i16x32::load_array_ref(simd, weights));
    }
    sums.reduce_sum()
}

#[inline(always)]
pub(super) fn query<S: Simd>(simd: S, head: &Head, features: &Features) -> [i16x32<S>; 2] {
    let hidden = &features[..QUERY.inputs];
    [weighted_sums(simd, head, QUERY, 0, hidden), weighted_sums(simd, head, QUERY, 1, hidden)]
}

/// A move's policy, in logits times [`SIGNAL_ONE`] and [`ROW_ONE`].
#[inline(always)]
pub(super) fn policy<S: Simd>(simd: S, query: &[i16x32<S>; 2], vector: &Vector) -> i32 {
    let (black, white) = i8x64::load_array_ref(simd, &vector.0).widen();
    (black.pairwise_dot_product(query[0]) + white.pairwise_dot_product(query[1])).reduce_sum()
}
