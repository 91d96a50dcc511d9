//! What a player does in an opening, and its text.

use std::fmt;
use std::str::FromStr;

use crate::types::{Point, PointError, parse_moves};

const KEYWORDS: [&str; 6] = ["place", "declare", "swap", "stay", "offer", "pick"];
const QUOTED_CHARACTERS: usize = 24;

/// One step of an opening procedure. It prints and parses as shown for each kind; a point may also be `7,7`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// `place h8 h9 j10`: the next moves, in alternating colours.
    Place(Vec<Point>),
    /// `declare 5`: the number of fifth moves that Black must offer.
    Declare(usize),
    /// `swap`: the players exchange colours.
    Swap,
    /// `stay`: the players keep their colours.
    Stay,
    /// `offer g7 i9`: Black's fifth moves.
    Offer(Vec<Point>),
    /// `pick g7`: the fifth move that White keeps.
    Pick(Point),
}

/// Actions on one line, such as `place h8 h9 j10; swap; place i9`. The semicolons are optional when parsing.
///
/// ```
/// use filotto::{Action, Actions};
///
/// let actions: Actions = "place h8 h9 j10 declare 2 swap".parse()?;
/// assert_eq!(actions.0[1..], [Action::Declare(2), Action::Swap]);
/// assert_eq!(actions.to_string(), "place h8 h9 j10; declare 2; swap");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Actions(pub Vec<Action>);

/// Text that is no action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?}: {cause}")]
pub struct ActionError {
    text: String,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("an action begins with one of {}", KEYWORDS.join(", "))]
    Keyword,
    #[error(transparent)]
    Point(#[from] PointError),
    #[error("{0}")]
    Argument(&'static str),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (keyword, points) = match self {
            Self::Declare(count) => return write!(f, "declare {count}"),
            Self::Place(points) => ("place", points.as_slice()),
            Self::Swap => ("swap", &[][..]),
            Self::Stay => ("stay", &[][..]),
            Self::Offer(points) => ("offer", points.as_slice()),
            Self::Pick(point) => ("pick", std::slice::from_ref(point)),
        };
        f.write_str(keyword)?;
        points.iter().try_for_each(|point| write!(f, " {point}"))
    }
}

impl FromStr for Action {
    type Err = ActionError;

    fn from_str(text: &str) -> Result<Self, ActionError> {
        let text = text.trim();
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        parse_action(&keyword.to_ascii_lowercase(), rest.trim())
            .map_err(|cause| ActionError { text: text.chars().take(QUOTED_CHARACTERS).collect(), cause })
    }
}

fn parse_action(keyword: &str, rest: &str) -> Result<Action, Cause> {
    match keyword {
        "place" => parse_points(rest).map(Action::Place),
        "declare" => rest.parse().map(Action::Declare).map_err(|_| Cause::Argument("it takes one number")),
        "swap" | "stay" if !rest.is_empty() => Err(Cause::Argument("nothing may follow the word")),
        "swap" => Ok(Action::Swap),
        "stay" => Ok(Action::Stay),
        "offer" => parse_points(rest).map(Action::Offer),
        "pick" => match parse_points(rest)?[..] {
            [point] => Ok(Action::Pick(point)),
            _ => Err(Cause::Argument("it takes one point")),
        },
        _ => Err(Cause::Keyword),
    }
}

fn parse_points(text: &str) -> Result<Vec<Point>, Cause> {
    let moves = parse_moves(text).map_err(|error| error.cause)?;
    moves.into_iter().map(|played| played.point().ok_or(Cause::Argument("an opening has no pass"))).collect()
}

impl fmt::Display for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Action::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl FromStr for Actions {
    type Err = ActionError;

    fn from_str(text: &str) -> Result<Self, ActionError> {
        let is_keyword = |word: &str| KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
        let mut actions = Vec::new();
        for part in text.split(';') {
            let words: Vec<&str> = part.split_whitespace().collect();
            for phrase in words.chunk_by(|_, next| !is_keyword(next)) {
                actions.push(phrase.join(" ").parse()?);
            }
        }
        Ok(Self(actions))
    }
}
