//! The files that a subcommand reads games from and writes its results to.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::interrupt::Interruptible;
use super::options::GameOptions;
use super::overwrite::check_outputs;
use crate::record::{AtomicFile, Record, Records, plain};
use crate::types::Notation;

/// The name that stands for standard input or output.
const STANDARD_STREAM: &str = "-";

/// A game and where it was read.
pub struct FiledGame {
    pub file: String,
    /// Its place in the file, from one.
    pub number: usize,
    pub record: Record,
}

impl FiledGame {
    /// The rule and the size, with a warning if the rule is a guess.
    pub fn rule_and_size(&self) -> String {
        let caveat = if self.record.rule_is_assumed { " (rule assumed; set it with --rule)" } else { "" };
        format!("{} {}{caveat}", self.record.rule, self.record.size)
    }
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
///
/// The notation is the one that the user chose, if any. Warnings go to stderr as the games are read.
pub fn read_games(
    paths: &[PathBuf],
    options: GameOptions,
    notation: Option<Notation>,
    only: Option<usize>,
) -> impl Iterator<Item = anyhow::Result<FiledGame>> + Send {
    games_of(paths, options, notation, only, |warning| eprintln!("warning: {warning}"))
}

/// As [`read_games`] without the warnings, for a first pass over files that will be read again.
pub fn preview_games(
    paths: &[PathBuf],
    options: GameOptions,
    notation: Option<Notation>,
    only: Option<usize>,
) -> impl Iterator<Item = FiledGame> {
    games_of(paths, options, notation, only, |_| {}).flatten()
}

fn games_of(
    paths: &[PathBuf],
    options: GameOptions,
    notation: Option<Notation>,
    only: Option<usize>,
    warn: fn(&str),
) -> impl Iterator<Item = anyhow::Result<FiledGame>> + Send {
    paths.iter().flat_map(move |path| -> Box<dyn Iterator<Item = _> + Send> {
        let file = if is_standard_stream(path) { "stdin".to_owned() } else { plain(&path.to_string_lossy()) };
        let mut records = match open(path) {
            Ok(source) => Records::new(source).with_rule(options.rule).with_size(options.size).with_notation(notation),
            Err(error) => return Box::new([Err(anyhow!("{file}: {error}"))].into_iter()),
        };
        let name = file.clone();
        let games = (1..).map_while(move |number| {
            let read = records.next()?;
            for warning in records.warnings().iter().filter(|_| only.is_none_or(|wanted| wanted == number)) {
                warn(&format!("{file}:{}: game {number}: {}", warning.line, warning.cause));
            }
            Some(match read {
                Ok(record) => Ok(FiledGame { file: file.clone(), number, record }),
                Err(error) => Err(anyhow!("{file}:{}: game {}: {}", error.line, error.game, error.cause)),
            })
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

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if is_standard_stream(path) {
        return Ok(Box::new(Interruptible::new(|| Ok(io::stdin()))));
    }
    let (kind, path) = (path.metadata()?, path.to_owned());
    if kind.is_dir() {
        return Err(io::Error::other("a folder: name the files in it"));
    }
    Ok(if kind.is_file() { Box::new(File::open(path)?) } else { Box::new(Interruptible::new(|| File::open(path))) })
}

/// Parses a game's number.
pub fn game_number(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("games are numbered from 1")
}

/// The failure of a batch of one, whose own error has said all that there is to say.
#[derive(Debug, thiserror::Error)]
#[error("nothing was written")]
pub struct Reported;

/// The count of a batch, in which a bad game is reported and the others go on.
#[derive(Default)]
pub struct Batch {
    done: usize,
    failed: usize,
}

impl Batch {
    /// Passes on a game's result, or reports why it has none.
    pub fn accept<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        *(if result.is_ok() { &mut self.done } else { &mut self.failed }) += 1;
        result.inspect_err(|error| eprintln!("error: {error:#}")).ok()
    }

    pub fn has_results(&self) -> bool {
        self.done > 0
    }

    /// Puts the output files in place, if any game is in them, and fails if any game did.
    pub fn finish(self, outputs: impl IntoIterator<Item = Output>) -> anyhow::Result<()> {
        ensure!((self.done, self.failed) != (0, 1), Reported);
        ensure!(self.done > 0, "nothing was written");
        outputs.into_iter().try_for_each(Output::finish)?;
        ensure!(self.failed == 0, "{} left out, {} written", self.failed, self.done);
        Ok(())
    }
}

/// Where a batch's results go.
pub enum Output {
    Stdout,
    File(AtomicFile, PathBuf),
}

impl Output {
    /// An input is refused, because a bad game in it would be lost.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        check_outputs(inputs, [path])?;
        if is_standard_stream(path) {
            return Ok(Self::Stdout);
        }
        Ok(Self::File(AtomicFile::create(path).with_context(|| cannot_write(path))?, path.to_owned()))
    }

    /// Puts the file in place.
    pub fn finish(self) -> anyhow::Result<()> {
        let Self::File(file, path) = self else { return Ok(()) };
        file.commit().with_context(|| cannot_write(&path))
    }

    pub fn write(&mut self, text: &str) -> anyhow::Result<()> {
        self.write_bytes(text.as_bytes())
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        match self {
            Self::Stdout => Ok(io::stdout().write_all(bytes)?),
            Self::File(file, path) => file.write_all(bytes).with_context(|| cannot_write(path)),
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
