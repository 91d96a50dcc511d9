//! A game between two turns, with its opening procedure, and the engine's next turn in it.

use super::percentage;
use crate::engine::Engine;
use crate::opening::{Action, Opening, Player, Request, decide};
use crate::rules::Game;
use crate::search::{Control, Limits, Progress, Report};
use crate::types::{Colour, Move, Notation, Point, Score};

/// One turn: an action while an opening procedure lasts, and a move after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Action(Action),
    Move(Move),
}

/// A game between two turns.
#[derive(Clone, Debug)]
pub struct Stage {
    pub game: Game,
    /// Kept when it has ended, since it says who holds which colour.
    pub opening: Option<Opening>,
}

impl Stage {
    /// The opening procedure and what it asks for, while it lasts.
    pub fn request(&self) -> Option<(&Opening, Request)> {
        let opening = self.opening.as_ref()?;
        Some((opening, opening.turn()?.1))
    }

    /// The colour held by whoever acts next, unless the game is over.
    pub fn actor(&self) -> Option<Colour> {
        let in_opening = self.opening.as_ref().and_then(|opening| Some(opening.colour_of(opening.turn()?.0)));
        in_opening.or(self.game.outcome().is_none().then_some(self.game.to_move()))
    }

    pub(super) fn player_of(&self, colour: Colour) -> Player {
        let unswapped = if colour == Colour::Black { Player::First } else { Player::Second };
        self.opening.as_ref().map_or(unswapped, |opening| opening.player_of(colour))
    }

    /// The engine's choice for whoever acts next, unless the game is over. A search for a move shows each iteration.
    pub fn think(
        &self,
        engine: &mut Engine,
        limits: &Limits,
        control: &Control,
        rng: &mut fastrand::Rng,
        show: impl Fn(Evaluation),
    ) -> Option<Step> {
        if let Some((opening, _)) = self.request() {
            return Some(Step::Action(decide(engine, opening, limits, control, rng).ok()?.action));
        }
        let evaluate = |report: &Report| show(Evaluation::new(report, self.game.to_move()));
        let report = engine.search(&self.game, limits, control, |progress| {
            if let Progress::Iteration(report) = progress {
                evaluate(report);
            }
        });
        Some(Step::Move(report.inspect(evaluate).ok()?.best_move().into()))
    }
}

/// What a search thinks of the position.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub for_black: Score,
    pub depth: u32,
    pub line: Vec<Point>,
}

impl Evaluation {
    fn new(report: &Report, to_move: Colour) -> Self {
        let for_black = if to_move == Colour::Black { report.score() } else { -report.score() };
        Self { for_black, depth: report.depth, line: report.lines[0].moves.clone() }
    }

    pub fn score_for(&self, side: Colour) -> Score {
        if side == Colour::Black { self.for_black } else { -self.for_black }
    }

    /// Who leads, and by how much.
    pub fn describe(&self, notation: Notation) -> String {
        let leader = if self.for_black >= Score::DRAW { Colour::Black } else { Colour::White };
        let name = notation.colour_name(leader);
        match self.for_black.plies_to_end() {
            Some(plies) => format!("{name} wins in {}", plies.div_ceil(2).max(1)),
            None => format!("{name} {}", percentage(self.score_for(leader))),
        }
    }
}
