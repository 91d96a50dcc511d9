//! A small quantised net that corrects the linear value and policy.
//!
//! Each empty point in sight of a stone has a vector: the clipped sum of four rows, one for the window on each of its
//! lines. Several grids cut the board into blocks. A block's vectors are summed, and the sum goes through its grid's
//! layer. So do the sums of each motif, through the layer of its kind. Two hidden layers see those outputs pooled, the
//! sum of all vectors and a few counts. They give the value, its two swings, and a query: a move's policy is that query's
//! dot product with the move's vector. No weight depends on the board's size.

mod blocks;
mod inputs;
mod kernels;
mod motifs;
mod packing;
pub(crate) mod shape;
mod state;
mod vectors;
pub(super) mod version_1;
pub(super) mod version_2;

use bytemuck::{Pod, Zeroable};

#[cfg(feature = "cli")]
pub(crate) use inputs::{LINEAR_EXTRA, MAX_LINEAR_LOGITS};
pub(crate) use inputs::{Row, blocks_of, extras};
#[cfg(feature = "cli")]
pub(crate) use motifs::Motif;
use shape::{CHANNELS, FEATURE_UNITS, HEAD_INPUTS, OUTPUTS, TABLES, WIDTH};
pub(super) use state::NetState;

/// One, in a row and in a point's vector.
pub(crate) const ROW_ONE: i32 = 64;
/// No row goes beyond this, so that two add up within a byte.
#[cfg(feature = "cli")]
pub(crate) const MAX_ROW: i8 = i8::MAX / 2;
/// One, in the input of a layer. A block's sum is read in these units, which scales it by a quarter.
pub(crate) const SIGNAL_ONE: i32 = 256;
/// One, in the weights of a layer.
pub(crate) const WEIGHT_ONE: i32 = 1024;
/// A layer's negative outputs are divided by this. Set to zero instead, half of the outputs die in training.
pub(crate) const LEAK_DIVISOR: i32 = 8;
/// The sums over all blocks are divided by this, to keep them near one.
pub(crate) const POOL_DIVISOR: i32 = 4;

/// The weights, laid out as in a file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Net {
    /// By table and row: Black's half, then White's.
    pub rows: [[[i8; CHANNELS]; Row::COUNT]; TABLES],
    /// By side to move.
    pub heads: [Head; 2],
}

/// The weights of two inputs to a unit of outputs, interleaved as a multiply-and-add instruction wants them.
pub(crate) type InputPair = [[i16; 2]; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    /// Every layer, at the place that its [`shape::Layer`] gives.
    pub layers: [InputPair; HEAD_INPUTS / 2],
    pub outputs: [[[i16; WIDTH]; FEATURE_UNITS]; OUTPUTS],
}

impl Head {
    /// Sets the weights of the layers from this input on.
    fn put(&mut self, input: usize, pairs: &[InputPair]) {
        self.layers[input / 2..][..pairs.len()].copy_from_slice(pairs);
    }
}
