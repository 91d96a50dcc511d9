//! What a game teaches about each of its positions.

use crate::board::{Board, Mechanics};
use crate::learn::hunches::{candidates, is_evaluated};
use crate::learn::training_game::{Ending, TrainingGame, Turn};
use crate::types::{Colour, Point, PointSet, Score};

/// The targets for one position.
pub struct Label {
    /// The expected share of the points for the side to move.
    pub value: f32,
    /// What the search made of the position.
    pub score: Score,
    /// The moves that the search would rate. Empty if the position says nothing about the policy.
    pub moves: PointSet,
    /// The best move's place among them.
    pub best: usize,
}

impl Label {
    /// The label from a search's `best` move and `score`, unless no search would evaluate the position.
    pub fn new<M: Mechanics>(board: &Board<M>, best: Point, score: Score, value: f32) -> Option<Self> {
        if !is_evaluated(board) {
            return None;
        }
        // When every move loses, which one resists longest is of no use to learn.
        let moves = if score.is_loss() { PointSet::EMPTY } else { candidates(board) };
        let best = moves.iter().position(|point| point == best);
        Some(Self { value, score, moves: best.map_or(PointSet::EMPTY, |_| moves), best: best.unwrap_or(0) })
    }
}

/// The share of the points that went to the side that moved last, if the game was finished.
pub fn result(game: &TrainingGame) -> Option<f32> {
    let last_mover = !Colour::after_moves(game.opening.len() + game.turns.len());
    match game.ending {
        Ending::Decided(winner) => Some(winner.map_or(0.5, |winner| f32::from(winner == last_mover))),
        Ending::Unfinished => None,
    }
}

/// Each turn's score as a win rate, blended with the targets after it, back from the [`result`].
pub fn value_targets(turns: &[Turn], result: Option<f32>, hindsight: f32) -> Vec<f32> {
    let (mut targets, mut later) = (vec![0.0; turns.len()], result);
    for (target, turn) in targets.iter_mut().zip(turns).rev() {
        let own = turn.score.win_rate();
        // What followed a deliberate mistake says nothing of the position before it, and a proof needs no support.
        let is_informative = turn.played == turn.best && !turn.score.is_forced();
        *target = later.filter(|_| is_informative).map_or(own, |later| own + hindsight * (later - own));
        later = Some(1.0 - *target);
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::types::Size;

    #[test]
    fn the_result_reaches_back_as_far_as_the_last_detour() {
        let turn = |x, best| Turn { played: Point::at(x, 0), best: Point::at(best, 0), score: Score::DRAW };
        let game = TrainingGame {
            rule: Rule::Freestyle,
            size: Size::FIFTEEN,
            seed: 0,
            number: 0,
            ending: Ending::Decided(Some(Colour::Black)),
            opening: Vec::new(),
            turns: vec![turn(0, 9), turn(1, 1), turn(2, 2)],
            sidelines: Vec::new(),
        };
        assert_eq!(format!("{:?}", value_targets(&game.turns, result(&game), 0.5)), "[0.5, 0.375, 0.75]");
    }
}
