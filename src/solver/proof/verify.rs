//! Checks a proof with the plain referee. It shares nothing with the solver: no fast board, pattern or hash key.

use super::{ProofError, Step};
use crate::rules::{CAPTURE_LENGTH, Capture, FIVE, Game};
use crate::types::{Colour, Direction, Move, Point};

/// Checks that the side to move wins by these steps.
///
/// Each step is checked once, and every step puts down stones, so the work is in proportion to the proof's length
/// and the recursion is no deeper than a game is long.
pub(super) fn verify(game: Game, steps: &[Step]) -> Result<(), ProofError> {
    let mut verifier = Verifier { attacker: game.to_move(), game, steps, positions: vec![None; steps.len()] };
    verifier.check_step(0)?;
    match verifier.positions.iter().position(Option::is_none) {
        Some(unused) => Err(ProofError::Malformed(format!("no line leads to step {unused}"))),
        None => Ok(()),
    }
}

struct Verifier<'a> {
    game: Game,
    attacker: Colour,
    steps: &'a [Step],
    /// The position in which each step was first met.
    positions: Vec<Option<Vec<u8>>>,
}

impl Verifier<'_> {
    fn check_step(&mut self, number: usize) -> Result<(), ProofError> {
        let step = self.steps.get(number).ok_or_else(|| ProofError::Malformed(format!("there is no step {number}")))?;
        let position = snapshot(&self.game);
        match &self.positions[number] {
            // No position can recur within a line, so this one has been checked to the end.
            Some(checked) if *checked == position => Ok(()),
            Some(_) => Err(ProofError::Malformed(format!("step {number} stands for two positions"))),
            None => {
                self.positions[number] = Some(position);
                self.check_attack(step)
            }
        }
    }

    fn check_attack(&mut self, step: &Step) -> Result<(), ProofError> {
        self.play(step.play.into())?;
        for &(defence, answer) in &step.replies {
            self.play(defence.into())?;
            self.check_step(answer)?;
            self.game.undo();
        }
        if !self.has_won()? {
            for defence in self.defences() {
                if !step.replies.iter().any(|&(listed, _)| defence == listed.into()) {
                    self.check_unlisted(defence, step.finisher)?;
                }
            }
        }
        self.game.undo();
        Ok(())
    }

    /// A defence that the proof does not list must be a foul, or lose at once, or lose to the finisher.
    fn check_unlisted(&mut self, defence: Move, finisher: Option<Point>) -> Result<(), ProofError> {
        self.play(defence)?;
        if !self.has_won()? {
            let finish =
                finisher.map(|play| self.side_line().check_attack(&Step { play, replies: Vec::new(), finisher: None }));
            if finish != Some(Ok(())) && self.winning_point().is_none() {
                return finish.unwrap_or_else(|| Err(self.refuted()));
            }
        }
        self.game.undo();
        Ok(())
    }

    /// A verifier for a side line, which a failure may leave in any state.
    fn side_line(&self) -> Verifier<'static> {
        Verifier { game: self.game.clone(), attacker: self.attacker, steps: &[], positions: Vec::new() }
    }

    /// Every move of the defender, the pass included, but for those that plainly leave a win in one standing.
    ///
    /// A winning move reads only the unbroken rows that run from it, each up to its first empty point, and the
    /// attacker's stones through a pair that it flips. So a stone that neither wins, captures nor lands at the end of
    /// such a row is no better than a pass.
    fn defences(&mut self) -> Vec<Move> {
        let mut threat = None;
        if self.game.play(Move::Pass).is_ok() {
            threat = self.winning_point();
            self.game.undo();
        }
        let game = &self.game;
        let mut points: Vec<Point> = game.size().points().filter(|&point| game.is_empty(point)).collect();
        if let Some(threat) = threat {
            let ends: Vec<Point> = rays(threat).filter_map(|mut ray| ray.find(|&p| game.is_empty(p))).collect();
            points.retain(|point| *point == threat || ends.contains(point) || may_win_or_capture(game, *point));
        }
        let pass = (threat.is_none() && game.check(Move::Pass).is_ok()).then_some(Move::Pass);
        points.into_iter().map(Move::Place).chain(pass).collect()
    }

    /// A point on which the attacker, to move, wins.
    fn winning_point(&mut self) -> Option<Point> {
        self.game.size().points().find(|&point| {
            self.game.is_empty(point) && may_win_or_capture(&self.game, point) && self.game.play(point).is_ok() && {
                let wins = self.has_won() == Ok(true);
                self.game.undo();
                wins
            }
        })
    }

    /// Whether the attacker has won. Any other end of the game refutes the proof.
    fn has_won(&self) -> Result<bool, ProofError> {
        match self.game.outcome() {
            Some(outcome) if outcome.winner != Some(self.attacker) => Err(self.refuted()),
            outcome => Ok(outcome.is_some()),
        }
    }

    fn play(&mut self, played: Move) -> Result<(), ProofError> {
        self.game.play(played).map_err(|cause| ProofError::Illegal([self.game.moves(), &[played]].concat(), cause))
    }

    fn refuted(&self) -> ProofError {
        ProofError::Refuted(self.game.moves().to_vec())
    }
}

/// The eight rays from a point, as far as a five through it and the stone beyond could reach.
fn rays(point: Point) -> impl Iterator<Item = impl Iterator<Item = Point>> {
    Direction::rays().map(move |(line, sign)| (1..=FIVE as i32).map(move |steps| point.step(line, sign * steps)))
}

/// Whether a stone of the side to move would join five in a row here, or touch the end of an enemy pair.
fn may_win_or_capture(game: &Game, point: Point) -> bool {
    let run = |line, sign: i32, colour| {
        (1..=FIVE as i32).take_while(|steps| game.stone_at(point.step(line, sign * steps)) == Some(colour)).count()
    };
    let (own, enemy) = (game.to_move(), !game.to_move());
    Direction::ALL.into_iter().any(|line| run(line, -1, own) + 1 + run(line, 1, own) >= FIVE)
        || game.rule().has_captures() && Direction::rays().any(|(line, sign)| run(line, sign, enemy) == CAPTURE_LENGTH)
}

/// The stones, four to a byte, and the captures where they can win.
fn snapshot(game: &Game) -> Vec<u8> {
    let cells: Vec<u8> = game.size().points().map(|point| game.cell(point) as u8).collect();
    let packed = cells.chunks(4).map(|four| four.iter().fold(0, |byte, cell| byte << 2 | cell));
    let captures = Colour::BOTH.map(|colour| game.captures(colour));
    packed.chain(captures.into_iter().filter(|_| game.rule().capture() == Capture::Remove)).collect()
}
