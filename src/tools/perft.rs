//! `filotto perft`: counts move sequences, to hold the fast board against the plain referee.

use super::options::{GameOptions, print_line};
use crate::board::{Board, Mechanics, with_mechanics};
use crate::rules::Game;

/// Count the sequences of legal moves of each length. Fouls and passes are left out, and a win ends a sequence.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  filotto perft --rule pente --size 7 --depth 4 d4 c4 e5 b4")]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// The moves that lead to the position, such as h8 i9.
    moves: Vec<String>,
    /// The longest sequences to count.
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..100))]
    depth: u32,
    /// Count with the plain referee instead of the fast board.
    #[arg(long)]
    referee: bool,
    /// Print a JSON object for each length.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut game = self.game.game_after(&self.moves.join(" "))?;
        for depth in 1..=self.depth {
            let nodes = if self.referee { count_plainly(&mut game, depth) } else { count(&game, depth) };
            let json = serde_json::json!({ "depth": depth, "nodes": nodes });
            print_line(if self.json { json.to_string() } else { format!("{depth} {nodes}") })?;
        }
        Ok(())
    }
}

fn count(game: &Game, depth: u32) -> u64 {
    if game.outcome().is_some() {
        0
    } else {
        with_mechanics!(game.rule(), M => count_on(&mut Board::<M>::new(game), depth))
    }
}

fn count_on<M: Mechanics>(board: &mut Board<M>, depth: u32) -> u64 {
    let mut total = 0;
    for point in board.empty_points().iter() {
        if !board.is_legal(point) {
            continue;
        }
        if depth == 1 {
            total += 1;
        } else if !board.wins_at(board.to_move(), point) {
            board.make(point);
            total += count_on(board, depth - 1);
            board.undo();
        }
    }
    total
}

fn count_plainly(game: &mut Game, depth: u32) -> u64 {
    let points = game.legal_points();
    if depth == 1 {
        return points.len() as u64;
    }
    let mut total = 0;
    for point in points {
        if game.play(point).is_ok() {
            total += count_plainly(game, depth - 1);
            game.undo();
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::random_game;
    use crate::types::{Size, parse_moves};

    #[test]
    fn the_fast_board_and_the_referee_count_alike_under_every_rule() {
        let mut rng = fastrand::Rng::with_seed(7);
        for &rule in Rule::ALL {
            for _ in 0..3 {
                let mut game = random_game(rule, Size::square(7).unwrap(), &mut rng);
                (0..3).for_each(|_| _ = game.undo());
                assert_eq!(count(&game, 3), count_plainly(&mut game, 3), "{game:?}");
            }
        }
    }

    #[test]
    fn the_counts_of_each_rule_are_pinned() {
        // Black can make an overline at e1 and an enclosed five at f3, and has a pair to capture.
        const CROWDED: &str = "b1 a1 c1 a3 d1 g3 f1 a7 g1 c7 b3 b5 c3 c5 a5 f7 d3 g6 e3 e6";
        let pinned = [
            (Rule::Freestyle, 7, CROWDED, [29, 756, 20_412]),
            (Rule::Standard, 7, CROWDED, [29, 784, 21_168]),
            (Rule::Caro, 7, CROWDED, [29, 812, 21_924]),
            (Rule::CaroOverline, 7, CROWDED, [29, 784, 21_168]),
            (Rule::Renju, 7, CROWDED, [28, 756, 19_683]),
            (Rule::Pente, 7, CROWDED, [29, 758, 20_540]),
            (Rule::Repensi, 7, CROWDED, [28, 756, 19_376]),
            (Rule::PenteTournament, 9, "", [1, 80, 80 * 56 - 56]),
            (Rule::GPente, 9, "", [1, 80, 80 * 48 - 48]),
        ];
        assert_eq!(pinned.len(), Rule::ALL.len());
        for (rule, side, moves, counts) in pinned {
            let game = Game::from_moves(rule, Size::square(side).unwrap(), parse_moves(moves).unwrap()).unwrap();
            assert_eq!([1, 2, 3].map(|depth| count(&game, depth)), counts, "{rule}");
        }
    }

    #[test]
    fn tournament_pente_limits_the_first_and_third_moves() {
        let game = Game::new(Rule::PenteTournament, Size::square(7).unwrap()).unwrap();
        // Black's second stone has the 24 points of the rim, less one if White has taken it.
        assert_eq!([1, 2, 3].map(|depth| count(&game, depth)), [1, 48, 24 * 24 + 24 * 23]);
    }
}
