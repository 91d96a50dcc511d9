//! The file of training games. `docs/training.md` describes the format.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use rayon::prelude::*;

use super::training_game::{Ending, Sideline, TrainingGame, Turn};
use crate::rules::Rule;
use crate::types::{Colour, Point, Score, Size};

pub const MAGIC: &[u8] = b"filotto games\n";
/// Version 1 had no sidelines, so each of its games is also one of version 2.
const VERSION: u16 = 2;
/// Where a turn would begin, this begins a sideline, since it is no coordinate.
const SIDELINE: u8 = u8::MAX;
/// A rule is stored as its place in this list, which may only grow.
const RULES: [Rule; 9] = [
    Rule::Freestyle,
    Rule::Standard,
    Rule::Caro,
    Rule::CaroOverline,
    Rule::Renju,
    Rule::Pente,
    Rule::PenteTournament,
    Rule::Repensi,
    Rule::GPente,
];
/// Likewise.
const ENDINGS: [Ending; 4] = [
    Ending::Decided(None),
    Ending::Decided(Some(Colour::Black)),
    Ending::Decided(Some(Colour::White)),
    Ending::Unfinished,
];

impl TrainingGame {
    fn encode(&self) -> Vec<u8> {
        let code = |place: Option<usize>| place.expect("every rule and ending has a code") as u8;
        let rule = code(RULES.iter().position(|&rule| rule == self.rule));
        let ending = code(ENDINGS.iter().position(|&ending| ending == self.ending));
        let mut body = vec![rule, self.size.width() as u8, self.size.height() as u8, ending, self.opening.len() as u8];
        body.extend([self.seed, self.number].map(u32::to_le_bytes).as_flattened());
        encode_line(&self.opening, &self.turns, &mut body);
        for sideline in &self.sidelines {
            body.extend([SIDELINE, sideline.instead_of as u8, sideline.hunches.len() as u8]);
            encode_line(&sideline.hunches, &sideline.turns, &mut body);
        }
        let length = body.len() as u16;
        // The length is written twice, so that a damaged one is not mistaken for a game cut short by a kill.
        [&length.to_le_bytes()[..], &(!length).to_le_bytes(), &body, &crc32fast::hash(&body).to_le_bytes()].concat()
    }

    pub fn decode(body: &[u8]) -> Option<Self> {
        let (&[rule, width, height, ending, stones], rest) = body.split_first_chunk()?;
        let (&seed, rest) = rest.split_first_chunk()?;
        let (&number, rest) = rest.split_first_chunk()?;
        let (opening, turns, mut rest) = decode_line(stones, rest)?;
        let mut sidelines = Vec::new();
        while let [SIDELINE, instead_of, stones, line @ ..] = rest {
            let (hunches, turns, after) = decode_line(*stones, line)?;
            sidelines.push(Sideline { instead_of: (*instead_of).into(), hunches, turns });
            rest = after;
        }
        sidelines.shrink_to_fit();
        rest.is_empty().then_some(Self {
            rule: *RULES.get(usize::from(rule))?,
            size: Size::new(width.into(), height.into()).ok()?,
            seed: u32::from_le_bytes(seed),
            number: u32::from_le_bytes(number),
            ending: *ENDINGS.get(usize::from(ending))?,
            opening,
            turns,
            sidelines,
        })
    }
}

fn encode_line(stones: &[Point], turns: &[Turn], body: &mut Vec<u8>) {
    let point = |point: Point| [point.x() as u8, point.y() as u8];
    body.extend(stones.iter().copied().flat_map(point));
    for turn in turns {
        body.extend([point(turn.played), point(turn.best), (turn.score.0 as i16).to_le_bytes()].as_flattened());
    }
}

/// So many `stones`, the turns after them, and the bytes that are left.
fn decode_line(stones: u8, bytes: &[u8]) -> Option<(Vec<Point>, Vec<Turn>, &[u8])> {
    let point = |x: u8, y: u8| Point::new(x.into(), y.into());
    let (stones, mut rest) = bytes.split_at_checked(2 * usize::from(stones))?;
    let stones = stones.as_chunks().0.iter().map(|&[x, y]| point(x, y)).collect::<Option<_>>()?;
    let mut turns = Vec::new();
    while let &[x, y, best_x, best_y, low, high, ref after @ ..] = rest
        && x != SIDELINE
    {
        let score = Score(i16::from_le_bytes([low, high]).into());
        turns.push(Turn { played: point(x, y)?, best: point(best_x, best_y)?, score });
        rest = after;
    }
    turns.shrink_to_fit();
    Some((stones, turns, rest))
}

/// A games file that is open for adding to.
pub struct GamesFile(File);

impl GamesFile {
    /// Opens or creates a file, and returns the games in it. A last game that was cut short is dropped.
    pub fn continue_at(path: &Path) -> anyhow::Result<(Self, Vec<TrainingGame>)> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // A lock on Windows would also keep `train` from reading the file.
        if cfg!(unix) && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            bail!("another run is writing to this file");
        }
        let header = [MAGIC, &VERSION.to_le_bytes()].concat();
        if file.metadata()?.len() == 0 {
            file.write_all(&header)?;
            file.rewind()?;
        }
        let (games, whole_bytes) = read_games(&mut file)?;
        file.set_len(whole_bytes)?;
        // A file of version 1 is about to get sidelines.
        file.rewind()?;
        file.write_all(&header)?;
        file.seek(io::SeekFrom::End(0))?;
        Ok((Self(file), games))
    }

    pub fn append(&mut self, game: &TrainingGame) -> io::Result<()> {
        self.0.write_all(&game.encode())
    }
}

/// The games in a file, which may still be growing. Each has passed its check.
pub fn read(path: &Path) -> anyhow::Result<Vec<TrainingGame>> {
    let read = || {
        let (games, _) = read_games(File::open(path)?)?;
        let check = |(index, game): (usize, &TrainingGame)| game.check().with_context(|| format!("game {}", index + 1));
        games.par_iter().enumerate().try_for_each(check)?;
        anyhow::Ok(games)
    };
    read().with_context(|| path.display().to_string())
}

/// The whole games, and the bytes up to the end of the last of them.
pub fn read_games(mut source: impl Read) -> anyhow::Result<(Vec<TrainingGame>, u64)> {
    let mut bytes = Vec::new();
    source.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    ensure!(bytes == MAGIC, "not a file of Filotto training games");
    source.read_to_end(&mut bytes)?;
    let (&version, mut rest) = bytes[MAGIC.len()..].split_first_chunk().context("the header is cut short")?;
    let version = u16::from_le_bytes(version);
    ensure!((1..=VERSION).contains(&version), "training games of version {version} need a newer Filotto");
    let mut games = Vec::new();
    while let Some((&[low, high, check_low, check_high], after_length)) = rest.split_first_chunk() {
        let damaged = || anyhow!("game {} is damaged", games.len() + 1);
        ensure!([low, high] == [!check_low, !check_high], damaged());
        let Some((body, after_body)) = after_length.split_at_checked(u16::from_le_bytes([low, high]).into()) else {
            break;
        };
        let Some((&checksum, after_game)) = after_body.split_first_chunk() else { break };
        ensure!(crc32fast::hash(body) == u32::from_le_bytes(checksum), damaged());
        games.push(TrainingGame::decode(body).ok_or_else(damaged)?);
        rest = after_game;
    }
    Ok((games, (bytes.len() - rest.len()) as u64))
}
