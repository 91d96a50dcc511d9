//! The answer to `STATE`: all that a GUI needs, so that it needs no rules of its own.

use serde::Serialize;

use super::position::Position;
use crate::rules::{Game, Outcome, Rule};
use crate::types::{Colour, Move, Point};

#[derive(Serialize)]
pub(crate) struct State {
    rule: Rule,
    width: usize,
    height: usize,
    to_move: Colour,
    black: Vec<Point>,
    white: Vec<Point>,
    captures: Captures,
    result: Option<&'static str>,
    reason: Option<String>,
    forbidden: Vec<Forbidden>,
    restricted: Vec<Point>,
    dead: Vec<Point>,
    last_move: Option<Point>,
    last_captured: Vec<Point>,
    winning_row: Vec<Point>,
}

#[derive(Serialize)]
struct Captures {
    black: u8,
    white: u8,
}

#[derive(Serialize)]
struct Forbidden {
    point: Point,
    kind: String,
}

impl State {
    pub(super) fn of(position: &Position) -> Self {
        Self::new(position.game(), position.outcome())
    }

    pub fn new(game: &Game, outcome: Option<Outcome>) -> Self {
        let points = || game.size().points();
        let [black, white] =
            Colour::BOTH.map(|colour| points().filter(|&p| game.stone_at(p) == Some(colour)).collect());
        let open_points = || points().filter(|&point| outcome.is_none() && game.is_empty(point));
        Self {
            rule: game.rule(),
            width: game.size().width(),
            height: game.size().height(),
            to_move: game.to_move(),
            black,
            white,
            captures: Captures { black: game.captures(Colour::Black), white: game.captures(Colour::White) },
            result: outcome.map(|outcome| match outcome.winner {
                Some(Colour::Black) => "black",
                Some(Colour::White) => "white",
                None => "draw",
            }),
            reason: outcome.map(|outcome| outcome.reason.to_string()),
            forbidden: open_points()
                .filter_map(|point| Some(Forbidden { point, kind: game.foul_at(point)?.to_string() }))
                .collect(),
            restricted: open_points().filter(|&point| game.check(point.into()).is_err()).collect(),
            dead: game.to_setup().dead,
            last_move: game.moves().last().copied().and_then(Move::point),
            last_captured: game.last_captured().to_vec(),
            winning_row: game.winning_row().unwrap_or_default(),
        }
    }
}
