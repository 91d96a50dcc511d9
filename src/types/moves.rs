//! Moves and move lists.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Notation, Point, PointError};

/// A player's turn. In JSON it is `[x, y]`, or `null` for a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Move {
    /// A stone on this point.
    Place(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// The point played, unless this is a pass.
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(point) => point.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Self, PointError> {
        if text.trim().eq_ignore_ascii_case("pass") { Ok(Self::Pass) } else { text.parse().map(Self::Place) }
    }
}

/// The first move of a list that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({text:?}): {cause}")]
#[non_exhaustive]
pub struct MoveListError {
    /// Its place in the list, from one.
    pub number: usize,
    /// Its first few characters.
    pub text: String,
    /// What is wrong with it.
    pub cause: PointError,
}

/// Reads a move list: `7,7 8,8`, `h8i9` or `H8, I9`, with `pass` and move numbers such as `1.` allowed.
///
/// # Errors
/// Names the first move that cannot be read.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, MoveListError> {
    parse(text, Notation::Filotto)
}

pub(super) fn parse(text: &str, notation: Notation) -> Result<Vec<Move>, MoveListError> {
    const QUOTED_CHARACTERS: usize = 16;
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let after_digits = skip_digits(rest);
        if let Some(after) = after_digits.strip_prefix(['.', ')']).filter(|_| after_digits.len() < rest.len()) {
            rest = after.trim_start_matches(is_separator);
            continue;
        }
        let (token, after) = rest.split_at(rest.len() - after_first_move(rest).len());
        let played = if token.eq_ignore_ascii_case("pass") {
            Ok(Move::Pass)
        } else {
            notation.parse_point(token).map(Move::Place)
        };
        moves.push(played.map_err(|cause| MoveListError {
            number: moves.len() + 1,
            text: rest.chars().take_while(|c| !c.is_whitespace()).take(QUOTED_CHARACTERS).collect(),
            cause,
        })?);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(moves)
}

/// Moves or points with a space between each two, as [`parse_moves`] reads them.
pub(crate) fn spaced(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

fn skip_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

fn after_first_move(text: &str) -> &str {
    let skip_number = |text| skip_digits(str::strip_prefix(text, '-').unwrap_or(text));
    if let Some((_, after)) = text.split_at_checked("pass".len()).filter(|(word, _)| word.eq_ignore_ascii_case("pass"))
    {
        return after;
    }
    if let Some(row) = text.strip_prefix(|c: char| c.is_ascii_alphabetic()) {
        return skip_digits(row);
    }
    let after_x = skip_number(text);
    after_x.trim_start().strip_prefix(',').map_or(after_x, |y| skip_number(y.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_moves() {
        let wanted = [Point::at(7, 7).into(), Move::Pass, Point::at(8, 9).into()];
        for text in ["7,7 pass 8,9", "h8passi10", "H8, PASS, I10", "\u{feff}1. h8 2. pass\r\n3) i10", "7, 7;pass;8 ,9"]
        {
            assert_eq!(parse_moves(text).unwrap(), wanted, "{text}");
        }
    }

    #[test]
    fn a_bad_move_is_named() {
        let error = parse_moves("h8 i9 ?! j10").unwrap_err();
        assert_eq!((error.number, error.text.as_str()), (3, "?!"));
    }
}
