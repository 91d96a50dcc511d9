//! The small values that every other module speaks in.

mod colour;
mod moves;
mod notation;
mod point;
mod point_set;
mod score;
mod size;
mod symmetry;

pub use colour::Colour;
pub(crate) use colour::{Cell, PerColour};
pub(crate) use moves::{Ending, Sequence, Token, TokenKind, Tokens, spaced};
pub use moves::{Move, MoveListError, parse_moves};
pub use notation::{Notation, UnknownNotation};
pub(crate) use point::Direction;
pub use point::{Point, PointError};
pub(crate) use point_set::PointSet;
pub use score::Score;
pub use size::{Size, SizeError};
pub(crate) use symmetry::Symmetry;
