//! The plain referee as the judge of a proof: no fast board, pattern table or hash key has a say.

use super::ProofError;
use crate::rules::{CAPTURE_LENGTH, Capture, FIVE, Game};
use crate::solver::Budget;
use crate::solver::replay::{Cause, Referee, Refusal, Replay, Successes};
use crate::solver::strategy::{Plan, Step, Strategy};
use crate::solver::zone::Stones;
use crate::types::{Colour, Direction, Move, Point, PointSet};

/// What the verifier may keep of the positions that it has checked.
const MEMORY: usize = 256 << 20;

/// How a proof is checked.
pub(super) struct Method {
    pub uses_zones: bool,
    pub blocks_fours: bool,
    pub max_moves: u64,
}

/// Checks that the side to move wins by this step.
pub(super) fn verify(game: &Game, strategy: &Strategy, first: Step, method: &Method) -> Result<(), ProofError> {
    let attacker = game.to_move();
    let mut stones = Stones::of(game, attacker).filter(|_| method.uses_zones);
    let mut replay = Replay {
        referee: &mut PlainReferee { game: game.clone(), before_passes: Vec::new() },
        successes: &mut Successes::new(MEMORY, stones.as_ref()),
        stones: stones.as_mut(),
        strategy,
        budget: &mut Budget::new(method.max_moves, &|| false),
        attacker,
        blocks_fours: method.blocks_fours,
    };
    replay.attack(first).map(drop).map_err(|flaw| {
        let line = flaw.moves.into_iter().rev().collect();
        match flaw.cause {
            Cause::NoWin => ProofError::Refuted(line),
            Cause::Illegal(cause) => ProofError::Illegal(line, cause),
            Cause::Limit => ProofError::TooManyLines,
        }
    })
}

struct PlainReferee {
    game: Game,
    /// The game before each pass that the rules do not allow. Granting those only helps the defender.
    before_passes: Vec<Game>,
}

impl Referee for PlainReferee {
    type Position = Vec<u8>;

    /// The stones, four to a byte, and the captures where they can win.
    fn position(&self) -> Vec<u8> {
        let game = &self.game;
        let cells: Vec<u8> = game.size().points().map(|point| game.cell(point) as u8).collect();
        let packed = cells.chunks(4).map(|four| four.iter().fold(0, |byte, cell| byte << 2 | cell));
        let captures = Colour::BOTH.map(|colour| game.captures(colour));
        packed.chain(captures.into_iter().filter(|_| game.rule().capture() == Capture::Remove)).collect()
    }

    fn try_play(&mut self, point: Point) -> Result<(), Refusal> {
        let mover = self.game.to_move();
        self.game.play(point).map_err(Refusal::Illegal)?;
        let Some(winner) = self.game.outcome().and_then(|outcome| outcome.winner) else { return Ok(()) };
        self.game.undo();
        Err(if winner == mover { Refusal::Wins } else { Refusal::Fouls })
    }

    fn pass(&mut self) {
        if self.game.play(Move::Pass).is_err() {
            let passed = self.game.with_turn_passed();
            self.before_passes.push(std::mem::replace(&mut self.game, passed));
        }
    }

    fn undo(&mut self) {
        if self.game.undo().is_none()
            && let Some(before) = self.before_passes.pop()
        {
            self.game = before;
        }
    }

    fn winning_point(&mut self, colour: Colour) -> Option<Point> {
        let game = &self.game;
        let wins = |&point: &Point| {
            let mut game = if game.to_move() == colour { game.clone() } else { game.with_turn_passed() };
            game.play(point).is_ok() && game.outcome().is_some_and(|outcome| outcome.winner == Some(colour))
        };
        game.size().points().filter(|&point| game.is_empty(point) && may_win_or_capture(game, colour, point)).find(wins)
    }

    /// A winning move reads only the unbroken rows that run from it, each up to its first empty point, and the
    /// attacker's stones through a pair that it flips. So against a four, a stone that neither wins, captures nor lands
    /// at the end of such a row is no better than a pass.
    fn defences(&mut self, _: Plan<'_>) -> PointSet {
        let threat = self.winning_point(!self.game.to_move());
        let game = &self.game;
        let points = game.size().points().filter(|&point| game.is_empty(point));
        let Some(threat) = threat else { return points.collect() };
        let ends = rays(threat).filter_map(|mut ray| ray.find(|&point| game.is_empty(point)));
        points.filter(|&point| may_win_or_capture(game, game.to_move(), point)).chain(ends).chain([threat]).collect()
    }
}

/// The eight rays from a point, as far as a five through it and the stone beyond could reach.
fn rays(point: Point) -> impl Iterator<Item = impl Iterator<Item = Point>> {
    Direction::rays().map(move |(line, sign)| (1..=FIVE as i32).map(move |steps| point.step(line, sign * steps)))
}

/// Whether a stone of this colour would join five in a row here, or touch the end of an enemy pair.
fn may_win_or_capture(game: &Game, own: Colour, point: Point) -> bool {
    let run = |line, sign: i32, colour| {
        (1..=FIVE as i32).take_while(|steps| game.stone_at(point.step(line, sign * steps)) == Some(colour)).count()
    };
    Direction::ALL.into_iter().any(|line| run(line, -1, own) + 1 + run(line, 1, own) >= FIVE)
        || game.rule().has_captures() && Direction::rays().any(|(line, sign)| run(line, sign, !own) == CAPTURE_LENGTH)
}
