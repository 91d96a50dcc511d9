//! Moves that the policy likes and no search has checked. Most positions that a search evaluates follow such moves.

use crate::board::{Board, Mechanics};
use crate::eval::{Evaluator, POLICY_PER_LOGIT, RatedMove, RatedMoves, Weights};
use crate::movegen::{five_defences, near_stones, static_result, three_defences};
use crate::rules::Game;
use crate::types::{Point, PointSet};

/// The most free choices in a row. Forced blocks come on top.
const MAX_CHOICES: usize = 3;
/// Under captures a block can be a four itself, so a run of them needs an end.
const MAX_MOVES: usize = 16;
/// Above one, unlikely moves come up more often than the policy expects, as they do in a search.
const TEMPERATURE: f32 = 1.2;

/// The legal moves that a search would rate.
pub fn candidates<M: Mechanics>(board: &Board<M>) -> PointSet {
    let moves = if board.has_winning_point(!board.to_move()) {
        five_defences(board)
    } else {
        three_defences(board).unwrap_or_else(|| near_stones(board))
    };
    moves.iter().filter(|&point| board.is_legal(point)).collect()
}

/// Whether a search would ask the evaluation about this position.
pub fn is_evaluated<M: Mechanics>(board: &Board<M>) -> bool {
    static_result(board).is_none() && !board.has_winning_point(!board.to_move())
}

/// A few hunches, of which the first is not the move that was `played`. None if they leave nothing to evaluate.
pub fn hunches<M: Mechanics>(
    weights: &Weights,
    game: &Game,
    played: Point,
    rng: &mut fastrand::Rng,
) -> Option<Vec<Point>> {
    let mut board = Board::<M>::new(game);
    let (mut evaluator, mut rated) = (Evaluator::new(weights, &board), RatedMoves::new());
    let (mut moves, mut choices) = (Vec::new(), rng.usize(1..=MAX_CHOICES));
    while choices > 0 || !is_evaluated(&board) {
        if static_result(&board).is_some() || moves.len() == MAX_MOVES {
            return None;
        }
        choices -= usize::from(is_evaluated(&board));
        evaluator.rate(&board, candidates(&board), |_| 0, &mut rated);
        rated.retain(|rated| !moves.is_empty() || rated.point() != played);
        let point = draw(&rated, rng)?;
        board.make(point);
        moves.push(point);
    }
    Some(moves)
}

/// A move drawn by its policy, as the best after Gumbel noise.
fn draw(moves: &[RatedMove], rng: &mut fastrand::Rng) -> Option<Point> {
    let mut noise = || -(-rng.f32().ln()).ln() * TEMPERATURE * POLICY_PER_LOGIT as f32;
    let noisy = moves.iter().map(|rated| (rated.rating() as f32 + noise(), rated.point()));
    noisy.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Gomoku;
    use crate::rules::Rule;
    use crate::rules::testing::diagram;
    use crate::types::Colour;

    /// White's first hunches, when the first marked point was played, and the other marked points.
    fn first_hunches(drawing: &str) -> (PointSet, PointSet) {
        let (game, marked) = diagram(Rule::Freestyle, Colour::White, drawing);
        let (weights, mut rng) = (Weights::untrained(Rule::Freestyle), fastrand::Rng::with_seed(1));
        let lines = (0..100).filter_map(|_| hunches::<Gomoku>(&weights, &game, marked[0], &mut rng));
        (lines.map(|line| line[0]).collect(), marked[1..].iter().copied().collect())
    }

    #[test]
    fn a_hunch_answers_a_three_in_another_way_than_the_game() {
        let (tried, others) = first_hunches(
            "
            . . . . . . . .
            . * X X * X * .
            . . . . . . . .
            . O . . . . . O",
        );
        assert_eq!(tried, others);
    }

    #[test]
    fn a_forced_block_leaves_no_hunch() {
        let (tried, _) = first_hunches(
            "
            O X X X X * . .
            . . . . . . . .
            . O . . . . . O",
        );
        assert!(tried.is_empty());
    }
}
