//! The threads that examine a game's positions.

use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::book::Usage;
use crate::engine::Engine;
use crate::study::{Finding, Positions};
use crate::tools::book::Consulted;
use crate::tools::options::thread_pool;

const TABLE_BYTES: usize = 16 << 20;

pub struct Examiner {
    pool: ThreadPool,
    /// One for each thread of the pool.
    engines: Vec<Mutex<Engine>>,
    bar: ProgressBar,
}

impl Examiner {
    /// No `jobs` means one for each core.
    pub fn new(jobs: Option<usize>, book: &Consulted, bar: ProgressBar) -> anyhow::Result<Self> {
        let pool = thread_pool(jobs)?;
        let new_engine = |_| {
            let mut engine = book.engine(Usage::STUDY);
            engine.set_table_bytes(TABLE_BYTES);
            Mutex::new(engine)
        };
        Ok(Self { engines: (0..pool.current_num_threads()).map(new_engine).collect(), pool, bar })
    }

    /// The threads take the positions in order, so that a stop leaves the beginning of the game finished.
    pub fn examine(&self, positions: &Positions<'_>) -> Vec<Finding> {
        let examine = |index| {
            let engine = &self.engines[self.pool.current_thread_index().unwrap_or(0)];
            let finding = positions.examine(&mut engine.lock().unwrap_or_else(PoisonError::into_inner), index);
            self.bar.inc(positions.is_first_look.into());
            (index, finding)
        };
        let mut findings: Vec<_> = self.pool.install(|| positions.indices.clone().par_bridge().map(examine).collect());
        findings.sort_by_key(|&(index, _)| index);
        findings.into_iter().map_while(|(_, finding)| finding).collect()
    }
}
