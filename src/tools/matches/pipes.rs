//! Lines to and from an engine, in bounded time and memory whatever the engine does.
//!
//! Each pipe has a thread that blocks on it. The game's own thread sleeps until one of them, or a halt, unparks it.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::child::Child;
use super::fault::{Failure, Offence, quote};
use super::halt::Halt;
use super::traffic::Traffic;

const LONGEST_LINE: usize = 64 << 10;
/// More output than this between two commands is a flood.
const MOST_OUTPUT: usize = 8 << 20;
const QUEUED_LINES: usize = 64;
/// How Filotto says that its search failed or that an option had no effect. Neither loses a game, but both spoil a test.
const ALARMS: [&str; 2] = ["MESSAGE fault", "MESSAGE ignored"];
/// After its output closes, a process gets this long to leave its exit status and last words. A signal that
/// struck the whole match has also arrived by then, so that the game is not counted.
const DYING_TIME: Duration = Duration::from_millis(100);

/// A line of output that is not `MESSAGE` or `DEBUG`.
pub struct Answer {
    pub text: String,
    pub arrived: Instant,
}

enum Event {
    Answer(Answer),
    Flood,
    Closed,
}

/// The ends of an engine's pipes. Only the thread that opened them can wait on them.
pub struct Pipes<'a> {
    child: Child,
    commands: Sender<String>,
    events: Receiver<Event>,
    listener: Arc<Listener>,
    halt: &'a Halt,
}

/// What the two reading threads share with the game's.
struct Listener {
    name: String,
    events: SyncSender<Event>,
    owner: Thread,
    traffic: Traffic,
    bytes_since_command: AtomicUsize,
    last_complaint: Mutex<String>,
}

impl<'a> Pipes<'a> {
    pub fn open(command_line: &str, name: &str, traffic: &Traffic, halt: &'a Halt) -> anyhow::Result<Self> {
        let (child, mut stdin, stdout, stderr) = Child::spawn(command_line)?;
        let (commands, unsent) = mpsc::channel::<String>();
        let (sender, events) = mpsc::sync_channel(QUEUED_LINES);
        let listener = Arc::new(Listener {
            name: name.to_owned(),
            events: sender,
            owner: thread::current(),
            traffic: traffic.of(name, child.id()),
            bytes_since_command: AtomicUsize::new(0),
            last_complaint: Mutex::default(),
        });
        let [for_output, for_errors] = [Arc::clone(&listener), Arc::clone(&listener)];
        thread::Builder::new().spawn(move || unsent.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || for_output.follow_output(stdout))?;
        thread::Builder::new().spawn(move || for_errors.follow_errors(stderr))?;
        Ok(Self { child, commands, events, listener, halt })
    }

    /// Sends lines in one write, without waiting for the engine to read them.
    pub fn send(&self, lines: &[impl AsRef<str>]) {
        let text: String = lines.iter().flat_map(|line| [line.as_ref(), "\r\n"]).collect();
        self.listener.traffic.note('<', &text);
        self.listener.bytes_since_command.store(0, Ordering::Relaxed);
        // An engine that has gone shows it by its output closing.
        _ = self.commands.send(text);
    }

    pub fn remark(&self, text: &str) {
        self.listener.traffic.note('#', text);
    }

    /// The next line, unless the deadline comes first.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Answer>, Failure> {
        match self.next_event(deadline)? {
            Some(Event::Answer(line)) => Ok(Some(line).filter(|line| line.arrived <= deadline)),
            Some(Event::Flood) => Err(Offence::Illegal.because("flooded its output")),
            Some(Event::Closed) => Err(self.post_mortem()?),
            None => Ok(None),
        }
    }

    /// Gives the engine until the deadline to exit by itself.
    pub fn await_exit(&self, deadline: Instant) {
        while matches!(self.next_event(deadline), Ok(Some(Event::Answer(line))) if line.arrived < deadline) {}
    }

    fn next_event(&self, deadline: Instant) -> Result<Option<Event>, Failure> {
        while !self.halt.is_raised() {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.events.try_recv() {
                Ok(event) => return Ok(Some(event)),
                Err(_) if left.is_zero() => return Ok(None),
                Err(_) => thread::park_timeout(left),
            }
        }
        Err(Failure::Halted)
    }

    fn post_mortem(&mut self) -> Result<Failure, Failure> {
        self.next_event(Instant::now() + DYING_TIME)?;
        let end = self.child.status().map_or("closed its output".to_owned(), |status| format!("ended with {status}"));
        let complaint = self.listener.last_complaint.lock().unwrap_or_else(PoisonError::into_inner);
        let words = if complaint.is_empty() { String::new() } else { format!(", after {}", quote(&complaint)) };
        Ok(Offence::Crash.because(end + &words))
    }
}

impl Listener {
    fn follow_output(&self, mut stdout: impl Read) {
        let mut has_warned = false;
        let end = self.follow(&mut stdout, '>', |text| {
            if ALARMS.iter().any(|alarm| text.starts_with(alarm)) && !std::mem::replace(&mut has_warned, true) {
                eprintln!("warning: {} says {}", self.name, quote(text));
            }
            if !starts_with(text, "MESSAGE") && !starts_with(text, "DEBUG") {
                self.tell(Event::Answer(Answer { text: text.to_owned(), arrived: Instant::now() }));
            }
        });
        self.tell(end);
    }

    fn follow_errors(&self, mut stderr: impl Read) {
        let keep =
            |text: &str| text.clone_into(&mut self.last_complaint.lock().unwrap_or_else(PoisonError::into_inner));
        // The pipe stays open until the flood is told, or the engine would die of it first and seem to have crashed.
        if let Event::Flood = self.follow(&mut stderr, '!', keep) {
            self.tell(Event::Flood);
        }
    }

    /// Hands on each line that is not blank, and returns what ended them.
    fn follow(&self, pipe: impl Read, mark: char, mut hear: impl FnMut(&str)) -> Event {
        let (mut pipe, mut bytes) = (BufReader::new(pipe), Vec::new());
        loop {
            bytes.clear();
            let Ok(length @ 1..) = pipe.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes) else {
                return Event::Closed;
            };
            if length == LONGEST_LINE || self.bytes_since_command.fetch_add(length, Ordering::Relaxed) > MOST_OUTPUT {
                return Event::Flood;
            }
            let text = String::from_utf8_lossy(&bytes);
            self.traffic.note(mark, &text);
            if !text.trim().is_empty() {
                hear(text.trim());
            }
        }
    }

    fn tell(&self, event: Event) {
        // Nobody listens to an engine that is being killed.
        _ = self.events.send(event);
        self.owner.unpark();
    }
}

/// Whether a line begins with a word, in either letter case.
pub fn starts_with(line: &str, word: &str) -> bool {
    line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}
