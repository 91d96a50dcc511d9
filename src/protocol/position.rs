//! The board as managers build it: by moves, by loose stones, and under a rule that may come afterwards.
//!
//! Each change gives a new position, so that a refused command leaves the old one as it was.

use super::command::Owner;
use super::refusal::Refusal;
use super::reply::Reply;
use super::setting::Variant;
use crate::rules::{Game, Outcome, Reason, Setup};
use crate::types::{Colour, Move, Point, Size};

#[derive(Clone, Debug)]
pub(super) struct Position {
    game: Game,
    /// What the game's moves start from.
    origin: Setup,
    is_continuous: bool,
}

impl Position {
    pub fn new(variant: Variant, size: Size, origin: Setup) -> Result<Self, Refusal> {
        Ok(Self { game: Game::from_setup(variant.rule, size, &origin)?, origin, is_continuous: variant.is_continuous })
    }

    pub fn from_moves(variant: Variant, size: Size, moves: Vec<Move>) -> Result<Self, Refusal> {
        let game = Game::from_moves(variant.rule, size, moves)?;
        Ok(Self { game, origin: Setup::default(), is_continuous: variant.is_continuous })
    }

    /// The stones of `BOARD`, with the engine to move. `captures` are the engine's and then its opponent's.
    pub fn from_stones(
        variant: Variant,
        size: Size,
        stones: &[(Point, Owner)],
        mut captures: [u8; 2],
    ) -> Result<Self, Refusal> {
        // Stones leave the board in pairs, so the count has the parity of the moves made.
        let engine = Colour::after_moves(stones.len());
        captures.rotate_left(engine as usize);
        let mut origin = Setup { captures, to_move: Some(engine), ..Setup::default() };
        for &(point, owner) in stones {
            match owner {
                Owner::Engine => origin.stones.push((point, engine)),
                Owner::Opponent => origin.stones.push((point, !engine)),
                Owner::Nobody => origin.dead.push(point),
            }
        }
        Self::new(variant, size, origin)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The same moves under another rule, or the stones as they stand if that rule does not allow the moves.
    pub fn under(&self, variant: Variant) -> Result<Self, Refusal> {
        if variant.rule == self.game.rule() {
            return Ok(Self { is_continuous: variant.is_continuous, ..self.clone() });
        }
        let mut replayed = Self::new(variant, self.game.size(), self.origin.clone())?;
        if self.game.moves().iter().all(|&played| replayed.game.play(played).is_ok()) {
            Ok(replayed)
        } else {
            Self::new(variant, self.game.size(), self.game.to_setup())
        }
    }

    /// The result, counting a row that came with loose stones.
    pub fn outcome(&self) -> Option<Outcome> {
        let row = if self.is_continuous { None } else { self.game.winning_row() };
        let standing_five = row.map(|row| Outcome { winner: self.game.stone_at(row[0]), reason: Reason::Five });
        self.game.outcome().filter(|outcome| outcome.winner.is_some()).or(standing_five).or(self.game.outcome())
    }

    /// The position, if there is a move to be made in it.
    pub fn undecided(self) -> Result<Self, Refusal> {
        self.outcome().map_or(Ok(self), |outcome| Err(Refusal::GameOver(outcome)))
    }

    pub fn after(self, played: Move) -> Result<Self, Refusal> {
        let mut next = self.undecided()?;
        next.game.play(played).map_err(|cause| Refusal::Move(Reply::Move(played).to_string(), cause))?;
        let scored = match next.game.outcome().map(|outcome| outcome.reason) {
            Some(Reason::Five) if next.is_continuous => next.game.winning_row().unwrap_or_default(),
            Some(Reason::Foul(_)) if next.is_continuous => played.point().into_iter().collect(),
            _ => return Ok(next),
        };
        next.rearranged(|setup| {
            setup.stones.retain(|(point, _)| !scored.contains(point));
            setup.dead.extend(scored);
        })
    }

    /// The stones as they stand, as if the foul that ended the game had been a move like any other.
    pub fn overlooking_foul(self) -> Result<Self, Refusal> {
        self.rearranged(|_| {})
    }

    /// Undoes the last move, or lifts any other stone where no capture depends on it.
    pub fn without(mut self, played: Move) -> Result<Self, Refusal> {
        if self.game.moves().last() == Some(&played) {
            self.game.undo();
            return Ok(self);
        }
        let point = played.point().ok_or(Refusal::NotLastMove)?;
        if self.game.is_empty(point) || !self.game.size().contains(point) {
            return Err(Refusal::NoStone(point));
        }
        if self.game.rule().has_captures() && !self.game.moves().is_empty() {
            return Err(Refusal::NotLastMove);
        }
        self.rearranged(|setup| {
            setup.stones.retain(|&(stone, _)| stone != point);
            setup.dead.retain(|&stone| stone != point);
            setup.to_move = setup.to_move.map(|colour| !colour);
        })
    }

    fn rearranged(self, change: impl FnOnce(&mut Setup)) -> Result<Self, Refusal> {
        let mut origin = self.game.to_setup();
        change(&mut origin);
        Self::new(Variant { rule: self.game.rule(), is_continuous: self.is_continuous }, self.game.size(), origin)
    }
}
