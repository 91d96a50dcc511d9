//! What passes between Filotto and a teacher: a net too slow to play, which learns from the same games and then
//! judges far more positions than searches could. `docs/teacher.md` describes the formats.

use super::hunches::{candidates, choose, is_evaluated};
use super::labels::Label;
use super::player::game_rng;
use super::training_game::{Sideline, TrainingGame, Verdict};
use super::visit::{PHASES, Visit, walk};
use crate::board::{Board, Mechanics, with_mechanics};
use crate::eval::{Evaluator, Weights};
use crate::rules::{Game, Rule};
use crate::types::{Cell, Colour, Direction, Score, Size, Symmetry};

const MAGIC: &[u8] = b"filotto positions\n";
const VERSION: u16 = 1;
/// A teacher bears more noise than the engine's net, and so can take more of its target from what came later.
const HINDSIGHT: f32 = 0.85;
/// A line of hunches leaves the game at one turn in this many...
const TURNS_PER_LINE: usize = 2;
/// ...has up to this many free choices...
const MAX_CHOICES: usize = 6;
/// ...and neither begins nor goes on where the score is further from level than this.
const MARGIN: i32 = 600;
/// A game's file has one byte for the turn that a sideline replaces.
const MAX_FORKS: usize = u8::MAX as usize;

/// What a stream of positions begins with.
pub fn header(size: Size) -> Vec<u8> {
    [MAGIC, &VERSION.to_le_bytes(), &[size.width() as u8, size.height() as u8]].concat()
}

/// The positions that a teacher learns from in one visit, with what the searches and the engine's own net made of them.
pub fn examples(game: &TrainingGame, seed: u32) -> Vec<u8> {
    let phase = (seed as usize % PHASES + game.number as usize % PHASES) % PHASES;
    let game = TrainingGame { verdicts: Vec::new(), ..game.clone() };
    let (weights, mut records) = (Weights::built_in(game.rule), Vec::new());
    let Ok(start) = Game::new(game.rule, game.size) else { return records };
    with_mechanics!(game.rule, M => {
        let mut evaluator = Evaluator::new(&weights, &Board::<M>::new(&start));
        Visit::random(&game, phase, &mut rng_of(&game, seed)).replay::<M>(HINDSIGHT, |board, label| {
            push_record(board, Some((label, evaluator.value(board))), &mut records);
        });
    });
    records
}

/// The game with lines of hunches for a teacher to judge, in place of any that it had. The same seed gives the same.
pub fn with_hunches(game: &TrainingGame, seed: u32) -> TrainingGame {
    let searched = game.sidelines.iter().filter(|sideline| !sideline.turns.is_empty()).cloned();
    let mut rng = rng_of(game, seed);
    let mut sidelines: Vec<_> =
        searched.chain(with_mechanics!(game.rule, M => lines_of_hunches::<M>(game, &mut rng))).collect();
    sidelines.sort_by_key(|sideline| sideline.instead_of);
    TrainingGame { sidelines, verdicts: Vec::new(), opening: game.opening.clone(), turns: game.turns.clone(), ..*game }
}

fn rng_of(game: &TrainingGame, seed: u32) -> fastrand::Rng {
    game_rng(game.seed ^ seed.reverse_bits(), game.number)
}

fn lines_of_hunches<M: Mechanics>(game: &TrainingGame, rng: &mut fastrand::Rng) -> Vec<Sideline> {
    let Ok(start) = Game::from_moves(game.rule, game.size, game.opening.iter().copied()) else { return Vec::new() };
    let (weights, mut board) = (Weights::built_in(game.rule), Board::<M>::new(&start));
    let (mut evaluator, mut lines) = (Evaluator::new(&weights, &board), Vec::new());
    for (instead_of, turn) in game.turns.iter().enumerate().take(MAX_FORKS) {
        if turn.score.value().abs() <= MARGIN && rng.usize(..TURNS_PER_LINE) == 0 {
            let mut hunches = Vec::new();
            for choice in 0..rng.usize(1..=MAX_CHOICES) {
                let shunned = (choice == 0).then_some(turn.played);
                let Some(moves) = choose(&mut board, &mut evaluator, shunned, rng) else { break };
                hunches.extend(moves);
                if evaluator.value(&board).value().abs() > MARGIN {
                    break;
                }
            }
            (0..hunches.len()).for_each(|_| board.undo());
            lines.extend((!hunches.is_empty()).then_some(Sideline { instead_of, hunches, turns: Vec::new() }));
        }
        board.make(turn.played);
    }
    lines
}

/// The positions of a game that need a verdict.
pub fn questions(game: &TrainingGame) -> Vec<u8> {
    let mut records = Vec::new();
    with_mechanics!(game.rule, M => walk::<M>(game, Symmetry::default(), 0.0, |board, _| {
        if is_evaluated(board) {
            push_record(board, None, &mut records);
        }
    }));
    records
}

/// The game with the answers to its [`questions`], unless there are too few.
pub fn judged(game: TrainingGame, answers: &mut impl Iterator<Item = Verdict>) -> Option<TrainingGame> {
    let mut verdicts = Vec::new();
    with_mechanics!(game.rule, M => walk::<M>(&game, Symmetry::default(), 0.0, |board, _| {
        verdicts.push(if is_evaluated(board) { answers.next() } else { Some(Verdict::default()) });
    }));
    Some(TrainingGame { verdicts: verdicts.into_iter().collect::<Option<_>>()?, ..game })
}

/// A position from the view of the side to move, with its label and the engine's own value if it is an example.
fn push_record<M: Mechanics>(board: &Board<M>, example: Option<(&Label, Score)>, records: &mut Vec<u8>) {
    const NO_MOVE: u16 = u16::MAX;
    let (mover, size) = (board.to_move(), board.size());
    let rule = Rule::ALL.iter().position(|&rule| rule == board.rule()).expect("every rule is listed");
    records.extend([rule as u8, mover as u8, board.captures(mover), board.captures(!mover)]);
    let best = example.and_then(|(label, _)| label.moves.iter().nth(label.best));
    records.extend(best.map_or(NO_MOVE, |point| (point.y() * size.width() + point.x()) as u16).to_le_bytes());
    let rates = example.map_or([0.0; 3], |(label, own)| {
        [label.value, label.score.map_or(label.value, Score::win_rate), own.win_rate()]
    });
    records.extend(rates.map(|rate| ((rate * f32::from(u16::MAX)).round() as u16).to_le_bytes()).as_flattened());
    let moves = candidates(board);
    for point in size.points() {
        let (site, cell) = (board.site(point), board.cell(point));
        let class = |colour, direction| site.classes.get(colour, direction) as u8;
        let [a, b, c, d] = Direction::ALL.map(|direction| class(mover, direction) | class(!mover, direction) << 4);
        let summary = |colour: Colour| site.pairs().summary(colour) as u8 | (site.shapes[colour].threat() as u8) << 5;
        let content = match cell {
            Cell::Empty => 3 * u8::from(board.is_forbidden(point)),
            stone => 1 + u8::from(stone != Cell::stone(mover)),
        };
        records.extend([a, b, c, d, summary(mover), summary(!mover), content | u8::from(moves.contains(point)) << 2]);
    }
}
