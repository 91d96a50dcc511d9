//! The net's view of a board. When asked, it takes back the edits that the board no longer has, and makes the new ones.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};

use super::blocks::{Blocks, Version};
use super::kernels::{self, Features, Unit};
use super::shape::{OUTPUTS, POOLED_EXTRAS, POOLED_UNITS, WIDTH};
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
    verdict: Verdict,
    edits: Vec<Edit>,
    /// How things stood before each edit.
    earlier: Vec<Checkpoint>,
}

/// What the head made of a position.
#[derive(Clone, Copy)]
struct Verdict {
    key: Option<Key>,
    features: Features,
    outputs: [i32; OUTPUTS],
}

struct Checkpoint {
    vectors: usize,
    blocks: Version,
    verdict: Verdict,
}

impl<'w> NetState<'w> {
    /// For a board on which no move has been made yet.
    pub fn new<M: Mechanics>(net: &'w Net, board: &Board<M>, level: Level) -> Self {
        let (mut vectors, mut blocks) = (Vectors::new(board.lines()), Blocks::new());
        let first = vectors.height();
        blocks.renew(vectors.read(board.empty_points()));
        dispatch!(level, simd => vectors.compute(simd, net, first, &mut blocks));
        let verdict = Verdict { key: None, features: Zeroable::zeroed(), outputs: [0; OUTPUTS] };
        Self { net, level, vectors, blocks, verdict, edits: Vec::new(), earlier: Vec::new() }
    }

    /// The linear value, corrected.
    pub fn estimate<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32) -> Estimate {
        const ONE: i32 = SIGNAL_ONE * WEIGHT_ONE;
        self.catch_up(board, linear_value);
        let [value, upside, downside] = self.verdict.outputs;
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
            let query = kernels::query(simd, &self.net.heads[mover as usize], &self.verdict.features);
            for rated in moves {
                let policy = kernels::policy(simd, &query, self.vectors.get(rated.point()));
                rated.add(policy >> (SIGNAL_ONE * ROW_ONE / POLICY_PER_LOGIT).ilog2());
            }
        });
    }

    fn catch_up<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32) {
        self.follow(board.edits());
        if self.verdict.key.replace(board.key()) != Some(board.key()) {
            self.judge(board.to_move(), extras(board, linear_value));
        }
    }

    fn follow(&mut self, edits: &[Edit]) {
        let shared = self.edits.iter().zip(edits).take_while(|(own, edit)| own == edit).count();
        for (&edit, earlier) in self.edits[shared..].iter().zip(&self.earlier[shared..]).rev() {
            self.vectors.rewind(edit, earlier.vectors);
            self.blocks.rewind(&earlier.blocks);
            self.verdict = earlier.verdict;
        }
        self.edits.truncate(shared);
        self.earlier.truncate(shared);
        dispatch!(self.level, simd => {
            for &edit in &edits[shared..] {
                let first = self.vectors.height();
                self.edits.push(edit);
                self.earlier.push(Checkpoint { vectors: first, blocks: *self.blocks.version(), verdict: self.verdict });
                self.blocks.renew(self.vectors.edit(edit));
                self.vectors.compute(simd, self.net, first, &mut self.blocks);
            }
        });
    }

    fn judge(&mut self, mover: Colour, extras: [i16; WIDTH]) {
        let (head, Verdict { features, outputs, .. }) = (&self.net.heads[mover as usize], &mut self.verdict);
        let mut pooled = [Unit::zeroed(); POOLED_UNITS];
        pooled[POOLED_EXTRAS] = Unit(extras);
        dispatch!(self.level, simd => {
            self.blocks.pool(simd, head, mover, &mut pooled);
            kernels::set_features(simd, head, &pooled, features);
            for (output, weights) in outputs.iter_mut().zip(&head.outputs) {
                *output = kernels::output(simd, weights, features);
            }
        });
    }
}
