//! Piskvork's .psq: a header, `x,y,milliseconds` counted from one, two names and an error code.

use std::fmt;
use std::time::Duration;

use super::draft::{Draft, Fault, quoted, rule_named};
use super::lines::{Line, LineFormat, split_move_number};
use super::{GameResult, Record, plain};
use crate::types::{Move, Point};

const HEADER: &str = "Piskvorky";
/// The format has no place for the rule or the result, so they go on a last line, past all that Piskvork reads.
const TRAILER: &str = "Filotto-record";
const TRAILER_VERSION: &str = "1";
const UNKNOWN: &str = "?";

pub(super) const FORMAT: LineFormat = LineFormat { ignores: |_| false, begins_game: |_, line| is_header(line), parse };

pub(super) fn is_header(line: &str) -> bool {
    after_word(line, HEADER).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}

/// The two or three numbers of a move's line.
fn numbers(line: &str) -> Option<Vec<i64>> {
    let line = split_move_number(line).map_or(line, |(_, rest)| rest);
    let numbers: Vec<i64> = line.split(',').map(|field| field.trim().parse().ok()).collect::<Option<_>>()?;
    matches!(numbers.len(), 2 | 3).then_some(numbers)
}

fn parse(game: &[Line], draft: &mut Draft) -> Result<(), Fault> {
    let header = &game[0];
    let fields: Vec<&str> = after_word(&header.text, HEADER).unwrap_or_default().split(',').map(str::trim).collect();
    draft.state_size(header.number, fields[0].parse())?;

    let move_count = game[1..].iter().rposition(|line| numbers(&line.text).is_some()).map_or(0, |last| last + 1);
    let (moves, rest) = game[1..].split_at(move_count);
    let not_a_move = |line: &Line| line.fault(format!("{} is not a move: write x,y,time", quoted(&line.text)));
    for line in moves {
        let numbers = numbers(&line.text).ok_or_else(|| not_a_move(line))?;
        let from_zero = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
        let point = from_zero(numbers[0]).zip(from_zero(numbers[1])).and_then(|(x, y)| Point::new(x, y));
        let point = point.ok_or_else(|| line.fault(format!("move {}: off the board", draft.next_number())))?;
        let id = draft.push(line.number, point.into())?;
        let time = numbers.get(2).and_then(|&time| u64::try_from(time).ok()).filter(|&time| time > 0);
        draft.record.node_mut(id).time = time.map(Duration::from_millis);
    }
    // A file cut off within a move must not pass for a shorter game.
    let is_broken_move = |line: &&Line| line.text.split_once(',').is_some_and(|(x, _)| x.parse::<u8>().is_ok());
    if let Some(line) = rest.first().filter(is_broken_move) {
        return Err(not_a_move(line));
    }
    parse_ending(rest, fields.get(2) == Some(&"1"), draft)
}

/// What follows the moves: the names, an error code, and the line of the Gomocup judge or our own.
fn parse_ending(lines: &[Line], second_player_began: bool, draft: &mut Draft) -> Result<(), Fault> {
    let is_code = |line: &Line| line.text.parse::<i32>().is_ok();
    let mut after_names = lines;
    if let [first, second, rest @ ..] = lines
        && (!is_code(first) || rest.first().is_some_and(is_code))
    {
        let name = |line: &Line| if line.text == UNKNOWN { String::new() } else { line.text.clone() };
        let (black, white) = if second_player_began { (second, first) } else { (first, second) };
        (draft.record.info.black, draft.record.info.white) = (name(black), name(white));
        after_names = rest;
    }
    for line in after_names {
        if let Some(trailer) = after_word(&line.text, TRAILER) {
            let [TRAILER_VERSION, rule, result] = trailer.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(line.fault(format!("this program reads version {TRAILER_VERSION} of the {TRAILER} line")));
            };
            draft.state_rules(rule.parse().ok());
            draft.record.info.result = GameResult::from_points(result);
        } else if let Some((_, tournament)) = line.text.split_once(',') {
            // The judge's result counts from the end of an opening whose length is not recorded.
            tournament.trim().clone_into(&mut draft.record.info.event);
            draft.state_rules(rule_named(tournament.trim_end_matches(|c: char| !c.is_alphabetic())));
        }
    }
    Ok(())
}

pub(super) fn write(record: &Record) -> impl fmt::Display {
    fmt::from_fn(|f| {
        writeln!(f, "{HEADER} {}, 11:11, 0", record.size)?;
        for node in record.main_line().map(|id| record.node(id)) {
            if let Some(point) = node.played().and_then(Move::point) {
                writeln!(f, "{},{},{}", point.x() + 1, point.y() + 1, node.time.unwrap_or_default().as_millis())?;
            }
        }
        for name in [&record.info.black, &record.info.white].map(|name| plain(name)) {
            match name.as_str() {
                "" => writeln!(f, "{UNKNOWN}")?,
                // Bare, such a name would be read as a move or as another game.
                _ if is_header(&name)
                    || name.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) && name.contains(',') =>
                {
                    writeln!(f, "\"{name}\"")?;
                }
                _ => writeln!(f, "{name}")?,
            }
        }
        let rule = if record.rule_is_assumed { UNKNOWN } else { record.rule.name() };
        let result = record.info.result.map_or(UNKNOWN, GameResult::points);
        writeln!(f, "-1\n{TRAILER} {TRAILER_VERSION} {rule} {result}")
    })
}
