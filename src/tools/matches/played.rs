//! A finished game, as it is printed and kept.

use serde::{Deserialize, Serialize};

use crate::record::GameResult;
use crate::types::Point;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    #[serde(rename = "game")]
    pub number: u64,
    pub black: String,
    pub white: String,
    pub result: GameResult,
    pub reason: String,
    /// What the loser did, if the game was lost off the board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// How many of the moves came from the opening.
    pub opening: usize,
    /// The steps of the opening procedure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<String>,
    /// The fifth moves offered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offered: Vec<Point>,
    pub moves: Vec<Point>,
    /// The milliseconds that each move after the opening took.
    pub ms: Vec<u32>,
}

impl Played {
    /// The names of the winner and the loser.
    pub fn winner_and_loser(&self) -> Option<(&str, &str)> {
        match self.result {
            GameResult::Black => Some((&self.black, &self.white)),
            GameResult::White => Some((&self.white, &self.black)),
            GameResult::Draw => None,
        }
    }
}
