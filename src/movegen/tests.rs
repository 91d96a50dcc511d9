//! Defence sets and static wins against brute force.

use super::*;
use crate::board::{Board, Gomoku, Mechanics, Pente, Repensi, with_mechanics};
use crate::rules::Rule;
use crate::rules::testing::{diagram, for_each_random_position};
use crate::types::{Colour, Point, PointSet};

fn legal_moves<M: Mechanics>(board: &Board<M>) -> Vec<Point> {
    board.empty_points().iter().filter(|&point| board.is_legal(point)).collect()
}

fn after<M: Mechanics>(board: &mut Board<M>, point: Point, test: impl Fn(&mut Board<M>) -> bool) -> bool {
    board.make(point);
    let holds = test(board);
    board.undo();
    holds
}

/// Trusts only legality and wins in one, which the board's own tests hold against the referee.
fn wins_within<M: Mechanics>(board: &mut Board<M>, plies: usize) -> bool {
    let mover = board.to_move();
    if board.has_winning_point(mover) || plies < 3 {
        return board.has_winning_point(mover);
    }
    let mut moves = legal_moves(board);
    moves.sort_by_key(|&point| std::cmp::Reverse(board.threat(mover, point)));
    moves.into_iter().any(|point| after(board, point, |board| loses_within(board, plies - 1)))
}

fn loses_within<M: Mechanics>(board: &mut Board<M>, plies: usize) -> bool {
    !board.has_winning_point(board.to_move())
        && !board.empty_points().is_empty()
        && legal_moves(board).into_iter().all(|point| after(board, point, |board| wins_within(board, plies - 1)))
}

#[test]
fn every_move_left_out_of_a_defence_set_loses() {
    let mut checked = [0, 0];
    for_each_random_position(3, 30, |game| {
        with_mechanics!(game.rule(), M => {
            let mut board = Board::<M>::new(game);
            let (defences, plies) = match Colour::BOTH.map(|colour| board.has_winning_point(colour)) {
                _ if board.has_winning_point(game.to_move()) => return,
                [false, false] => (three_defences(&board), 3),
                _ => (Some(five_defences(&board)), 1),
            };
            let Some(defences) = defences else { return };
            assert!((defences - *board.empty_points()).is_empty(), "{game:?}");
            for point in legal_moves(&board) {
                if !defences.contains(point) {
                    assert!(after(&mut board, point, |board| wins_within(board, plies)), "{point} {game:?}");
                } else if plies == 1 && !M::HAS_CAPTURES {
                    assert!(!after(&mut board, point, |board| wins_within(board, 1)), "{point} {game:?}");
                }
            }
            checked[plies / 2] += 1;
        });
    });
    assert!(checked.iter().all(|&count| count > 300), "{checked:?} positions are too few to tell");
}

#[test]
fn static_wins_are_real() {
    let mut checked = [0; 3];
    for_each_random_position(4, 30, |game| {
        with_mechanics!(game.rule(), M => {
            let mut board = Board::<M>::new(game);
            if let Some(plies) = static_result(&board).and_then(crate::types::Score::plies_to_end) {
                assert!(wins_within(&mut board, plies), "{game:?}");
                checked[plies / 2] += 1;
            }
        });
    });
    assert!(checked.iter().all(|&count| count > 30), "{checked:?} positions are too few to tell");
}

#[test]
fn an_open_three_is_stopped_at_its_ends() {
    let (game, marked) = diagram(Rule::Freestyle, Colour::White, ". . * X X X * . .");
    assert_eq!(three_defences(&Board::<Gomoku>::new(&game)), Some(PointSet::from_iter(marked)));
    let (game, marked) = diagram(Rule::Freestyle, Colour::White, "O * X X X * * .");
    assert_eq!(three_defences(&Board::<Gomoku>::new(&game)), Some(PointSet::from_iter(marked)));
}

#[test]
fn a_caro_four_can_be_enclosed_from_a_distance() {
    let (game, marked) = diagram(Rule::Caro, Colour::White, "O X X X X * * .");
    assert_eq!(five_defences(&Board::<Gomoku>::new(&game)), PointSet::from_iter(marked));
}

#[test]
fn a_capture_breaks_an_open_four_in_pente() {
    let drawing = ". . O . . .
                   . X X X X .
                   . . X . . .
                   . . * . . .";
    let (game, marked) = diagram(Rule::Pente, Colour::White, drawing);
    assert_eq!(five_defences(&Board::<Pente>::new(&game)), PointSet::from_iter(marked));
}

#[test]
fn offering_a_pair_turns_blacks_five_into_an_overline_in_repensi() {
    let (game, marked) = diagram(Rule::Repensi, Colour::White, "X X X X . O * X");
    let mut board = Board::<Repensi>::new(&game);
    assert!(five_defences(&board).contains(marked[0]));
    board.make(marked[0]);
    assert!(!board.has_winning_point(Colour::Black));
}
