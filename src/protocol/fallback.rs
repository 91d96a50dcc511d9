//! Answers from the plain referee alone, for when the search has failed.

use crate::opening::{Action, Opening, Request};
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

/// Takes the simplest legal step of an opening, unless it is over.
pub(super) fn take_plain_action(opening: &mut Opening) -> Option<Action> {
    let size = opening.game().size();
    let mut points: Vec<Point> = size.points().collect();
    points.sort_by_key(|point| point.distance(size.centre()));
    let action = match opening.turn()?.1 {
        Request::Place(count) => {
            let mut placed = Vec::new();
            for _ in 0..count {
                placed
                    .push(*points.iter().find(|&&next| opening.game_after(&[&placed[..], &[next]].concat()).is_ok())?);
            }
            Action::Place(placed)
        }
        Request::Declare(_) => Action::Declare(1),
        Request::Swap | Request::SwapOrPlace(_) | Request::SwapOrOffer(_) => Action::Stay,
        Request::Offer(count) => Action::Offer(distinct_offers(opening, points).take(count).collect()),
        Request::Pick => Action::Pick(*opening.offered().first()?),
    };
    opening.play(action.clone()).ok().map(|()| action)
}

/// Each of these points that may be offered as a fifth move together with the ones before it.
pub(super) fn distinct_offers(opening: &Opening, points: Vec<Point>) -> impl Iterator<Item = Point> {
    let mut offers = Vec::new();
    points.into_iter().filter(move |&point| {
        let is_allowed = opening.check_offer(&[&offers[..], &[point]].concat()).is_ok();
        offers.extend(is_allowed.then_some(point));
        is_allowed
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::opening::Procedure;
    use crate::rules::Rule;
    use crate::rules::testing::diagram;
    use crate::types::{Colour, Size};

    #[test]
    fn plain_actions_finish_every_procedure() {
        let renju = Procedure::ALL.iter().map(|&procedure| (procedure, Rule::Renju));
        for (procedure, rule) in
            renju.chain([(Procedure::Swap2, Rule::PenteTournament), (Procedure::DPente, Rule::GPente)])
        {
            let mut opening = Opening::new(procedure, rule, Size::FIFTEEN).unwrap();
            while take_plain_action(&mut opening).is_some() {}
            assert_eq!(opening.turn(), None, "{procedure}");
        }
    }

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
