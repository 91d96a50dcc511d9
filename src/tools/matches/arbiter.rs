//! One game at a time, from launching the engines to the result, with the plain referee as judge.

use std::time::Duration;

use super::book::Book;
use super::fault::{Failure, Offence};
use super::halt::Halt;
use super::negotiation::next_step;
use super::played::Played;
use super::player::Player;
use super::schedule::Fixture;
use super::settings::Settings;
use super::traffic::Traffic;
use crate::opening::{Action, Opening};
use crate::record::GameResult;
use crate::rules::Game;
use crate::types::{Colour, Point};

const MOVE_LIMIT: &str = "move-limit";

pub struct Arbiter<'a> {
    settings: &'a Settings,
    book: &'a Book,
    traffic: &'a Traffic,
    halt: &'a Halt,
    /// The running process of each engine.
    players: Vec<Option<Player<'a>>>,
}

/// A game as far as it has gone.
struct GameSoFar {
    game: Game,
    /// The engines that have Black and White.
    engines: [usize; 2],
    /// The colour of the engine that was last asked for something, and so is to blame for a fault.
    asked: Colour,
    actions: Option<String>,
    offered: Vec<Point>,
    ms: Vec<u32>,
}

impl GameSoFar {
    fn new(game: Game, engines: [usize; 2]) -> Self {
        Self { game, engines, asked: Colour::Black, actions: None, offered: Vec::new(), ms: Vec::new() }
    }

    fn play(&mut self, point: Point, taken: Duration) -> Result<(), Failure> {
        let illegal = |cause| Offence::Illegal.because(format!("played {}: {cause}", point.coordinates()));
        self.game.play(point).map_err(illegal)?;
        self.ms.push(taken.as_millis() as u32);
        Ok(())
    }
}

impl<'a> Arbiter<'a> {
    pub fn new(settings: &'a Settings, book: &'a Book, traffic: &'a Traffic, halt: &'a Halt) -> Self {
        Self { settings, book, traffic, halt, players: settings.engines.iter().map(|_| None).collect() }
    }

    /// The finished game, unless the match was halted first. An engine's fault is a result like any other.
    pub fn play(&mut self, fixture: Fixture) -> anyhow::Result<Option<Played>> {
        self.dismiss(|index, _| !fixture.seats.contains(&index));
        let mut so_far = GameSoFar::new(self.book.opening(fixture.round)?, fixture.seats);
        let (winner, reason, cause) = match (self.conduct(&mut so_far, fixture.number), so_far.game.outcome()) {
            (Ok(()), Some(outcome)) => (outcome.winner, outcome.reason.to_string(), None),
            (Ok(()), None) => (None, MOVE_LIMIT.to_owned(), None),
            (Err(Failure::Fault(fault)), _) => {
                self.players[so_far.engines[so_far.asked as usize]] = None;
                (Some(!so_far.asked), fault.offence.name().to_owned(), Some(fault.cause))
            }
            (Err(Failure::Halted), _) => return Ok(None),
            (Err(Failure::Fatal(error)), _) => return Err(error),
        };
        self.dismiss(|_, player| !player.is_reusable());
        let [black, white] = so_far.engines.map(|index| self.settings.engines[index].name.clone());
        let GameSoFar { game, actions, offered, ms, .. } = so_far;
        let moves: Vec<_> = game.moves().iter().filter_map(|played| played.point()).collect();
        let (number, result, opening) = (fixture.number, GameResult::won_by(winner), moves.len() - ms.len());
        Ok(Some(Played { number, black, white, result, reason, cause, opening, actions, offered, moves, ms }))
    }

    fn conduct(&mut self, so_far: &mut GameSoFar, number: u64) -> Result<(), Failure> {
        for colour in Colour::BOTH {
            // A process that went wrong after its last game was over is replaced, at no cost in this one.
            let was_kept = self.players[so_far.engines[colour as usize]].is_some();
            match self.player(so_far, colour)?.prepare(number) {
                Err(Failure::Fault(fault)) if was_kept => {
                    let name = &self.settings.engines[so_far.engines[colour as usize]].name;
                    eprintln!("warning: {name} is started anew before game {number}: {}", fault.cause);
                    self.players[so_far.engines[colour as usize]] = None;
                    self.player(so_far, colour)?.prepare(number)?;
                }
                prepared => prepared?,
            }
        }
        if let Some(opening) = self.book.procedure() {
            self.negotiate(so_far, opening)?;
        }
        let max_moves = self.settings.max_moves.unwrap_or(usize::MAX);
        while so_far.game.outcome().is_none() && so_far.game.ply() < max_moves {
            let (point, taken) = self.player(so_far, so_far.game.to_move())?.choose_move(&so_far.game)?;
            so_far.play(point, taken)?;
        }
        Ok(())
    }

    fn negotiate(&mut self, so_far: &mut GameSoFar, mut opening: Opening) -> Result<(), Failure> {
        while let Some((player, _)) = opening.turn() {
            let (step, taken) = next_step(self.player(so_far, opening.colour_of(player))?, &opening)?;
            let illegal = |cause| Offence::Illegal.because(format!("chose to {}: {cause}", step.action));
            opening.play(step.action.clone()).map_err(illegal)?;
            if step.action == Action::Swap {
                so_far.engines.reverse();
            }
            (so_far.game, so_far.offered) = (opening.game().clone(), opening.offered().to_vec());
            so_far.actions = Some(opening.actions().to_string());
            if let Some(point) = step.first_move {
                so_far.play(point, taken)?;
            }
        }
        Ok(())
    }

    /// Turns to the engine that has a colour, and launches it if need be.
    fn player(&mut self, so_far: &mut GameSoFar, colour: Colour) -> anyhow::Result<&mut Player<'a>> {
        so_far.asked = colour;
        let index = so_far.engines[colour as usize];
        match &mut self.players[index] {
            Some(player) => Ok(player),
            vacant => Ok(vacant.insert(Player::launch(self.settings, index, self.traffic, self.halt)?)),
        }
    }

    fn dismiss(&mut self, is_done: impl Fn(usize, &Player) -> bool) {
        for (index, player) in self.players.iter_mut().enumerate() {
            if let Some(player) = player.take_if(|player| is_done(index, player)) {
                player.dismiss();
            }
        }
    }
}

impl Drop for Arbiter<'_> {
    fn drop(&mut self) {
        self.dismiss(|_, _| true);
    }
}
