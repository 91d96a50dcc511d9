//! Why a command is refused.

use std::fmt;

use super::lines::MAX_LINE_BYTES;
use crate::opening::{ActionError, OpeningError, UnknownProcedure};
use crate::rules::{IllegalMove, Outcome, ReplayError, SetupError};
use crate::types::{MoveListError, Point, PointError, SizeError};

/// The cause in an `ERROR` line.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("the line is longer than {} KiB", MAX_LINE_BYTES >> 10)]
    LongLine,
    #[error("more than {0} moves or stones")]
    TooMany(usize),
    #[error("DONE is missing")]
    Unfinished,
    #[error("{0}: expected {1}")]
    Expected(Excerpt, &'static str),
    #[error("{0}: {1}")]
    Point(Excerpt, PointError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    MoveList(#[from] MoveListError),
    #[error("no board yet: send START first")]
    NoBoard,
    #[error("unknown rule {0}: set another with INFO rule")]
    UnknownRule(Excerpt),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("{0}: {1}")]
    Move(String, IllegalMove),
    #[error("the game is over: {0}")]
    GameOver(Outcome),
    #[error("BEGIN needs an empty board: use GO to play on")]
    AlreadyBegun,
    #[error("{}: no stone to take back", .0.coordinates())]
    NoStone(Point),
    #[error("with captures or passes, only the last move can be taken back")]
    NotLastMove,
    #[error(transparent)]
    Procedure(#[from] UnknownProcedure),
    #[error(transparent)]
    Action(#[from] ActionError),
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error("the opening is over: play on with BOARD, or POSITION and GO")]
    OpeningOver,
    #[error("this step needs {0} stones")]
    StoneCount(&'static str),
}

/// The beginning of some input, in quotes and in printable ASCII, so that no answer grows or breaks on its account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt(String);

impl Excerpt {
    const CHARACTERS: usize = 32;

    pub fn of(text: &str) -> Self {
        let mut escaped = text.escape_default();
        let beginning: String = escaped.by_ref().take(Self::CHARACTERS).collect();
        Self(if escaped.next().is_some() { beginning + "..." } else { beginning })
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0)
    }
}
