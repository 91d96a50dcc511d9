//! The rule sets, and a plain referee: the judge of real games, and the oracle that the fast board is tested against.

mod game;
mod grid;
mod outcome;
mod rule;
#[cfg(test)]
pub(crate) mod testing;

pub use game::{Game, IllegalMove, ReplayError, Setup, SetupError};
pub use outcome::{Foul, Outcome, Reason};
pub(crate) use rule::{CAPTURE_LENGTH, CAPTURES_TO_WIN, Capture, FIVE, FiveRule, TOURNAMENT_DISTANCE};
pub use rule::{Rule, UnknownRule};
