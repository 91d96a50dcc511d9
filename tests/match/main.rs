//! `filotto match` through the real program, against mock engines that are shell scripts.
#![cfg(all(unix, feature = "cli"))]

mod arena;
mod faults;
mod openings;
mod results;
mod tournaments;
