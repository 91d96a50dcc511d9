//! What the engine can say.

use std::fmt;

use serde::Serialize;

use super::refusal::{Excerpt, Refusal};
use crate::opening::Action;
use crate::types::{Move, Point, spaced};

/// One line of output.
#[derive(Debug, PartialEq)]
pub(super) enum Reply {
    Ok,
    Move(Move),
    Moves(Vec<Point>),
    Swap,
    Opening(Action),
    About,
    Forbidden(Vec<Point>),
    /// A keyword and a JSON object.
    Json(&'static str, String),
    Message(String),
    /// A comment from the book: the one answer that may run over several lines.
    #[cfg(feature = "book")]
    Comment(String),
    /// A line for the analysis display of Yixin-Board's newer fork. Piskvork would take it for a move.
    Info(String),
    Error(Refusal),
    Unknown(Excerpt),
}

impl Reply {
    pub fn json(keyword: &'static str, object: &impl Serialize) -> Self {
        Self::Json(keyword, serde_json::to_string(object).expect("our objects have only names for keys"))
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => write!(f, "OK"),
            Self::Move(Move::Place(point)) => write!(f, "{}", point.coordinates()),
            Self::Move(Move::Pass) => write!(f, "pass"),
            Self::Moves(points) => write!(f, "{}", spaced(points.iter().map(|point| point.coordinates()))),
            Self::Swap => write!(f, "SWAP"),
            Self::Opening(action) => write!(f, "OPENING {action}"),
            Self::About => {
                write!(f, r#"name="Filotto", version="{}", author="The Filotto project""#, env!("CARGO_PKG_VERSION"))
            }
            Self::Forbidden(points) => {
                write!(f, "FORBID ")?;
                points.iter().try_for_each(|point| write!(f, "{:02}{:02}", point.x(), point.y()))?;
                write!(f, ".")
            }
            Self::Json(keyword, object) => write!(f, "{keyword} {object}"),
            // A second line would be read as a move.
            Self::Message(text) => write!(f, "MESSAGE {}", text.replace(char::is_control, " ")),
            #[cfg(feature = "book")]
            Self::Comment(text) => {
                let text = text.replace(|character: char| character.is_control() && !"\n\t".contains(character), " ");
                write!(f, "MESSAGE DATABASE TEXT \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Self::Info(text) => write!(f, "INFO {text}"),
            Self::Error(cause) => write!(f, "ERROR {cause}"),
            Self::Unknown(name) => write!(f, "UNKNOWN command {name}"),
        }
    }
}
