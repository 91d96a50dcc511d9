//! Moves and move lists.

mod cursor;
mod sequence;
mod tokens;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Notation, Point, PointError};
pub(crate) use sequence::Sequence;
pub(crate) use tokens::{Ending, Token, TokenKind, Tokens};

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

impl MoveListError {
    fn new(number: usize, from_there: &str, cause: PointError) -> Self {
        const QUOTED_CHARACTERS: usize = 16;
        let text = from_there.chars().take_while(|c| !c.is_whitespace()).take(QUOTED_CHARACTERS).collect();
        Self { number, text, cause }
    }
}

/// Reads the moves of one game: `7,7 8,8`, `h8i9` or `H8, I9`, with any separator.
///
/// The list may hold `pass`, move numbers, `!` and `?`, `{comments}` and a result, and it may be part of a link.
///
/// ```
/// use filotto::parse_moves;
///
/// assert_eq!(parse_moves("1. H8-H9! {direct} 2. 8,8 resign")?, parse_moves("h8h9i9")?);
/// assert!(parse_moves("1. h8 h9 3. i9").is_err());
/// # Ok::<(), filotto::MoveListError>(())
/// ```
///
/// # Errors
/// Names the first move that cannot be read, or whose number is out of sequence.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, MoveListError> {
    parse(text, Notation::Filotto)
}

pub(super) fn parse(text: &str, notation: Notation) -> Result<Vec<Move>, MoveListError> {
    let mut tokens = Tokens::new(text, notation).peekable();
    // The name of a file, such as `-` or `./a1`, must not pass for a list.
    let is_empty_list = || !text.contains(|c: char| c.is_ascii_punctuation() && !",;[]".contains(c));
    if text.starts_with(['.', '/', '\\']) || tokens.peek().is_none() && !is_empty_list() {
        return Err(MoveListError::new(1, text.trim_start(), PointError::Malformed));
    }
    let mut sequence = Sequence::default();
    let moves = tokens.filter_map(|token| sequence.accept(&token, text).transpose()).collect::<Result<Vec<_>, _>>()?;
    sequence.finish()?;
    // Nor must a word such as `resign` pass for an empty board.
    if moves.is_empty() && text.contains(char::is_alphabetic) {
        return Err(MoveListError::new(1, text.trim_start(), PointError::Malformed));
    }
    Ok(moves)
}

/// Moves or points with a space between each two, as [`parse_moves`] reads them.
pub(crate) fn spaced(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_moves() {
        let wanted = [Point::at(7, 7).into(), Move::Pass, Point::at(8, 9).into()];
        for text in [
            "7,7 pass 8,9",
            "h8passi10",
            "H8, PASS, I10",
            "\u{feff}1. h8 2. pass\r\n3) i10",
            "7, 7;pass;8 ,9",
            "h8-pass–i10",
            "7,7-pass-8,9",
            "h8_pass/i10",
            "●h8 → ○pass | ●i10.",
            "Ｈ８，ｐａｓｓ、ｉ１０",
            "７，７　pass　８，９",
            "1.h8!? {a (quiet) h9} 1... pass $2 2.i10?? 1-0",
            "1 h8 pass 2 i10 White resigns",
            "(1) h8 (2) pass (3) i10 (0-1)",
            "h8 (12) pass (forced) i10 !",
            "7. h8 pass 8. i10 # from the middle",
            "(7,7) pass (8, 9)",
            "[[7,7], \"pass\", [8,9]]",
            "https://example.org/v2/board?size=15&moves=h8%2Cpass%2Ci10#top",
        ] {
            assert_eq!(parse_moves(text).as_deref(), Ok(&wanted[..]), "{text}");
        }
    }

    #[test]
    fn a_bad_move_is_named() {
        for (text, number, quoted, cause) in [
            ("h8 i9 ?? j10", 3, "??", PointError::Malformed),
            ("h8 -- j10", 2, "--", PointError::Malformed),
            ("h8 2 j10", 2, "2", PointError::Malformed),
            ("7,7 8,", 2, "8,", PointError::Malformed),
            ("a1② b2", 2, "②", PointError::Malformed),
            ("h8 passes", 2, "passes", PointError::Malformed),
            ("Black h8 i9 White a1", 1, "Black", PointError::Malformed),
            ("-", 1, "-", PointError::Malformed),
            ("./a1", 1, "./a1", PointError::Malformed),
            ("draw", 1, "draw", PointError::Malformed),
            ("0,0, -1,1", 2, "-1,1", PointError::OffBoard),
            ("0,0 1,-1", 2, "1,-1", PointError::OffBoard),
            ("1. h8 h9 3. i7", 3, "3.", PointError::Misnumbered),
            ("1. h8 h9 2. i7 3. g7", 4, "3.", PointError::Misnumbered),
            ("h8 h9 (i9 j10) g7", 3, "(i9", PointError::Bracketed),
            ("h8 h9 1-0 g7", 3, "g7", PointError::AfterResult),
            ("h8 {good h9", 2, "{good", PointError::Unclosed),
        ] {
            assert_eq!(parse_moves(text), Err(MoveListError { number, text: quoted.to_owned(), cause }), "{text}");
        }
    }
}
