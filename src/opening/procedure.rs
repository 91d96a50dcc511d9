//! The procedures, as scripts of requests.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::types::Size;

/// Under `rif`, Black offers this many fifth moves.
pub(super) const RIF_OFFERS: usize = 2;
/// Under `soosyrv-8`, White declares at most this many.
pub(super) const SOOSYRV_OFFERS: usize = 8;
/// Under `taraguchi-10`, Black may offer this many.
pub(super) const TARAGUCHI_OFFERS: usize = 10;
/// The stones on the board when fifth moves are offered.
pub(crate) const STONES_BEFORE_OFFER: usize = 4;
/// Four stones have at most this many symmetries, the identity included.
const MOST_SYMMETRIES: usize = 4;

/// A way to begin a game that gives neither player the first move's advantage. It prints and parses as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Procedure {
    /// One of the 26 openings, a swap option, and two fifth moves.
    #[serde(rename = "rif")]
    Rif,
    /// Three stones anywhere. The other player takes a colour, or adds two stones and hands the choice back.
    #[serde(rename = "swap2")]
    Swap2,
    /// As [`Procedure::Rif`], but the number of fifth moves is declared with the opening.
    #[serde(rename = "yamaguchi")]
    Yamaguchi,
    /// White declares up to eight fifth moves with move 4, and a second swap option follows.
    #[serde(rename = "soosyrv-8")]
    Soosyrv8,
    /// A swap option after each of five moves, or ten fifth moves in place of the last two options.
    #[serde(rename = "taraguchi-10")]
    Taraguchi10,
    /// Four stones anywhere, which capture as usual. The other player takes a colour.
    #[serde(rename = "d-pente")]
    DPente,
}

/// What a procedure asks of the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// [`Action::Place`](super::Action::Place) with this many moves.
    Place(usize),
    /// [`Action::Declare`](super::Action::Declare) with a number from one to this.
    Declare(usize),
    /// [`Action::Swap`](super::Action::Swap) or [`Action::Stay`](super::Action::Stay).
    Swap,
    /// As [`Request::Swap`], which ends the procedure; or place this many moves, and the opponent may swap.
    SwapOrPlace(usize),
    /// As [`Request::Swap`]; or keep Black and offer this many fifth moves.
    SwapOrOffer(usize),
    /// [`Action::Offer`](super::Action::Offer) with this many fifth moves.
    Offer(usize),
    /// [`Action::Pick`](super::Action::Pick) with one of the fifth moves offered.
    Pick,
}

/// Stands in a script for the number that the board allows or that a player has declared.
pub(super) const OPEN_COUNT: usize = 0;

impl Procedure {
    /// Every procedure.
    pub const ALL: &[Self] =
        &[Self::Rif, Self::Swap2, Self::Yamaguchi, Self::Soosyrv8, Self::Taraguchi10, Self::DPente];

    /// The name used in the protocol, on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rif => "rif",
            Self::Swap2 => "swap2",
            Self::Yamaguchi => "yamaguchi",
            Self::Soosyrv8 => "soosyrv-8",
            Self::Taraguchi10 => "taraguchi-10",
            Self::DPente => "d-pente",
        }
    }

    /// The requests in order, along the longest branch.
    pub(super) const fn script(self) -> &'static [Request] {
        use Request::{Declare, Offer, Pick, Place, Swap, SwapOrOffer, SwapOrPlace};
        match self {
            Self::Rif => &[Place(3), Swap, Place(1), Offer(RIF_OFFERS), Pick],
            Self::Swap2 => &[Place(3), SwapOrPlace(2), Swap],
            Self::DPente => &[Place(4), Swap],
            Self::Yamaguchi => &[Place(3), Declare(OPEN_COUNT), Swap, Place(1), Offer(OPEN_COUNT), Pick],
            Self::Soosyrv8 => &[Place(3), Swap, Place(1), Declare(SOOSYRV_OFFERS), Swap, Offer(OPEN_COUNT), Pick],
            Self::Taraguchi10 => &[
                Place(1),
                Swap,
                Place(1),
                Swap,
                Place(1),
                Swap,
                Place(1),
                SwapOrOffer(TARAGUCHI_OFFERS),
                Place(1),
                Swap,
            ],
        }
    }

    /// How many moves are placed in growing squares round the centre: 1x1, 3x3, 5x5 and so on.
    pub(super) const fn confined_moves(self) -> usize {
        match self {
            Self::Swap2 | Self::DPente => 0,
            Self::Rif | Self::Yamaguchi | Self::Soosyrv8 => 3,
            Self::Taraguchi10 => 5,
        }
    }
}

/// The number of distinct fifth moves that any four stones leave on this board.
pub(super) const fn assured_fifth_moves(size: Size) -> usize {
    (size.area() - STONES_BEFORE_OFFER) / MOST_SYMMETRIES
}

impl fmt::Display for Procedure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no procedure has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown opening rule: choose from {}", Procedure::ALL.iter().map(|p| p.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownProcedure;

impl FromStr for Procedure {
    type Err = UnknownProcedure;

    fn from_str(text: &str) -> Result<Self, UnknownProcedure> {
        Self::ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(text.trim())).ok_or(UnknownProcedure)
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        match *self {
            Self::Place(count) => write!(f, "place {count} stone{}", plural(count)),
            Self::Declare(most) => write!(f, "declare 1 to {most} fifth moves"),
            Self::Swap => write!(f, "swap or stay"),
            Self::SwapOrPlace(count) => write!(f, "swap, stay or place {count} stones"),
            Self::SwapOrOffer(count) => write!(f, "swap, stay or offer {count} fifth moves"),
            Self::Offer(count) => write!(f, "offer {count} fifth move{}", plural(count)),
            Self::Pick => write!(f, "pick a fifth move"),
        }
    }
}
