//! Selective alpha-beta search: iterative deepening at the root, threat-space search at the leaves.
//!
//! The search never prints and is handed its clock, so that a run with a node limit on one thread repeats exactly.

mod blend;
mod clock;
mod correction;
mod depth;
mod handicap;
mod history;
mod limits;
mod node;
mod pacing;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
mod root_moves;
mod table;
#[cfg(test)]
mod testing;
mod tunables;
mod worker;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub use clock::{Clock, Control};
pub use limits::{Limits, Strength, StrengthError};
pub use report::{Line, Progress, Report};
pub(crate) use table::TranspositionTable;
pub(crate) use tunables::Tunables;
use worker::Worker;

use crate::board::{Board, Mechanics};
use crate::eval::Weights;

/// Depth in fractions of a ply, so that forcing moves can cost less than quiet ones.
type Depth = i32;
const PLY: Depth = 64;
/// One, in a tunable that is a share of something.
const WHOLE: i32 = 64;
/// No line is followed further than this.
const MAX_PLY: usize = 160;

/// Everything that the threads of one search have in common.
pub(crate) struct Search<'a> {
    pub table: &'a TranspositionTable,
    pub weights: &'a Weights,
    pub tunables: &'a Tunables,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub threads: usize,
}

/// What the threads tell each other, beside the table.
#[derive(Default)]
struct Signals {
    nodes: AtomicU64,
    finished: AtomicBool,
}

/// Stops the helpers when the main thread is done, also if it panics.
struct FinishOnDrop<'a>(&'a Signals);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.finished.store(true, Relaxed);
    }
}

impl Search<'_> {
    /// Searches a position that has an empty point and no winner.
    pub fn run<M: Mechanics>(&self, board: &Board<M>, progress: &mut dyn FnMut(Progress<'_>)) -> Report {
        if self.limits.strength < Strength::FULL {
            return handicap::run(self, board, progress);
        }
        let signals = Signals::default();
        let mut report = std::thread::scope(|scope| {
            let _finish = FinishOnDrop(&signals);
            for _ in (1..self.threads).take_while(|_| !self.control.must_stop()) {
                // Helpers search the same root, and help only through what they leave in the table.
                let help = || Worker::new(self, &signals, board.clone()).help();
                if let Err(error) =
                    std::thread::Builder::new().stack_size(worker::STACK_BYTES).spawn_scoped(scope, help)
                {
                    log::warn!("searching with fewer threads: {error}");
                    break;
                }
            }
            Worker::new(self, &signals, board.clone()).lead(progress)
        });
        report.nodes = signals.nodes.load(Relaxed);
        report
    }
}
