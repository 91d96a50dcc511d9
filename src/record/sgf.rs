//! The Smart Game Format: trees of nodes, each a list of `NAME[value]` properties.

mod marks;
mod node;
mod notes;
mod read;
mod tokens;
mod write;

pub(super) use marks::LABELS;
pub(super) use read::Trees;
pub(super) use write::write;

use super::GameInfo;

/// The properties that hold the text of a [`GameInfo`]. `TE` for the reason is the custom of c-gomoku-cli.
fn info_properties(info: &mut GameInfo) -> [(&'static str, &mut String); 8] {
    [
        ("GN", &mut info.name),
        ("EV", &mut info.event),
        ("PC", &mut info.site),
        ("RO", &mut info.round),
        ("DT", &mut info.date),
        ("PB", &mut info.black),
        ("PW", &mut info.white),
        ("TE", &mut info.reason),
    ]
}

/// The ends that a result names by a letter, as in `B+R`.
const REASON_LETTERS: [(&str, &str); 3] = [("R", "resign"), ("T", "time"), ("F", "forfeit")];
