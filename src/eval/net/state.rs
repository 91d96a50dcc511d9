//! The net's view of a board, brought up to date only where stones differ from the last position that it saw.

use fearless_simd::{Level, dispatch};

use super::kernels::{self, Vector, Wide};
use super::{BLOCKS, EXTRAS, Net, ROW_ONE, Row, SIGNAL_ONE, WEIGHT_ONE, WIDTH, block_of, extras};
use crate::board::{Board, Key, Mechanics, Snapshot};
use crate::eval::{POLICY_PER_LOGIT, RatedMove};
use crate::types::{Cell, Colour, Direction, PerColour, Point, Score};

pub(in crate::eval) struct NetState<'w> {
    net: &'w Net,
    level: Level,
    seen: Snapshot,
    /// Each point's windows. Those of a taken point hold no stone, so that its vector is zero.
    rows: [[Row; 4]; Point::COUNT],
    /// The points whose windows have changed since their vectors were computed.
    stale_points: Vec<Point>,
    vectors: Box<[Vector; Point::COUNT]>,
    blocks: [Wide; BLOCKS],
    /// The shared layer's output for each side to move, and a bit for each block where that is out of date.
    outputs: PerColour<[[i16; WIDTH]; BLOCKS]>,
    stale_blocks: PerColour<u32>,
    /// A bit for each block that has ever been other than zero.
    used_blocks: u32,
    hidden: [i16; WIDTH],
    /// The position that `hidden` is for.
    key: Option<Key>,
}

impl<'w> NetState<'w> {
    pub fn new(net: &'w Net, level: Level) -> Self {
        Self {
            net,
            level,
            seen: Snapshot::default(),
            rows: [[Row::default(); 4]; Point::COUNT],
            stale_points: Vec::new(),
            vectors: bytemuck::zeroed_box(),
            blocks: bytemuck::Zeroable::zeroed(),
            outputs: PerColour([[[0; WIDTH]; BLOCKS]; 2]),
            stale_blocks: PerColour::default(),
            used_blocks: 0,
            hidden: [0; WIDTH],
            key: None,
        }
    }

    /// What to add to the linear value, in the units of a score.
    pub fn value<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32) -> i32 {
        self.catch_up(board, linear_value);
        let value = kernels::value(&self.net.heads[board.to_move() as usize], &self.hidden);
        (i64::from(value) * Score::PER_LOGIT as i64 / i64::from(SIGNAL_ONE * WEIGHT_ONE)) as i32
    }

    /// Adds the net's policy to each move's rating.
    pub fn add_policy<M: Mechanics>(&mut self, board: &Board<M>, linear_value: i32, moves: &mut [RatedMove]) {
        self.catch_up(board, linear_value);
        self.rate(board.to_move(), moves);
    }

    fn rate(&self, mover: Colour, moves: &mut [RatedMove]) {
        dispatch!(self.level, simd => {
            let query = kernels::query(simd, &self.net.heads[mover as usize], &self.hidden);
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
            self.stale_points.push(centre);
            Direction::for_each(
                #[inline(always)]
                |direction| {
                    board.for_each_empty_neighbour(centre, direction, Row::REACH, |point, window| {
                        self.rows[point.index()][direction as usize] = row_of(window);
                        self.stale_points.push(point);
                    });
                },
            );
        });
        self.recompute(board.to_move(), &extras(board, linear_value));
    }

    fn recompute(&mut self, mover: Colour, extras: &[i16; EXTRAS]) {
        let (net, head) = (self.net, &self.net.heads[mover as usize]);
        dispatch!(self.level, simd => {
            let mut touched = 0;
            for &point in &self.stale_points {
                let (rows, block) = (self.rows[point.index()], block_of(point));
                let weights = [0, 1, 2, 3].map(|line| &net.rows[rows[line].index()]);
                let vector = &mut self.vectors[point.index()];
                let ceiling = i8::MAX * i8::from(Row::any_stone(rows));
                kernels::set_vector(simd, weights, ceiling, vector, &mut self.blocks[block]);
                touched |= 1 << block;
            }
            self.stale_points.clear();
            self.used_blocks |= touched;
            self.stale_blocks[!mover] |= touched;
            let outputs = &mut self.outputs[mover];
            for block in bits(std::mem::take(&mut self.stale_blocks[mover]) | touched) {
                outputs[block] = kernels::block_output(simd, head, &self.blocks[block]);
            }
            let blocks = bits(self.used_blocks).map(|block| (&self.blocks[block], &outputs[block]));
            self.hidden = kernels::hidden(simd, head, blocks, extras);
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
