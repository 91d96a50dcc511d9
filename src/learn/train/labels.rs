//! What a game teaches about each of its positions.

use crate::board::{Board, Mechanics};
use crate::learn::games_file::{Ending, TrainingGame};
use crate::movegen::{near_stones, static_result, three_defences};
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
        if static_result(board).is_some() || board.has_winning_point(!board.to_move()) {
            return None;
        }
        // When every move loses, which one resists longest is of no use to learn.
        let moves = if score.is_loss() { PointSet::EMPTY } else { rated_moves(board) };
        let best = moves.iter().position(|point| point == best);
        Some(Self { value, score, moves: best.map_or(PointSet::EMPTY, |_| moves), best: best.unwrap_or(0) })
    }
}

fn rated_moves<M: Mechanics>(board: &Board<M>) -> PointSet {
    let moves = three_defences(board).unwrap_or_else(|| near_stones(board));
    moves.iter().filter(|&point| board.is_legal(point)).collect()
}

/// Each turn's score as a win rate, blended with the targets after it, back from the game's result.
pub fn value_targets(game: &TrainingGame, hindsight: f32) -> Vec<f32> {
    let last_mover = !Colour::after_moves(game.opening.len() + game.turns.len());
    let mut later = match game.ending {
        Ending::Decided(winner) => Some(winner.map_or(0.5, |winner| f32::from(winner == last_mover))),
        Ending::Unfinished => None,
    };
    let mut targets = vec![0.0; game.turns.len()];
    for (target, turn) in targets.iter_mut().zip(&game.turns).rev() {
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
    use crate::learn::games_file::Turn;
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
        };
        assert_eq!(format!("{:?}", value_targets(&game, 0.5)), "[0.5, 0.375, 0.75]");
    }
}
