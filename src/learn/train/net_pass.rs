//! The net in floating point, forwards and backwards. [`crate::eval::net`] describes it.

use fearless_simd::Simd;

use super::lanes::{Lanes, Unit};
use super::matrix::{HeadGradient, Matrix};
use super::model::{Logits, Model};
use super::motif_pass::MotifPass;
use super::net_layout::{HEAD_UNITS, ROW_UNITS};
use super::points::{back_through_vector, vector};
use super::samples::Samples;
use crate::eval::net::shape::{
    FEATURE_UNITS, GRIDS, HEAD_INPUTS, HIDDEN, POOLED_EXTRAS, POOLED_PEAKS, POOLED_SUMS, POOLED_UNITS, POOLED_VECTORS,
    QUERY, SECOND_HIDDEN, block_layer,
};
use crate::eval::net::{LINEAR_EXTRA, MAX_LINEAR_LOGITS, POOL_DIVISOR, ROW_ONE, SIGNAL_ONE};

const BLOCK_SCALE: f32 = ROW_ONE as f32 / SIGNAL_ONE as f32;
const POOL_SCALE: f32 = 1.0 / POOL_DIVISOR as f32;
const LINEAR_EXTRA_BOUND: f32 = MAX_LINEAR_LOGITS as f32 / 2.0;

/// What the net computes above the points, or the gradient with respect to it.
#[derive(Default)]
struct Signals {
    /// These two have a row for each block, and the others a row for each position.
    blocks: [Matrix; GRIDS.len()],
    outputs: [Matrix; GRIDS.len()],
    pooled: Matrix,
    hidden: Matrix,
    second_hidden: Matrix,
    query: Matrix,
}

#[derive(Default)]
pub struct NetPass {
    vectors: Vec<[Unit; 2]>,
    motifs: MotifPass,
    signals: Signals,
    gradients: Signals,
}

impl NetPass {
    /// Adds the net's corrections to the linear logits.
    #[inline(always)]
    pub fn forward<S: Simd>(&mut self, simd: S, model: &Model, samples: &Samples, logits: &mut Logits) {
        let head = &model.net[ROW_UNITS + samples.mover * HEAD_UNITS..][..HEAD_UNITS];
        self.sum_blocks(simd, model.net.as_chunks().0, samples);
        self.pool(simd, head, samples, logits);
        let Signals { pooled, hidden, second_hidden, query, .. } = &mut self.signals;
        self.motifs.forward(simd, model.net.as_chunks().0, head, samples, pooled);
        hidden.set_product(simd, pooled, HIDDEN, head);
        hidden.activate(simd);
        (0..samples.positions.len()).for_each(|row| hidden[row][0].0[0] = 1.0);
        second_hidden.set_product(simd, hidden, SECOND_HIDDEN, head);
        second_hidden.activate(simd);
        query.set_product(simd, hidden, QUERY, head);
        for (row, position) in samples.positions.iter().enumerate() {
            for (output, weights) in logits.outputs[row].iter_mut().zip(head[HEAD_INPUTS..].chunks(FEATURE_UNITS)) {
                let mut products = Lanes::zero(simd);
                for (feature, weights) in hidden[row].iter().chain(&second_hidden[row]).zip(weights) {
                    products = products.plus_product(feature.load(simd), weights.load(simd));
                }
                *output += products.sum();
            }
            let query = query.halves(simd, row);
            for (site, [black, white]) in
                samples.sites.iter().zip(&self.vectors).take(position.sites.end).skip(position.sites.start)
            {
                if let Some(choice) = site.choice {
                    logits.moves[usize::from(choice)] += Lanes::dot(query, [black.load(simd), white.load(simd)]);
                }
            }
        }
    }

    #[inline(always)]
    fn sum_blocks<S: Simd>(&mut self, simd: S, rows: &[[Unit; 2]], samples: &Samples) {
        self.signals.blocks.iter_mut().zip(samples.blocks).for_each(|(blocks, count)| blocks.reset(count, 2));
        self.vectors.clear();
        for site in &samples.sites {
            let halves = vector(simd, rows, site.rows);
            self.vectors.push([halves[0].unit(), halves[1].unit()]);
            let scaled = [halves[0].times(BLOCK_SCALE), halves[1].times(BLOCK_SCALE)];
            for (blocks, block) in self.signals.blocks.iter_mut().zip(site.blocks) {
                blocks.add_halves(block.into(), scaled);
            }
        }
    }

    #[inline(always)]
    fn pool<S: Simd>(&mut self, simd: S, head: &[Unit], samples: &Samples, linear: &Logits) {
        let Signals { blocks, outputs, pooled, .. } = &mut self.signals;
        for grid in 0..GRIDS.len() {
            outputs[grid].set_product(simd, &blocks[grid], block_layer(grid), head);
            outputs[grid].activate(simd);
        }
        pooled.reset(samples.positions.len(), POOLED_UNITS);
        for (row, position) in samples.positions.iter().enumerate() {
            let pooled = &mut pooled[row];
            for block in position.blocks[0].clone() {
                for half in 0..2 {
                    blocks[0][block][half].load(simd).times(POOL_SCALE).add_to(&mut pooled[POOLED_VECTORS + half]);
                }
            }
            pooled[POOLED_EXTRAS].0 = position.extras.map(|extra| f32::from(extra) / SIGNAL_ONE as f32);
            pooled[POOLED_EXTRAS].0[LINEAR_EXTRA] =
                (linear.outputs[row][0] / 2.0).clamp(-LINEAR_EXTRA_BOUND, LINEAR_EXTRA_BOUND);
            for grid in 0..GRIDS.len() {
                let [mut sum, mut peak] = [Lanes::zero(simd); 2];
                for block in position.blocks[grid].clone() {
                    let output = outputs[grid][block][0].load(simd);
                    (sum, peak) = (sum.plus(output), peak.max(output));
                }
                (pooled[POOLED_SUMS + grid], pooled[POOLED_PEAKS + grid]) = (sum.times(POOL_SCALE).unit(), peak.unit());
            }
        }
    }

    /// From the gradient at the logits, adds to that of the net, and leaves the gradient at the linear logits.
    #[inline(always)]
    pub fn backward<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        samples: &Samples,
        logits: &mut Logits,
        net: &mut [Unit],
    ) {
        let (rows, heads) = net.split_at_mut(ROW_UNITS);
        let mut head = HeadGradient {
            transposed: &model.transposed[samples.mover * HEAD_INPUTS..],
            gradient: &mut heads[samples.mover * HEAD_UNITS..][..HEAD_UNITS],
        };
        let output_weights = &model.net[ROW_UNITS + samples.mover * HEAD_UNITS..][HEAD_INPUTS..HEAD_UNITS];
        self.back_through_outputs(simd, output_weights, samples, logits, &mut head.gradient[HEAD_INPUTS..]);

        let (signals, gradients) = (&self.signals, &mut self.gradients);
        head.back_through(simd, QUERY, &gradients.query, &signals.hidden, &mut gradients.hidden);
        gradients.second_hidden.back_through_activation(simd, &signals.second_hidden);
        head.back_through(simd, SECOND_HIDDEN, &gradients.second_hidden, &signals.hidden, &mut gradients.hidden);
        (0..samples.positions.len()).for_each(|row| gradients.hidden[row][0].0[0] = 0.0);
        gradients.hidden.back_through_activation(simd, &signals.hidden);
        gradients.pooled.reset_like(&signals.pooled);
        head.back_through(simd, HIDDEN, &gradients.hidden, &signals.pooled, &mut gradients.pooled);
        for (row, [value, ..]) in logits.outputs.iter_mut().enumerate() {
            if signals.pooled[row][POOLED_EXTRAS].0[LINEAR_EXTRA].abs() < LINEAR_EXTRA_BOUND {
                *value += gradients.pooled[row][POOLED_EXTRAS].0[LINEAR_EXTRA] / 2.0;
            }
        }
        self.motifs.backward(simd, rows.as_chunks_mut().0, &mut head, samples, &gradients.pooled);
        self.back_through_pools(simd, samples, &mut head);
        self.back_through_points(simd, samples, &logits.moves, rows.as_chunks_mut().0);
    }

    #[inline(always)]
    fn back_through_outputs<S: Simd>(
        &mut self,
        simd: S,
        output_weights: &[Unit],
        samples: &Samples,
        logits: &Logits,
        output_gradient: &mut [Unit],
    ) {
        let (signals, Signals { hidden, second_hidden, query, .. }) = (&self.signals, &mut self.gradients);
        hidden.reset_like(&signals.hidden);
        second_hidden.reset_like(&signals.second_hidden);
        query.reset_like(&signals.query);
        for (row, position) in samples.positions.iter().enumerate() {
            let features = signals.hidden[row].iter().chain(&signals.second_hidden[row]);
            let gradients = hidden[row].iter_mut().chain(&mut second_hidden[row]);
            for (unit, (feature, gradient)) in features.zip(gradients).enumerate() {
                for (output, &at_output) in logits.outputs[row].iter().enumerate() {
                    let index = output * FEATURE_UNITS + unit;
                    feature.load(simd).times(at_output).add_to(&mut output_gradient[index]);
                    output_weights[index].load(simd).times(at_output).add_to(gradient);
                }
            }
            let mut sums = [Lanes::zero(simd); 2];
            for site in position.sites.clone() {
                if let Some(choice) = samples.sites[site].choice {
                    let ([black, white], gradient) = (&self.vectors[site], logits.moves[usize::from(choice)]);
                    sums = [
                        sums[0].plus_scaled(black.load(simd), gradient),
                        sums[1].plus_scaled(white.load(simd), gradient),
                    ];
                }
            }
            query.add_halves(row, sums);
        }
    }

    #[inline(always)]
    fn back_through_pools<S: Simd>(&mut self, simd: S, samples: &Samples, head: &mut HeadGradient<'_>) {
        let (signals, Signals { blocks, outputs, pooled, .. }) = (&self.signals, &mut self.gradients);
        for grid in 0..GRIDS.len() {
            outputs[grid].reset_like(&signals.outputs[grid]);
            blocks[grid].reset_like(&signals.blocks[grid]);
            for (row, position) in samples.positions.iter().enumerate() {
                let from_sum = pooled[row][POOLED_SUMS + grid].load(simd).times(POOL_SCALE);
                let from_peak = pooled[row][POOLED_PEAKS + grid].load(simd);
                let peak = signals.pooled[row][POOLED_PEAKS + grid].load(simd);
                for block in position.blocks[grid].clone() {
                    let output = signals.outputs[grid][block][0].load(simd);
                    let gradient = from_sum.plus(from_peak.where_reached(output, peak));
                    outputs[grid][block][0] = gradient.back_through_leak(output).unit();
                }
            }
            head.back_through(simd, block_layer(grid), &outputs[grid], &signals.blocks[grid], &mut blocks[grid]);
        }
        for (row, position) in samples.positions.iter().enumerate() {
            let (black, white) = (pooled[row][POOLED_VECTORS].load(simd), pooled[row][POOLED_VECTORS + 1].load(simd));
            for block in position.blocks[0].clone() {
                blocks[0].add_halves(block, [black.times(POOL_SCALE), white.times(POOL_SCALE)]);
            }
        }
    }

    #[inline(always)]
    fn back_through_points<S: Simd>(&self, simd: S, samples: &Samples, moves: &[f32], rows: &mut [[Unit; 2]]) {
        for (row, position) in samples.positions.iter().enumerate() {
            let query = self.signals.query.halves(simd, row);
            for (site, vector) in
                samples.sites[position.sites.clone()].iter().zip(&self.vectors[position.sites.clone()])
            {
                let from_policy = site.choice.map_or(0.0, |choice| moves[usize::from(choice)]);
                let (mut black, mut white) = (query[0].times(from_policy), query[1].times(from_policy));
                for (blocks, block) in self.gradients.blocks.iter().zip(site.blocks) {
                    let [at_black, at_white] = blocks.halves(simd, block.into());
                    (black, white) =
                        (black.plus_scaled(at_black, BLOCK_SCALE), white.plus_scaled(at_white, BLOCK_SCALE));
                }
                back_through_vector(simd, [black, white], vector, site.rows, rows);
            }
        }
    }
}
