//! One self-play game, from a random balanced opening to a proven result.

use std::sync::Arc;

use super::hunches::hunches;
use super::openings::Style;
use super::training_game::{Ending, Sideline, TrainingGame, Turn};
use crate::board::{Board, with_mechanics};
use crate::engine::Engine;
use crate::eval::Weights;
use crate::rules::Game;
use crate::search::{Control, Limits, Report};
use crate::types::{Colour, Point};

/// A table this many bytes for each node of a move holds a whole game, and stays in the processor's cache.
const TABLE_BYTES_PER_NODE: u64 = 128;
const MAX_TABLE_BYTES: u64 = 64 << 20;
/// The margin within which an opening is balanced grows by this with each failure, for lopsided games.
const BALANCE_GROWTH: i32 = 6;
/// Openings and detours are chosen by a search of one part in this many of a move's nodes.
const SIFTING_PARTS: u64 = 8;
/// One move in this many is not the best, so that the data also shows how mistakes are punished.
const MOVES_PER_DETOUR: usize = 24;
/// A game is cut short once a win is this near, since the threat counts settle the rest.
const PLIES_TO_ADJUDICATE: usize = 5;
/// Longer games add many positions that are much alike.
const MAX_TURNS: usize = 90;
/// A sideline is tried at one turn in this many...
const TURNS_PER_SIDELINE: usize = 3;
/// ...unless the score is further from level than this.
const SIDELINE_MARGIN: i32 = 500;
/// Its first position is the one that matters, and the others lend that their hindsight.
const SIDELINE_TURNS: usize = 4;

/// The random numbers of one game of one run.
pub fn game_rng(seed: u32, number: u32) -> fastrand::Rng {
    fastrand::Rng::with_seed(u64::from(seed) << 32 | u64::from(number)).fork()
}

/// An engine that plays at a fixed number of nodes.
pub struct Player {
    pub engine: Engine,
    weights: Arc<Weights>,
    nodes: u64,
}

impl Player {
    pub fn new(weights: Arc<Weights>, nodes: u64) -> Self {
        let mut engine = Engine::new();
        engine.set_table_bytes(nodes.saturating_mul(TABLE_BYTES_PER_NODE).min(MAX_TABLE_BYTES) as usize);
        engine.use_weights(Arc::clone(&weights));
        Self { engine, weights, nodes }
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Option<Report> {
        self.engine.search(game, limits, &Control::default(), |_| {}).ok()
    }

    /// A few random stones after which neither side is clearly ahead.
    pub fn balanced_opening(&mut self, start: &Game, rng: &mut fastrand::Rng) -> Game {
        self.engine.clear();
        let (glance, look) = (Limits::nodes(1), Limits::nodes(self.nodes / SIFTING_PARTS));
        let style = Style::random(start.rule(), rng);
        let mut margin = style.margin;
        loop {
            let game = style.opening(start, rng);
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
        let opening = self.balanced_opening(start, &mut rng);
        let (first_ply, mut sidelines) = (opening.ply(), Vec::new());
        let game = record_game(opening, seed, number, |game| {
            let turn = self.take_turn(game, Some(&mut rng))?;
            if turn.score.value().abs() <= SIDELINE_MARGIN && rng.usize(..TURNS_PER_SIDELINE) == 0 {
                sidelines.extend(self.sideline(game, game.ply() - first_ply, turn.played, &mut rng));
            }
            Some(turn)
        });
        TrainingGame { sidelines, ..game }
    }

    fn sideline(&mut self, game: &Game, instead_of: usize, played: Point, rng: &mut fastrand::Rng) -> Option<Sideline> {
        let hunches = with_mechanics!(game.rule(), M => hunches::<M>(&self.weights, game, played, rng))?;
        let mut game = game.clone();
        hunches.iter().try_for_each(|&point| game.play(point).map(drop)).ok()?;
        let (turns, _) = play_on(game, SIDELINE_TURNS, |game| self.take_turn(game, None));
        Some(Sideline { instead_of, hunches, turns })
    }

    /// Games `2 * pair` and the next, from one opening and without detours or sidelines.
    /// The first player is Black, then White.
    pub fn training_pair(players: &mut [Self; 2], start: &Game, seed: u32, pair: u32) -> [TrainingGame; 2] {
        // Each player chooses half of the openings, so that they suit neither.
        let opening = players[pair as usize % 2].balanced_opening(start, &mut game_rng(seed, pair));
        Colour::BOTH.map(|colour| {
            for player in players.iter_mut() {
                player.engine.clear();
            }
            let take_turn = |game: &Game| players[usize::from(game.to_move() != colour)].take_turn(game, None);
            record_game(opening.clone(), seed, 2 * pair + colour as u32, take_turn)
        })
    }

    /// A search and the move to make after it, unless the game is over. Given random numbers, it may take a detour.
    fn take_turn(&mut self, game: &Game, rng: Option<&mut fastrand::Rng>) -> Option<Turn> {
        // A forced move needs a true score too, unless it only blocks a four.
        let limits = Limits { analyse: !faces_four(game), ..Limits::nodes(self.nodes) };
        let report = self.search(game, &limits)?;
        let mut turn = Turn { played: report.best_move(), best: report.best_move(), score: report.score() };
        if let Some(rng) = rng.filter(|_| limits.analyse && !turn.score.is_forced())
            && rng.usize(..MOVES_PER_DETOUR) == 0
        {
            turn.played = self.detour(game, turn.best, rng);
        }
        Some(turn)
    }

    /// A plausible move other than the best: the pick of a random half of the board.
    fn detour(&mut self, game: &Game, best: Point, rng: &mut fastrand::Rng) -> Point {
        let excluded = game.size().points().filter(|&point| point == best || rng.bool()).collect();
        let limits = Limits { excluded, ..Limits::nodes(self.nodes / SIFTING_PARTS) };
        self.search(game, &limits).filter(|report| !report.score().is_loss()).map_or(best, |report| report.best_move())
    }
}

fn record_game(game: Game, seed: u32, number: u32, take_turn: impl FnMut(&Game) -> Option<Turn>) -> TrainingGame {
    let (rule, size) = (game.rule(), game.size());
    let opening = game.moves().iter().filter_map(|played| played.point()).collect();
    let (turns, ending) = play_on(game, MAX_TURNS, take_turn);
    TrainingGame { rule, size, seed, number, ending, opening, turns, sidelines: Vec::new() }
}

fn play_on(mut game: Game, max_turns: usize, mut take_turn: impl FnMut(&Game) -> Option<Turn>) -> (Vec<Turn>, Ending) {
    let mut turns = Vec::new();
    let ending = loop {
        let Some(turn) = take_turn(&game) else {
            break Ending::Decided(game.outcome().and_then(|outcome| outcome.winner));
        };
        turns.push(turn);
        if turn.score.plies_to_end().is_some_and(|plies| plies <= PLIES_TO_ADJUDICATE) {
            break Ending::Decided(Some(if turn.score.is_win() { game.to_move() } else { !game.to_move() }));
        }
        if game.play(turn.played).is_err() || turns.len() >= max_turns {
            break Ending::Unfinished;
        }
    };
    (turns, ending)
}

fn faces_four(game: &Game) -> bool {
    with_mechanics!(game.rule(), M => Board::<M>::new(game).has_winning_point(!game.to_move()))
}
