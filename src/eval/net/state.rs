//! The net's view of a board, brought up to date only where stones differ from the last position that it saw.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};

use super::kernels::{self, Features, Unit, Vector};
use super::shape::{
    BLOCKS, GRIDS, OUTPUTS, POOLED_EXTRAS, POOLED_PEAKS, POOLED_SUMS, POOLED_UNITS, POOLED_VECTORS, WIDTH, table_of,
};
use super::{Net, ROW_ONE, Row, SIGNAL_ONE, WEIGHT_ONE, blocks_of, extras};
use crate::board::{Board, Key, Mechanics, Snapshot};
use crate::eval::{Estimate, POLICY_PER_LOGIT, RatedMove, Swing};
use crate::types::{Cell, Colour, Direction, Point, Score};

pub(in crate::eval) struct NetState<'w> {
    net: &'w Net,
    level: Level,
    seen: Snapshot,
    /// Each point's windows. Those of a taken point hold no stone, so that its vector is zero.
    rows: [[Row; 4]; Point::COUNT],
    stale: StalePoints,
    vectors: Box<[Vector; Point::COUNT]>,
    grids: Box<[Blocks; GRIDS.len()]>,
    features: Features,
    outputs: [i32; OUTPUTS],
    /// The position that `features` and `outputs` are for.
    key: Option<Key>,
}

/// The blocks of one grid.
#[derive(Zeroable)]
struct Blocks {
    sums: [[Unit; 2]; BLOCKS],
    /// The layer's outputs for each side to move, and a bit for each block where they are out of date.
    outputs: [[Unit; BLOCKS]; 2],
    stale: [u32; 2],
    /// A bit for each block that has ever been other than zero.
    used: u32,
}

/// The points whose windows have changed since their vectors were computed, each listed once.
struct StalePoints {
    list: [Point; Point::COUNT],
    count: usize,
    is_listed: [bool; Point::COUNT],
}

impl StalePoints {
    /// It has no branch, since a repeat cannot be predicted.
    #[inline(always)]
    fn insert(&mut self, point: Point) {
        self.list[self.count % Point::COUNT] = point;
        self.count += usize::from(!std::mem::replace(&mut self.is_listed[point.index()], true));
    }
}

impl<'w> NetState<'w> {
    pub fn new<M: Mechanics>(net: &'w Net, board: &Board<M>, level: Level) -> Self {
        let mut state = Self {
            net,
            level,
            seen: board.snapshot(),
            rows: [[Row::default(); 4]; Point::COUNT],
            stale: StalePoints { list: [Point::at(0, 0); Point::COUNT], count: 0, is_listed: [false; Point::COUNT] },
            vectors: bytemuck::zeroed_box(),
            grids: bytemuck::zeroed_box(),
            features: Zeroable::zeroed(),
            outputs: [0; OUTPUTS],
            key: None,
        };
        let row_of = Row::finder();
        for point in board.empty_points().iter() {
            let rows = Direction::ALL.map(|direction| row_of(board.window(point, direction)));
            state.rows[point.index()] = rows;
            if Row::any_stone(rows) {
                state.stale.insert(point);
            }
        }
        state
    }

    /// The linear value, corrected.
    pub fn estimate<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32) -> Estimate {
        const ONE: i32 = SIGNAL_ONE * WEIGHT_ONE;
        self.catch_up(board, linear_value);
        let [value, upside, downside] = self.outputs;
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
            let query = kernels::query(simd, &self.net.heads[mover as usize], &self.features);
            for rated in moves {
                let policy = kernels::policy(simd, &query, &self.vectors[rated.point().index()]);
                rated.add(policy >> (SIGNAL_ONE * ROW_ONE / POLICY_PER_LOGIT).ilog2());
            }
        });
    }

    fn catch_up<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32) {
        if self.key.replace(board.key()) == Some(board.key()) {
            return;
        }
        let row_of = Row::finder();
        board.for_each_difference(&mut self.seen, |centre| {
            let is_empty = board.cell(centre) == Cell::Empty;
            let own_row = |direction| if is_empty { row_of(board.window(centre, direction)) } else { Row::default() };
            self.rows[centre.index()] = Direction::ALL.map(own_row);
            self.stale.insert(centre);
            Direction::for_each(
                #[inline(always)]
                |direction| {
                    board.for_each_empty_neighbour(centre, direction, Row::REACH, |point, window| {
                        self.rows[point.index()][direction as usize] = row_of(window);
                        self.stale.insert(point);
                    });
                },
            );
        });
        self.update_vectors();
        self.update_head(board.to_move(), extras(board, linear_value));
    }

    fn update_vectors(&mut self) {
        let (tables, grids, vectors) = (&self.net.rows, &mut *self.grids, &mut *self.vectors);
        let mut touched = [0; GRIDS.len()];
        dispatch!(self.level, simd => {
            for &point in &self.stale.list[..std::mem::take(&mut self.stale.count)] {
                self.stale.is_listed[point.index()] = false;
                let rows = self.rows[point.index()];
                let weights = Direction::ALL.map(|line| &tables[table_of(line)][rows[line as usize].index()]);
                let ceiling = i8::MAX * i8::from(Row::any_stone(rows));
                let change = kernels::set_vector(simd, weights, ceiling, &mut vectors[point.index()]);
                for (grid, block) in blocks_of(point).into_iter().enumerate() {
                    kernels::add_change(simd, change, &mut grids[grid].sums[block]);
                    touched[grid] |= 1 << block;
                }
            }
        });
        for (blocks, touched) in grids.iter_mut().zip(touched) {
            blocks.used |= touched;
            blocks.stale = blocks.stale.map(|stale| stale | touched);
        }
    }

    fn update_head(&mut self, mover: Colour, extras: [i16; WIDTH]) {
        let head = &self.net.heads[mover as usize];
        let mut pooled = [Unit::zeroed(); POOLED_UNITS];
        pooled[POOLED_EXTRAS] = Unit(extras);
        dispatch!(self.level, simd => {
            for (grid, blocks) in self.grids.iter_mut().enumerate() {
                let outputs = &mut blocks.outputs[mover as usize];
                for block in bits(std::mem::take(&mut blocks.stale[mover as usize])) {
                    outputs[block] = kernels::block_output(simd, head, grid, &blocks.sums[block]);
                }
                [pooled[POOLED_SUMS + grid], pooled[POOLED_PEAKS + grid]] =
                    kernels::pool(simd, bits(blocks.used).map(|block| &outputs[block]));
            }
            let Blocks { sums, used, .. } = &self.grids[0];
            for half in 0..2 {
                [pooled[POOLED_VECTORS + half], _] = kernels::pool(simd, bits(*used).map(|block| &sums[block][half]));
            }
            kernels::set_features(simd, head, &pooled, &mut self.features);
            for (output, weights) in self.outputs.iter_mut().zip(&head.outputs) {
                *output = kernels::output(simd, weights, &self.features);
            }
        });
    }
}

fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
