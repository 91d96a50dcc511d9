//! What the training loop asks of a model, and how a game becomes its samples.

use super::labels::{Label, value_targets};
use super::loss::Loss;
use crate::board::{Board, Mechanics, with_mechanics};
use crate::rules::Game;
use crate::tools::selfplay::games_file::TrainingGame;
use crate::types::Symmetry;

/// A function from positions to value and policy, with weights in units of `WIDTH` numbers.
pub(super) trait Model<const WIDTH: usize>: Sync {
    /// A position and its label, in the form that the model reads.
    type Sample: Send + Sync;
    /// What follows a board through one game.
    type Reader<'a>
    where
        Self: 'a;

    fn reader<M: Mechanics>(&self, start: &Board<M>) -> Self::Reader<'_>;

    fn sample<M: Mechanics>(reader: &mut Self::Reader<'_>, board: &Board<M>, label: &Label) -> Self::Sample;

    /// The samples' loss. Its gradient is added to `gradient`.
    fn learn(weights: &[[f32; WIDTH]], samples: &[Self::Sample], gradient: &mut [[f32; WIDTH]]) -> Loss;
}

/// A sample for each position of the game that a search would evaluate, seen through a symmetry.
pub(super) fn samples<const WIDTH: usize, T: Model<WIDTH>>(
    model: &T,
    game: &TrainingGame,
    symmetry: Symmetry,
    hindsight: f32,
) -> Vec<T::Sample> {
    let Ok(start) = Game::new(game.rule, game.size) else { return Vec::new() };
    with_mechanics!(game.rule, M => {
        let mut board = Board::<M>::new(&start);
        let mut reader = model.reader(&board);
        let mut samples = Vec::new();
        game.opening.iter().for_each(|&point| board.make(symmetry.apply(point, game.size)));
        for (turn, value) in game.turns.iter().zip(value_targets(game, hindsight)) {
            if let Some(label) = Label::new(&board, symmetry.apply(turn.best, game.size), turn.score, value) {
                samples.push(T::sample(&mut reader, &board, &label));
            }
            board.make(symmetry.apply(turn.played, game.size));
        }
        samples
    })
}
