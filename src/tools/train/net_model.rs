//! The net in floating point, forwards and backwards. [`crate::eval::net`] describes it.

use fearless_simd::{Level, Simd, dispatch};

use super::labels::Label;
use super::lanes::{Lanes, back_through_layer, layer};
use super::loss::Loss;
use super::model::Model;
use super::net_layout::{BLOCK_LAYER, HEAD_UNITS, HIDDEN_LAYER, QUERY_LAYERS, ROW_UNITS, Unit, VALUE_UNIT};
use crate::board::{Board, Mechanics};
use crate::eval::net::{BLOCKS, EXTRAS, POOL_DIVISOR, ROW_ONE, Row, SIGNAL_ONE, WIDTH, block_of, extras};
use crate::eval::{Evaluator, POLICY_PER_LOGIT, RatedMoves, Weights};
use crate::types::{Colour, Direction, Score};

const BLOCK_SCALE: f32 = ROW_ONE as f32 / SIGNAL_ONE as f32;
const VECTOR_BOUND: f32 = i8::MAX as f32 / ROW_ONE as f32;
const POOL_SCALE: f32 = 1.0 / POOL_DIVISOR as f32;

/// A point's vector, or anything of that shape: each colour's half.
type Vector = [Unit; 2];
const ZERO: Vector = [[0.0; WIDTH]; 2];

/// The net, on top of a linear evaluation that stays as it is.
pub struct NetModel {
    base: Weights,
}

/// A point in sight of a stone.
struct Site {
    rows: [Row; 4],
    block: u8,
    /// Its place among the moves, if it is one.
    choice: Option<u16>,
}

pub struct Sample {
    mover: Colour,
    sites: Box<[Site]>,
    extras: [f32; EXTRAS],
    linear_value: f32,
    linear_policy: Box<[f32]>,
    target: f32,
    best: usize,
}

impl NetModel {
    pub fn new(weights: &Weights) -> Self {
        Self { base: Weights { rule: weights.rule, linear: weights.linear.clone(), net: None } }
    }
}

impl Model<WIDTH> for NetModel {
    type Sample = Sample;
    type Reader<'a> = Evaluator<'a>;

    fn reader<M: Mechanics>(&self, start: &Board<M>) -> Evaluator<'_> {
        Evaluator::new(&self.base, start)
    }

    fn sample<M: Mechanics>(linear: &mut Evaluator<'_>, board: &Board<M>, label: &Label) -> Sample {
        let row_of = Row::finder();
        let mut choices = 0..;
        let sites = board.empty_points().iter().map(|point| Site {
            rows: Direction::ALL.map(|direction| row_of(board.window(point, direction))),
            block: block_of(point) as u8,
            choice: if label.moves.contains(point) { choices.next() } else { None },
        });
        let mut rated = RatedMoves::new();
        linear.rate(board, label.moves, |_| 0, &mut rated);
        let linear_value = linear.value(board).value();
        Sample {
            mover: board.to_move(),
            sites: sites.filter(|site| Row::any_stone(site.rows)).collect(),
            extras: extras(board, linear_value).map(|extra| f32::from(extra) / SIGNAL_ONE as f32),
            linear_value: linear_value as f32 / Score::PER_LOGIT,
            linear_policy: rated.iter().map(|rated| rated.rating() as f32 / POLICY_PER_LOGIT as f32).collect(),
            target: label.value,
            best: label.best,
        }
    }

    fn learn(weights: &[Unit], samples: &[Sample], gradient: &mut [Unit]) -> Loss {
        let (rows, heads) = weights.split_at(ROW_UNITS);
        let (row_slopes, head_slopes) = gradient.split_at_mut(ROW_UNITS);
        let mut loss = Loss::default();
        let mut pass = Pass::default();
        dispatch!(Level::new(), simd => for sample in samples {
            let head = sample.mover as usize * HEAD_UNITS..;
            pass.forward(simd, rows.as_chunks().0, &heads[head.clone()], sample);
            let value_slope = loss.add_value(pass.value, sample.target);
            loss.add_policy(&mut pass.policy, sample.best);
            let block_slopes = pass.back_through_head(simd, &heads[head.clone()], sample, value_slope, &mut head_slopes[head]);
            pass.back_through_points(simd, sample, &block_slopes, row_slopes.as_chunks_mut().0);
        });
        loss
    }
}

/// Everything that the net computes for one position.
#[derive(Default)]
struct Pass {
    vectors: Vec<Vector>,
    blocks: [Vector; BLOCKS],
    /// The shared layer's output, for each block that holds a site.
    outputs: [Option<Unit>; BLOCKS],
    inputs: Vec<f32>,
    hidden: Unit,
    query: Vector,
    value: f32,
    /// The logits, until the loss turns them into their gradients.
    policy: Vec<f32>,
}

impl Pass {
    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, rows: &[Vector], head: &[Unit], sample: &Sample) {
        self.vectors.clear();
        self.blocks = [ZERO; BLOCKS];
        self.outputs = [None; BLOCKS];
        for site in &sample.sites {
            let mut vector = ZERO;
            for half in 0..2 {
                let mut sum = Lanes::zero(simd);
                for row in site.rows {
                    sum = sum.plus(Lanes::load(simd, &rows[row.index()][half]), 1.0);
                }
                let sum = sum.clipped(VECTOR_BOUND);
                sum.add_to(&mut self.blocks[usize::from(site.block)][half], BLOCK_SCALE);
                vector[half] = sum.unit();
            }
            self.outputs[usize::from(site.block)] = Some([0.0; WIDTH]);
            self.vectors.push(vector);
        }
        let mut pooled = [[0.0; WIDTH]; 3];
        for (block, output) in self.blocks.iter().zip(&mut self.outputs) {
            let Some(output) = output else { continue };
            *output = layer(simd, &head[BLOCK_LAYER..], block.as_flattened()).leaked().unit();
            for (pooled, part) in pooled.iter_mut().zip([&*output, &block[0], &block[1]]) {
                Lanes::load(simd, part).add_to(pooled, POOL_SCALE);
            }
        }
        self.inputs = [pooled.as_flattened(), &sample.extras].concat();
        self.hidden = layer(simd, &head[HIDDEN_LAYER..], &self.inputs).leaked().unit();
        self.hidden[0] = 1.0;
        self.value = sample.linear_value + Lanes::load(simd, &self.hidden).dot(&head[VALUE_UNIT]);
        let query = [
            layer(simd, &head[QUERY_LAYERS..], &self.hidden),
            layer(simd, &head[QUERY_LAYERS + WIDTH..], &self.hidden),
        ];
        self.query = [query[0].unit(), query[1].unit()];
        self.policy.clear();
        self.policy.extend_from_slice(&sample.linear_policy);
        for (site, vector) in sample.sites.iter().zip(&self.vectors) {
            if let Some(choice) = site.choice {
                self.policy[usize::from(choice)] += query[0].dot(&vector[0]) + query[1].dot(&vector[1]);
            }
        }
    }

    /// Adds the head's gradient to `slopes`, and returns the gradient with respect to each block's sum.
    #[inline(always)]
    fn back_through_head<S: Simd>(
        &self,
        simd: S,
        head: &[Unit],
        sample: &Sample,
        value_slope: f32,
        slopes: &mut [Unit],
    ) -> [Vector; BLOCKS] {
        Lanes::load(simd, &self.hidden).add_to(&mut slopes[VALUE_UNIT], value_slope);
        let mut hidden_slope = Lanes::zero(simd).plus(Lanes::load(simd, &head[VALUE_UNIT]), value_slope).unit();
        for half in 0..2 {
            let mut query_slope = Lanes::zero(simd);
            for (site, vector) in sample.sites.iter().zip(&self.vectors) {
                if let Some(choice) = site.choice {
                    query_slope = query_slope.plus(Lanes::load(simd, &vector[half]), self.policy[usize::from(choice)]);
                }
            }
            let start = QUERY_LAYERS + half * WIDTH;
            back_through_layer(query_slope, &head[start..], &self.hidden, &mut slopes[start..], &mut hidden_slope);
        }
        hidden_slope[0] = 0.0;
        let hidden_slope = Lanes::load(simd, &hidden_slope).back_through_leak(&self.hidden);
        // The last unit takes the extras' gradient, which leads nowhere.
        let mut input_slopes = [[0.0; WIDTH]; 4];
        let (layer, layer_slopes) = (&head[HIDDEN_LAYER..], &mut slopes[HIDDEN_LAYER..]);
        back_through_layer(hidden_slope, layer, &self.inputs, layer_slopes, input_slopes.as_flattened_mut());
        for slope in input_slopes.as_flattened_mut() {
            *slope *= POOL_SCALE;
        }
        let mut block_slopes = [[input_slopes[1], input_slopes[2]]; BLOCKS];
        for ((block, output), slope) in self.blocks.iter().zip(&self.outputs).zip(&mut block_slopes) {
            let Some(output) = output else { continue };
            let output_slope = Lanes::load(simd, &input_slopes[0]).back_through_leak(output);
            let (layer, layer_slopes) = (&head[BLOCK_LAYER..], &mut slopes[BLOCK_LAYER..]);
            back_through_layer(output_slope, layer, block.as_flattened(), layer_slopes, slope.as_flattened_mut());
        }
        block_slopes
    }

    #[inline(always)]
    fn back_through_points<S: Simd>(
        &self,
        simd: S,
        sample: &Sample,
        block_slopes: &[Vector],
        row_slopes: &mut [Vector],
    ) {
        for (site, vector) in sample.sites.iter().zip(&self.vectors) {
            let policy_slope = site.choice.map_or(0.0, |choice| self.policy[usize::from(choice)]);
            for half in 0..2 {
                let slope = Lanes::load(simd, &block_slopes[usize::from(site.block)][half]).times(BLOCK_SCALE);
                let slope = slope
                    .plus(Lanes::load(simd, &self.query[half]), policy_slope)
                    .where_within(&vector[half], VECTOR_BOUND);
                for row in site.rows {
                    slope.add_to(&mut row_slopes[row.index()][half], 1.0);
                }
            }
        }
    }
}
