//! What every front end needs: a game under its opening procedure, its state, an analysis, a review and puzzles.
//!
//! A front end knows no rules, and asks here. Nothing here prints, opens a file or starts a thread. Work that takes
//! time is lent an engine and a [`Control`](crate::Control) that can stop it, so it can run wherever a front end likes.

mod analysis;
mod effort;
mod forced_win;
pub(crate) mod page;
mod play_session;
mod puzzle;
mod review;
mod stage;
mod state;
mod win_rate;

pub(crate) use analysis::{Analysis, AnalysisRequest, RankedMove, Ranking};
pub(crate) use effort::Effort;
pub(crate) use forced_win::ForcedWin;
pub(crate) use play_session::{PlayError, PlaySession};
pub(crate) use puzzle::{Puzzle, PuzzleFinder, Task};
pub(crate) use review::{Finding, Judgement, Positions, Review, Verdict};
pub(crate) use stage::{Evaluation, Stage, Step};
pub(crate) use state::State;
pub(crate) use win_rate::percentage;
