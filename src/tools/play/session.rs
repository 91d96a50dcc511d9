//! The game on the board, who plays it, and the way back.

use anyhow::{Context, bail};

use crate::opening::{Action, Opening, Player, Request};
use crate::rules::Game;
use crate::types::{Colour, Move, Point, spaced};

/// The colours that people play. The engine plays the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Humans {
    Black,
    White,
    /// Two people
    Both,
    /// Watch the engine play itself
    None,
}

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

    fn player_of(&self, colour: Colour) -> Player {
        let unswapped = if colour == Colour::Black { Player::First } else { Player::Second };
        self.opening.as_ref().map_or(unswapped, |opening| opening.player_of(colour))
    }
}

pub struct Session {
    stage: Stage,
    history: Vec<Stage>,
    /// The points chosen so far for an action that takes several.
    draft: Vec<Point>,
    humans: Vec<Player>,
    earlier_games: Vec<Game>,
}

impl Session {
    pub fn with_opening(opening: Opening) -> Self {
        Self::at(Stage { game: opening.game().clone(), opening: Some(opening) })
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

    pub fn seating(mut self, humans: Humans) -> Self {
        self.seat(humans);
        self
    }

    pub fn seat(&mut self, humans: Humans) {
        let colours: &[Colour] = match humans {
            Humans::Black => &[Colour::Black],
            Humans::White => &[Colour::White],
            Humans::Both => &Colour::BOTH,
            Humans::None => &[],
        };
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
    pub fn advance(&mut self, step: Step) -> anyhow::Result<()> {
        let mut next = self.stage.clone();
        match (step, &mut next.opening) {
            (Step::Action(action), Some(opening)) => {
                opening.play(action)?;
                next.game = opening.game().clone();
            }
            (Step::Action(_), None) => bail!("this game has no opening rule"),
            (Step::Move(played), _) => next.game.play(played).context(played)?,
        }
        self.history.push(std::mem::replace(&mut self.stage, next));
        self.draft.clear();
        Ok(())
    }

    /// What a person means by choosing a point: a turn, or nothing yet if it takes more points.
    pub fn choose(&mut self, played: Move) -> anyhow::Result<Option<Step>> {
        let game = &self.stage.game;
        let Some((opening, request)) = self.stage.request() else {
            // A foul would lose at once, and is nearly always an oversight.
            let foul = played.point().filter(|_| game.check(played).is_ok() && game.to_move() == Colour::Black);
            if let Some(foul) = foul.and_then(|point| game.foul_at(point)) {
                bail!("{played} is forbidden to Black: {foul}");
            }
            return Ok(Some(Step::Move(played)));
        };
        let point = played.point().context("no pass during the opening")?;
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
            Request::Swap => bail!("first choose a colour: black or white"),
            Request::Declare(_) => bail!("first type the number of fifth moves"),
        };
        if points.len() == count {
            return Ok(Some(Step::Action(action(points))));
        }
        self.draft = points;
        Ok(None)
    }

    /// Goes back to the last time that a person had a choice.
    pub fn undo(&mut self) -> anyhow::Result<()> {
        if self.draft.pop().is_some() {
            return Ok(());
        }
        let was_human =
            |stage: &Stage| stage.actor().is_some_and(|actor| self.humans.contains(&stage.player_of(actor)));
        let index = self.history.iter().rposition(was_human).context("nothing to take back")?;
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

    /// The moves of each game that has any, as text that `filotto play` can start from.
    pub fn move_lists(&self) -> impl Iterator<Item = String> {
        let games = self.earlier_games.iter().cloned().chain([self.shown_game()]);
        games.map(|game| spaced(game.moves())).filter(|moves| !moves.is_empty())
    }
}
