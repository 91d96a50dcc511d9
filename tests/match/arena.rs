//! A folder in which matches run, and a watch on the engines that they start.

use std::fs::{self, File};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

use serde_json::Value;
use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Arena {
    pub folder: TempDir,
}

/// What `--json` printed.
pub struct Report {
    /// In order of number.
    pub games: Vec<Value>,
    pub summary: Value,
}

impl Arena {
    pub fn new() -> Self {
        let arena = Self { folder: tempfile::tempdir().unwrap() };
        arena.write("mock.sh", include_str!("mock.sh"));
        arena
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// Each mock is named by its style. No clock matters unless the flags set one.
    pub fn spawn(&self, mocks: &[&str], flags: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
        command.current_dir(&self.folder).arg("match").stdout(Stdio::piped()).stderr(Stdio::piped());
        for (number, mock) in (1..).zip(mocks) {
            let style = mock.split(' ').next().unwrap();
            command.args(["--engine", &format!("sh mock.sh {mock}"), "--name", &format!("{number}:{style}")]);
            command.args(["--turn-ms", "60000"]);
        }
        command.args(shlex::split(flags).unwrap()).spawn().unwrap()
    }

    pub fn output(&self, mocks: &[&str], flags: &str) -> Output {
        self.spawn(mocks, flags).wait_with_output().unwrap()
    }

    pub fn text(&self, mocks: &[&str], flags: &str) -> String {
        let output = self.output(mocks, flags);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn play(&self, mocks: &[&str], flags: &str) -> Report {
        let text = self.text(mocks, &format!("--json {flags}"));
        let mut games: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let summary = games.pop().unwrap()["summary"].take();
        games.sort_by_key(|game| game["game"].as_u64());
        Report { games, summary }
    }

    pub fn assert_refused(&self, mocks: &[&str], flags: &str, wanted: &str) {
        let output = self.output(mocks, flags);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains(wanted), "{flags}: {error}");
    }

    pub fn wait_for_a_mock_to_hang(&self) {
        let began = Instant::now();
        while !self.folder.path().join("hanging").exists() {
            assert!(began.elapsed() < PATIENCE, "no mock hung");
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Runs a test, and then checks that no process of any mock is left. They all hold one named pipe open.
    pub fn leaving_no_process(&self, test: impl FnOnce()) {
        let path = self.folder.path().join("alive");
        assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
        let own_end = File::options().read(true).write(true).open(&path).unwrap();
        let pipe = File::open(&path).unwrap();
        test();
        drop(own_end);
        let (sender, closed) = mpsc::channel();
        thread::spawn(move || sender.send(io::read_to_string(pipe).is_ok()));
        assert_eq!(closed.recv_timeout(PATIENCE), Ok(true), "a mock's process was left behind");
        fs::remove_file(path).unwrap();
    }
}

impl Report {
    /// One field of every game.
    pub fn column(&self, field: &str) -> Value {
        self.games.iter().map(|game| game[field].clone()).collect()
    }
}

pub fn signal(name: &str, process: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {}", process.id())]).status().unwrap().success());
}
