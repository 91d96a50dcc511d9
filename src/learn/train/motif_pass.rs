//! The net's view of the motifs, forwards and backwards.

use fearless_simd::Simd;

use super::lanes::Unit;
use super::matrix::{HeadGradient, Matrix};
use super::points::{back_through_vector, vector};
use super::samples::Samples;
use crate::eval::net::shape::{MOTIF_KINDS, POOLED_MOTIFS, motif_layer};

#[derive(Default)]
pub struct MotifPass {
    /// One for each of [`Samples::seen`].
    vectors: Vec<[Unit; 2]>,
    /// By kind, with a row for each motif.
    inputs: [Matrix; MOTIF_KINDS],
    outputs: [Matrix; MOTIF_KINDS],
    at_inputs: Matrix,
    at_outputs: Matrix,
}

impl MotifPass {
    /// Fills in the units that the first hidden layer reads from the motifs.
    #[inline(always)]
    pub fn forward<S: Simd>(
        &mut self,
        simd: S,
        rows: &[[Unit; 2]],
        head: &[Unit],
        samples: &Samples,
        pooled: &mut Matrix,
    ) {
        self.vectors.clear();
        for &seen in &samples.seen {
            let [black, white] = vector(simd, rows, seen);
            self.vectors.push([black.unit(), white.unit()]);
        }
        for (kind, motifs) in samples.motifs.iter().enumerate() {
            let (inputs, outputs) = (&mut self.inputs[kind], &mut self.outputs[kind]);
            inputs.reset(motifs.len(), motif_layer(kind).inputs);
            for (sum, seen) in motifs.iter().flat_map(|motif| &motif.seen).enumerate() {
                for [black, white] in &self.vectors[seen.clone()] {
                    inputs.add_halves(sum, [black.load(simd), white.load(simd)]);
                }
            }
            outputs.set_product(simd, inputs, motif_layer(kind), head);
            outputs.activate(simd);
            for (row, motif) in motifs.iter().enumerate() {
                outputs[row][0].load(simd).add_to(&mut pooled[motif.position][POOLED_MOTIFS + kind]);
            }
        }
    }

    /// From the gradient at those units, adds to that of the rows and of the head.
    #[inline(always)]
    pub fn backward<S: Simd>(
        &mut self,
        simd: S,
        rows: &mut [[Unit; 2]],
        head: &mut HeadGradient<'_>,
        samples: &Samples,
        at_pooled: &Matrix,
    ) {
        for (kind, motifs) in samples.motifs.iter().enumerate().filter(|(_, motifs)| !motifs.is_empty()) {
            self.at_outputs.reset_like(&self.outputs[kind]);
            self.at_inputs.reset_like(&self.inputs[kind]);
            for (row, motif) in motifs.iter().enumerate() {
                self.at_outputs[row][0] = at_pooled[motif.position][POOLED_MOTIFS + kind];
            }
            self.at_outputs.back_through_activation(simd, &self.outputs[kind]);
            head.back_through(simd, motif_layer(kind), &self.at_outputs, &self.inputs[kind], &mut self.at_inputs);
            for (sum, seen) in motifs.iter().flat_map(|motif| &motif.seen).enumerate() {
                let at_sum = self.at_inputs.halves(simd, sum);
                for index in seen.clone() {
                    back_through_vector(simd, at_sum, &self.vectors[index], samples.seen[index], rows);
                }
            }
        }
    }
}
