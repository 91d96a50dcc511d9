//! Move lists: one game a line.

use super::Record;
use crate::types::Move;

pub(super) fn write(record: &Record) -> String {
    let spell = |played: Move| played.point().map_or(played.to_string(), |point| point.coordinates().to_string());
    record.moves().map(spell).collect::<Vec<_>>().join(" ") + "\n"
}
