//! Opening procedures: their rules, and the engine's play in them.

mod action;
mod machine;
mod names;
mod procedure;
mod shape;
#[cfg(test)]
mod tests;

pub use action::{Action, ActionError, Actions};
pub use machine::{IllegalAction, Opening, OpeningError, Player};
pub use names::NamedOpening;
pub use procedure::{Procedure, Request, UnknownProcedure};
