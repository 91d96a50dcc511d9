//! Piskvork's older .rec: two names, then `x,y,milliseconds` counted from zero on 20x20, and perhaps an error code.

use super::draft::{Draft, Fault};
use super::lines::{Line, LineFormat, numbers};
use super::{move_list, psq};
use crate::types::Size;

const SIDE: usize = 20;

pub(super) const FORMAT: LineFormat = LineFormat { ignores: |_| false, begins_game, parse };

/// Whether a text begins as such a file does.
pub(super) fn begins(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_name = |line: &str| numbers(line).is_none() && !move_list::holds_moves(line) && !psq::is_header(line);
    // The first move may be cut off.
    let is_move = |line| numbers(line).is_some_and(|numbers| numbers.len() == 3 || text.ends_with(line));
    !text.starts_with('\n') && lines.by_ref().take(2).all(is_name) && lines.next().is_some_and(is_move)
}

/// A name follows the numbers of the game before. A line that begins with a digit is more likely a damaged move.
fn begins_game(game: &[Line], line: &str) -> bool {
    game.len() > 2
        && !line.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && numbers(line).is_none()
        && line.contains(char::is_alphabetic)
        && !line.contains(',')
}

fn parse(game: &[Line], draft: &mut Draft) -> Result<(), Fault> {
    let is_name = |line: &Line| numbers(&line.text).is_none_or(|numbers| numbers.len() < 2);
    let (black, white, moves) = match game {
        [black, white, moves @ ..] if is_name(white) && !moves.is_empty() => (black, white, moves),
        _ => return Err(game[0].fault("a .rec game needs two names, and then its moves")),
    };
    draft.state_size(black.number, Size::square(SIDE))?;
    (draft.record.info.black, draft.record.info.white) = (psq::player_name(black), psq::player_name(white));
    draft.board_gives_result = true;
    let rest = psq::parse_moves(moves, 0, draft)?;
    if rest.is_empty() {
        draft.may_be_cut_off = game.last().map(|line| line.number);
    }
    let stray = rest.iter().find(|line| !psq::is_code(line));
    stray.map_or(Ok(()), |line| Err(line.fault("this line is not a move: write x,y,time")))
}
