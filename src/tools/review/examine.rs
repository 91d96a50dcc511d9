//! The searching behind a review.
//!
//! Each position is searched for the best move *other than* the one played. The played move needs no search of its
//! own, since it is worth what the next position is worth. So the searches are independent, and run in parallel.

use std::sync::{Mutex, PoisonError};

use anyhow::ensure;
use indicatif::ProgressBar;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::verdict::{Alternative, Finding, Review};
use crate::engine::Engine;
use crate::record::Record;
use crate::rules::Game;
use crate::search::{Limits, Line};
use crate::tools::study::{Effort, ForcedWin};
use crate::types::{Move, Score};

const TABLE_BYTES: usize = 16 << 20;
/// The share of the effort that goes to the solver.
const SOLVER_SHARE: f64 = 0.25;
/// How many of a game's gravest verdicts get a second look, and how much longer that look is.
const SECOND_LOOKS: usize = 4;
const SECOND_LOOK_FACTOR: f64 = 4.0;

pub struct Examiner {
    effort: Effort,
    pool: ThreadPool,
    /// One for each thread of the pool.
    engines: Vec<Mutex<Engine>>,
    bar: ProgressBar,
}

impl Examiner {
    /// No `jobs` means one for each core.
    pub fn new(effort: Effort, jobs: usize, bar: ProgressBar) -> anyhow::Result<Self> {
        let pool = crate::tools::options::thread_pool(Some(jobs))?;
        let new_engine = |_| {
            let mut engine = Engine::new();
            engine.set_table_bytes(TABLE_BYTES);
            Mutex::new(engine)
        };
        Ok(Self { effort, engines: (0..pool.current_num_threads()).map(new_engine).collect(), pool, bar })
    }

    pub fn review(&self, record: &Record) -> anyhow::Result<Review> {
        ensure!(record.game_after(0)?.winning_row().is_none(), "a winning row stands before the first move");
        let game = record.game()?;
        let examine = |index, effort| self.examine(game.clone(), index, effort);
        let first_look = |index| {
            let finding = examine(index, self.effort);
            self.bar.inc(1);
            finding
        };
        let indices = (0..game.moves().len() + 1).into_par_iter().with_max_len(1);
        let mut findings: Vec<Finding> = self.pool.install(|| indices.map(first_look).collect());
        let mut review = Review::new(&game, record.info.result, &findings);

        // A move is blamed wrongly if the better one fails too, or if it still wins. Either shows with more time.
        let mut looked_at = Vec::new();
        let effort = self.effort.scaled(SECOND_LOOK_FACTOR);
        while let Some(index) = review.gravest_except(&looked_at).filter(|_| looked_at.len() < SECOND_LOOKS) {
            (findings[index], findings[index + 1]) =
                self.pool.join(|| examine(index, effort), || examine(index + 1, effort));
            looked_at.push(index);
            review = Review::new(&game, record.info.result, &findings);
        }
        Ok(review)
    }

    /// Examines the position after `index` moves of a game.
    fn examine(&self, mut game: Game, index: usize, effort: Effort) -> Finding {
        let played = game.moves().get(index).copied();
        while game.moves().len() > index {
            game.undo();
        }
        if game.outcome().is_some() {
            return Finding::default();
        }
        if let Some(win) = ForcedWin::find(&game, effort.scaled(SOLVER_SHARE)) {
            let played_wins = win.line.first() == played.as_ref();
            let alternative =
                Alternative { score: Score::win_in(win.line.len()), line: win.line, kind: Some(win.kind) };
            return Finding { played_wins, alternative: (!played_wins).then_some(alternative) };
        }
        let engine = &self.engines[self.pool.current_thread_index().unwrap_or(0)];
        let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
        // Otherwise the result would depend on which positions this thread happened to get before.
        if effort.time.is_none() {
            engine.clear();
        }
        let effort = effort.scaled(1.0 - SOLVER_SHARE);
        let limits = Limits { excluded: played.and_then(Move::point).into_iter().collect(), ..effort.limits() };
        let report = engine.search(&game, &limits, &effort.control(), |_| {}).ok();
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
