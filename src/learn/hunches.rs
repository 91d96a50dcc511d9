//! Moves that the policy likes and no search has checked. Most positions that a search evaluates follow such moves.

use crate::board::{Board, Mechanics};
use crate::eval::{Evaluator, POLICY_PER_LOGIT, RatedMove, RatedMoves, Weights};
use crate::movegen::{five_defences, near_stones, static_result, three_defences};
use crate::rules::Game;
use crate::types::{Point, PointSet};

/// The most free choices in a row. Forced blocks come on top.
const MAX_CHOICES: usize = 3;
/// Under captures a block can be a four itself, so a run of them needs an end.
const MAX_MOVES: usize = 8;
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
    let mut evaluator = Evaluator::new(weights, &board);
    let mut moves = Vec::new();
    for choice in 0..rng.usize(1..=MAX_CHOICES) {
        moves.extend(choose(&mut board, &mut evaluator, (choice == 0).then_some(played), rng)?);
    }
    Some(moves)
}

/// Makes one hunch other than `shunned`, and the blocks that it forces, up to the next position to evaluate.
/// If there is no such position, the board stays as it was.
pub fn choose<M: Mechanics>(
    board: &mut Board<M>,
    evaluator: &mut Evaluator<'_>,
    shunned: Option<Point>,
    rng: &mut fastrand::Rng,
) -> Option<Vec<Point>> {
    let (mut moves, mut rated) = (Vec::new(), RatedMoves::new());
    while static_result(board).is_none() && moves.len() < MAX_MOVES {
        if !moves.is_empty() && !board.has_winning_point(!board.to_move()) {
            return Some(moves);
        }
        evaluator.rate(board, candidates(board), |_| 0, &mut rated);
        rated.retain(|rated| !moves.is_empty() || Some(rated.point()) != shunned);
        let Some(point) = draw(&rated, rng) else { break };
        board.make(point);
        moves.push(point);
    }
    (0..moves.len()).for_each(|_| board.undo());
    None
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
