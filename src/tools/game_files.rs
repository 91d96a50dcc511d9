//! The files that a subcommand reads games from and writes its results to.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::options::GameOptions;
use crate::record::{AtomicFile, Record, Records, plain};

/// The name that stands for standard input or output.
const STANDARD_STREAM: &str = "-";

/// A game and where it was read.
pub struct FiledGame {
    pub file: String,
    /// Its place in the file, from one.
    pub number: usize,
    pub record: Record,
}

impl fmt::Display for FiledGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, game {}", self.file, self.number)
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new(STANDARD_STREAM)
}

/// The games of each file in turn, or only the game with this number in each. An error stands in for a bad one.
pub fn read_games(
    paths: &[PathBuf],
    options: GameOptions,
    only: Option<usize>,
) -> impl Iterator<Item = anyhow::Result<FiledGame>> + Send {
    paths.iter().flat_map(move |path| -> Box<dyn Iterator<Item = _> + Send> {
        let file = if is_standard_stream(path) { "stdin".to_owned() } else { plain(&path.to_string_lossy()) };
        let records = match open(path) {
            Ok(source) => Records::new(source).with_rule(options.rule).with_size(options.size),
            Err(error) => return Box::new([Err(anyhow!("{file}: {error}"))].into_iter()),
        };
        let name = file.clone();
        let games = (1..).zip(records).map(move |(number, read)| match read {
            Ok(record) => Ok(FiledGame { file: file.clone(), number, record }),
            Err(error) => Err(anyhow!("{file}:{}: game {}: {}", error.line, error.game, error.cause)),
        });
        let Some(wanted) = only else { return Box::new(games) };
        let chosen = match (1..=wanted).zip(games).last() {
            Some((number, game)) if number == wanted => game,
            Some((_, Err(error))) => Err(error.context(format!("{name} has no game {wanted}"))),
            last => Err(anyhow!("{name} has no game {wanted}: it holds {}", last.map_or(0, |(count, _)| count))),
        };
        Box::new([chosen].into_iter())
    })
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path.is_dir() {
        return Err(io::Error::other("a folder: name the files in it"));
    }
    Ok(if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Parses a game's number.
pub fn game_number(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("games are numbered from 1")
}

/// The results of a batch of games, in which a bad game is reported and the others go on.
pub struct Batch {
    sink: Sink,
    done: usize,
    failed: usize,
}

enum Sink {
    Stdout,
    File(AtomicFile, PathBuf),
}

impl Batch {
    /// Writes to a file, which may not be one of the inputs, or else to stdout.
    pub fn new(output: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let sink = match output.filter(|path| !is_standard_stream(path)) {
            None => Sink::Stdout,
            Some(path) => {
                if let Ok(target) = fs::canonicalize(path) {
                    let is_input = inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|read| read == target));
                    ensure!(!is_input, "{} is also an input: choose another output file", path.display());
                }
                Sink::File(AtomicFile::create(path).with_context(|| cannot_write(path))?, path.to_owned())
            }
        };
        Ok(Self { sink, done: 0, failed: 0 })
    }

    /// The games written so far.
    pub fn done(&self) -> usize {
        self.done
    }

    /// Writes a game's result, or reports why it has none.
    pub fn add(&mut self, result: anyhow::Result<String>) -> anyhow::Result<()> {
        match result {
            Ok(text) => {
                self.done += 1;
                self.write(&text)
            }
            Err(error) => {
                self.failed += 1;
                Ok(writeln!(io::stderr(), "error: {error:#}")?)
            }
        }
    }

    /// Writes text that belongs to no one game.
    pub fn write(&mut self, text: &str) -> anyhow::Result<()> {
        match &mut self.sink {
            Sink::Stdout => Ok(io::stdout().write_all(text.as_bytes())?),
            Sink::File(out, path) => out.write_all(text.as_bytes()).with_context(|| cannot_write(path)),
        }
    }

    /// Puts the output file in place, if any game is in it, and fails if any game did.
    pub fn finish(self) -> anyhow::Result<()> {
        if let (Sink::File(out, path), 1..) = (self.sink, self.done) {
            out.commit().with_context(|| cannot_write(&path))?;
        }
        match (self.failed, self.done) {
            (0, _) => Ok(()),
            (_, 0) => bail!("nothing was written"),
            (failed, done) => bail!("{failed} left out, {done} written"),
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
