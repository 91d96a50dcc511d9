//! The rule sets, as data.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::types::{Colour, Size};

/// The length of a winning row.
pub(crate) const FIVE: usize = 5;
/// The stones that one capture takes.
pub(crate) const CAPTURE_LENGTH: usize = 2;
/// The captures that win a game of Pente.
pub(crate) const CAPTURES_TO_WIN: u8 = 5;
/// In tournament Pente, Black's second stone is at least this far from the centre.
pub(crate) const TOURNAMENT_DISTANCE: usize = 3;

/// A game of the five-in-a-row family. It prints and parses as its name, such as `caro-overline`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row wins.
    Freestyle,
    /// Exactly five wins.
    Standard,
    /// Exactly five wins, unless enemy stones touch both ends.
    Caro,
    /// As [`Rule::Caro`], and six or more always wins.
    CaroOverline,
    /// Black needs exactly five, and may make no overline, double four or double three.
    Renju,
    /// Flanked pairs are removed. Five in a row or five pairs wins.
    Pente,
    /// Pente, with Black's first stone on the centre and its second outside the central 5x5.
    PenteTournament,
    /// Renju in which flanked pairs change colour.
    Repensi,
}

/// What happens to a flanked pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Capture {
    None,
    Remove,
    Flip,
}

/// Which unbroken rows win for one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FiveRule {
    pub overline_wins: bool,
    pub enclosed_five_wins: bool,
}

impl FiveRule {
    /// `enclosed` means that enemy stones touch both ends.
    pub const fn wins(self, length: usize, enclosed: bool) -> bool {
        if length == FIVE { self.enclosed_five_wins || !enclosed } else { length > FIVE && self.overline_wins }
    }
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::Freestyle,
        Self::Standard,
        Self::Caro,
        Self::CaroOverline,
        Self::Renju,
        Self::Pente,
        Self::PenteTournament,
        Self::Repensi,
    ];

    /// The name used in the protocol, on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Caro => "caro",
            Self::CaroOverline => "caro-overline",
            Self::Renju => "renju",
            Self::Pente => "pente",
            Self::PenteTournament => "pente-tournament",
            Self::Repensi => "repensi",
        }
    }

    /// The board that the game is usually played on.
    pub const fn usual_size(self) -> Size {
        if matches!(self.capture(), Capture::Remove) { Size::NINETEEN } else { Size::FIFTEEN }
    }

    /// Whether Black has forbidden moves.
    pub const fn has_fouls(self) -> bool {
        matches!(self, Self::Renju | Self::Repensi)
    }

    /// Whether flanked pairs are removed or flipped.
    pub const fn has_captures(self) -> bool {
        !matches!(self.capture(), Capture::None)
    }

    /// Gomocup's number for the rule, if it has one.
    pub(crate) const fn gomocup_code(self) -> Option<u8> {
        match self {
            Self::Freestyle => Some(0),
            Self::Standard => Some(1),
            Self::Renju => Some(4),
            Self::CaroOverline => Some(8),
            Self::Caro => Some(9),
            Self::Pente | Self::PenteTournament | Self::Repensi => None,
        }
    }

    /// The rule that this one plays so much like that they share their weights.
    pub(crate) const fn family(self) -> Self {
        match self {
            Self::CaroOverline => Self::Caro,
            Self::PenteTournament => Self::Pente,
            other => other,
        }
    }

    pub(crate) const fn capture(self) -> Capture {
        match self {
            Self::Pente | Self::PenteTournament => Capture::Remove,
            Self::Repensi => Capture::Flip,
            _ => Capture::None,
        }
    }

    pub(crate) fn restricts(self, colour: Colour) -> bool {
        self.has_fouls() && colour == Colour::Black
    }

    pub(crate) fn five_rule(self, colour: Colour) -> FiveRule {
        FiveRule {
            overline_wins: !matches!(self, Self::Standard | Self::Caro) && !self.restricts(colour),
            enclosed_five_wins: !matches!(self, Self::Caro | Self::CaroOverline),
        }
    }

    pub(crate) fn allows(self, size: Size) -> bool {
        let side = size.width();
        self != Self::PenteTournament || (side == size.height() && side % 2 == 1 && side > 2 * TOURNAMENT_DISTANCE)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no rule has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule: choose from {}", Rule::ALL.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownRule;

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(text: &str) -> Result<Self, UnknownRule> {
        Self::ALL.iter().copied().find(|rule| rule.name().eq_ignore_ascii_case(text.trim())).ok_or(UnknownRule)
    }
}
