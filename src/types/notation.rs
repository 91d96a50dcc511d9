//! The ways to name points and players.

use std::fmt;
use std::str::FromStr;

use super::{Colour, Move, MoveListError, Point, PointError, Size, spaced};

/// How points and players are named to people. It prints and parses as `filotto` or `pente-org`.
///
/// Coordinates such as `7,7` mean the same in every notation.
///
/// ```
/// use filotto::{Colour, Notation};
///
/// let site: Notation = "pente-org".parse()?;
/// let centre = site.parse_point("K10")?;
/// assert_eq!((centre.x(), centre.y()), (9, 9));
/// assert_eq!(Notation::Filotto.label(centre), "j10");
/// assert_eq!(site.labels(site.parse_moves("1. k10 l8 2. 5,13")?), "K10 L8 F14");
/// assert_eq!(site.colour_name(Colour::Black), "White");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Every letter is a column, and the first player is Black.
    #[default]
    Filotto,
    /// As on pente.org: capital letters, no column I, and the first player is White.
    PenteOrg,
}

/// A name that no notation has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown notation: choose filotto or pente-org")]
#[non_exhaustive]
pub struct UnknownNotation;

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[Self::Filotto, Self::PenteOrg];

    /// What to tell someone whose Pente list [opens on K10](Self::opens_on_k10), and who chose no notation.
    pub(crate) const K10_WARNING: &str = "the list opens on K10, the centre in pente.org's labels, which have no column I: \
        if it is from there, add --notation pente-org";

    /// The name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Filotto => "filotto",
            Self::PenteOrg => "pente-org",
        }
    }

    const fn columns(self) -> &'static [u8; Size::MAX_SIDE] {
        match self {
            Self::Filotto => b"abcdefghijklmnopqrstuv",
            Self::PenteOrg => b"ABCDEFGHJKLMNOPQRSTUVW",
        }
    }

    /// The letter of the column at zero-based `x`, or `?` beyond the largest board.
    pub fn column(self, x: usize) -> char {
        self.columns().get(x).map_or('?', |&letter| letter.into())
    }

    /// The label of a point, or `pass`.
    pub fn label(self, played: impl Into<Move>) -> String {
        match played.into() {
            Move::Place(point) => format!("{}{}", self.column(point.x()), point.y().wrapping_add(1)),
            pass @ Move::Pass => pass.to_string(),
        }
    }

    /// The labels of some points or moves, with a space between each two.
    pub fn labels(self, moves: impl IntoIterator<Item = impl Into<Move>>) -> String {
        spaced(moves.into_iter().map(|played| self.label(played)))
    }

    /// The colour that a player's stones are shown in, and also the player whose stones are shown in a colour.
    pub(crate) const fn shown(self, colour: Colour) -> Colour {
        match (self, colour) {
            (Self::Filotto, Colour::Black) | (Self::PenteOrg, Colour::White) => Colour::Black,
            (Self::Filotto, Colour::White) | (Self::PenteOrg, Colour::Black) => Colour::White,
        }
    }

    /// `Black` or `White`.
    pub const fn colour_name(self, colour: Colour) -> &'static str {
        match self.shown(colour) {
            Colour::Black => "Black",
            Colour::White => "White",
        }
    }

    /// The player that `black` or `white` names, in either case.
    pub fn parse_colour(self, text: &str) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.colour_name(colour).eq_ignore_ascii_case(text.trim()))
    }

    /// Reads a label, in either case, or `x,y`.
    ///
    /// # Errors
    /// If the text names no point of the largest board.
    pub fn parse_point(self, text: &str) -> Result<Point, PointError> {
        let text = text.trim();
        if let Some((x, y)) = text.split_once(',') {
            return [coordinate(x.trim())?, coordinate(y.trim())?].try_into();
        }
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic).ok_or(PointError::Malformed)?;
        self.point_at(letter.into(), coordinate(&text[1..])?)
    }

    /// The point in the column of this letter, and in this row from one.
    pub(super) fn point_at(self, letter: char, row: usize) -> Result<Point, PointError> {
        let y = row.checked_sub(1).ok_or(PointError::OffBoard)?;
        match self.columns().iter().position(|&column| letter.eq_ignore_ascii_case(&column.into())) {
            Some(x) => [x, y].try_into(),
            None if letter.eq_ignore_ascii_case(&'i') => Err(PointError::ColumnI),
            None => Err(PointError::OffBoard),
        }
    }

    /// As [`parse_moves`](super::parse_moves), with labels in this notation.
    ///
    /// # Errors
    /// Names the first move that cannot be read.
    pub fn parse_moves(self, text: &str) -> Result<Vec<Move>, MoveListError> {
        super::moves::parse(text, self)
    }

    /// Whether a move list begins with the label that pente.org gives the centre.
    pub(crate) fn opens_on_k10(list: &str) -> bool {
        // Only a label is another point in each notation.
        let opens_at = |notation: Self, x| {
            notation.parse_moves(list).is_ok_and(|moves| moves.first() == Some(&Point::at(x, 9).into()))
        };
        opens_at(Self::PenteOrg, 9) && !opens_at(Self::Filotto, 9)
    }
}

fn coordinate(text: &str) -> Result<usize, PointError> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(PointError::Malformed);
    }
    text.parse().map_err(|_| PointError::OffBoard)
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = UnknownNotation;

    fn from_str(text: &str) -> Result<Self, UnknownNotation> {
        let name = text.trim().replace('.', "-");
        Self::ALL.iter().copied().find(|notation| notation.name().eq_ignore_ascii_case(&name)).ok_or(UnknownNotation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_label_reads_back() {
        for &notation in Notation::ALL {
            assert!(Size::LARGEST.points().all(|point| notation.parse_point(&notation.label(point)) == Ok(point)));
        }
    }

    #[test]
    fn pente_org_skips_column_i() {
        let read = ["H1", "I1", "j1", "T19", "X1"].map(|label| Notation::PenteOrg.parse_point(label));
        let at = |x, y| Ok(Point::at(x, y));
        assert_eq!(read, [at(7, 0), Err(PointError::ColumnI), at(8, 0), at(18, 18), Err(PointError::OffBoard)]);
    }

    #[test]
    fn only_the_label_k10_suggests_pente_org() {
        let lists = ["1. K10 L8", "k10l8", "j10 k10", "9,9", "10,9", "k10 i9", ""];
        assert_eq!(lists.map(Notation::opens_on_k10), [true, true, false, false, false, false, false]);
    }
}
