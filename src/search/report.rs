//! What a search tells its caller.

use std::time::Duration;

use crate::types::{Point, Score};

/// A move, its score and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The value to the side to move.
    pub score: Score,
    /// The moves of both sides. There is at least one.
    pub moves: Vec<Point>,
}

/// The state of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The last iteration that gave a result.
    pub depth: u32,
    /// The longest line looked at.
    pub selective_depth: u32,
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// The time since the clock started.
    pub elapsed: Duration,
    /// The best lines, best first. There is at least one.
    pub lines: Vec<Line>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The value of the best move to the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}

/// News from a running search, delivered on the thread that called it.
///
/// ```
/// use filotto::{Control, Engine, Game, Limits, Progress, Rule, Size, parse_moves};
///
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 i9 j8")?)?;
/// let mut limits = Limits::default();
/// limits.depth = Some(3);
/// let mut depths = Vec::new();
/// Engine::new().search(&game, &limits, &Control::default(), |progress| {
///     if let Progress::Iteration(report) = progress {
///         depths.push(report.depth);
///     }
/// })?;
/// assert_eq!(depths, [1, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// An iteration is complete.
    Iteration(&'a Report),
    /// This move is being searched.
    Searching(Point),
    /// This move has been searched in this iteration.
    Searched(Point),
    /// This move loses by force.
    Refuted(Point),
}
