//! The game on the board, who plays it, and the way back.

use super::{Stage, Step};
use crate::opening::{Action, IllegalAction, Opening, Player, Request};
use crate::rules::{Foul, Game, IllegalMove};
use crate::types::{Colour, Move, Notation, Point};

/// Why a person cannot do what they ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayError {
    Move(Move, IllegalMove),
    /// A foul would lose at once, and is nearly always an oversight.
    Foul(Point, Foul),
    Action(IllegalAction),
    NoOpening,
    PassInOpening,
    ColourFirst,
    NumberFirst,
    NothingToUndo,
}

impl PlayError {
    pub fn describe(self, notation: Notation) -> String {
        let black = notation.colour_name(Colour::Black);
        match self {
            Self::Move(played, cause) => format!("{}: {cause}", notation.label(played)),
            Self::Foul(point, foul) => format!("{} is forbidden to {black}: {foul}", notation.label(point)),
            Self::Action(cause) => cause.describe(notation),
            Self::NoOpening => "this game has no opening rule".to_owned(),
            Self::PassInOpening => "no pass during the opening".to_owned(),
            Self::ColourFirst => "first choose a colour: black or white".to_owned(),
            Self::NumberFirst => "first give the number of fifth moves".to_owned(),
            Self::NothingToUndo => "nothing to take back".to_owned(),
        }
    }
}

impl From<IllegalAction> for PlayError {
    fn from(cause: IllegalAction) -> Self {
        Self::Action(cause)
    }
}

/// A game being played, and the games before it.
pub struct PlaySession {
    stage: Stage,
    history: Vec<Stage>,
    /// The points chosen so far for an action that takes several.
    draft: Vec<Point>,
    humans: Vec<Player>,
    earlier_games: Vec<Game>,
}

impl PlaySession {
    /// Begins where a procedure stands once it has placed these first stones, with no swap between them.
    pub fn with_opening(mut opening: Opening, mut stones: &[Point]) -> Result<Self, IllegalAction> {
        while !stones.is_empty() {
            let action = match opening.turn().ok_or(IllegalAction::Finished)?.1 {
                Request::Place(count) | Request::SwapOrPlace(count) => {
                    let placed;
                    (placed, stones) = stones.split_at(count.min(stones.len()));
                    Action::Place(placed.to_vec())
                }
                _ => Action::Stay,
            };
            opening.play(action)?;
        }
        Ok(Self::at(Stage { game: opening.game().clone(), opening: Some(opening) }))
    }

    /// The game's moves can be taken back like any others.
    pub fn after(mut game: Game) -> Self {
        let mut session = Self::at(Stage { game: game.clone(), opening: None });
        while game.undo().is_some() {
            session.history.push(Stage { game: game.clone(), opening: None });
        }
        session.history.reverse();
        session
    }

    fn at(stage: Stage) -> Self {
        Self { stage, history: Vec::new(), draft: Vec::new(), humans: Vec::new(), earlier_games: Vec::new() }
    }

    /// Gives these colours to people, and the rest to the engine.
    pub fn seat(&mut self, colours: &[Colour]) {
        self.humans = colours.iter().map(|&colour| self.stage.player_of(colour)).collect();
        self.draft.clear();
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn is_human(&self, colour: Colour) -> bool {
        self.humans.contains(&self.stage.player_of(colour))
    }

    /// The colour of the person who plays against the engine, if that is how the game is played.
    pub fn lone_human(&self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.is_human(colour) && !self.is_human(!colour))
    }

    pub fn awaits_engine(&self) -> bool {
        self.stage.actor().is_some_and(|colour| !self.is_human(colour))
    }

    /// The game as it is drawn: with the stones of an unfinished action.
    pub fn shown_game(&self) -> Game {
        match self.stage.request() {
            Some((opening, Request::Place(_) | Request::SwapOrPlace(_))) => opening.game_after(&self.draft).ok(),
            _ => None,
        }
        .unwrap_or_else(|| self.stage.game.clone())
    }

    /// The fifth moves on offer, or chosen so far.
    pub fn fifth_moves(&self) -> &[Point] {
        match self.stage.request() {
            Some((opening, Request::Pick)) => opening.offered(),
            Some((_, Request::Offer(_) | Request::SwapOrOffer(_))) => &self.draft,
            _ => &[],
        }
    }

    pub fn drafted(&self) -> usize {
        self.draft.len()
    }

    /// Takes a turn for whoever acts next.
    pub fn advance(&mut self, step: Step) -> Result<(), PlayError> {
        let mut next = self.stage.clone();
        match (step, &mut next.opening) {
            (Step::Action(action), Some(opening)) => {
                opening.play(action)?;
                next.game = opening.game().clone();
            }
            (Step::Action(_), None) => return Err(PlayError::NoOpening),
            (Step::Move(played), _) => next.game.play(played).map_err(|cause| PlayError::Move(played, cause))?,
        }
        self.history.push(std::mem::replace(&mut self.stage, next));
        self.draft.clear();
        Ok(())
    }

    /// What a person means by choosing a point: a turn, or nothing yet if it takes more points.
    pub fn choose(&mut self, played: Move) -> Result<Option<Step>, PlayError> {
        let game = &self.stage.game;
        let Some((opening, request)) = self.stage.request() else {
            let by_black = played.point().filter(|_| game.check(played).is_ok() && game.to_move() == Colour::Black);
            if let Some(error) = by_black.and_then(|point| Some(PlayError::Foul(point, game.foul_at(point)?))) {
                return Err(error);
            }
            return Ok(Some(Step::Move(played)));
        };
        let point = played.point().ok_or(PlayError::PassInOpening)?;
        let points = [&self.draft[..], &[point]].concat();
        let (count, action): (usize, fn(Vec<Point>) -> Action) = match request {
            Request::Place(count) | Request::SwapOrPlace(count) => {
                opening.game_after(&points)?;
                (count, Action::Place)
            }
            Request::Offer(_) | Request::SwapOrOffer(_) if self.draft.contains(&point) => {
                self.draft.retain(|&offered| offered != point);
                return Ok(None);
            }
            Request::Offer(count) | Request::SwapOrOffer(count) => {
                opening.check_offer(&points)?;
                (count, Action::Offer)
            }
            Request::Pick => return Ok(Some(Step::Action(Action::Pick(point)))),
            Request::Swap => return Err(PlayError::ColourFirst),
            Request::Declare(_) => return Err(PlayError::NumberFirst),
        };
        if points.len() == count {
            return Ok(Some(Step::Action(action(points))));
        }
        self.draft = points;
        Ok(None)
    }

    /// Goes back to the last time that a person had a choice.
    pub fn undo(&mut self) -> Result<(), PlayError> {
        if self.draft.pop().is_some() {
            return Ok(());
        }
        let was_human =
            |stage: &Stage| stage.actor().is_some_and(|actor| self.humans.contains(&stage.player_of(actor)));
        let index = self.history.iter().rposition(was_human).ok_or(PlayError::NothingToUndo)?;
        self.return_to(index);
        Ok(())
    }

    pub fn restart(&mut self) {
        self.earlier_games.push(self.shown_game());
        self.draft.clear();
        self.return_to(0);
    }

    fn return_to(&mut self, index: usize) {
        if let Some(stage) = self.history.drain(index..).next() {
            self.stage = stage;
        }
    }

    /// Each game that has any moves, oldest first.
    pub fn games(&self) -> impl Iterator<Item = Game> {
        self.earlier_games.iter().cloned().chain([self.shown_game()]).filter(|game| !game.moves().is_empty())
    }
}
