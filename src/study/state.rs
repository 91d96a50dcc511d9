//! The state of a game in JSON: all that a GUI needs, so that it needs no rules of its own.

use serde::Serialize;

use crate::rules::{Explanation, Flaw, Game, Outcome, Row, Rule};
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
    forbidden: Vec<PointKind>,
    restricted: Vec<Point>,
    dead: Vec<Point>,
    last_move: Option<Point>,
    last_captured: Vec<Point>,
    winning_row: Vec<Point>,
    explanations: Vec<Explained>,
}

#[derive(Serialize)]
struct Captures {
    black: u8,
    white: u8,
}

/// A point, and the kind of its foul or flaw.
#[derive(Serialize)]
struct PointKind {
    point: Point,
    kind: String,
}

#[derive(Serialize)]
struct Explained {
    point: Point,
    kind: Option<String>,
    rows: Vec<ExplainedRow>,
}

#[derive(Serialize)]
struct ExplainedRow {
    kind: String,
    stones: Vec<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flaws: Vec<PointKind>,
}

impl From<Explanation> for Explained {
    fn from(Explanation { point, foul, rows }: Explanation) -> Self {
        let flaw = |(point, flaw): (Point, Flaw)| PointKind { point, kind: flaw.to_string() };
        let row = |Row { kind, stones, flaws }| ExplainedRow {
            kind: kind.to_string(),
            stones,
            flaws: flaws.into_iter().map(flaw).collect(),
        };
        Self { point, kind: foul.map(|foul| foul.to_string()), rows: rows.into_iter().map(row).collect() }
    }
}

impl State {
    /// The outcome is given apart, since a front end may count a row that was set up.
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
                .filter_map(|point| Some(PointKind { point, kind: game.foul_at(point)?.to_string() }))
                .collect(),
            restricted: open_points().filter(|&point| game.check(point.into()).is_err()).collect(),
            dead: game.to_setup().dead,
            last_move: game.moves().last().copied().and_then(Move::point),
            last_captured: game.last_captured().to_vec(),
            winning_row: game.winning_row().unwrap_or_default(),
            explanations: open_points().filter_map(|point| game.explain_foul(point)).map(Explained::from).collect(),
        }
    }
}
