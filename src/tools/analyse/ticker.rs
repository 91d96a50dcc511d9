//! What an analysis has found so far, on one line of a terminal.

use indicatif::ProgressBar;

use crate::study::{Ranking, percentage};
use crate::tools::progress;
use crate::types::Notation;

/// The line is cleared when this is dropped.
pub struct Ticker {
    spinner: ProgressBar,
    notation: Notation,
}

impl Ticker {
    pub fn new(notation: Notation) -> Self {
        Self { spinner: progress::spinner(), notation }
    }

    pub fn show(&self, ranking: &Ranking) {
        if let Some(best) = ranking.moves.first() {
            let line = self.notation.labels(best.line.moves.iter().copied());
            self.spinner.set_message(format!("depth {}  {}  {line}", ranking.depth, percentage(best.line.score)));
        }
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}
