//! What every search promises, whatever its strength.

use super::*;
use crate::rules::Setup;
use crate::rules::testing::{diagram, for_each_random_position, game_after};
use crate::search::{Clock, Strength};
use crate::types::{Colour, Point, Score, Size};

const QUIET: &str = "h8 i9 j8 g9 i7 j6";

fn search(game: &Game, limits: &Limits) -> Report {
    let mut engine = Engine::new();
    engine.set_table_bytes(1 << 18);
    engine.search(game, limits, &Control::default(), |_| {}).unwrap()
}

fn wins_at_once(game: &Game, point: Point) -> bool {
    let mut after = game.clone();
    after.play(point).is_ok() && after.outcome().is_some_and(|outcome| outcome.winner == Some(game.to_move()))
}

#[test]
fn with_no_time_at_all_it_plays_legally_wins_in_one_and_avoids_losing_in_one() {
    let mut engine = Engine::new();
    for_each_random_position(5, 3, |game| {
        let control = Control::new(Clock::per_move(std::time::Duration::ZERO));
        let point = engine.search(game, &Limits::default(), &control, |_| {}).unwrap().best_move();
        let legal = game.legal_points();
        assert!(legal.contains(&point) || legal.is_empty(), "{point} {game:?}");
        let is_safe = |&point: &Point| {
            let mut after = game.clone();
            after.play(point).unwrap();
            with_mechanics!(game.rule(), M => !Board::<M>::new(&after).has_winning_point(after.to_move()))
        };
        if legal.iter().any(|&point| wins_at_once(game, point)) {
            assert!(wins_at_once(game, point), "{point} {game:?}");
        } else {
            assert!(is_safe(&point) || !legal.iter().any(is_safe), "{point} {game:?}");
        }
    });
}

#[test]
fn a_claimed_win_holds_against_every_defence() {
    // Without `analyse`, a forced block is played before its win is proven.
    let thorough = Limits { analyse: true, ..Limits::nodes(1_000_000) };
    let mut claims = 0;
    for_each_random_position(6, 2, |game| {
        let report = search(game, &Limits::nodes(2000));
        let Some(plies @ 3..=9) = report.score().plies_to_end().filter(|_| report.score().is_win()) else { return };
        let mut game = game.clone();
        game.play(report.best_move()).unwrap();
        for defence in game.legal_points() {
            game.play(defence).unwrap();
            assert!(game.outcome().is_none(), "{game:?}");
            assert!(search(&game, &thorough).score().is_win(), "+M{plies} {game:?}");
            game.undo();
        }
        claims += 1;
    });
    assert!(claims > 20, "{claims} claims are too few to tell");
}

#[test]
fn a_win_that_the_threat_counts_show_is_taken_without_a_detour() {
    let mut wins = 0;
    for_each_random_position(7, 3, |game| {
        let shown = with_mechanics!(game.rule(), M => crate::movegen::static_result(&Board::<M>::new(game)));
        if let Some(shown) = shown {
            assert!(search(game, &Limits::nodes(1)).score() >= shown, "{game:?}");
            wins += 1;
        }
    });
    assert!(wins > 100, "{wins} wins are too few to tell");
}

#[test]
fn several_lines_cut_short_still_block_a_four_and_stay_in_order() {
    let (game, marked) = diagram(Rule::Freestyle, Colour::White, "O X X X X * . . .");
    let report = search(&game, &Limits { lines: 60, ..Limits::nodes(1) });
    assert_eq!(report.best_move(), marked[0]);
    assert!(report.lines[1..].iter().all(|line| line.score.is_loss()));

    let game = game_after(Rule::Renju, QUIET);
    for nodes in (100..3000).step_by(100) {
        let report = search(&game, &Limits { lines: 3, ..Limits::nodes(nodes) });
        assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score), "{nodes}");
    }
}

#[test]
fn a_node_limit_repeats_exactly() {
    for &rule in &[Rule::Freestyle, Rule::Renju, Rule::Pente, Rule::Repensi] {
        let [first, second] = [(); 2].map(|()| search(&game_after(rule, QUIET), &Limits::nodes(5000)));
        assert_eq!((first.nodes, first.lines), (second.nodes, second.lines));
    }
}

#[test]
fn white_wins_by_forcing_black_onto_a_forbidden_point() {
    let drawing = ". . . . . . . .
                   . . . . . . . .
                   . . . . X X . .
                   . . X * . . . .
                   . . . O . . . .
                   . . . O . . . .
                   . . . O . . . .
                   . . . X . . . .";
    let (game, marked) = diagram(Rule::Renju, Colour::White, &drawing.replacen(". . X *", ". . . *", 1));
    assert!(!search(&game, &Limits::nodes(2000)).score().is_win());
    let mut setup = game.to_setup();
    setup.stones.extend([Point::at(4, 3), Point::at(5, 4)].map(|point| (point, Colour::Black)));
    let game = Game::from_setup(Rule::Renju, game.size(), &setup).unwrap();
    let report = search(&game, &Limits::nodes(2000));
    assert_eq!((report.best_move(), report.score()), (marked[0], Score::win_in(3)));
}

#[test]
fn an_empty_board_gets_the_centre_without_a_search() {
    for &rule in Rule::ALL {
        let report = search(&Game::new(rule, Size::FIFTEEN).unwrap(), &Limits::default());
        assert_eq!((report.best_move(), report.depth), (Point::at(7, 7), 1), "{rule}");
    }
}

#[test]
fn when_lost_it_resists_longest() {
    let drawing = "O X X X X * . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . X X X . . . .";
    let (game, marked) = diagram(Rule::Freestyle, Colour::White, drawing);
    let report = search(&game, &Limits::nodes(2000));
    assert_eq!((report.best_move(), report.score()), (marked[0], Score::loss_in(4)));
}

#[test]
fn of_two_fives_black_takes_the_one_without_an_overline() {
    let drawing = "X X X X . . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . . . . . .
                   O X X X X * . . .";
    let (game, marked) = diagram(Rule::Renju, Colour::Black, drawing);
    assert_eq!(search(&game, &Limits::default()).best_move(), marked[0]);
}

#[test]
fn the_fifth_pair_is_taken_and_guarded() {
    let (game, marked) = diagram(Rule::Pente, Colour::Black, "X O O * . . .");
    for to_move in Colour::BOTH {
        let setup = Setup { captures: [4, 0], to_move: Some(to_move), ..game.to_setup() };
        let game = Game::from_setup(Rule::Pente, game.size(), &setup).unwrap();
        assert_eq!(search(&game, &Limits::nodes(500)).best_move(), marked[0]);
    }
}

#[test]
fn several_lines_are_distinct_sorted_playable_and_within_the_limits() {
    let game = game_after(Rule::Renju, QUIET);
    let excluded = vec![search(&game, &Limits::nodes(5000)).best_move()];
    let report = search(&game, &Limits { lines: 4, excluded: excluded.clone(), ..Limits::nodes(20_000) });
    assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score));
    let firsts: ahash::AHashSet<Point> = report.lines.iter().map(|line| line.moves[0]).collect();
    assert!(firsts.len() == 4 && !firsts.contains(&excluded[0]));
    for line in &report.lines {
        let mut game = game.clone();
        line.moves.iter().for_each(|&point| game.play(point).unwrap());
    }
    let only = vec![Point::at(0, 0)];
    assert_eq!(search(&game, &Limits { only: only.clone(), ..Limits::nodes(500) }).best_move(), only[0]);
}

#[test]
fn threads_share_one_node_limit() {
    let mut engine = Engine::new();
    engine.set_threads(3);
    let game = game_after(Rule::Standard, QUIET);
    let report = engine.search(&game, &Limits::nodes(20_000), &Control::default(), |_| {}).unwrap();
    assert!(game.is_legal(report.best_move()) && report.nodes < 22_000, "{report:?}");
}

#[test]
fn a_win_that_two_threads_claim_is_confirmed_by_one() {
    let mut claims = 0;
    for_each_random_position(8, 2, |game| {
        let mut engine = Engine::new();
        engine.set_table_bytes(1 << 18);
        engine.set_threads(2);
        let report = engine.search(game, &Limits::nodes(4000), &Control::default(), |_| {}).unwrap();
        if report.score().is_win() && matches!(report.score().plies_to_end(), Some(3..=9)) {
            let only = vec![report.best_move()];
            let limits = Limits { only, analyse: true, ..Limits::nodes(1_000_000) };
            assert!(search(game, &limits).score().is_win(), "{report:?} {game:?}");
            claims += 1;
        }
    });
    assert!(claims > 20, "{claims} claims are too few to tell");
}

#[test]
fn full_strength_beats_the_beginner_with_either_colour() {
    for beginner in Colour::BOTH {
        let mut game = Game::new(Rule::Freestyle, Size::square(15).unwrap()).unwrap();
        while game.outcome().is_none() {
            let strength = if game.to_move() == beginner { Strength::BEGINNER } else { Strength::FULL };
            game.play(search(&game, &Limits { strength, ..Limits::nodes(10_000) }).best_move()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(!beginner), "{:?}", game.moves());
    }
}

#[test]
fn a_win_that_would_come_after_the_referees_draw_is_a_draw() {
    let (game, _) = diagram(Rule::Renju, Colour::Black, ". . X X X . .");
    let score = |last| search(&game, &Limits { draw_after: Some(last), ..Limits::nodes(2000) }).score();
    // With three stones down, the five is the sixth. A game that has gone past its limit has none.
    assert_eq!([6, 5, 4, 3].map(score), [Score::win_in(3), Score::DRAW, Score::DRAW, Score::win_in(3)]);
}

#[test]
fn the_last_move_before_a_draw_still_blocks_a_four() {
    let (game, marked) = diagram(Rule::Renju, Colour::White, "O X X X X * . . .");
    let report = search(&game, &Limits { draw_after: Some(game.ply() + 1), ..Limits::nodes(2000) });
    assert_eq!((report.best_move(), report.score()), (marked[0], Score::DRAW));
}
