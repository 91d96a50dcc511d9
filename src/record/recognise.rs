//! Telling a file's format from its text.

use super::{move_list, pgn, psq, rec, sav};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    MoveList,
    Psq,
    Rec,
    Sav,
    Pgn,
    Sgf,
    Xml,
    Binary,
}

/// The format, by the first line that shows one, and the length of any title above that line.
pub(super) fn recognise(start: &str) -> (usize, Kind) {
    if start.contains('\0') {
        return (0, Kind::Binary);
    }
    let mut offset = 0;
    for whole_line in start.split_inclusive('\n') {
        let line = whole_line.trim();
        let opens_tree = |(at, _)| start[offset + at + 1..].trim_start().starts_with(';');
        match line {
            _ if line.starts_with('#') => {}
            _ if line.starts_with('<') && !line.starts_with("<http") => return (offset, Kind::Xml),
            _ if psq::is_header(line) => return (offset, Kind::Psq),
            _ if pgn::begins_with_tag(line) => return (offset, Kind::Pgn),
            _ if whole_line.match_indices('(').any(opens_tree) => return (offset, Kind::Sgf),
            _ if sav::begins(&start[offset..]) => return (offset, Kind::Sav),
            _ if rec::begins(&start[offset..]) => return (offset, Kind::Rec),
            _ if move_list::holds_moves(line) => break,
            _ => {}
        }
        offset += whole_line.len();
    }
    // A stray control character spoils only its game, but text does not have them throughout.
    let controls = start.chars().filter(|&c| c.is_control() && !c.is_whitespace()).count();
    (0, if controls * 32 > start.len() { Kind::Binary } else { Kind::MoveList })
}

/// Whether a line is the first of a .psq, PGN or SGF game.
pub(super) fn begins_another_format(line: &str) -> bool {
    let opens_tree = line.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'));
    opens_tree || psq::is_header(line) || pgn::begins_with_tag(line)
}

/// Whether a line that follows a game is part of another, which would be lost if it were taken for a remark.
pub(super) fn holds_a_game(line: &str) -> bool {
    !line.starts_with('#') && (begins_another_format(line) || move_list::holds_moves(line))
}
