//! Who played a game, where, and how it ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::opening::Procedure;
use crate::types::Colour;

/// What a file says about a game, apart from its moves. Text that it does not give is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    /// The first player.
    pub black: String,
    /// The second player.
    pub white: String,
    /// The game's title or number.
    pub name: String,
    /// The tournament or match.
    pub event: String,
    /// The place or server.
    pub site: String,
    /// The round.
    pub round: String,
    /// The date, as the file spells it.
    pub date: String,
    /// The result, which need not show on the board.
    pub result: Option<GameResult>,
    /// What ended the game, such as `five`, `resign` or `time`.
    pub reason: String,
    /// The opening procedure, where the file names one. Only D-Pente and Swap2-Pente are written again.
    pub procedure: Option<Procedure>,
}

/// Who won. It prints as in JSON: `black`, `white` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GameResult {
    /// The first player won.
    Black,
    /// The second player won.
    White,
    /// Nobody won.
    Draw,
}

impl GameResult {
    pub(super) const ALL: [Self; 3] = [Self::Black, Self::White, Self::Draw];

    /// A win for this side, or a draw if there is none.
    pub const fn won_by(winner: Option<Colour>) -> Self {
        match winner {
            Some(Colour::Black) => Self::Black,
            Some(Colour::White) => Self::White,
            None => Self::Draw,
        }
    }

    /// The side that won.
    pub const fn winner(self) -> Option<Colour> {
        match self {
            Self::Black => Some(Colour::Black),
            Self::White => Some(Colour::White),
            Self::Draw => None,
        }
    }

    /// The points of the first player and of the second.
    pub(crate) const fn points(self) -> &'static str {
        match self {
            Self::Black => "1-0",
            Self::White => "0-1",
            Self::Draw => "1/2-1/2",
        }
    }

    pub(super) fn from_points(text: &str) -> Option<Self> {
        let text = if matches!(text, "0-0" | "0.5-0.5" | "½-½") { Self::Draw.points() } else { text };
        Self::ALL.into_iter().find(|result| result.points() == text)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
            Self::Draw => "draw",
        })
    }
}
