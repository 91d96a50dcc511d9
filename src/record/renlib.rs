//! RenLib's .lib: one tree of moves on 15x15, as pairs of bytes, each node before its children.

mod read;
mod write;

pub(super) use read::Library;
pub(crate) use read::begins;
pub use write::RenLibWriter;

use crate::types::{Move, Point};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
/// The newest version, and the one for a tree that needs no record for its root.
const NEWEST_VERSION: [u8; 2] = [3, 4];
const PLAIN_VERSION: [u8; 2] = [3, 0];
const SIDE: usize = 15;
const CENTRE: u8 = 0x78;
/// The root in the first record, and a pass in any other.
const NO_POINT: u8 = 0;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the second byte of the further flags.
const HAS_LABEL: u8 = 0x01;
/// The user's mark and the library's start position, with the SGF properties that stand for them.
const MARKS: [(u8, &str); 2] = [(0x10, "HO"), (0x04, "START")];

/// Parts a comment's one-line title from its body.
const END_OF_TITLE: char = '\u{8}';
/// The body that RenLib gives every pass.
const PASS_COMMENT: &str = "Pass";

/// The high half of a point's byte is its row from the top, and the low half its column from one.
fn decode_move(byte: u8) -> Option<Move> {
    let (row, column) = (usize::from(byte >> 4), usize::from(byte & 0x0f));
    match byte {
        NO_POINT => Some(Move::Pass),
        _ => Point::new(column.checked_sub(1)?, (SIDE - 1).checked_sub(row)?).map(Move::Place),
    }
}

fn encode_move(played: Move) -> u8 {
    played.point().map_or(NO_POINT, |point| ((SIDE - 1 - point.y()) << 4 | (point.x() + 1)) as u8)
}
