//! Move lists: one game a line, or one game over several lines if they are numbered or hold a move each.

use super::draft::{Draft, Fault};
use super::lines::{Line, LineFormat, split_move_number};
use super::{GameResult, Record};
use crate::types::{Move, Notation, parse_moves, spaced};

pub(super) const FORMAT: LineFormat = LineFormat { ignores: |line| line.starts_with('#'), begins_game, parse };

fn begins_game(game: &[Line], line: &str) -> bool {
    let is_one_move = |line| parse_moves(line).is_ok_and(|moves| moves.len() == 1);
    // In a column of single moves, a misspelt one must spoil its game rather than start another.
    let is_column = || is_one_move(&game[0].text) && (is_one_move(line) || is_misspelt_word(line));
    match split_move_number(line) {
        Some((number, _)) => number <= 1,
        None => GameResult::from_points(line).is_none() && !is_column(),
    }
}

fn is_misspelt_word(line: &str) -> bool {
    !line.contains(char::is_whitespace) && parse_moves(line).is_err()
}

fn parse(game: &[Line], draft: &mut Draft) -> Result<(), Fault> {
    if draft.notation.is_none() && draft.is_pente() && Notation::opens_on_k10(&game[0].text) {
        draft.warnings.push((draft.line, Notation::K10_WARNING.to_owned()));
    }
    for line in game {
        let text = line.text.split('#').next().unwrap_or_default().trim_end();
        let (before, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
        let result = GameResult::from_points(last);
        draft.record.info.result = result;
        let moves =
            draft.notation.unwrap_or_default().parse_moves(if result.is_some() { before } else { text }).map_err(
                |mut error| {
                    error.number += draft.next_number() - 1;
                    line.fault(error)
                },
            )?;
        for played in moves {
            draft.push(line.number, played)?;
        }
    }
    Ok(())
}

pub(super) fn write(record: &Record) -> String {
    let spell = |played: Move| played.point().map_or(played.to_string(), |point| point.coordinates().to_string());
    spaced(record.moves().map(spell)) + "\n"
}
