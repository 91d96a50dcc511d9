//! Why a position or a move is refused.

use super::CAPTURES_TO_WIN;
use crate::types::{Move, Point};

/// A position that cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The rule cannot be played on this board.
    #[error("pente-tournament needs a square board of odd size, 7 or more, as does g-pente")]
    UnsuitableSize,
    /// A stone is off the board, or on another.
    #[error("{}: {}", .0.coordinates(), .1)]
    Stone(Point, IllegalMove),
    /// One side has taken enough pairs to have won.
    #[error("{CAPTURES_TO_WIN} captured pairs have already won")]
    TooManyCaptures,
}

/// A move that cannot be made. A foul is not one: it is made, and loses.
///
/// ```
/// use filotto::{Game, IllegalMove, Rule, Size};
///
/// let game = Game::new(Rule::PenteTournament, Size::square(19)?)?;
/// assert_eq!(game.check("a1".parse()?), Err(IllegalMove::OffCentre));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has a result.
    #[error("the game is over")]
    GameOver,
    /// The point is not on this board.
    #[error("off the board")]
    OffBoard,
    /// The point holds a stone.
    #[error("the point is taken")]
    Occupied,
    /// A pass within the first three moves.
    #[error("no pass before move 4")]
    EarlyPass,
    /// Tournament Pente's first stone is off the centre.
    #[error("the first stone goes on the centre")]
    OffCentre,
    /// Tournament Pente's third stone is too near the centre.
    #[error("the first player's second stone goes outside the central 5x5")]
    NearCentre,
    /// G-Pente's third stone is 3 or 4 points from the centre along its row or column.
    #[error("the first player's second stone may not be 3 or 4 points from the centre along its row or column")]
    InLineWithCentre,
}

/// A move list that is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The game cannot begin.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A move cannot be made.
    #[error("move {number} ({played}): {cause}")]
    #[non_exhaustive]
    Move {
        /// Its place in the list, from one.
        number: usize,
        /// The move.
        played: Move,
        /// What is wrong with it.
        cause: IllegalMove,
    },
}
