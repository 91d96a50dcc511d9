//! The reader thread, and the queue of commands that wait for their turn.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::command::Command;
use super::database::Database;

pub(super) const READER_THREAD: &str = "reader";
/// With this many commands waiting, reading pauses. None of them takes more than a few KiB.
const CAPACITY: usize = 1024;

/// A command, and when it was read.
pub(super) struct Request {
    pub command: Command,
    pub read_at: Instant,
}

enum Event {
    Request(Request),
    InputEnded,
    SearchHasNews,
    Fault(String),
}

/// The one place where the session waits, be it for input or for a search.
pub(super) struct Inbox {
    events: Receiver<Event>,
    waker: Waker,
    /// The reader puts in a ticket for each command, and so blocks when the queue is full.
    tickets: Receiver<()>,
    queue: VecDeque<Request>,
    has_input_ended: bool,
    fault: Option<String>,
}

/// Wakes the session from another thread. After the session has ended it does nothing.
#[derive(Clone)]
pub(super) struct Waker(Sender<Event>);

impl Waker {
    pub fn wake(&self) {
        self.send(Event::SearchHasNews);
    }

    pub fn report_fault(&self, description: String) {
        self.send(Event::Fault(description));
    }

    fn send(&self, event: Event) {
        let _ = self.0.send(event);
    }
}

/// Reports the end of input however the reader ends.
struct Reader(Waker);

impl Drop for Reader {
    fn drop(&mut self) {
        self.0.send(Event::InputEnded);
    }
}

impl Inbox {
    /// Starts the reader. It is never joined, since a read cannot be interrupted.
    pub fn reading(commands: impl Iterator<Item = Command> + Send + 'static) -> Self {
        let (sender, events) = mpsc::channel();
        let (take_ticket, tickets) = mpsc::sync_channel(CAPACITY);
        let waker = Waker(sender);
        let reader = Reader(waker.clone());
        let read = move || {
            for command in commands {
                let read_at = Instant::now();
                if take_ticket.send(()).is_err() {
                    break;
                }
                reader.0.send(Event::Request(Request { command, read_at }));
            }
        };
        if let Err(error) = thread::Builder::new().name(READER_THREAD.to_owned()).spawn(read) {
            log::error!("no thread to read on: {error}");
        }
        Self { events, waker, tickets, queue: VecDeque::new(), has_input_ended: false, fault: None }
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// The next command in order, once there is one. `None` is the end of input.
    pub fn next(&mut self) -> Option<Request> {
        while self.is_idle() {
            self.wait(Duration::MAX);
        }
        let request = self.queue.pop_front()?;
        let _ = self.tickets.try_recv();
        Some(request)
    }

    /// The first waiting command about a position of the book, unless its answer could depend on an earlier one.
    pub fn next_browsing(&mut self) -> Option<Database> {
        let index = self.waiting().position(|command| !command.may_be_overtaken())?;
        if !matches!(self.queue[index].command, Command::Database(Database::At(..))) {
            return None;
        }
        let _ = self.tickets.try_recv();
        let Command::Database(command) = self.queue.remove(index)?.command else { return None };
        Some(command)
    }

    /// Sleeps until something happens, or for this long.
    pub fn wait(&mut self, longest: Duration) {
        if let Ok(event) = self.events.recv_timeout(longest) {
            self.file(event);
        }
        self.collect();
    }

    /// Takes in what has already happened.
    pub fn collect(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            self.file(event);
        }
    }

    fn file(&mut self, event: Event) {
        match event {
            Event::Request(request) => self.queue.push_back(request),
            Event::InputEnded => self.has_input_ended = true,
            Event::SearchHasNews => {}
            Event::Fault(description) => drop(self.fault.get_or_insert(description)),
        }
    }

    /// The commands that wait, oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = &Command> {
        self.queue.iter().map(|request| &request.command)
    }

    /// Whether there is nothing to do but wait for input.
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && !self.has_input_ended
    }

    /// Whether no further command can arrive until the waiting ones are served, so that a stop never would.
    pub fn is_deaf(&self) -> bool {
        self.has_input_ended || self.queue.len() >= CAPACITY
    }

    /// The first panic of a search thread since the last call.
    pub fn take_fault(&mut self) -> Option<String> {
        self.fault.take()
    }
}
