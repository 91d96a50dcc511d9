//! Learning through the real program, and the stored samples of its formats.

#![cfg(feature = "cli")]

mod campaign;
mod steps;

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");
const SELFPLAY: &str = "selfplay --rule renju --nodes 100 --threads 1 --json";

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn filotto(folder: &Path, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

fn json_lines(folder: &Path, arguments: &str) -> Vec<Value> {
    let output = filotto(folder, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn error(folder: &Path, arguments: &str) -> String {
    let output = filotto(folder, arguments);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}
