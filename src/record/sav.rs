//! Yixin-Board's .sav: the height, the width and the number of moves, then `row column` with row 0 on top.

use super::draft::{Draft, Fault, quoted};
use super::lines::{Line, LineFormat, numbers};
use crate::types::{Point, Size};

const HEADER_LINES: usize = 3;

pub(super) const FORMAT: LineFormat = LineFormat { ignores: |_| false, begins_game, parse };

fn lone_number(line: &str) -> Option<usize> {
    let [number] = numbers(line)?[..] else { return None };
    number.try_into().ok()
}

/// Whether a text begins as such a file does.
pub(super) fn begins(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).map(lone_number);
    let is_side = |side: Option<usize>| side.is_some_and(|side| Size::square(side).is_ok());
    !text.starts_with('\n') && lines.by_ref().take(2).all(is_side) && lines.next().flatten().is_some()
}

/// A lone number among the moves that the header promised is a damaged move.
fn begins_game(game: &[Line], line: &str) -> bool {
    let count = game.get(HEADER_LINES - 1).map(|line| lone_number(&line.text).unwrap_or_default());
    count.is_some_and(|count| game.len() - HEADER_LINES >= count) && lone_number(line).is_some()
}

fn parse(game: &[Line], draft: &mut Draft) -> Result<(), Fault> {
    let header: Vec<_> = game.iter().take(HEADER_LINES).map(|line| lone_number(&line.text)).collect();
    let [Some(height), Some(width), Some(count)] = header[..] else {
        return Err(game[0].fault("a .sav game begins with its height, its width and the number of its moves"));
    };
    draft.state_size(draft.line, Size::new(width, height))?;
    draft.board_gives_result = true;
    let moves = &game[HEADER_LINES..];
    for line in moves {
        let Some(&[row, column]) = numbers(&line.text).as_deref() else {
            return Err(line.fault(format!("{} is not a move: write its row and its column", quoted(&line.text))));
        };
        // The move keeps the label that Yixin-Board shows for it.
        let y = usize::try_from(row).ok().and_then(|row| height.checked_sub(row)?.checked_sub(1));
        let point = usize::try_from(column).ok().zip(y).and_then(|(x, y)| Point::new(x, y));
        let point = point.ok_or_else(|| line.fault(format!("move {}: off the board", draft.next_number())))?;
        draft.push(line.number, point.into())?;
        // Column 1 may be what is left of column 12.
        draft.may_be_cut_off = (!line.is_ended && matches!(column, 1 | 2)).then_some(line.number);
    }
    if moves.len() != count {
        return Err(game[HEADER_LINES - 1].fault(format!("{count} moves are announced, but there are {}", moves.len())));
    }
    Ok(())
}
