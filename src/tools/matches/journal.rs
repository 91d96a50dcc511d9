//! The results file: a line of settings, then a line for each game as it finishes.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::played::Played;
use super::schedule::Fixture;
use super::settings::Settings;
use crate::rules::Game;

const FORMAT: &str = "filotto-match";
const VERSION: u32 = 1;
const LONGEST_LINE: u64 = 1 << 20;
/// How the line of every game begins.
const GAME_START: &[u8] = br#"{"game":"#;

#[derive(Serialize, Deserialize)]
struct Header<S> {
    format: String,
    version: u32,
    settings: S,
}

/// A results file that is open for more games, and locked against other matches.
pub struct Journal {
    file: File,
    path: PathBuf,
}

#[derive(Default)]
pub struct Contents {
    /// An empty file has none.
    pub settings: Option<Settings>,
    pub games: Vec<Played>,
    /// The length without a last line that was cut short.
    sound_bytes: u64,
    lacks_line_end: bool,
}

impl Journal {
    /// The file, and the games that it holds if the match has begun before.
    pub fn open(path: &Path, settings: &Settings) -> anyhow::Result<(Self, Vec<Played>)> {
        let open = || {
            let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            // Some network file systems have no locks, which is no reason not to play.
            ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another match is writing to it");
            // Settings with no game bind nothing, so that a mistyped command can be put right.
            let contents = Some(read(&file)?).filter(|contents| !contents.games.is_empty()).unwrap_or_default();
            contents.settings.iter().try_for_each(|earlier| settings.ensure_same_as(earlier))?;
            file.set_len(contents.sound_bytes)?;
            file.seek(SeekFrom::End(0))?;
            if contents.lacks_line_end {
                file.write_all(b"\n")?;
            }
            let mut journal = Self { file, path: path.to_owned() };
            if contents.settings.is_none() {
                journal.append(&Header { format: FORMAT.to_owned(), version: VERSION, settings })?;
            }
            Ok((journal, contents.games))
        };
        open().with_context(|| path.display().to_string())
    }

    /// Returns once the line is on the disk.
    pub fn append(&mut self, entry: &impl Serialize) -> anyhow::Result<()> {
        let line = serde_json::to_string(entry)? + "\n";
        let written = self.file.write_all(line.as_bytes()).and_then(|()| self.file.sync_data());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

/// The games of several files of one match, in order of number and each once.
pub fn merge(paths: &[PathBuf]) -> anyhow::Result<(Settings, Vec<Played>)> {
    let (mut common, mut games) = (None::<Settings>, BTreeMap::new());
    for path in paths {
        let mut add = || {
            let contents = read(File::open(path)?)?;
            let settings = contents.settings.context("the file is empty")?;
            common.get_or_insert_with(|| settings.clone()).ensure_same_as(&settings)?;
            for game in contents.games {
                if *games.entry(game.number).or_insert_with(|| game.clone()) != game {
                    eprintln!("warning: {}: game {} was played twice; the first counts", path.display(), game.number);
                }
            }
            anyhow::Ok(())
        };
        add().with_context(|| path.display().to_string())?;
    }
    Ok((common.context("no file to merge")?, games.into_values().collect()))
}

pub fn read(file: impl Read) -> anyhow::Result<Contents> {
    let (mut file, mut contents, mut bytes) = (BufReader::new(file), Contents::default(), Vec::new());
    for number in 1.. {
        bytes.clear();
        let length = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64;
        if length == 0 {
            break;
        }
        ensure!(length < LONGEST_LINE, "line {number}: longer than any line of a results file");
        let text = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0;
        let line = text.as_bytes().trim_ascii();
        let is_unended = !bytes.ends_with(b"\n");
        let is_like_a_game = line.starts_with(GAME_START) || GAME_START.starts_with(line);
        match contents.add(line) {
            // The match was killed as it wrote this game, which will be played again.
            Err(_) if is_unended && is_like_a_game && contents.settings.is_some() => break,
            added => added.with_context(|| format!("line {number}"))?,
        }
        contents.sound_bytes += length;
        contents.lacks_line_end = is_unended;
    }
    Ok(contents)
}

impl Contents {
    fn add(&mut self, line: &[u8]) -> anyhow::Result<()> {
        match &self.settings {
            _ if line.is_empty() => {}
            None => self.settings = Some(read_header(line)?),
            Some(settings) => self.games.push(read_game(line, settings)?),
        }
        Ok(())
    }
}

fn read_header(line: &[u8]) -> anyhow::Result<Settings> {
    let header = serde_json::from_slice::<Header<serde_json::Value>>(line).ok();
    let Some(Header { version, settings, .. }) = header.filter(|header| header.format == FORMAT) else {
        bail!("not a results file of filotto match");
    };
    ensure!(version == VERSION, "the file is of version {version}, and this program reads version {VERSION}");
    let settings: Settings = serde_json::from_value(settings)?;
    ensure!(settings.engines.len() >= 2, "a match needs at least two engines");
    Ok(settings)
}

fn read_game(line: &[u8], settings: &Settings) -> anyhow::Result<Played> {
    let game: Played = serde_json::from_slice(line).context("not a game")?;
    ensure!(game.number > 0, "games are numbered from 1");
    let seats = Fixture::numbered(game.number, &settings.pairings()).seats;
    let is_seated = |&index: &usize| [&game.black, &game.white].contains(&&settings.engines[index].name);
    ensure!(seats.iter().all(is_seated), "game {} is not between these engines", game.number);
    Game::from_moves(settings.rule, settings.size, game.moves.iter().copied())?;
    Ok(game)
}
