//! Piskvork's .psq: a header, `x,y,milliseconds` counted from one, two names and an error code.

use std::fmt;

use super::{Record, plain};

const HEADER: &str = "Piskvorky";
/// The format has no place for the rule or the result, so they go on a last line, past all that Piskvork reads.
const TRAILER: &str = "Filotto";
const TRAILER_VERSION: &str = "1";
const UNKNOWN: &str = "?";

pub(super) fn write(record: &Record) -> impl fmt::Display {
    fmt::from_fn(|f| {
        writeln!(f, "{HEADER} {}, 11:11, 0", record.size)?;
        for node in record.main_line().map(|id| record.node(id)) {
            if let Some(point) = node.played.and_then(crate::types::Move::point) {
                writeln!(f, "{},{},{}", point.x() + 1, point.y() + 1, node.time.unwrap_or_default().as_millis())?;
            }
        }
        for name in [&record.info.black, &record.info.white].map(|name| plain(name)) {
            writeln!(f, "{}", if name.is_empty() { UNKNOWN } else { &name })?;
        }
        let rule = if record.rule_is_assumed { UNKNOWN } else { record.rule.name() };
        let result = record.info.result.map_or(UNKNOWN, |result| result.points());
        writeln!(f, "-1\n{TRAILER} {TRAILER_VERSION} {rule} {result}")
    })
}
