//! The databases of Yixin and Rapfi: positions with a label, a value and a text each, plain or in an LZ4 frame.

mod pruning;
mod read;
mod write;

pub(crate) use pruning::Filter;
pub(crate) use read::{begins, for_each_position};
pub(crate) use write::Selection;

use super::claim::Claim;
use super::entry::Entry;
use crate::rules::Rule;

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// Each at the place of its number.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// The entry that says that the texts are not in a Windows code page.
const METADATA_KEY: [u8; 3] = [0; 3];
const METADATA: &[u8] = b"\0\0\0\0\0charset=\"UTF-8\"";
/// Stands for a stone in the list of the side that has passed.
const PASS: [u8; 2] = [u8::MAX; 2];
/// The label, the value, and the depth with the bound.
const FIXED_BYTES: usize = 5;
const NO_RESULT: u8 = u8::MAX;
const LABELS_BEGIN: &str = "@BTXT@";
const LABELS_END: char = '\u{8}';
/// A label's column and row are each one digit in this base.
const RADIX: u32 = 36;

impl Entry {
    /// The one record that a Yixin database has room for.
    ///
    /// Claims are not backed up in it, so that a file's records come out as they went in, until Filotto knows better.
    pub fn as_claim(&self) -> Claim {
        let held = self.claim.unwrap_or_default();
        let depth = self.work().depth;
        match (self.standing.proof.map(Claim::of_result), self.standing.score) {
            (Some(proved), _) if held.label.is_none() || (held.result().is_some() && held.label != proved.label) => {
                Claim {
                    label: proved.label,
                    value: proved.value,
                    ..Claim::of_estimate(crate::types::Score::DRAW, depth)
                }
            }
            (None, Some(score)) => held.merged(Claim::of_estimate(score, depth)),
            _ => held,
        }
    }
}

impl Claim {
    /// What Yixin-Board draws on the move that leads here, such as `w10` or `53%`.
    pub fn tag(self) -> String {
        match (self.label.map(char::from), self.result().filter(|result| result.is_forced()), self.estimate()) {
            (Some(letter), Some(result), _) => match result.plies_to_end() {
                Some(plies) if plies < super::value::UNKNOWN_PLIES => format!("{letter}{}", plies + 1),
                _ => format!("{letter}*"),
            },
            (Some(mark), ..) => mark.to_string(),
            (None, _, Some(score)) => format!("{}%", (((-score).win_rate() * 100.0) as u32).min(99)),
            (None, ..) => String::new(),
        }
    }
}
