//! Which moves are worth looking at, and which positions need no search.
//!
//! Everything here is sound under every rule: a result is real, and a move left out of a defence set loses.

mod candidates;
mod defences;
mod static_result;
#[cfg(test)]
mod tests;

pub(crate) use candidates::{fours, near_stones, share_a_five};
pub(crate) use defences::{five_defences, open_four_defences, three_defences};
pub(crate) use static_result::{is_unstoppable_four, static_result};
