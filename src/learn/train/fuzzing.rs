//! The reader of training games, for a fuzzer.

use super::samples::{PHASES, Samples, Visit};
use crate::learn::games_file::read_games;
use crate::learn::training_game::TrainingGame;
use crate::types::Symmetry;

/// A game that passes its check can be learnt from.
///
/// Chance finds no checksum, so the bytes also serve as the body of one game, as far as they make whole turns.
pub fn games(bytes: &[u8]) {
    const TURN_BYTES: usize = 6;
    let filed = read_games(bytes).map(|(games, _)| games).unwrap_or_default();
    let bodies = (0..TURN_BYTES).map(|cut| &bytes[..bytes.len().saturating_sub(cut)]);
    for game in filed.into_iter().chain(bodies.filter_map(TrainingGame::decode)).filter(|game| game.check().is_ok()) {
        let symmetry = Symmetry::all(game.size).last().expect("every board has a symmetry");
        let visits: Vec<_> = (0..PHASES).map(|phase| Visit { game: &game, symmetry, phase }).collect();
        let mut positions = 0;
        Samples::for_each(&visits, 0.5, |samples| positions += samples.positions.len());
        assert!(positions <= game.positions());
    }
}
