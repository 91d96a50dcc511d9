//! The net's shape. The engine, the trainer and the weights file all read it from here.
//!
//! Sizes are counted in units of [`WIDTH`] numbers.

use std::ops::Range;

use crate::types::{Direction, Size};

/// The numbers in a unit, and in each colour's half of a point's vector.
pub(crate) const WIDTH: usize = 32;
pub(crate) const CHANNELS: usize = 2 * WIDTH;

/// Stones on a diagonal have other neighbours than those on a straight line, so each kind has a table of rows.
pub(crate) const TABLES: usize = 2;

pub(crate) const fn table_of(direction: Direction) -> usize {
    matches!(direction, Direction::Rising | Direction::Falling) as usize
}

/// A way to cut the board into square blocks.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub side: usize,
    /// How far the first block hangs over the edge.
    pub offset: usize,
}

impl Grid {
    pub const fn blocks_a_side(self) -> usize {
        (Size::MAX_SIDE + self.offset).div_ceil(self.side)
    }
}

/// What one grid cuts through, another sees whole.
pub(crate) const GRIDS: [Grid; 2] = [Grid { side: 5, offset: 0 }, Grid { side: 5, offset: 2 }];
/// No grid has more blocks.
pub(crate) const BLOCKS: usize = u32::BITS as usize;

/// The kinds of motif: each side's twos and threes...
pub(super) const ATTACK_KINDS: usize = 4;
/// ...and then the pairs that each side can attack, or capture.
pub(crate) const MOTIF_KINDS: usize = ATTACK_KINDS + 4;

/// The units that the first hidden layer reads: the sum of all vectors...
pub(crate) const POOLED_VECTORS: usize = 0;
/// ...the extras...
pub(crate) const POOLED_EXTRAS: usize = POOLED_VECTORS + 2;
/// ...the sum of each grid's outputs...
pub(crate) const POOLED_SUMS: usize = POOLED_EXTRAS + 1;
/// ...their maximum...
pub(crate) const POOLED_PEAKS: usize = POOLED_SUMS + GRIDS.len();
/// ...and the sum of the outputs of each kind of motif. These come last, since a game without captures skips them.
pub(crate) const POOLED_MOTIFS: usize = POOLED_PEAKS + GRIDS.len();
pub(crate) const POOLED_UNITS: usize = POOLED_MOTIFS + MOTIF_KINDS;

/// A fully connected layer, and its place among a head's inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layer {
    start: usize,
    pub inputs: usize,
    pub outputs: usize,
}

impl Layer {
    const fn then(self, inputs: usize, outputs: usize) -> Self {
        Self { start: self.span().end, inputs, outputs }
    }

    /// Where the weights lie, one input after another, for one unit of outputs after another.
    pub const fn span(self) -> Range<usize> {
        self.start..self.start + self.outputs * self.inputs * WIDTH
    }

    /// Where the weights of one unit of outputs lie.
    pub const fn span_of(self, output: usize) -> Range<usize> {
        let length = self.inputs * WIDTH;
        self.start + output * length..self.start + (output + 1) * length
    }
}

/// The layer that every block of a grid goes through.
pub(crate) const fn block_layer(grid: usize) -> Layer {
    Layer { start: grid * CHANNELS, inputs: 2, outputs: 1 }
}

/// Its first output is always one, whatever its weights say, and so gives the later layers their bias.
pub(crate) const HIDDEN: Layer = block_layer(GRIDS.len() - 1).then(POOLED_UNITS, 2);
pub(crate) const SECOND_HIDDEN: Layer = HIDDEN.then(HIDDEN.outputs, 1);
/// One unit of outputs for each half of a point's vector.
pub(crate) const QUERY: Layer = SECOND_HIDDEN.then(HIDDEN.outputs, 2);

/// The layer that a kind of motif goes through. It reads the sum of its stones' vectors, and that of its points'.
pub(crate) const fn motif_layer(kind: usize) -> Layer {
    Layer { start: QUERY.span().end + kind * 2 * CHANNELS, inputs: 4, outputs: 1 }
}

/// The inputs of all layers, counted again for each unit of outputs.
pub(crate) const HEAD_INPUTS: usize = motif_layer(MOTIF_KINDS - 1).span().end;
/// The value, its upside and its downside...
pub(crate) const OUTPUTS: usize = 3;
/// ...each of which reads both hidden layers.
pub(crate) const FEATURE_UNITS: usize = HIDDEN.outputs + SECOND_HIDDEN.outputs;

/// The shape in words, as a weights file names it.
pub(crate) fn name() -> String {
    let grids: Vec<_> = GRIDS.iter().map(|grid| format!("{}+{}", grid.side, grid.offset)).collect();
    let [first, second] = [HIDDEN, SECOND_HIDDEN].map(|layer| layer.outputs * WIDTH);
    format!(
        "rows {TABLES}x{CHANNELS}, blocks {}, motifs {MOTIF_KINDS}, hidden {first} {second}, outputs {OUTPUTS}",
        grids.join(" ")
    )
}
