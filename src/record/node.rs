//! The nodes of a record's tree.

use std::time::Duration;

use smallvec::SmallVec;

use crate::rules::{Game, Setup, SetupError};
use crate::types::{Colour, Move, Point};

/// A place in a record's tree. It holds for the record that gave it, and for that record's clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) usize);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(0);
}

/// A position in a record, how it was reached, and what is said about it.
///
/// Every node but the root has either a move or an edit.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// What is said about the move, or about the position after it.
    pub comment: String,
    /// How long the player thought.
    pub time: Option<Duration>,
    /// Labels, marks and other SGF properties that mean nothing here: each name once, with its values still escaped.
    pub(super) markup: Vec<(String, Vec<String>)>,
    pub(super) played: Option<Move>,
    pub(super) edit: Option<Box<BoardEdit>>,
    pub(super) parent: Option<NodeId>,
    pub(super) children: SmallVec<[NodeId; 2]>,
}

impl Node {
    /// The move that leads here.
    pub fn played(&self) -> Option<Move> {
        self.played
    }

    /// The stones that were set up to get here.
    pub fn edit(&self) -> Option<&BoardEdit> {
        self.edit.as_deref()
    }

    /// The node before this one. The root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The continuation first, then its variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// Adds a line to the comment.
    pub fn remark(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    /// Whether the two say the same, wherever they are kept.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.played, &self.edit, self.children.len()) == (other.played, &other.edit, other.children.len())
            && (&self.comment, self.time, &self.markup) == (&other.comment, other.time, &other.markup)
    }
}

/// Stones put on or taken off the board outside play, as SGF's `AB`, `AW`, `AE` and `PL` do. Nothing is captured.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardEdit {
    /// Each point that changes, once, and the stone that it then holds, if any.
    pub points: Vec<(Point, Option<Colour>)>,
    /// The side that moves next.
    pub to_move: Colour,
}

impl BoardEdit {
    /// An edit of these points, after which this side moves.
    pub fn new(points: impl IntoIterator<Item = (Point, Option<Colour>)>, to_move: Colour) -> Self {
        Self { points: points.into_iter().collect(), to_move }
    }

    /// The game that starts from the edited position.
    pub(crate) fn applied_to(&self, game: &Game) -> Result<Game, SetupError> {
        let mut setup = Setup { to_move: Some(self.to_move), ..game.to_setup() };
        for &(point, content) in &self.points {
            setup.stones.retain(|stone| stone.0 != point);
            setup.stones.extend(content.map(|colour| (point, colour)));
        }
        Game::from_setup(game.rule(), game.size(), &setup)
    }
}
