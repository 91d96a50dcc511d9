//! A move from the plain referee alone, for when the search has failed.

use crate::rules::Game;
use crate::types::{Move, Point};

/// A win in one, else the block of one, else the nearest to the last move. It is a foul only if every move is.
pub(super) fn plain_move(game: &Game) -> Option<Point> {
    let focus = game.moves().last().copied().and_then(Move::point).unwrap_or(game.size().centre());
    let passed = game.with_turn_passed();
    let playable = game.size().points().filter(|&point| game.check(point.into()).is_ok());
    playable
        .min_by_key(|&point| (!game.is_legal(point), !wins(game, point), !wins(&passed, point), point.distance(focus)))
}

fn wins(game: &Game, point: Point) -> bool {
    let mut after = game.clone();
    after.play(point).is_ok() && after.outcome().is_some_and(|outcome| outcome.winner == Some(game.to_move()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::diagram;
    use crate::types::Colour;

    #[test]
    fn a_win_comes_before_a_block_and_a_block_before_the_rest() {
        for drawing in ["X X X X *\nO O O O .", "X X X . .\nO O O O *"] {
            let (game, marked) = diagram(Rule::Renju, Colour::Black, drawing);
            assert_eq!(plain_move(&game), Some(marked[0]));
        }
    }

    #[test]
    fn a_forbidden_block_is_not_played() {
        let drawing = "
            X X X * X X
            . . . O . .
            . . . O . .
            . . . O . .
            . . . O . .
            . . . X . .";
        let (game, marked) = diagram(Rule::Renju, Colour::Black, drawing);
        assert!(plain_move(&game).is_some_and(|point| point != marked[0]));
    }
}
