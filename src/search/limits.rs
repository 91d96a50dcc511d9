//! What a search is asked for, apart from time.

use std::fmt;
use std::str::FromStr;

use crate::types::Point;

/// The bounds of a search. The default is one best line at full strength, with no limit.
///
/// ```
/// use filotto::{Control, Engine, Game, Limits, Rule, Size, parse_moves};
///
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 i9 j8")?)?;
/// let mut limits = Limits::nodes(5000);
/// limits.lines = 3;
/// let report = Engine::new().search(&game, &limits, &Control::default(), |_| {})?;
/// assert_eq!(report.lines.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration to search.
    pub depth: Option<u32>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// How many of the best moves get an exact score and a line of their own.
    pub lines: usize,
    /// If not empty, only these moves are considered. Ignored if none of them is legal.
    pub only: Vec<Point>,
    /// These moves are not considered. Ignored if no other is legal.
    pub excluded: Vec<Point>,
    /// Whether to search on for a true score when only one move is worth playing, instead of playing it at once.
    pub analyse: bool,
    /// How well to play.
    pub strength: Strength,
    /// A referee will call a draw when [`Game::ply`](crate::Game::ply) gets to this. Ignored once it has.
    pub draw_after: Option<usize>,
}

impl Limits {
    /// A search of at most this many positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            lines: 1,
            only: Vec::new(),
            excluded: Vec::new(),
            analyse: false,
            strength: Strength::FULL,
            draw_after: None,
        }
    }
}

/// A level of play, from 1 (a beatable beginner) to 10 (full strength).
///
/// ```
/// use filotto::Strength;
///
/// assert!(Strength::new(4)? < Strength::FULL);
/// assert!(Strength::new(11).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength(u8);

/// A number that is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is {} to {}", Strength::BEGINNER, Strength::FULL)]
#[non_exhaustive]
pub struct StrengthError;

impl Strength {
    /// The weakest level.
    pub const BEGINNER: Self = Self(1);
    /// No handicap.
    pub const FULL: Self = Self(10);

    /// The level with this number.
    ///
    /// # Errors
    /// If there is none.
    pub fn new(level: u8) -> Result<Self, StrengthError> {
        (Self::BEGINNER.0..=Self::FULL.0).contains(&level).then_some(Self(level)).ok_or(StrengthError)
    }

    /// The level's number.
    pub const fn level(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Strength {
    type Err = StrengthError;

    fn from_str(text: &str) -> Result<Self, StrengthError> {
        Self::new(text.trim().parse().map_err(|_| StrengthError)?)
    }
}
