//! The net's view of a board. When asked, it takes back the edits that the board no longer has, and makes the new ones.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};

use super::blocks::Blocks;
use super::kernels::{self, Features, Unit};
use super::motifs::Motif;
use super::shape::{FEATURE_UNITS, OUTPUTS, POOLED_EXTRAS, POOLED_MOTIFS, POOLED_UNITS, WIDTH};
use super::vectors::Vectors;
use super::{Net, ROW_ONE, SIGNAL_ONE, WEIGHT_ONE, extras};
use crate::board::{Board, Edit, Key, Mechanics};
use crate::eval::{Estimate, POLICY_PER_LOGIT, RatedMove, Swing};
use crate::types::{Colour, Score};

pub(in crate::eval) struct NetState<'w> {
    net: &'w Net,
    level: Level,
    vectors: Vectors,
    blocks: Blocks,
    /// Each edit that has been made, and the height of the vectors before it.
    edits: Vec<(Edit, usize)>,
    /// The last one after each number of edits.
    verdicts: Vec<Verdict>,
}

/// What the head made of a position.
#[derive(Clone, Copy)]
struct Verdict {
    key: Option<Key>,
    features: Features,
    outputs: [i32; OUTPUTS],
}

impl Verdict {
    const NONE: Self = Self { key: None, features: [Unit([0; WIDTH]); FEATURE_UNITS], outputs: [0; OUTPUTS] };
}

impl<'w> NetState<'w> {
    /// For a board on which no move has been made yet.
    pub fn new<M: Mechanics>(net: &'w Net, board: &Board<M>, level: Level) -> Self {
        let (mut vectors, mut blocks) = (Vectors::new(board.lines()), Blocks::new());
        let first = vectors.height();
        let sums = blocks.renew(vectors.read(board.empty_points()));
        dispatch!(level, simd => vectors.compute(simd, net, first, sums));
        Self { net, level, vectors, blocks, edits: Vec::new(), verdicts: Vec::new() }
    }

    /// The linear value, corrected.
    pub fn estimate<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32) -> Estimate {
        const ONE: i32 = SIGNAL_ONE * WEIGHT_ONE;
        self.catch_up(board, linear_value);
        let [value, upside, downside] = self.verdicts[self.edits.len()].outputs;
        let correction = (i64::from(value) * Score::PER_LOGIT as i64 / i64::from(ONE)) as i32;
        Estimate {
            score: Score::estimate(linear_value + correction),
            upside: Swing::of_doublings(upside, ONE),
            downside: Swing::of_doublings(downside, ONE),
        }
    }

    /// Adds the net's policy to each move's rating.
    pub fn add_policy<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32, moves: &mut [RatedMove]) {
        self.catch_up(board, linear_value);
        self.rate(board.to_move(), moves);
    }

    fn rate(&self, mover: Colour, moves: &mut [RatedMove]) {
        dispatch!(self.level, simd => {
            let query = kernels::query(simd, &self.net.heads[mover as usize], &self.verdicts[self.edits.len()].features);
            for rated in moves {
                let policy = kernels::policy(simd, &query, self.vectors.get(rated.point()));
                rated.add(policy >> (SIGNAL_ONE * ROW_ONE / POLICY_PER_LOGIT).ilog2());
            }
        });
    }

    fn catch_up<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32) {
        self.follow(board.edits());
        if self.verdicts.len() <= self.edits.len() {
            self.verdicts.resize(self.edits.len() + 1, Verdict::NONE);
        }
        if self.verdicts[self.edits.len()].key.replace(board.key()) != Some(board.key()) {
            self.judge(board, linear_value);
        }
    }

    fn follow(&mut self, edits: &[Edit]) {
        let shared = self.edits.iter().zip(edits).take_while(|((own, _), edit)| own == *edit).count();
        for (edit, height) in self.edits.drain(shared..).rev() {
            self.vectors.rewind(edit, height);
            self.blocks.rewind();
        }
        dispatch!(self.level, simd => {
            for &edit in &edits[shared..] {
                let first = self.vectors.height();
                self.edits.push((edit, first));
                let sums = self.blocks.renew(self.vectors.edit(edit));
                self.vectors.compute(simd, self.net, first, sums);
            }
        });
    }

    fn judge<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32) {
        let (mover, kinds) = (board.to_move(), Motif::kinds(M::HAS_CAPTURES));
        let head = &self.net.heads[mover as usize];
        let Verdict { features, outputs, .. } = &mut self.verdicts[self.edits.len()];
        let mut pooled = [Unit::zeroed(); POOLED_UNITS];
        pooled[POOLED_EXTRAS] = Unit(extras(board, linear_value));
        dispatch!(self.level, simd => {
            self.blocks.pool(simd, head, mover, &mut pooled);
            Motif::for_each(
                board,
                #[inline(always)]
                |motif| {
                    let sums = self.vectors.sums(simd, self.net, motif);
                    kernels::add_motif(simd, head, motif.kind, &sums, &mut pooled[POOLED_MOTIFS + motif.kind]);
                },
            );
            kernels::set_features(simd, head, &pooled[..POOLED_MOTIFS + kinds], features);
            for (output, weights) in outputs.iter_mut().zip(&head.outputs) {
                *output = kernels::output(simd, weights, features);
            }
        });
    }
}
