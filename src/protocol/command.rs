//! What a manager or a GUI can ask.

use super::database::Database;
use super::refusal::{Excerpt, Refusal};
use super::setting::Setting;
use crate::opening::{Actions, Procedure};
use crate::solver::Attack;
use crate::types::{Move, Point, Score, Size};

/// One command, with the block of lines that belongs to it.
#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Start(Size),
    /// `START 15 15`, in which Yixin-Board gives its columns and rows.
    StartWithSides(Size),
    Restart,
    Begin,
    Turn(Move),
    Board(Vec<(Point, Owner)>),
    Play(Move),
    Takeback(Move),
    Info(Setting),
    About,
    Stop,
    End,
    Position(Vec<Move>),
    Go,
    State,
    Options,
    Solve(Attack, Goal),
    Opening(OpeningStep),
    Yixin(Yixin),
    Database(Database),
    /// Input that needs a remark at most, and no answer.
    Ignored(Option<String>),
    Unknown(Excerpt),
    Refused(Refusal),
}

/// The commands that begin with `YX`, apart from openings.
#[derive(Debug, PartialEq)]
pub(super) enum Yixin {
    ShowInfo,
    Board(Vec<(Point, Owner)>),
    ShowForbidden,
    ClearTable,
    BestLines(usize),
    Defences,
    BalanceOne(Score),
    BalanceTwo(Score),
    Block(BlockEdit),
}

/// What `SOLVE` looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Win,
    ShortestWin,
    /// A win, and every first move that wins.
    FirstMoves,
    /// The opponent's win, and the moves that stop it.
    Defences,
}

/// A request for the engine's next action in an opening procedure.
#[derive(Debug, PartialEq)]
pub(super) enum OpeningStep {
    General(Procedure, Actions),
    Swap2Board(Vec<Point>),
    YixinSwap2Proposal,
    /// The stones are those of the last `YXBOARD`.
    YixinSwap2Choice,
    Soosyrv(SoosyrvStep, Vec<Point>),
}

/// Yixin-Board's steps 1 to 6, with the number of fifth moves where it gives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SoosyrvStep {
    Proposal,
    FirstSwap,
    FourthMove,
    SecondSwap(usize),
    Offer(usize),
    Pick,
}

/// A change to the moves that the engine must avoid.
#[derive(Debug, PartialEq)]
pub(super) enum BlockEdit {
    AddPoints(Vec<Point>),
    RemovePoints(Vec<Point>),
    ClearPoints,
    AddPath(Vec<Point>),
    RemovePath(Vec<Point>),
    ClearPaths,
}

/// The third field of a line of `BOARD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
    /// A stone that has already scored in the continuous game.
    Nobody,
}

impl Command {
    /// Whether a later command about a position of the book may be served before this one, during a search.
    pub fn may_be_overtaken(&self) -> bool {
        matches!(self, Self::Info(Setting::Time(_)) | Self::Yixin(Yixin::ShowForbidden) | Self::Ignored(_))
    }

    /// Whether every search that was asked for before this command must answer at once.
    pub fn stops_search(&self) -> bool {
        matches!(self, Self::Stop | Self::Start(_) | Self::StartWithSides(_) | Self::Restart | Self::End)
    }
}
