//! The records of pente.org: `[Tag "value"]` lines, then numbered pairs of moves.

use std::fmt;

use super::draft::{Draft, Fault, quoted};
use super::lines::{Line, LineFormat, split_move_number};
use super::{GameResult, Record, plain};
use crate::rules::Rule;
use crate::types::{Move, Point, Size};

/// There is no column I.
const COLUMNS: &[u8; Size::MAX_SIDE] = b"ABCDEFGHJKLMNOPQRSTUVW";
const UNKNOWN: &str = "?";
const MOVES_PER_LINE: usize = 14;

pub(super) const FORMAT: LineFormat = LineFormat { ignores: |line| line.starts_with(['#', '%']), begins_game, parse };

/// The name and the value of a `[Name "value"]` line.
pub(super) fn tag(line: &str) -> Option<(String, String)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    let value = value.trim_end().strip_suffix('"')?.replace("\\\"", "\"").replace("\\\\", "\\");
    Some((name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase(), value))
}

fn begins_game(game: &[Line], line: &str) -> bool {
    tag(line).is_some() && game.last().is_some_and(|last| !last.text.starts_with('['))
}

fn parse(game: &[Line], draft: &mut Draft) -> Result<(), Fault> {
    let (tags, moves) = game.split_at(game.iter().take_while(|line| line.text.starts_with('[')).count());
    parse_tags(tags, draft)?;
    let mut in_comment = false;
    for line in moves {
        for piece in line.text.split_inclusive(['{', '}']) {
            if in_comment {
                let id = draft.main_line_end();
                draft.record.node_mut(id).remark(piece.trim_end_matches('}').trim());
                in_comment = !piece.ends_with('}');
            } else {
                let mut words = piece.trim_end_matches('{').split(|c: char| c.is_whitespace() || c == ',');
                words.try_for_each(|word| parse_word(word, line, draft))?;
                in_comment = piece.ends_with('{');
            }
        }
    }
    moves.last().filter(|_| in_comment).map_or(Ok(()), |line| Err(line.fault("a comment has no closing }")))
}

fn parse_tags(tags: &[Line], draft: &mut Draft) -> Result<(), Fault> {
    let (mut game, mut is_rated) = (None, false);
    for line in tags {
        let malformed = || line.fault(format!("{} is not a tag: write [Name \"value\"]", quoted(&line.text)));
        let (name, value) = tag(&line.text).ok_or_else(malformed)?;
        let info = &mut draft.record.info;
        match name.as_str() {
            "game" | "gametype" => game = Some((line, value)),
            "size" => draft.state_size(line.number, value.parse())?,
            "rated" => is_rated = value.starts_with(['Y', 'y']),
            "result" => info.result = GameResult::from_points(&value),
            _ if matches!(value.as_str(), "-" | UNKNOWN) => {}
            // The site calls the first player White.
            "player 1 name" | "white" => info.black = value,
            "player 2 name" | "black" => info.white = value,
            "site" => info.site = value,
            "event" => info.event = value,
            "round" => info.round = value,
            "date" => info.date = value,
            _ => {}
        }
    }
    draft.state_size(draft.line, Ok(Size::NINETEEN))?;
    match game {
        None => draft.state_rules([Rule::Pente]),
        Some((_, name)) if name == UNKNOWN || draft.has_rule() => {}
        Some((line, name)) => {
            let unknown = || line.fault(format!("{} is not a game that this program plays", quoted(&name)));
            draft.state_rules(rules_of(&name, is_rated).ok_or_else(unknown)?);
        }
    }
    Ok(())
}

fn rules_of(game: &str, is_rated: bool) -> Option<Vec<Rule>> {
    let game = game.trim().to_lowercase();
    Some(match game.trim_start_matches("speed ").trim_start_matches("turn-based ") {
        // The site holds rated games to the tournament rule.
        "pente" if is_rated => vec![Rule::PenteTournament, Rule::Pente],
        "g-pente" => vec![Rule::GPente, Rule::Pente],
        // These differ only in their openings.
        "pente" | "d-pente" | "swap2-pente" => vec![Rule::Pente],
        "gomoku" => vec![Rule::Standard],
        name => vec![name.parse().ok()?],
    })
}

fn parse_word(word: &str, line: &Line, draft: &mut Draft) -> Result<(), Fault> {
    let info = &mut draft.record.info;
    if let Some(result) = GameResult::from_points(word) {
        info.result = Some(result);
        return Ok(());
    }
    let word = split_move_number(word).map_or(word, |(_, rest)| rest);
    match word.to_lowercase().as_str() {
        "" | "*" | UNKNOWN => {}
        reason @ ("resign" | "forfeit") => reason.clone_into(&mut info.reason),
        "pass" => drop(draft.push(line.number, Move::Pass)?),
        _ => {
            let number = draft.next_number();
            let cause =
                || format!("move {number} ({}): not a point: write a column, without I, and a row", quoted(word));
            draft.push(line.number, point(word).ok_or_else(|| line.fault(cause()))?.into())?;
        }
    }
    Ok(())
}

fn point(label: &str) -> Option<Point> {
    let (column, row) = label.split_at_checked(1)?;
    let x = COLUMNS.iter().position(|letter| column.as_bytes()[0].eq_ignore_ascii_case(letter))?;
    Point::new(x, row.parse::<usize>().ok()?.checked_sub(1)?)
}

pub(super) fn write(record: &Record) -> impl fmt::Display {
    fmt::from_fn(|f| {
        let info = &record.info;
        let result = info.result.map_or(UNKNOWN, GameResult::points);
        let game = match record.rule {
            _ if record.rule_is_assumed => UNKNOWN,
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
