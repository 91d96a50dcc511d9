#![doc = include_str!("../README.md")]
// The engine of the static site has no protocol, and so no use for what only that needs.
#![cfg_attr(filotto_site, allow(dead_code, unused_imports))]

mod board;
#[cfg(feature = "book")]
// The command line is the only user of some of it.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod book;
mod engine;
mod eval;
#[cfg(all(any(test, fuzzing), feature = "cli"))]
#[doc(hidden)]
pub mod fuzzing;
mod host;
#[cfg(feature = "cli")]
mod learn;
mod movegen;
mod opening;
mod pattern;
#[cfg(not(filotto_site))]
mod protocol;
mod record;
mod rules;
mod search;
mod solver;
// Parts of it serve the command line alone.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod study;
#[cfg(feature = "cli")]
mod tools;
mod types;

#[cfg(feature = "book")]
pub use book::{Basis, Book, BookError, BookMove, Page, Tally, Value};
pub use engine::{Background, Engine, GameOver, SearchPanicked, Update};
pub use eval::WeightsError;
pub use opening::{
    Action, ActionError, Actions, IllegalAction, NamedOpening, Opening, OpeningError, Player, Procedure, Request,
    UnknownProcedure,
};
pub use record::{
    BoardEdit, Format, GameInfo, GameResult, Node, NodeId, ReadError, ReadWarning, Record, Records, RenLibWriter,
    UnknownFormat, WriteError,
};
pub use rules::{Foul, Game, IllegalMove, Outcome, Reason, ReplayError, Rule, Setup, SetupError, UnknownRule};
pub use search::{Clock, Control, Limits, Line, Progress, Report, Strength, StrengthError};
pub use solver::{Attack, Defences, FirstMoves, Proof, ProofError, Query, Solution, Solver, Status, UnknownAttack};
pub use types::{
    Colour, Move, MoveListError, Notation, Point, PointError, Score, Size, SizeError, UnknownNotation, parse_moves,
};

/// The entry points of the package's own programs. They are no part of the library's API.
#[doc(hidden)]
pub mod programs {
    #[cfg(filotto_site)]
    pub use crate::eval::supply_weights;
    #[cfg(not(filotto_site))]
    pub use crate::protocol::main as pbrain_filotto;
    pub use crate::study::page::answer_page;
    #[cfg(feature = "cli")]
    pub use crate::tools::main as filotto;
}
