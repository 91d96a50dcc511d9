//! Watching over a search: its clock, the commands that interrupt it, and its failure.

use std::io::Write;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Session;
use crate::engine::{Background, Engine, Update};
use crate::protocol::command::Command;
use crate::protocol::reporter::{News, Reporter};
use crate::protocol::setting::Setting;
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
        work: impl FnOnce(&mut Engine, &Control, &dyn Fn(News)) -> T + Send + 'static,
    ) -> Result<T, Interrupted> {
        let control = Control::started_at(self.asked_at, Clock::default());
        self.inbox.collect();
        // A late word from a search that was given up is no fault of this one.
        self.inbox.take_fault();
        self.steer(turn, &control)?;

        self.longest_search = self.longest_search.max(control.deadline());
        let table_bytes = self.table_bytes().min(self.settings.table_bytes_for(self.longest_search));
        let threads = self.settings.threads;
        let waker = self.inbox.waker();
        let wake = move || waker.wake();
        let mut engine = self.engine.take().unwrap_or_default();
        self.lend_book(&mut engine);
        let search = engine.spawn(control, wake, move |engine, control, send| {
            engine.set_threads(threads);
            engine.set_table_bytes(table_bytes);
            work(engine, control, send)
        });
        let search = search.map_err(|error| self.give_up(&error.to_string()))?;

        let watched = self.watch(turn, &search, reporter);
        if turn != Turn::Opponents {
            self.settings.timing.charge(search.control().elapsed());
            self.asked_at = Instant::now();
        }
        if let Err(interrupted) = watched {
            self.abandoned.push(search.abandon());
            return Err(interrupted);
        }
        let (engine, result) = search.finish().map_err(|panic| {
            self.inbox.collect();
            let fault = self.inbox.take_fault();
            self.give_up(&fault.unwrap_or_else(|| panic.to_string()))
        })?;
        self.engine = Some(engine);
        Ok(result)
    }

    /// Passes news out and commands in, until the search ends or must be given up.
    fn watch<T>(
        &mut self,
        turn: Turn,
        search: &Background<T, News>,
        mut reporter: Option<&mut Reporter>,
    ) -> Result<(), Interrupted> {
        let control = search.control();
        let mut overdue = Duration::ZERO;
        loop {
            // Yixin-Board asks about its board just after it has asked for a move.
            while !control.must_stop()
                && let Some(command) = self.inbox.next_browsing()
            {
                self.serve_database(&command);
            }
            let is_due = control.must_stop();
            let began = Instant::now();
            self.inbox.wait(if is_due { WAIT } else { control.deadline().saturating_sub(control.elapsed()) });
            overdue = if is_due { overdue + began.elapsed().min(WAIT) } else { Duration::ZERO };
            loop {
                match (search.wait(Duration::ZERO), &mut reporter) {
                    (Update::News(news), Some(reporter)) => self.output.say_all(reporter.live(news, control.elapsed())),
                    (Update::News(_), None) => {}
                    (Update::Running, _) => break,
                    (Update::Ended, _) => return Ok(()),
                }
            }
            // A panic that unwinds ends the search, and only that is sure to be this search's. Any other never ends it.
            if cfg!(panic = "abort")
                && let Some(fault) = self.inbox.take_fault()
            {
                return Err(self.give_up(&fault));
            }
            if overdue >= self.patience {
                let fault = self.inbox.take_fault();
                return Err(self.give_up(fault.as_deref().unwrap_or("it did not stop in time")));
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

    /// Reports a fault. The engine went with the failed search, so the next search gets a new one.
    fn give_up(&mut self, fault: &str) -> Interrupted {
        self.output.remark(format!("fault in the search: {fault}"));
        self.abandoned.retain(|thread| !thread.is_finished());
        self.settings.weights = None;
        Interrupted::Failed
    }
}
