//! What the solver is asked, and what it answers.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::types::{Move, Point};

/// A kind of forced win. Each kind holds those before it.
///
/// It prints as `VCF`, `VCT`, `threats` or `any`, and parses from either letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Attack {
    /// By fours alone: every attacking move threatens to win with the next.
    Vcf,
    /// By fours and threes, which threaten a four that cannot be stopped.
    Vct,
    /// By any moves that threaten a VCF. This is what players and puzzle books call a VCT.
    Threats,
    /// By any moves, quiet ones too. A search for such a win is seldom exhaustive.
    Any,
}

impl Attack {
    pub(crate) const ALL: [Self; 4] = [Self::Vcf, Self::Vct, Self::Threats, Self::Any];

    /// What follows "a" or "no" in a sentence.
    pub(crate) const fn noun(self) -> &'static str {
        match self {
            Self::Vcf => "VCF",
            Self::Vct => "VCT",
            Self::Threats => "win by threats",
            Self::Any => "win with quiet moves",
        }
    }

    /// What follows "wins" in a sentence.
    pub(crate) const fn means(self) -> &'static str {
        match self {
            Self::Vcf => "by VCF",
            Self::Vct => "by VCT",
            Self::Threats => "by threats",
            Self::Any => "with quiet moves",
        }
    }
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Vcf => "VCF",
            Self::Vct => "VCT",
            Self::Threats => "threats",
            Self::Any => "any",
        })
    }
}

/// A name that no [`Attack`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown kind of win: choose vcf, vct, threats or any")]
#[non_exhaustive]
pub struct UnknownAttack;

impl FromStr for Attack {
    type Err = UnknownAttack;

    fn from_str(text: &str) -> Result<Self, UnknownAttack> {
        let is_named = |attack: &Self| attack.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or(UnknownAttack)
    }
}

/// What to look for, and for how long.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// The kind of win.
    pub attack: Attack,
    /// Whether the win must be a shortest one. A four that the defender slips in, and its block, do not count.
    pub shortest: bool,
    /// The time limit.
    pub time: Option<Duration>,
    /// The most positions to visit, give or take a few hundred. With no time limit, the answer is repeatable.
    pub nodes: Option<u64>,
}

impl Query {
    /// The time limit of a new query.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

    /// Any win of this kind, within [`Query::DEFAULT_TIME`].
    pub const fn new(attack: Attack) -> Self {
        Self { attack, shortest: false, time: Some(Self::DEFAULT_TIME), nodes: None }
    }
}

/// Whether there is a win. It prints as in JSON: `win`, `none` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is, against every defence.
    Win,
    /// There is none of the kind asked for: the search was exhaustive.
    None,
    /// A limit or a stop request came first.
    Unknown,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::None => "none",
            Self::Unknown => "unknown",
        })
    }
}

/// The answer to a [`Query`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether there is a win.
    pub status: Status,
    /// For a win, legal moves of both sides that end in it. The defender passes only if it has no legal point.
    pub line: Vec<Move>,
    /// Whether no win of the kind asked for is shorter. Only if that was asked for, and the limits left room to show it.
    pub is_shortest: bool,
    /// The positions visited.
    pub nodes: u64,
    /// For a win, the narrowest kind that holds all its lines.
    pub kind: Option<Attack>,
    /// The widest kind of win that the search has shown there to be none of.
    pub ruled_out: Option<Attack>,
}

impl Solution {
    pub(crate) const UNKNOWN: Self =
        Self { status: Status::Unknown, line: Vec::new(), is_shortest: false, nodes: 0, kind: None, ruled_out: None };
}

/// The first moves that win. Every legal move that is in neither list begins no win of the kind asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstMoves {
    /// One of the wins. Unless there is one, the lists are empty.
    pub solution: Solution,
    /// The moves that win, fours that only put the win off included.
    pub winning: Vec<Point>,
    /// The moves that the limits left undecided.
    pub unknown: Vec<Point>,
    /// The positions visited, those of `solution` included.
    pub nodes: u64,
}

/// The answers to a threat. Every legal move that is in none of the lists loses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defences {
    /// The opponent's win if the side to move passes. Unless there is one, the lists are empty.
    pub threat: Solution,
    /// The moves after which the opponent has no win of this kind, apart from those in `fours`.
    pub holding: Vec<Point>,
    /// The fours after which it has none. They may only put the loss off, since the attack can begin anew.
    pub fours: Vec<Point>,
    /// The moves that the limits left undecided.
    pub unknown: Vec<Point>,
    /// The positions visited, those of `threat` included.
    pub nodes: u64,
}
