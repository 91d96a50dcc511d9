//! The two players, and what a point can hold.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// A player. `!colour` is the opponent.
///
/// ```
/// use filotto::Colour;
///
/// assert_eq!(Colour::after_moves(3), !Colour::Black);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The first player, in every game.
    Black,
    /// The second player.
    White,
}

impl Colour {
    /// Both colours, in order of play.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The side to move after this many moves.
    pub const fn after_moves(count: usize) -> Self {
        Self::BOTH[count % 2]
    }
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// One value for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PerColour<T>(pub [T; 2]);

impl<T> PerColour<T> {
    pub fn from_fn(value: impl FnMut(Colour) -> T) -> Self {
        Self(Colour::BOTH.map(value))
    }
}

impl<T> Index<Colour> for PerColour<T> {
    type Output = T;

    fn index(&self, colour: Colour) -> &T {
        &self.0[colour as usize]
    }
}

impl<T> IndexMut<Colour> for PerColour<T> {
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self.0[colour as usize]
    }
}

/// What a point holds. The discriminants are the two bits of a line word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Empty = 0,
    Black = 1,
    White = 2,
    /// Off the board, or a dead stone. It joins no line, but neither blocks a Caro five nor flanks a capture.
    Edge = 3,
}

impl Cell {
    pub const fn from_bits(bits: u32) -> Self {
        match bits & 3 {
            0 => Self::Empty,
            1 => Self::Black,
            2 => Self::White,
            _ => Self::Edge,
        }
    }

    pub const fn stone(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self::Black,
            Colour::White => Self::White,
        }
    }

    pub const fn colour(self) -> Option<Colour> {
        match self {
            Self::Black => Some(Colour::Black),
            Self::White => Some(Colour::White),
            Self::Empty | Self::Edge => None,
        }
    }
}
