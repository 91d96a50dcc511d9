//! A game as a file holds it: a tree of moves with their notes.

use std::iter;
use std::time::Duration;

use super::{GameInfo, GameResult};
use crate::rules::{Game, ReplayError, Rule, Setup};
use crate::types::{Colour, Move, Size};

/// A game with its players, result, comments and variations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The rule.
    pub rule: Rule,
    /// Whether the rule is only a guess, because the file names none. A guess is not written.
    pub rule_is_assumed: bool,
    /// The board's size.
    pub size: Size,
    /// The players, the event and the result.
    pub info: GameInfo,
    /// The stones on the board before the first move.
    pub setup: Setup,
    /// The tree is flat, so that no depth of variations can overflow the stack.
    nodes: Vec<Node>,
}

/// A place in a record's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(usize);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(0);
}

/// A move and what is said about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    /// Only the root has none.
    pub played: Option<Move>,
    pub comment: String,
    /// How long the player thought.
    pub time: Option<Duration>,
    /// Labels, marks and other SGF properties that mean nothing here, kept as SGF text.
    pub markup: String,
    /// The continuation first, then its variations.
    children: Vec<NodeId>,
}

impl Node {
    /// Adds a line to the comment.
    pub fn remark(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}

impl Record {
    /// A record with no moves.
    pub fn new(rule: Rule, size: Size) -> Self {
        let (info, setup) = (GameInfo::default(), Setup::default());
        Self { rule, rule_is_assumed: false, size, info, setup, nodes: vec![Node::default()] }
    }

    /// The record of a game so far, with its setup, and its result if it has ended.
    pub fn from_game(game: &Game) -> Self {
        let mut record = Self::new(game.rule(), game.size());
        let mut start = game.clone();
        while start.undo().is_some() {}
        if start.ply() > 0 || start.to_move() == Colour::White {
            record.setup = start.to_setup();
        }
        record.add_line(NodeId::ROOT, game.moves().iter().copied());
        if let Some(outcome) = game.outcome() {
            record.info.result = Some(GameResult::won_by(outcome.winner));
            record.info.reason = outcome.reason.to_string();
        }
        record
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.main_line().filter_map(|id| self.node(id).played)
    }

    /// The game at the end of the main line.
    ///
    /// # Errors
    /// If the setup or a move is not possible under the record's rule and size. A record just read has no such fault.
    pub fn game(&self) -> Result<Game, ReplayError> {
        self.game_after(usize::MAX)
    }

    /// The game after at most this many moves of the main line.
    ///
    /// # Errors
    /// As [`Record::game`].
    pub fn game_after(&self, moves: usize) -> Result<Game, ReplayError> {
        Game::from_setup(self.rule, self.size, &self.setup)?.followed_by(self.moves().take(moves))
    }

    /// The comment on each move of the main line. Most are empty.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.main_line().map(|id| self.node(id).comment.as_str())
    }

    /// Sets the comment on each move of the main line, from the first.
    pub fn set_comments(&mut self, comments: impl IntoIterator<Item = impl Into<String>>) {
        for (id, comment) in self.main_line().zip(comments).collect::<Vec<_>>() {
            self.node_mut(id).comment = comment.into();
        }
    }

    /// Sets the thinking time of each move of the main line, from the first.
    pub fn set_times(&mut self, times: impl IntoIterator<Item = impl Into<Option<Duration>>>) {
        for (id, time) in self.main_line().zip(times).collect::<Vec<_>>() {
            self.node_mut(id).time = time.into();
        }
    }

    /// The node of each move of the main line.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(NodeId::ROOT), |&id| self.node(id).children.first().copied()).skip(1)
    }

    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    pub(crate) fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Continues from `parent`, in a new variation if it has a continuation, and returns the last node.
    pub(crate) fn add_line(&mut self, parent: NodeId, moves: impl IntoIterator<Item = impl Into<Move>>) -> NodeId {
        moves.into_iter().fold(parent, |parent, played| {
            let id = NodeId(self.nodes.len());
            self.nodes.push(Node { played: Some(played.into()), ..Node::default() });
            self.node_mut(parent).children.push(id);
            id
        })
    }

    /// The side that makes the first move.
    pub(super) fn first_mover(&self) -> Colour {
        self.setup.to_move.unwrap_or(Colour::after_moves(self.setup.stones.len()))
    }

    /// Whether there are variations, comments or marks, which only SGF keeps.
    #[cfg(feature = "cli")]
    pub(crate) fn has_notes(&self) -> bool {
        self.nodes.iter().any(|node| node.children.len() > 1 || !node.comment.is_empty() || !node.markup.is_empty())
    }
}
