//! How games end.

use std::fmt;

use crate::types::{Colour, Notation};

/// A move that Black may not make. Where several kinds apply, the first of these is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once.
    DoubleFour,
    /// Two real threes at once.
    DoubleThree,
}

/// Why a game ended. It prints as in JSON, such as `double-three`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A winning row.
    Five,
    /// The fifth pair in Pente.
    Captures,
    /// Black made a forbidden move.
    Foul(Foul),
    /// No empty point is left.
    Full,
    /// Both players passed.
    Passes,
}

/// The end of a game.
///
/// ```
/// use filotto::{Colour, Foul, Game, Reason, Rule, Size, parse_moves};
///
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 h9 i7 i9 h10 i6 i11 i12 g9")?)?;
/// let outcome = game.outcome().ok_or("the game goes on")?;
/// assert_eq!((outcome.winner, outcome.reason), (Some(Colour::White), Reason::Foul(Foul::DoubleThree)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// Nobody, in a draw.
    pub winner: Option<Colour>,
    /// What ended it.
    pub reason: Reason,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Five => f.pad("five"),
            Self::Captures => f.pad("captures"),
            Self::Foul(foul) => foul.fmt(f),
            Self::Full => f.pad("full"),
            Self::Passes => f.pad("passes"),
        }
    }
}

impl Outcome {
    /// Who won and how, with the players named as in a notation.
    pub(crate) fn describe(self, notation: Notation) -> String {
        match self.winner {
            Some(winner) => format!("{} wins ({})", notation.colour_name(winner), self.reason),
            None => format!("Draw ({})", self.reason),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Notation::Filotto))
    }
}
