//! What the book shows of a position.

use std::cmp::Reverse;

use rusqlite::Connection;
use serde_json::json;

use super::backing::Family;
use super::entry::{Entry, Standing};
use super::error::Result;
use super::key::Key;
use super::value::{Basis, Tally, Value};
use super::{neighbours, rows};
use crate::rules::Game;
use crate::types::{Move, Point};

/// A position as the book knows it. All points are in the orientation of the game that was asked about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// Whether the book has the position itself. It may have some of its children either way.
    pub is_known: bool,
    /// The value to the side to move.
    pub value: Option<Value>,
    /// What has been said of the position.
    pub comment: String,
    /// The texts on empty points, symmetric twins included.
    pub labels: Vec<(Point, String)>,
    /// The moves to other positions of the book, symmetric twins included, best first.
    pub moves: Vec<BookMove>,
}

/// A move that the book knows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    pub played: Move,
    /// The other points that make the same position, but for symmetry.
    pub twins: Vec<Point>,
    /// The value to its player.
    pub value: Option<Value>,
    /// The depth of the deepest search of the move.
    pub depth: u32,
    /// The nodes of that search, if it was Filotto's.
    pub nodes: u64,
    /// The games in which it, or a twin, was played here.
    pub tally: Tally,
    /// The comment on the position after it.
    pub comment: String,
}

impl BookMove {
    fn new(played: Move, standing: Standing, entry: &Entry, tally: Option<Tally>) -> Self {
        let claimed_depth = entry.claim.map_or(0, |claim| claim.depth.max(0) as u32);
        let depth = if standing.own().is_some() { entry.work().depth } else { claimed_depth };
        let (nodes, tally, comment) = (entry.work().nodes, tally.unwrap_or_default(), entry.comment.clone());
        Self { played, twins: Vec::new(), value: standing.value(), depth, nodes, tally, comment }
    }
}

impl Family {
    /// A point shows its own label, or else that of a twin.
    pub fn labels(&self) -> Vec<(Point, String)> {
        let held = self.entry.iter().flat_map(|entry| &entry.labels);
        let own = held.clone().map(|(point, text)| (self.frame.turned_back(*point), text.clone()));
        let shared =
            held.flat_map(|(point, text)| self.frame.twins(*point).into_iter().map(|twin| (twin, text.clone())));
        let mut labels: Vec<_> = own.chain(shared).collect();
        labels.sort_by_key(|&(point, _)| point);
        labels.dedup_by_key(|&mut (point, _)| point);
        labels
    }
}

impl Page {
    pub(super) fn load(connection: &Connection, game: &Game) -> Result<Self> {
        let family = Family::load(connection, game)?;
        let tally = |played| family.entry.as_ref()?.tally(played);
        let mut moves = Vec::new();
        for child in &family.children {
            let stored = family.frame.stored(child.point);
            let twins = family.frame.twins(stored);
            moves.extend(twins.iter().map(|&point| BookMove {
                twins: twins.iter().copied().filter(|&twin| twin != point).collect(),
                ..BookMove::new(point.into(), child.standing, &child.entry, tally(stored.into()))
            }));
        }
        if let Some(passed) = tally(Move::Pass).and_then(|_| neighbours::after(game, Move::Pass))
            && let Some(entry) = rows::load(connection, &Key::of(&passed))?
        {
            moves.push(BookMove::new(Move::Pass, entry.standing.earlier(), &entry, tally(Move::Pass)));
        }
        // A move of no known value comes after the estimates, and before the losses.
        let rank = |known: &BookMove| known.value.map_or((0, -crate::types::Score::INFINITE), Value::rank);
        moves.sort_by_key(|known| Reverse((rank(known), known.tally.games)));
        let (value, labels) = (family.standing(game).value(), family.labels());
        let is_known = family.entry.is_some();
        Ok(Self { is_known, value, comment: family.entry.unwrap_or_default().comment, labels, moves })
    }

    /// The object that `filotto book show --json` prints.
    pub fn to_json(&self) -> serde_json::Value {
        let label_of = |point| self.labels.iter().find(|(at, _)| Some(*at) == point).map(|(_, text)| text);
        let known = |known: &BookMove| {
            let BookMove { played, twins, value, depth, nodes, tally, comment } = known;
            let object = json!({
                "point": played, "twins": twins, "depth": depth, "nodes": nodes, "comment": comment,
                "label": label_of(played.point()),
                "games": tally.games, "wins": tally.wins, "draws": tally.draws, "losses": tally.losses,
            });
            with_value(object, *value)
        };
        let labels: Vec<_> = self.labels.iter().map(|(point, text)| json!({ "point": point, "text": text })).collect();
        let moves: Vec<_> = self.moves.iter().map(known).collect();
        let object = json!({ "known": self.is_known, "comment": self.comment, "labels": labels, "moves": moves });
        with_value(object, self.value)
    }
}

fn with_value(mut object: serde_json::Value, value: Option<Value>) -> serde_json::Value {
    let estimate = value.filter(|value| value.basis == Basis::Estimate);
    object["win_rate"] = json!(value.map(|value| (f64::from(value.score.win_rate()) * 1000.0).round() / 1000.0));
    object["score"] = json!(estimate.map(|value| value.score.value()));
    object["result"] = json!(value.and_then(Value::result));
    object["plies"] = json!(value.and_then(Value::plies));
    object["basis"] = json!(value.map(|value| value.basis));
    object
}
