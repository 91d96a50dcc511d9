//! The Gomocup protocol, Yixin-Board's additions to it and our own. `protocol.md` is the manual.
//!
//! Three threads take part. The reader turns lines into commands, the session answers them in order, and each search
//! runs in the background. The session is thus always free to pass on a stop, and outlives a search that panics.

mod blocks;
mod command;
mod database;
mod fallback;
#[cfg(all(any(test, fuzzing), feature = "cli"))]
pub(crate) mod fuzzing;
mod inbox;
mod lines;
mod output;
mod parser;
mod position;
mod program;
mod refusal;
mod reply;
mod reporter;
mod session;
mod setting;
mod settings;
mod timing;

pub use program::main;
