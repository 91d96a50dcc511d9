//! Opening procedures: their rules, and the engine's play in them.

mod action;
mod balance;
mod judge;
mod machine;
mod names;
mod procedure;
mod roles;
mod shape;
#[cfg(test)]
mod tests;

pub use action::{Action, ActionError, Actions};
#[cfg(feature = "cli")]
pub(crate) use balance::outlook;
pub(crate) use balance::{balance_one, balance_two};
pub use machine::{IllegalAction, Opening, OpeningError, Player};
pub use names::NamedOpening;
pub(crate) use procedure::STONES_BEFORE_OFFER;
pub use procedure::{Procedure, Request, UnknownProcedure};
pub(crate) use roles::decide;
pub(crate) use shape::Shape;
