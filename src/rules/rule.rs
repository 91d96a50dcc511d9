//! The rule sets, as data.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::IllegalMove;
use crate::types::{Colour, Point, Size};

/// The length of a winning row.
pub(crate) const FIVE: usize = 5;
/// The stones that one capture takes.
pub(crate) const CAPTURE_LENGTH: usize = 2;
/// The captures that win a game of Pente.
pub(crate) const CAPTURES_TO_WIN: u8 = 5;
/// In tournament Pente, Black's second stone is at least this far from the centre.
pub(crate) const TOURNAMENT_DISTANCE: usize = 3;
/// In G-Pente it is at least this far, if it lies on the centre's row or column.
const G_PENTE_DISTANCE: usize = 5;

/// A game of the five-in-a-row family. It prints and parses as its name, such as `caro-overline`.
///
/// ```
/// let rule: filotto::Rule = "g-pente".parse()?;
/// assert!(rule.has_captures() && !rule.has_fouls());
/// assert_eq!(rule.usual_size().to_string(), "19x19");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// As [`Rule::PenteTournament`], and Black's second stone is not 3 or 4 points along the centre's row or column.
    GPente,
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
        Self::GPente,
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
            Self::GPente => "g-pente",
        }
    }

    /// The number that stands for the rule in position keys. It never changes, and is never given to another rule.
    pub(crate) const fn key_code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Caro => 2,
            Self::CaroOverline => 3,
            Self::Renju => 4,
            Self::Pente => 5,
            Self::PenteTournament => 6,
            Self::Repensi => 7,
            Self::GPente => 8,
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
            Self::Pente | Self::PenteTournament | Self::GPente | Self::Repensi => None,
        }
    }

    /// The rule that this one plays so much like that they share their weights.
    pub(crate) const fn family(self) -> Self {
        match self {
            Self::CaroOverline => Self::Caro,
            Self::PenteTournament | Self::GPente => Self::Pente,
            other => other,
        }
    }

    pub(crate) const fn capture(self) -> Capture {
        match self {
            Self::Pente | Self::PenteTournament | Self::GPente => Capture::Remove,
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
        !self.limits_opening() || (side == size.height() && side % 2 == 1 && side > 2 * TOURNAMENT_DISTANCE)
    }

    /// Whether the rule says where Black's first two stones may go.
    pub(crate) const fn limits_opening(self) -> bool {
        matches!(self, Self::PenteTournament | Self::GPente)
    }

    /// Whether those limits allow a stone on this point after `ply` moves.
    pub(crate) fn check_opening(self, size: Size, ply: usize, point: Point) -> Result<(), IllegalMove> {
        if !self.limits_opening() {
            return Ok(());
        }
        let centre = size.centre();
        let is_in_line = point.x() == centre.x() || point.y() == centre.y();
        match (ply, point.distance(centre)) {
            (0, 1..) => Err(IllegalMove::OffCentre),
            (2, ..TOURNAMENT_DISTANCE) => Err(IllegalMove::NearCentre),
            (2, ..G_PENTE_DISTANCE) if self == Self::GPente && is_in_line => Err(IllegalMove::InLineWithCentre),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no rule has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct UnknownRule {
    is_gomoku: bool,
}

impl fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_gomoku {
            return f.write_str("gomoku could mean freestyle (five or more wins) or standard (exactly five wins)");
        }
        let names: Vec<&str> = Rule::ALL.iter().map(|rule| rule.name()).collect();
        write!(f, "unknown rule: choose from {}", names.join(", "))
    }
}

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(text: &str) -> Result<Self, UnknownRule> {
        let is_named = |name: &str| name.eq_ignore_ascii_case(text.trim());
        let rule = Self::ALL.iter().copied().find(|rule| is_named(rule.name()));
        rule.ok_or(UnknownRule { is_gomoku: is_named("gomoku") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::game_after;
    use crate::types::spaced;

    #[test]
    fn g_pente_takes_eight_more_points_from_the_third_move() {
        let [tournament, g_pente] = [Rule::PenteTournament, Rule::GPente].map(|rule| game_after(rule, "j10 k11"));
        let mut lost = tournament.legal_points();
        lost.retain(|&point| g_pente.check(point.into()) == Err(IllegalMove::InLineWithCentre));
        assert_eq!(spaced(&lost), "j6 j7 f10 g10 m10 n10 j13 j14");
        assert_eq!(g_pente.legal_points().len(), 19 * 19 - 5 * 5 - 8);
        assert_eq!(game_after(Rule::GPente, "").legal_points(), [Size::NINETEEN.centre()]);
        // White is free, and so is Black's third stone.
        assert_eq!(game_after(Rule::GPente, "j10 m10 o10 a1 g10").ply(), 5);
    }

    #[test]
    fn a_rule_has_one_name_in_text_and_in_json() {
        for &rule in Rule::ALL {
            assert_eq!((rule.name().parse(), serde_json::json!(rule)), (Ok(rule), rule.name().into()));
        }
    }

    #[test]
    fn gomoku_is_told_its_two_meanings() {
        let error = " Gomoku".parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains("freestyle") && error.contains("standard") && !error.contains("renju"), "{error}");
    }
}
