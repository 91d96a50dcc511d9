//! Selective alpha-beta search.

mod clock;
mod limits;
mod report;

pub use clock::{Clock, Control};
pub use limits::{Limits, Strength, StrengthError};
pub use report::{Line, Progress, Report};
