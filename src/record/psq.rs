//! Piskvork's .psq: a header, `x,y,milliseconds` counted from one, two names and an error code.

use std::fmt;
use std::time::Duration;

use arrayvec::ArrayVec;

use super::draft::{Draft, Fault, quoted, rule_named};
use super::lines::{Line, LineFormat, fields, numbers};
use super::recognise::{begins_another_format, holds_a_game};
use super::{GameResult, Record, plain};
use crate::types::{Colour, Move, Point};

const HEADER: &str = "Piskvorky";
/// The format has no place for the rule or the result, so they go on a last line, past all that Piskvork reads.
const TRAILER: &str = "Filotto-record";
const TRAILER_VERSION: &str = "1";
const UNKNOWN: &str = "?";
/// Piskvork's names for people. It takes any other for an engine to run.
const PEOPLE: [&str; 2] = ["homo-1", "homo-2"];
/// In the header, the level of an engine. That of a person is 0.
const ENGINE_LEVEL: u8 = 11;

pub(super) const FORMAT: LineFormat = LineFormat { ignores: |_| false, begins_game: |_, line| is_header(line), parse };

pub(super) fn is_header(line: &str) -> bool {
    after_word(line, HEADER).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start_matches('"').split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}

/// The two or three numbers of a move's line, after any move number.
fn move_numbers(line: &str) -> Option<ArrayVec<i64, 3>> {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    numbers(after_digits.strip_prefix(['.', ')']).unwrap_or(line)).filter(|numbers| numbers.len() >= 2)
}

/// Piskvork's error code.
pub(super) fn is_code(line: &Line) -> bool {
    numbers(&line.text).is_some_and(|numbers| numbers.len() == 1)
}

pub(super) fn player_name(line: &Line) -> String {
    // A spreadsheet fills the line to three fields.
    let name = [",,", ";;"].iter().find_map(|empty| line.text.strip_suffix(empty)).unwrap_or(&line.text);
    if name == UNKNOWN || PEOPLE.contains(&name) { String::new() } else { name.to_owned() }
}

fn parse(game: &[Line], draft: &mut Draft) -> Result<(), Fault> {
    let header = &game[0];
    let text = after_word(&header.text, HEADER).unwrap_or_default().to_lowercase().replace(" x ", "x");
    let fields: Vec<&str> = fields(&text).collect();
    draft.state_size(header.number, fields.first().unwrap_or(&"").parse())?;
    if fields.len() > 4 {
        return Err(header.fault("there is more after the header: each move needs a line of its own"));
    }
    draft.board_gives_result = true;
    let rest = parse_moves(&game[1..], 1, draft)?;
    if rest.is_empty() {
        draft.may_be_cut_off = game.last().map(|line| line.number);
    }
    parse_ending(rest, fields.last() == Some(&"1") && fields.len() > 2, draft)
}

/// Reads the lines of moves, whose points count from `origin`, and gives the lines after them.
pub(super) fn parse_moves<'a>(lines: &'a [Line], origin: usize, draft: &mut Draft) -> Result<&'a [Line], Fault> {
    let not_a_move = |line: &Line| line.fault(format!("{} is not a move: write x,y,time", quoted(&line.text)));
    let cut_off = |line: &Line| line.fault(format!("the file is cut off within a move, at {}", quoted(&line.text)));
    let mut count = 0;
    let mut has_times = true;
    while let Some((line, numbers)) = lines.get(count).and_then(|line| Some((line, move_numbers(&line.text)?))) {
        if has_times && numbers.len() == 2 && !line.is_ended {
            return Err(cut_off(line));
        }
        has_times = numbers.len() == 3;
        let from_zero = |number: i64| usize::try_from(number).ok()?.checked_sub(origin);
        let point = from_zero(numbers[0]).zip(from_zero(numbers[1])).and_then(|(x, y)| Point::new(x, y));
        let point = point.ok_or_else(|| line.fault(format!("move {}: off the board", draft.next_number())))?;
        let id = draft.push(line.number, point.into())?;
        let time = numbers.get(2).and_then(|&time| u64::try_from(time).ok()).filter(|&time| time > 0);
        draft.record.node_mut(id).time = time.map(Duration::from_millis);
        count += 1;
    }
    let rest = &lines[count..];
    let Some(first) = rest.first() else { return Ok(rest) };
    // A damaged move must not pass for a name or a code, and the game for a shorter one.
    let after_x = first.text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_broken = (1..=2).contains(&(first.text.len() - after_x.len()))
        && (after_x.starts_with([',', ';']) && !first.text.starts_with('0')
            || after_x.contains(char::is_numeric) && !after_x.contains(char::is_alphabetic));
    let is_judges = |index: usize| index > 0 && is_code(&rest[index - 1]) && index + 1 == rest.len() && index > 2;
    let has_more = (0..rest.len()).any(|index| move_numbers(&rest[index].text).is_some() && !is_judges(index));
    if is_broken || has_more {
        return Err(not_a_move(first));
    }
    if !first.is_ended && numbers(&first.text).is_some_and(|numbers| numbers.first().is_some_and(|&x| x > 0)) {
        return Err(cut_off(first));
    }
    Ok(rest)
}

/// What follows the moves: the names, an error code, and the line of the Gomocup judge or our own.
fn parse_ending(lines: &[Line], second_player_began: bool, draft: &mut Draft) -> Result<(), Fault> {
    let mut after_names = lines;
    if let [first, second, rest @ ..] = lines
        && (!is_code(first) || rest.first().is_some_and(is_code))
        && (rest.first().is_some_and(is_code) || !holds_a_game(&first.text) && !holds_a_game(&second.text))
    {
        let (black, white) = if second_player_began { (second, first) } else { (first, second) };
        (draft.record.info.black, draft.record.info.white) = (player_name(black), player_name(white));
        after_names = rest;
    }
    for line in after_names.iter().filter(|line| !is_code(line)) {
        if let Some(trailer) = after_word(&line.text, TRAILER) {
            let [TRAILER_VERSION, rule, result] = fields(trailer).collect::<Vec<_>>()[..] else {
                return Err(line.fault(format!("this program reads version {TRAILER_VERSION} of the {TRAILER} line")));
            };
            draft.state_variant(rule);
            draft.state_rules(rule.parse().ok());
            draft.record.info.result = GameResult::from_points(result);
            draft.board_gives_result = draft.record.info.result.is_none();
        } else if let Some((verdict @ ("0" | "1" | "2"), tournament)) = line.text.split_once([',', ';', '\t']) {
            let tournament = tournament.trim_matches([' ', ',', ';', '\t']);
            tournament.clone_into(&mut draft.record.info.event);
            draft.state_rules(rule_named(tournament.trim_end_matches(|c: char| !c.is_alphabetic())));
            draft.record.info.result = judges_result(verdict, &draft.record);
        } else if begins_another_format(&line.text) || holds_a_game(&line.text) {
            return Err(Fault { ends_file: false, ..Fault::another_format(line.number) });
        }
    }
    Ok(())
}

/// The judge writes 1 if the side that moved first after the opening won. The opening's moves took no time.
fn judges_result(verdict: &str, record: &Record) -> Option<GameResult> {
    let opening = record.main_line().take_while(|&id| record.node(id).time.is_none()).count();
    let first = Colour::after_moves(opening);
    match verdict {
        "0" => Some(GameResult::Draw),
        "1" if opening == record.main_line().count() => None,
        "1" => Some(GameResult::won_by(Some(first))),
        _ => Some(GameResult::won_by(Some(!first))),
    }
}

pub(super) fn write(record: &Record) -> impl fmt::Display {
    fmt::from_fn(|f| {
        let names = [&record.info.black, &record.info.white].map(|name| plain(name));
        let [first, second] = names.each_ref().map(|name| if name.is_empty() { 0 } else { ENGINE_LEVEL });
        writeln!(f, "{HEADER} {}, {first}:{second}, 0", record.size)?;
        for node in record.main_line().map(|id| record.node(id)) {
            if let Some(point) = node.played().and_then(Move::point) {
                writeln!(f, "{},{},{}", point.x() + 1, point.y() + 1, node.time.unwrap_or_default().as_millis())?;
            }
        }
        for (name, person) in names.iter().zip(PEOPLE) {
            // Bare, such a name would be read as a move, as a blank line or as another game.
            let is_like_a_move =
                name.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) && name.contains([',', ';']);
            let is_number = name.chars().all(|c| c.is_ascii_digit());
            match name.as_str() {
                "" => writeln!(f, "{person}")?,
                _ if is_header(name) || is_like_a_move || !is_number && !name.contains(char::is_alphabetic) => {
                    writeln!(f, "'{name}'")?;
                }
                _ => writeln!(f, "{name}")?,
            }
        }
        let rule = if record.rule_is_assumed { UNKNOWN } else { record.game_name() };
        let result = record.info.result.map_or(UNKNOWN, GameResult::points);
        writeln!(f, "-1\n{TRAILER} {TRAILER_VERSION} {rule} {result}")
    })
}
