//! A game as a file holds it: a tree of moves with their notes.

use std::time::Duration;

use super::tree::Tree;
use super::{GameInfo, GameResult, NodeId};
use crate::opening::Procedure;
use crate::rules::{Game, ReplayError, Rule, Setup};
use crate::types::{Colour, Move, Size};

/// The games that are Pente but for their openings.
pub(super) const PENTE_VARIANTS: [(&str, Procedure); 2] =
    [("D-Pente", Procedure::DPente), ("Swap2-Pente", Procedure::Swap2)];

/// A game with its players, result, comments and variations.
///
/// Its moves form a tree of [`Node`](super::Node)s. The main line takes the first child at each branch.
///
/// ```
/// use filotto::{Format, NodeId, Record, Rule, Size, parse_moves};
///
/// let mut record = Record::new(Rule::Renju, Size::square(15)?);
/// record.merge_line(NodeId::ROOT, parse_moves("h8 i9 i7")?);
/// let direct = record.merge_line(NodeId::ROOT, parse_moves("h8 h9")?);
/// record.node_mut(direct).remark("Direct");
/// assert_eq!(record.game_at(direct)?.moves(), parse_moves("h8 h9")?);
/// assert!(record.to_text(Format::Sgf)?.ends_with(";B[hh]\n(;W[ii];B[ig])\n(;W[hi]C[Direct]))\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// The stones on the board at the root.
    pub setup: Setup,
    /// Whether a date such as 03/11/2015 is known to begin with its month.
    pub(super) date_is_month_first: bool,
    pub(super) tree: Tree,
}

impl Record {
    /// A record with no moves.
    pub fn new(rule: Rule, size: Size) -> Self {
        let (info, setup) = (GameInfo::default(), Setup::default());
        Self { rule, rule_is_assumed: false, size, info, setup, date_is_month_first: false, tree: Tree::new() }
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

    /// The moves of the main line, from its [start](Record::start).
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.main_line().filter_map(|id| self.node(id).played())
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
        self.game_at(self.start())?.followed_by(self.moves().take(moves))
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

    /// The name of the game that is written: the rule's, or that of a variant of Pente.
    pub(super) fn game_name(&self) -> &'static str {
        let is_played = |&(_, procedure): &(_, _)| self.rule == Rule::Pente && self.info.procedure == Some(procedure);
        PENTE_VARIANTS.into_iter().find(is_played).map_or(self.rule.name(), |(name, _)| name)
    }

    /// The side that makes the first move from the root.
    pub(super) fn first_mover(&self) -> Colour {
        self.setup.to_move.unwrap_or(Colour::after_moves(self.setup.stones.len()))
    }
}
