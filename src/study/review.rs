//! Where a game was won and lost.

mod annotate;
mod balancing;
mod examine;
mod json;
mod verdict;

pub use examine::Positions;
pub use verdict::{Finding, Judgement, Review, Verdict};
