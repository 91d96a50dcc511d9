//! Positions for tests: drawn, listed or random.

use super::{Game, Rule, Setup};
use crate::types::{Colour, Direction, Point, Size, parse_moves};

/// A drawn position in the corner of the rule's usual board, and its points marked `*`, in reading order.
///
/// `X` is Black, `O` White, `#` a dead stone and `.` an empty point. The first line is `y = 0`.
pub fn diagram(rule: Rule, to_move: Colour, drawing: &str) -> (Game, Vec<Point>) {
    let mut setup = Setup { to_move: Some(to_move), ..Setup::default() };
    let mut marked = Vec::new();
    for (y, row) in drawing.trim().lines().enumerate() {
        for (x, symbol) in row.chars().filter(|symbol| !symbol.is_whitespace()).enumerate() {
            let point = Point::at(x, y);
            match symbol {
                'X' => setup.stones.push((point, Colour::Black)),
                'O' => setup.stones.push((point, Colour::White)),
                '#' => setup.dead.push(point),
                '*' => marked.push(point),
                _ => assert_eq!(symbol, '.'),
            }
        }
    }
    (Game::from_setup(rule, rule.usual_size(), &setup).unwrap(), marked)
}

/// The game after a move list, on the rule's usual board.
pub fn game_after(rule: Rule, moves: &str) -> Game {
    Game::from_moves(rule, rule.usual_size(), parse_moves(moves).unwrap()).unwrap()
}

/// A finished game of random moves that crowd together, so that it is rich in threats, captures, fouls and edges.
///
/// Winning moves and fouls are usually put off, which lets threats pile up.
pub fn random_game(rule: Rule, size: Size, rng: &mut fastrand::Rng) -> Game {
    const DRAWS_PER_MOVE: usize = 6;
    let mut game = Game::new(rule, size).unwrap();
    while game.outcome().is_none() {
        let free: Vec<Point> = size.points().filter(|&point| game.check(point.into()).is_ok()).collect();
        let crowding = |&point: &Point| {
            Direction::rays().filter(|&(direction, sign)| game.stone_at(point.step(direction, sign)).is_some()).count()
        };
        let point = (0..DRAWS_PER_MOVE).map(|_| free[rng.usize(..free.len())]).max_by_key(crowding).unwrap();
        game.play(point).unwrap();
        if game.outcome().is_some() && rng.usize(..4) > 0 {
            game.undo();
        }
    }
    game
}

/// Calls `check` on every unfinished position of `games` random games under each rule, on small boards.
pub fn for_each_random_position(seed: u64, games: usize, mut check: impl FnMut(&Game)) {
    let mut rng = fastrand::Rng::with_seed(seed);
    for &rule in Rule::ALL {
        for side in [7, 9, 11].into_iter().cycle().take(games) {
            let mut game = random_game(rule, Size::square(side).unwrap(), &mut rng);
            while game.undo().is_some() {
                check(&game);
            }
        }
    }
}
