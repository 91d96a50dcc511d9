//! One `INFO` line, understood.

use std::num::IntErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use super::refusal::{Excerpt, Refusal};
use super::timing::TimeSetting;
use crate::engine::Engine;
use crate::rules::{Rule, parse_captures};
use crate::search::Strength;

/// The largest table that `hash_size` can ask for is two to this power, in KiB.
pub(super) const MAX_HASH_SIZE_LOG: u32 = 24;
const MAX_PATH_BYTES: usize = 4096;
/// Gomocup's rule number is a sum of flags. This one is for the continuous game.
const CONTINUOUS_FLAG: u8 = 2;
/// Renju with the flag for exactly five, which adds nothing to it.
const EXACT_RENJU: u8 = 5;

/// A key and its value. `None` is no limit.
#[derive(Debug, PartialEq)]
pub(super) enum Setting {
    Time(TimeSetting),
    Rule(RuleChoice),
    /// Only its presence matters: it tells a Gomocup manager from other programs.
    GameType,
    /// The pairs taken by the engine and by its opponent.
    Captures([u8; 2]),
    MaxMemory(Option<u64>),
    HashKibibytes(Option<u64>),
    MaxDepth(Option<u64>),
    MaxNodes(Option<u64>),
    DrawAfter(Option<u64>),
    Threads(usize),
    Strength(Strength),
    Detail(Detail),
    Pondering(bool),
    Weights(PathBuf),
    Book(Option<PathBuf>),
    UseDatabase(bool),
    BookIsReadOnly(bool),
}

/// The value of `INFO rule`.
#[derive(Debug, PartialEq)]
pub(super) enum RuleChoice {
    Known(Variant),
    /// Renju to Yixin-Board, and continuous freestyle to Piskvork.
    Two,
    Unknown(Excerpt),
}

/// A rule, and whether play goes on after a five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Variant {
    pub rule: Rule,
    pub is_continuous: bool,
}

/// Which live lines a GUI has asked for: `show_detail`, a sum of two flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Detail(pub u8);

impl Detail {
    const REALTIME: u8 = 1;
    const INFO: u8 = 2;

    pub fn has_realtime_lines(self) -> bool {
        self.0 & Self::REALTIME != 0
    }

    pub fn has_info_lines(self) -> bool {
        self.0 & Self::INFO != 0
    }
}

impl Setting {
    /// The setting for a key in lower case, or `None` if the key means nothing here.
    pub fn parse(key: &str, value: &str) -> Result<Option<Self>, Refusal> {
        let expected = |what| Refusal::Expected(Excerpt::of(value), what);
        let within =
            |least, most, what| integer(value).filter(|n| (least..=most).contains(n)).ok_or_else(|| expected(what));
        let millis = |least| within(least, i64::MAX, "milliseconds").map(|n| Duration::from_millis(n.max(0) as u64));
        let limit = |what| within(-1, i64::MAX, what).map(|n| (n > 0).then_some(n as u64));
        Ok(Some(match key {
            "timeout_turn" if value.eq_ignore_ascii_case("none") => Self::Time(TimeSetting::Turn(Duration::MAX)),
            "timeout_turn" => Self::Time(TimeSetting::Turn(millis(0)?)),
            "timeout_match" => Self::Time(TimeSetting::Match(millis(0)?)),
            "time_left" => Self::Time(TimeSetting::Left(millis(i64::MIN)?)),
            "time_increment" => Self::Time(TimeSetting::Increment(millis(0)?)),
            "rule" => Self::Rule(RuleChoice::parse(value)),
            "game_type" => Self::GameType,
            "captures" => Self::Captures(parse_captures(value).ok_or_else(|| expected("two counts, such as 2,1"))?),
            "max_memory" => Self::MaxMemory(limit("bytes")?),
            "hash_size" => Self::HashKibibytes(limit("KiB")?),
            "max_depth" => Self::MaxDepth(limit("a depth")?),
            "max_node" => Self::MaxNodes(limit("a count")?),
            "draw_after" => Self::DrawAfter(limit("a number of moves")?),
            "thread_num" => Self::Threads(within(1, Engine::MAX_THREADS as i64, "1 to 256")? as usize),
            "strength" => Self::Strength(value.parse().map_err(|_| expected("1 to 10"))?),
            "show_detail" => Self::Detail(Detail(within(0, 3, "0 to 3")? as u8)),
            "pondering" => Self::Pondering(within(0, 1, "0 or 1")? == 1),
            "usedatabase" => Self::UseDatabase(within(0, 1, "0 or 1")? == 1),
            "book_readonly" | "database_readonly" => Self::BookIsReadOnly(within(0, 1, "0 or 1")? == 1),
            "book" if value.eq_ignore_ascii_case("none") => Self::Book(None),
            "weights" | "book" if value.is_empty() || value.len() > MAX_PATH_BYTES => return Err(expected("a path")),
            "weights" => Self::Weights(value.trim_matches('"').into()),
            "book" => Self::Book(Some(value.trim_matches('"').into())),
            _ => return Ok(None),
        }))
    }
}

impl RuleChoice {
    fn parse(value: &str) -> Self {
        let variant = match value.parse::<u8>() {
            Ok(CONTINUOUS_FLAG) => return Self::Two,
            Ok(code) => Variant::from_code(code),
            Err(_) => value.parse().ok().map(|rule| Variant { rule, is_continuous: false }),
        };
        variant.map_or_else(|| Self::Unknown(Excerpt::of(value)), Self::Known)
    }
}

impl Variant {
    fn from_code(code: u8) -> Option<Self> {
        let rule = match code & !CONTINUOUS_FLAG {
            EXACT_RENJU => Rule::Renju,
            plain => Rule::ALL.iter().copied().find(|rule| rule.gomocup_code() == Some(plain))?,
        };
        Some(Self { rule, is_continuous: code & CONTINUOUS_FLAG != 0 })
    }
}

/// Managers write "unlimited" as the largest number of some type, which may be wider than ours.
fn integer(text: &str) -> Option<i64> {
    match text.parse() {
        Ok(number) => Some(number),
        Err(error) => (*error.kind() == IntErrorKind::PosOverflow).then_some(i64::MAX),
    }
}
