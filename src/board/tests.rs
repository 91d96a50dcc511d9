//! The fast board against the plain referee.

use super::*;
use crate::rules::testing::{diagram, for_each_random_position, random_game};
use crate::rules::{Foul, Setup};

fn assert_same<M: Mechanics>(board: &Board<M>, game: &Game) {
    let fresh = Board::<M>::new(game);
    assert_eq!((board.state, &board.lines, board.empty), (fresh.state, &fresh.lines, fresh.empty), "{game:?}");
    assert_eq!(board.sites.index(), fresh.sites.index(), "{game:?}");
    for point in game.size().points() {
        assert_eq!((board.cell(point), board.site(point)), (game.cell(point), fresh.site(point)), "{point} {game:?}");
    }
}

#[test]
fn make_and_undo_agree_with_a_board_built_afresh() {
    let mut rng = fastrand::Rng::with_seed(1);
    for &rule in Rule::ALL {
        for (width, height) in [(5, 5), (7, 7), (9, 9), (22, 6), (5, 22), (15, 15), (22, 22)] {
            let size = Size::new(width, height).unwrap();
            let Ok(mut game) = Game::new(rule, size) else { continue };
            with_mechanics!(rule, M => {
                let mut board = Board::<M>::new(&game);
                for &played in random_game(rule, size, &mut rng).moves() {
                    board.make(played.point().unwrap());
                    game.play(played).unwrap();
                    assert_same(&board, &game);
                }
                while game.undo().is_some() {
                    board.undo();
                    assert_same(&board, &game);
                }
            });
        }
    }
}

#[test]
fn legal_moves_and_wins_agree_with_the_referee() {
    let (mut fouls, mut wins) = (0, 0);
    for_each_random_position(2, 24, |game| {
        with_mechanics!(game.rule(), M => {
            let board = Board::<M>::new(game);
            let mut game = game.clone();
            let mover = game.to_move();
            for point in board.empty_points().iter() {
                assert_eq!(board.is_legal(point), game.is_legal(point), "{point} {game:?}");
                assert!(!board.is_forbidden(point) || board.may_have_forbidden_points());
                fouls += usize::from(board.is_forbidden(point));
                if game.play(point).is_ok() {
                    let won = game.outcome().is_some_and(|outcome| outcome.winner == Some(mover));
                    assert_eq!(board.winning_points(mover).contains(point), won, "{point} {game:?}");
                    wins += usize::from(won);
                    game.undo();
                }
            }
        });
    });
    assert!(fouls > 500 && wins > 500, "{fouls} fouls and {wins} wins are too few to tell");
}

#[test]
fn keys_tell_rule_size_turn_and_captures_apart() {
    let key = |rule, side, setup: &Setup| {
        let game = Game::from_setup(rule, Size::square(side).unwrap(), setup).unwrap();
        with_mechanics!(rule, M => Board::<M>::new(&game).key())
    };
    let keys = [
        key(Rule::Pente, 15, &Setup::default()),
        key(Rule::Pente, 19, &Setup::default()),
        key(Rule::Caro, 15, &Setup::default()),
        key(Rule::Pente, 15, &Setup { to_move: Some(Colour::White), ..Setup::default() }),
        key(Rule::Pente, 15, &Setup { captures: [1, 0], ..Setup::default() }),
        key(Rule::Pente, 15, &Setup { captures: [0, 1], ..Setup::default() }),
    ];
    assert_eq!(keys.iter().collect::<ahash::AHashSet<_>>().len(), keys.len());
}

/// The foul at the marked point, on which the board and the referee must agree.
fn foul(rule: Rule, drawing: &str) -> Option<Foul> {
    let (game, marked) = diagram(rule, Colour::Black, drawing);
    let foul = game.foul_at(marked[0]);
    assert_eq!(with_mechanics!(rule, M => Board::<M>::new(&game).is_forbidden(marked[0])), foul.is_some());
    foul
}

#[test]
fn split_fours_on_one_line_are_a_double_four() {
    for line in [". X . X * X . X .", ". X X . * X . X X .", "X X X . * . X X X"] {
        assert_eq!(foul(Rule::Renju, line), Some(Foul::DoubleFour), "{line}");
    }
    assert_eq!(foul(Rule::Renju, ". X X * X ."), None);
}

#[test]
fn a_five_outranks_an_overline() {
    let drawing = "X X * X X X
                   . . X . . .
                   . . X . . .
                   . . X . . .";
    assert_eq!(foul(Rule::Renju, drawing), Some(Foul::Overline));
    assert_eq!(foul(Rule::Renju, &format!("{drawing}\n. . X")), None);
}

#[test]
fn a_three_whose_straight_four_is_forbidden_is_no_three() {
    let real = ". . . . . . . .
                . . . . . . . .
                . X * . X . . .
                . . X . . . . .
                . . X . . . . .";
    let false_three = ". . . X . . . .
                       . . . X . . . .
                       . X * . X . . .
                       . . X X . . . .
                       . . X X . . . .
                       . . . X . . . .";
    assert_eq!(foul(Rule::Renju, real), Some(Foul::DoubleThree));
    assert_eq!(foul(Rule::Renju, false_three), None);
}

#[test]
fn repensi_judges_the_board_after_the_flips() {
    assert_eq!(foul(Rule::Repensi, "X * O O X"), None);
    assert_eq!(foul(Rule::Repensi, "X X X X * O O X"), Some(Foul::Overline));
    let two_captures = "* O O X .
                        O . . . .
                        O . . . .
                        X . . . .";
    assert_eq!(foul(Rule::Repensi, two_captures), Some(Foul::DoubleFour));
}

#[test]
fn a_dead_stone_neither_encloses_a_caro_five_nor_flanks_a_pair() {
    let (game, marked) = diagram(Rule::Caro, Colour::Black, "# X X * X X O");
    assert!(Board::<Gomoku>::new(&game).wins_at(Colour::Black, marked[0]));
    let (game, _) = diagram(Rule::Pente, Colour::Black, "# O O .");
    assert!(!Board::<Pente>::new(&game).can_capture(Colour::Black));
}
