//! What a person can ask for, and the words for it.

use anyhow::{Context, bail};

use crate::search::Strength;
use crate::types::{Colour, Move, Notation};

/// Each command's words and what it does.
pub const HELP: [(&str, &str); 12] = [
    ("h8", "play a point"),
    ("u, undo", "take back"),
    ("h, hint", "suggest a move"),
    ("b, black", "take Black"),
    ("w, white", "take White"),
    ("both, none", "people playing"),
    ("level 7, +-", "set strength"),
    ("g, go", "move now"),
    ("e, eval", "score on, off"),
    ("p, pass", "play no stone"),
    ("n, new", "start again"),
    ("q, quit", "leave"),
];

/// The colours that people play, as they are shown. The engine plays the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Humans {
    Black,
    White,
    /// Two people
    Both,
    /// Watch the engine play itself
    None,
}

impl Humans {
    pub fn sides(self, notation: Notation) -> Vec<Colour> {
        match self {
            Self::Black => vec![notation.shown(Colour::Black)],
            Self::White => vec![notation.shown(Colour::White)],
            Self::Both => Colour::BOTH.to_vec(),
            Self::None => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Vec<Move>),
    Declare(usize),
    /// A colour at a swap option, and otherwise a change of seats.
    Take(Humans),
    Swap,
    Stay,
    Undo,
    Hint,
    Level(Strength),
    Stronger,
    Weaker,
    Hurry,
    Evaluation,
    Help,
    New,
    Quit,
}

impl Command {
    /// A lone letter is no label, so it can stand for a command on any board.
    pub fn parse(text: &str, notation: Notation) -> anyhow::Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(level) = text.strip_prefix("level") {
            return Ok(Self::Level(level.parse()?));
        }
        if let Ok(count) = text.parse() {
            return Ok(Self::Declare(count));
        }
        Ok(match text.as_str() {
            "b" | "black" => Self::Take(Humans::Black),
            "w" | "white" => Self::Take(Humans::White),
            "both" => Self::Take(Humans::Both),
            "none" => Self::Take(Humans::None),
            "s" | "swap" => Self::Swap,
            "stay" => Self::Stay,
            "u" | "undo" => Self::Undo,
            "h" | "hint" => Self::Hint,
            "+" => Self::Stronger,
            "-" => Self::Weaker,
            "g" | "go" => Self::Hurry,
            "e" | "eval" => Self::Evaluation,
            "p" => Self::Play(vec![Move::Pass]),
            "?" | "help" => Self::Help,
            "n" | "new" => Self::New,
            "q" | "quit" | "exit" => Self::Quit,
            _ => match notation.parse_moves(&text) {
                Ok(moves) if !moves.is_empty() => Self::Play(moves),
                Err(error) if text.contains(|c: char| c.is_ascii_digit()) => Err(error.cause).context(error.text)?,
                _ => bail!("no such command: type a point such as h8, or help"),
            },
        })
    }
}
