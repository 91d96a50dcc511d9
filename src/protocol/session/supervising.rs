//! Watching over a search: its clock, the commands that interrupt it, and its failure.

use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Session;
use crate::engine::Engine;
use crate::protocol::command::Command;
use crate::protocol::reporter::Reporter;
use crate::protocol::setting::Setting;
use crate::protocol::worker::{self, Outbox, Update};
use crate::search::{Clock, Control};

/// The table after a fault that left the first one behind. It fits in the margin that `max_memory` is given.
const SPARE_TABLE_BYTES: usize = 4 << 20;
/// A search that is still silent this long after it had to stop is given up, within Gomocup's second of tolerance.
/// An unoptimised build can be that slow with nothing wrong.
pub(super) const PATIENCE: Duration = Duration::from_millis(if cfg!(debug_assertions) { 20_000 } else { 600 });
/// Patience is spent in waits of this length, so that a stall of the whole process uses up only one.
const WAIT: Duration = Duration::from_millis(100);

/// Whose time a search uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Ours,
    /// One of two searches for a single answer.
    HalfOfOurs,
    /// The search has no clock, and gives way to any command.
    Opponents,
}

/// Why there is no result.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Interrupted {
    /// The session is ending, and nobody waits for an answer.
    Cut,
    /// The search failed, which has been reported. An answer is still due.
    Failed,
}

impl<W: Write> Session<W> {
    /// Runs some work with the engine, and charges its time.
    pub(super) fn supervise<T: Send + 'static>(
        &mut self,
        turn: Turn,
        reporter: Option<&mut Reporter>,
        work: impl FnOnce(&mut Engine, &Control, &Outbox<T>) -> T + Send + 'static,
    ) -> Result<T, Interrupted> {
        let control = Arc::new(Control::started_at(self.asked_at, Clock::default()));
        self.inbox.collect();
        // A late word from a search that was given up is no fault of this one.
        self.inbox.take_fault();
        self.steer(turn, &control)?;

        let shared = Arc::clone(&control);
        self.longest_search = self.longest_search.max(control.deadline());
        let table_bytes = self.table_bytes().min(self.settings.table_bytes_for(self.longest_search));
        let threads = self.settings.threads;
        let engine = self.engine.take().unwrap_or_else(|| Box::new(Engine::new()));
        let worker = worker::spawn(engine, self.inbox.doorbell(), move |engine, outbox| {
            engine.set_threads(threads);
            engine.set_table_bytes(table_bytes);
            work(engine, &shared, outbox)
        });
        let worker = worker.map_err(|error| self.give_up(&error.to_string()))?;

        let result = self.watch(turn, &control, &worker.updates, reporter);
        if result.is_err() {
            self.abandoned.push(worker.thread);
        }
        control.stop();
        if turn != Turn::Opponents {
            self.settings.timing.charge(control.elapsed());
            self.asked_at = Instant::now();
        }
        result
    }

    /// Passes news out and commands in, until the work ends, fails or is overdue.
    fn watch<T>(
        &mut self,
        turn: Turn,
        control: &Control,
        updates: &Receiver<Update<T>>,
        mut reporter: Option<&mut Reporter>,
    ) -> Result<T, Interrupted> {
        let (mut fault, mut overdue) = (None, Duration::ZERO);
        loop {
            let (is_due, began) = (control.must_stop(), Instant::now());
            self.inbox.wait(if is_due { WAIT } else { control.deadline().saturating_sub(control.elapsed()) });
            overdue = if is_due { overdue + began.elapsed().min(WAIT) } else { Duration::ZERO };
            fault = fault.or(self.inbox.take_fault());
            // A panic that unwinds comes as an update too, and only that is sure to be this search's.
            let mut has_panicked = cfg!(panic = "abort") && fault.is_some();
            for update in updates.try_iter() {
                match (update, &mut reporter) {
                    (Update::News(news), Some(reporter)) => self.output.say_all(reporter.live(news, control.elapsed())),
                    (Update::News(_), None) => {}
                    (Update::Panicked, _) => has_panicked = true,
                    (Update::Finished(result, engine), _) => {
                        self.engine = Some(engine);
                        return Ok(result);
                    }
                }
            }
            if has_panicked {
                self.inbox.collect();
                let fault = fault.or(self.inbox.take_fault());
                return Err(self.give_up(fault.as_deref().unwrap_or("it panicked")));
            }
            if overdue >= self.patience {
                return Err(self.give_up("it did not stop in time"));
            }
            self.steer(turn, control)?;
        }
    }

    /// Passes on what the waiting commands mean for a search. They stay in the queue, and are served in their turn.
    fn steer(&self, turn: Turn, control: &Control) -> Result<(), Interrupted> {
        if self.output.is_closed() || self.inbox.waiting().any(|command| *command == Command::End) {
            return Err(Interrupted::Cut);
        }
        let must_stop = if turn == Turn::Opponents {
            !self.inbox.is_idle()
        } else {
            let (mut timing, has_work_limit) = (self.settings.timing, self.settings.has_work_limit());
            for command in self.inbox.waiting() {
                if let Command::Info(Setting::Time(time)) = command {
                    timing.set(*time);
                }
            }
            let clock = timing.clock(has_work_limit);
            let parts = if turn == Turn::HalfOfOurs { 2 } else { 1 };
            control.set_clock(Clock { turn: clock.turn.map(|time| time / parts), ..clock });
            self.inbox.waiting().any(Command::stops_search)
                || (self.inbox.is_deaf() && timing.is_endless(has_work_limit))
        };
        if must_stop {
            control.stop();
        }
        Ok(())
    }

    /// The memory for a search. One that was given up keeps its table for as long as its thread lives.
    pub(super) fn table_bytes(&self) -> usize {
        let is_tight = self.settings.max_memory.is_some() && !self.abandoned.iter().all(JoinHandle::is_finished);
        self.settings.table_bytes().min(if is_tight { SPARE_TABLE_BYTES } else { usize::MAX })
    }

    /// Reports a fault. The engine went with the failed worker, so the next search gets a new one.
    fn give_up(&mut self, fault: &str) -> Interrupted {
        self.output.remark(format!("fault in the search: {fault}"));
        self.abandoned.retain(|thread| !thread.is_finished());
        self.settings.weights = None;
        Interrupted::Failed
    }
}
