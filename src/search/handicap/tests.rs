use crate::board::{Board, Gomoku};
use crate::engine::Engine;
use crate::movegen::near_stones;
use crate::pattern::Threat;
use crate::rules::testing::diagram;
use crate::rules::{Game, Rule};
use crate::search::{Control, Limits, Strength};
use crate::types::{Colour, Point, Size};

fn engines_move(game: &Game, level: u8) -> Point {
    let mut engine = Engine::new();
    engine.set_table_bytes(1 << 18);
    let limits = Limits { strength: Strength::new(level).unwrap(), ..Limits::default() };
    engine.search(game, &limits, &Control::default(), |_| {}).unwrap().best_move()
}

/// Looks one move ahead, and misses one open three in five.
fn beginners_move(game: &Game) -> Point {
    let (board, mover) = (Board::<Gomoku>::new(game), game.to_move());
    let sees_three = fastrand::u32(0..5) > 0;
    let urgency = |&point: &Point| match (board.threat(mover, point), board.threat(!mover, point)) {
        (Threat::Five, _) => (4, 0),
        (_, Threat::Five) => (3, 0),
        (Threat::OpenFour, _) => (2, 0),
        (_, Threat::OpenFour) if sees_three => (1, 0),
        (own, _) => {
            let is_own_neighbour = |at: &Point| at.distance(point) == 1 && game.stone_at(*at) == Some(mover);
            let neighbours = board.occupied_points().iter().filter(is_own_neighbour).count().min(1);
            (0, 100 * (2 * usize::from(own > Threat::None) + neighbours) + fastrand::usize(0..100))
        }
    };
    near_stones(&board).iter().max_by_key(urgency).unwrap_or(game.size().centre())
}

fn beginners_wins(level: u8, games: usize) -> usize {
    let wins = |&number: &usize| {
        let beginner = Colour::after_moves(number);
        let mut game = Game::new(Rule::Freestyle, Size::FIFTEEN).unwrap();
        while game.outcome().is_none() {
            game.play(if game.to_move() == beginner { beginners_move(&game) } else { engines_move(&game, level) })
                .unwrap();
        }
        game.outcome().unwrap().winner == Some(beginner)
    };
    (0..games).filter(wins).count()
}

#[test]
fn a_beginner_beats_level_1_in_most_games_and_level_4_in_few() {
    fastrand::seed(1);
    let wins = [beginners_wins(1, 100), beginners_wins(4, 20)];
    assert!(wins[0] > 50 && wins[1] < 10, "{wins:?}");
}

#[test]
fn no_level_overlooks_its_own_five() {
    fastrand::seed(1);
    let (game, marked) = diagram(Rule::Freestyle, Colour::Black, "O X X * X X O");
    assert!((0..50).all(|_| engines_move(&game, 1) == marked[0]));
}
