//! One self-play game, from a random balanced opening to a proven result.

use std::sync::Arc;

use super::games_file::{Ending, TrainingGame, Turn};
use crate::board::{Board, with_mechanics};
use crate::engine::Engine;
use crate::eval::Weights;
use crate::rules::Game;
use crate::search::{Control, Limits, Report};
use crate::types::Point;

/// A table this many bytes for each node of a move holds a whole game, and stays in the processor's cache.
const TABLE_BYTES_PER_NODE: u64 = 128;
const MAX_TABLE_BYTES: u64 = 64 << 20;
const OPENING_STONES: std::ops::RangeInclusive<usize> = 2..=7;
/// An opening's stones lie within a random one of these distances of a random point.
const OPENING_SPREAD: std::ops::RangeInclusive<usize> = 2..=4;
/// An opening is balanced if its score is within this. The margin grows with each failure, for lopsided games.
const BALANCE: i32 = 120;
const BALANCE_GROWTH: i32 = 6;
/// Openings and detours are chosen by a search of one part in this many of a move's nodes.
const SIFTING_PARTS: u64 = 8;
/// One move in this many is not the best, so that the data also shows how mistakes are punished.
const MOVES_PER_DETOUR: usize = 24;
/// A game is cut short once a win is this near, since the threat counts settle the rest.
const PLIES_TO_ADJUDICATE: usize = 5;
/// Longer games add many positions that are much alike.
const MAX_TURNS: usize = 90;

/// The random numbers of one game of one run.
pub fn game_rng(seed: u32, number: u32) -> fastrand::Rng {
    fastrand::Rng::with_seed(u64::from(seed) << 32 | u64::from(number)).fork()
}

/// An engine that plays at a fixed number of nodes.
pub struct Player {
    pub engine: Engine,
    nodes: u64,
}

impl Player {
    pub fn new(weights: Arc<Weights>, nodes: u64) -> Self {
        let mut engine = Engine::new();
        engine.set_table_bytes(nodes.saturating_mul(TABLE_BYTES_PER_NODE).min(MAX_TABLE_BYTES) as usize);
        engine.use_weights(weights);
        Self { engine, nodes }
    }

    /// The search of a move, unless the game is over.
    pub fn think(&mut self, game: &Game) -> Option<Report> {
        self.search(game, &Limits::nodes(self.nodes))
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Option<Report> {
        self.engine.search(game, limits, &Control::default(), |_| {}).ok()
    }

    /// A few random stones after which neither side is clearly ahead.
    pub fn balanced_opening(&mut self, start: &Game, rng: &mut fastrand::Rng) -> Game {
        self.engine.clear();
        let (glance, look) = (Limits::nodes(1), Limits::nodes(self.nodes / SIFTING_PARTS));
        let mut margin = BALANCE;
        loop {
            let game = random_opening(start, rng);
            let mut is_within = |limits, margin| {
                self.search(&game, limits).is_some_and(|report| report.score().value().abs() <= margin)
            };
            if is_within(&glance, 2 * margin) && is_within(&look, margin) {
                return game;
            }
            margin += BALANCE_GROWTH;
        }
    }

    pub fn training_game(&mut self, start: &Game, seed: u32, number: u32) -> TrainingGame {
        let mut rng = game_rng(seed, number);
        let mut game = self.balanced_opening(start, &mut rng);
        let opening = game.moves().iter().filter_map(|played| played.point()).collect();
        let mut turns = Vec::new();
        let ending = loop {
            // A forced move needs a true score too, unless it only blocks a four.
            let limits = Limits { analyse: !faces_four(&game), ..Limits::nodes(self.nodes) };
            let Some(report) = self.search(&game, &limits) else {
                break Ending::Decided(game.outcome().and_then(|outcome| outcome.winner));
            };
            let (best, score) = (report.best_move(), report.score());
            if score.plies_to_end().is_some_and(|plies| plies <= PLIES_TO_ADJUDICATE) {
                turns.push(Turn { played: best, best, score });
                break Ending::Decided(Some(if score.is_win() { game.to_move() } else { !game.to_move() }));
            }
            let takes_detour = limits.analyse && !score.is_forced() && rng.usize(..MOVES_PER_DETOUR) == 0;
            let played = if takes_detour { self.detour(&game, best, &mut rng) } else { best };
            turns.push(Turn { played, best, score });
            if game.play(played).is_err() || turns.len() >= MAX_TURNS {
                break Ending::Unfinished;
            }
        };
        TrainingGame { rule: game.rule(), size: game.size(), seed, number, ending, opening, turns }
    }

    /// A plausible move other than the best: the pick of a random half of the board.
    fn detour(&mut self, game: &Game, best: Point, rng: &mut fastrand::Rng) -> Point {
        let excluded = game.size().points().filter(|&point| point == best || rng.bool()).collect();
        let limits = Limits { excluded, ..Limits::nodes(self.nodes / SIFTING_PARTS) };
        self.search(game, &limits).filter(|report| !report.score().is_loss()).map_or(best, |report| report.best_move())
    }
}

fn faces_four(game: &Game) -> bool {
    with_mechanics!(game.rule(), M => Board::<M>::new(game).has_winning_point(!game.to_move()))
}

fn random_opening(start: &Game, rng: &mut fastrand::Rng) -> Game {
    let size = start.size();
    // The mean of two draws favours the middle, and still reaches the edges.
    let mut coordinate = |side| usize::midpoint(rng.usize(..side), rng.usize(..=side));
    let focus = Point::at(coordinate(size.width()), coordinate(size.height()));
    let spread = rng.usize(OPENING_SPREAD);
    let mut game = start.clone();
    for _ in 0..rng.usize(OPENING_STONES) {
        let near = size.points().filter(|&point| point.distance(focus) <= spread && game.is_empty(point));
        let choice = rng.choice(near.collect::<Vec<_>>()).filter(|&point| game.is_legal(point));
        if choice.or_else(|| rng.choice(game.legal_points())).is_none_or(|point| game.play(point).is_err()) {
            break;
        }
    }
    game
}
