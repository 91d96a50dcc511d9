//! The net of version 1 weights, which is today's net with one table, one grid, one unit of hidden outputs and no motifs.

use bytemuck::{Pod, Zeroable};

use super::shape::{CHANNELS, HIDDEN, POOLED_EXTRAS, POOLED_SUMS, POOLED_VECTORS, QUERY, WIDTH, block_layer};
use super::{InputPair, Net, Row};

const EXTRAS: usize = 16;

pub(in crate::eval) type Rows = [[i8; CHANNELS]; Row::COUNT];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::eval) struct Head {
    block: [InputPair; CHANNELS / 2],
    hidden_from_blocks: [InputPair; WIDTH / 2],
    hidden_from_vectors: [InputPair; CHANNELS / 2],
    hidden_from_extras: [InputPair; EXTRAS / 2],
    query: [[InputPair; WIDTH / 2]; 2],
    value: [i16; WIDTH],
}

/// The net that gives the same evaluations: all that version 1 lacks is zero.
pub(in crate::eval) fn upgraded(rows: &Rows, heads: &[Head; 2]) -> Box<Net> {
    let mut net: Box<Net> = bytemuck::zeroed_box();
    net.rows.iter_mut().for_each(|table| table.copy_from_slice(rows));
    for (head, old) in net.heads.iter_mut().zip(heads) {
        let hidden = |unit: usize| HIDDEN.span().start + unit * WIDTH;
        head.put(block_layer(0).span().start, &old.block);
        head.put(hidden(POOLED_SUMS), &old.hidden_from_blocks);
        head.put(hidden(POOLED_VECTORS), &old.hidden_from_vectors);
        head.put(hidden(POOLED_EXTRAS), &old.hidden_from_extras);
        head.put(QUERY.span_of(0).start, &old.query[0]);
        head.put(QUERY.span_of(1).start, &old.query[1]);
        head.outputs[0][0] = old.value;
    }
    net
}
