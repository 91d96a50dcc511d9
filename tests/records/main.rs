//! Game files, through the library and through `filotto convert`, `analyse` and `review`.

#[cfg(feature = "cli")]
mod analyse;
#[cfg(feature = "cli")]
mod convert;
mod managers;
mod move_lists;
mod pgn;
mod reading;
mod renlib;
#[cfg(feature = "cli")]
mod review;
mod sgf;
mod tree;
mod writing;

use filotto::{Format, Record, Records};

fn sample_path(name: &str) -> String {
    format!("{}/tests/samples/records/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(sample_path(name)).unwrap().replace("\r\n", "\n")
}

fn read_all(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    Records::new(bytes.as_ref()).collect::<Result<_, _>>().unwrap()
}

fn read_one(text: &str) -> Record {
    let [record] = read_all(text).try_into().unwrap();
    record
}

fn main_line(record: &Record) -> String {
    record.to_text(Format::Moves).unwrap().trim_end().to_owned()
}

/// Each game's main line, or its error.
fn outcomes(source: impl std::io::Read + Send) -> Vec<String> {
    Records::new(source).map(|read| read.map_or_else(|error| error.to_string(), |record| main_line(&record))).collect()
}

/// An error need only begin as wanted.
#[track_caller]
fn assert_outcomes(text: &str, wanted: &[&str]) {
    let read = outcomes(text.as_bytes());
    let agree =
        |(read, wanted): (&String, &&str)| read == wanted || wanted.starts_with("line ") && read.starts_with(wanted);
    assert!(read.len() == wanted.len() && read.iter().zip(wanted).all(agree), "{text:?} gave {read:?}");
}

/// Every warning about a text, after its line.
fn warnings(text: &str) -> Vec<String> {
    let mut records = Records::new(text.as_bytes());
    let mut all = Vec::new();
    while records.next().is_some() {
        all.extend(records.warnings().iter().map(|warning| format!("{}: {}", warning.line, warning.cause)));
    }
    all
}

/// Runs `filotto` with this on its stdin, and gives whether it succeeded, its stdout and its stderr.
#[cfg(feature = "cli")]
fn filotto(arguments: &[&str], input: &str) -> (bool, String, String) {
    use std::io::{Seek, Write};

    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_filotto")).args(arguments).stdin(stdin).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}
