//! A small quantised net that corrects the linear value and policy.
//!
//! Each empty point in sight of a stone has a vector: the clipped sum of four rows, one for the window on each of its
//! lines. The vectors are summed in blocks of 5x5 points, and each block goes through one shared layer. A hidden layer
//! sees the sum of those, the sum of all vectors and a few counts. It gives the value, and a query: a move's policy is
//! that query's dot product with the move's vector. No weight depends on the size of the board.

mod inputs;
mod kernels;
mod state;

use bytemuck::{Pod, Zeroable};

pub(crate) use inputs::{BLOCKS, Row, block_of, extras};
pub(super) use state::NetState;

/// The outputs of every layer, and each colour's half of a point's vector.
pub(crate) const WIDTH: usize = 32;
pub(crate) const CHANNELS: usize = 2 * WIDTH;
pub(crate) const EXTRAS: usize = 16;
/// The blocks' outputs, the sum of all vectors, and the extras.
pub(crate) const HEAD_INPUTS: usize = WIDTH + CHANNELS + EXTRAS;

/// One, in a row and in a point's vector.
pub(crate) const ROW_ONE: i32 = 64;
/// No row goes beyond this, so that two add up within a byte.
#[cfg(feature = "cli")]
pub(crate) const MAX_ROW: i8 = i8::MAX / 2;
/// One, in the input of a layer. A block's sum is read in these units, which scales it by a quarter.
pub(crate) const SIGNAL_ONE: i32 = 256;
/// One, in the weights of a layer.
pub(crate) const WEIGHT_ONE: i32 = 1024;
/// A layer's negative outputs are divided by this. Set to zero instead, half of the units die in training.
pub(crate) const LEAK_DIVISOR: i32 = 8;
/// The sums over all blocks are divided by this, to keep them near one.
pub(crate) const POOL_DIVISOR: i32 = 4;

/// The weights, laid out as in a file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Net {
    /// Black's half, then White's.
    pub rows: [[i8; CHANNELS]; Row::COUNT],
    /// By side to move.
    pub heads: [Head; 2],
}

/// The weights of two inputs to every output, interleaved as a multiply-and-add instruction wants them.
pub(crate) type InputPair = [[i16; 2]; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    pub block: [InputPair; CHANNELS / 2],
    /// The first hidden unit is always one, whatever these say, and so gives the outputs their bias.
    pub hidden: [InputPair; HEAD_INPUTS / 2],
    /// For each half of a point's vector.
    pub query: [[InputPair; WIDTH / 2]; 2],
    pub value: [i16; WIDTH],
}
