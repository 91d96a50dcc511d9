//! Searches that outlive the engine, such as those in a book.

use std::time::Duration;

use super::Engine;
use crate::rules::Game;
use crate::search::{Control, Limits, Line, Report};
use crate::types::{Move, Score};

/// Longer than this, a clock is no limit.
const ENDLESS: Duration = Duration::from_hours(24 * 365);

/// What an engine asks before it searches, and tells afterwards.
pub(crate) trait Memory: Send + Sync {
    /// A report that is as good as a search with these limits and this time, which is that of all threads together.
    fn recall(&self, game: &Game, limits: &Limits, time: Option<Duration>) -> Option<Report>;

    fn keep(&self, game: &Game, limits: &Limits, report: &Report, threads: usize);
}

impl Engine {
    /// The answer that a search would give at once from memory.
    pub(crate) fn recall(&self, game: &Game, limits: &Limits, control: &Control) -> Option<Report> {
        let time = Some(control.deadline()).filter(|&time| time < ENDLESS).map(|time| time * self.threads as u32);
        self.memory.as_ref()?.recall(game, limits, time)
    }

    /// Tells the memory of a win that the solver has found.
    pub(crate) fn keep_win(&self, game: &Game, line: &[Move]) {
        let moves = line.iter().map_while(|played| played.point()).collect();
        let lines = vec![Line { score: Score::win_in(line.len()), moves }];
        let report = Report { depth: 1, selective_depth: 1, nodes: 1, elapsed: Duration::from_nanos(1), lines };
        self.keep(game, &Limits::default(), &report);
    }

    pub(super) fn keep(&self, game: &Game, limits: &Limits, report: &Report) {
        if let Some(memory) = &self.memory {
            memory.keep(game, limits, report, self.threads);
        }
    }
}

impl Report {
    /// Whether the report is from memory. Any search takes some time.
    pub(crate) fn is_recalled(&self) -> bool {
        self.elapsed.is_zero()
    }
}
