//! `filotto book`, and `--book` in the other commands.

#![cfg(feature = "cli")]

mod files;
mod searching;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

fn sample(name: &str) -> String {
    format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A folder to run `filotto` in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn with_sample(self, name: &str, copy: &str) -> Self {
        self.write(copy, fs::read(sample(name)).unwrap());
        self
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace()).stdin(Stdio::null());
        command
    }

    /// The stdout and the stderr of a command that must end as said.
    #[track_caller]
    fn output(&self, arguments: &str, succeeds: bool) -> [String; 2] {
        let output = self.command(arguments).output().unwrap();
        let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(i32::from(!succeeds)), "{arguments}: {texts:?}");
        texts
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let [out, _] = self.output(arguments, true);
        out
    }

    #[track_caller]
    fn fails(&self, arguments: &str, cause: &str) {
        let [_, errors] = self.output(arguments, false);
        assert!(errors.contains(cause), "{arguments}: {errors}");
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    fn positions(&self, book: &str) -> u64 {
        self.json(&format!("book stats --check --book {book}"))["positions"].as_u64().unwrap()
    }
}

/// What a shown position says of the move on a point.
#[track_caller]
fn move_at(page: &Value, label: &str) -> Value {
    let point = serde_json::json!(label.parse::<filotto::Point>().unwrap());
    page["moves"].as_array().unwrap().iter().find(|known| known["point"] == point).unwrap().clone()
}
