//! A record as JSON, in which the browser board edits and stores it. Nothing of a record is lost on the way.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::sgf::LABELS;
use super::{BoardEdit, GameInfo, Node, NodeId, Record};
use crate::rules::{Rule, Setup};
use crate::types::{Colour, Move, Point, Size};

const VERSION: u32 = 1;

/// The nodes lie flat, each after its parent, so that no depth of variations can overflow a stack.
#[derive(Serialize, Deserialize)]
pub(crate) struct RecordJson {
    version: u32,
    rule: Rule,
    #[serde(default)]
    rule_assumed: bool,
    size: Size,
    #[serde(default, with = "InfoJson")]
    info: GameInfo,
    #[serde(default)]
    month_first: bool,
    #[serde(default)]
    setup: SetupJson,
    nodes: Vec<NodeJson>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "GameInfo")]
struct InfoJson {
    black: String,
    white: String,
    name: String,
    event: String,
    site: String,
    round: String,
    date: String,
    result: Option<super::GameResult>,
    reason: String,
    procedure: Option<crate::opening::Procedure>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SetupJson {
    black: Vec<Point>,
    white: Vec<Point>,
    dead: Vec<Point>,
    captures: [u8; 2],
    to_move: Option<Colour>,
}

/// What leads from a position to the next: a point, `null` for a pass, or stones that are set up.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Change {
    Move(Move),
    Edit { points: Vec<(Point, Option<Colour>)>, to_move: Colour },
}

#[derive(Serialize, Deserialize)]
struct NodeJson {
    /// The first node is the root, whose parent and turn mean nothing.
    parent: usize,
    turn: Change,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    time_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    labels: Vec<(Point, String)>,
    /// The marks in `markup` that can be drawn, each as a character. They are not read back.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    shapes: Vec<(Point, char)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    markup: Vec<(String, Vec<String>)>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordJsonError {
    #[error("a stored game of version {0}: this program reads version {VERSION}")]
    Version(u32),
    #[error("a stored game is damaged: node {0} comes before its parent")]
    Order(usize),
}

impl From<&Setup> for SetupJson {
    fn from(setup: &Setup) -> Self {
        let of = |colour| setup.stones.iter().filter(|stone| stone.1 == colour).map(|stone| stone.0).collect();
        let [black, white] = Colour::BOTH.map(of);
        Self { black, white, dead: setup.dead.clone(), captures: setup.captures, to_move: setup.to_move }
    }
}

impl From<&SetupJson> for Setup {
    fn from(json: &SetupJson) -> Self {
        let black = json.black.iter().map(|&point| (point, Colour::Black));
        let stones = black.chain(json.white.iter().map(|&point| (point, Colour::White))).collect();
        Self { stones, dead: json.dead.clone(), captures: json.captures, to_move: json.to_move }
    }
}

impl NodeJson {
    fn new(parent: usize, node: &Node) -> Self {
        let turn = match node.edit() {
            Some(edit) => Change::Edit { points: edit.points.clone(), to_move: edit.to_move },
            None => Change::Move(node.played.unwrap_or(Move::Pass)),
        };
        Self {
            parent,
            turn,
            comment: node.comment.clone(),
            time_ms: node.time.map(|time| time.as_millis() as u64),
            labels: node.labels().collect(),
            shapes: node.shapes().collect(),
            markup: node.markup.iter().filter(|(name, _)| name != LABELS).cloned().collect(),
        }
    }
}

impl From<&Record> for RecordJson {
    fn from(record: &Record) -> Self {
        let mut places = vec![0; record.tree.len()];
        let listed = |(place, (id, node)): (usize, (NodeId, &Node))| {
            places[id.0] = place;
            NodeJson::new(node.parent.map_or(0, |parent| places[parent.0]), node)
        };
        Self {
            version: VERSION,
            rule: record.rule,
            rule_assumed: record.rule_is_assumed,
            size: record.size,
            info: record.info.clone(),
            month_first: record.date_is_month_first,
            setup: (&record.setup).into(),
            nodes: record.nodes().enumerate().map(listed).collect(),
        }
    }
}

impl TryFrom<RecordJson> for Record {
    type Error = RecordJsonError;

    fn try_from(json: RecordJson) -> Result<Self, RecordJsonError> {
        if json.version != VERSION {
            return Err(RecordJsonError::Version(json.version));
        }
        let mut record = Self {
            rule_is_assumed: json.rule_assumed,
            info: json.info,
            setup: (&json.setup).into(),
            date_is_month_first: json.month_first,
            ..Self::new(json.rule, json.size)
        };
        for (place, listed) in json.nodes.into_iter().enumerate() {
            let id = match listed.turn {
                _ if place == 0 => NodeId::ROOT,
                _ if listed.parent >= place => return Err(RecordJsonError::Order(place)),
                Change::Move(played) => record.add_line(NodeId(listed.parent), [played]),
                Change::Edit { points, to_move } => {
                    record.add_edit(NodeId(listed.parent), BoardEdit { points, to_move })
                }
            };
            let node = record.node_mut(id);
            node.comment = listed.comment;
            node.time = listed.time_ms.map(Duration::from_millis);
            node.markup = listed.markup;
            for (point, text) in listed.labels {
                node.add_label(point, &text);
            }
        }
        Ok(record)
    }
}
