//! The net of version 2 weights, which is today's net without motifs.

use bytemuck::{Pod, Zeroable};

use super::shape::{CHANNELS, FEATURE_UNITS, HIDDEN, OUTPUTS, POOLED_MOTIFS, SECOND_HIDDEN, WIDTH};
use super::{InputPair, Net, Row};

pub(in crate::eval) const SHAPE: &str = "rows 2x64, blocks 5+0 5+2, hidden 64 32, outputs 3";

pub(in crate::eval) type Rows = [[[i8; CHANNELS]; Row::COUNT]; 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::eval) struct Head {
    blocks: [InputPair; 2 * CHANNELS / 2],
    hidden: [[InputPair; POOLED_MOTIFS * WIDTH / 2]; 2],
    second_hidden_and_query: [InputPair; 3 * 2 * WIDTH / 2],
    outputs: [[[i16; WIDTH]; FEATURE_UNITS]; OUTPUTS],
}

/// The net that gives the same evaluations: all that version 2 lacks is zero.
pub(in crate::eval) fn upgraded(rows: &Rows, heads: &[Head; 2]) -> Box<Net> {
    let mut net: Box<Net> = bytemuck::zeroed_box();
    net.rows.copy_from_slice(rows);
    for (head, old) in net.heads.iter_mut().zip(heads) {
        head.put(0, &old.blocks);
        head.put(HIDDEN.span_of(0).start, &old.hidden[0]);
        head.put(HIDDEN.span_of(1).start, &old.hidden[1]);
        head.put(SECOND_HIDDEN.span().start, &old.second_hidden_and_query);
        head.outputs = old.outputs;
    }
    net
}
