//! The engine in a child process.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use filotto::Point;
use serde_json::Value;

/// Far longer than any answer takes on a loaded machine, and far shorter than the searches that tests interrupt.
const PATIENCE: Duration = Duration::from_mins(1);

/// A level position under every rule, whose search never ends by itself. Black is to move.
pub const QUIET: &str = "n5 l5 n4 m4 m5 l8";

pub struct Brain {
    child: Child,
    lines: Receiver<String>,
    /// The `MESSAGE` and `INFO` lines that have been passed over.
    pub remarks: Vec<String>,
}

pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-filotto"));
    command.env_remove("FILOTTO_LOG").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

impl Brain {
    pub fn launch(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines, remarks: Vec::new() }
    }

    pub fn new() -> Self {
        Self::launch(&mut program())
    }

    /// On an empty 15x15 board, with searches that are short whatever the machine's speed.
    pub fn playing(rule: &str) -> Self {
        let mut brain = Self::new();
        brain.expect(&format!("INFO rule {rule}|INFO max_node 2000|START 15"), "OK");
        brain
    }

    /// In the middle of a search that only a command can end, and that reports as it goes.
    pub fn analysing() -> Self {
        let mut brain = Self::new();
        brain.expect("START 15|INFO rule renju|INFO timeout_turn none|INFO show_detail 1", "OK");
        brain.expect(&format!("POSITION {QUIET}|GO"), "OK");
        brain.remark("MESSAGE depth");
        brain
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends lines that are parted by `|`.
    pub fn send(&mut self, lines: &str) {
        self.send_bytes(format!("{}\r\n", lines.replace('|', "\r\n")).as_bytes());
    }

    fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("no answer after {:?}", self.remarks.last()),
        }
    }

    fn try_answer(&mut self) -> Option<String> {
        loop {
            let line = self.line()?;
            if !line.starts_with("MESSAGE ") && !line.starts_with("INFO ") {
                return Some(line);
            }
            self.remarks.push(line);
        }
    }

    /// The next line that is no remark.
    pub fn answer(&mut self) -> String {
        self.try_answer().expect("the engine has exited")
    }

    /// The rest of the next remark that begins so. No answer may come first.
    pub fn remark(&mut self, beginning: &str) -> String {
        loop {
            let line = self.line().expect("the engine has exited");
            assert!(line.starts_with("MESSAGE "), "{line} came before {beginning}");
            if let Some(rest) = line.strip_prefix(beginning) {
                return rest.to_owned();
            }
        }
    }

    pub fn has_remarked(&self, part: &str) -> bool {
        self.remarks.iter().any(|remark| remark.contains(part))
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.answer()
    }

    #[track_caller]
    pub fn expect(&mut self, lines: &str, answer: &str) {
        assert_eq!(self.ask(lines), answer, "after {lines}");
    }

    #[track_caller]
    pub fn expect_error(&mut self, lines: &str, cause: &str) {
        let answer = self.ask(lines);
        assert!(answer.starts_with("ERROR ") && answer.contains(cause) && answer.len() < 200, "{lines}: {answer}");
    }

    #[track_caller]
    pub fn ask_move(&mut self, lines: &str) -> Point {
        let answer = self.ask(lines);
        answer.parse().unwrap_or_else(|_| panic!("{lines}: {answer}"))
    }

    pub fn ask_json(&mut self, lines: &str) -> Value {
        let answer = self.ask(lines);
        serde_json::from_str(answer.split_once(' ').unwrap().1).unwrap_or_else(|_| panic!("{lines}: {answer}"))
    }

    pub fn state(&mut self) -> Value {
        self.ask_json("STATE")
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// The remaining answers of an engine that must now exit, with success and nothing on stderr.
    pub fn last_answers(&mut self) -> Vec<String> {
        let answers = std::iter::from_fn(|| self.try_answer()).collect();
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!((self.child.wait().unwrap().code(), errors.as_str()), (Some(0), ""));
        answers
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The lines of a `BOARD` or `YXBOARD` for a move list without captures.
pub fn stones(moves: &str) -> String {
    let moves = filotto::parse_moves(moves).unwrap();
    let line = |(index, played): (usize, &filotto::Move)| {
        format!("{},{}|", played.point().unwrap().coordinates(), 1 + (moves.len() - index) % 2)
    };
    moves.iter().enumerate().map(line).chain(["DONE".to_owned()]).collect()
}
