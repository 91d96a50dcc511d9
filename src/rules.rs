//! The rule sets, and a plain referee: the judge of real games, and the oracle that the fast board is tested against.

mod errors;
mod game;
mod grid;
mod outcome;
mod rule;
mod setup;
#[cfg(test)]
pub(crate) mod testing;

pub use errors::{IllegalMove, ReplayError, SetupError};
pub use game::Game;
pub(crate) use grid::{Explanation, Flaw, Row};
pub use outcome::{Foul, Outcome, Reason};
#[cfg(feature = "cli")]
pub(crate) use rule::TOURNAMENT_DISTANCE;
pub(crate) use rule::{CAPTURE_LENGTH, CAPTURES_TO_WIN, Capture, FIVE, FiveRule};
pub use rule::{Rule, UnknownRule};
pub use setup::Setup;
pub(crate) use setup::parse_captures;
