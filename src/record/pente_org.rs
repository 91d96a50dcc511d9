//! The records of pente.org: `[Tag "value"]` lines, then numbered pairs of moves.

use std::fmt;

use super::{GameResult, Record, plain};
use crate::rules::Rule;
use crate::types::{Move, Size};

/// There is no column I.
const COLUMNS: &[u8; Size::MAX_SIDE] = b"ABCDEFGHJKLMNOPQRSTUVW";
const UNKNOWN: &str = "?";
const MOVES_PER_LINE: usize = 14;

pub(super) fn write(record: &Record) -> impl fmt::Display {
    fmt::from_fn(|f| {
        let info = &record.info;
        let result = info.result.map_or(UNKNOWN, GameResult::points);
        let game = match record.rule {
            _ if record.rule_is_assumed => "",
            Rule::Pente | Rule::PenteTournament => "Pente",
            Rule::Standard => "Gomoku",
            rule => rule.name(),
        };
        let size = if record.size == Size::NINETEEN { String::new() } else { record.size.to_string() };
        let tags = [
            ("Game", game),
            ("Size", &size),
            ("Site", &info.site),
            ("Event", &info.event),
            ("Round", &info.round),
            ("Date", &info.date),
            ("Rated", if record.rule == Rule::PenteTournament { "Y" } else { "N" }),
            ("Player 1 Name", &info.black),
            ("Player 2 Name", &info.white),
            ("Result", result),
        ];
        // The site's own reader knows no other line end.
        for (tag, value) in tags.into_iter().filter(|(_, value)| !value.is_empty()) {
            write!(f, "[{tag} \"{}\"]\r\n", plain(value).replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        for (index, played) in record.moves().enumerate() {
            f.write_str(if index % MOVES_PER_LINE == 0 { "\r\n" } else { " " })?;
            if index % 2 == 0 {
                write!(f, "{}. ", index / 2 + 1)?;
            }
            match played {
                Move::Place(point) => write!(f, "{}{}", char::from(COLUMNS[point.x()]), point.y() + 1)?,
                Move::Pass => write!(f, "{played}")?,
            }
        }
        write!(f, " {result}\r\n\r\n")
    })
}
