//! How the engine gets stronger: self-play, the trainer, the tuner, and the loop that runs them.

pub mod campaign;
pub mod elo;
pub mod games_file;
mod hunches;
mod openings;
pub mod player;
pub mod train;
pub mod training_game;
pub mod tune;
