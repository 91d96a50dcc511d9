//! The four kinds of game that code is compiled for, so that none pays for another's rules.

use std::fmt::Debug;

use crate::pattern::Pairs;
use crate::rules::Capture;

/// What a site keeps of its [`Pairs`]: all, or nothing where pairs do not matter.
pub(crate) trait KeptPairs: Copy + Debug + Default + Eq + Send + Sync + From<Pairs> + Into<Pairs> {}

/// Takes no room, which saves a tenth of the work of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NoPairs;

impl KeptPairs for Pairs {}
impl KeptPairs for NoPairs {}

impl From<Pairs> for NoPairs {
    fn from(_: Pairs) -> Self {
        Self
    }
}

impl From<NoPairs> for Pairs {
    fn from(_: NoPairs) -> Self {
        Self::default()
    }
}

/// What a move can do besides adding a stone. What wins is a matter for the pattern tables.
pub(crate) trait Mechanics: Copy + Send + Sync + 'static {
    type Pairs: KeptPairs;
    const FOULS: bool;
    const CAPTURE: Capture;
    const HAS_CAPTURES: bool = !matches!(Self::CAPTURE, Capture::None);
}

/// Freestyle, standard and both Caros.
#[derive(Clone, Copy)]
pub(crate) struct Gomoku;

#[derive(Clone, Copy)]
pub(crate) struct Renju;

#[derive(Clone, Copy)]
pub(crate) struct Pente;

#[derive(Clone, Copy)]
pub(crate) struct Repensi;

impl Mechanics for Gomoku {
    type Pairs = NoPairs;
    const FOULS: bool = false;
    const CAPTURE: Capture = Capture::None;
}

impl Mechanics for Renju {
    type Pairs = NoPairs;
    const FOULS: bool = true;
    const CAPTURE: Capture = Capture::None;
}

impl Mechanics for Pente {
    type Pairs = Pairs;
    const FOULS: bool = false;
    const CAPTURE: Capture = Capture::Remove;
}

impl Mechanics for Repensi {
    type Pairs = Pairs;
    const FOULS: bool = true;
    const CAPTURE: Capture = Capture::Flip;
}

/// `with_mechanics!(rule, M => body)` evaluates `body` with `M` naming the rule's [`Mechanics`].
macro_rules! with_mechanics {
    ($rule:expr, $mechanics:ident => $body:expr) => {{
        use $crate::rules::Rule;
        match $rule {
            Rule::Freestyle | Rule::Standard | Rule::Caro | Rule::CaroOverline => {
                type $mechanics = $crate::board::Gomoku;
                $body
            }
            Rule::Renju => {
                type $mechanics = $crate::board::Renju;
                $body
            }
            Rule::Pente | Rule::PenteTournament | Rule::GPente => {
                type $mechanics = $crate::board::Pente;
                $body
            }
            Rule::Repensi => {
                type $mechanics = $crate::board::Repensi;
                $body
            }
        }
    }};
}

pub(crate) use with_mechanics;
