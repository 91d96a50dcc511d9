//! A training game replayed on the fast board, with its sidelines.

use super::labels::{Finding, Label, result, value_targets};
use super::training_game::{TrainingGame, Turn};
use crate::board::{Board, Mechanics};
use crate::rules::Game;
use crate::types::Symmetry;

/// Neighbouring positions are much alike, so a batch takes one in this many. It is odd, so that the movers alternate.
pub const PHASES: usize = 3;

/// The positions of a game that are in one phase, seen through a symmetry.
#[derive(Clone, Copy)]
pub struct Visit<'a> {
    pub game: &'a TrainingGame,
    pub symmetry: Symmetry,
    pub phase: usize,
}

impl<'a> Visit<'a> {
    pub fn random(game: &'a TrainingGame, phase: usize, rng: &mut fastrand::Rng) -> Self {
        let symmetry = rng.choice(Symmetry::all(game.size)).expect("every board has a symmetry");
        Self { game, symmetry, phase }
    }

    /// Calls `visit` with each position that has a label.
    pub fn replay<M: Mechanics>(self, hindsight: f32, mut visit: impl FnMut(&Board<M>, &Label)) {
        let mut verdicts = self.game.verdicts.iter().copied();
        walk(self.game, self.symmetry, hindsight, |board, finding| {
            let verdict = verdicts.next();
            if board.ply() % PHASES == self.phase
                && let Some(label) = Label::new(board, finding, verdict)
            {
                visit(board, &label);
            }
        });
    }
}

/// Calls `visit` with every position of a game, in the order of its verdicts.
pub fn walk<M: Mechanics>(
    game: &TrainingGame,
    symmetry: Symmetry,
    hindsight: f32,
    mut visit: impl FnMut(&Board<M>, Option<Finding>),
) {
    let Ok(start) = Game::new(game.rule, game.size) else { return };
    let turned = |point| symmetry.apply(point, game.size);
    let finding = |turn: &Turn, value| Some(Finding { best: turned(turn.best), score: turn.score, value });
    let mut board = Board::<M>::new(&start);
    game.opening.iter().for_each(|&point| board.make(turned(point)));
    for ((turn, sidelines), value) in game.forks().zip(value_targets(&game.turns, result(game), hindsight)) {
        for sideline in sidelines {
            for (index, &hunch) in sideline.hunches.iter().enumerate() {
                board.make(turned(hunch));
                if index < sideline.unsearched() {
                    visit(&board, None);
                }
            }
            for (turn, value) in sideline.turns.iter().zip(value_targets(&sideline.turns, None, hindsight)) {
                visit(&board, finding(turn, value));
                board.make(turned(turn.played));
            }
            (0..sideline.hunches.len() + sideline.turns.len()).for_each(|_| board.undo());
        }
        visit(&board, finding(turn, value));
        board.make(turned(turn.played));
    }
}
