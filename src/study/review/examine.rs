//! The searching behind a review.
//!
//! Each position is searched for the best move *other than* the one played. The played move needs no search of its
//! own, since it is worth what the next position is worth. So the searches are independent, and may run in parallel.

use std::ops::Range;

use super::verdict::{Alternative, Finding, Review};
use crate::engine::Engine;
use crate::record::Record;
use crate::rules::{Game, ReplayError};
use crate::search::{Control, Limits, Line};
use crate::study::{Effort, ForcedWin};
use crate::types::{Move, Score};

/// The share of the effort that goes to the solver.
const SOLVER_SHARE: f64 = 0.25;
/// How many of a game's gravest verdicts get a second look, and how much longer that look is.
const SECOND_LOOKS: usize = 4;
const SECOND_LOOK_FACTOR: f64 = 4.0;

/// Why a record has no review.
#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("a winning row stands before the first move")]
    AlreadyWon,
    #[error("stopped before the first move was examined")]
    Stopped,
}

/// Positions of one game that a review needs examined, in any order and on any threads.
pub struct Positions<'a> {
    game: &'a Game,
    effort: Effort,
    job: &'a Control,
    /// Each is the position after that many moves.
    pub indices: Range<usize>,
    /// Whether these are all of the game's positions, for the first time.
    pub is_first_look: bool,
}

impl Review {
    /// Reviews a record's main line. If the job is stopped, the review covers the moves that were finished.
    ///
    /// `examine` answers with [`Positions::examine`] for each index, in their order and as far as it has one.
    pub fn of(
        record: &Record,
        effort: Effort,
        job: &Control,
        mut examine: impl FnMut(&Positions<'_>) -> Vec<Finding>,
    ) -> Result<Self, ReviewError> {
        if record.game_after(0)?.winning_row().is_some() {
            return Err(ReviewError::AlreadyWon);
        }
        let game = &record.game()?;
        let count = game.moves().len() + 1;
        let mut findings = examine(&Positions { game, effort, job, indices: 0..count, is_first_look: true });
        if findings.len() < count {
            return Self::of_beginning(record, findings, examine);
        }
        let mut review = Self::of_findings(record, game, &findings);

        // A move is blamed wrongly if the better one fails too, or if it still wins. Either shows with more time.
        let mut looked_at = Vec::new();
        let effort = effort.scaled(SECOND_LOOK_FACTOR);
        while let Some(index) = review.gravest_except(&looked_at).filter(|_| looked_at.len() < SECOND_LOOKS) {
            let positions = Positions { game, effort, job, indices: index..index + 2, is_first_look: false };
            let Ok(pair) = <[Finding; 2]>::try_from(examine(&positions)) else { break };
            findings.splice(positions.indices, pair);
            looked_at.push(index);
            review = Self::of_findings(record, game, &findings);
        }
        Ok(review)
    }

    /// The review of as many moves as there are findings. The last of them is worth what a glance makes of its position.
    fn of_beginning(
        record: &Record,
        mut findings: Vec<Finding>,
        mut examine: impl FnMut(&Positions<'_>) -> Vec<Finding>,
    ) -> Result<Self, ReviewError> {
        let moves = findings.len();
        if moves == 0 {
            return Err(ReviewError::Stopped);
        }
        let game = &record.game_after(moves)?;
        let job = &Control::default();
        let end = Positions { game, effort: Effort::GLANCE, job, indices: moves..moves + 1, is_first_look: false };
        findings.extend(examine(&end));
        let mut review = Self::of_findings(record, game, &findings);
        review.moves_left_out = record.moves().count() - moves;
        for verdict in &mut review.verdicts {
            verdict.lost_the_game &= review.moves_left_out == 0;
        }
        Ok(review)
    }
}

impl Positions<'_> {
    /// Examines the position after `index` moves, unless the job is stopped before that is done.
    pub fn examine(&self, engine: &mut Engine, index: usize) -> Option<Finding> {
        (!self.job.must_stop()).then(|| self.find(engine, index)).filter(|_| !self.job.must_stop())
    }

    fn find(&self, engine: &mut Engine, index: usize) -> Finding {
        let mut game = self.game.clone();
        let played = game.moves().get(index).copied();
        while game.moves().len() > index {
            game.undo();
        }
        if game.outcome().is_some() {
            return Finding::default();
        }
        let effort = self.effort.scaled(1.0 - SOLVER_SHARE);
        let limits = Limits { excluded: played.and_then(Move::point).into_iter().collect(), ..effort.limits() };
        // A win that the solver finds is kept too, so a position that the book has as undecided needs no solver.
        let has_no_win = engine.recall(&game, &limits, &effort.control(self.job)).is_some()
            && engine
                .recall(&game, &Limits::default(), &Control::default())
                .is_none_or(|known| !known.score().is_win());
        if !has_no_win && let Some(win) = ForcedWin::find(&game, self.effort.scaled(SOLVER_SHARE), self.job) {
            engine.keep_win(&game, &win.line);
            let played_wins =
                played.is_some_and(|played| win.is_kept_by(&game, played, self.effort.scaled(SOLVER_SHARE), self.job));
            let alternative =
                Alternative { score: Score::win_in(win.line.len()), line: win.line, kind: Some(win.kind) };
            return Finding { played_wins, alternative: (!played_wins).then_some(alternative) };
        }
        // Otherwise the result would depend on which positions this engine happened to get before.
        if self.effort.time.is_none() {
            engine.clear();
        }
        let report = engine.search(&game, &limits, &effort.control(self.job), |_| {}).ok();
        let best = report.and_then(|report| report.lines.into_iter().next());
        let alternative = best
            .map(|Line { score, moves }| Alternative {
                score,
                line: moves.into_iter().map(Move::from).collect(),
                kind: None,
            })
            .filter(|other| other.line.first() != played.as_ref());
        Finding { played_wins: false, alternative }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::game_after;

    /// The review of an eleven-move game that is stopped once this many positions have been examined.
    fn stopped_after(positions: usize) -> Result<Review, ReviewError> {
        let record = Record::from_game(&game_after(Rule::Renju, "h8 h9 i8 i9 g8 a1 o1 a15 j8 k8 f8"));
        let job = Control::default();
        let mut engine = Engine::new();
        engine.set_table_bytes(1 << 18);
        let mut examined = 0..;
        let mut examine = |asked: &Positions<'_>, index| {
            if examined.next() == Some(positions) {
                job.stop();
            }
            asked.examine(&mut engine, index)
        };
        let effort = Effort { time: None, nodes: Some(1000) };
        Review::of(&record, effort, &job, |asked| asked.indices.clone().map_while(|i| examine(asked, i)).collect())
    }

    #[test]
    fn a_stopped_review_keeps_the_moves_that_were_finished() {
        assert!(matches!(stopped_after(0), Err(ReviewError::Stopped)));
        let beginning = stopped_after(9).unwrap();
        assert_eq!((beginning.verdicts.len(), beginning.moves_left_out, beginning.losing_move()), (9, 2, None));
        assert!(beginning.verdicts[6].misses_win());
        let without_second_looks = stopped_after(13).unwrap();
        assert_eq!((without_second_looks.moves_left_out, without_second_looks.losing_move()), (0, Some(8)));
    }
}
